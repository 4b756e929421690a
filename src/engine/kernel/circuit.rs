//! Rules that only count the eight neighbours, as adders and a little logic.
//!
//! With AVX-512 the window is 8 registers and a generation of Life is 11 operations on each.

use super::lanes::{Lanes, Total};
use super::live_cells::LiveCells;
use crate::rule::{CENTRE, Patch, WHOLE_PATCH};

/// Gives each cell's next state.
pub(super) trait Circuit {
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V;
}

#[inline(always)]
fn step<V: Lanes, const N: usize>(circuit: &impl Circuit, cells: &mut [V; N]) {
    let (first, last) = (row_sum(cells[0]), row_sum(cells[N - 1]));
    let mut above = (last.0.earlier_lanes(), last.1.earlier_lanes());
    let mut upper = first;
    // Two rows at a time, since both of their totals include both of their sums.
    for pair in 0..N / 2 {
        let row = 2 * pair;
        let (lower, below) = if row + 2 < N {
            (row_sum(cells[row + 1]), row_sum(cells[row + 2]))
        } else {
            (last, (first.0.later_lanes(), first.1.later_lanes()))
        };
        cells[row] = circuit.next(total(upper, lower, above), cells[row]);
        cells[row + 1] = circuit.next(total(upper, lower, below), cells[row + 1]);
        (above, upper) = (lower, below);
    }
}

/// Each cell plus its left and right neighbours, as a low and a high bit.
#[inline(always)]
pub(super) fn row_sum<V: Lanes>(row: V) -> (V, V) {
    V::add(row.west_neighbours(), row.east_neighbours(), row)
}

#[inline(always)]
pub(super) fn total<V: Lanes>(a: (V, V), b: (V, V), c: (V, V)) -> Total<V> {
    let (ones, twos) = V::add(a.0, b.0, c.0);
    let (more_twos, fours) = V::add(a.1, b.1, c.1);
    Total { ones, twos, more_twos, fours }
}

pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V {
        V::conway(total, cell)
    }
}

impl LiveCells for Conway {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], _parity: usize) {
        step(self, cells);
    }
}

/// A function of the cell alone. The kernel keeps all four at hand, so using one costs a load and no logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OfCell {
    Never,
    IfDead,
    IfAlive,
    Always,
}

/// Any B/S rule, as an exclusive-or of products of the total's four bits: one factor for each set of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table([OfCell; 10]);

impl Table {
    /// `None` if it matters where the neighbours are.
    pub(super) fn of(is_alive_next: impl Fn(Patch) -> bool) -> Option<Self> {
        let mut seen = [[None; 10]; 2];
        for patch in 0..=WHOLE_PATCH {
            let next = is_alive_next(patch);
            if *seen[usize::from(patch & CENTRE != 0)][patch.count_ones() as usize].get_or_insert(next) != next {
                return None;
            }
        }
        let factor = |bits: usize| {
            let parity = |totals: [Option<bool>; 10]| {
                (0..=bits).filter(|&total| total & !bits == 0 && totals[total] == Some(true)).count() % 2
            };
            [OfCell::Never, OfCell::IfDead, OfCell::IfAlive, OfCell::Always][parity(seen[0]) + 2 * parity(seen[1])]
        };
        Some(Self(std::array::from_fn(factor)))
    }

    pub(super) fn conway() -> Option<Self> {
        Self::of(|patch| patch.count_ones() == 3 || patch.count_ones() == 4 && patch & CENTRE != 0)
    }

    /// The terms for an even set of bits, and for that with the lowest bit too.
    #[inline(always)]
    fn pair<V: Lanes>(&self, bits: usize, ones: V, of_cell: &[V; 4]) -> V {
        of_cell[self.0[bits] as usize].xor(ones.and(of_cell[self.0[bits + 1] as usize]))
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V {
        let [ones, twos, fours, eights] = total.bits();
        let of_cell = [V::splat(0), cell.xor(V::splat(u64::MAX)), cell, V::splat(u64::MAX)];
        // Nothing comes of a total of 0.
        let below_four = ones.and(of_cell[self.0[1] as usize]).xor(twos.and(self.pair(2, ones, &of_cell)));
        let with_four = self.pair(4, ones, &of_cell).xor(twos.and(self.pair(6, ones, &of_cell)));
        below_four.xor(fours.and(with_four)).xor(eights.and(self.pair(8, ones, &of_cell)))
    }
}

impl LiveCells for [Table; 2] {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize) {
        step(&self[parity], cells);
    }
}
