//! Each cell's count of neighbours and its fate.

use bevy::prelude::{App, InMut, InRef, IntoScheduleConfigs, Res, ResMut, Update};
use bevy_egui::egui::{Align2, Rect, Stroke, StrokeKind, vec2};
use lifescope_core::geometry::{self, Point};
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{OneDimensional, Parities, Repetition, Rule, Triangular};
use lifescope_host::owner::CellExplanations;
use lifescope_picture::StateColours;

use super::results::AnalysisResults;
use crate::FrameStage;
use crate::commands::Command;
use crate::model::UiModel;
use crate::tab::{NextViewRequest, OfActiveTab, want};
use crate::view::spoken::SpokenCell;
use crate::view::{CellMarkPainter, GridCamera};
use crate::widgets::{self, CardStack, style};

/// In points. Digits in smaller cells could not be read.
const SMALLEST_EXPLAINED_CELL: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_explanations.in_set(FrameStage::Ask));
}

fn ask_for_explanations(
    results: OfActiveTab<&AnalysisResults>,
    camera: Res<GridCamera>,
    mut wanted: ResMut<NextViewRequest>,
) {
    let is_shown = results.explains && camera.viewpoint.scale() as f32 >= SMALLEST_EXPLAINED_CELL;
    want(&mut wanted, |request| &mut request.explained_area, is_shown.then(|| camera.visible_cells()));
}

/// Says why a finger does not draw, and how to make it.
pub(crate) fn card(InMut(stack): InMut<CardStack>, model: UiModel, results: OfActiveTab<&AnalysisResults>) {
    if results.explains && model.pointer.is_finger {
        stack.card("explaining", 4.0, |ui| {
            ui.horizontal(|ui| {
                ui.add_space(12.0);
                ui.label("Touch a cell to see why.");
                if widgets::button(ui, 72.0, "Done").clicked() {
                    model.send(Command::Explain);
                }
            });
        });
    }
}

pub(crate) fn describe_cell(InMut(spoken): InMut<SpokenCell>, model: UiModel, results: OfActiveTab<&AnalysisResults>) {
    let cell = spoken.cell;
    let explanations = model.shown().explanations.as_deref().filter(|_| results.explains);
    if let Some(CellExplanations { area, cells }) = explanations.filter(|known| known.area.contains(cell)) {
        spoken.remarks.push(cells[((cell.y - area.y) * area.width + cell.x - area.x) as usize].reason(model.rule()));
    }
}

pub(crate) fn marks(marks: InRef<CellMarkPainter>, model: UiModel, results: OfActiveTab<&AnalysisResults>) {
    if !results.explains {
        return;
    }
    let side = marks.camera.viewpoint.scale() as f32;
    if side < SMALLEST_EXPLAINED_CELL {
        let top = marks.painter.clip_rect().center_top() + vec2(0.0, 120.0);
        marks.label(Rect::from_pos(top), "Zoom in to see each cell's neighbours counted".to_owned());
        return;
    }
    let Some(&CellExplanations { area, cells: ref explanations }) = model.shown().explanations.as_deref() else {
        return;
    };
    // A few sizes only, since each needs its own glyphs.
    let font = style::bold((2.0 * (0.21 * side).round()).clamp(9.0, 30.0));
    let background = style::colour(marks.theme.background);
    let mark = style::colour(marks.theme.mark);
    let states = model.rule().states();
    let inks = StateColours::of(model.rule());
    // A wide neighbourhood's counts have more digits.
    let font = if model.rule().range() > 1 { style::bold((font.size * 0.75).round()) } else { font };
    for (index, cell) in (0..).zip(explanations) {
        let rect = || marks.cell(area.corner() + Point::new(index % area.width, index / area.width));
        let Some(count) = cell.neighbours else {
            if cell.next_state != cell.state {
                let next = style::colour(inks.colour_of_state(&marks.theme, cell.next_state));
                marks.painter.circle(rect().center(), 0.2 * side, next, (1.5, marks.visuals.text_color()));
            }
            continue;
        };
        let ink = match (states.is_alive(cell.state), states.is_alive(cell.next_state)) {
            (true, true) => background,
            (true, false) => {
                let corner = rect().lerp_inside([0.8, 0.2]);
                marks.painter.circle_filled(corner, 0.2 * side, mark);
                marks.cross(Rect::from_center_size(corner, [0.4 * side; 2].into()), background);
                background
            }
            (false, true) => {
                marks.painter.circle_stroke(rect().center(), 0.36 * side, ((0.05 * side).max(1.5), marks.accent()));
                marks.accent()
            }
            (false, false) if count == 0 => continue,
            (false, false) => marks.visuals.weak_text_color(),
        };
        marks.painter.text(rect().center(), Align2::CENTER_CENTER, count, font.clone(), ink);
    }
    if let Some(cell) =
        model.pointer.over_world.map(|position| marks.camera.cell_at(position)).filter(|&cell| area.contains(cell))
    {
        let explanation = explanations[((cell.y - area.y) * area.width + cell.x - area.x) as usize];
        outline_neighbours(&marks, model.rule(), cell, explanation.parities);
        marks.label(marks.cell(cell).expand(side), explanation.reason(model.rule()));
    }
}

/// Shows which cells the one under the pointer goes by.
fn outline_neighbours(marks: &CellMarkPainter, rule: &Rule, cell: Point, parities: Parities) {
    let stroke = Stroke::new(1.0, marks.visuals.weak_text_color());
    let side = marks.camera.viewpoint.scale() as f32;
    let range = rule.range() as f32;
    let outline = |corner: Point, width: i128, height: i128| {
        let area = geometry::Rect { x: corner.x, y: corner.y, width, height };
        marks.outline(area, marks.accent().gamma_multiply(0.12), Stroke::new(1.5, marks.accent()));
    };
    if rule.repetition() == Repetition::Blocks {
        let in_block = |is_odd: bool| i128::from(is_odd != parities.is_odd_generation);
        outline(cell - Point::new(in_block(parities.is_odd_column), in_block(parities.is_odd_row)), 2, 2);
    } else if rule.as_family::<OneDimensional>().is_some() {
        outline(cell - Point::new(rule.range(), 1), 2 * rule.range() + 1, 1);
    } else if let Some(triangular) = rule.as_family::<Triangular>() {
        let way = if rule.lattice().points_up(cell) { -1 } else { 1 };
        let offsets = (-1..=1).flat_map(|y| (-2..=2).map(move |x| (x, y)));
        for (x, y) in offsets.filter(|&(x, y)| triangular.neighbourhood.includes(x, way * y)) {
            outline(cell + Point::new(x.into(), y.into()), 1, 1);
        }
    } else if rule.lattice() == Lattice::Square {
        marks.painter.rect_stroke(marks.cell(cell).expand(range * side), 4, stroke, StrokeKind::Middle);
    } else {
        marks.painter.circle_stroke(marks.cell(cell).center(), (range + 0.6) * side, stroke);
    }
}
