//! Pictures as files: a PNG of one generation, or a GIF of many.

mod animation;
mod cycle;
mod error;
mod layout;
mod painter;
mod palette;
mod still;
#[cfg(test)]
mod tests;

pub(crate) use animation::gif;
pub(crate) use error::ExportError;
pub(crate) use still::png;

use super::{Colouring, Theme};
use crate::format::Pattern;
use crate::geometry::Rect;

pub(crate) struct Request {
    pub pattern: Pattern,
    /// Exactly these cells. `None` is the whole pattern with a margin.
    pub area: Option<Rect>,
    pub theme: &'static Theme,
    /// For a GIF. A single picture has no past to take ages and trails from.
    pub colouring: Colouring,
    /// Pixels a cell, rounded to a whole number or to a half, a quarter and so on. `None` suits the area.
    pub scale: Option<f64>,
    /// A GIF's length. `None` is one period, or [`animation::USUAL_FRAMES`] if the pattern does not repeat.
    pub generations: Option<u32>,
    /// Between a GIF's frames.
    pub delay_ms: u16,
}
