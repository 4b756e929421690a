//! Random cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{Canvas, Cells, LimitError, Pen, memory};
use crate::geometry::Rect;
use crate::rule::States;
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

    /// A table's states are all as likely. Under other rules every cell is in state 1.
    pub(crate) fn cells_in(self, area: Rect, states: States) -> Result<Cells, LimitError> {
        let states = if let States::Table { .. } = states { states } else { States::Two };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let threshold = (u64::from(self.percent) << 32) / 100;
        let mut pen = Pen::new(Canvas::new(states.planes(), memory::DEFAULT_LIMIT), area.corner());
        for _ in 0..area.height {
            for _ in 0..area.width {
                let number = random.next_u64();
                match (number >> 32 < threshold, states.last()) {
                    (true, last @ 2..) => pen.write(1, 1 + (number as u32 % u32::from(last)) as u8),
                    (is_alive, _) => pen.write_bits(is_alive.into(), 1),
                }?;
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }
}
