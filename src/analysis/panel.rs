//! Finding out what is on the screen.

use bevy::prelude::{InMut, Local};
use bevy_egui::egui::{RichText, Ui};
use lifescope_analysis::Kind;
use lifescope_core::count::grouped;
use lifescope_host::job::IdentifiedPattern;

use super::results::AnalysisResults;
use super::{activity, census, graph};
use crate::commands::Command;
use crate::model::UiModel;
use crate::notes::object_links;
use crate::panel::{Panel, PanelAction};
use crate::tab::OfActiveTab;
use crate::widgets::{self, style};

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    results: OfActiveTab<&AnalysisResults>,
    mut graph_scale: Local<graph::GraphScale>,
) {
    let model = &model;
    let page = model.panel.unwrap_or(Panel::Identify);
    let explain = widgets::switch(ui, Command::Explain.label(), results.explains);
    if widgets::describe(explain, Command::Explain).clicked() {
        model.send(Command::Explain);
    }
    if results.explains {
        let explained = model.shown().explanations.as_ref().and_then(|explained| explained.cells.first());
        let marks = if explained.is_some_and(|cell| cell.neighbours.is_none()) {
            "A dot shows the state that a cell is about to get."
        } else {
            "Numbers count live neighbours. A ring will be born, and a cross will die."
        };
        widgets::note(
            ui,
            format!("{marks} {} a cell for the reason.", if model.pointer.is_finger { "Touch" } else { "Point at" }),
        );
    }
    if let Some(page) =
        widgets::choice(ui, page, &[(Panel::Identify, "Identify"), (Panel::Census, "Census"), (Panel::Graph, "Graph")])
    {
        model.send(PanelAction::Toggle(page));
    }
    match page {
        Panel::Census => census::show(ui, model, &results),
        Panel::Graph => graph::show(ui, model, &mut graph_scale),
        _ => identify(ui, model, &results),
    }
}

fn identify(ui: &mut Ui, model: &UiModel, results: &AnalysisResults) {
    let label = if model.shown().selection.is_some() { "Identify the selection" } else { "Identify the world" };
    match &results.verdict {
        Some(verdict) => show_verdict(ui, model, verdict),
        None => widgets::note(
            ui,
            "Tells whether a pattern stays still, oscillates, travels, fires gliders, leaves a trail, settles or dies. Select a part to ask about that alone.",
        ),
    }
    if widgets::describe(widgets::primary_button(ui, ui.available_width(), label), Command::Identify).clicked() {
        model.send(Command::Identify);
    }
    widgets::menu_item(ui, &model.actions, Command::Trace);
    let is_spaceship = results.verdict.as_ref().is_some_and(|verdict| {
        matches!(verdict.identity.kind, Kind::Spaceship { .. }) && model.shown().revision.follows_from(verdict.revision)
    });
    if is_spaceship || model.camera.is_following() {
        let label = if model.camera.is_following() { "Stop following" } else { "Follow it" };
        if widgets::describe(widgets::button(ui, ui.available_width(), label), Command::Follow).clicked() {
            model.send(Command::Follow);
        }
    }
}

fn show_verdict(ui: &mut Ui, model: &UiModel, verdict: &IdentifiedPattern) {
    let IdentifiedPattern { identity, activity, pattern, .. } = verdict;
    let is_up_to_date = verdict.holds_at(model.shown().revision);
    let ink = if is_up_to_date { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
    if !is_up_to_date {
        let generation = grouped(pattern.generation);
        widgets::warning(
            ui,
            &format!("Out of date: the world has changed since this was found, at generation {generation}."),
        );
    }
    if let Some(name) = identity.name {
        ui.heading(RichText::new(name).color(ink));
    }
    ui.label(RichText::new(identity.describe()).font(style::bold(14.0)).color(ink));
    if let Some(code) = &identity.apgcode
        && widgets::list_item(ui, Command::Copy.icon(), &format!("{code:.80}"), "apgcode")
            .on_hover_text("Copy the apgcode")
            .clicked()
    {
        ui.ctx().copy_text(code.clone());
    }
    if is_up_to_date {
        object_links(ui, model, identity.name, identity.apgcode.as_deref());
    }
    if let Some(activity) = activity {
        activity::show(ui, activity, pattern.rule.lattice());
    }
}
