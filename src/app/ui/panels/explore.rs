//! Finding out what is on the screen.

use bevy_egui::egui::{RichText, Ui};

use super::{Panel, census, graph};
use crate::analysis::{Identity, Kind};
use crate::app::action::Action;
use crate::app::commands;
use crate::app::ui::{Model, style, widgets};

pub(super) fn show(ui: &mut Ui, model: &mut Model, page: Panel, graph_is_logarithmic: &mut bool) {
    let explain = widgets::switch(ui, commands::EXPLAIN.label, model.study.explains);
    if widgets::describe(explain, &commands::EXPLAIN).clicked() {
        model.send(commands::EXPLAIN.action.clone());
    }
    if model.study.explains {
        widgets::note(
            ui,
            "Numbers count live neighbours. A ring will be born, and a cross will die. Point at a cell for the reason.",
        );
    }
    if let Some(page) =
        widgets::choice(ui, page, &[(Panel::Identify, "Identify"), (Panel::Census, "Census"), (Panel::Graph, "Graph")])
    {
        model.send(Action::TogglePanel(page));
    }
    match page {
        Panel::Census => census::show(ui, model),
        Panel::Graph => graph::show(ui, model, graph_is_logarithmic),
        _ => identify(ui, model),
    }
}

fn identify(ui: &mut Ui, model: &mut Model) {
    let label = if model.document().selection().is_some() { "Identify the selection" } else { "Identify the world" };
    match model.study.identity.clone() {
        Some(identity) => finding(ui, &identity),
        None => widgets::note(
            ui,
            "Tells whether a pattern stays still, oscillates, travels, fires gliders, settles or dies. Select a part to ask about that alone.",
        ),
    }
    if widgets::describe(widgets::primary_button(ui, ui.available_width(), label), &commands::IDENTIFY).clicked() {
        model.send(commands::IDENTIFY.action.clone());
    }
    let is_spaceship =
        model.study.identity.as_ref().is_some_and(|identity| matches!(identity.kind, Kind::Spaceship { .. }));
    if is_spaceship || model.view.is_following() {
        let label = if model.view.is_following() { "Stop following" } else { "Follow it" };
        if widgets::describe(widgets::button(ui, ui.available_width(), label), &commands::FOLLOW).clicked() {
            model.send(commands::FOLLOW.action.clone());
        }
    }
}

fn finding(ui: &mut Ui, identity: &Identity) {
    identity.name.into_iter().for_each(|name| drop(ui.heading(name)));
    ui.label(RichText::new(identity.describe()).font(style::bold(14.0)));
    if let Some(code) = &identity.apgcode
        && widgets::list_item(ui, commands::COPY.icon, &format!("{code:.80}"), "apgcode")
            .on_hover_text("Copy the apgcode")
            .clicked()
    {
        ui.ctx().copy_text(code.clone());
    }
}
