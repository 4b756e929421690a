//! Pixels, and the painter that fills them with cells as `grid.wgsl` does the window.

use std::ops::Range;

use glam::DVec2;
use lifescope_core::engine::SamplingFrame;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::{Lattice, TRIANGLE_HEIGHT};
use lifescope_core::rule::{Edges, Rule};

use super::ImageRequest;
use super::stage::Stage;
use crate::{IconAtlas, Rgb, Viewpoint, WorldColours, has_sprites};

/// Red, green, blue, and an opacity that is always full.
pub(super) type Pixel = [u8; 4];

/// Some rows of an image.
pub(super) struct Canvas<'a> {
    pub pixels: &'a mut [Pixel],
    pub width: usize,
    pub top: usize,
}

impl Canvas<'_> {
    pub(super) fn rows(&self) -> Range<usize> {
        self.top..self.top + self.pixels.len() / self.width
    }

    /// Each with its number in the image.
    pub(super) fn each_row(&mut self) -> impl Iterator<Item = (usize, &mut [Pixel])> {
        (self.top..).zip(self.pixels.chunks_exact_mut(self.width))
    }
}

pub(super) fn opaque(Rgb([red, green, blue]): Rgb) -> Pixel {
    [red, green, blue, u8::MAX]
}

/// `cover` is from 0 to 1.
#[inline]
pub(super) fn blend(pixel: &mut Pixel, colour: Rgb, cover: f32) {
    if cover >= 1.0 {
        *pixel = opaque(colour);
    } else if cover > 0.0 {
        *pixel = opaque(Rgb([pixel[0], pixel[1], pixel[2]]).mix(colour, cover));
    }
}

/// What stays the same from one frame to the next.
pub(super) struct CellPainter {
    pub stage: Stage,
    pub colours: WorldColours,
    pub icons: Option<IconAtlas>,
    /// Of a world that has edges.
    pub world: Option<Rect>,
    pub has_grid_lines: bool,
    /// Every tenth grid line is stronger, unless that would put a seam in a loop.
    pub has_major_lines: bool,
}

/// The tones of a frame, and where they lie in the image.
pub(super) struct PlacedTones<'a> {
    pub frame: SamplingFrame,
    pub tones: &'a [u8],
    pub palette: [Rgb; 256],
    /// Counted from the first block.
    pub lattice: Lattice,
    /// In pixels.
    pub first_block: DVec2,
    pub block_size: f64,
    pub cell_points: f64,
}

impl PlacedTones<'_> {
    /// Blocks start on whole pixels, so that cells and grid lines are crisp at any zoom.
    pub(super) fn corner_of(&self, block: DVec2) -> DVec2 {
        (self.first_block + block * self.block_size + 0.5).floor()
    }

    pub(super) fn blocks_at(&self, pixel: DVec2) -> DVec2 {
        self.lattice.cells_from_screen((pixel - self.first_block) / self.block_size)
    }

    /// The blocks of the rows that may reach into a canvas, each with its tone.
    pub(super) fn blocks_in(&self, rows: Range<usize>) -> impl Iterator<Item = (DVec2, u8)> {
        let row_at = |y: usize| self.blocks_at(DVec2::new(0.0, y as f64)).y as usize;
        (row_at(rows.start).saturating_sub(1)..self.frame.height.min(row_at(rows.end) + 2)).flat_map(move |row| {
            let tones = self.tones[row * self.frame.width..][..self.frame.width].iter().enumerate();
            tones.map(move |(column, &tone)| (DVec2::new(column as f64, row as f64), tone))
        })
    }

    /// Gives `paint` each pixel of a hexagon or a triangle, and how many pixels inside the outline that is.
    pub(super) fn paint_polygon(&self, block: DVec2, canvas: &mut Canvas<'_>, paint: impl Fn(&mut Pixel, f64)) {
        let centre = self.first_block + self.lattice.screen_from_cells(block + 0.5) * self.block_size;
        let reach =
            if self.lattice.is_triangular() { DVec2::new(1.0, 0.87) } else { DVec2::new(0.5, 0.58) } * self.block_size;
        let cell = Point::new(block.x as i128, block.y as i128);
        let start = (centre - reach).floor();
        let end = (centre + reach).ceil();
        let rows = canvas.rows();
        let widths_a_pixel = 1.0 / self.block_size;
        for y in rows.start.max(start.y as usize)..rows.end.min(end.y as usize) {
            let pixels = &mut canvas.pixels[(y - rows.start) * canvas.width..][..canvas.width];
            for (x, pixel) in pixels.iter_mut().enumerate().take(end.x as usize).skip(start.x as usize) {
                let from_centre = (DVec2::new(x as f64, y as f64) + 0.5 - centre) * widths_a_pixel;
                let inside_by = -self.lattice.outside_by(cell, from_centre) * self.block_size;
                // Rounding must not leave a pixel on a side to neither cell.
                if inside_by > -1e-9 {
                    paint(pixel, inside_by);
                }
            }
        }
    }

    /// Empty outside the frame.
    fn row(&self, row: isize) -> &[u8] {
        self.tones.chunks_exact(self.frame.width).nth(row as usize).unwrap_or_default()
    }

    /// Empty outside the frame.
    fn tone(&self, column: isize, row: isize) -> u8 {
        let is_inside = (column as usize) < self.frame.width && (row as usize) < self.frame.height;
        if is_inside { self.tones[row as usize * self.frame.width + column as usize] } else { 0 }
    }
}

impl CellPainter {
    pub(super) fn new(request: &ImageRequest, stage: Stage) -> Self {
        Self {
            has_grid_lines: request.has_grid_lines,
            ..Self::of_rule(&request.pattern.rule, request.colours(), stage)
        }
    }

    pub(super) fn of_rule(rule: &Rule, colours: WorldColours, stage: Stage) -> Self {
        Self {
            stage,
            icons: IconAtlas::new(rule, &colours),
            colours,
            world: (rule.edges() != Edges::NONE).then(|| rule.edges().area()),
            has_grid_lines: true,
            has_major_lines: true,
        }
    }

    pub(super) fn place<'a>(&self, viewpoint: Viewpoint, frame: SamplingFrame, tones: &'a [u8]) -> PlacedTones<'a> {
        let mut first_block = viewpoint.offset_of(frame.area().corner()) + self.stage.size() / 2.0;
        let mut block_size = viewpoint.scale() * f64::from(frame.shift).exp2();
        // Blocks of a whole number of pixels are kept sharp.
        if (block_size - block_size.round()).abs() < 1e-9 && viewpoint.lattice == Lattice::Square {
            block_size = block_size.round();
            first_block = (first_block + 1e-3).round();
        }
        let cell_points = block_size / f64::from(frame.shift).exp2() / self.stage.pixels_per_point;
        let palette = self.colours.palette(frame.shift);
        let lattice = viewpoint.lattice.counted_from(frame.area().corner());
        PlacedTones { frame, tones, palette, lattice, first_block, block_size, cell_points }
    }

    pub(super) fn paint(&self, tones: &PlacedTones<'_>, canvas: &mut Canvas<'_>) {
        self.paint_backdrop(tones, canvas);
        if !has_sprites(tones.cell_points) {
            paint_small_blocks(tones, canvas);
        } else if tones.lattice != Lattice::Square {
            self.paint_polygons(tones, canvas);
        } else {
            self.paint_squares(tones, canvas);
        }
    }

    /// In pixels.
    pub(super) fn line_width(&self) -> f64 {
        (0.7 * self.stage.pixels_per_point).floor().max(1.0)
    }
}

/// Each pixel gets the mean colour of the up to four blocks under it.
fn paint_small_blocks(tones: &PlacedTones<'_>, canvas: &mut Canvas<'_>) {
    let block_size = tones.block_size as f32;
    // A lone block that straddles pixels would fade to a quarter; from afar it may be all there is to see.
    let gain = if tones.frame.shift > 0 { 2.0 } else { 1.0 };
    let row_height = if tones.lattice.is_triangular() { block_size * TRIANGLE_HEIGHT as f32 } else { block_size };
    let in_next = |within: f32, length: f32| ((within - 1.0) * length + 1.0).clamp(0.0, 1.0);
    for (y, pixels) in canvas.each_row() {
        let start = tones.blocks_at(DVec2::new(0.0, y as f64));
        let row = start.y.floor() as isize;
        if !(row..=row + 1).any(|row| tones.row(row).iter().any(|&tone| tone != 0)) {
            continue;
        }
        let down = in_next((start.y - row as f64) as f32, row_height);
        for (x, pixel) in pixels.iter_mut().enumerate() {
            let along = start.x + x as f64 / tones.block_size;
            let column = along as isize;
            let under = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, below)| tones.tone(column + right, row + below));
            if under == [0; 4] {
                continue;
            }
            let across = in_next((along - column as f64) as f32, block_size);
            let weights = [(1.0 - across) * (1.0 - down), across * (1.0 - down), (1.0 - across) * down, across * down];
            let mut sum = glam::Vec4::ZERO;
            for (tone, weight) in under.into_iter().zip(weights).filter(|&(tone, _)| tone != 0) {
                sum += glam::Vec3::from(tones.palette[usize::from(tone)].0.map(f32::from)).extend(1.0) * weight;
            }
            let mean = (sum.truncate() / sum.w.max(1e-4) + 0.5).to_array().map(|channel| channel as u8);
            blend(pixel, Rgb(mean), gain * sum.w);
        }
    }
}
