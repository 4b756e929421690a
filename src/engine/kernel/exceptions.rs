//! Rules that count neighbours, except for a few shapes: most Hensel rules.
//!
//! Among cells with a known count of neighbours, a shape is told by its live cells alone or, above four, by its dead
//! ones. So each way that an excepted shape can lie costs at most four loads.

use super::circuit::{self, Circuit, Conway, Table};
use super::lanes::Lanes;
use super::live_cells::LiveCells;
use super::window::{row_above, row_below};
use crate::rule::{CENTRE, Patch, WHOLE_PATCH};

/// Vectors that are worked on together. Their sums must fit in registers.
const BATCH: usize = 8;
/// With the row above and the row below.
const ROWS: usize = BATCH + 2;

/// A batch's rows three times: as their eastern neighbours, as themselves, and as their western neighbours. So each
/// of a patch's nine places is a stretch of it.
type Places<V> = [V; 3 * ROWS];

/// Where the stretch for a bit of a patch starts.
const fn start_of(bit: usize) -> usize {
    bit % 3 * ROWS + 2 - bit / 3
}

#[inline(always)]
fn stretch<V>(places: &Places<V>, start: u8) -> &[V] {
    &places[usize::from(start).min(start_of(2))..][..BATCH]
}

#[derive(Clone, Debug)]
pub(super) struct Exceptions {
    /// What most cells with each count do. `None` is Conway's rule, which has a faster circuit.
    usual: Option<Table>,
    classes: Vec<Class>,
}

/// The exceptions among cells that share a state and a count of neighbours.
#[derive(Clone, Debug)]
struct Class {
    /// The centre and the three low bits of the total, each as a word that is all ones if it must be clear.
    clear: [u64; 4],
    is_told_by_dead: bool,
    /// For each excepted patch, the starts of the places that tell it. The last is repeated to make four.
    patches: Vec<[u8; 4]>,
}

impl Exceptions {
    pub(super) fn of(is_alive_next: impl Fn(Patch) -> bool) -> Self {
        let class_of = |patch: Patch| (patch & CENTRE, patch.count_ones());
        let mut votes = [[0_i32; 10]; 2];
        let slot = |patch: Patch| (usize::from(patch & CENTRE != 0), patch.count_ones() as usize);
        (0..=WHOLE_PATCH)
            .for_each(|patch| votes[slot(patch).0][slot(patch).1] += if is_alive_next(patch) { 1 } else { -1 });
        let usually = |patch: Patch| votes[slot(patch).0][slot(patch).1] > 0;
        let mut excepted: Vec<Patch> =
            (0..=WHOLE_PATCH).filter(|&patch| is_alive_next(patch) != usually(patch)).collect();
        excepted.sort_by_key(|&patch| class_of(patch));
        let usual = Table::of(usually).filter(|table| Some(table) != Table::conway().as_ref());
        Self { usual, classes: excepted.chunk_by(|&a, &b| class_of(a) == class_of(b)).map(Class::of).collect() }
    }

    /// In loads and stores for each vector.
    pub(super) fn cost(&self) -> usize {
        30 + self.classes.iter().map(|class| 6 + 4 * class.patches.len()).sum::<usize>()
    }
}

impl Class {
    fn of(patches: &[Patch]) -> Self {
        let (is_alive, total) = (patches[0] & CENTRE != 0, patches[0].count_ones());
        let is_told_by_dead = total - u32::from(is_alive) > 4;
        let places = |&patch: &Patch| {
            let telling = if is_told_by_dead { !patch } else { patch } & !CENTRE;
            let places: Vec<u8> = (0..9).filter(|bit| telling >> bit & 1 == 1).map(|bit| start_of(bit) as u8).collect();
            std::array::from_fn(|index| places[index.min(places.len() - 1)])
        };
        let clear =
            [is_alive, total & 1 != 0, total & 2 != 0, total & 4 != 0].map(|is_set| if is_set { 0 } else { u64::MAX });
        Self { clear, is_told_by_dead, patches: patches.iter().map(places).collect() }
    }

    /// Flips `next` wherever one of the patches lies.
    #[inline(always)]
    fn apply<V: Lanes>(&self, places: &Places<V>, totals: &[[V; 3]; BATCH], next: &mut [V]) {
        let mut found = [V::splat(if self.is_told_by_dead { u64::MAX } else { 0 }); BATCH];
        if self.is_told_by_dead {
            for patch in &self.patches {
                let [a, b, c] = [stretch(places, patch[0]), stretch(places, patch[1]), stretch(places, patch[2])];
                for index in 0..BATCH {
                    found[index] = found[index].and(a[index].or(b[index]).or(c[index]));
                }
            }
            for found in &mut found {
                *found = found.xor(V::splat(u64::MAX));
            }
        } else {
            for patch in &self.patches {
                let [a, b] = [stretch(places, patch[0]), stretch(places, patch[1])];
                let [c, d] = [stretch(places, patch[2]), stretch(places, patch[3])];
                for index in 0..BATCH {
                    found[index] = found[index].or(a[index].and(b[index]).and(c[index]).and(d[index]));
                }
            }
        }
        for index in 0..BATCH {
            let mut is_excepted = found[index].and(places[start_of(4) + index].xor(V::splat(self.clear[0])));
            for (bit, &clear) in totals[index].iter().zip(&self.clear[1..]) {
                is_excepted = is_excepted.and(bit.xor(V::splat(clear)));
            }
            next[index] = next[index].xor(is_excepted);
        }
    }
}

impl LiveCells for [Exceptions; 2] {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize) {
        let (rule, old) = (&self[parity], *cells);
        let (mut places, mut totals) = ([V::splat(0); 3 * ROWS], [[V::splat(0); 3]; BATCH]);
        for (first, next) in (0..N).step_by(BATCH).zip(cells.chunks_exact_mut(BATCH)) {
            let (above, below) = (row_above(&old, first), row_below(&old, first + BATCH - 1));
            for index in 0..ROWS {
                let row = if index == 0 {
                    above
                } else if index == ROWS - 1 {
                    below
                } else {
                    old[first + index - 1]
                };
                (places[index], places[ROWS + index], places[2 * ROWS + index]) =
                    (row.east_neighbours(), row, row.west_neighbours());
            }
            let (mut above, mut level) = (circuit::row_sum(above), circuit::row_sum(old[first]));
            for index in 0..BATCH {
                let (cell, below) = (places[ROWS + index + 1], circuit::row_sum(places[ROWS + index + 2]));
                let total = circuit::total(level, below, above);
                (above, level) = (level, below);
                let [ones, twos, fours, _] = total.bits();
                totals[index] = [ones, twos, fours];
                next[index] = match &rule.usual {
                    Some(table) => table.next(total, cell),
                    None => Conway.next(total, cell),
                };
            }
            for class in &rule.classes {
                class.apply(&places, &totals, next);
            }
        }
    }
}
