//! The panels that open on demand, and their tabs.

mod census;
mod counts;
mod edges;
mod explore;
mod file;
mod graph;
mod help;
mod patterns;
mod random;
mod rules;
mod settings;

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
    /// These three share the Explore tab.
    Identify,
    Census,
    Graph,
    File,
    Settings,
    Help,
}

impl Panel {
    fn tab(self) -> Self {
        if matches!(self, Self::Census | Self::Graph) { Self::Identify } else { self }
    }
}

static TABS: [&Command; 7] = [
    &commands::PATTERNS,
    &commands::RULES,
    &commands::RANDOM,
    &commands::EXPLORE,
    &commands::FILE,
    &commands::SETTINGS,
    &commands::HELP,
];

/// What has been typed or chosen in the panels and not yet applied.
#[derive(Default)]
pub(super) struct Drafts {
    patterns: patterns::Draft,
    rule: rules::Draft,
    edges: edges::Draft,
    random: random::Draft,
    file: file::Draft,
    graph_is_logarithmic: bool,
    command_search: String,
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model, drafts: &mut Drafts) {
    tabs(context, layout, model);
    let Some(panel) = model.open.panel else { return };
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
                    Panel::Patterns => patterns::show(ui, model, &mut drafts.patterns, layout.is_narrow),
                    Panel::Rules => rules::show(ui, model, &mut drafts.rule, &mut drafts.edges),
                    Panel::Random => random::show(ui, model, &mut drafts.random),
                    Panel::Identify | Panel::Census | Panel::Graph => {
                        explore::show(ui, model, panel, &mut drafts.graph_is_logarithmic)
                    }
                    Panel::File => file::show(ui, model, &mut drafts.file),
                    Panel::Settings => settings::show(ui, model),
                    Panel::Help => help::show(ui, model, &mut drafts.command_search),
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
                let open = model.open.panel.filter(|panel| command.action == Action::TogglePanel(panel.tab()));
                if widgets::describe(tab(ui, layout, command, open.is_some()), command).clicked() {
                    model.send(open.map_or_else(|| command.action.clone(), Action::TogglePanel));
                }
            }
        });
    });
}

fn tab(ui: &mut Ui, layout: &Layout, command: &Command, is_open: bool) -> egui::Response {
    let label = if layout.is_narrow || layout.is_roomy { command.label } else { "" };
    let font = FontId::proportional(if layout.is_narrow { 11.0 } else { 14.0 });
    let words = ui.painter().layout_no_wrap(label.to_owned(), font, egui::Color32::PLACEHOLDER);
    let width = if layout.is_narrow {
        (layout.inner.width() - 2.0 * BAR_PADDING) / TABS.len() as f32
    } else {
        words.size().x + if layout.is_roomy { 46.0 } else { IconButton::SIDE }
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
