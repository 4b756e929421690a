//! Paints cells that are large enough to have a shape.

use glam::DVec2;

use super::canvas::{Canvas, CellPainter, Pixel, PlacedTones, blend};
use crate::{IconAtlas, Rgb, Tone, has_icons};

/// In points. Smaller cells touch.
const LEAST_FOR_GAPS: f64 = 5.0;
const LEAST_FOR_ROUNDEST_CORNERS: f64 = 12.0;
/// Across and down, in each pixel.
const ICON_SAMPLES: usize = 3;

/// In pixels, around a cell.
struct CellInsets {
    /// Above and to the left.
    line: f64,
    margin: f64,
}

impl CellPainter {
    fn insets(&self, tones: &PlacedTones<'_>, tone: u8) -> CellInsets {
        let has_gaps = tones.cell_points >= LEAST_FOR_GAPS;
        // A trail shrinks as it fades, so that nobody takes it for a live cell.
        let is_trail = self.colours.inks.has_two_states() && tone <= Tone::FRESH_TRAIL;
        let share =
            if is_trail && has_gaps { 0.4 - 0.2 * f64::from(tone) / f64::from(Tone::FRESH_TRAIL) } else { 0.045 };
        CellInsets { line: if has_gaps { self.line_width() } else { 0.0 }, margin: (share * tones.block_size).floor() }
    }

    pub(super) fn paint_squares(&self, tones: &PlacedTones<'_>, canvas: &mut Canvas<'_>) {
        for (block, tone) in tones.blocks_in(canvas.rows()).filter(|&(_, tone)| tone != Tone::EMPTY) {
            self.paint_square(tones, block, tone, canvas);
        }
    }

    fn paint_square(&self, tones: &PlacedTones<'_>, block: DVec2, tone: u8, canvas: &mut Canvas<'_>) {
        let icons =
            self.icons.as_ref().filter(|_| has_icons(tones.cell_points) && IconAtlas::is_for(tone, &self.colours));
        let CellInsets { line, margin } = self.insets(tones, tone);
        let margin = if icons.is_some() { 0.0 } else { margin };
        let start = tones.corner_of(block) + line + margin;
        let end = tones.corner_of(block + 1.0) - margin;
        let roundness =
            ((tones.cell_points - LEAST_FOR_GAPS) / (LEAST_FOR_ROUNDEST_CORNERS - LEAST_FOR_GAPS)).clamp(0.0, 1.0);
        let radius = 0.22 * (tones.block_size - 2.0 * margin) * roundness * roundness * (3.0 - 2.0 * roundness);
        let colour = tones.palette[usize::from(tone)];
        let rows = canvas.rows();
        for y in rows.start.max(start.y as usize)..rows.end.min(end.y as usize) {
            let pixels = &mut canvas.pixels[(y - rows.start) * canvas.width..][..canvas.width];
            for (x, pixel) in pixels.iter_mut().enumerate().take(end.x as usize).skip(start.x as usize) {
                let corner = DVec2::new(x as f64, y as f64);
                if let Some(icons) = icons {
                    paint_icon_pixel(icons, tone, (corner - start) / (end - start), 1.0 / (end - start), pixel);
                    continue;
                }
                let into_corner = (corner + 0.5 - start.midpoint(end)).abs() - (end - start) / 2.0 + radius;
                let is_sharp = radius <= 0.5 || into_corner.min_element() <= 0.0;
                let cover = if is_sharp { 1.0 } else { (radius + 0.5 - into_corner.length()).clamp(0.0, 1.0) };
                blend(pixel, colour, cover as f32);
            }
        }
    }

    pub(super) fn paint_polygons(&self, tones: &PlacedTones<'_>, canvas: &mut Canvas<'_>) {
        for (block, tone) in tones.blocks_in(canvas.rows()).filter(|&(_, tone)| tone != Tone::EMPTY) {
            let CellInsets { line, margin } = self.insets(tones, tone);
            tones.paint_polygon(block, canvas, |pixel, inside_by| {
                let cover = if line == 0.0 { 1.0 } else { inside_by - line / 2.0 - margin + 0.5 };
                blend(pixel, tones.palette[usize::from(tone)], cover as f32);
            });
        }
    }
}

/// The pixel's corner and size are shares of the icon.
fn paint_icon_pixel(icons: &IconAtlas, tone: u8, corner: DVec2, size: DVec2, pixel: &mut Pixel) {
    let mut sum = [0; 3];
    let mut opacities = 0;
    for sample in 0..ICON_SAMPLES * ICON_SAMPLES {
        let within =
            (DVec2::new((sample % ICON_SAMPLES) as f64, (sample / ICON_SAMPLES) as f64) + 0.5) / ICON_SAMPLES as f64;
        let place = (corner + within * size) * icons.side as f64;
        let [red, green, blue, opacity] = icons.pixel(tone, place.x as usize, place.y as usize).map(u32::from);
        sum = [sum[0] + red * opacity, sum[1] + green * opacity, sum[2] + blue * opacity];
        opacities += opacity;
    }
    let colour = Rgb(sum.map(|channel| (channel / opacities.max(1)) as u8));
    blend(pixel, colour, opacities as f32 / (255 * ICON_SAMPLES * ICON_SAMPLES) as f32);
}
