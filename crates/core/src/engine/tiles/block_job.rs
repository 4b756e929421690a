//! A rectangle of tiles that are stepped together by one generation, and what comes of them.

use super::edge_window::spans;
use super::store::TileStore;
use crate::engine::cells::ORIGIN;
use crate::engine::tile::{HALO, TileKey, TilePlane, bit_run};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// What every job in a pass has in common.
pub(super) struct BlockContext<'a> {
    pub store: &'a TileStore,
    pub rule: &'a Rule,
    pub phase: usize,
}

/// Some columns and rows of a tile, and where they show in a window.
pub(super) struct TilePiece<'a> {
    pub planes: &'a [TilePlane],
    pub rows: std::ops::Range<usize>,
    first_column: usize,
    pub width: usize,
    pub window_column: usize,
    pub window_row: usize,
}

impl TilePiece<'_> {
    /// Its own columns of a tile's row, from bit 0 on.
    #[inline(always)]
    pub(super) fn columns_of(&self, word: u64) -> u64 {
        word >> (HALO + self.first_column) & bit_run(0, self.width)
    }
}

impl<'a> BlockContext<'a> {
    /// Those that may hold cells. Beyond joined edges, the window shows the far side.
    pub(super) fn pieces_in(&self, window: Rect) -> Vec<TilePiece<'a>> {
        let edges = self.rule.edges();
        let seen = if edges.wraps() { Some(window) } else { window.intersection(edges.area()) };
        let Some(seen) = seen else { return Vec::new() };
        let Point { x: left, y: top } = seen.corner() - window.corner();
        let [seen, world] = [seen, edges.area()].map(|area| area.moved(-ORIGIN));
        let mut pieces = Vec::new();
        let mut window_row = top as usize;
        for (y, rows) in spans((seen.y, seen.height), (world.y, world.height)) {
            let mut window_column = left as usize;
            for (x, columns) in spans((seen.x, seen.width), (world.x, world.width)) {
                let width = usize::from(columns.length);
                pieces.extend(self.store.find(TileKey { y, x }).filter(|tile| !tile.is_empty).map(|tile| TilePiece {
                    planes: tile.phases.get(self.phase),
                    rows: rows.in_tile.into()..usize::from(rows.in_tile + rows.length),
                    first_column: columns.in_tile.into(),
                    width,
                    window_column,
                    window_row,
                }));
                window_column += width;
            }
            window_row += usize::from(rows.length);
        }
        pieces
    }
}

#[derive(Debug)]
pub(super) struct BlockJob {
    /// Counted in tiles.
    pub tiles: Rect,
    /// The tiles that do not come out empty, in reading order.
    pub occupied: Vec<TileKey>,
    /// Theirs, tile by tile.
    pub planes: Vec<TilePlane>,
}

impl BlockJob {
    pub(super) fn new(tiles: Rect) -> Self {
        Self { tiles, occupied: Vec::new(), planes: Vec::new() }
    }

    pub(super) fn tile_count(&self) -> usize {
        (self.tiles.width * self.tiles.height) as usize
    }

    /// In cells.
    pub(super) fn area(&self) -> Rect {
        let Rect { x, y, width, height } = self.tiles;
        Rect::between(TileKey { y, x }.corner(), TileKey { y: y + height, x: x + width }.corner())
    }

    fn keys(tiles: Rect) -> impl Iterator<Item = TileKey> {
        (tiles.y..tiles.end().y).flat_map(move |y| (tiles.x..tiles.end().x).map(move |x| TileKey { y, x }))
    }

    pub(super) fn results(&self) -> impl Iterator<Item = (TileKey, Option<&[TilePlane]>)> {
        let per_tile = self.planes.len().checked_div(self.occupied.len()).unwrap_or(1);
        let mut occupied = self.occupied.iter().zip(self.planes.chunks(per_tile)).peekable();
        Self::keys(self.tiles)
            .map(move |key| (key, occupied.next_if(|(own, _)| **own == key).map(|(_, planes)| planes)))
    }
}
