//! A rule made ready for the kernels.

use super::automaton::PlaneRule;
use crate::rule::{Rule, Stepping};

/// Very roughly, in times Conway's rule.
const COST_OF_EACH_CELL: usize = 48;

#[derive(Clone, Debug)]
pub(crate) enum CompiledRule {
    Planes(PlaneRule),
    /// It steps by [`Stepping::Cells`].
    EachCell(Rule),
}

impl CompiledRule {
    /// `None` for a rule that looks beyond 3 x 3 cells.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        match rule.stepping() {
            Stepping::Patches(patches) => Some(Self::Planes(PlaneRule::new(patches, rule.states()))),
            Stepping::Cells(_) => Some(Self::EachCell(rule.clone())),
            Stepping::Sums(_) => None,
        }
    }

    /// Very roughly how many times as long a generation takes as under Conway's rule.
    pub(crate) fn cost(&self) -> usize {
        match self {
            Self::Planes(rule) => rule.cost(),
            Self::EachCell(_) => COST_OF_EACH_CELL,
        }
    }
}
