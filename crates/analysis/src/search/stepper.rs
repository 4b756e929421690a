//! Runs a search's soups: several at once where the rule allows, and otherwise one at a time on the engine.

use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::memory::DEFAULT_LIMIT;
use lifescope_core::engine::{Engine, LimitError, Pacing, SmallWorlds, Universe};
use lifescope_core::geometry::Point;
use lifescope_core::task::YieldTimer;

use super::memory::ThreadMemory;
use super::soups::SoupGenerator;
use crate::common::cell_list::{PackedCell, pack, with_state};

/// The generations between two looks at a soup's population. It is a multiple of the commonest periods.
pub(super) const STRIDE: u32 = 12;
const SLICE: Duration = Duration::from_millis(1);

pub(super) enum SoupStepper {
    Small(Box<SmallWorlds>),
    /// Empty if its soup has met a limit of the engine's.
    Engine(Option<Box<Universe>>),
}

impl SoupStepper {
    pub(super) fn new(soups: &SoupGenerator, share: ThreadMemory) -> Self {
        SmallWorlds::new(&soups.rule, share.soups_at_once)
            .map_or(Self::Engine(None), |small| Self::Small(Box::new(small)))
    }

    pub(super) fn slots(&self) -> usize {
        if let Self::Small(small) = self { small.worlds.len() } else { 1 }
    }

    pub(super) fn start(&mut self, slot: usize, soups: &SoupGenerator, number: u64, share: ThreadMemory) {
        match self {
            Self::Small(small) => small.worlds[slot].fill(soups.width(), &soups.states(number)),
            Self::Engine(world) => {
                *world = on_tiles(soups, number).ok();
                if let Some(universe) = world {
                    universe.set_memory_share(share.bytes.min(DEFAULT_LIMIT));
                }
            }
        }
    }

    pub(super) fn stop(&mut self, slot: usize) {
        match self {
            Self::Small(small) => small.worlds[slot].clear(),
            Self::Engine(world) => *world = None,
        }
    }

    /// Every soup, by a stride.
    pub(super) async fn advance(&mut self, pace: &mut YieldTimer) {
        match self {
            Self::Small(small) => pace.spend(small.advance(STRIDE)).await,
            Self::Engine(world) => {
                let mut left = u128::from(STRIDE);
                while let Some(universe) = world.as_mut().filter(|_| left > 0) {
                    let start = Instant::now();
                    match universe.advance_until(left, Some(start + SLICE), Pacing::Jump) {
                        Ok(done) => left -= done,
                        Err(_) => *world = None,
                    }
                    // A browser's clock is too coarse to see a short step.
                    pace.spend(start.elapsed().as_nanos().min(SLICE.as_nanos()) as usize + 20_000).await;
                }
            }
        }
    }

    pub(super) fn population(&self, slot: usize) -> u32 {
        match self {
            Self::Small(small) => small.worlds[slot].population(),
            Self::Engine(world) => world.as_ref().map_or(u32::MAX, |universe| universe.population().to_f64() as u32),
        }
    }

    /// The most there can be, if the engine has met its limit.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Small(small) => small.bytes(),
            Self::Engine(world) => world.as_ref().map_or(usize::MAX, |universe| universe.bytes()),
        }
    }

    /// Whether the soup is known to have settled.
    pub(super) fn is_asleep(&self, slot: usize) -> bool {
        matches!(self, Self::Small(small) if small.worlds[slot].is_asleep())
    }

    /// In reading order.
    pub(super) fn list(&self, slot: usize, cells: &mut Vec<PackedCell>) {
        cells.clear();
        let mut add = |cell: Point, state: u8| cells.push(with_state(pack(cell), state));
        match self {
            Self::Small(small) => {
                small.worlds[slot].visit_cells(|x, y, state| add(Point::new(x.into(), y.into()), state));
            }
            Self::Engine(Some(universe)) => {
                for (cell, state) in universe.cells().states() {
                    add(cell, state);
                }
            }
            Self::Engine(None) => {}
        }
        cells.sort_unstable();
    }
}

fn on_tiles(soups: &SoupGenerator, number: u64) -> Result<Box<Universe>, LimitError> {
    let mut universe = soups.soup(number).to_universe()?;
    universe.force_engine(Some(Engine::Tiles))?;
    Ok(Box::new(universe))
}
