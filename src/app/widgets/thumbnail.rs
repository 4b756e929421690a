//! A small picture of some cells.

use bevy_egui::egui::{Align2, Mesh, Rect, Ui, Vec2, vec2};

use super::style;
use crate::engine::{Frame, Raster};
use crate::geometry;
use crate::picture::{Theme, Tone};
use crate::rule::States;

const LARGEST_CELL: f32 = 9.0;

/// Shows `area`, of which `sample` fills a raster. Blocks are a whole number of pixels wide, so that they come out even.
pub(crate) fn thumbnail(
    ui: &Ui,
    room: Rect,
    (area, states): (geometry::Rect, States),
    theme: &Theme,
    sample: impl FnOnce(Frame, &mut Raster),
) {
    if !ui.is_rect_visible(room) {
        return;
    }
    let (frame, mut raster) = (Frame::fitting(area, room.width() as usize, room.height() as usize), Raster::default());
    sample(frame, &mut raster);
    let (blocks, pixel) = (vec2(frame.width as f32, frame.height as f32), 1.0 / ui.pixels_per_point());
    let pitch = ((room.size() / blocks).min_elem().min(LARGEST_CELL) / pixel).floor().max(1.0) * pixel;
    let corner = (Align2::CENTER_CENTER.align_size_within_rect(blocks * pitch, room).min / pixel).round() * pixel;
    let mut small_blocks = Mesh::default();
    for (index, &value) in raster.values().iter().enumerate().filter(|&(_, &value)| value != 0) {
        let tone = if frame.shift == 0 { Tone::of_state(value, states) } else { Tone::SPARSEST + value / 2 };
        let (place, ink) = (
            corner + vec2((index % frame.width) as f32, (index / frame.width) as f32) * pitch,
            style::colour(theme.colour(tone)),
        );
        if pitch >= 5.0 {
            ui.painter().rect_filled(Rect::from_min_size(place, Vec2::splat(pitch - 1.0)), 2, ink);
        } else {
            small_blocks.add_colored_rect(Rect::from_min_size(place, Vec2::splat(pitch)), ink);
        }
    }
    ui.painter().add(small_blocks);
}
