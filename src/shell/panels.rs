//! The panels that open on demand, and their tabs.

use bevy::prelude::{Has, InRef, World};
use bevy_egui::egui::{self, Align2, FontId, Ui, vec2};

use super::{help, run};
use crate::commands::Command;
use crate::model::UiModel;
use crate::panel::{OpenPanel, Panel, PanelAction};
use crate::tab::{OfActiveTab, PreviewTab};
use crate::widgets::layout::{BAR_PADDING, CardLayout, LayoutForm};
use crate::widgets::{self, ButtonEmphasis, IconButton, LaidOutScreen};
use crate::{analysis, files, gallery, notes, patterns, puzzles, random, rules, scripts, settings};

const PADDING: f32 = 16.0;

/// Each with the panels that it stands for.
const TABS: [(Command, &[Panel]); 8] = [
    (Command::Play, &[Panel::Puzzles, Panel::MakePuzzle]),
    (Command::Patterns, &[Panel::Patterns]),
    (Command::Rules, &[Panel::Rules]),
    (Command::Random, &[Panel::Random]),
    (Command::Explore, &[Panel::Identify, Panel::Census, Panel::Graph]),
    (
        Command::File,
        &[
            Panel::File,
            Panel::Gallery,
            Panel::Trash,
            Panel::Scripts,
            #[cfg(not(target_arch = "wasm32"))]
            Panel::Folder,
        ],
    ),
    (Command::Settings, &[Panel::Settings]),
    (Command::Help, &[Panel::Help]),
];

fn contents(app: &mut World, panel: Panel, ui: &mut Ui) {
    // What is typed there would go with the script's picture.
    let changes_the_world = matches!(panel, Panel::MakePuzzle | Panel::Rules | Panel::Random | Panel::Notes);
    if changes_the_world && run(app, |is_preview: OfActiveTab<Has<PreviewTab>>| *is_preview, ()) {
        widgets::warning(ui, scripts::NOT_FOR_CHANGES);
        ui.disable();
    }
    match panel {
        Panel::Puzzles => run(app, puzzles::panel, ui),
        Panel::MakePuzzle => run(app, puzzles::maker_panel, ui),
        Panel::Patterns => run(app, patterns::panel, ui),
        Panel::Rules => run(app, rules::panel, ui),
        Panel::Random => run(app, random::panel, ui),
        Panel::Identify | Panel::Census | Panel::Graph => run(app, analysis::panel, ui),
        Panel::File => run(app, files::panel, ui),
        Panel::Gallery => run(app, gallery::panel, ui),
        Panel::Trash => run(app, gallery::trash_panel, ui),
        #[cfg(not(target_arch = "wasm32"))]
        Panel::Folder => run(app, gallery::folder_panel, ui),
        Panel::Scripts => run(app, scripts::panel, ui),
        Panel::Notes => run(app, notes::panel, ui),
        Panel::Settings => run(app, settings::panel, ui),
        Panel::Help => run(app, help::panel, ui),
    }
}

pub(super) fn show_open(app: &mut World, LaidOutScreen { context, layout }: &LaidOutScreen) {
    let Some(panel) = **app.resource::<OpenPanel>() else { return };
    let anchor = if layout.form == LayoutForm::Upright {
        (Align2::LEFT_BOTTOM, layout.panel.left_bottom())
    } else {
        (Align2::LEFT_TOP, layout.panel.min)
    };
    // The padding is inside the scrolling part, so that the scroll bar lies clear of the controls.
    widgets::card(context, panel, anchor, 4.0, |ui| {
        let room = layout.panel.size() - vec2(8.0, 8.0);
        ui.set_width(room.x);
        ui.set_max_height(room.y);
        egui::ScrollArea::vertical().max_height(room.y).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(vec2(PADDING - 4.0, PADDING - 4.0)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                contents(app, panel, ui);
                widgets::reveal_focus(ui);
            });
        });
    });
}

pub(super) fn tabs(InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>, model: UiModel) {
    let room = layout.panel_tabs;
    let is_rail = layout.form == LayoutForm::Sideways;
    widgets::card(context, "tabs", (Align2::RIGHT_TOP, room.right_top()), BAR_PADDING, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(if layout.is_narrow() { 0.0 } else { 2.0 });
        let add = |ui: &mut Ui| {
            for (command, panels) in TABS {
                let is_open = model.panel.is_some_and(|panel| panels.contains(&panel));
                let button = tab(ui, layout, command, ButtonEmphasis::Quiet.selected_if(is_open));
                if widgets::describe(button, command).clicked() {
                    if is_open {
                        model.send(PanelAction::Close);
                    } else {
                        model.send(command);
                    }
                }
            }
        };
        if is_rail {
            add(ui);
        } else {
            ui.horizontal(add);
        }
    });
}

fn tab(ui: &mut Ui, layout: &CardLayout, command: Command, emphasis: ButtonEmphasis) -> egui::Response {
    let label = if layout.is_narrow() || layout.is_roomy { command.label() } else { "" };
    let font = FontId::proportional(if layout.is_narrow() { 10.5 } else { 14.0 });
    let words = ui.painter().layout_no_wrap(label.to_owned(), font, egui::Color32::PLACEHOLDER);
    let room = layout.panel_tabs.shrink(BAR_PADDING).size();
    let count = TABS.len() as f32;
    let size = match layout.form {
        LayoutForm::Upright => vec2(room.x / count, room.y),
        LayoutForm::Sideways => vec2(room.x, (room.y / count).min(56.0)),
        LayoutForm::Wide => vec2(words.size().x + if layout.is_roomy { 46.0 } else { IconButton::SIDE }, room.y),
    };
    let (response, ink) = widgets::surface(ui, size, command.label(), emphasis);
    let (icon_centre, words_centre) = if layout.is_narrow() {
        (response.rect.center() - vec2(0.0, 7.0), response.rect.center() + vec2(0.0, 11.0))
    } else {
        (response.rect.left_center() + vec2(20.0, 0.0), response.rect.center() + vec2(12.0, 0.0))
    };
    ui.painter().text(icon_centre, Align2::CENTER_CENTER, command.icon(), FontId::proportional(19.0), ink);
    ui.painter().galley(words_centre - words.size() / 2.0, words, ink);
    response
}
