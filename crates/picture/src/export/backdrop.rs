//! Paints what lies under the cells: the background, grid lines, and the edges of a bounded world.

use glam::DVec2;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;

use super::canvas::{Canvas, CellPainter, Pixel, PlacedTones, blend, opaque};
use crate::grid_strength;

const CELLS_PER_MAJOR_LINE: i128 = 10;
/// Against a major line. The window blends in linear light, which makes its weaker figure look like this.
const MINOR_LINE: f32 = 0.42;
const OUTLINE: f32 = 0.6;

impl CellPainter {
    pub(super) fn paint_backdrop(&self, tones: &PlacedTones<'_>, canvas: &mut Canvas<'_>) {
        let background = vec![opaque(self.colours.theme.background); canvas.width];
        for (_, pixels) in canvas.each_row() {
            pixels.copy_from_slice(&background);
        }
        let strength = if self.has_grid_lines { grid_strength(tones.cell_points) } else { 0.0 };
        match tones.lattice {
            _ if strength == 0.0 => {}
            Lattice::Square => self.paint_square_grid(tones, strength, canvas),
            Lattice::Hexagonal | Lattice::Triangular { .. } => self.paint_outlines(tones, strength, canvas),
        }
        if let Some(world) = self.world {
            self.paint_outside(tones, world, canvas);
        }
    }

    fn paint_square_grid(&self, tones: &PlacedTones<'_>, strength: f32, canvas: &mut Canvas<'_>) {
        let first_cell = tones.frame.area().corner();
        // Of the line through a column of pixels, or through a row.
        let weight = |pixel: usize, axis: usize| {
            let middle = DVec2::splat(pixel as f64 + 0.5);
            let block = tones.blocks_at(middle).floor();
            let cell = [first_cell.x, first_cell.y][axis] + block[axis] as i128;
            if (middle - tones.corner_of(block))[axis] >= self.line_width() {
                0.0
            } else if self.has_major_lines && cell % CELLS_PER_MAJOR_LINE == 0 {
                strength
            } else {
                strength * MINOR_LINE
            }
        };
        let of_columns = Vec::from_iter((0..canvas.width).map(|x| weight(x, 0)));
        let ink = self.colours.theme.grid_line();
        // There are only three kinds of row, so each is painted once and then copied.
        let mut painted: Vec<(f32, Vec<Pixel>)> = Vec::new();
        for (y, pixels) in canvas.each_row() {
            let of_row = weight(y, 1);
            if let Some((_, row)) = painted.iter().find(|(weight, _)| *weight == of_row) {
                pixels.copy_from_slice(row);
                continue;
            }
            for (pixel, &of_column) in pixels.iter_mut().zip(&of_columns) {
                blend(pixel, ink, of_row.max(of_column));
            }
            painted.push((of_row, pixels.to_vec()));
        }
    }

    fn paint_outlines(&self, tones: &PlacedTones<'_>, strength: f32, canvas: &mut Canvas<'_>) {
        let ink = self.colours.theme.grid_line();
        let reach = 0.5 * self.line_width() + 0.5;
        for (block, _) in tones.blocks_in(canvas.rows()) {
            tones.paint_polygon(block, canvas, |pixel, inside_by| {
                if inside_by < reach {
                    blend(pixel, ink, OUTLINE * strength * (reach - inside_by).min(1.0) as f32);
                }
            });
        }
    }

    fn paint_outside(&self, tones: &PlacedTones<'_>, world: Rect, canvas: &mut Canvas<'_>) {
        let in_blocks = |cell: Point| {
            let Point { x, y } = cell - tones.frame.area().corner();
            DVec2::new(x as f64, y as f64) / f64::from(tones.frame.shift).exp2()
        };
        let first = in_blocks(world.corner());
        let end = in_blocks(world.end());
        // The corners of the outermost cells stand out.
        let overhang = match tones.lattice {
            Lattice::Square => DVec2::ZERO,
            Lattice::Hexagonal => DVec2::splat(1.0 / 6.0),
            Lattice::Triangular { .. } => DVec2::new(0.5, 0.0),
        };
        let outside = opaque(self.colours.theme.outside());
        let border = opaque(self.colours.theme.border());
        let border_width = 2.0 * self.line_width();
        for (y, pixels) in canvas.each_row() {
            // In pixels, from the middle of the row's first to the world's sides.
            let start = tones.blocks_at(DVec2::new(0.5, y as f64 + 0.5));
            let to_first = (first - overhang - start) * tones.block_size;
            let to_end = (end + overhang - start) * tones.block_size;
            for (margin, colour) in [(0.0, border), (border_width, outside)] {
                let is_beyond = to_first.y > margin || to_end.y < -margin;
                let left =
                    if is_beyond { pixels.len() } else { ((to_first.x - margin).ceil() as usize).min(pixels.len()) };
                let right = ((to_end.x + margin + 1.0) as usize).clamp(left, pixels.len());
                pixels[..left].fill(colour);
                pixels[right..].fill(colour);
            }
        }
    }
}
