//! Controls that the editors of several families share.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Ui, Vec2, vec2};
use lifescope_core::rule::Neighbourhood;

use crate::widgets::{self, ButtonEmphasis, style};

pub(super) const GAP: f32 = 3.0;

pub(super) fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, range: RangeInclusive<N>) {
    widgets::row(ui, label, |ui| widgets::number_field(ui, label, value, range));
}

pub(super) fn flag(ui: &mut Ui, label: &str, is_on: &mut bool) {
    *is_on ^= widgets::switch(ui, label, *is_on).clicked();
}

pub(super) fn square_or_diamond(ui: &mut Ui, neighbourhood: &mut Neighbourhood) {
    let shapes = [(Neighbourhood::Moore, "Square"), (Neighbourhood::VonNeumann, "Diamond")];
    *neighbourhood = widgets::choice(ui, *neighbourhood, &shapes).unwrap_or(*neighbourhood);
}

/// A button for each count from 0, of which those in `allowed` can be clicked. Returns the one that was.
pub(super) fn count_buttons(
    ui: &mut Ui,
    name: &str,
    allowed: RangeInclusive<u8>,
    emphasis: &dyn Fn(u8) -> ButtonEmphasis,
) -> Option<u8> {
    // Fingers need wider targets than nine in a row can be.
    let height = ui.spacing().interact_size.y;
    let per_row = if ui.available_width() / 9.0 < height + GAP { 5.0 } else { 9.0 };
    let size = vec2(((ui.available_width() + GAP) / per_row - GAP).floor(), height);
    let mut clicked = None;
    let mut button = |ui: &mut Ui, count: u8| {
        let (response, ink) = widgets::surface(ui, size, &format!("{name} with {count}"), emphasis(count));
        ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, count.to_string(), style::bold(14.0), ink);
        if response.on_disabled_hover_text("This kind of rule has no birth with no neighbours.").clicked() {
            clicked = Some(count);
        }
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for row in Vec::from_iter(0..=*allowed.end()).chunks(per_row as usize) {
            ui.horizontal(|ui| {
                for &count in row {
                    ui.add_enabled_ui(allowed.contains(&count), |ui| button(ui, count));
                }
            });
        }
    });
    clicked
}

pub(super) fn lit_if(is_on: bool) -> ButtonEmphasis {
    if is_on { ButtonEmphasis::Primary } else { ButtonEmphasis::Plain }
}

/// Returns the new text when the field is left. Until then, what is typed is kept here.
pub(super) fn text(ui: &mut Ui, label: &str, present: String) -> Option<String> {
    let key = ui.id().with(label);
    let mut typed = ui.data(|data| data.get_temp(key)).unwrap_or_else(|| present.clone());
    let field = widgets::row(ui, label, |ui| {
        ui.set_max_width(ui.available_width().min(170.0));
        widgets::text_field(ui, label, &mut typed, "None")
    });
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(key, typed));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(key));
    (field.lost_focus() && typed != present).then_some(typed)
}

/// Whole numbers with anything between them. An error is the cause, and leaves them as they were.
pub(super) fn number_list(ui: &mut Ui, label: &str, numbers: &mut Vec<i32>) -> Result<(), String> {
    let present = Vec::from_iter(numbers.iter().map(i32::to_string)).join(", ");
    let Some(typed) = text(ui, label, present) else { return Ok(()) };
    let words = typed.split([',', ';', ' ']).filter(|word| !word.is_empty());
    let read = |word: &str| word.parse().map_err(|_| format!("\"{word:.20}\" is not a whole number"));
    *numbers = words.map(read).collect::<Result<_, _>>()?;
    Ok(())
}

pub(super) fn number_set(ui: &mut Ui, label: &str, numbers: &mut BTreeSet<i32>) -> Result<(), String> {
    let mut list = Vec::from_iter(numbers.iter().copied());
    number_list(ui, label, &mut list)?;
    *numbers = BTreeSet::from_iter(list);
    Ok(())
}

/// The cells at `places`, which are counted in cells from `centre`. Bit 0 of `live` is for the first.
pub(super) fn draw_cells(ui: &Ui, centre: Pos2, pitch: f32, places: &[Vec2], live: usize, ink: Color32) {
    for (bit, &place) in places.iter().enumerate() {
        let fill = if live >> bit & 1 == 1 { ink } else { ink.gamma_multiply(0.2) };
        ui.painter().rect_filled(Rect::from_center_size(centre + place * pitch, Vec2::splat(pitch - 1.0)), 1, fill);
    }
}

/// A picture of each arrangement of the cells at `places`, which a click turns on or off.
pub(super) fn arrangements(ui: &mut Ui, name: &str, places: &[Vec2], are_on: &mut [bool]) {
    const PITCH: f32 = 7.0;
    let reach = places.iter().fold(Vec2::ZERO, |reach, place| reach.max(place.abs()));
    let size = ((2.0 * reach + Vec2::splat(2.2)) * PITCH).max(Vec2::splat(ui.spacing().interact_size.y));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (number, is_on) in are_on.iter_mut().enumerate() {
            let (response, ink) = widgets::surface(ui, size, &format!("{name} {number}"), lit_if(*is_on));
            if ui.is_rect_visible(response.rect) {
                draw_cells(ui, response.rect.center(), PITCH, places, number, ink);
            }
            *is_on ^= response.clicked();
        }
    });
}
