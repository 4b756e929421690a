//! The panels that open on demand, and their tabs.

mod edges;
mod file;
mod help;
mod look;
mod patterns;
mod random;
mod rules;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Align2, FontId, Ui, vec2};

use super::Model;
use super::layout::{BAR_PADDING, Layout};
use super::widgets::{self, Emphasis, IconButton};
use crate::app::action::Action;
use crate::app::commands::{self, Command};

const PADDING: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::app) enum Panel {
    Patterns,
    Rules,
    Random,
    Look,
    File,
    Help,
}

static TABS: [&Command; 6] =
    [&commands::PATTERNS, &commands::RULES, &commands::RANDOM, &commands::LOOK, &commands::FILE, &commands::HELP];

#[derive(Resource, Default)]
pub(in crate::app) struct OpenPanel(pub Option<Panel>);

/// What has been typed or chosen in the panels and not yet applied.
#[derive(Default)]
pub(super) struct Drafts {
    rule: rules::Draft,
    edges: edges::Draft,
    random: random::Draft,
    site_address: Option<String>,
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model, drafts: &mut Drafts) {
    tabs(context, layout, model);
    let Some(panel) = model.panel.0 else { return };
    let anchor = if layout.is_narrow {
        (Align2::LEFT_BOTTOM, layout.panel.left_bottom())
    } else {
        (Align2::LEFT_TOP, layout.panel.min)
    };
    // The padding is inside the scrolling part, so that the scroll bar lies clear of the controls.
    widgets::card(context, &format!("{panel:?}"), anchor, 4.0, |ui| {
        let room = layout.panel.size() - vec2(8.0, 8.0);
        ui.set_width(room.x);
        ui.set_max_height(room.y);
        egui::ScrollArea::vertical().max_height(room.y).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(vec2(PADDING - 4.0, PADDING - 4.0)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                match panel {
                    Panel::Patterns => patterns::show(ui, model, layout.is_narrow),
                    Panel::Rules => {
                        rules::show(ui, model, &mut drafts.rule);
                        edges::show(ui, model, &mut drafts.edges);
                    }
                    Panel::Random => random::show(ui, model, &mut drafts.random),
                    Panel::Look => look::show(ui, model),
                    Panel::File => file::show(ui, model, &mut drafts.site_address),
                    Panel::Help => help::show(ui),
                }
            });
        });
    });
}

fn tabs(context: &egui::Context, layout: &Layout, model: &mut Model) {
    let anchor = if layout.is_narrow {
        (Align2::LEFT_BOTTOM, layout.inner.left_bottom())
    } else {
        (Align2::RIGHT_TOP, layout.inner.right_top())
    };
    widgets::card(context, "tabs", anchor, BAR_PADDING, |ui| {
        ui.spacing_mut().item_spacing.x = if layout.is_narrow { 0.0 } else { 2.0 };
        ui.horizontal(|ui| {
            for command in TABS {
                let is_open = model.panel.0.is_some_and(|panel| command.action == Action::TogglePanel(panel));
                if !layout.is_narrow && !layout.is_roomy {
                    IconButton::new(command).selected(is_open).show(ui, model);
                } else if widgets::describe(worded_tab(ui, layout, command, is_open), command).clicked() {
                    model.send(command.action.clone());
                }
            }
        });
    });
}

fn worded_tab(ui: &mut Ui, layout: &Layout, command: &Command, is_open: bool) -> egui::Response {
    let font = FontId::proportional(if layout.is_narrow { 11.0 } else { 14.0 });
    let words = ui.painter().layout_no_wrap(command.label.to_owned(), font, egui::Color32::PLACEHOLDER);
    let width = if layout.is_narrow {
        (layout.inner.width() - 2.0 * BAR_PADDING) / TABS.len() as f32
    } else {
        words.size().x + 48.0
    };
    let (response, ink) =
        widgets::surface(ui, vec2(width, IconButton::SIDE), command.label, Emphasis::Quiet.selected_if(is_open));
    let (icon_centre, words_centre) = match layout.is_narrow {
        true => (response.rect.center() - vec2(0.0, 7.0), response.rect.center() + vec2(0.0, 11.0)),
        false => (response.rect.left_center() + vec2(20.0, 0.0), response.rect.center() + vec2(12.0, 0.0)),
    };
    ui.painter().text(icon_centre, Align2::CENTER_CENTER, command.icon, FontId::proportional(19.0), ink);
    ui.painter().galley(words_centre - words.size() / 2.0, words, ink);
    response
}
