//! Random cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{Cells, LimitError, Pen};
use crate::geometry::Rect;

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
        let mut pen = Pen::new(area.corner());
        for _ in 0..area.height {
            for _ in 0..area.width {
                pen.write(1, random.next_u64() >> 32 < threshold)?;
            }
            pen.next_row(1)?;
        }
        pen.finish()
    }
}
