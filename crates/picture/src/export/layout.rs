//! Which cells an image shows, and how large.

use std::fmt;

use lifescope_core::engine::SamplingFrame;
use lifescope_core::geometry::{COORDINATE_LIMIT, Point, Rect};
use lifescope_core::lattice::Lattice;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::ExportError;
use crate::Viewpoint;

/// At this shift the whole coordinate range is about 512 pixels wide.
const FURTHEST_SHIFT: u32 = 112;
/// A tiny pattern is not blown up beyond this unless asked.
const LARGEST_CHOSEN_PITCH: u32 = 32;

/// A block of `2^shift` cells a side is drawn `pitch` pixels wide. Whole numbers keep every cell the same size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageScale {
    pitch: u32,
    #[serde(deserialize_with = "shift_in_range")]
    shift: u32,
}

fn shift_in_range<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        shift @ ..=FURTHEST_SHIFT => Ok(shift),
        _ => Err(de::Error::custom("the scale is too small")),
    }
}

impl ImageScale {
    pub(super) fn nearest(pixels_a_cell: f64) -> Result<Self, ExportError> {
        if !(pixels_a_cell > 0.0 && pixels_a_cell.is_finite()) {
            return Err(ExportError::BadScale);
        }
        let shift = ((-pixels_a_cell.log2()).round() as u32).min(FURTHEST_SHIFT);
        Ok(Self { pitch: (pixels_a_cell.round() as u32).max(1), shift })
    }

    /// The largest at which neither side passes this many pixels.
    fn fitting(area: Rect, lattice: Lattice, side: u32) -> Self {
        let pitch = (f64::from(side) / lattice.size_of(area).max_element()).max(1.0) as u32;
        let fits = |&shift: &u32| {
            Self { pitch, shift }.size_of(area, lattice).iter().all(|&length| length <= u128::from(side))
        };
        Self { pitch, shift: (0..FURTHEST_SHIFT).find(fits).unwrap_or(FURTHEST_SHIFT) }
    }

    /// On the middle of the blocks that an area touches.
    pub(super) fn centred_on(self, area: Rect, lattice: Lattice) -> Viewpoint {
        let blocks = self.blocks_of(area);
        let corner_of =
            |first_block: Point| SamplingFrame { first_block, shift: self.shift, width: 1, height: 1 }.area().corner();
        let cells = Rect::between(corner_of(blocks.corner()), corner_of(blocks.end()));
        Viewpoint::about(cells, f64::from(self.pitch) / f64::from(self.shift).exp2(), lattice)
    }

    fn blocks_of(self, area: Rect) -> Rect {
        Rect::between(
            SamplingFrame::block_at(area.corner(), self.shift),
            SamplingFrame::block_at(area.last(), self.shift) + Point::new(1, 1),
        )
    }

    fn size_of(self, area: Rect, lattice: Lattice) -> [u128; 2] {
        let blocks = self.blocks_of(area);
        match lattice {
            Lattice::Square => {
                [blocks.width, blocks.height].map(|blocks| blocks.unsigned_abs().saturating_mul(self.pitch.into()))
            }
            Lattice::Hexagonal | Lattice::Triangular { .. } => {
                (lattice.size_of(blocks) * f64::from(self.pitch)).ceil().to_array().map(|pixels| pixels as u128)
            }
        }
    }
}

/// As the command line takes it.
impl fmt::Display for ImageScale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shift == 0 { self.pitch.fmt(formatter) } else { write!(formatter, "1/{}", 1_u128 << self.shift) }
    }
}

/// Lengths of an image's longer side, in pixels.
#[derive(Clone, Copy)]
pub(super) struct SideLimits {
    pub usual: u32,
    pub longest: u32,
}

/// Of an image that is just as large as its area.
pub(super) struct ImageLayout {
    pub width: usize,
    pub height: usize,
    pub viewpoint: Viewpoint,
}

impl ImageLayout {
    pub(super) fn new(
        area: Rect,
        lattice: Lattice,
        scale: Option<f64>,
        sides: SideLimits,
    ) -> Result<Self, ExportError> {
        let scale = scale.map_or_else(|| Ok(chosen_scale(area, lattice, sides)), ImageScale::nearest)?;
        let size = scale.size_of(area, lattice);
        if size.iter().any(|&length| length > u128::from(sides.longest)) {
            let fitting_scale = ImageScale::fitting(area, lattice, sides.longest);
            let fitting_size = fitting_scale.size_of(area, lattice);
            return Err(ExportError::TooLarge { size, longest_side: sides.longest, fitting_scale, fitting_size });
        }
        Ok(Self { width: size[0] as usize, height: size[1] as usize, viewpoint: scale.centred_on(area, lattice) })
    }
}

pub(super) fn with_margin(bounds: Rect) -> Rect {
    bounds.grown((bounds.width.max(bounds.height) / 24).max(2))
}

fn chosen_scale(area: Rect, lattice: Lattice, sides: SideLimits) -> ImageScale {
    let usual = ImageScale::fitting(area, lattice, sides.usual.min(sides.longest));
    if usual.shift == 0 {
        return ImageScale { pitch: usual.pitch.min(LARGEST_CHOSEN_PITCH), shift: 0 };
    }
    // Scales below one go in halves, so this lands on either side of the usual size.
    let roomy = ImageScale::fitting(area, lattice, (sides.usual * 3 / 2).min(sides.longest));
    ImageScale { pitch: 1, ..roomy }
}

/// Cutting an area down to where cells can be keeps all later sums from overflowing.
pub(super) fn reachable_part(area: Rect) -> Option<Rect> {
    let reach = COORDINATE_LIMIT + COORDINATE_LIMIT / 8;
    let clamped = |x: i128, y: i128| Point::new(x.clamp(-reach, reach), y.clamp(-reach, reach));
    let end = clamped(area.x.saturating_add(area.width), area.y.saturating_add(area.height));
    Some(Rect::between(clamped(area.x, area.y), end)).filter(|part| part.width > 0 && part.height > 0)
}
