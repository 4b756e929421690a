//! Rules that only count the eight neighbours, as adders and a little logic.
//!
//! With AVX-512 the window is 8 registers and a generation of Life is 11 operations on each.

use super::automaton::LiveCells;
use super::lanes::{Lanes, Total};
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

/// Any B/S rule: the next state for each total from 0 to 9, as a word of all ones or all zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    if_dead: [u64; 10],
    if_alive: [u64; 10],
}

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
        let [if_dead, if_alive] = seen.map(|totals| totals.map(|next| if next == Some(true) { u64::MAX } else { 0 }));
        Some(Self { if_dead, if_alive })
    }

    #[inline(always)]
    fn at<V: Lanes>(&self, total: usize, cell: V) -> V {
        cell.select(V::splat(self.if_alive[total]), V::splat(self.if_dead[total]))
    }

    #[inline(always)]
    fn at_pair<V: Lanes>(&self, even_total: usize, odd: V, cell: V) -> V {
        odd.select(self.at(even_total + 1, cell), self.at(even_total, cell))
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn next<V: Lanes>(&self, total: Total<V>, cell: V) -> V {
        let Total { ones, twos, more_twos, fours } = total;
        // Nothing is born from a total of 0, and a total of 9 has a live centre.
        let from_0 = ones.and(self.at(1, cell));
        let from_2 = self.at_pair(2, ones, cell);
        let from_4 = self.at_pair(4, ones, cell);
        let from_6 = self.at_pair(6, ones, cell);
        let from_8 = ones.select(V::splat(self.if_alive[9]), self.at(8, cell));
        let with_no_two = fours.select(from_4, from_0);
        let with_one_two = fours.select(from_6, from_2);
        let with_both_twos = fours.select(from_8, from_4);
        twos.xor(more_twos).select(with_one_two, twos.select(with_both_twos, with_no_two))
    }
}

impl LiveCells for [Table; 2] {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize) {
        step(&self[parity], cells);
    }
}
