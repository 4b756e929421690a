//! Cells to and from a byte for each, row by row.

use super::leaf::LEAF_SIDE;
use super::{Cells, LeafCanvas, RowWriter};
use crate::engine::LimitError;
use crate::geometry::{Point, Rect};
use crate::task;

impl Cells {
    /// The first state is that of the cell (0, 0). Every state fits the planes, and `memory` is in bytes.
    pub fn from_rows(states: &[u8], width: usize, planes: usize, memory: usize) -> Result<Self, LimitError> {
        let mut pen = RowWriter::new(LeafCanvas::new(planes, memory), Point::default());
        for row in states.chunks(width.max(1)) {
            if planes == 1 {
                for run in row.chunks(32) {
                    pen.write_bits(
                        run.chunks(8).rev().fold(0, |bits, eight| bits << 8 | as_bits(eight)),
                        run.len() as u32,
                    )?;
                }
            } else {
                for run in row.chunk_by(|one, next| one == next) {
                    pen.write(run.len() as i128, run[0])?;
                }
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }

    /// `states` has a 0 for each cell of `area`, which holds all of the cells.
    pub fn write_rows(&self, area: Rect, states: &mut [u8]) {
        for (corner, leaf) in self.leaves() {
            let Some(shown) = Rect::between(corner, corner + Point::new(32, 32)).intersection(area) else { continue };
            let first_column = (shown.x - corner.x) as usize;
            for y in shown.y..shown.end().y {
                let mut row = [0; LEAF_SIDE / 8];
                for (place, plane) in leaf.iter().enumerate() {
                    for (eight, bits) in row.iter_mut().zip(plane[(y - corner.y) as usize].to_le_bytes()) {
                        *eight |= as_bytes(bits) << place;
                    }
                }
                let row = row.map(u64::to_le_bytes);
                let start = ((y - area.y) * area.width + shown.x - area.x) as usize;
                let length = shown.width as usize;
                states[start..][..length].copy_from_slice(&row.as_flattened()[first_column..][..length]);
            }
        }
    }
}

/// Of up to eight states that are each 0 or 1, with the first in bit 0.
fn as_bits(states: &[u8]) -> u32 {
    match <[u8; 8]>::try_from(states) {
        // The product has a copy of each byte's bit in its top byte.
        Ok(eight) => (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32,
        Err(_) => states.iter().rev().fold(0, |bits, &state| bits << 1 | u32::from(state)),
    }
}

/// A byte of 0 or 1 for each bit, with the lowest first.
fn as_bytes(bits: u8) -> u64 {
    // Each byte keeps its own bit of a copy, and the sum carries that to its top.
    let kept = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (kept + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}
