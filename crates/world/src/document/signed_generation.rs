//! A generation as the timeline counts it. Under a reversible rule, that may be below 0.

use std::cmp::Reverse;

use lifescope_core::count::{abridged, grouped};
use serde::{Deserialize, Serialize};

/// An `i128` would hold only half of the generations from 0 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SignedGeneration {
    /// At least one of the two is 0.
    below_zero: Reverse<u128>,
    above_zero: u128,
}

impl From<u128> for SignedGeneration {
    fn from(generation: u128) -> Self {
        Self::difference(generation, 0)
    }
}

impl SignedGeneration {
    pub fn difference(from: u128, less: u128) -> Self {
        Self { below_zero: Reverse(less.saturating_sub(from)), above_zero: from.saturating_sub(less) }
    }

    /// `None` if it is below 0.
    pub fn unsigned(self) -> Option<u128> {
        (self.below_zero.0 == 0).then_some(self.above_zero)
    }

    /// These three give `None` for a count that does not fit.
    pub fn later_by(self, generations: u128) -> Option<Self> {
        Some(Self::difference(self.above_zero.checked_add(generations)?, self.below_zero.0))
    }

    pub fn earlier_by(self, generations: u128) -> Option<Self> {
        Some(Self::difference(self.above_zero, self.below_zero.0.checked_add(generations)?))
    }

    pub fn distance_to(self, other: Self) -> Option<u128> {
        self.above_zero.abs_diff(other.above_zero).checked_add(self.below_zero.0.abs_diff(other.below_zero.0))
    }

    pub fn abridged(self) -> String {
        self.spelled(abridged)
    }

    pub fn grouped(self) -> String {
        self.spelled(grouped)
    }

    fn spelled(self, spell: fn(u128) -> String) -> String {
        self.unsigned().map_or_else(|| format!("−{}", spell(self.below_zero.0)), spell)
    }
}
