//! Random fill.

use bevy::prelude::{InMut, Local};
use bevy_egui::egui::{Ui, vec2};
use lifescope_core::soup::Soup;
use lifescope_world::document::{DrawingSymmetry, LARGEST_SOUP};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::RandomAction;
use crate::model::UiModel;
use crate::widgets;

const LARGEST_SEED: u64 = 999_999_999;

pub(crate) struct SoupDraft {
    soup: Soup,
    side: Option<u32>,
    symmetry: DrawingSymmetry,
}

impl Default for SoupDraft {
    fn default() -> Self {
        Self { soup: Soup { percent: 35, seed: 1 }, side: None, symmetry: DrawingSymmetry::None }
    }
}

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: UiModel, mut draft: Local<SoupDraft>) {
    let height = ui.spacing().interact_size.y;
    widgets::note(ui, "Replaces the world with random cells.");
    // They come first, since a phone shows only the top of a panel.
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    ui.horizontal(|ui| {
        let reseeds = widgets::button(ui, width, "New seed").clicked();
        if reseeds {
            let moment = ui.input(|input| input.time).to_bits();
            draft.soup.seed = Xoshiro256PlusPlus::seed_from_u64(moment ^ draft.soup.seed).random_range(1..1_000_000);
        }
        if widgets::primary_button(ui, width, "Fill").clicked() || reseeds {
            model.send(RandomAction::Fill { soup: draft.soup, side: draft.side, symmetry: draft.symmetry });
        }
    });
    widgets::section(ui, &format!("Density: {}%", draft.soup.percent));
    let size = vec2(ui.available_width(), height);
    if let (_, Some(percent)) = widgets::slider(ui, "Density", size, 0.5, draft.soup.percent.into(), 100) {
        draft.soup.percent = percent as u8;
    }

    widgets::section(ui, "Area");
    let everything = if model.rule().edges().finite_area().is_some() { "World" } else { "View" };
    let sides = [
        (None, everything),
        (Some(16), "16²"),
        (Some(256), "256²"),
        (Some(1024), "1024²"),
        (Some(2048), "2048²"),
        (Some(LARGEST_SOUP), "4096²"),
    ];
    for row in sides.chunks(3) {
        if let Some(side) = widgets::choice(ui, draft.side, row) {
            draft.side = side;
        }
    }

    widgets::section(ui, "Symmetry");
    draft.symmetry = widgets::symmetries(ui, draft.symmetry, model.rule().lattice()).unwrap_or(draft.symmetry);

    ui.add_space(6.0);
    widgets::row(ui, "Seed", |ui| {
        let field = widgets::number_field(ui, "Seed", &mut draft.soup.seed, 0..=LARGEST_SEED);
        field.on_hover_text("The same seed, density and area always give the same cells.");
    });
}
