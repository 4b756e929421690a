//! The world and how it advances.

mod capture;
pub(crate) mod cells;
mod choice;
mod conversion;
mod driver;
mod error;
mod hashlife;
mod kernel;
pub(crate) mod memory;
mod population;
mod raster;
mod referee;
#[cfg(test)]
mod tests;
mod threads;
mod tile;
mod tile_counts;
mod tiles;
mod universe;
mod world;

pub(crate) use capture::Capture;
pub(crate) use cells::{Blend, Canvas, Cells, Mirror, Pen, Run};
pub use choice::Engine;
pub use error::LimitError;
pub use population::Population;
pub(crate) use raster::{Frame, Raster};
pub use universe::Universe;
pub(crate) use world::Pacing;
