//! Writes cells in reading order, a word at a time, for the file readers.

use super::{Cells, LimitError};
use crate::engine::tile::{self, MAX_TILES, SIDE};
use crate::geometry::Point;

pub(crate) struct Pen {
    cells: Cells,
    left: i128,
    /// The cell that bit 0 of `bits` stands for.
    word_start: Point,
    bits: u64,
    /// The next bit to write; always below the tile's side.
    column: u64,
}

const WORD: u64 = SIDE as u64;

impl Pen {
    /// Starts at `corner`, which is within the coordinate limit. Every row starts at its x.
    pub(crate) fn new(corner: Point) -> Self {
        Self { cells: Cells::default(), left: corner.x, word_start: corner, bits: 0, column: 0 }
    }

    /// Writes `length` cells that are all alive or all dead.
    #[inline]
    pub(crate) fn write(&mut self, length: u64, alive: bool) -> Result<(), LimitError> {
        if length >= WORD - self.column {
            return self.write_long(length.into(), alive);
        }
        self.bits |= ((u64::from(alive) << length) - u64::from(alive)) << self.column;
        self.column += length;
        Ok(())
    }

    /// As [`Pen::write`], for a length up to the coordinate limit.
    pub(crate) fn write_long(&mut self, length: i128, alive: bool) -> Result<(), LimitError> {
        let (words, column) = tile::split(i128::from(self.column) + length);
        if !alive {
            self.move_to(self.word_start + Point::new(words * SIDE as i128, 0))?;
        } else if words > MAX_TILES as i128 {
            return Err(LimitError::TooLarge);
        } else {
            for _ in 0..words {
                self.bits |= (1 << WORD) - (1 << self.column);
                self.move_to(self.word_start + Point::new(SIDE as i128, 0))?;
            }
            self.bits |= (1 << column) - (1 << self.column);
        }
        self.column = column as u64;
        Ok(())
    }

    /// Moves to the start of the row that is `rows` further down.
    pub(crate) fn next_row(&mut self, rows: i128) -> Result<(), LimitError> {
        self.move_to(Point::new(self.left, self.word_start.y + rows))
    }

    pub(crate) fn finish(mut self) -> Result<Cells, LimitError> {
        self.move_to(self.word_start)?;
        Ok(self.cells)
    }

    fn move_to(&mut self, word_start: Point) -> Result<(), LimitError> {
        if self.bits != 0 {
            self.cells.insert_word(self.word_start, self.bits)?;
        }
        (self.word_start, self.bits, self.column) = (word_start, 0, 0);
        if word_start.is_within_limit() { Ok(()) } else { Err(LimitError::TooFar) }
    }
}
