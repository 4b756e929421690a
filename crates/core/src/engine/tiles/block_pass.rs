//! One generation under a rule of sums or a wide rule, which no kernel can run.
//!
//! The plane is cut into blocks of tiles, each at least twice as wide as the rule's reach, so that a window is never
//! many times the block that it is around. In each block, the tiles within reach of an unsettled cell are stepped together.
//!
//! A window can take megabytes, so when memory is short, fewer blocks are stepped at once and then the blocks get smaller.

use rustc_hash::FxHashMap;

use super::block_job::{BlockContext, BlockJob};
use super::edge_window::spans;
use super::store::{TileId, TileStore};
use super::waking::UnsettledTiles;
use super::{sums_job, wide_job};
use crate::engine::cells::ORIGIN;
use crate::engine::direction_set::DirectionSet;
use crate::engine::kernel::Kernel;
use crate::engine::sums::SumPlan;
use crate::engine::tile::{self, NO_ROWS, SIDE, TilePlane};
use crate::engine::{LimitError, row_to_fill, threads};
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, SteppingMethod};

const FEWEST_TILES_ACROSS_A_BLOCK: i128 = 4;
/// About a millisecond of one thread's work, in taps on tiles.
const SLICE_WORK: usize = 12_000;
/// What a tile costs beside its taps.
const WORK_PER_TILE: usize = 16;

#[derive(Debug)]
pub(super) struct BlockPass {
    rule: Rule,
    /// `None` for a wide rule.
    plan: Option<SumPlan>,
    reach: Point,
    /// The only row that the pass changes, under a rule that fills whole rows.
    only_row: Option<i128>,
    /// Of the pass that is under way, if one is.
    jobs: Vec<BlockJob>,
    done: usize,
    /// The tiles that the jobs which are done have left occupied.
    occupied: usize,
}

pub(super) struct BlockPassProgress {
    pub tiles_in_slice: usize,
    /// `None` unless the slice was the last.
    pub tiles_in_finished_pass: Option<usize>,
}

impl BlockPass {
    pub(super) fn new(rule: &Rule) -> Self {
        let (plan, [across, down]) = match rule.stepping() {
            SteppingMethod::Sums(sums) => (Some(SumPlan::of(rule, sums)), sums.reach()),
            SteppingMethod::Wide(wide) => (None, wide.reach()),
            SteppingMethod::Patches(_) | SteppingMethod::Cells(_) => unreachable!("the kernels run these"),
        };
        Self {
            rule: rule.clone(),
            plan,
            reach: Point::new(across.into(), down.into()),
            only_row: None,
            jobs: Vec::new(),
            done: 0,
            occupied: 0,
        }
    }

    pub(super) fn abandon(&mut self) {
        self.jobs.clear();
    }

    /// Works on the next slice.
    pub(super) fn work(
        &mut self,
        store: &mut TileStore,
        unsettled: &mut UnsettledTiles,
        kernel: Kernel,
        phase: usize,
    ) -> Result<BlockPassProgress, LimitError> {
        if self.jobs.is_empty() {
            self.begin(store, unsettled.ids(), phase);
        }
        let neighbours = (2 * self.reach.x + 1) * (2 * self.reach.y + 1);
        let taps = self.plan.as_ref().map_or(neighbours as usize, |plan| plan.taps.iter().map(Vec::len).sum());
        let cost = WORK_PER_TILE + taps;
        let count = self.jobs_in_slice(store, cost);
        let context = BlockContext { store, rule: &self.rule, phase };
        let slice = &mut self.jobs[self.done..][..count];
        let tiles: usize = slice.iter().map(BlockJob::tile_count).sum();
        threads::for_each_part(slice, tiles * cost / count.max(1) / 4, |jobs| {
            for job in jobs.iter_mut() {
                match (&self.plan, self.rule.stepping()) {
                    (Some(plan), _) => sums_job::run(job, &context, plan, kernel),
                    (None, SteppingMethod::Wide(wide)) => wide_job::run(job, &context, wide, self.only_row, kernel),
                    (None, _) => unreachable!("only a wide rule has no plan"),
                }
            }
        });
        self.done += count;
        self.occupied += slice.iter().map(|job| job.occupied.len()).sum::<usize>();
        if !store.could_hold(self.occupied) {
            self.abandon();
            return Err(LimitError::TooLarge);
        }
        if self.done < self.jobs.len() {
            return Ok(BlockPassProgress { tiles_in_slice: tiles, tiles_in_finished_pass: None });
        }
        let committed = self.commit(store, unsettled, phase);
        let all = self.jobs.drain(..).map(|job| job.tile_count()).sum();
        committed?;
        Ok(BlockPassProgress { tiles_in_slice: tiles, tiles_in_finished_pass: Some(all) })
    }

    /// One for each thread, or more if they are quick; but only as many as fit in the memory together, and at least one.
    fn jobs_in_slice(&self, store: &TileStore, cost: usize) -> usize {
        let results = self.occupied * store.planes() * size_of::<TilePlane>();
        let room = store.limit.saturating_sub(store.bytes() + results);
        let mut tiles = 0;
        let mut bytes = 0;
        for (index, job) in self.jobs[self.done..].iter().enumerate() {
            bytes += self.working_bytes(store, job.tiles.width, job.tiles.height);
            let has_enough_work = index >= threads::count() && tiles * cost >= SLICE_WORK * threads::count();
            if has_enough_work || index > 0 && bytes > room {
                return index;
            }
            tiles += job.tile_count();
        }
        self.jobs.len() - self.done
    }

    /// The most memory that a job of so many tiles across and down takes while it runs.
    fn working_bytes(&self, store: &TileStore, across: i128, down: i128) -> usize {
        match &self.plan {
            Some(plan) => sums_job::working_bytes(plan, store.planes(), across, down),
            None => wide_job::working_bytes(self.reach.x, store.planes(), across, down),
        }
    }

    /// Notes the row that a rule which fills whole rows is to write, and gives it.
    fn choose_row(&mut self, store: &TileStore, phase: usize) -> Option<Rect> {
        let SteppingMethod::Wide(wide) = self.rule.stepping() else { return None };
        if !wide.fills_whole_rows() {
            return None;
        }
        let context = BlockContext { store, rule: &self.rule, phase };
        let world = self.rule.edges().area();
        let bounds = tile::bounds(store.occupied().map(|tile| (tile.key, tile.phases.get(phase))));
        let next_after =
            |bounds| row_to_fill(&self.rule, wide, bounds, phase == 1, |area| wide_job::states_in(&context, area));
        // An empty world has no row to go on from.
        let y = bounds.map_or(world.end().y, next_after);
        self.only_row = Some(y);
        Rect { y, height: 1, ..world }.intersection(world)
    }

    /// In tiles.
    fn block_side(&self, store: &TileStore) -> i128 {
        let room = store.limit.saturating_sub(store.bytes());
        let fits = |&side: &i128| self.working_bytes(store, side, side) <= room;
        let best = 2 * self.reach.x / SIDE as i128 + 1;
        (FEWEST_TILES_ACROSS_A_BLOCK..=best).rev().find(fits).unwrap_or(FEWEST_TILES_ACROSS_A_BLOCK)
    }

    fn begin(&mut self, store: &TileStore, unsettled: &[TileId], phase: usize) {
        let row = self.choose_row(store, phase);
        let edges = self.rule.edges();
        let side = self.block_side(store);
        let world = edges.area().moved(-ORIGIN);
        let mut blocks = FxHashMap::<Point, Rect>::default();
        let mut columns = Vec::new();
        let mut rows = Vec::new();
        let changed = unsettled.iter().map(|&id| store[id].unsettled.within(store[id].key.area()));
        for area in changed.chain(row).map(|area| area.moved(-ORIGIN)) {
            let near = Rect::between(area.corner() - self.reach, area.end() + self.reach);
            let near = if edges.wraps() { near } else { near.intersection(world).unwrap_or(area) };
            by_block(spans((near.x, near.width), (world.x, world.width)).map(|(tile, _)| tile), side, &mut columns);
            by_block(spans((near.y, near.height), (world.y, world.height)).map(|(tile, _)| tile), side, &mut rows);
            for row in &rows {
                for column in &columns {
                    let tiles = Rect { x: column.first, y: row.first, width: column.count, height: row.count };
                    let block = blocks.entry(Point::new(column.block, row.block));
                    block.and_modify(|all| *all = all.union(tiles)).or_insert(tiles);
                }
            }
        }
        self.jobs = blocks.into_values().map(BlockJob::new).collect();
        self.done = 0;
        self.occupied = 0;
        self.jobs.sort_unstable_by_key(|job| (job.tiles.y, job.tiles.x));
    }

    /// On an error no cell has changed.
    fn commit(&self, store: &mut TileStore, unsettled: &mut UnsettledTiles, phase: usize) -> Result<(), LimitError> {
        for &key in self.jobs.iter().flat_map(|job| &job.occupied) {
            store.find_or_add(key)?;
        }
        for (key, planes) in self.jobs.iter().flat_map(BlockJob::results) {
            let Some(id) = store.id_of(key) else { continue };
            let tile = &mut store[id];
            let (next, now) = tile.phases.split_mut(1 - phase);
            tile.unsettled = std::mem::take(&mut tile.unknown_past);
            for (plane, old) in next.iter_mut().enumerate() {
                let new = planes.map_or(&NO_ROWS, |planes| &planes[plane]);
                if old != new {
                    tile.unsettled |=
                        DirectionSet::of_rows(&TilePlane(std::array::from_fn(|row| old.0[row] ^ new.0[row])));
                    *old = *new;
                }
            }
            tile.is_empty = planes.is_none() && now.iter().all(|&rows| rows == NO_ROWS);
            if !tile.unsettled.is_empty() {
                tile.forget_counts();
                unsettled.note(id, tile);
            } else if tile.is_empty {
                store.remove_empty(id);
            }
        }
        unsettled.drop_settled(store);
        Ok(())
    }
}

/// Tiles in a line along one axis, all in one block.
struct TileLine {
    block: i128,
    first: i128,
    count: i128,
}

/// Groups tiles along one axis into stretches.
fn by_block(tiles: impl Iterator<Item = i128>, side: i128, stretches: &mut Vec<TileLine>) {
    stretches.clear();
    for tile in tiles {
        match stretches.last_mut() {
            Some(TileLine { block, first, count }) if *first + *count == tile && tile < (*block + 1) * side => {
                *count += 1
            }
            _ => stretches.push(TileLine { block: tile.div_euclid(side), first: tile, count: 1 }),
        }
    }
}
