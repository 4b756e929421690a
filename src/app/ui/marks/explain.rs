//! Each cell's count of neighbours and its fate, and the marks of the prediction game.

use bevy_egui::egui::{Align2, FontId, Rect, StrokeKind, vec2};

use super::Sheet;
use crate::analysis;
use crate::app::ui::{Model, icon, style};
use crate::geometry::{self, Point};

/// In points. Digits in smaller cells could not be read.
const SMALLEST_EXPLAINED_CELL: f32 = 14.0;

pub(super) fn show(sheet: &Sheet, model: &Model) {
    guesses(sheet, model);
    if !model.study.explains || model.grid.is_behind {
        return;
    }
    let side = sheet.view.viewpoint.scale() as f32;
    if side < SMALLEST_EXPLAINED_CELL {
        let top = sheet.painter.clip_rect().center_top() + vec2(0.0, 120.0);
        return sheet.label(Rect::from_pos(top), "Zoom in to see each cell's neighbours counted".to_owned());
    }
    let area = sheet.view.visible_cells();
    let explanations = analysis::explain(model.document().universe(), area);
    // A few sizes only, since each needs its own glyphs.
    let font = style::bold((2.0 * (0.21 * side).round()).clamp(9.0, 30.0));
    let (background, mark) = (style::colour(sheet.theme.background), style::colour(sheet.theme.mark));
    for (index, cell) in
        (0..).zip(&explanations).filter(|(_, cell)| cell.neighbours > 0 || cell.is_alive || cell.is_alive_next)
    {
        let rect = sheet.cell(area.corner() + Point::new(index % area.width, index / area.width));
        let ink = match (cell.is_alive, cell.is_alive_next) {
            (true, true) => background,
            (true, false) => {
                let corner = rect.lerp_inside([0.8, 0.2]);
                sheet.painter.circle_filled(corner, 0.2 * side, mark);
                sheet.cross(Rect::from_center_size(corner, [0.4 * side; 2].into()), background);
                background
            }
            (false, true) => {
                sheet.painter.circle_stroke(rect.center(), 0.36 * side, ((0.05 * side).max(1.5), sheet.accent()));
                sheet.accent()
            }
            (false, false) => sheet.visuals.weak_text_color(),
        };
        sheet.painter.text(rect.center(), Align2::CENTER_CENTER, cell.neighbours.to_string(), font.clone(), ink);
    }
    if let Some(cell) =
        model.pointer.over_world.map(|position| sheet.view.cell_at(position)).filter(|&cell| area.contains(cell))
    {
        let explanation = explanations[((cell.y - area.y) * area.width + cell.x - area.x) as usize];
        let around = sheet.rect(geometry::Rect::spanning(cell, cell).grown(1));
        sheet.painter.rect_stroke(around, 4, (1.0, sheet.visuals.weak_text_color()), StrokeKind::Middle);
        sheet.label(around, explanation.reason(model.rule()));
    }
}

fn guesses(sheet: &Sheet, model: &Model) {
    for cell in &model.tour.guess {
        let rect = sheet.cell(*cell);
        match model.tour.answer.as_ref().map(|answer| answer.contains(cell)) {
            None => {
                let radius = 0.22 * rect.width();
                sheet.painter.circle(
                    rect.center(),
                    radius,
                    sheet.visuals.text_color(),
                    (2.0, style::colour(sheet.theme.background)),
                );
            }
            Some(true) => {
                let font = FontId::proportional((0.6 * rect.width()).round().clamp(8.0, 48.0));
                sheet.painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    icon::CHECK,
                    font,
                    style::colour(sheet.theme.background),
                );
            }
            Some(false) => sheet.cross(rect, style::colour(sheet.theme.mark)),
        }
    }
}
