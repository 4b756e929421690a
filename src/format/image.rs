//! A PNG or GIF picture as cells, one for each pixel. As in Golly, white and transparent pixels are empty.

use std::io::Cursor;

use super::error::{Cause, in_file};
use super::reading::Reading;
use super::{Pattern, ReadError};
use crate::geometry::Point;
use crate::rule::States;

const MOST_PIXELS: usize = 1 << 26;
const BYTES_A_PIXEL: usize = 4;

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"\x89PNG", "PNG"),
    (b"GIF87a", "GIF"),
    (b"GIF89a", "GIF"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"RIFF", "WebP"),
];

/// From the first ten bytes.
pub(super) fn kind(start: &[u8]) -> Option<&'static str> {
    let is_bitmap = start.starts_with(b"BM") && start.get(6..10) == Some(&[0; 4]);
    SIGNATURES.iter().find(|(mark, _)| start.starts_with(mark)).map(|&(_, kind)| kind).or(is_bitmap.then_some("BMP"))
}

struct Pixels {
    width: usize,
    /// Grey or red, green and blue, and then opacity if the number is even.
    channels: usize,
    bytes: Vec<u8>,
}

impl Pixels {
    fn all(&self) -> impl Iterator<Item = &[u8]> {
        self.bytes.chunks_exact(self.channels)
    }
}

fn is_blank(pixel: &[u8]) -> bool {
    matches!(pixel, [_, 0] | [_, _, _, 0] | [255] | [255, _] | [255, 255, 255, ..])
}

pub(super) async fn read(bytes: &[u8], reading: &mut Reading) -> Result<Pattern, ReadError> {
    let most = MOST_PIXELS.min(reading.memory / 2 / BYTES_A_PIXEL);
    let pixels = match kind(bytes).unwrap_or_default() {
        "PNG" => decode_png(bytes, most),
        "GIF" => decode_gif(bytes, most),
        other => Err(Cause::OtherImage(other)),
    };
    let pixels = pixels.map_err(in_file)?;
    reading.hold(pixels.bytes.len());
    // A picture on any other background would be a solid block.
    let has_no_blank = |corner: &&[u8]| !pixels.all().any(is_blank) && pixels.all().any(|pixel| pixel != *corner);
    let background = pixels.all().next().filter(has_no_blank);
    let (mut drawing, mut alive) = (reading.drawing(States::Two, Point::default()), 0);
    for row in pixels.bytes.chunks_exact(pixels.width.max(1) * pixels.channels) {
        for pixel in row.chunks_exact(pixels.channels) {
            let is_alive = !is_blank(pixel) && Some(pixel) != background;
            alive += usize::from(is_alive);
            drawing.pen.write_bits(is_alive.into(), 1).map_err(in_file)?;
        }
        drawing.pen.next_row(1).map_err(in_file)?;
        drawing.make_room().await.map_err(in_file)?;
        reading.keep_pace(pixels.width).await;
    }
    if background.is_some() {
        reading.warnings.push("no pixel is white or transparent, so the top left colour counts as empty".to_owned());
    } else if 4 * alive > 3 * pixels.all().count() {
        reading.warnings.push("most of the picture is alive: only white and transparent pixels are empty".to_owned());
    }
    Ok(Pattern { cells: drawing.finish().await.map_err(in_file)?, ..Pattern::default() })
}

fn bad(error: impl std::fmt::Display) -> Cause {
    Cause::BadImage(error.to_string())
}

fn check_size(width: usize, height: usize, most: usize) -> Result<(), Cause> {
    width.checked_mul(height).filter(|&pixels| pixels <= most).map(drop).ok_or(Cause::ImageTooLarge(most))
}

fn decode_png(bytes: &[u8], most: usize) -> Result<Pixels, Cause> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(bad)?.size();
    check_size(width as usize, height as usize, most)?;
    let mut reader = decoder.read_info().map_err(bad)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(Cause::ImageTooLarge(most))?];
    let frame = reader.next_frame(&mut bytes).map_err(bad)?;
    bytes.truncate(frame.buffer_size());
    Ok(Pixels { width: frame.width as usize, channels: frame.color_type.samples(), bytes })
}

/// Its first frame.
fn decode_gif(bytes: &[u8], most: usize) -> Result<Pixels, Cause> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    let mut decoder = options.read_info(bytes).map_err(bad)?;
    let frame = decoder.next_frame_info().map_err(bad)?.ok_or_else(|| bad("it has no frame"))?;
    let (width, height) = (usize::from(frame.width), usize::from(frame.height));
    check_size(width, height, most)?;
    let mut bytes = vec![0; width * height * BYTES_A_PIXEL];
    decoder.read_into_buffer(&mut bytes).map_err(bad)?;
    Ok(Pixels { width, channels: BYTES_A_PIXEL, bytes })
}
