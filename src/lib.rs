//! Conway's Game of Life: an exact, fast engine, and the files that Life people exchange.
//!
//! With `default-features = false` the crate has no window and does not depend on Bevy.
//!
//! ```
//! use lifescope::{Format, Pattern};
//!
//! let mut universe = Pattern::read(b"b2o$2o$bo!")?.to_universe()?;
//! universe.advance(1103)?;
//! assert_eq!(universe.population(), 116);
//!
//! let rle = Pattern::from(&universe).write(Format::Rle)?;
//! assert!(rle.starts_with("#CXRLE Pos=-240,-258 Gen=1103"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Pattern::identify`] and [`Pattern::census`] say what a pattern is, and [`Search`] finds the objects of a rule.

// What only the window needs is left out without it, but for the tests, which need no Bevy.
mod analysis;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "internal-bench")]
mod bench;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod clock;
mod count;
#[cfg(any(test, feature = "app"))]
mod document;
mod engine;
mod format;
mod geometry;
mod lattice;
mod library;
#[cfg(any(test, fuzzing, feature = "app"))]
mod link;
#[cfg(any(test, feature = "app"))]
mod owner;
mod picture;
mod quote;
mod rule;
mod soup;
#[cfg(feature = "app")]
mod store;
mod task;
#[cfg(any(test, feature = "app"))]
mod worker;

pub use analysis::{
    Activity, AnalysisError, Census, CensusRow, Find, Identity, Kind, LongLived, PeriodMap, Search, SoupSymmetry, Stop,
    Unsettled, UnsettledSoup,
};
#[cfg(all(target_arch = "wasm32", feature = "app"))]
pub use app::main;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use engine::{Engine, LimitError, Population, Universe};
pub use format::{Format, Pattern, ReadError, WriteError};
pub use geometry::{Point, Rect};
pub use rule::{Rule, RuleError};

/// For `benches/`: runs the benchmarks whose names hold the word.
#[cfg(feature = "internal-bench")]
#[doc(hidden)]
pub fn run_benchmarks(word: &str) {
    engine::memory::return_large_blocks_at_once();
    for (name, measure) in bench::ALL.into_iter().chain(app::bench::ALL).filter(|(name, _)| name.contains(word)) {
        println!("\n{name}");
        measure();
    }
}

/// The way in to the private link reader, for `fuzz/`.
#[cfg(fuzzing)]
pub fn link_opens(text: &str) -> bool {
    link::fragment_in(text).is_some_and(|fragment| link::read(fragment).is_ok())
}
