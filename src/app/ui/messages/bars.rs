//! The controls of the stamp that is held, or else of the selection.

use bevy_egui::egui::{self, RichText, Ui};

use super::Stack;
use crate::app::action::HandAction;
use crate::app::commands::{self, Command};
use crate::app::ui::layout::BAR_PADDING;
use crate::app::ui::widgets::{self, IconButton};
use crate::app::ui::{Model, icon, style};
use crate::count::abridged;
use crate::document::PasteMode;

const LEAST_FOR_WORDS: f32 = 116.0;

/// The most wanted first. Those that do not fit in the bar go in its menu.
static FOR_STAMP: [&Command; 5] =
    [&commands::TURN_RIGHT, &commands::FLIP_ACROSS, &commands::TURN_LEFT, &commands::FLIP_DOWN, &commands::OPEN_STAMP];
static FOR_SELECTION: [&Command; 14] = [
    &commands::TURN_RIGHT,
    &commands::DUPLICATE,
    &commands::CLEAR_INSIDE,
    &commands::FLIP_ACROSS,
    &commands::FLIP_DOWN,
    &commands::COPY,
    &commands::IDENTIFY,
    &commands::CUT,
    &commands::TURN_LEFT,
    &commands::INVERT,
    &commands::FILL_SELECTION,
    &commands::CLEAR_OUTSIDE,
    &commands::SHELVE,
    &commands::FOLLOW,
];

pub(super) fn show(stack: &mut Stack, model: &mut Model) {
    if let Some(name) = model.hand.stamp.as_ref().map(|stamp| stamp.name().to_owned()) {
        bar(stack, model, (&name, "Click to place"), (&FOR_STAMP, 4), paste_modes);
    } else if let Some(bounds) = model.document().selection().map(|selection| selection.bounds()) {
        let size = format!("{} × {}", abridged(bounds.width), abridged(bounds.height));
        bar(stack, model, (&size, "Drag to move"), (&FOR_SELECTION, 7), |_, _| {});
    }
}

fn paste_modes(ui: &mut Ui, model: &mut Model) {
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, "Where it meets other cells");
    let modes = [(PasteMode::Or, "Or"), (PasteMode::Copy, "Copy"), (PasteMode::Xor, "Xor")];
    if let Some(mode) = widgets::choice(ui, model.hand.paste_mode, &modes) {
        model.send(HandAction::ChoosePasteMode(mode));
    }
    widgets::note(ui, "Or adds to them, Copy replaces its whole rectangle, and Xor flips them.");
}

fn bar(
    stack: &mut Stack,
    model: &mut Model,
    (title, hint): (&str, &str),
    (commands, most_in_bar): (&[&'static Command], usize),
    rest_of_menu: fn(&mut Ui, &mut Model),
) {
    const PITCH: f32 = IconButton::SIDE + 2.0;
    let room = stack.width - 2.0 * BAR_PADDING - 10.0;
    let (in_bar, in_menu) =
        commands.split_at((((room - LEAST_FOR_WORDS) / PITCH) as usize).saturating_sub(2).min(most_in_bar));
    let for_words = (room - (in_bar.len() + 2) as f32 * PITCH).min(170.0);
    stack.card(hint, BAR_PADDING, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        ui.horizontal(|ui| {
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.set_width(for_words);
                ui.add_space(4.0);
                ui.add(egui::Label::new(RichText::new(title).font(style::bold(14.0))).truncate());
                ui.add(egui::Label::new(RichText::new(hint).small().weak()).truncate());
            });
            in_bar.iter().for_each(|command| IconButton::new(command).show(ui, model));
            widgets::menu(ui, "More", icon::DOTS_THREE, false, egui::RectAlign::TOP_END, |ui| {
                in_menu.iter().for_each(|command| widgets::menu_item(ui, model, command));
                rest_of_menu(ui, model);
            });
            IconButton::new(&commands::CANCEL).show(ui, model);
        });
    });
}
