//! Which cells an image shows, and how large.

use std::fmt;

use super::ExportError;
use crate::engine::Frame;
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};

/// At this shift the whole coordinate range is about 512 pixels wide.
const FURTHEST_SHIFT: u32 = 112;
/// A tiny pattern is not blown up beyond this unless asked.
const LARGEST_CHOSEN_PITCH: u32 = 32;

/// A block of `2^shift` cells a side is drawn `pitch` pixels wide. Whole numbers keep every cell the same size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(super) pitch: u32,
    shift: u32,
}

impl Scale {
    fn nearest(pixels_a_cell: f64) -> Result<Self, ExportError> {
        if !(pixels_a_cell > 0.0 && pixels_a_cell.is_finite()) {
            return Err(ExportError::BadScale);
        }
        let shift = ((-pixels_a_cell.log2()).round() as u32).min(FURTHEST_SHIFT);
        Ok(Self { pitch: (pixels_a_cell.round() as u32).max(1), shift })
    }

    /// The largest at which neither side passes this many pixels.
    fn fitting(area: Rect, side: u32) -> Self {
        let pitch = (i128::from(side) / area.width.max(area.height)).max(1) as u32;
        let fits = |&shift: &u32| Self { pitch, shift }.size_of(area).iter().all(|&length| length <= u128::from(side));
        Self { pitch, shift: (0..FURTHEST_SHIFT).find(fits).unwrap_or(FURTHEST_SHIFT) }
    }

    fn size_of(self, area: Rect) -> [u128; 2] {
        let span = Frame::block_at(area.last(), self.shift) - Frame::block_at(area.corner(), self.shift);
        [span.x, span.y].map(|blocks| (blocks.unsigned_abs() + 1).saturating_mul(self.pitch.into()))
    }
}

/// As the command line takes it.
impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shift == 0 { self.pitch.fmt(formatter) } else { write!(formatter, "1/{}", 1_u128 << self.shift) }
    }
}

/// Lengths of an image's longer side, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub usual: u32,
    pub longest: u32,
}

#[derive(Clone, Copy)]
pub(super) struct ImageLayout {
    pub scale: Scale,
    pub width: usize,
    pub height: usize,
    first_block: Point,
}

/// The blocks to draw, and how many pixels of the first column and row lie outside the image.
#[derive(Clone, Copy)]
pub(super) struct PannedFrame {
    pub frame: Frame,
    pub hidden: [usize; 2],
}

impl ImageLayout {
    pub(super) fn new(area: Rect, scale: Option<f64>, sides: Sides) -> Result<Self, ExportError> {
        let area = reachable_part(area).ok_or(ExportError::Empty)?;
        let scale = scale.map_or_else(|| Ok(chosen_scale(area, sides)), Scale::nearest)?;
        let size = scale.size_of(area);
        if size.iter().any(|&length| length > u128::from(sides.longest)) {
            let fitting_scale = Scale::fitting(area, sides.longest);
            let fitting_size = fitting_scale.size_of(area);
            return Err(ExportError::TooLarge { size, longest_side: sides.longest, fitting_scale, fitting_size });
        }
        let first_block = Frame::block_at(area.corner(), scale.shift);
        Ok(Self { scale, width: size[0] as usize, height: size[1] as usize, first_block })
    }

    /// A distance in cells as one in pixels.
    pub(super) fn pixels(&self, cells: Point) -> Point {
        let pitch = i128::from(self.scale.pitch);
        Point::new(cells.x * pitch, cells.y * pitch) >> self.scale.shift
    }

    /// With the eye moved by this many pixels.
    pub(super) fn view(&self, pan: Point) -> PannedFrame {
        let (pitch, shift) = (i128::from(self.scale.pitch), self.scale.shift);
        let first_block = self.first_block + Point::new(pan.x.div_euclid(pitch), pan.y.div_euclid(pitch));
        let hidden = [pan.x, pan.y].map(|pixels| pixels.rem_euclid(pitch) as usize);
        let [width, height] = [self.width, self.height].map(|pixels| pixels / pitch as usize + 1);
        PannedFrame { frame: Frame { first_block, shift, width, height }, hidden }
    }
}

pub(super) fn with_margin(bounds: Rect) -> Rect {
    bounds.grown((bounds.width.max(bounds.height) / 24).max(2))
}

fn chosen_scale(area: Rect, sides: Sides) -> Scale {
    let usual = Scale::fitting(area, sides.usual.min(sides.longest));
    if usual.shift == 0 {
        return Scale { pitch: usual.pitch.min(LARGEST_CHOSEN_PITCH), shift: 0 };
    }
    // Scales below one go in halves, so this lands on either side of the usual size.
    let roomy = Scale::fitting(area, (sides.usual * 3 / 2).min(sides.longest));
    Scale { pitch: 1, ..roomy }
}

/// Cutting an area down to where cells can be keeps all later sums from overflowing.
fn reachable_part(area: Rect) -> Option<Rect> {
    let reach = COORDINATE_LIMIT + COORDINATE_LIMIT / 8;
    let clamped = |x: i128, y: i128| Point::new(x.clamp(-reach, reach), y.clamp(-reach, reach));
    let end = clamped(area.x.saturating_add(area.width), area.y.saturating_add(area.height));
    Some(Rect::between(clamped(area.x, area.y), end)).filter(|part| part.width > 0 && part.height > 0)
}
