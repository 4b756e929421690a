//! What Life is, and every key.

use bevy_egui::egui::{RichText, Ui};

use crate::app::commands;
use crate::app::ui::widgets;

const GESTURES: [(&str, &str); 5] = [
    ("Draw", "Drag from a dead cell"),
    ("Erase", "Drag from a live cell"),
    ("Pan", "Right-drag, or the arrow keys"),
    ("Zoom", "Wheel or pinch"),
    ("By touch", "One finger draws; two pan"),
];

pub(super) fn show(ui: &mut Ui) {
    ui.heading("The Game of Life");
    ui.label(
        "Each square is a cell, alive or dead, with eight neighbours. In every generation, a live cell with two or \
         three live neighbours survives, and a dead cell with exactly three is born. All the others end up dead.",
    );
    ui.spacing_mut().interact_size.y = 22.0;
    ui.spacing_mut().item_spacing = [4.0, 4.0].into();
    widgets::section(ui, "Pointer");
    for (label, how) in GESTURES {
        widgets::row(ui, label, |ui| ui.label(RichText::new(how).weak()));
    }
    for (title, commands) in &commands::GROUPS {
        widgets::section(ui, title);
        for command in *commands {
            widgets::row(ui, command.label, |ui| {
                command.shortcuts.iter().rev().for_each(|key| widgets::key_cap(ui, key.label()))
            });
        }
    }
}
