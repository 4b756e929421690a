//! The form for a rule that needs the states of cells beyond the nearest eight, or their parities.

use super::Parities;
use crate::geometry::Point;

/// A run of cells in a row, with all that lies within a rule's reach of them.
#[derive(Clone, Copy)]
pub struct SurroundedRun<'a> {
    /// Row by row. The first is the top left one that the run's first cell can reach.
    pub states: &'a [u8],
    pub stride: usize,
    pub reach: [i32; 2],
    pub length: usize,
    /// Of the first cell.
    pub parities: Parities,
}

impl<'a> SurroundedRun<'a> {
    /// Among the states, of the cell at this offset from the first.
    #[inline(always)]
    pub fn index_of(&self, x: i32, y: i32) -> usize {
        let [across, down] = self.reach;
        (down + y) as usize * self.stride + (across + x) as usize
    }

    /// For each cell of the run, the state at this offset from it.
    #[inline(always)]
    pub(super) fn neighbours(&self, x: i32, y: i32) -> &'a [u8] {
        &self.states[self.index_of(x, y)..][..self.length]
    }

    /// One of its cells alone.
    pub fn cell(self, index: usize) -> Self {
        let parities = self.parities.moved(Point::new(index as i128, 0));
        Self { states: &self.states[index..], length: 1, parities, ..self }
    }

    /// Of the first cell.
    pub(super) fn around(&self) -> [u8; 9] {
        std::array::from_fn(|place| self.neighbours(place as i32 % 3 - 1, place as i32 / 3 - 1)[0])
    }
}

/// The next states of a run of cells, from the states within some reach.
pub trait WideRule: Sync {
    /// Across, and down. Each is at least 1.
    fn reach(&self) -> [i32; 2];

    /// `next` is as long as the run.
    fn step(&self, run: SurroundedRun<'_>, next: &mut [u8]);

    /// What the rule has counted for the run's first cell, if it counts.
    fn count(&self, _run: SurroundedRun<'_>) -> Option<i32> {
        None
    }

    /// What a cell sees beyond a dead edge.
    fn state_beyond_edges(&self) -> u8 {
        0
    }

    /// Whether it is the same in a mirror and after a quarter turn.
    fn is_isotropic(&self) -> bool {
        false
    }

    /// Whether a row under an empty one would come alive. Such a rule is applied only to the row under the last.
    fn fills_whole_rows(&self) -> bool {
        false
    }
}
