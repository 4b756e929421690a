//! Random cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{Canvas, Cells, LimitError, Pen, memory};
use crate::geometry::Rect;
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
    pub(crate) fn cells(self, area: Rect) -> Result<Cells, LimitError> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let threshold = (u64::from(self.percent) << 32) / 100;
        let mut pen = Pen::new(Canvas::new(1, memory::DEFAULT_LIMIT), area.corner());
        for _ in 0..area.height {
            for _ in 0..area.width {
                pen.write_bits((random.next_u64() >> 32 < threshold).into(), 1)?;
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }
}
