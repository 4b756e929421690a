//! Keeps the tiles, and links each to its neighbours so that stepping needs no hashing.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use super::edge_window::EdgeWindow;
use crate::engine::direction_set::{DIRECTIONS, DirectionSet};
use crate::engine::tile::{NO_ROWS, TileKey, TilePlane};
use crate::engine::tile_counts::{CachedCounts, PartCounts};
use crate::engine::{LimitError, memory};
use crate::rule::Edges;

pub(super) type TileId = u32;

/// Stands for every tile that does not exist. It is always empty, so reading a neighbour needs no branch.
pub(super) const VOID: TileId = 0;

/// A tile's bit planes in its latest even generation, and then in its latest odd one. A sleeping tile alternates
/// between the two. An unsettled tile may have only the later.
#[derive(Clone, Debug)]
pub(super) struct TilePhases(Box<[TilePlane]>);

impl TilePhases {
    pub(super) fn empty(planes: usize) -> Self {
        Self(vec![NO_ROWS; 2 * planes].into())
    }

    #[inline]
    pub(super) fn get(&self, phase: usize) -> &[TilePlane] {
        let planes = self.0.len() / 2;
        &self.0[phase * planes..][..planes]
    }

    /// That phase, and the other.
    #[inline]
    pub(super) fn split_mut(&mut self, phase: usize) -> (&mut [TilePlane], &mut [TilePlane]) {
        let (even, odd) = self.0.split_at_mut(self.0.len() / 2);
        if phase == 0 { (even, odd) } else { (odd, even) }
    }
}

/// What a pass reads comes first, in one cache line.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Tile {
    pub phases: TilePhases,
    pub edge: Option<Box<EdgeWindow>>,
    /// By direction, with the tile itself at the centre.
    pub neighbours: [TileId; DIRECTIONS],
    /// Where the cells differ from two generations ago.
    pub unsettled: DirectionSet,
    /// Where the other phase may not be the generation before: it was not kept, or the cells have been edited since.
    pub unknown_past: DirectionSet,
    /// Known to be empty in both phases.
    pub is_empty: bool,
    /// Whether it is among the [`UnsettledTiles`](super::waking::UnsettledTiles).
    pub is_listed: bool,
    /// By phase.
    counts: [CachedCounts; 2],
    pub key: TileKey,
}

const _: () = assert!(size_of::<Tile>() == 128);

impl Tile {
    fn new(key: TileKey, planes: usize, edge: Option<Box<EdgeWindow>>) -> Self {
        Self {
            key,
            phases: TilePhases::empty(planes),
            neighbours: [VOID; DIRECTIONS],
            edge,
            unsettled: DirectionSet::default(),
            unknown_past: DirectionSet::default(),
            is_empty: true,
            is_listed: false,
            counts: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn id(&self) -> TileId {
        self.neighbours[DIRECTIONS / 2]
    }

    #[inline]
    pub(super) fn counts(&self, phase: usize) -> PartCounts {
        self.counts[phase].get(|| self.phases.get(phase))
    }

    pub(super) fn forget_counts(&mut self) {
        for counts in &mut self.counts {
            counts.forget();
        }
    }
}

#[derive(Debug)]
pub(super) struct TileStore {
    tiles: Vec<Tile>,
    vacant: Vec<TileId>,
    ids: FxHashMap<TileKey, TileId>,
    edges: Edges,
    planes: usize,
    /// The cells that a change can cross in a generation of a kernel.
    range: usize,
    edge_bytes: usize,
    /// In bytes.
    pub limit: usize,
}

impl TileStore {
    pub(super) fn new(edges: Edges, planes: usize, range: usize) -> Self {
        let tiles = vec![Tile::new(TileKey { y: 0, x: 0 }, planes, None)];
        Self { tiles, vacant: Vec::new(), ids: FxHashMap::default(), edges, planes, range, edge_bytes: 0, limit: 0 }
    }

    pub(super) fn planes(&self) -> usize {
        self.planes
    }

    /// As if every tile were awake, and so had a spare buffer.
    pub(super) fn bytes(&self) -> usize {
        self.tiles.len() * self.bytes_per_tile() + self.edge_bytes
    }

    fn bytes_per_tile(&self) -> usize {
        400 + 2 * 2 * self.planes * size_of::<TilePlane>()
    }

    /// Whether it could hold this many tiles in all.
    pub(super) fn could_hold(&self, tiles: usize) -> bool {
        tiles <= self.tiles.len() + self.spare_bytes().div_ceil(self.bytes_per_tile())
    }

    /// The last quarter of the limit is for the tree that the world must still be able to become, to be saved.
    pub(super) fn spare_bytes(&self) -> usize {
        (self.limit / 4 * 3).saturating_sub(self.bytes())
    }

    /// Vacant places hold empty tiles.
    pub(super) fn all(&self) -> &[Tile] {
        &self.tiles
    }

    pub(super) fn all_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn id_of(&self, key: TileKey) -> Option<TileId> {
        self.ids.get(&key).copied()
    }

    pub(super) fn find(&self, key: TileKey) -> Option<&Tile> {
        self.id_of(key).map(|id| &self[id])
    }

    /// As [`TileStore::id_of`], with no hashing while the tile is where it was last found.
    #[inline]
    pub(super) fn id_by_hint(&self, key: TileKey, hint: &AtomicU32) -> Option<TileId> {
        let Tile { key: own_key, neighbours, .. } = &self[hint.load(Ordering::Relaxed)];
        // A vacant place is not its own centre.
        let known = Some(neighbours[DIRECTIONS / 2]).filter(|&id| id != VOID && *own_key == key);
        known.or_else(|| self.id_of(key).inspect(|&id| hint.store(id, Ordering::Relaxed)))
    }

    /// Both phases of a tile and its neighbours.
    #[inline(always)]
    pub(super) fn list_neighbourhood<'a>(&'a self, id: TileId, tiles: &mut [&'a [TilePlane]; DIRECTIONS]) {
        for (planes, &id) in tiles.iter_mut().zip(&self[id].neighbours) {
            *planes = &self[id].phases.0;
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, id: TileId) {
        memory::prefetch(self.tiles.as_ptr().wrapping_add(id as usize));
    }

    /// Every tile that may have a live cell.
    pub(super) fn occupied(&self) -> impl Iterator<Item = &Tile> + Clone {
        self.tiles.iter().filter(|tile| !tile.is_empty)
    }

    /// Gives `VOID` for a tile that is wholly outside the world.
    pub(super) fn find_or_add(&mut self, key: TileKey) -> Result<TileId, LimitError> {
        if self.edges.area().intersection(key.area()).is_none() {
            return Ok(VOID);
        }
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        if !key.corner().is_within_limit() || !key.area().last().is_within_limit() {
            return Err(LimitError::TooFar);
        }
        if self.vacant.is_empty() && self.spare_bytes() == 0 {
            return Err(LimitError::TooLarge);
        }
        let edge = EdgeWindow::of(key, self.edges, self.range);
        self.edge_bytes += edge.as_deref().map_or(0, EdgeWindow::bytes);
        let id = if let Some(id) = self.vacant.pop() {
            self[id].key = key;
            self[id].edge = edge;
            id
        } else {
            self.tiles.push(Tile::new(key, self.planes, edge));
            self.tiles.len() as TileId - 1
        };
        self.ids.insert(key, id);
        self[id].neighbours = std::array::from_fn(|to| self.ids.get(&toward(key, to)).copied().unwrap_or(VOID));
        self.point_neighbours_at(id, id);
        Ok(id)
    }

    #[cold]
    pub(super) fn add_neighbour(&mut self, id: TileId, direction: usize) -> Result<TileId, LimitError> {
        self.find_or_add(toward(self[id].key, direction))
    }

    pub(super) fn remove_empty(&mut self, id: TileId) {
        debug_assert!(self[id].phases.0.iter().all(|&rows| rows == NO_ROWS) && self[id].unsettled.is_empty());
        self.edge_bytes -= self[id].edge.take().as_deref().map_or(0, EdgeWindow::bytes);
        self.ids.remove(&self.tiles[id as usize].key);
        self.point_neighbours_at(id, VOID);
        self.vacant.push(id);
    }

    fn point_neighbours_at(&mut self, id: TileId, target: TileId) {
        for (direction, neighbour) in self[id].neighbours.into_iter().enumerate() {
            if neighbour != VOID {
                self[neighbour].neighbours[DIRECTIONS - 1 - direction] = target;
            }
        }
    }
}

fn toward(key: TileKey, direction: usize) -> TileKey {
    TileKey { y: key.y + (direction / 3) as i128 - 1, x: key.x + (direction % 3) as i128 - 1 }
}

impl Index<TileId> for TileStore {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }
}

impl IndexMut<TileId> for TileStore {
    fn index_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.tiles[id as usize]
    }
}
