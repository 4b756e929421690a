//! A search and its results, and running it on all cores.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use lifescope_core::engine::{LimitError, on_every_thread, thread_count};
use lifescope_core::format::Pattern;
use lifescope_core::rule::Rule;
use lifescope_core::task;
use serde::{Deserialize, Serialize};

use super::memory::MemoryPlan;
use super::searcher::{SoupResult, SoupRunner};
use super::soups::SoupGenerator;
use super::symmetry::SoupSymmetry;
use super::tally::{Find, LongLived, OutOfOrderResults, SearchTally, UnsettledSoup};
use crate::AnalysisError;

/// A soup search: runs random soups under a rule, and counts the objects that they leave.
///
/// The same seed gives the same results on any machine and any number of threads. The rule's edges are ignored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    pub soups: SoupGenerator,
    pub tally: SearchTally,
}

impl Search {
    /// Of soups with no symmetry.
    pub fn new(rule: &Rule, seed: u64) -> Result<Self, AnalysisError> {
        Self::with_symmetry(rule, seed, SoupSymmetry::default())
    }

    /// The symmetry must suit the rule's grid.
    pub fn with_symmetry(rule: &Rule, seed: u64, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        Ok(Self { soups: SoupGenerator::new(rule, seed, symmetry)?, tally: SearchTally::for_command_line(usize::MAX) })
    }

    /// Of Catagolue's soups for this text with 0 after it, then 1, and so on.
    pub fn of_text(rule: &Rule, text: &str, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        Ok(Self {
            soups: SoupGenerator::of_text(rule, text, symmetry)?,
            tally: SearchTally::for_command_line(usize::MAX),
        })
    }

    /// Before any soup is run, keeps the finds to their part of a memory limit, in bytes. Gives the rest, for the soups.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reserve_for_finds(&mut self, memory: usize) -> usize {
        self.tally = SearchTally::for_command_line(memory / 4);
        memory - memory / 4
    }

    /// Runs this many more soups, on all the threads of rayon's current pool.
    pub fn run(&mut self, soups: u64) {
        let run = self.run_watched(soups, usize::MAX, &AtomicBool::new(false), |_| {});
        debug_assert!(run.is_ok(), "there is no limit to meet");
    }

    /// Once `stop` is set, only the soups that have begun are finished. The soups keep within `memory`, in bytes, by
    /// running fewer at once. If one does not fit alone, the search ends with those before it.
    pub fn run_watched(
        &mut self,
        count: u64,
        memory: usize,
        stop: &AtomicBool,
        mut watch: impl FnMut(&SearchTally) + Send,
    ) -> Result<(), LimitError> {
        let end = self.tally.soups.saturating_add(count);
        let mut plan = MemoryPlan::new(&self.soups.rule, memory, thread_count());
        while let Err(limit) = self.run_until(end, plan, stop, &mut watch) {
            plan = plan.halved().ok_or(limit)?;
        }
        Ok(())
    }

    /// If a thread outgrows its share, its soups and all later ones are left uncounted.
    fn run_until(
        &mut self,
        end: u64,
        plan: MemoryPlan,
        stop: &AtomicBool,
        watch: impl FnMut(&SearchTally) + Send,
    ) -> Result<(), LimitError> {
        let next = AtomicU64::new(self.tally.soups);
        let threads_begun = AtomicUsize::new(0);
        let is_out_of_memory = AtomicBool::new(false);
        let shared = Mutex::new(ResultCollector { tally: &mut self.tally, early: OutOfOrderResults::default(), watch });
        on_every_thread(|| {
            if threads_begun.fetch_add(1, Ordering::Relaxed) >= plan.threads {
                return;
            }
            let goes_on = || !stop.load(Ordering::Relaxed) && !is_out_of_memory.load(Ordering::Relaxed);
            let take = || goes_on().then(|| next.fetch_add(1, Ordering::Relaxed));
            let numbers = std::iter::from_fn(take).take_while(|&number| number < end);
            let mut results = Vec::new();
            let mut searcher = SoupRunner::within(&self.soups, plan.share());
            task::finish(searcher.run(numbers, |result| {
                results.push(result);
                // A thread that would have to wait hands them in with its next.
                if let Ok(mut shared) = shared.try_lock() {
                    shared.hand_in(&mut results);
                }
            }));
            is_out_of_memory.fetch_or(searcher.is_out_of_memory, Ordering::Relaxed);
            shared.lock().unwrap_or_else(PoisonError::into_inner).hand_in(&mut results);
        });
        if is_out_of_memory.into_inner() { Err(LimitError::TooLarge) } else { Ok(()) }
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

/// Where all the threads bring their results.
struct ResultCollector<'a, F> {
    tally: &'a mut SearchTally,
    early: OutOfOrderResults,
    watch: F,
}

impl<F: FnMut(&SearchTally)> ResultCollector<'_, F> {
    fn hand_in(&mut self, results: &mut Vec<SoupResult>) {
        for result in results.drain(..) {
            self.tally.add(result, &mut self.early);
        }
        (self.watch)(self.tally);
    }
}
