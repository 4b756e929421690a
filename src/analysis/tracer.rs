//! Finds out which cells belong together, by running them with a label on each.
//!
//! Two labels become one when their cells touch, or when together they do to an empty cell what they would not do
//! apart. So each label's cells always run just as they would alone.

use rustc_hash::FxHashMap;

use super::physics::{Coordinate, Physics, sweep};
use crate::rule::{CENTRE, Patch};

/// Very roughly, for each live cell.
pub(super) const TRACE_NANOSECONDS: usize = 200;

pub(super) struct Tracer {
    pub cells: Vec<Coordinate>,
    pub time: u32,
    /// One for each cell.
    labels: Vec<usize>,
    merges: Merges,
}

impl Tracer {
    pub(super) fn new(cells: Vec<Coordinate>) -> Self {
        let labels: Vec<usize> = (0..cells.len()).collect();
        Self { cells, time: 0, merges: Merges { parents: labels.clone(), count: 0 }, labels }
    }

    pub(super) fn merges_so_far(&self) -> usize {
        self.merges.count
    }

    pub(super) fn step(&mut self, physics: &Physics) {
        let Self { cells, labels, merges, .. } = self;
        let (table, counted) = (physics.table(self.time), physics.neighbours | CENTRE);
        sweep(cells, |_, patch, passed| {
            if patch & CENTRE != 0 {
                merges.join(members(patch, passed, counted).map(|(_, index)| labels[index]));
            }
        });
        let (mut next_cells, mut next_labels, mut shares) = (Vec::new(), Vec::new(), Vec::<(usize, Patch)>::new());
        sweep(cells, |place, patch, passed| {
            shares.clear();
            for (bit, index) in members(patch, passed, counted) {
                let label = merges.root(labels[index]);
                match shares.iter_mut().find(|share| share.0 == label) {
                    Some(share) => share.1 |= bit,
                    None => shares.push((label, bit)),
                }
            }
            let lives = table[usize::from(patch)];
            let mut parents = shares.iter().filter(|share| table[usize::from(share.1)]);
            if parents.clone().count() != usize::from(lives) {
                merges.join(shares.iter().map(|share| share.0));
            }
            if lives {
                next_cells.push(place);
                next_labels.push(parents.next().unwrap_or(&shares[0]).0);
            }
        });
        (self.cells, self.labels, self.time) = (next_cells, next_labels, self.time + 1);
    }

    /// The present cells of each label, in reading order.
    pub(super) fn groups(&mut self) -> Vec<Vec<Coordinate>> {
        let mut groups = FxHashMap::<usize, Vec<Coordinate>>::default();
        for (&cell, &label) in self.cells.iter().zip(&self.labels) {
            groups.entry(self.merges.root(label)).or_default().push(cell);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable_by_key(|group| group[0]);
        groups
    }
}

/// The live cells of a patch that count, each as its bit and its index; see [`sweep`].
fn members(patch: Patch, passed: [usize; 3], counted: Patch) -> impl Iterator<Item = (Patch, usize)> {
    let mut left = patch & counted;
    std::iter::from_fn(move || {
        (left != 0).then(|| {
            let bit = left.trailing_zeros() as usize;
            left &= left - 1;
            let from_here_east = patch >> (bit / 3 * 3) & ((2 << (bit % 3)) - 1);
            (1 << bit, passed[2 - bit / 3] - from_here_east.count_ones() as usize)
        })
    })
}

/// A union-find of labels.
struct Merges {
    parents: Vec<usize>,
    count: usize,
}

impl Merges {
    fn root(&mut self, mut label: usize) -> usize {
        while self.parents[label] != label {
            self.parents[label] = self.parents[self.parents[label]];
            label = self.parents[label];
        }
        label
    }

    fn join(&mut self, labels: impl Iterator<Item = usize>) {
        labels.reduce(|one, other| {
            let (one, other) = (self.root(one), self.root(other));
            self.count += usize::from(one != other);
            self.parents[one.max(other)] = one.min(other);
            one.min(other)
        });
    }
}
