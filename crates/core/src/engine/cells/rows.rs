//! Cells from a byte for each, row by row.

use super::{Cells, LeafCanvas, RowWriter};
use crate::engine::LimitError;
use crate::geometry::Point;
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
}

/// Of up to eight states that are each 0 or 1, with the first in bit 0.
fn as_bits(states: &[u8]) -> u32 {
    match <[u8; 8]>::try_from(states) {
        // The product has a copy of each byte's bit in its top byte.
        Ok(eight) => (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32,
        Err(_) => states.iter().rev().fold(0, |bits, &state| bits << 1 | u32::from(state)),
    }
}
