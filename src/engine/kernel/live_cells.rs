//! The part of a rule that says who is alive next.

use super::lanes::Lanes;

/// Turns the live cells into the next generation's. Cells at the window's edge come out wrong, one more ring each time.
pub(super) trait LiveCells {
    /// `parity` is that of the present generation, on which rules with B0 depend.
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize);
}
