//! How a rule repeats in space and in time.
//!
//! Most rules treat every cell and every generation alike. The rest repeat every two, so all that they need to know of a
//! cell's place and time is what is odd about it.

use crate::geometry::Point;

/// The moves after which cells run as they did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    EveryCell,
    /// From one square of a chessboard to another of its colour, as among triangles.
    Chessboard,
    EverySecondRow,
    /// By whole blocks of 2 x 2.
    Blocks,
}

impl Repetition {
    /// What is left of a move after the most that keeps the cells' meaning. Each of its parts is 0 or 1.
    #[inline]
    pub fn remainder(self, Point { x, y }: Point) -> Point {
        match self {
            Self::EveryCell => Point::default(),
            Self::Chessboard => Point::new((x ^ y) & 1, 0),
            Self::EverySecondRow => Point::new(0, y & 1),
            Self::Blocks => Point::new(x & 1, y & 1),
        }
    }
}

/// Of a cell at some generation. Columns and rows count from a grid's top left cell, or on an endless plane from the
/// origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Parities {
    pub is_odd_generation: bool,
    pub is_odd_column: bool,
    pub is_odd_row: bool,
}

impl Parities {
    pub const EVEN: Self = Self::of_number(0);
    pub const COUNT: usize = 8;

    pub const fn of_number(number: usize) -> Self {
        Self { is_odd_generation: number & 4 != 0, is_odd_row: number & 2 != 0, is_odd_column: number & 1 != 0 }
    }

    /// Below [`Parities::COUNT`].
    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.is_odd_generation) << 2 | usize::from(self.is_odd_row) << 1 | usize::from(self.is_odd_column)
    }

    /// Those of another cell in the same generation.
    #[inline]
    pub fn moved(self, Point { x, y }: Point) -> Self {
        Self { is_odd_column: self.is_odd_column != (x & 1 == 1), is_odd_row: self.is_odd_row != (y & 1 == 1), ..self }
    }
}
