//! The editors for Margolus and PCA rules, which each turn sixteen pictures into others.

use bevy_egui::egui::{Align2, FontId, Ui, Vec2, vec2};
use lifescope_core::rule::{Edges, Margolus, Partitioned, Rule};

use super::controls::{self, GAP};
use crate::commands::icon;
use crate::widgets::{self, ButtonEmphasis};

const PITCH: f32 = 9.0;

/// How the four bits of a number are pictured.
struct BlockShape {
    name: &'static str,
    /// In cells from the middle, and in words.
    places: [(Vec2, &'static str); 4],
}

const SQUARE: BlockShape = BlockShape {
    name: "Block",
    places: [
        (vec2(-0.5, -0.5), "top left"),
        (vec2(0.5, -0.5), "top right"),
        (vec2(-0.5, 0.5), "bottom left"),
        (vec2(0.5, 0.5), "bottom right"),
    ],
};

const CROSS: BlockShape = BlockShape {
    name: "Arrival",
    places: [(vec2(0.0, 1.0), "down"), (vec2(-1.0, 0.0), "left"), (vec2(0.0, -1.0), "up"), (vec2(1.0, 0.0), "right")],
};

/// Which of the sixteen is being changed.
pub(super) struct BlockEditor {
    chosen: usize,
}

impl Default for BlockEditor {
    fn default() -> Self {
        Self { chosen: 1 }
    }
}

impl BlockEditor {
    pub(super) fn margolus(&mut self, ui: &mut Ui, whole: &Rule, rule: &mut Margolus) {
        widgets::section(ui, "What each 2 x 2 block becomes");
        let flashed = rule.flashes();
        self.table(ui, &SQUARE, &mut rule.replacements);
        // An empty block can only stay so, or fill while a full one empties.
        if ![0, 15].contains(&rule.replacements[0]) {
            (rule.replacements[0], rule.replacements[15]) = if flashed { (0, 15) } else { (15, 0) };
        }
        widgets::note(ui, "The blocks move by one cell, diagonally, after each generation.");
        reversibility(ui, whole);
        if widgets::switch(ui, "A third state, for walls", rule.state_count > 2).clicked() {
            rule.state_count = if rule.state_count > 2 { 2 } else { 3 };
        }
    }

    pub(super) fn partitioned(&mut self, ui: &mut Ui, whole: &Rule, rule: &mut Partitioned) {
        widgets::section(ui, "How particles leave a cell");
        self.table(ui, &CROSS, &mut rule.departures);
        widgets::note(ui, "Each pair shows the sides that particles come in by, and those that they leave by.");
        reversibility(ui, whole);
    }

    fn table(&mut self, ui: &mut Ui, shape: &BlockShape, table: &mut [u8; 16]) {
        let places = shape.places.map(|(place, _)| place);
        let size = vec2(((ui.available_width() + GAP) / 4.0 - GAP).floor(), ui.spacing().interact_size.y.max(36.0));
        let pitch = PITCH.min(size.x / 2.6 / (2.0 * places[0].abs().max_elem() + 1.0));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for (number, &result) in table.iter().enumerate() {
                let name = format!("{} {number} becomes {result}", shape.name);
                let (response, ink) =
                    widgets::surface(ui, size, &name, ButtonEmphasis::Plain.selected_if(number == self.chosen));
                let middle = response.rect.center();
                let apart = vec2(0.26 * size.x, 0.0);
                controls::draw_cells(ui, middle - apart, pitch, &places, number, ink);
                ui.painter().text(middle, Align2::CENTER_CENTER, icon::CARET_RIGHT, FontId::proportional(10.0), ink);
                controls::draw_cells(ui, middle + apart, pitch, &places, result.into(), ink);
                if response.clicked() {
                    self.chosen = number;
                }
            }
        });
        let result = &mut table[self.chosen];
        widgets::row(ui, "The chosen one gets", |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            // The row runs from the right.
            for (bit, (_, place)) in shape.places.into_iter().enumerate().rev() {
                let size = Vec2::splat(ui.spacing().interact_size.y.max(36.0));
                let name = format!("Result: {place}");
                let (response, ink) = widgets::surface(ui, size, &name, controls::lit_if(*result >> bit & 1 == 1));
                controls::draw_cells(ui, response.rect.center(), PITCH, &places, 1 << bit, ink);
                *result ^= u8::from(response.on_hover_text(name).clicked()) << bit;
            }
        });
    }
}

fn reversibility(ui: &mut Ui, rule: &Rule) {
    let words = if rule.is_reversible() {
        "No two give the same result, so this world can run backwards."
    } else if rule.with_edges(Edges::NONE).is_reversible() {
        "Without edges, or wrapped around, this world could run backwards."
    } else {
        "Two of them give the same result, so this world cannot run backwards."
    };
    widgets::note(ui, words);
}
