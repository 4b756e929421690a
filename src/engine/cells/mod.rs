//! A set of live cells at rest: what a file holds, and what goes into and comes out of a universe.

mod pen;

use std::collections::BTreeMap;

pub(crate) use pen::Pen;

use super::tile::{self, HALO, MAX_TILES, NO_ROWS, Rows, SIDE, TILE_COLUMNS, TileKey};
use crate::geometry::{Point, Rect};

/// The cells are spread over more room than one world may take, or lie too far from the origin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// More memory would be needed than one world may take.
    #[error("the world is too large: the limit is {} tiles of 48 x 48 cells", crate::count::grouped(MAX_TILES))]
    TooLarge,
    /// A cell would lie further than 2^120 from the origin.
    #[error("a cell is too far away: the limit is 2^120 from the origin")]
    TooFar,
    /// The generation would not fit in 128 bits.
    #[error("the generation would pass the limit of 2^128 - 1")]
    TooLate,
}

/// Live cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: Point,
    pub length: i128,
}

/// No tile is empty, so equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells {
    tiles: BTreeMap<TileKey, Box<Rows>>,
}

impl Cells {
    pub(crate) fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self, LimitError> {
        let mut cells = Self::default();
        points.into_iter().try_for_each(|point| cells.insert_word(point, 1))?;
        Ok(cells)
    }

    pub(super) fn from_tiles<'a>(tiles: impl Iterator<Item = (TileKey, &'a Rows)>) -> Self {
        Self { tiles: tiles.filter(|(_, rows)| **rows != NO_ROWS).map(|(key, rows)| (key, Box::new(*rows))).collect() }
    }

    pub(super) fn tiles(&self) -> impl ExactSizeIterator<Item = (TileKey, &Rows)> {
        self.tiles.iter().map(|(&key, rows)| (key, &**rows))
    }

    #[cfg(test)]
    pub(crate) fn population(&self) -> u128 {
        self.tiles().map(|(_, rows)| u128::from(tile::population(rows))).sum()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        tile::bounds(self.tiles())
    }

    /// Adds up to 48 cells of a row: bit 0 of `bits` is the cell at `start`.
    pub(crate) fn insert_word(&mut self, start: Point, bits: u64) -> Result<(), LimitError> {
        debug_assert_eq!(bits >> SIDE, 0);
        if !start.is_within_limit() {
            return Err(LimitError::TooFar);
        }
        let (key, column, row) = TileKey::locate(start);
        self.insert_tile_row(key, row, bits << (HALO + column) & TILE_COLUMNS)?;
        self.insert_tile_row(TileKey { x: key.x + 1, ..key }, row, bits >> (SIDE - column) << HALO)
    }

    fn insert_tile_row(&mut self, key: TileKey, row: usize, word: u64) -> Result<(), LimitError> {
        if word != 0 {
            self.tiles.entry(key).or_insert_with(|| Box::new(NO_ROWS))[row] |= word;
        }
        if self.tiles.len() > MAX_TILES { Err(LimitError::TooLarge) } else { Ok(()) }
    }

    pub(crate) fn moved(&self, offset: Point) -> Result<Self, LimitError> {
        if !offset.is_within_limit() {
            return Err(LimitError::TooFar);
        }
        let mut moved = Self::default();
        self.words().try_for_each(|(start, bits)| moved.insert_word(start + offset, bits))?;
        Ok(moved)
    }

    /// Drops the cells outside `area` and returns how many there were.
    pub(crate) fn crop(&mut self, area: Rect) -> u128 {
        let mut dropped = 0;
        self.tiles.retain(|key, rows| {
            if area.encloses(key.area()) {
                return true;
            }
            for (row, inside) in rows.iter_mut().zip(&key.window_mask(area)[HALO..]) {
                dropped += u128::from((*row & !inside).count_ones());
                *row &= inside;
            }
            **rows != NO_ROWS
        });
        dropped
    }

    /// Every tile row with a live cell, in reading order, in the form that [`Cells::insert_word`] takes.
    fn words(&self) -> impl Iterator<Item = (Point, u64)> {
        let mut tiles = self.tiles().peekable();
        let bands = std::iter::from_fn(move || {
            let y = tiles.peek()?.0.y;
            Some(std::iter::from_fn(|| tiles.next_if(|(key, _)| key.y == y)).collect::<Vec<_>>())
        });
        bands.flat_map(|band| {
            let width = band.len();
            (0..SIDE * width).filter_map(move |index| {
                let (row, (key, rows)) = (index / width, band[index % width]);
                (rows[row] != 0).then(|| (key.corner() + Point::new(0, row as i128), rows[row] >> HALO))
            })
        })
    }

    /// The longest possible runs, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces = self.words().flat_map(|(start, bits)| runs_in_word(start, bits)).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) = pieces.next_if(|next| next.start == run.start + Point::new(run.length, 0)) {
                run.length += next.length;
            }
            Some(run)
        })
    }

    /// In reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(|run| (0..run.length).map(move |step| run.start + Point::new(step, 0)))
    }
}

fn runs_in_word(start: Point, mut bits: u64) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let first = bits.trailing_zeros();
            let length = (bits >> first).trailing_ones();
            bits &= u64::MAX << (first + length);
            Run { start: start + Point::new(first.into(), 0), length: length.into() }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(xs: std::ops::Range<i128>, y: i128) -> impl Iterator<Item = Point> {
        xs.map(move |x| Point::new(x, y))
    }

    #[test]
    fn runs_join_across_tiles_and_come_in_reading_order() {
        let cells = Cells::from_points(line(5..6, 1).chain(line(-70..130, 0)).chain(line(500..502, -60))).unwrap();
        let runs: Vec<_> = cells.runs().map(|run| (run.start.x, run.start.y, run.length)).collect();
        assert_eq!(runs, [(500, -60, 2), (-70, 0, 200), (5, 1, 1)]);
        assert_eq!(cells.bounds(), Some(Rect { x: -70, y: -60, width: 572, height: 62 }));
    }

    #[test]
    fn moving_is_exact_at_any_distance() {
        let far = 1 << 100;
        let moved = Cells::from_points(line(0..100, 0)).unwrap().moved(Point::new(far + 7, -far)).unwrap();
        assert_eq!(moved, Cells::from_points(line(far + 7..far + 107, -far)).unwrap());
        assert_eq!(moved.moved(Point::new(1 << 120, 0)), Err(LimitError::TooFar));
    }

    #[test]
    fn cropping_counts_what_it_drops() {
        let mut cells = Cells::from_points(line(-100..100, 0).chain(line(0..3, 9))).unwrap();
        assert_eq!(cells.crop(Rect::centred(7, 7)), 196);
        assert_eq!(cells, Cells::from_points(line(-3..4, 0)).unwrap());
    }
}
