//! Running sums over a window. The loops are plain, and are inlined where the compiler may use wide vectors.

use super::plan::{EAST, Plan, Tap};
use super::word::Word;
use crate::engine::tile::{EVERY_BYTE, bytes_of_bits};

/// A bit for each cell of a window.
pub(in crate::engine) struct BitRows {
    bytes: Vec<u8>,
    stride: usize,
}

impl BitRows {
    pub(in crate::engine) fn new(width: usize, height: usize) -> Self {
        let stride = width.div_ceil(8) + size_of::<u64>();
        Self { bytes: vec![0; stride * height], stride }
    }

    /// Sets up to 56 bits, from a column on.
    #[inline(always)]
    pub(in crate::engine) fn add(&mut self, column: usize, row: usize, bits: u64) {
        let word = &mut self.bytes[row * self.stride + column / 8..].as_chunks_mut().0[0];
        *word = (u64::from_le_bytes(*word) | bits << (column % 8)).to_le_bytes();
    }
}

#[derive(Default)]
pub(in crate::engine) struct Field<W> {
    sums: Vec<W>,
    stride: usize,
}

impl<W: Word> Field<W> {
    /// `cells_in` gives the window's cells that are in a state.
    #[inline(always)]
    pub(in crate::engine) fn fill(
        &mut self,
        plan: &Plan,
        width: usize,
        height: usize,
        cells_in: impl Fn(u8) -> BitRows,
    ) {
        self.stride = width.next_multiple_of(8);
        self.sums.clear();
        self.sums.resize(self.stride * height, W::default());
        let later_directions = plan.directions.strip_prefix(&[EAST]);
        for &(state, weight) in &plan.states {
            let cells = cells_in(state);
            match (later_directions, weight) {
                (Some(_), 1) => self.add_cells::<true>(&cells, W::of(1)),
                (Some(_), _) => self.add_cells::<true>(&cells, W::of(weight)),
                (None, _) => self.add_cells::<false>(&cells, W::of(weight)),
            }
        }
        // The rows are taken as one long one. What spills from the end of a row into the next cancels in the taps.
        for &(across, down) in later_directions.unwrap_or(plan.directions) {
            let step = (down * self.stride).wrapping_add_signed(across);
            let mut stretches = self.sums.chunks_mut(step);
            let Some(mut earlier) = stretches.next() else { continue };
            for stretch in stretches {
                for (sum, earlier) in stretch.iter_mut().zip(&*earlier) {
                    *sum = sum.plus(*earlier);
                }
                earlier = stretch;
            }
        }
    }

    /// With `SUMS_EAST`, each gets the count of the cells up to it in its row.
    #[inline(always)]
    fn add_cells<const SUMS_EAST: bool>(&mut self, cells: &BitRows, weight: W) {
        for (sums, bytes) in self.sums.chunks_exact_mut(self.stride).zip(cells.bytes.chunks_exact(cells.stride)) {
            let mut before = W::default();
            for (sums, &bits) in sums.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
                let counts =
                    if SUMS_EAST { RUNNING_COUNTS[usize::from(bits)] } else { bytes_of_bits(bits).to_le_bytes() };
                for index in 0..8 {
                    sums[index] = sums[index].plus(before.plus(W::of(counts[index].into())).times(weight));
                }
                if SUMS_EAST {
                    before = before.plus(W::of(counts[7].into()));
                }
            }
        }
    }

    /// Fills `sums` for a row of the area that the window is around, from its left edge on.
    #[inline(always)]
    pub(in crate::engine) fn sum_row(&self, taps: &[Tap], row: usize, sums: &mut [W]) {
        sums.fill(W::default());
        for tap in taps {
            let terms = &self.sums[(row + tap.row) * self.stride + tap.column..][..sums.len()];
            let weight = W::of(tap.weight);
            let pairs = sums.iter_mut().zip(terms);
            match tap.weight {
                1 => pairs.for_each(|(sum, &term)| *sum = sum.plus(term)),
                -1 => pairs.for_each(|(sum, &term)| *sum = sum.minus(term)),
                _ => pairs.for_each(|(sum, &term)| *sum = sum.plus(term.times(weight))),
            }
        }
    }
}

/// For each byte, how many of its bits are set up to each.
static RUNNING_COUNTS: [[u8; 8]; 256] = {
    let (mut table, mut bits) = ([[0; 8]; 256], 0);
    while bits < 256 {
        table[bits] = bytes_of_bits(bits as u8).wrapping_mul(EVERY_BYTE).to_le_bytes();
        bits += 1;
    }
    table
};
