//! The tile engine: the plane as sparse tiles, of which only the restless ones are stepped.
//!
//! Call a cell *settled* when it is as it was two generations ago. If a tile and its halo are settled, then for the
//! next `HALO` generations the tile can only repeat its last two, which it keeps. So it sleeps, at no cost, until a
//! neighbour reports an unsettled cell within the halo. Still lifes and period-2 oscillators are both settled.
//!
//! In the same way, if a pass has left a tile and its halo as they were, another of that length can only do so again.
//! So while long passes follow each other, all tiles whose periods divide the length sleep too.

mod block_job;
mod block_pass;
mod edge_window;
mod exchange;
mod id_set;
mod pass;
mod pass_length;
mod period;
mod store;
mod sums_job;
mod waking;
mod wide_job;

use self::block_pass::BlockPass;
use self::id_set::IdSet;
use self::pass::{PassContext, PassOutcome, TilePass};
use self::pass_length::{PassCounts, PassLength};
use self::period::PeriodSearch;
use self::store::{Tile, TileStore, VOID};
use self::waking::{UnsettledTiles, try_to_wake, wake_or_add};
use super::kernel::{CompiledRule, Kernel};
use super::raster::Raster;
use super::step_request::StepRequest;
use super::tile::{self, HALO, LONG_VISITS, SIDE, TileKey};
use super::{LimitError, Population, threads};
use crate::geometry::{Point, Rect};
use crate::rule::{Edges, Rule};
use crate::task::has_passed;

/// Tiles stepped between looks at the clock, which in a tiny world costs as much as a pass.
const TILES_PER_CLOCK_CHECK: usize = 64;
/// Of a tile, in times Conway's rule, at the least.
const COST_OF_BLOCKS: usize = 5;
/// Tiles that can be read in order in the time that finding one by its key takes.
const TILES_PASSED_PER_LOOKUP: usize = 8;

#[derive(Debug)]
pub(super) struct TileEngine {
    store: TileStore,
    method: TileStepMethod,
    /// The whole world, if empty space changes.
    restless_space: Option<Rect>,
    kernel: Kernel,
    longest_pass: u32,
    pass_length: PassLength,
    generation: u128,
    unsettled: UnsettledTiles,
    /// Drained as a pass begins. A long pass fills it for the next.
    awake: IdSet,
    pass: TilePass,
    outcome: PassOutcome,
    /// The length of the last pass, if it was one of the [`LONG_VISITS`]. An edit or a new pass clears it.
    last_long_pass: Option<u32>,
    /// `None` without edges, where a world that repeats is HashLife's.
    period_search: Option<PeriodSearch>,
    /// Whether edits since the last pass may have left tiles that hold nothing.
    was_edited: bool,
}

#[derive(Debug)]
enum TileStepMethod {
    Kernel(CompiledRule),
    Blocks(Box<BlockPass>),
}

impl TileEngine {
    pub(super) fn new(rule: &Rule, kernel: Kernel, generation: u128) -> Self {
        let method = match kernel.compile(rule) {
            Some(compiled) => TileStepMethod::Kernel(compiled),
            None => TileStepMethod::Blocks(Box::new(BlockPass::new(rule))),
        };
        let is_kernel = matches!(method, TileStepMethod::Kernel(_));
        let range = if is_kernel { rule.range() as usize } else { 1 };
        Self {
            store: TileStore::new(rule.edges(), rule.states().planes(), range),
            method,
            restless_space: rule.edges().finite_area().filter(|_| is_kernel && rule.needs_edges()),
            kernel,
            longest_pass: edge_window::longest_pass(rule.edges(), range) as u32,
            pass_length: PassLength::default(),
            generation,
            unsettled: UnsettledTiles::default(),
            awake: IdSet::default(),
            pass: TilePass::default(),
            outcome: PassOutcome::default(),
            last_long_pass: None,
            period_search: (rule.edges() != Edges::NONE).then(PeriodSearch::default),
            was_edited: false,
        }
    }

    pub(super) fn generation(&self) -> u128 {
        self.generation
    }

    /// Which of each tile's two phases is the present.
    fn phase(&self) -> usize {
        self.generation as usize % 2
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.period_search.as_ref().map_or(0, PeriodSearch::bytes)
    }

    pub(super) fn may_hold_garbage(&self) -> bool {
        self.was_edited
    }

    pub(super) fn population(&self) -> Population {
        u128::from(self.store.occupied().map(|tile| u64::from(tile.counts(self.phase()).total())).sum::<u64>()).into()
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        tile::bounds(self.store.occupied().map(|tile| (tile.key, tile.phases.get(self.phase()))))
    }

    pub(super) fn state(&self, cell: Point) -> u8 {
        let (key, column, row) = TileKey::locate(cell);
        let planes = self.store.find(key).into_iter().flat_map(|tile| tile.phases.get(self.phase()));
        planes.rev().fold(0, |state, rows| state << 1 | (rows.0[row] >> (HALO + column) & 1) as u8)
    }

    /// Looks up the tiles in view or passes over all tiles, whichever is less work.
    pub(super) fn sample<'a>(&'a self, raster: &mut Raster) {
        let area = raster.area();
        let phase = self.phase();
        let in_view = (area.width / SIDE as i128 + 2).saturating_mul(area.height / SIDE as i128 + 2);
        let parts = |tile: &'a Tile| (tile.key, tile.phases.get(phase), move || tile.counts(phase));
        if in_view < (self.store.len() / TILES_PASSED_PER_LOOKUP) as i128 {
            raster.add_tiles(TileKey::covering(area).filter_map(|key| self.store.find(key)).map(parts));
        } else {
            raster.add_tiles(self.store.occupied().map(parts));
        }
    }

    pub(super) fn advance(
        &mut self,
        StepRequest { goal, deadline, memory, .. }: StepRequest,
    ) -> Result<(), LimitError> {
        self.store.limit = memory;
        let cost = if let TileStepMethod::Kernel(rule) = &self.method { rule.cost() } else { COST_OF_BLOCKS };
        threads::in_pool(self.unsettled.ids().len() * cost, || {
            let mut since_clock_check = 0;
            while self.generation < goal {
                if self.unsettled.ids().is_empty() {
                    self.generation = goal;
                    break;
                }
                let remaining = goal - self.generation;
                let period = self.known_period().filter(|&period| period <= remaining);
                match &mut self.period_search {
                    Some(search) if search.is_reading_the_world() => {
                        search.work(&self.store, self.generation);
                        since_clock_check += TILES_PER_CLOCK_CHECK;
                    }
                    _ if let Some(period) = period => self.generation = goal - remaining % period,
                    _ => since_clock_check += cost * self.work_on_pass(remaining)?,
                }
                if since_clock_check >= TILES_PER_CLOCK_CHECK {
                    since_clock_check = 0;
                    if has_passed(deadline) {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    /// An even number of generations after which every cell is as it was.
    fn known_period(&self) -> Option<u128> {
        let of_last_pass = self.last_long_pass.filter(|_| self.outcome.changed == 0).map(u128::from);
        of_last_pass.or_else(|| self.period_search.as_ref()?.period())
    }

    /// Works on one slice of a pass of at most this many generations, and returns the number of tiles in it.
    fn work_on_pass(&mut self, most_generations: u128) -> Result<usize, LimitError> {
        // What fits in one pass is never split in two.
        let wanted =
            if most_generations <= HALO as u128 { most_generations as usize } else { self.pass_length.generations() };
        let generations = self.longest_pass.min(wanted as u32);
        let phase = self.phase();
        if matches!(self.method, TileStepMethod::Kernel(_))
            && !(1..=generations).contains(&self.pass.generations_under_way())
        {
            self.begin_pass(generations)?;
        }
        match &mut self.method {
            TileStepMethod::Kernel(rule) => {
                let awake = self.awake.share(self.store.all().len());
                let context = PassContext { store: &self.store, kernel: self.kernel, rule, phase, awake };
                let stepped = self.pass.work(&context);
                if self.pass.is_finished() {
                    self.commit_pass();
                }
                Ok(stepped)
            }
            TileStepMethod::Blocks(pass) => {
                let progress = pass.work(&mut self.store, &mut self.unsettled, self.kernel, phase)?;
                if let Some(tiles) = progress.tiles_in_finished_pass {
                    self.note_finished_pass(1, tiles);
                }
                Ok(progress.tiles_in_slice)
            }
        }
    }

    fn commit_pass(&mut self) {
        let visited = self.pass.tiles().len();
        self.outcome.changed = 0;
        let generations = self.pass.commit(&mut self.store, &mut self.outcome);
        self.unsettled.append(&mut self.outcome.newly_unsettled);
        self.last_long_pass = LONG_VISITS.contains(&(generations as usize)).then_some(generations);
        if generations as usize == self.pass_length.generations() {
            let unsettled = self.unsettled.ids().len();
            self.pass_length.note_pass(PassCounts { visited, changed: self.outcome.changed, unsettled });
        }
        self.note_finished_pass(generations, visited);
    }

    fn note_finished_pass(&mut self, generations: u32, tiles: usize) {
        self.generation += u128::from(generations);
        self.was_edited = false;
        if let Some(search) = &mut self.period_search {
            search.note_pass(tiles, &self.store, self.generation);
        }
    }

    fn abandon_pass(&mut self) {
        if self.pass.generations_under_way() > 0 {
            // Some may have been added just for it.
            self.outcome.empty.extend(self.pass.tiles());
        }
        self.pass.abandon();
        if let TileStepMethod::Blocks(pass) = &mut self.method {
            pass.abandon();
        }
    }

    fn begin_pass(&mut self, generations: u32) -> Result<(), LimitError> {
        self.abandon_pass();
        if let Err(limit) = self.wake_tiles(generations) {
            // Some of those that were woken have been added just for this pass.
            let empty = &mut self.outcome.empty;
            self.awake.drain(|id| empty.push(id));
            empty.sort_unstable();
            empty.dedup();
            empty.retain(|&id| id != VOID);
            return Err(limit);
        }
        for id in self.outcome.empty.drain(..) {
            let tile = &self.store[id];
            if !self.awake.contains(id) && tile.is_empty && tile.unsettled.is_empty() {
                self.store.remove_empty(id);
            }
        }
        self.pass.begin(generations);
        self.awake.drain(|id| {
            if id != VOID {
                self.pass.add(id);
            }
        });
        Ok(())
    }

    /// Wakes every tile that a pass of this length may change, adding those that do not exist yet.
    fn wake_tiles(&mut self, generations: u32) -> Result<(), LimitError> {
        let left_to_wake = &mut self.outcome.left_to_wake;
        // A long pass has already woken, or left to wake, all that another of its own length needs.
        if self.last_long_pass.take() != Some(generations) {
            left_to_wake.clear();
            self.awake.clear();
            self.unsettled.drop_settled(&mut self.store);
            let awake = self.awake.share(self.store.all().len());
            for &id in self.unsettled.ids() {
                let tile = &self.store[id];
                if !try_to_wake(tile, tile.unsettled, awake) {
                    left_to_wake.push((id, tile.unsettled));
                }
            }
        }
        for (id, directions) in left_to_wake.drain(..) {
            wake_or_add(&mut self.store, id, directions, &mut self.awake)?;
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn stored_and_stepped(&self) -> (usize, usize) {
        (self.store.len(), self.pass.tiles().count())
    }
}
