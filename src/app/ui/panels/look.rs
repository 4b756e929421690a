//! Themes and colouring.

use bevy_egui::egui::{self, Align2, FontId, Rect, Ui, Vec2, vec2};

use crate::app::action::Action;
use crate::app::commands;
use crate::app::ui::widgets::{self, Emphasis};
use crate::app::ui::{Model, style};
use crate::picture::{THEMES, Theme};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let mut look = *model.look;
    ui.spacing_mut().item_spacing.y = 4.0;
    for theme in &THEMES {
        if theme_button(ui, theme, theme == look.theme).clicked() {
            look.theme = theme;
        }
    }
    ui.add_space(8.0);
    let by_age = widgets::switch(ui, "Colour by age", look.colouring.by_age);
    look.colouring.by_age ^= by_age.on_hover_text("Newborn cells stand out from old ones.").clicked();
    let trails = widgets::switch(ui, "Fading trails", look.colouring.trails);
    look.colouring.trails ^= trails.on_hover_text("Cells fade away after they die.").clicked();
    let grid_lines = widgets::switch(ui, commands::GRID_LINES.label, look.grid_lines);
    look.grid_lines ^= widgets::describe(grid_lines, &commands::GRID_LINES).clicked();
    if look != *model.look {
        model.send(Action::SetLook(look));
    }
}

fn theme_button(ui: &mut Ui, theme: &Theme, is_chosen: bool) -> egui::Response {
    let (response, ink) =
        widgets::surface(ui, vec2(ui.available_width(), 48.0), theme.name, Emphasis::Quiet.selected_if(is_chosen));
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let swatch = Rect::from_min_size(response.rect.min + Vec2::splat(6.0), vec2(84.0, 36.0));
    painter.rect(swatch, 6, style::colour(theme.background), visuals.window_stroke, egui::StrokeKind::Inside);
    let [newborn, plain, old] = theme.ages;
    for (place, colour) in [-1.5, -0.5, 0.5, 1.5].into_iter().zip([newborn, plain, old, theme.trail]) {
        painter.rect_filled(
            Rect::from_center_size(swatch.center() + vec2(16.0 * place, 0.0), Vec2::splat(14.0)),
            3,
            style::colour(colour),
        );
    }
    let words = swatch.right_center() + vec2(12.0, 0.0);
    painter.text(words, Align2::LEFT_BOTTOM, theme.name, style::bold(14.0), ink);
    painter.text(
        words + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        theme.note,
        FontId::proportional(12.0),
        visuals.weak_text_color(),
    );
    response
}
