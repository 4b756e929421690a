//! The pieces that the interface is built from.

mod buttons;
mod inputs;
mod menus;
mod thumbnail;

use bevy_egui::egui::{self, Align2, Pos2, RichText, Ui};

pub(super) use self::buttons::{Emphasis, IconButton, button, choice, describe, primary_button, surface};
pub(super) use self::inputs::{number_field, slider, slider_position, stepper, switch, text_field};
pub(super) use self::menus::{drop_down, list_item, menu, menu_item};
pub(super) use self::thumbnail::thumbnail;
use super::style;

/// Shows a floating card with its `pivot` corner at `position`. Whatever happens inside it is the interface's.
/// Returns the room that it takes.
pub(super) fn card(
    context: &egui::Context,
    name: &str,
    (pivot, position): (Align2, Pos2),
    padding: f32,
    add: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let area = egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(position).constrain(false);
    // Not focusable, or Tab would stop on the card itself.
    area.sense(egui::Sense::CLICK)
        .show(context, |ui| {
            let frame = egui::Frame::window(ui.style());
            frame.inner_margin(padding - frame.stroke.width).show(ui, add);
        })
        .response
        .rect
}

/// Starts a section of a panel.
pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).font(style::bold(13.0)));
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

pub(super) fn warning(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).small().color(ui.visuals().warn_fg_color)).wrap());
}

pub(super) fn accent(ui: &Ui) -> egui::Color32 {
    ui.visuals().selection.stroke.color
}

/// A label on the left, and controls on the right, added from the right.
pub(super) fn row<R>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let in_row = |ui: &mut Ui| {
        ui.colored_label(if ui.is_enabled() { ui.visuals().text_color() } else { buttons::disabled_ink(ui) }, label);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
    };
    ui.horizontal(in_row).inner
}

/// A key's name, drawn like a key.
pub(super) fn key_cap(ui: &mut Ui, key: String) {
    let galley = ui.painter().layout_no_wrap(key, egui::FontId::proportional(12.0), ui.visuals().text_color());
    let (rect, _) = ui.allocate_exact_size(egui::vec2((galley.size().x + 12.0).max(22.0), 20.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 5, ui.visuals().widgets.hovered.weak_bg_fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ui.visuals().text_color());
}
