//! The few tools that a puzzle needs: undo, hints, its parts and its cases.

use bevy::prelude::{InRef, Res};
use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, vec2};
use lifescope_core::count::abridged;
use lifescope_core::quote::printable;
use lifescope_puzzle::{BudgetUnit, Part};

use super::actions::{AnswerAction, PartAction};
use super::session::{Message, PuzzleSession};
use crate::action::Action;
use crate::analysis::AnalysisResults;
use crate::commands::{Command, icon};
use crate::editing::{EditAction, ToolState};
use crate::model::UiModel;
use crate::tab::OfActiveTab;
use crate::widgets::layout::BAR_PADDING;
use crate::widgets::{self, ButtonEmphasis, IconButton, LaidOutScreen};

const GAP: f32 = 4.0;
const WORD_WIDTH: f32 = 50.0;
const LEAST_TILE_WIDTH: f32 = 64.0;

pub(crate) fn row_count(session: &PuzzleSession) -> u8 {
    1 + u8::from(has_tray(session)) + u8::from(!session.puzzle.cases.is_empty())
}

fn has_tray(session: &PuzzleSession) -> bool {
    session.puzzle.budget.unit == BudgetUnit::Parts && !session.is_review()
}

pub(crate) fn bar(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    model: UiModel,
    active: OfActiveTab<(Option<&PuzzleSession>, &AnalysisResults)>,
    tools: Res<ToolState>,
) {
    let ((Some(session), results), Some(room)) = (*active, layout.puzzle_tools) else { return };
    widgets::card(context, "puzzle tools", (Align2::LEFT_BOTTOM, room.left_bottom()), BAR_PADDING, |ui| {
        ui.set_width(room.width() - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        if tools.held().is_some() {
            // With an id of its own, so that a press on the tray cannot end as a click here.
            ui.push_id("hand", |ui| ui.horizontal(|ui| hand_row(ui, &model, session, &tools)));
            return;
        }
        if !session.puzzle.cases.is_empty() {
            tiles(ui, "cases", session.puzzle.cases.len(), |ui, index, width| case(ui, &model, session, index, width));
        }
        if has_tray(session) {
            let parts = &session.puzzle.parts;
            tiles(ui, "parts", parts.len(), |ui, index, width| part(ui, &model, &parts[index], index, width));
        }
        ui.horizontal(|ui| main_row(ui, &model, session, results.explains()));
    });
}

/// A row of equal tiles, which scrolls if they are too many.
fn tiles(ui: &mut Ui, id: &str, count: usize, mut add: impl FnMut(&mut Ui, usize, f32)) {
    let width = ((ui.available_width() + GAP) / count as f32 - GAP).floor().max(LEAST_TILE_WIDTH);
    egui::ScrollArea::horizontal().id_salt(id).show(ui, |ui| {
        ui.horizontal(|ui| {
            for index in 0..count {
                add(ui, index, width);
            }
        });
    });
}

fn case(ui: &mut Ui, model: &UiModel, session: &PuzzleSession, index: usize, width: f32) {
    let case = &session.puzzle.cases[index];
    let is_right = session.verdict.as_ref().and_then(|verdict| verdict.cases.get(index).copied());
    let (mark, outcome, mark_ink) = match is_right {
        Some(true) => (icon::CHECK, "right", widgets::accent(ui)),
        Some(false) => (icon::X, "wrong", ui.visuals().warn_fg_color),
        None => ("", "not judged yet", ui.visuals().text_color()),
    };
    let emphasis = ButtonEmphasis::Plain.selected_if(session.case_index() == Some(index));
    let name = printable(&format!("With {}: {outcome}", case.name()));
    let (response, ink) = widgets::surface(ui, vec2(width, IconButton::SIDE), &name, emphasis);
    let rect = response.rect.shrink2(vec2(6.0, 3.0));
    let names =
        |names: &[String], none: &str| if names.is_empty() { none.to_owned() } else { printable(&names.join(" ")) };
    let inputs = widgets::fitted(ui, &names(&case.inputs, "No input"), 13.0, ink, rect.width() - 12.0);
    let outputs = format!("→ {}", names(&case.outputs, "none"));
    let outputs = widgets::fitted(ui, &outputs, 11.0, ui.visuals().weak_text_color(), rect.width());
    ui.painter().galley(rect.left_top(), inputs, ink);
    ui.painter().galley(rect.left_bottom() - vec2(0.0, outputs.size().y), outputs, ink);
    ui.painter().text(rect.right_top() + vec2(2.0, 1.0), Align2::RIGHT_TOP, mark, FontId::proportional(14.0), mark_ink);
    if response.clicked() {
        model.send(AnswerAction::ShowCase(index));
    }
}

fn part(ui: &mut Ui, model: &UiModel, part: &Part, index: usize, width: f32) {
    let name = printable(part.name());
    let (response, ink) = widgets::surface(ui, vec2(width, IconButton::SIDE), &name, ButtonEmphasis::Plain);
    let side = IconButton::SIDE - 8.0;
    let words = widgets::fitted(ui, &name, 13.0, ink, width - side - 14.0);
    let left = response.rect.center().x - (side + 6.0 + words.size().x) / 2.0;
    let picture = Rect::from_min_size(egui::pos2(left, response.rect.top() + 4.0), vec2(side, side));
    let cells = &part.pattern.cells;
    if let Some(area) = cells.bounds() {
        let theme = model.preferences.theme();
        widgets::thumbnail(ui, picture, area, &part.pattern.rule, theme, |frame, raster| raster.of_cells(frame, cells));
    }
    ui.painter().galley(picture.right_center() + vec2(6.0, -words.size().y / 2.0), words, ink);
    let response = response.interact(egui::Sense::drag());
    if response.clicked() || response.drag_started() {
        model.send(PartAction::Take(index));
    }
}

/// Takes the place of the other rows while a part is in hand.
fn hand_row(ui: &mut Ui, model: &UiModel, session: &PuzzleSession, tools: &ToolState) {
    let name = tools.held().and_then(|stamp| stamp.pattern.name());
    let has_phases = session.puzzle.parts.iter().any(|part| Some(part.name()) == name && part.phases > 1);
    let of_command = |label, command: Command| (label, command.icon(), Action::from(command));
    let mut buttons = vec![of_command("Turn", Command::TurnRight), of_command("Flip", Command::FlipAcross)];
    buttons.extend(has_phases.then(|| of_command("Advance", Command::Advance)));
    buttons.extend(session.has_lifted_part.then(|| ("Remove", icon::TRASH, PartAction::Remove.into())));
    buttons.push(("Cancel", icon::X, EditAction::PutDown.into()));
    buttons.push(of_command("Place", Command::Place));
    let width = ((ui.available_width() + GAP) / buttons.len() as f32 - GAP).floor();
    let is_allowed = session.held.as_ref().is_some_and(|held| held.is_allowed);
    for (label, icon, action) in buttons {
        let emphasis = if label == "Place" && is_allowed { ButtonEmphasis::Primary } else { ButtonEmphasis::Plain };
        let (response, ink) = widgets::surface(ui, vec2(width, IconButton::SIDE), label, emphasis);
        let centre = response.rect.center();
        ui.painter().text(centre - vec2(0.0, 7.0), Align2::CENTER_CENTER, icon, FontId::proportional(18.0), ink);
        ui.painter().text(centre + vec2(0.0, 11.0), Align2::CENTER_CENTER, label, FontId::proportional(11.0), ink);
        if response.clicked() {
            model.send(action);
        }
    }
}

fn word_button(ui: &mut Ui, label: &str, is_selected: bool) -> egui::Response {
    let emphasis = ButtonEmphasis::Plain.selected_if(is_selected);
    let (response, ink) = widgets::surface(ui, vec2(WORD_WIDTH, IconButton::SIDE), label, emphasis);
    ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, label, FontId::proportional(14.0), ink);
    response
}

fn main_row(ui: &mut Ui, model: &UiModel, session: &PuzzleSession, is_explaining: bool) {
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    let budget = session.puzzle.budget;
    let explains = budget.unit != BudgetUnit::Parts;
    let has_hints = session.hint_count() > 0;
    let buttons = 2.0 * (IconButton::SIDE + 2.0) + (f32::from(explains) + f32::from(has_hints)) * (WORD_WIDTH + 2.0);
    let left = format!("{} left", budget.unit.counted(budget.most.saturating_sub(session.cost())));
    let aside = match model.shown().generation {
        0 => session.puzzle.par_in_words(),
        generation => format!("Generation {}", abridged(generation)),
    };
    widgets::bar_title(ui, ui.available_width() - buttons - 12.0, &left, &aside);
    let may_change = !session.is_review();
    ui.add_enabled_ui(session.can_undo(), |ui| IconButton::new(Command::Undo).show(ui, &model.actions));
    let start_again = |ui: &mut Ui| widgets::icon_button(ui, "Start again", icon::TRASH, ButtonEmphasis::Quiet);
    if ui.add_enabled_ui(may_change && !session.answer().is_empty(), start_again).inner.clicked() {
        model.send(AnswerAction::StartAgain);
    }
    if explains && widgets::describe(word_button(ui, "Why?", is_explaining), Command::Explain).clicked() {
        model.send(Command::Explain);
    }
    let is_showing = session.message == Some(Message::Hint);
    if has_hints && word_button(ui, "Hint", is_showing).clicked() {
        model.send(if is_showing { AnswerAction::CloseMessage } else { AnswerAction::Hint });
    }
}
