//! The window's search: on one thread, for a while at a time, and with a record from which it can go on.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::searcher::Searcher;
use super::soups::Soups;
use super::symmetry::SoupSymmetry;
use super::tally::{EarlyResults, Find, LongLived, Tally, UnsettledSoup};
use super::threads::Search;
use super::watch::Unsettled;
use crate::analysis::AnalysisError;
use crate::analysis::physics::Physics;
use crate::analysis::shape::Periodic;
use crate::clock::Instant;
use crate::geometry::Point;
use crate::rule::Rule;

/// A search stops by itself at whichever of these comes first.
const SOUPS: u64 = 100_000;
const TIME: Duration = Duration::from_secs(60);
/// A longer wait for a soup is taken to mean that the search was held.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// No find of a record that was really written comes near it.
const LONGEST_PERIOD: u32 = 1 << 20;

/// What a search has found, as plain data. Soups are known by their numbers, so what a number stands for must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SearchRecord {
    soups: u64,
    finds: Vec<FindRecord>,
    unlisted: u64,
    /// Whether there is no more room for still lifes, for oscillators and for spaceships.
    is_full: [bool; 3],
    /// Each soup with its lifespan.
    longest: Vec<(u64, u32)>,
    /// For each reason, how many, and the first few.
    unsettled: [(u64, Vec<u64>); 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FindRecord {
    count: u64,
    soup: u64,
    period: u32,
    /// Column, row and state.
    cells: Vec<(u16, u16, u8)>,
}

impl Search {
    /// The same for everyone, so a soup's number means the same as on the command line.
    pub(crate) fn for_window(rule: &Rule) -> Result<Self, AnalysisError> {
        Ok(Self { soups: Soups::new(rule, 0, SoupSymmetry::default())?, tally: Tally::small() })
    }

    /// Reports now and then how far it has come, from 0 to 1.
    pub(crate) async fn go_on(&mut self, mut report: impl FnMut(&Self, f32)) {
        let (mut searcher, mut early) = (Searcher::new(&self.soups), EarlyResults::default());
        let (first, is_out_of_time) = (self.tally.soups, AtomicBool::new(false));
        let numbers = (first..first.saturating_add(SOUPS)).take_while(|_| !is_out_of_time.load(Ordering::Relaxed));
        let (mut last_result, mut time, mut next_report) = (Instant::now(), Duration::ZERO, BETWEEN_REPORTS / 2);
        let run = searcher.run(numbers, |result| {
            self.tally.add(result, &mut early);
            let now = Instant::now();
            time += (now - std::mem::replace(&mut last_result, now)).min(LONGEST_WAIT);
            is_out_of_time.store(time >= TIME, Ordering::Relaxed);
            if time >= next_report {
                next_report = time + BETWEEN_REPORTS;
                let share = (self.tally.soups - first) as f32 / SOUPS as f32;
                report(self, share.max(time.div_duration_f32(TIME)).min(1.0));
            }
        });
        run.await;
    }

    pub(crate) fn record(&self) -> SearchRecord {
        let Tally { soups, unlisted, longest, unsettled, unsettled_counts, .. } = &self.tally;
        let find = |find: &Find| FindRecord {
            count: find.count,
            soup: find.soup,
            period: find.identity.kind.period().unwrap_or(1),
            cells: find.cells.iter().map(|&(cell, state)| (cell.x as u16, cell.y as u16, state)).collect(),
        };
        let given_up = |reason: Unsettled| {
            let listed = unsettled.iter().filter(|listed| listed.reason == reason);
            (unsettled_counts[reason as usize], listed.map(|listed| listed.soup).collect())
        };
        SearchRecord {
            soups: *soups,
            finds: self.tally.finds.iter().map(find).collect(),
            unlisted: *unlisted,
            is_full: self.tally.room.map(|room| room == 0),
            longest: longest.iter().map(|long| (long.soup, long.generations)).collect(),
            unsettled: Unsettled::ALL.map(given_up),
        }
    }

    /// Every find is run again. `None` if one is not what the record says, as under another rule.
    pub(crate) async fn with_record(mut self, record: SearchRecord) -> Option<Self> {
        let (physics, tally) = (Physics::new(&self.soups.rule, 0), &mut self.tally);
        for FindRecord { count, soup, period, cells } in record.finds {
            let cells = Vec::from_iter(cells.iter().map(|&(x, y, state)| (Point::new(x.into(), y.into()), state)));
            let is_sane = (1..=LONGEST_PERIOD).contains(&period)
                && !cells.is_empty()
                && cells.iter().all(|(_, state)| (1..=physics.rule.states().last()).contains(state));
            is_sane.then_some(())?;
            let identity = Periodic::of(&cells, period, &physics).await?.identity;
            tally.keep(Find { identity, count, soup, cells });
        }
        (tally.soups, tally.unlisted) = (record.soups, record.unlisted);
        for (room, is_full) in tally.room.iter_mut().zip(record.is_full) {
            *room *= usize::from(!is_full);
        }
        tally.longest = record.longest.iter().map(|&(soup, generations)| LongLived { soup, generations }).collect();
        for (reason, (count, soups)) in Unsettled::ALL.into_iter().zip(record.unsettled) {
            tally.unsettled_counts[reason as usize] = count;
            tally.unsettled.extend(soups.into_iter().map(|soup| UnsettledSoup { soup, reason }));
        }
        tally.unsettled.sort_by_key(|listed| listed.soup);
        Some(self)
    }
}
