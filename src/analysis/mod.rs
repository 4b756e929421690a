//! What is in a world: why a cell lives, what an object is, and where a pattern ends. What cannot be shown is unknown.
//!
//! Small things are stepped here, as lists of cells, where each cell can carry a label. Whole worlds run on the engine.

mod census;
mod clusters;
mod drift;
mod effort;
mod error;
mod explain;
mod fate;
mod finder;
mod gun;
mod identify;
mod identity;
mod input;
mod names;
mod physics;
mod pointer;
mod reason;
mod runner;
mod seams;
mod shape;
#[cfg(test)]
mod tests;
mod tracer;

pub(crate) use census::{Census, CensusRow, census};
pub(crate) use error::AnalysisError;
pub(crate) use explain::{Explanation, explain};
pub(crate) use fate::{Ending, run_until_settled, settle};
pub(crate) use identify::identify;
pub(crate) use identity::{Identity, Kind};
pub(crate) use pointer::{Object, object_at};
pub(crate) use runner::Limits;
