//! What a search has found so far.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lifescope_core::geometry::Point;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::searcher::SoupResult;
use super::watch::Unsettled;
use crate::common::cell_list::{LiveCell, WIDEST_LIST, bounds, cell_from};
use crate::common::periodic_shape::PeriodicShape;
use crate::{Identity, Kind};

const LONGEST_LISTED: usize = 10;
/// What a find takes beside its cells, in times what a cell takes.
const OVERHEAD_IN_CELLS: usize = 10;

/// A kind of object that a search has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Find {
    /// It has an apgcode and a period. A spaceship's direction is that of [`Search::object`](super::Search::object).
    pub identity: Identity,
    /// How many there were. A soup that did not settle adds one at most.
    pub count: u64,
    /// The number of the first soup that made it.
    pub soup: u64,
    /// As that soup had it, with its corner at the origin, or beside it if the rule repeats every two cells.
    #[serde(deserialize_with = "cells_near_origin")]
    #[doc(hidden)]
    pub cells: Vec<LiveCell>,
}

fn cells_near_origin<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<LiveCell>, D::Error> {
    let cells = Vec::<LiveCell>::deserialize(deserializer)?;
    let is_sound = |&(Point { x, y }, state): &LiveCell| state != 0 && x.min(y) >= 0 && x.max(y) < WIDEST_LIST;
    if cells.is_empty() || !cells.iter().all(is_sound) {
        return Err(de::Error::custom("these are not the cells of a find"));
    }
    Ok(cells)
}

/// A soup that was slow to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LongLived {
    /// Its number.
    pub soup: u64,
    /// From which its population repeats, rounded up to a multiple of 12.
    pub generations: u32,
}

/// A soup that was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnsettledSoup {
    /// Its number.
    pub soup: u64,
    /// Why.
    pub reason: Unsettled,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct SearchTally {
    /// How many soups have been counted. They are those with the lowest numbers.
    pub soups: u64,
    /// In the order in which they were found.
    pub(super) finds: Vec<Find>,
    /// From an apgcode to its place in `finds`.
    #[serde(skip)]
    index_of: FxHashMap<String, usize>,
    /// The objects for whose kinds there was no room.
    pub unlisted: u64,
    /// The longest first.
    pub longest: Vec<LongLived>,
    /// The first of each reason.
    pub unsettled: Vec<UnsettledSoup>,
    /// By reason.
    pub unsettled_counts: [u64; 3],
    /// The cells that may still be kept of still lifes, of oscillators and of spaceships, so none crowds out another.
    pub(super) room: [usize; 3],
    most_unsettled: u64,
}

impl Serialize for SearchTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// The derived code, which `remote = "Self"` makes an inherent function, reads all but the index.
impl<'de> Deserialize<'de> for SearchTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tally = Self::deserialize(deserializer)?;
        let apgcodes = tally.finds.iter().map(|find| find.identity.apgcode.clone().unwrap_or_default());
        tally.index_of = apgcodes.zip(0..).collect();
        Ok(tally)
    }
}

/// Results that have come before their turn.
#[derive(Default)]
pub(super) struct OutOfOrderResults(BTreeMap<u64, SoupResult>);

impl SearchTally {
    /// For the command line. Its finds take at most `memory` bytes.
    pub(crate) fn for_command_line(memory: usize) -> Self {
        let room = (memory / 3 / size_of::<LiveCell>()).min(500_000);
        Self { room: [room; 3], most_unsettled: 1000, ..Self::default() }
    }

    /// For the window, which stores it and shows a picture of each find.
    pub fn for_window() -> Self {
        Self { room: [6000; 3], most_unsettled: 3, ..Self::default() }
    }

    /// For a part of the window's search. Whether there is room for a find is settled when the parts are put together.
    pub(super) fn for_batch(first_soup: u64) -> Self {
        Self { soups: first_soup, room: [usize::MAX; 3], ..Self::for_window() }
    }

    /// The commonest first.
    pub fn finds(&self) -> Vec<&Find> {
        let mut finds = Vec::from_iter(&self.finds);
        finds.sort_by_key(|find| (Reverse(find.count), &find.identity.apgcode));
        finds
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn kinds(&self) -> usize {
        self.finds.len()
    }

    /// Counts the soup as soon as all before it have been.
    pub(super) fn add(&mut self, result: SoupResult, early: &mut OutOfOrderResults) {
        early.0.insert(result.number, result);
        while let Some(result) = early.0.remove(&self.soups) {
            self.count(result);
        }
    }

    fn count(&mut self, SoupResult { number: soup, ending, objects }: SoupResult) {
        self.soups += 1;
        for (shape, count) in objects {
            let count = u64::from(count);
            match self.index_of.get(shape.identity.apgcode.as_deref().unwrap_or_default()) {
                Some(&index) => self.finds[index].count += count,
                None => self.keep(Find { identity: shape.identity.clone(), count, soup, cells: cells_of(&shape) }),
            }
        }
        match ending {
            Ok(generations) => self.rank(LongLived { soup, generations }),
            Err(reason) => {
                self.unsettled_counts[reason as usize] += 1;
                if self.unsettled_counts[reason as usize] <= self.most_unsettled {
                    self.unsettled.push(UnsettledSoup { soup, reason });
                }
            }
        }
    }

    /// Counts the batch whose soups come next.
    pub(super) fn append(&mut self, batch: Self) {
        self.soups = batch.soups;
        for find in batch.finds {
            match self.index_of.get(find.identity.apgcode.as_deref().unwrap_or_default()) {
                Some(&index) => self.finds[index].count += find.count,
                None => self.keep(find),
            }
        }
        for long_lived in batch.longest {
            self.rank(long_lived);
        }
        for given_up in batch.unsettled {
            let listed = self.unsettled.iter().filter(|listed| listed.reason == given_up.reason).count();
            if (listed as u64) < self.most_unsettled {
                self.unsettled.push(given_up);
            }
        }
        for (count, more) in self.unsettled_counts.iter_mut().zip(batch.unsettled_counts) {
            *count += more;
        }
    }

    fn rank(&mut self, soup: LongLived) {
        let rank = self.longest.partition_point(|other| other.generations >= soup.generations);
        self.longest.insert(rank, soup);
        self.longest.truncate(LONGEST_LISTED);
    }

    /// Adds a new kind, if there is room. What finds none never will, so every count that is kept is whole.
    pub(super) fn keep(&mut self, find: Find) {
        let room = match find.identity.kind {
            Kind::StillLife => &mut self.room[0],
            Kind::Oscillator { .. } => &mut self.room[1],
            _ => &mut self.room[2],
        };
        match room.checked_sub(find.cells.len() + OVERHEAD_IN_CELLS) {
            Some(left) => {
                *room = left;
                self.index_of.insert(find.identity.apgcode.clone().unwrap_or_default(), self.finds.len());
                self.finds.push(find);
            }
            None => {
                // A smaller phase of it might fit later.
                *room = 0;
                self.unlisted += find.count;
            }
        }
    }
}

fn cells_of(shape: &PeriodicShape) -> Vec<LiveCell> {
    let from = |origin: Point| shape.cells.iter().map(move |&cell| cell_from(origin, cell));
    let corner = bounds(from(Point::default())).expect("an object has cells").corner();
    from(shape.repetition.remainder(corner) - corner).collect()
}
