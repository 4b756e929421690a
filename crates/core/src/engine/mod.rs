//! The world and how it advances.

mod capture;
pub mod cells;
mod circuit;
mod conversion;
mod direction_set;
mod driver;
mod engine_choice;
mod engine_state;
mod error;
mod hashlife;
mod kernel;
mod kind;
pub mod memory;
mod population;
mod raster;
mod small_worlds;
mod step_request;
mod sums;
#[cfg(test)]
mod test_panic;
#[cfg(test)]
mod tests;
mod threads;
mod tile;
mod tile_counts;
mod tiles;
mod timed_paste;
mod universe;
mod wide;

pub use capture::CellCapture;
pub use cells::{BlendMode, Cells, LeafCanvas};
pub(crate) use cells::{CellRun, RowWriter};
pub use error::LimitError;
pub use kind::Engine;
pub use population::Population;
pub use raster::{Raster, SamplingFrame};
pub use small_worlds::SmallWorlds;
pub use step_request::Pacing;
pub use sums::sums_in;
pub use threads::{count as thread_count, on_every_thread};
pub use timed_paste::{PasteTable, TimedPaste};
pub use universe::Universe;
pub use wide::{WideWindow, row_to_fill};
