//! Expands a table's lines into rows.

use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};

use super::settings::{Settings, Symmetry};
use crate::count::grouped;

/// Counting those that repeat an earlier one.
const MOST_ROWS: usize = 1_000_000;
/// The index takes nine bits for each row and state.
const MOST_ROWS_TIMES_STATES: usize = 64_000_000;

pub(super) enum Entry {
    AnyOf(Vec<u8>),
    /// Has one value throughout the line.
    Bound(usize),
}

/// A number in [`Rows::sets`].
type SetId = u32;

#[derive(Clone, Copy)]
pub(in crate::rule::file) struct Outcome {
    pub state: u8,
    /// How far below the heading the line that matched is, if one did.
    #[cfg(any(test, feature = "app"))]
    pub line: Option<NonZeroU32>,
}

impl Outcome {
    pub(super) fn new(state: SetId, _line: Option<NonZeroU32>) -> Self {
        Self {
            state: state as u8,
            #[cfg(any(test, feature = "app"))]
            line: _line,
        }
    }
}

pub(super) struct Row {
    /// By place.
    pub inputs: [SetId; 9],
    pub outcome: Outcome,
}

pub(super) struct Rows {
    /// In the order that they are tried.
    pub rows: Vec<Row>,
    /// Each single state, then all of them, then the others. Each is sorted.
    pub sets: Vec<Vec<u8>>,
    /// The set of all states, which is also how many there are.
    pub any: SetId,
    ids: FxHashMap<Vec<u8>, SetId>,
    seen: FxHashSet<[SetId; 9]>,
    made: usize,
}

impl Rows {
    pub(super) fn new(last_state: u8) -> Self {
        let sets = Vec::from_iter((0..=last_state).map(|state| vec![state]).chain([(0..=last_state).collect()]));
        let (ids, any) = (sets.iter().cloned().zip(0..).collect(), SetId::from(last_state) + 1);
        Self { rows: Vec::new(), sets, any, ids, seen: FxHashSet::default(), made: 0 }
    }

    fn id_of(&mut self, states: &[u8]) -> SetId {
        let mut set = states.to_vec();
        set.sort_unstable();
        *self.ids.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as SetId - 1
        })
    }

    /// `entries` are the centre, the ring and the new state. The first of the `bound` variables changes fastest.
    pub(super) fn add_line(
        &mut self,
        entries: &[Entry],
        bound: &[&[u8]],
        settings: &Settings,
        line: Option<NonZeroU32>,
    ) -> Result<(), String> {
        let mut ids = Vec::from_iter(entries.iter().map(|entry| match entry {
            Entry::AnyOf(states) => self.id_of(states),
            Entry::Bound(_) => 0,
        }));
        for mut choice in 0..bound.iter().fold(1_usize, |all, values| all.saturating_mul(values.len())) {
            for (variable, values) in bound.iter().enumerate() {
                let uses = ids
                    .iter_mut()
                    .zip(entries)
                    .filter(|(_, entry)| matches!(entry, Entry::Bound(own) if *own == variable));
                uses.for_each(|(id, _)| *id = values[choice % values.len()].into());
                choice /= values.len();
            }
            let [centre, ref ring @ .., state] = ids[..] else { unreachable!("a line has at least four entries") };
            let mut add = |ring: &mut dyn Iterator<Item = SetId>| {
                let mut inputs = [self.any; 9];
                inputs[4] = centre;
                settings.ring.places.iter().zip(ring).for_each(|(&place, id)| inputs[place] = id);
                self.add_row(Row { inputs, outcome: Outcome::new(state, line) })
            };
            match &settings.symmetry {
                Symmetry::Images(images) => {
                    images.iter().try_for_each(|image| add(&mut image.iter().map(|&place| ring[place])))?;
                }
                Symmetry::EveryOrder => {
                    let mut ring = ring.to_vec();
                    ring.sort_unstable();
                    while add(&mut ring.iter().copied()).map(|()| advance_order(&mut ring))? {}
                }
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: Row) -> Result<(), String> {
        let most = MOST_ROWS.min(MOST_ROWS_TIMES_STATES / self.any as usize);
        self.made += 1;
        if self.made > most {
            return Err(format!(
                "with its symmetries and bound variables written out, the table passes the limit of {} transitions",
                grouped(most)
            ));
        }
        self.rows.extend(self.seen.insert(row.inputs).then_some(row));
        Ok(())
    }
}

/// Goes on to the next distinct order, as a dictionary would list them. False after the last.
fn advance_order(items: &mut [SetId]) -> bool {
    let Some(at) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    items[at + 1..].reverse();
    let larger = at + 1 + items[at + 1..].partition_point(|&item| item <= items[at]);
    items.swap(at, larger);
    true
}
