//! The selection's outline, a selection being made, and the axes of symmetry.

use bevy::prelude::{InRef, Local, Res};
use bevy_egui::egui::{self, Pos2, pos2};
use lifescope_core::engine::{Raster, SamplingFrame};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;
use lifescope_world::document::{DrawingSymmetry, Revision, Selection};

use super::tool_state::{DragGesture, DragKind, PointerPurpose, ToolState};
use crate::model::UiModel;
use crate::view::CellMarkPainter;

const LINE: f32 = 1.5;

/// The sides of a selection that is no rectangle, as they were last traced.
#[derive(Default)]
pub(crate) struct SelectionOutline {
    traced: Option<OutlineCacheKey>,
    sides: Vec<[Point; 2]>,
    /// Then each end is at the middle of its cell's top, and not at its corner.
    is_of_triangles: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct OutlineCacheKey {
    frame: SamplingFrame,
    bounds: Rect,
    revision: Revision,
}

impl SelectionOutline {
    fn trace(&mut self, selection: &Selection, in_view: Rect, lattice: Lattice, revision: Revision) {
        let Some(area) = selection.bounds().grown(1).intersection(in_view) else {
            self.sides.clear();
            return;
        };
        let fitting = SamplingFrame::fitting(area, 400, 400);
        // A block more all round, so that the outermost sides are between two blocks.
        let frame = SamplingFrame::covering(area.grown(1 << fitting.shift), fitting.shift);
        let key = OutlineCacheKey { frame, bounds: selection.bounds(), revision };
        if self.traced.replace(key) == Some(key) {
            return;
        }
        let mut raster = Raster::default();
        raster.of_cells(frame, selection.mask());
        let is_in = |column: usize, row: usize| raster.values()[row * frame.width + column] != 0;
        let corner = |column: usize, row: usize| {
            frame.area().corner() + (Point::new(column as i128, row as i128) << frame.shift)
        };
        self.sides.clear();
        self.is_of_triangles = lattice.is_triangular() && frame.shift == 0;
        for row in 1..frame.height {
            for column in 1..frame.width {
                let here = corner(column, row);
                let [left, right, below] = [corner(column - 1, row), corner(column + 1, row), corner(column, row + 1)];
                let (left_side, top_side) = match (self.is_of_triangles, lattice.points_up(here)) {
                    (false, _) => ([here, below], Some([here, right])),
                    (true, true) => ([here, corner(column - 1, row + 1)], None),
                    (true, false) => ([left, below], Some([left, right])),
                };
                if is_in(column, row) != is_in(column - 1, row) {
                    self.sides.push(left_side);
                }
                if is_in(column, row) != is_in(column, row - 1) {
                    self.sides.extend(top_side);
                }
            }
        }
    }
}

pub(crate) fn marks(
    InRef(marks): InRef<CellMarkPainter>,
    model: UiModel,
    tools: Res<ToolState>,
    mut outline: Local<SelectionOutline>,
) {
    let stroke = (LINE, marks.accent());
    let rectangle = |area: Rect| {
        let tint = marks.accent().gamma_multiply(if marks.theme.is_dark { 0.07 } else { 0.12 });
        marks.outline(area, tint, stroke.into());
    };
    let mut offset = Point::default();
    match &tools.gesture {
        Some(DragGesture { from, to, kind: DragKind::Marquee, .. }) if from != to => {
            rectangle(Rect::spanning(*from, *to))
        }
        Some(DragGesture { kind: DragKind::Lasso(path), .. }) => {
            marks.painter.line(path.iter().map(|&cell| marks.cell(cell).center()).collect(), stroke);
        }
        Some(DragGesture { from, to, kind: DragKind::Move, .. }) => offset = *to - *from,
        _ => {}
    }
    match model.shown().selection.as_ref() {
        Some(selection) if selection.is_rectangle() => rectangle(selection.bounds().moved(offset)),
        Some(selection) => {
            let viewpoint = marks.camera.viewpoint;
            let in_view = marks.camera.visible_cells().moved(-offset);
            outline.trace(selection, in_view, viewpoint.lattice, model.shown().revision);
            let along = egui::vec2(if outline.is_of_triangles { viewpoint.scale() as f32 / 2.0 } else { 0.0 }, 0.0);
            let line = |side: &[Point; 2]| {
                egui::Shape::line_segment(side.map(|end| marks.position(end + offset) + along), stroke)
            };
            let lines = outline.sides.iter().map(line);
            marks.painter.extend(lines);
        }
        None => outline.traced = None,
    }
    if tools.purpose(&marks.camera) == PointerPurpose::Draw {
        axes(marks, tools.brush.symmetry, marks.cell(tools.brush.centre).center());
    }
}

fn axes(marks: &CellMarkPainter, symmetry: DrawingSymmetry, centre: Pos2) {
    let screen = marks.painter.clip_rect();
    let stroke = egui::Stroke::new(1.0, marks.accent().gamma_multiply(0.6));
    let dashed = |ends: [Pos2; 2]| marks.painter.extend(egui::Shape::dashed_line(&ends, stroke, 6.0, 6.0));
    if matches!(symmetry, DrawingSymmetry::LeftRight | DrawingSymmetry::BothMirrors | DrawingSymmetry::Eightfold) {
        dashed([pos2(centre.x, screen.top()), pos2(centre.x, screen.bottom())]);
    }
    if matches!(symmetry, DrawingSymmetry::TopBottom | DrawingSymmetry::BothMirrors | DrawingSymmetry::Eightfold) {
        dashed([pos2(screen.left(), centre.y), pos2(screen.right(), centre.y)]);
    }
    if matches!(symmetry, DrawingSymmetry::HalfTurn | DrawingSymmetry::QuarterTurn | DrawingSymmetry::Eightfold) {
        marks.painter.circle_stroke(centre, 7.0, (LINE, marks.accent()));
    }
}
