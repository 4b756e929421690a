//! Runs worlds on the engine, in slices and within limits.

use std::time::Duration;

use web_time::Instant;

use super::input::{MOST_CELLS, count};
use crate::engine::memory::MEGABYTE;
use crate::engine::{Cells, Engine, Pacing, Universe};
use crate::format::Pattern;
use crate::rule::Rule;
use crate::task::Pace;

const SLICE: Duration = Duration::from_millis(1);
const MEMORY: usize = 256 * MEGABYTE;
/// A soup starts with many more cells than it ends with.
const MOST_CELLS_AT_FIRST: usize = 8 * MOST_CELLS;

/// How long a world is given to settle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub generations: u32,
    /// Of the engine's work, however that is spread out.
    pub time: Duration,
    /// The world may not grow past this.
    pub cells: usize,
}

impl Limits {
    pub(crate) const USUAL: Self = Self { generations: 100_000, time: Duration::from_secs(20), cells: MOST_CELLS };
}

/// Its methods give `None` at a limit.
pub(super) struct Runner {
    pub rule: Rule,
    time_left: Duration,
    most_cells: usize,
    pace: Pace,
}

impl Runner {
    pub(super) fn new(pattern: &Pattern, limits: Limits) -> Self {
        let most_cells = count(&pattern.cells).min(MOST_CELLS_AT_FIRST).max(limits.cells);
        Self { rule: pattern.rule.clone(), time_left: limits.time, most_cells, pace: Pace::default() }
    }

    pub(super) fn start(&self, cells: &Cells, generation: u128) -> Option<Universe> {
        if count(cells) > self.most_cells {
            return None;
        }
        let mut universe = Universe::with_cells(self.rule.clone(), generation, cells).ok()?;
        universe.set_memory_limit(MEMORY);
        // The steps are short and the world is looked at between them, which leaves HashLife nothing to gain.
        universe.force_engine(Some(Engine::Tiles)).ok()?;
        Some(universe)
    }

    /// Gives the population afterwards.
    pub(super) async fn advance(&mut self, universe: &mut Universe, generations: u32) -> Option<usize> {
        let mut left = u128::from(generations);
        loop {
            let start = Instant::now();
            left -= universe.advance_until(left, Some(start + SLICE), Pacing::Jump).ok()?;
            let population = universe.population().to_f64() as usize;
            self.charge(start).await?;
            if population > self.most_cells {
                return None;
            }
            if left == 0 {
                return Some(population);
            }
        }
    }

    /// Notes the work that has been done since `start`, without a pause.
    pub(super) async fn charge(&mut self, start: Instant) -> Option<()> {
        let spent = start.elapsed();
        self.time_left = self.time_left.saturating_sub(spent);
        // A browser's clock is too coarse to see a short step.
        self.pace.spend(spent.min(SLICE).as_nanos() as usize + 1000).await;
        (!self.time_left.is_zero()).then_some(())
    }

    pub(super) async fn later(&mut self, cells: &Cells, generation: u128, generations: u32) -> Option<Cells> {
        let mut universe = self.start(cells, generation)?;
        self.advance(&mut universe, generations).await?;
        Some(universe.cells())
    }
}
