//! Random cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Symmetry;
use crate::engine::{Canvas, Cells, LimitError, Pen, memory};
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Rule, States};
use crate::task;

/// The longest side of a random fill.
pub(crate) const LARGEST_SOUP: u32 = 4096;

/// The same soup gives the same cells on every machine, and in the browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Soup {
    /// The chance of each cell being alive.
    pub percent: u8,
    pub seed: u64,
}

impl Soup {
    #[cfg(any(test, feature = "internal-bench"))]
    pub(crate) fn cells(self, area: Rect) -> Result<Cells, LimitError> {
        self.cells_in(area, States::Two)
    }

    pub(crate) fn cells_in(self, area: Rect, states: States) -> Result<Cells, LimitError> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        self.draw(area, states, |_| Some(random.next_u64()))
    }

    /// A cell is left empty if one of its images lies outside the area.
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
        let images =
            |step: Point| symmetry.images(step, lattice).into_iter().map(|image| [image.x as i32, image.y as i32]);
        let maps = Vec::from_iter(images(Point::new(1, 0)).zip(images(Point::new(0, 1))));
        // Offsets from the middle are doubled, since it may lie between cells.
        let reach = [area.width as i32 - 1, area.height as i32 - 1];
        self.draw(area, rule.states(), |[column, row]| {
            let (x, y, mut first) = (2 * column - reach[0], 2 * row - reach[1], u64::MAX);
            for (right, down) in &maps {
                let image = [0, 1].map(|axis| x * right[axis] + y * down[axis]);
                (image[0].abs() <= reach[0] && image[1].abs() <= reach[1]).then_some(())?;
                first = first.min(u64::from(image[0] as u16) << 48 | u64::from(image[1] as u16) << 32);
            }
            Some(Xoshiro256PlusPlus::seed_from_u64(self.seed ^ first).next_u64())
        })
    }

    /// A table's states are all as likely. Under other rules every cell is in state 1.
    fn draw(
        self,
        area: Rect,
        states: States,
        mut number_at: impl FnMut([i32; 2]) -> Option<u64>,
    ) -> Result<Cells, LimitError> {
        let states = if let States::Table { .. } = states { states } else { States::Two };
        let threshold = (u64::from(self.percent) << 32) / 100;
        let mut pen = Pen::new(Canvas::new(states.planes(), memory::DEFAULT_LIMIT), area.corner());
        for row in 0..area.height as i32 {
            for column in 0..area.width as i32 {
                match (number_at([column, row]).filter(|number| number >> 32 < threshold), states.last()) {
                    (Some(number), last @ 2..) => pen.write(1, 1 + (number as u32 % u32::from(last)) as u8),
                    (number, _) => pen.write_bits(number.is_some().into(), 1),
                }?;
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }
}
