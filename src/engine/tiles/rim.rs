//! Tiles whose windows cross the edge of a bounded world.

use crate::engine::tile::{self, HALO, Rows, SIDE, TileKey, WINDOW_SIDE, Window, bit_run};
use crate::rule::Edges;

#[derive(Clone, Debug)]
pub(super) struct Rim {
    /// The part of the window that is inside the world.
    pub inside: Window,
    pub seam: Option<Seam>,
}

impl Rim {
    /// `None` for a tile that is clear of the edges.
    pub(super) fn of(key: TileKey, edges: Edges) -> Option<Box<Self>> {
        let world = edges.area();
        if world.encloses(key.area().grown(HALO as i128)) {
            return None;
        }
        let corner = key.corner();
        let seam = edges.wraps().then(|| Seam {
            columns: spans(corner.x, world.x, world.width),
            rows: spans(corner.y, world.y, world.height),
        });
        Some(Box::new(Self { inside: key.window_mask(world), seam }))
    }
}

/// How to fill a window in a world that wraps, as if copies of the world were laid side by side without end.
/// A world narrower than the window appears in it several times.
#[derive(Clone, Debug)]
pub(super) struct Seam {
    columns: Vec<Span>,
    rows: Vec<Span>,
}

/// A stretch of a window along one axis that comes from a single tile.
#[derive(Clone, Copy, Debug)]
struct Span {
    tile: i128,
    in_tile: usize,
    in_window: usize,
    length: usize,
}

fn spans(tile_start: i128, world_start: i128, world_length: i128) -> Vec<Span> {
    let (halo, world_end) = (HALO as i128, world_start + world_length);
    let mut position = tile_start.max(world_start) - halo;
    let end = (tile_start + SIDE as i128).min(world_end) + halo;
    let mut spans = Vec::new();
    while position < end {
        let wrapped = world_start + (position - world_start).rem_euclid(world_length);
        let (tile, in_tile) = tile::split(wrapped);
        let length = (end - position).min(world_end - wrapped).min((SIDE - in_tile) as i128);
        spans.push(Span { tile, in_tile, in_window: (position - tile_start + halo) as usize, length: length as usize });
        position += length;
    }
    spans
}

impl Seam {
    /// The tiles that this one sees, which are also the tiles that see it. Some may come more than once.
    pub(super) fn sources(&self) -> impl Iterator<Item = TileKey> {
        self.rows.iter().flat_map(|rows| self.columns.iter().map(|columns| TileKey { y: rows.tile, x: columns.tile }))
    }

    pub(super) fn gather<'a>(&self, tile_at: impl Fn(TileKey) -> Option<&'a Rows>) -> Window {
        let mut window = [0; WINDOW_SIDE];
        for rows in &self.rows {
            for columns in &self.columns {
                let Some(source) = tile_at(TileKey { y: rows.tile, x: columns.tile }) else { continue };
                let wanted = bit_run(0, columns.length);
                for (to, from) in window[rows.in_window..][..rows.length].iter_mut().zip(&source[rows.in_tile..]) {
                    *to |= (from >> (HALO + columns.in_tile) & wanted) << columns.in_window;
                }
            }
        }
        window
    }
}
