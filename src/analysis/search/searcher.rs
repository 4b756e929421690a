//! One thread's share of a search.

use std::sync::Arc;

use super::ash::AshSorter;
use super::soups::Soups;
use super::stepper::Stepper;
use super::watch::{Advice, Patience, Unsettled, Watch};
use crate::analysis::cell_list::Coordinate;
use crate::analysis::shape::Periodic;
use crate::task::Pace;

/// What became of a soup.
pub(super) struct SoupResult {
    pub number: u64,
    /// Its lifespan, if it settled.
    pub ending: Result<u32, Unsettled>,
    /// Each kind, with its count. Of a soup that has not settled, what stood alone in it counts once.
    pub objects: Vec<(Arc<Periodic>, u32)>,
}

pub(super) struct Searcher {
    soups: Soups,
    pub patience: Patience,
    /// Whether to look for objects in soups that do not settle.
    pub wants_strays: bool,
    stepper: Stepper,
    sorter: AshSorter,
    /// For each of the stepper's slots, with its soup's number.
    watches: Vec<(Option<u64>, Watch)>,
    cells: Vec<Coordinate>,
}

impl Searcher {
    pub(super) fn new(soups: &Soups) -> Self {
        let (stepper, sorter) = (Stepper::new(soups), AshSorter::new(&soups.rule));
        let watches = (0..stepper.slots()).map(|_| Default::default()).collect();
        let (soups, patience) = (soups.clone(), Patience::FULL);
        Self { soups, patience, wants_strays: true, stepper, sorter, watches, cells: Vec::new() }
    }

    #[cfg(any(test, feature = "app"))]
    pub(super) fn soups_at_once(&self) -> usize {
        self.watches.len()
    }

    /// Runs the soups with these numbers. They may end in another order.
    pub(super) async fn run(&mut self, numbers: impl Iterator<Item = u64>, mut report: impl FnMut(SoupResult)) {
        let (mut numbers, mut pace) = (numbers.fuse(), Pace::default());
        loop {
            for (slot, (number, watch)) in self.watches.iter_mut().enumerate().filter(|(_, (soup, _))| soup.is_none()) {
                *number = numbers.next();
                if let Some(number) = *number {
                    self.stepper.start(slot, &self.soups, number);
                    watch.restart(self.stepper.population(slot));
                    pace.spend(10 * self.soups.area() as usize).await;
                }
            }
            if self.watches.iter().all(|(number, _)| number.is_none()) {
                return;
            }
            self.stepper.advance(&mut pace).await;
            for slot in 0..self.watches.len() {
                let (Some(number), watch) = &mut self.watches[slot] else { continue };
                let (number, population) = (*number, self.stepper.population(slot));
                let advice = watch.note(population, self.stepper.is_asleep(slot), self.soups.area(), self.patience);
                if !matches!(advice, Advice::GoOn)
                    && let Some(result) = self.conclude(slot, number, advice).await
                {
                    self.watches[slot].0 = None;
                    self.stepper.stop(slot);
                    report(result);
                }
            }
        }
    }

    async fn conclude(&mut self, slot: usize, number: u64, advice: Advice) -> Option<SoupResult> {
        let (ending, mut shapes) = match advice {
            Advice::GoOn => return None,
            Advice::GiveUp(why) if !self.wants_strays => (Err(why), Vec::new()),
            Advice::GiveUp(why) => {
                self.stepper.list(slot, &mut self.cells);
                (Err(why), self.sorter.strays(&self.cells).await)
            }
            Advice::Look(thoroughness) => {
                self.stepper.list(slot, &mut self.cells);
                let shapes = self.sorter.objects(&self.cells, thoroughness).await?;
                (Ok(self.watches[slot].1.lifespan()), shapes)
            }
        };
        shapes.sort_by(|one, other| one.identity.apgcode.cmp(&other.identity.apgcode));
        let kinds = shapes.chunk_by(|one, other| one.identity.apgcode == other.identity.apgcode);
        let objects = kinds.map(|same| (same[0].clone(), if ending.is_ok() { same.len() as u32 } else { 1 })).collect();
        Some(SoupResult { number, ending, objects })
    }
}
