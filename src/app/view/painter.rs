//! Draws marks on the world itself, under the cards, in terms of cells. None of it takes any input.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Visuals, pos2, vec2};

use super::camera::View;
use crate::app::widgets::style;
use crate::geometry::{self, Point};
use crate::picture::Theme;

pub(crate) struct WorldPainter {
    pub painter: Painter,
    pub view: View,
    pub theme: &'static Theme,
    pub visuals: Visuals,
}

impl WorldPainter {
    pub(crate) fn new(context: &egui::Context, view: View, theme: &'static Theme) -> Self {
        let (painter, visuals) =
            (context.layer_painter(egui::LayerId::background()), context.global_style().visuals.clone());
        Self { painter, view, theme, visuals }
    }

    /// Of a cell's top left corner. What is far off the screen is brought near it, where `f32` is exact enough.
    pub(crate) fn position(&self, cell: Point) -> Pos2 {
        let position = self.view.position_of(cell).clamp([-1e4; 2].into(), [2e4; 2].into());
        pos2(position.x as f32, position.y as f32)
    }

    pub(crate) fn rect(&self, area: geometry::Rect) -> Rect {
        Rect::from_min_max(self.position(area.corner()), self.position(area.end()))
    }

    pub(crate) fn cell(&self, cell: Point) -> Rect {
        self.rect(geometry::Rect::spanning(cell, cell))
    }

    pub(crate) fn accent(&self) -> Color32 {
        style::colour(self.theme.accent)
    }

    /// A small card of text above `area`, or below it where there is no room.
    pub(crate) fn label(&self, area: Rect, text: String) {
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

    pub(crate) fn cross(&self, cell: Rect, colour: Color32) {
        let (arms, stroke) = (cell.shrink(0.28 * cell.width()), ((0.07 * cell.width()).max(1.5), colour));
        self.painter.line_segment([arms.left_top(), arms.right_bottom()], stroke);
        self.painter.line_segment([arms.right_top(), arms.left_bottom()], stroke);
    }
}
