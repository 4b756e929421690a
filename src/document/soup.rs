//! Fills an area with a soup.

use super::Symmetry;
use crate::engine::{Canvas, Cells, LimitError, Pen, memory};
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Rule, States};
use crate::soup::Soup;
use crate::task;

/// The longest side of a random fill.
pub(crate) const LARGEST_SOUP: u32 = 4096;

impl Soup {
    #[cfg(any(test, feature = "internal-bench"))]
    pub(crate) fn cells(self, area: Rect) -> Result<Cells, LimitError> {
        self.cells_in(area, States::Two)
    }

    pub(crate) fn cells_in(self, area: Rect, states: States) -> Result<Cells, LimitError> {
        self.draw(area, states, &[])
    }

    pub(crate) fn symmetric_cells(self, mut area: Rect, rule: &Rule, symmetry: Symmetry) -> Result<Cells, LimitError> {
        if symmetry == Symmetry::None {
            return self.cells_in(area, rule.states());
        }
        let (lattice, side) = (rule.lattice(), area.width.min(area.height));
        // Hexagons turn about a cell, so they need a middle one.
        let side = if lattice == Lattice::Hexagonal { (side - 1) | 1 } else { side };
        if lattice == Lattice::Hexagonal || matches!(symmetry, Symmetry::QuarterTurn | Symmetry::Eightfold) {
            area = Rect {
                x: area.x + (area.width - side) / 2,
                y: area.y + (area.height - side) / 2,
                width: side,
                height: side,
            };
        }
        let [rights, downs] = [Point::new(1, 0), Point::new(0, 1)].map(|step| symmetry.images(step, lattice));
        self.draw(area, rule.states(), &Vec::from_iter(rights.into_iter().zip(downs).map(<[Point; 2]>::from)))
    }

    fn draw(self, area: Rect, states: States, symmetries: &[[Point; 2]]) -> Result<Cells, LimitError> {
        let states = if let States::Table { .. } = states { states } else { States::Two };
        let mut pen = Pen::new(Canvas::new(states.planes(), memory::DEFAULT_LIMIT), area.corner());
        let mut cells = self.states([area.width as i32, area.height as i32], states, symmetries);
        for _ in 0..area.height {
            for state in cells.by_ref().take(area.width as usize) {
                if state != 0 && states.last() > 1 { pen.write(1, state) } else { pen.write_bits(state.into(), 1) }?;
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }
}
