//! What is drawn on the world itself, under the cards. None of it takes any input.

mod explain;
mod objects;
mod scale;
mod selection;

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Visuals, pos2, vec2};

pub(super) use self::selection::Outline;
use super::layout::Layout;
use super::{Model, style};
use crate::app::camera::View;
use crate::geometry::{self, Point};
use crate::picture::Theme;

/// Draws in terms of cells.
struct Sheet<'a> {
    painter: Painter,
    view: &'a View,
    theme: &'static Theme,
    visuals: Visuals,
}

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &Model, outline: &mut Outline) {
    let (painter, visuals) =
        (context.layer_painter(egui::LayerId::background()), context.global_style().visuals.clone());
    let sheet = Sheet { painter, view: &model.view, theme: model.preferences.theme(), visuals };
    selection::show(&sheet, model, outline);
    objects::show(&sheet, model);
    explain::show(&sheet, model);
    scale::show(&sheet, layout);
}

impl Sheet<'_> {
    /// Of a cell's top left corner. What is far off the screen is brought near it, where `f32` is exact enough.
    fn position(&self, cell: Point) -> Pos2 {
        let position = self.view.position_of(cell).clamp([-1e4; 2].into(), [2e4; 2].into());
        pos2(position.x as f32, position.y as f32)
    }

    fn rect(&self, area: geometry::Rect) -> Rect {
        Rect::from_min_max(self.position(area.corner()), self.position(area.end()))
    }

    fn cell(&self, cell: Point) -> Rect {
        self.rect(geometry::Rect::spanning(cell, cell))
    }

    fn accent(&self) -> Color32 {
        style::colour(self.theme.accent)
    }

    /// A small card of text above `area`, or below it where there is no room.
    fn label(&self, area: Rect, text: String) {
        let galley = self.painter.layout(text, FontId::proportional(13.0), self.visuals.text_color(), 300.0);
        let (size, screen) = (galley.size() + vec2(16.0, 10.0), self.painter.clip_rect().shrink(4.0));
        let above = Align2::CENTER_BOTTOM.anchor_size(area.center_top() - vec2(0.0, 6.0), size);
        let card = if above.top() > 70.0 {
            above
        } else {
            Align2::CENTER_TOP.anchor_size(area.center_bottom() + vec2(0.0, 6.0), size)
        };
        let card = card
            .translate(vec2((screen.left() - card.left()).max(0.0) + (screen.right() - card.right()).min(0.0), 0.0));
        self.painter.rect(card, 7, self.visuals.window_fill, self.visuals.window_stroke, egui::StrokeKind::Inside);
        self.painter.galley(card.min + vec2(8.0, 5.0), galley, Color32::PLACEHOLDER);
    }

    fn cross(&self, cell: Rect, colour: Color32) {
        let (arms, stroke) = (cell.shrink(0.28 * cell.width()), ((0.07 * cell.width()).max(1.5), colour));
        self.painter.line_segment([arms.left_top(), arms.right_bottom()], stroke);
        self.painter.line_segment([arms.right_top(), arms.left_bottom()], stroke);
    }
}
