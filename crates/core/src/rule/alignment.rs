//! The moves that keep a pattern's meaning under a rule that repeats every two cells.
//!
//! Triangles are kept on the square grid, where they point down and up in turn. A pattern whose triangles come to point
//! the other way is another pattern, and so is one that is cut into other Margolus blocks.

use super::{Edges, Parities, Repetition, Rule};
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;

/// Which columns and rows are the even ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Alignment {
    /// At an even generation.
    origin: Parities,
}

impl Alignment {
    /// As in Golly, a grid's top left cell is even. So is the origin of an endless plane.
    pub fn within(edges: Edges) -> Self {
        Self::default().moved(edges.area().corner())
    }

    /// The same columns and rows, once they have all been moved.
    pub fn moved(self, offset: Point) -> Self {
        Self { origin: self.origin.moved(offset) }
    }

    pub fn parities(self, cell: Point, is_odd_generation: bool) -> Parities {
        Parities { is_odd_generation, ..self.origin.moved(cell) }
    }

    /// A cell in an even column and an even row.
    pub fn even_cell(self) -> Point {
        Point::new(self.origin.is_odd_column.into(), self.origin.is_odd_row.into())
    }

    pub fn triangles(self) -> Lattice {
        Lattice::Triangular { origin_points_up: self.origin.is_odd_column != self.origin.is_odd_row }
    }
}

impl Rule {
    #[doc(hidden)]
    pub fn alignment(&self) -> Alignment {
        Alignment::within(self.edges())
    }

    /// Whether cells that are moved so far run as they did, edges aside.
    #[doc(hidden)]
    pub fn is_alike_after(&self, shift: Point) -> bool {
        self.repetition().remainder(shift) == Point::default()
    }

    /// How far Margolus blocks lie from where they do at generation 0.
    #[doc(hidden)]
    pub fn shift_of_blocks(&self, generation: u128) -> Point {
        let shift = i128::from(self.repetition() == Repetition::Blocks && generation % 2 == 1);
        Point::new(shift, shift)
    }

    /// The nearest cell, at or before this one, that the rule treats as it does a grid's top left one.
    #[doc(hidden)]
    pub fn aligned(&self, cell: Point) -> Point {
        cell - self.repetition().remainder(cell - self.alignment().even_cell())
    }

    /// The shift that brings cells of another alignment into this rule's world with their meaning: `wanted`, or one
    /// cell beside it. That cell is chosen to keep their `bounds` inside the edges.
    #[doc(hidden)]
    pub fn nearest_shift(&self, from: Alignment, bounds: Rect, wanted: Point) -> Point {
        const STEPS: [(i128, i128); 9] = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let keeps_meaning =
            |&shift: &Point| self.is_alike_after(from.even_cell() + shift - self.alignment().even_cell());
        if keeps_meaning(&wanted) {
            return wanted;
        }
        let shifts = || STEPS.into_iter().map(|(x, y)| wanted + Point::new(x, y)).filter(keeps_meaning);
        let fitting = shifts().find(|&shift| self.edges().area().encloses(bounds.moved(shift)));
        fitting.or_else(|| shifts().next()).unwrap_or(wanted)
    }

    /// The same for a move within the world. It is lengthened, so that a nudge goes somewhere and its opposite undoes it.
    #[doc(hidden)]
    pub fn nearest_move(&self, wanted: Point) -> Point {
        let mut extra = self.repetition().remainder(wanted);
        if self.repetition() == Repetition::Chessboard && wanted.x.abs() <= wanted.y.abs() {
            extra = Point::new(0, extra.x);
        }
        wanted + Point::new(extra.x * wanted.x.signum(), extra.y * wanted.y.signum())
    }

    /// The shift with which cells of this rule's world keep their meaning on an endless plane.
    #[doc(hidden)]
    pub fn shift_onto_plane(&self) -> Point {
        self.repetition().remainder(self.alignment().even_cell())
    }
}
