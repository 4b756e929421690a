//! The tile engine: the plane as sparse tiles, of which only the restless ones are stepped.
//!
//! Call a cell *settled* when it is as it was two generations ago. If a tile and its halo are settled, then for the
//! next `HALO` generations the tile can only repeat its last two, which it keeps. So it sleeps, at no cost, until a
//! neighbour reports an unsettled cell within the halo. Still lifes and period-2 oscillators are both settled.

mod id_set;
mod pass;
mod rim;
mod store;
mod zones;

use web_time::Instant;

use self::id_set::IdSet;
use self::pass::{Context, Pass};
use self::store::{Store, Tile, TileId, VOID};
use self::zones::Zones;
use super::kernel::{CompiledRule, Kernel};
use super::raster::Raster;
use super::tile::{self, HALO, NO_ROWS, Rows, SIDE, TileKey};
use super::{Cells, LimitError, threads};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// Tiles stepped between looks at the clock, which in a tiny world costs as much as a pass.
const TILES_PER_CLOCK_CHECK: usize = 256;

#[derive(Debug)]
pub(crate) struct Tiles {
    store: Store,
    rule: CompiledRule,
    kernel: Kernel,
    /// Which of each tile's two phases is the present.
    phase: usize,
    /// Every tile whose `unsettled` is not empty.
    unsettled: Vec<TileId>,
    /// Filled and drained as a pass begins.
    awake: IdSet,
    pass: Pass,
}

impl Tiles {
    pub(crate) fn new(rule: &Rule, kernel: Kernel, tile_limit: usize) -> Self {
        Self {
            store: Store::new(rule.edges(), tile_limit),
            rule: CompiledRule::new(rule),
            kernel,
            phase: 0,
            unsettled: Vec::new(),
            awake: IdSet::default(),
            pass: Pass::default(),
        }
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn rows<'a>(&self, tile: &'a Tile) -> &'a Rows {
        &tile.phases.0[self.phase]
    }

    fn occupied(&self) -> impl Iterator<Item = (TileKey, &Rows)> {
        self.store.occupied().map(|tile| (tile.key, self.rows(tile)))
    }

    pub(crate) fn cells(&self) -> Cells {
        Cells::from_tiles(self.occupied())
    }

    pub(crate) fn population(&self) -> u128 {
        self.store.occupied().map(|tile| u64::from(tile.population(self.phase))).sum::<u64>().into()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        tile::bounds(self.occupied())
    }

    pub(crate) fn is_alive(&self, cell: Point) -> bool {
        let (key, column, row) = TileKey::locate(cell);
        self.store.find(key).is_some_and(|tile| self.rows(tile)[row] >> (HALO + column) & 1 == 1)
    }

    /// Visits the tiles in view or all tiles, whichever are fewer.
    pub(crate) fn sample(&self, raster: &mut Raster) {
        let area = raster.area();
        let in_view = (area.width / SIDE as i128 + 2).saturating_mul(area.height / SIDE as i128 + 2);
        let add = |tile: &Tile| raster.add_tile(tile.key, self.rows(tile), || tile.population(self.phase));
        if in_view < self.store.len() as i128 {
            TileKey::covering(area).filter_map(|key| self.store.find(key)).for_each(add);
        } else {
            self.store.occupied().for_each(add);
        }
    }

    /// Makes all of `cells`, which lie inside the world, alive or dead. On an error no cell has changed.
    pub(crate) fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), LimitError> {
        let tiles: Vec<_> = cells.tiles().filter(|&(key, _)| alive || self.store.find(key).is_some()).collect();
        let ids: Vec<TileId> = tiles.iter().map(|&(key, _)| self.store.find_or_add(key)).collect::<Result<_, _>>()?;
        self.pass.abandon();
        for (id, (_, painted)) in ids.into_iter().zip(tiles) {
            let tile = &mut self.store[id];
            let mut changed = NO_ROWS;
            for ((row, painted), changed) in tile.phases.0[self.phase].iter_mut().zip(painted).zip(&mut changed) {
                *changed = painted & if alive { !*row } else { *row };
                *row ^= *changed;
            }
            let zones = Zones::of_rows(&changed);
            if zones.is_empty() {
                continue;
            }
            if tile.unsettled.is_empty() {
                self.unsettled.push(id);
            }
            tile.unsettled |= zones;
            tile.edited |= zones;
            tile.is_empty = false;
            tile.forget_population();
        }
        Ok(())
    }

    /// Counts `remaining` down until it is 0, the deadline has passed or a limit is met. Some work is always done,
    /// and work on a generation that was not completed is kept for the next call.
    pub(crate) fn advance(&mut self, remaining: &mut u128, deadline: Option<Instant>) -> Result<(), LimitError> {
        threads::in_pool(self.unsettled.len(), || {
            let mut since_clock_check = 0;
            while *remaining > 0 {
                if self.unsettled.is_empty() {
                    self.phase ^= (std::mem::take(remaining) % 2) as usize;
                    break;
                }
                let generations = (*remaining).min(HALO as u128) as u32;
                if !(1..=generations).contains(&self.pass.generations_under_way()) {
                    self.begin_pass(generations)?;
                }
                let context = Context { store: &self.store, kernel: self.kernel, rule: &self.rule, phase: self.phase };
                since_clock_check += self.pass.work(&context);
                if self.pass.is_finished() {
                    let gained = self.pass.commit(&mut self.store, &mut self.unsettled);
                    self.phase ^= gained as usize % 2;
                    *remaining -= u128::from(gained);
                }
                if since_clock_check >= TILES_PER_CLOCK_CHECK {
                    since_clock_check = 0;
                    if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                        break;
                    }
                }
            }
            Ok(())
        })
    }

    fn begin_pass(&mut self, generations: u32) -> Result<(), LimitError> {
        self.pass.abandon();
        // After an error, the tiles woken so far stay in the set and join the next pass, which does no harm.
        self.wake_tiles()?;
        for id in self.pass.tiles() {
            if self.store[id].is_empty && !self.awake.contains(id) {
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

    /// Wakes every tile that has an unsettled cell in its window, adding those that do not exist yet.
    fn wake_tiles(&mut self) -> Result<(), LimitError> {
        let mut across_seams = Vec::new();
        for &id in &self.unsettled {
            let tile = &self.store[id];
            if let Some(seam) = tile.rim.as_ref().and_then(|rim| rim.seam.as_ref()) {
                across_seams.extend(seam.sources());
            } else {
                for direction in tile.unsettled.directions() {
                    self.awake.insert(self.store.neighbour_or_add(id, direction)?);
                }
            }
        }
        for key in across_seams {
            self.awake.insert(self.store.find_or_add(key)?);
        }
        Ok(())
    }

    #[cfg(test)]
    pub(crate) fn stored_and_stepped(&self) -> (usize, usize) {
        (self.store.len(), self.pass.tiles().count())
    }
}
