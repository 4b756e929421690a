//! Rows of buttons that each have a picture above a name.

use bevy_egui::egui::{self, FontId, Rect, Response, Ui, vec2};

use super::{ButtonEmphasis, surface};

pub(crate) const TILE_GAP: f32 = 6.0;
const COLUMNS: usize = 3;
const TILE_HEIGHT: f32 = 88.0;

/// Also gives the room for the picture.
pub(crate) fn named_tile(ui: &mut Ui, name: &str, is_selected: bool) -> (Response, Rect) {
    let size = vec2(ui.available_width(), TILE_HEIGHT);
    let (response, ink) = surface(ui, size, name, ButtonEmphasis::Plain.selected_if(is_selected));
    let whole = response.rect;
    if !ui.is_rect_visible(whole) {
        return (response, whole);
    }
    let mut job = egui::text::LayoutJob::simple(name.to_owned(), FontId::proportional(11.5), ink, size.x - 6.0);
    job.halign = egui::Align::Center;
    job.wrap.max_rows = 2;
    let label = ui.painter().layout_job(job);
    let label_top = whole.center_bottom() - vec2(0.0, label.size().y + 6.0);
    ui.painter().galley(label_top, label, ink);
    (response, whole.with_max_y(label_top.y + 2.0).shrink(5.0))
}

pub(crate) fn in_rows<T>(ui: &mut Ui, items: &[T], mut add: impl FnMut(&mut Ui, &T)) {
    let size = vec2(((ui.available_width() + TILE_GAP) / COLUMNS as f32 - TILE_GAP).floor(), TILE_HEIGHT);
    for row in items.chunks(COLUMNS) {
        ui.horizontal(|ui| {
            for item in row {
                ui.allocate_ui(size, |ui| add(ui, item));
            }
        });
    }
}
