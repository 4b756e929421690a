//! Runs random soups, and keeps what they leave.
//!
//! A soup is known by its number. Any thread may run any soup, and the results are counted in the order of the numbers,
//! so nothing depends on how the work was shared.

mod ash;
mod batches;
mod catagolue;
mod character;
mod memory;
mod record;
mod scene;
mod searcher;
mod soup_search;
mod soups;
mod stepper;
mod surprise;
mod symmetry;
mod tally;
mod watch;

pub use batches::{BatchPlan, FinishedBatch, SoupBatch};
#[cfg(test)]
pub(super) use character::SoupBehaviour;
pub use character::{RuleProfile, character};
pub use record::SearchRecord;
pub use scene::scene;
pub use soup_search::Search;
pub use soups::SoupGenerator;
pub use surprise::surprise;
pub use symmetry::SoupSymmetry;
pub use tally::{Find, LongLived, SearchTally, UnsettledSoup};
pub use watch::Unsettled;
