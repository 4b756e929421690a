//! Finds out which cells belong together, by running them with a label on each.
//!
//! Two labels become one when their cells touch, or when together they do to an empty cell what they would not do
//! apart. So each label's cells always run just as they would alone.

use rustc_hash::FxHashMap;

use super::cell_list::{PackedCell, with_state};
use super::list_stepper::ListStepper;
use super::union_find::UnionFind;

/// Very roughly, in times a plain step.
pub(crate) const TRACE_COST: usize = 5;

pub(crate) struct InteractionTracer {
    pub cells: Vec<PackedCell>,
    pub time: u32,
    /// One for each cell.
    labels: Vec<usize>,
    merges: UnionFind,
}

impl InteractionTracer {
    pub(crate) fn new(cells: Vec<PackedCell>) -> Self {
        let labels: Vec<usize> = (0..cells.len()).collect();
        Self { cells, time: 0, merges: UnionFind::new(labels.len()), labels }
    }

    pub(crate) fn merges_so_far(&self) -> usize {
        self.merges.count()
    }

    pub(crate) fn step(&mut self, stepper: &ListStepper) {
        let Self { cells, labels, merges, .. } = self;
        stepper.visit_places(cells, |_, members| {
            if members.iter().any(|&(slot, _)| slot == stepper.centre) {
                merges.join(members.iter().map(|&(_, index)| labels[index]));
            }
        });
        let mut next_cells = Vec::new();
        let mut next_labels = Vec::new();
        let mut roots = Vec::new();
        let mut distinct_roots = Vec::new();
        stepper.visit_places(cells, |place, members| {
            roots.clear();
            roots.extend(members.iter().map(|&(_, index)| merges.root(labels[index])));
            let next = stepper.next(place, cells, members.iter().copied(), self.time);
            let mut parent = roots.first().copied();
            if roots.iter().any(|&root| Some(root) != parent) {
                distinct_roots.clone_from(&roots);
                distinct_roots.sort_unstable();
                distinct_roots.dedup();
                let alone = |&label: &usize| {
                    let own = members.iter().zip(&roots).filter(|&(_, &root)| root == label);
                    (label, stepper.next(place, cells, own.map(|(&member, _)| member), self.time))
                };
                let mut parents = distinct_roots.iter().map(alone).filter(|&(_, state)| state != 0);
                match (parents.next(), parents.next()) {
                    (None, _) if next == 0 => {}
                    (Some((label, state)), None) if state == next => parent = Some(label),
                    _ => merges.join(distinct_roots.iter().copied()),
                }
            }
            if let Some(parent) = parent.filter(|_| next != 0) {
                next_cells.push(with_state(place, next));
                next_labels.push(parent);
            }
        });
        self.cells = next_cells;
        self.labels = next_labels;
        self.time += 1;
    }

    /// The present cells of each label, in reading order.
    pub(crate) fn groups(&mut self) -> Vec<Vec<PackedCell>> {
        let mut groups = FxHashMap::<usize, Vec<PackedCell>>::default();
        for (&cell, &label) in self.cells.iter().zip(&self.labels) {
            groups.entry(self.merges.root(label)).or_default().push(cell);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable_by_key(|group| group[0]);
        groups
    }
}
