//! Why a pattern cannot be analysed.

use super::limits::MOST_CELLS;
use crate::count::{abridged, grouped};
use crate::engine::{LimitError, Population};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("this rule changes empty space, so there is nothing to tell a pattern from its surroundings")]
    NoEmptySpace,
    #[error("objects cannot be counted under a rule whose neighbourhood is triangular or has over 20,000 cells")]
    NoObjects,
    #[error("a History or Super pattern can be analysed only if it has no walls (state 6)")]
    Walls,
    #[error("the world has {} cells, and the limit for counting objects is {}{}", abridged(.cells), grouped(.limit),
        if *.limit < MOST_CELLS { " under this rule and memory limit" } else { "" })]
    TooManyCells { cells: Population, limit: usize },
    #[cfg(any(test, feature = "app"))]
    #[error("there is too much around it to look ahead")]
    Crowded,
    #[error(transparent)]
    Limit(#[from] LimitError),
}
