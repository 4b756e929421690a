//! A small picture of some cells.

use bevy_egui::egui::{Align2, Color32, Mesh, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use glam::DVec2;
use lifescope_core::engine::{Raster, SamplingFrame};
use lifescope_core::geometry;
use lifescope_core::lattice::{Lattice, TRIANGLE_HEIGHT};
use lifescope_core::rule::Rule;
use lifescope_picture::{Theme, Thumbnail};

use super::style;

const LARGEST_CELL: f32 = 9.0;

/// Shows `area`, of which `sample` fills a raster. Blocks are a whole number of pixels wide, so that they come out even.
pub(crate) fn thumbnail(
    ui: &Ui,
    room: Rect,
    area: geometry::Rect,
    rule: &Rule,
    theme: &Theme,
    sample: impl FnOnce(SamplingFrame, &mut Raster),
) {
    if !ui.is_rect_visible(room) {
        return;
    }
    let frame = SamplingFrame::fitting(area, room.width() as usize, room.height() as usize);
    let mut raster = Raster::default();
    sample(frame, &mut raster);
    picture(ui, room, &Thumbnail::of_raster(&raster, rule), theme);
}

pub(crate) fn picture(ui: &Ui, room: Rect, Thumbnail { width, tones, inks, lattice }: &Thumbnail, theme: &Theme) {
    let width = (*width).max(1);
    let pixel = 1.0 / ui.pixels_per_point();
    let area = geometry::Rect::centred(width as i128, tones.len().div_ceil(width).max(1) as i128);
    let as_points = |cells: DVec2| vec2(cells.x as f32, cells.y as f32);
    let blocks = as_points(lattice.size_of(area));
    let fitting = (room.size() / blocks).min_elem().min(LARGEST_CELL);
    let pitch = if *lattice == Lattice::Square { (fitting / pixel).floor().max(1.0) * pixel } else { fitting };
    let corner = (Align2::CENTER_CENTER.align_size_within_rect(blocks * pitch, room).min / pixel).round() * pixel;
    let row_height = if lattice.is_triangular() { TRIANGLE_HEIGHT as f32 } else { 1.0 };
    let mut small_blocks = Mesh::default();
    let mut colours = [None; 256];
    for (index, &tone) in tones.iter().enumerate().filter(|&(_, &tone)| tone != 0) {
        let ink = *colours[usize::from(tone)].get_or_insert_with(|| style::colour(inks.colour(theme, tone)));
        let from_middle = DVec2::new(
            (index % width) as f64 - area.width as f64 / 2.0,
            (index / width) as f64 - area.height as f64 / 2.0,
        );
        let centre = corner + (blocks / 2.0 + as_points(lattice.screen_from_cells(from_middle + 0.5))) * pitch;
        let square = Rect::from_center_size(centre, vec2(1.0, row_height) * pitch);
        if *lattice != Lattice::Square && pitch * row_height >= 3.0 {
            let cell = geometry::Point::new((index % width) as i128, (index / width) as i128);
            ui.painter().add(cell_shape(*lattice, cell, centre, 0.9 * pitch, ink));
        } else if pitch >= 5.0 {
            ui.painter().rect_filled(Rect::from_min_size(square.min, Vec2::splat(pitch - 1.0)), 2, ink);
        } else {
            small_blocks.add_colored_rect(square, ink);
        }
    }
    ui.painter().add(small_blocks);
}

/// About the middle of its column and row. `width` is that of a column.
pub(crate) fn cell_shape(lattice: Lattice, cell: geometry::Point, centre: Pos2, width: f32, fill: Color32) -> Shape {
    let corners = match lattice {
        Lattice::Square => {
            return Shape::rect_filled(Rect::from_center_size(centre, Vec2::splat(width)), width / 6.0, fill);
        }
        Lattice::Hexagonal => {
            (0..6_u8).map(|index| Vec2::angled((30.0 + 60.0 * f32::from(index)).to_radians()) / 3_f32.sqrt()).collect()
        }
        Lattice::Triangular { .. } => {
            let way = if lattice.points_up(cell) { -1.0 } else { 1.0 };
            let half_height = TRIANGLE_HEIGHT as f32 / 2.0;
            vec![way * vec2(-1.0, -half_height), way * vec2(1.0, -half_height), way * vec2(0.0, half_height)]
        }
    };
    Shape::convex_polygon(corners.into_iter().map(|corner| centre + corner * width).collect(), fill, Stroke::NONE)
}
