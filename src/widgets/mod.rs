//! The pieces that the interface is built from.

mod buttons;
mod code;
mod device;
mod dialog;
mod inputs;
pub(crate) mod layout;
mod menus;
mod stack;
pub(crate) mod style;
mod symmetry;
mod thumbnail;
mod tiles;

use bevy_egui::egui::{self, Align2, Pos2, RichText, Ui};

pub(crate) use self::buttons::{
    ButtonEmphasis, IconButton, button, choice, describe, icon_button, is_first_click, primary_button,
    small_icon_button, surface,
};
pub(crate) use self::code::CodeEditor;
pub(crate) use self::device::DeviceTraits;
pub(crate) use self::dialog::{DialogAnswer, ask};
pub(crate) use self::inputs::{
    focus_with_all_selected, number_field, slider, slider_position, stepper, switch, text_area, text_field,
};
pub(crate) use self::layout::LaidOutScreen;
pub(crate) use self::menus::{drop_down, list_item, menu, menu_item, menu_of};
pub(crate) use self::stack::CardStack;
pub(crate) use self::symmetry::symmetries;
pub(crate) use self::thumbnail::{cell_shape, picture, thumbnail};
pub(crate) use self::tiles::{TILE_GAP, in_rows, named_tile};
use super::commands::Command;

/// Shows a floating card with its `pivot` corner at `position`. Whatever happens inside it is the interface's.
/// Returns the room that it takes.
pub(crate) fn card(
    context: &egui::Context,
    id: impl std::hash::Hash + std::fmt::Debug,
    (pivot, position): (Align2, Pos2),
    padding: f32,
    add: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let area = egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(position).constrain(false);
    // Not focusable, or Tab would stop on the card itself.
    area.sense(egui::Sense::CLICK)
        .show(context, |ui| {
            let frame = egui::Frame::window(ui.style());
            frame.inner_margin(padding - frame.stroke.width).show(ui, add);
        })
        .response
        .rect
}

/// For a part of a panel whose height depends on controls below it. It scrolls so that those stay under the pointer.
pub(crate) fn growing_upward<R>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let top = ui.cursor().top();
    let result = add(ui);
    let id = egui::Id::new(("height", name));
    let height = ui.cursor().top() - top;
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, height), height));
    let is_below = |pointer: Pos2| pointer.y > top + before && ui.clip_rect().contains(pointer);
    if (before - height).abs() > 1.0 && ui.input(|input| input.pointer.latest_pos()).is_some_and(is_below) {
        ui.scroll_with_delta_animation(egui::vec2(0.0, before - height), egui::style::ScrollAnimation::none());
    }
    result
}

/// Call last in a part that scrolls. It brings the control that has just got the keyboard into sight.
pub(crate) fn reveal_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id().with("focus"), focused), focused));
    let control = focused.filter(|_| focused != before).and_then(|id| ui.ctx().read_response(id));
    if let Some(control) = control.filter(|control| control.layer_id == ui.layer_id()) {
        ui.scroll_to_rect(control.rect.expand(4.0), None);
    }
}

/// Starts a section of a panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).font(style::bold(13.0)));
}

/// The words at the start of a row of buttons.
pub(crate) fn bar_title(ui: &mut Ui, width: f32, title: &str, hint: &str) {
    ui.add_space(10.0);
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.add_space(4.0);
        ui.add(egui::Label::new(RichText::new(title).font(style::bold(14.0))).truncate());
        ui.add(egui::Label::new(RichText::new(hint).small().weak()).truncate());
    });
}

/// Whether Enter has been pressed while no control has the keyboard.
pub(crate) fn is_enter_unclaimed(ui: &Ui) -> bool {
    ui.is_visible()
        && ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Has a screen reader say a label as soon as it comes or changes.
pub(crate) fn announce(label: &egui::Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

pub(crate) fn warning(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).small().color(ui.visuals().warn_fg_color)).wrap());
}

pub(crate) fn accent(ui: &Ui) -> egui::Color32 {
    ui.visuals().selection.stroke.color
}

/// `share` is from 0 to 1.
pub(crate) fn progress_bar(ui: &mut Ui, share: Option<f32>) {
    let (rail, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 4.0), egui::Sense::hover());
    // With no telling how far it has come, a piece slides to and fro.
    let swing = 0.375 * (1.0 - (3.0 * ui.input(|input| input.time)).cos() as f32);
    let (from, to) = share.map_or((swing, swing + 0.25), |share| (0.0, share.clamp(0.02, 1.0)));
    let along = |share: f32| egui::lerp(rail.x_range(), share);
    ui.painter().rect_filled(rail, 2, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(rail.with_min_x(along(from)).with_max_x(along(to)), 2, accent(ui));
}

/// A label on the left, and controls on the right, added from the right.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let in_row = |ui: &mut Ui| {
        ui.colored_label(if ui.is_enabled() { ui.visuals().text_color() } else { buttons::disabled_ink(ui) }, label);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
    };
    ui.horizontal(in_row).inner
}

/// The name of a command's shortcut. `None` on a touch screen, where it would be of no use.
fn key_name(ui: &Ui, command: Command) -> Option<String> {
    let shortcut = command.shortcuts().first().filter(|_| !DeviceTraits::of(ui.ctx()).is_touch)?;
    Some(shortcut.label(ui.ctx().os() == egui::os::OperatingSystem::Mac))
}

/// One line, cut short if it is too wide.
pub(crate) fn fitted(ui: &Ui, text: &str, size: f32, ink: egui::Color32, width: f32) -> std::sync::Arc<egui::Galley> {
    let mut words = egui::text::LayoutJob::simple_singleline(text.to_owned(), egui::FontId::proportional(size), ink);
    words.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(words)
}

/// A key's name, drawn like a key.
pub(crate) fn key_cap(ui: &mut Ui, key: String) {
    let galley = ui.painter().layout_no_wrap(key, egui::FontId::proportional(12.0), ui.visuals().text_color());
    let (rect, _) = ui.allocate_exact_size(egui::vec2((galley.size().x + 12.0).max(22.0), 20.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 5, ui.visuals().widgets.hovered.weak_bg_fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ui.visuals().text_color());
}
