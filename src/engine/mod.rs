//! The world and how it advances.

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
mod tiles;
mod universe;
mod world;

pub(crate) use cells::{Blend, Canvas, Cells, Pen, Run};
pub use choice::Engine;
pub use error::LimitError;
pub use population::Population;
pub(crate) use raster::{Frame, Raster};
pub use universe::Universe;
pub(crate) use world::Pacing;
