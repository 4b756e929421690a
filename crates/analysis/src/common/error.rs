//! Why a pattern cannot be analysed.

use lifescope_core::count::{abridged, grouped};
use lifescope_core::engine::{LimitError, Population};
use serde::{Deserialize, Serialize};

use super::limits::MOST_CELLS;

/// Why a pattern or a rule cannot be analysed. It displays as a message for whoever chose it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The rule changes empty space.
    #[error("this rule changes empty space, so there is nothing to tell a pattern from its surroundings")]
    NoEmptySpace,
    /// The rule's neighbourhood is too large.
    #[error("objects cannot be counted under a rule whose neighbourhood has over 20,000 cells")]
    NoObjects,
    /// A History or Super pattern has walls.
    #[error("a History or Super pattern can be analysed only if it has no walls (state 6)")]
    Walls,
    /// There are too many cells to count.
    #[error("the world has {} cells, and the limit for counting objects is {}{}", abridged(.cells), grouped(.limit),
        if *.limit < MOST_CELLS { " under this rule and memory limit" } else { "" })]
    TooManyCells {
        /// How many there are.
        cells: Population,
        /// How many there may be.
        limit: usize,
    },
    /// A symmetry is unknown, or does not suit the rule.
    #[error("{0}")]
    Symmetry(String),
    #[doc(hidden)]
    #[error(
        "outcomes are not worked out under a rule that repeats only every two cells, as Margolus and triangular ones do"
    )]
    PlaceMatters,
    #[doc(hidden)]
    #[error("there is too much around it to look ahead")]
    Crowded,
    /// The engine met a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[doc(hidden)]
    #[error("these gliders come {gap} generations apart, and this part needs {recovery} to recover")]
    StreamTooFast { gap: u32, recovery: u32 },
}
