//! The selection's outline, a selection being made, and the axes of symmetry.

use bevy_egui::egui::{self, Pos2, StrokeKind, pos2};

use super::Sheet;
use crate::app::hand::{Gesture, GestureKind, Purpose};
use crate::app::ui::Model;
use crate::document::{Selection, Symmetry};
use crate::engine::{Frame, Raster};
use crate::geometry::{Point, Rect};

const LINE: f32 = 1.5;

/// The sides of a selection that is no rectangle, as they were last traced.
#[derive(Default)]
pub(in crate::app::ui) struct Outline {
    traced: Option<(Frame, Rect, u64)>,
    sides: Vec<[Point; 2]>,
}

impl Outline {
    fn trace(&mut self, selection: &Selection, in_view: Rect, revision: u64) {
        let Some(area) = selection.bounds().grown(1).intersection(in_view) else { return self.sides.clear() };
        let fitting = Frame::fitting(area, 400, 400);
        // A block more all round, so that the outermost sides are between two blocks.
        let frame = Frame::covering(area.grown(1 << fitting.shift), fitting.shift);
        if self.traced.replace((frame, selection.bounds(), revision)) == Some((frame, selection.bounds(), revision)) {
            return;
        }
        let mut raster = Raster::default();
        raster.of_cells(frame, selection.mask());
        let is_in = |column: usize, row: usize| raster.values()[row * frame.width + column] != 0;
        let corner = |column: usize, row: usize| {
            frame.area().corner() + (Point::new(column as i128, row as i128) << frame.shift)
        };
        self.sides.clear();
        for (column, row) in (1..frame.height).flat_map(|row| (1..frame.width).map(move |column| (column, row))) {
            let here = corner(column, row);
            self.sides.extend((is_in(column, row) != is_in(column - 1, row)).then(|| [here, corner(column, row + 1)]));
            self.sides.extend((is_in(column, row) != is_in(column, row - 1)).then(|| [here, corner(column + 1, row)]));
        }
    }
}

pub(super) fn show(sheet: &Sheet, model: &Model, outline: &mut Outline) {
    let stroke = (LINE, sheet.accent());
    let rectangle = |area: Rect| {
        let tint = sheet.accent().gamma_multiply(if sheet.theme.is_dark { 0.07 } else { 0.12 });
        sheet.painter.rect(sheet.rect(area), 1, tint, stroke, StrokeKind::Outside);
    };
    let mut offset = Point::default();
    match &model.hand.gesture {
        Some(Gesture { from, to, kind: GestureKind::Marquee }) if from != to => rectangle(Rect::spanning(*from, *to)),
        Some(Gesture { kind: GestureKind::Lasso(path), .. }) => {
            sheet.painter.line(path.iter().map(|&cell| sheet.cell(cell).center()).collect(), stroke);
        }
        Some(Gesture { from, to, kind: GestureKind::Move(_) }) => offset = *to - *from,
        _ => {}
    }
    match model.document().selection() {
        Some(selection) if selection.is_rectangle() => rectangle(selection.bounds().moved(offset)),
        Some(selection) => {
            outline.trace(selection, sheet.view.visible_cells().moved(-offset), model.document().revision());
            let lines = outline
                .sides
                .iter()
                .map(|side| egui::Shape::line_segment(side.map(|end| sheet.position(end + offset)), stroke));
            sheet.painter.extend(lines);
        }
        None => outline.traced = None,
    }
    if model.hand.purpose(sheet.view) == Purpose::Draw {
        axes(sheet, model.hand.brush.symmetry, sheet.cell(model.hand.brush.centre).center());
    }
}

fn axes(sheet: &Sheet, symmetry: Symmetry, centre: Pos2) {
    let (screen, stroke) = (sheet.painter.clip_rect(), egui::Stroke::new(1.0, sheet.accent().gamma_multiply(0.6)));
    let dashed = |ends: [Pos2; 2]| sheet.painter.extend(egui::Shape::dashed_line(&ends, stroke, 6.0, 6.0));
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothMirrors | Symmetry::Eightfold) {
        dashed([pos2(centre.x, screen.top()), pos2(centre.x, screen.bottom())]);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothMirrors | Symmetry::Eightfold) {
        dashed([pos2(screen.left(), centre.y), pos2(screen.right(), centre.y)]);
    }
    if matches!(symmetry, Symmetry::HalfTurn | Symmetry::QuarterTurn | Symmetry::Eightfold) {
        sheet.painter.circle_stroke(centre, 7.0, (LINE, sheet.accent()));
    }
}
