//! The world and how it advances.

mod cells;
mod kernel;
mod raster;
#[cfg(test)]
mod tests;
mod threads;
mod tile;
mod tiles;
mod universe;

pub use cells::LimitError;
pub(crate) use cells::{Cells, Pen, Run};
pub(crate) use raster::{Frame, Raster};
pub use universe::Universe;
