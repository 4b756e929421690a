//! Shows an outcome, on the world and in words.

use bevy::prelude::{InMut, InRef, Local, Res};
use bevy_egui::egui::{self, Mesh, Rect, RichText, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2};
use lifescope_analysis::{PlacementEffect, PlacementOutcome};
use lifescope_core::engine::Cells;
use lifescope_core::geometry::Point;
use lifescope_core::rule::Repetition;

use super::live_outcome::LiveOutcome;
use super::placement_list;
use super::tool_state::ToolState;
use crate::commands::Command;
use crate::model::UiModel;
use crate::tab::{OfActiveTab, PuzzleTab};
use crate::view::{CellMarkPainter, ViewAction};
use crate::widgets::{self, CardStack, style};

const WIDTH: f32 = 500.0;
const PADDING: f32 = 10.0;
const BUTTON_WIDTH: f32 = 112.0;
/// In points, between a result and the list.
const CLEARANCE: f32 = 40.0;
const MOST_MARKS: usize = 20_000;

pub(crate) fn marks(InRef(marks): InRef<CellMarkPainter>, live_outcome: Res<LiveOutcome>) {
    let Some(Ok(outcome)) = live_outcome.outcome() else { return };
    let in_view = marks.camera.visible_cells();
    let seen = |cells: &Cells| -> Vec<Point> {
        cells.states().take(MOST_MARKS).map(|(cell, _)| cell).filter(|&cell| in_view.contains(cell)).collect()
    };
    let square = |cell: Point, share: f32| {
        let cell = marks.cell(cell);
        Rect::from_center_size(cell.center(), Vec2::splat((share * cell.width()).max(1.0)))
    };
    let mut trail = Mesh::default();
    let ink = style::colour(marks.theme.mark);
    let faint = marks.visuals.text_color().gamma_multiply(0.35);
    for cell in seen(&outcome.trail) {
        trail.add_colored_rect(square(cell, 0.4), faint);
    }
    marks.painter.add(trail);
    for cell in seen(&outcome.products) {
        marks.painter.rect(square(cell, 0.8), 2, ink.gamma_multiply(0.25), (1.0, ink), StrokeKind::Inside);
    }
}

pub(crate) fn card(
    InMut(stack): InMut<CardStack>,
    model: UiModel,
    tools: Res<ToolState>,
    live_outcome: Res<LiveOutcome>,
    puzzle: OfActiveTab<Option<&PuzzleTab>>,
    mut uncovered: Local<Option<Point>>,
) {
    let outcome = live_outcome.outcome();
    // Under such a rule there is never an outcome, and saying so each time would only be in the way.
    let has_outcomes = model.rule().repetition() == Repetition::EveryCell;
    if !has_outcomes || outcome.is_none() && tools.choices.is_none() {
        return;
    }
    let width = stack.width.min(WIDTH) - 2.0 * PADDING;
    let bottom = stack.top();
    stack.card("verdict", PADDING, |ui| {
        ui.set_width(width);
        if let Some(choices) = &tools.choices {
            placement_list::show(ui, &model, choices);
            return;
        }
        let has_button = tools.stamp.is_some() && puzzle.is_none_or(|tab| tab.puzzle.snaps);
        let button_size = vec2(BUTTON_WIDTH, ui.spacing().interact_size.y);
        let right = ui.max_rect().right();
        ui.vertical(|ui| {
            ui.set_width(width - if has_button { BUTTON_WIDTH + ui.spacing().item_spacing.x } else { 0.0 });
            ui.set_min_height(button_size.y);
            ui.spacing_mut().item_spacing.y = 2.0;
            match &outcome {
                Some(Ok(outcome)) => {
                    verdict(ui, outcome, live_outcome.is_current() || model.tab.is_running());
                    // A puzzle's board has little room to spare.
                    if puzzle.is_none() {
                        widgets::note(ui, outcome.details());
                    }
                }
                Some(Err(why)) => widgets::note(ui, why),
                None => {}
            }
        });
        if has_button {
            // The card grows upward with its words, so only its bottom corner stays under the pointer.
            let corner = pos2(right, bottom - PADDING);
            let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner - button_size, corner)));
            // Moving the pointer back from this button would unpin a stamp that already fits, so the button places it.
            let works = matches!(outcome, Some(Ok(outcome)) if outcome.effect.does_a_job());
            let stays_put = tools.aim.pinned_cell().is_some() || model.pointer.over_world.is_none();
            let (command, label) = if works && stays_put {
                (Command::Place, "Place it")
            } else {
                (Command::MakeItWork, Command::MakeItWork.label())
            };
            if widgets::describe(widgets::button(&mut ui, BUTTON_WIDTH, label), command).clicked() {
                model.send(command);
            }
        }
    });
    // The view makes way once for each result, and can then be moved at will.
    let lowest_cell = tools
        .choices
        .as_ref()
        .and_then(|choices| choices.fits[choices.shown].cells.bounds())
        .map(|bounds| bounds.last());
    if let Some(cell) = lowest_cell.filter(|_| *uncovered != lowest_cell && stack.has_laid_out("verdict")) {
        *uncovered = lowest_cell;
        let covered_by = model.camera.middle_of(cell).y + CLEARANCE - stack.top();
        if covered_by > 0.0 && (puzzle.is_none() || stack.lies_over(model.camera.middle_of(cell).x)) {
            model.send(ViewAction::Scroll(bevy::math::Vec2::Y * covered_by));
        }
    }
    uncovered.take_if(|_| lowest_cell.is_none());
}

fn verdict(ui: &mut Ui, outcome: &PlacementOutcome, is_fresh: bool) {
    let ink = match &outcome.effect {
        _ if !is_fresh => ui.visuals().weak_text_color(),
        effect if effect.does_a_job() => widgets::accent(ui),
        PlacementEffect::DestroysGun => ui.visuals().warn_fg_color,
        _ => ui.visuals().text_color(),
    };
    ui.add(egui::Label::new(RichText::new(outcome.describe()).font(style::bold(14.0)).color(ink)).wrap());
}
