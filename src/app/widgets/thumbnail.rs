//! A small picture of some cells.

use bevy_egui::egui::{Align2, Mesh, Rect, Ui, Vec2, vec2};

use super::style;
use crate::engine::{Frame, Raster};
use crate::geometry;
use crate::picture::{Theme, Thumbnail};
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
    picture(ui, room, &Thumbnail::of_raster(&raster, states), theme);
}

pub(crate) fn picture(ui: &Ui, room: Rect, Thumbnail { width, tones }: &Thumbnail, theme: &Theme) {
    let width = (*width).max(1);
    let (blocks, pixel) = (vec2(width as f32, tones.len().div_ceil(width).max(1) as f32), 1.0 / ui.pixels_per_point());
    let pitch = ((room.size() / blocks).min_elem().min(LARGEST_CELL) / pixel).floor().max(1.0) * pixel;
    let corner = (Align2::CENTER_CENTER.align_size_within_rect(blocks * pitch, room).min / pixel).round() * pixel;
    let mut small_blocks = Mesh::default();
    for (index, &tone) in tones.iter().enumerate().filter(|&(_, &tone)| tone != 0) {
        let (place, ink) =
            (corner + vec2((index % width) as f32, (index / width) as f32) * pitch, style::colour(theme.colour(tone)));
        if pitch >= 5.0 {
            ui.painter().rect_filled(Rect::from_min_size(place, Vec2::splat(pitch - 1.0)), 2, ink);
        } else {
            small_blocks.add_colored_rect(Rect::from_min_size(place, Vec2::splat(pitch)), ink);
        }
    }
    ui.painter().add(small_blocks);
}
