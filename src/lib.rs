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

// Much of the core serves only the window or only the command line. The build that has both still reports what is unused.
#![cfg_attr(any(not(feature = "app"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "internal-bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod count;
mod document;
mod engine;
mod format;
mod geometry;
mod library;
mod link;
mod picture;
mod quote;
mod rule;
#[cfg(feature = "app")]
mod store;
mod task;

#[cfg(all(target_arch = "wasm32", feature = "app"))]
pub use app::main;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use engine::{Engine, LimitError, Population, Universe};
pub use format::{Format, Pattern, ReadError, WriteError};
pub use geometry::{Point, Rect};
pub use rule::{Rule, RuleError};

/// The way in to the private link reader, for `fuzz/`.
#[cfg(fuzzing)]
pub fn link_opens(text: &str) -> bool {
    link::fragment_in(text).is_some_and(|fragment| link::read(fragment).is_ok())
}
