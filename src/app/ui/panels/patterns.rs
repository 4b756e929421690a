//! The presets, as pictures to pick up.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Ui, Vec2, vec2};

use super::Panel;
use crate::app::action::Action;
use crate::app::ui::widgets::{self, Emphasis};
use crate::app::ui::{Model, style};
use crate::document::Stamp;
use crate::format::Pattern;
use crate::library::{self, Category, Preset};

const GAP: f32 = 6.0;
const COLUMNS: usize = 3;

fn heading(category: Category) -> (&'static str, &'static str) {
    match category {
        Category::StillLife => ("Still lifes", "never change"),
        Category::Oscillator => ("Oscillators", "repeat in place"),
        Category::Spaceship => ("Spaceships", "travel"),
        Category::Gun => ("Guns", "make spaceships"),
        Category::Methuselah => ("Methuselahs", "start small and last long"),
    }
}

/// `is_sheet` closes the panel on a choice, since a sheet hides the world.
pub(super) fn show(ui: &mut Ui, model: &mut Model, is_sheet: bool) {
    widgets::note(ui, "Pick one up, then click in the world to place it.");
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ui.spacing_mut().interact_size.y = 0.0;
    let size = vec2(((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor(), 80.0);
    for presets in library::presets().chunk_by(|a, b| a.category == b.category) {
        let (title, meaning) = heading(presets[0].category);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new(title).font(style::bold(13.0)));
            ui.label(egui::RichText::new(meaning).size(13.0).weak());
        });
        for row in presets.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for preset in row {
                    if tile(ui, size, preset, model).clicked() {
                        model.send(Action::PickUp(Stamp::new(&preset.pattern)));
                        if is_sheet {
                            model.send(Action::TogglePanel(Panel::Patterns));
                        }
                    }
                }
            });
        }
    }
}

fn tile(ui: &mut Ui, size: Vec2, preset: &Preset, model: &Model) -> egui::Response {
    let name = preset.pattern.name().unwrap_or(preset.slug);
    let is_held = model.hand.stamp.as_ref().is_some_and(|stamp| stamp.name == name);
    let (response, ink) = widgets::surface(ui, size, name, Emphasis::Plain.selected_if(is_held));
    let mut job = egui::text::LayoutJob::simple(name.to_owned(), FontId::proportional(11.5), ink, size.x - 6.0);
    job.halign = egui::Align::Center;
    let label = ui.painter().layout_job(job);
    let label_top = response.rect.center_bottom() - vec2(0.0, label.size().y + 6.0);
    ui.painter().galley(label_top, label, ink);
    let picture = response.rect.with_max_y(label_top.y + 2.0).shrink(8.0);
    thumbnail(ui, picture, &preset.pattern, style::colour(model.look.theme.ages[1]));
    response.on_hover_ui(|ui| {
        let description = &preset.pattern.description;
        description.comments.iter().for_each(|comment| drop(ui.label(comment)));
        description.author.iter().for_each(|finder| widgets::note(ui, format!("Found by {finder}")));
    })
}

/// Cells are a whole number of pixels wide, so that they come out even.
fn thumbnail(ui: &Ui, room: Rect, pattern: &Pattern, ink: Color32) {
    let Some(bounds) = pattern.cells.bounds() else { return };
    let (cells, pixel) = (vec2(bounds.width as f32, bounds.height as f32), 1.0 / ui.pixels_per_point());
    let pitch = ((room.size() / cells).min_elem().min(9.0) / pixel).floor().max(1.0) * pixel;
    let corner = (Align2::CENTER_CENTER.align_size_within_rect(cells * pitch, room).min / pixel).round() * pixel;
    let (side, radius) = if pitch >= 5.0 { (pitch - 1.0, 2) } else { (pitch, 0) };
    for offset in pattern.live_cells().map(|cell| cell - bounds.corner()) {
        let cell = Rect::from_min_size(corner + vec2(offset.x as f32, offset.y as f32) * pitch, Vec2::splat(side));
        ui.painter().rect_filled(cell, radius, ink);
    }
}
