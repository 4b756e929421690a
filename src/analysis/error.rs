//! Why a pattern cannot be analysed.

use super::limits::MOST_CELLS;
use crate::count::{abridged, grouped};
use crate::engine::{LimitError, Population};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error("only rules of two states can be analysed, and this one has {0}")]
    ManyStates(u16),
    #[error("a History pattern can be analysed only if it has no walls (state 6)")]
    Walls,
    #[error("the world has {} cells, and the limit for counting objects is {}{}", abridged(.cells), grouped(.limit),
        if *.limit < MOST_CELLS { " under this memory limit" } else { "" })]
    TooManyCells { cells: Population, limit: usize },
    #[error(transparent)]
    Limit(#[from] LimitError),
}
