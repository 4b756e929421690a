//! Tiles whose windows cross the edge of a bounded world.
//!
//! Where edges are joined, a tile's window is pieced together from rectangles of other tiles. A plain torus is as if
//! copies of the world lay side by side without end, so its windows are filled whole. On other surfaces the copies
//! would be mirrored or turned, so only the ring of cells just outside is filled, and passes are one generation long.

use std::sync::atomic::AtomicU32;

use crate::engine::cells::ORIGIN;
use crate::engine::tile::{self, HALO, SIDE, TileKey, TilePlane, WindowPlane, bit_run};
use crate::geometry::{Point, Rect};
use crate::rule::{EdgeTopology, Edges};

#[derive(Debug)]
pub(super) struct EdgeWindow {
    /// The part of the window that is inside the world.
    pub inside: WindowPlane,
    pub seam: Option<SeamSources>,
}

/// In generations. `range` is the cells that a change can cross in one.
pub(super) fn longest_pass(edges: Edges, range: usize) -> usize {
    if matches!(edges.surface(), EdgeTopology::Plane | EdgeTopology::Torus) { HALO / range } else { 1 }
}

impl EdgeWindow {
    /// `None` for a tile that is clear of the edges.
    pub(super) fn of(key: TileKey, edges: Edges, range: usize) -> Option<Box<Self>> {
        let world = edges.area();
        if world.encloses(key.area().grown(HALO as i128)) {
            return None;
        }
        Some(Box::new(Self {
            inside: key.window_mask(world),
            seam: edges.wraps().then(|| SeamSources::of(key, edges, range)),
        }))
    }

    pub(super) fn bytes(&self) -> usize {
        let sources = self.seam.iter().flat_map(|seam| &seam.sources);
        size_of::<Self>()
            + sources.map(|source| 100 + source.pieces.capacity() * size_of::<WindowPart>()).sum::<usize>()
    }
}

/// Where each part of a window comes from, when it crosses edges that are joined.
#[derive(Debug, Default)]
pub(super) struct SeamSources {
    sources: Vec<SourceTile>,
}

#[derive(Debug)]
struct SourceTile {
    key: TileKey,
    /// Where the store last had it.
    hint: AtomicU32,
    pieces: Vec<WindowPart>,
}

/// A stretch of a window along one axis that comes from a single tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowSpan {
    pub in_tile: u8,
    pub length: u8,
    /// From the start of what is seen or, in a [`WindowPart`], of the window.
    pub offset: u16,
}

#[derive(Clone, Copy, Debug)]
struct WindowPart {
    columns: WindowSpan,
    rows: WindowSpan,
}

/// Cuts `seen`, a start and a length, into spans, each with its tile. Beyond the world's ends it wraps around.
pub(super) fn spans(seen: (i128, i128), world: (i128, i128)) -> impl Iterator<Item = (i128, WindowSpan)> {
    let mut position = seen.0;
    let end = seen.0 + seen.1;
    let world_end = world.0 + world.1;
    std::iter::from_fn(move || {
        let is_inside = (world.0..world_end).contains(&position);
        let wrapped = if is_inside { position } else { world.0 + (position - world.0).rem_euclid(world.1) };
        let (tile, in_tile) = tile::split(wrapped);
        let length = (end - position).min(world_end - wrapped).min((SIDE - in_tile) as i128);
        let span = WindowSpan { in_tile: in_tile as u8, length: length as u8, offset: (position - seen.0) as u16 };
        position += length;
        (length > 0).then_some((tile, span))
    })
}

impl SeamSources {
    fn of(key: TileKey, edges: Edges, range: usize) -> Self {
        let mut seam = Self::default();
        let world = edges.area();
        let window = key.area().grown(HALO as i128);
        let Some(own) = key.area().intersection(world) else { return seam };
        let reach = own.grown((range * longest_pass(edges, range)) as i128);
        if edges.surface() == EdgeTopology::Torus {
            seam.add_area(window, reach, world);
            return seam;
        }
        seam.add_area(window, reach.intersection(world).unwrap_or(own), world);
        let places = (reach.y..reach.end().y).flat_map(|y| (reach.x..reach.end().x).map(move |x| Point::new(x, y)));
        for place in places.filter(|&place| !world.contains(place)) {
            let Some((source, column, row)) = edges.cell_seen_at(place).map(TileKey::locate) else { continue };
            let one = |in_tile: usize, in_window: i128| WindowSpan {
                in_tile: in_tile as u8,
                offset: in_window as u16,
                length: 1,
            };
            seam.add(
                source,
                WindowPart { columns: one(column, place.x - window.x), rows: one(row, place.y - window.y) },
            );
        }
        seam
    }

    fn add_area(&mut self, window: Rect, seen: Rect, world: Rect) {
        let [window, seen, world] = [window, seen, world].map(|area| area.moved(-ORIGIN));
        let from = |start: i128| {
            move |(tile, span): (i128, WindowSpan)| (tile, WindowSpan { offset: span.offset + start as u16, ..span })
        };
        let all_columns =
            Vec::from_iter(spans((seen.x, seen.width), (world.x, world.width)).map(from(seen.x - window.x)));
        for (y, rows) in spans((seen.y, seen.height), (world.y, world.height)).map(from(seen.y - window.y)) {
            for &(x, columns) in all_columns.iter() {
                self.add(TileKey { y, x }, WindowPart { columns, rows });
            }
        }
    }

    fn add(&mut self, key: TileKey, piece: WindowPart) {
        match self.sources.iter_mut().find(|source| source.key == key) {
            Some(source) => source.pieces.push(piece),
            None => self.sources.push(SourceTile { key, hint: AtomicU32::default(), pieces: vec![piece] }),
        }
    }

    /// The tiles that this one sees, which are also the tiles that see it.
    pub(super) fn sources(&self) -> impl Iterator<Item = (TileKey, &AtomicU32)> {
        self.sources.iter().map(|source| (source.key, &source.hint))
    }

    /// Fills an empty window for each plane.
    #[inline(always)]
    pub(super) fn gather<'a>(
        &self,
        tile_at: impl Fn(TileKey, &AtomicU32) -> Option<&'a [TilePlane]>,
        windows: &mut [WindowPlane],
    ) {
        for SourceTile { key, hint, pieces } in &self.sources {
            for (source, window) in tile_at(*key, hint).into_iter().flatten().zip(&mut *windows) {
                for &WindowPart { columns, rows } in pieces {
                    let wanted = bit_run(0, columns.length.into());
                    let to = &mut window[rows.offset.into()..][..rows.length.into()];
                    for (to, from) in to.iter_mut().zip(&source.0[rows.in_tile.into()..]) {
                        *to |= (from >> (HALO + usize::from(columns.in_tile)) & wanted) << columns.offset;
                    }
                }
            }
        }
    }
}
