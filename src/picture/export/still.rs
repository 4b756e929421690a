//! One generation as a PNG.

use std::io::Write;

use super::layout::{Layout, Sides, with_margin};
use super::painter::Painter;
use super::{ExportError, Request};
use crate::geometry::Point;
use crate::picture::{Colouring, Tones};
use crate::task::Pace;

const SIDES: Sides = Sides { usual: 1200, longest: 8192 };
const NANOSECONDS_A_PIXEL: usize = 20;

pub(crate) async fn png(request: Request) -> Result<Vec<u8>, ExportError> {
    let area = request.area.or_else(|| request.pattern.cells.bounds().map(with_margin)).ok_or(ExportError::Empty)?;
    let layout = Layout::new(area, request.scale, SIDES)?;
    let (view, mut tones) = (layout.view(Point::default()), Tones::default());
    tones.update(&request.pattern.to_universe()?, view.frame, Colouring { by_age: false, trails: false });
    let painter = Painter::new(&layout, view, tones.bytes(), request.theme);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, layout.width as u32, layout.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(painter.palette.bytes());
    // Filters predict shades, and an index is not a shade.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(ExportError::encoding)?;
    let mut rows = writer.stream_writer().map_err(ExportError::encoding)?;
    let (mut row, mut pace) = (vec![0; layout.width], Pace::default());
    for y in 0..layout.height {
        painter.paint_row(y, &mut row);
        rows.write_all(&row).map_err(ExportError::encoding)?;
        pace.spend(row.len() * NANOSECONDS_A_PIXEL).await;
    }
    rows.finish().map_err(ExportError::encoding)?;
    writer.finish().map_err(ExportError::encoding)?;
    Ok(bytes)
}
