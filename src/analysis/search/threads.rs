//! A search on all cores.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::searcher::{Searcher, SoupResult};
use super::soups::Soups;
use super::symmetry::SoupSymmetry;
use super::tally::{EarlyResults, Find, LongLived, Tally, UnsettledSoup};
use crate::analysis::AnalysisError;
use crate::engine::on_every_thread;
use crate::format::Pattern;
use crate::rule::Rule;
use crate::task;

/// A soup search: runs random soups under a rule, and counts the objects that they leave.
///
/// The same seed gives the same results on any machine and any number of threads. The rule's edges are ignored.
///
/// ```
/// let mut search = lifescope::Search::new(&"B36/S23".parse()?, 1)?;
/// search.run(200);
/// let finds = search.finds();
/// assert_eq!(finds[0].identity.name, Some("Block"));
///
/// let ship = finds.iter().find(|find| find.identity.speed().is_some()).unwrap();
/// let (glider, its_soup) = (search.object(ship), search.soup(ship.soup));
/// assert_eq!(glider.live_cells().count(), 5);
/// println!("{}", its_soup.write(lifescope::Format::Rle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) soups: Soups,
    pub(crate) tally: Tally,
}

impl Search {
    /// Of soups with no symmetry.
    pub fn new(rule: &Rule, seed: u64) -> Result<Self, AnalysisError> {
        Self::with_symmetry(rule, seed, SoupSymmetry::default())
    }

    /// The symmetry must suit the rule's grid.
    pub fn with_symmetry(rule: &Rule, seed: u64, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        Ok(Self { soups: Soups::new(rule, seed, symmetry)?, tally: Tally::large() })
    }

    /// Runs this many more soups, on all the threads of rayon's current pool.
    pub fn run(&mut self, soups: u64) {
        self.run_watched(soups, &AtomicBool::new(false), |_| {});
    }

    /// Once `stop` is set, only the soups that have begun are finished.
    pub(crate) fn run_watched(&mut self, count: u64, stop: &AtomicBool, watch: impl FnMut(&Tally) + Send) {
        let (next, end) = (AtomicU64::new(self.tally.soups), self.tally.soups.saturating_add(count));
        let shared = Mutex::new((&mut self.tally, EarlyResults::default(), watch));
        on_every_thread(|| {
            let take = || (!stop.load(Ordering::Relaxed)).then(|| next.fetch_add(1, Ordering::Relaxed));
            let numbers = std::iter::from_fn(take).take_while(|&number| number < end);
            let mut results = Vec::new();
            task::finish(Searcher::new(&self.soups).run(numbers, |result| {
                results.push(result);
                // A thread that would have to wait hands them in with its next.
                if let Ok(mut shared) = shared.try_lock() {
                    hand_in(&mut results, &mut shared);
                }
            }));
            hand_in(&mut results, &mut shared.lock().unwrap_or_else(PoisonError::into_inner));
        });
    }

    /// How many have been run. They are numbered from 0.
    pub fn soups_run(&self) -> u64 {
        self.tally.soups
    }

    /// The commonest first. New kinds are no longer added once the still lifes, the oscillators or the spaceships hold
    /// half a million cells.
    pub fn finds(&self) -> Vec<&Find> {
        self.tally.finds()
    }

    /// The ten that took longest to settle, the longest first.
    pub fn longest_lived(&self) -> &[LongLived] {
        &self.tally.longest
    }

    /// How many soups did not settle.
    pub fn unsettled_count(&self) -> u64 {
        self.tally.unsettled_counts.iter().sum()
    }

    /// Those soups, up to the first 1,000 for each reason.
    pub fn unsettled(&self) -> &[UnsettledSoup] {
        &self.tally.unsettled
    }

    /// The soup with this number, at generation 0.
    pub fn soup(&self, number: u64) -> Pattern {
        self.soups.soup(number)
    }

    /// One of this search's finds, ready to run.
    pub fn object(&self, find: &Find) -> Pattern {
        let last = self.soups.rule.states().last();
        let mut pattern = self.soups.pattern(find.cells.iter().map(|&(cell, state)| (cell, state.min(last))));
        pattern.description.name = find.identity.name.map(str::to_owned).or_else(|| find.identity.apgcode.clone());
        pattern
    }
}

fn hand_in(results: &mut Vec<SoupResult>, (tally, early, watch): &mut (&mut Tally, EarlyResults, impl FnMut(&Tally))) {
    results.drain(..).for_each(|result| tally.add(result, early));
    watch(tally);
}
