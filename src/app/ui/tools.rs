//! The strip of tools and view controls.

use bevy_egui::egui::{self, Align2, Ui, pos2, vec2};

use super::layout::{BAR_PADDING, Layout};
use super::widgets::{self, Emphasis, IconButton};
use super::{Model, icon, style};
use crate::app::action::HandAction;
use crate::app::commands::{self, Command};
use crate::document::Symmetry;
use crate::picture::Tone;
use crate::rule::States;

static MORE_TOOLS: [&Command; 5] =
    [&commands::LINE, &commands::RECTANGLE, &commands::ELLIPSE, &commands::FLOOD, &commands::LASSO];

const SYMMETRIES: [(Symmetry, &str); 7] = [
    (Symmetry::None, "None"),
    (Symmetry::LeftRight, "Left, right"),
    (Symmetry::TopBottom, "Up, down"),
    (Symmetry::BothMirrors, "Both"),
    (Symmetry::HalfTurn, "2 turns"),
    (Symmetry::QuarterTurn, "4 turns"),
    (Symmetry::Eightfold, "All 8"),
];

fn is_in_hand(model: &Model, tool: &Command) -> bool {
    model.hand.stamp.is_none() && tool.action == HandAction::ChooseTool(model.hand.tool).into()
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model) {
    let corner = pos2(layout.inner.left(), layout.free.top());
    // Beside a transport bar that leaves room, the strip can run to the bottom.
    let is_clear = layout.transport.left() > layout.free.left();
    let height = if is_clear { layout.inner.bottom() } else { layout.free.bottom() } - corner.y - 2.0 * BAR_PADDING;
    widgets::card(context, "tools", (Align2::LEFT_TOP, corner), BAR_PADDING, |ui| {
        ui.set_width(IconButton::SIDE);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_max_height(height.max(0.0));
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| buttons(ui, model));
    });
}

fn buttons(ui: &mut Ui, model: &mut Model) {
    for tool in [&commands::DRAW, &commands::ERASE, &commands::SELECT, &commands::PAN] {
        IconButton::new(tool).selected(is_in_hand(model, tool)).show(ui, model);
    }
    let chosen = MORE_TOOLS.into_iter().find(|tool| is_in_hand(model, tool));
    let is_lit = chosen.is_some() || model.hand.brush.symmetry != Symmetry::None;
    widgets::menu(
        ui,
        "More tools",
        chosen.map_or(icon::DOTS_THREE, |tool| tool.icon),
        is_lit,
        egui::RectAlign::RIGHT_START,
        |ui| more_tools(ui, model),
    );
    ui.separator();
    let (to_undo, to_redo) = model.document().undoable();
    for (command, what) in [(&commands::UNDO, to_undo), (&commands::REDO, to_redo)] {
        let response = ui.add_enabled_ui(what.is_some(), |ui| IconButton::new(command).respond(ui, model)).inner;
        response.on_hover_text(crate::app::notice::sentence(&what.unwrap_or_default()));
    }
    IconButton::new(&commands::CLEAR).show(ui, model);
    ui.separator();
    for command in [&commands::ZOOM_IN, &commands::ZOOM_OUT, &commands::FIT] {
        IconButton::new(command).show(ui, model);
    }
    IconButton::new(&commands::KEEP_FITTING).selected(model.view.keeps_fitting).show(ui, model);
}

fn more_tools(ui: &mut Ui, model: &mut Model) {
    MORE_TOOLS.into_iter().for_each(|tool| widgets::menu_item(ui, model, tool));
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, "Symmetry while drawing");
    for row in [&SYMMETRIES[..1], &SYMMETRIES[1..4], &SYMMETRIES[4..]] {
        if let Some(symmetry) = widgets::choice(ui, model.hand.brush.symmetry, row) {
            model.send(HandAction::ChooseSymmetry(symmetry));
        }
    }
    if model.rule().states() != States::Two {
        widgets::section(ui, "State to draw");
        egui::ScrollArea::vertical()
            .max_height(130.0)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| state_picker(ui, model)));
    }
}

fn state_picker(ui: &mut Ui, model: &mut Model) {
    const HISTORY: [&str; 6] = ["Alive", "Once alive", "Marked, alive", "Marked, dead", "Alive from the start", "Wall"];
    let states = model.rule().states();
    ui.spacing_mut().item_spacing.x = 4.0;
    for state in 1..=states.last() {
        let emphasis = Emphasis::Plain.selected_if(state == model.hand.brush.state);
        let (response, ink) =
            widgets::surface(ui, vec2(46.0, ui.spacing().interact_size.y), &format!("State {state}"), emphasis);
        let swatch =
            egui::Rect::from_center_size(response.rect.left_center() + vec2(11.0, 0.0), egui::Vec2::splat(12.0));
        ui.painter().rect_filled(
            swatch,
            3,
            style::colour(model.preferences.theme().colour(Tone::of_state(state, states))),
        );
        ui.painter().text(
            response.rect.center() + vec2(8.0, 0.0),
            Align2::CENTER_CENTER,
            state.to_string(),
            style::bold(12.0),
            ink,
        );
        let meaning = if states == States::History || state == 1 { HISTORY[usize::from(state - 1)] } else { "Dying" };
        if response.on_hover_text(meaning).clicked() {
            model.send(HandAction::ChooseState(state));
        }
    }
}
