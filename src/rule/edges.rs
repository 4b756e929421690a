//! What lies beyond the edges of the world.

use std::fmt;

use crate::geometry::{COORDINATE_LIMIT, Rect};

/// Golly's limit, so that it can open every file that we write.
pub(crate) const MAX_SIDE: u32 = 2_000_000_000;

/// A side of 0 is endless. Build values with [`Edges::bounded`], which keeps one spelling for the endless plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    None,
    Dead { width: u32, height: u32 },
    Wrap { width: u32, height: u32 },
}

impl Edges {
    pub(crate) fn bounded(wraps: bool, width: u32, height: u32) -> Self {
        match (wraps, width, height) {
            (_, 0, 0) => Self::None,
            (false, ..) => Self::Dead { width, height },
            (true, ..) => Self::Wrap { width, height },
        }
    }

    pub(crate) fn wraps(self) -> bool {
        matches!(self, Self::Wrap { .. })
    }

    /// Width and height, with 0 for an endless side.
    pub(crate) fn sides(self) -> (u32, u32) {
        match self {
            Self::None => (0, 0),
            Self::Dead { width, height } | Self::Wrap { width, height } => (width, height),
        }
    }

    /// Where cells can be. An endless side reaches far past anything that a cell could travel to.
    pub(crate) fn area(self) -> Rect {
        let length = |side: u32| if side == 0 { 4 * COORDINATE_LIMIT } else { i128::from(side) };
        let (width, height) = self.sides();
        Rect::centred(length(width), length(height))
    }

    /// The whole world, if it is finite both ways.
    pub(crate) fn finite_area(self) -> Option<Rect> {
        let (width, height) = self.sides();
        (width > 0 && height > 0).then(|| self.area())
    }
}

/// The suffix of a rule string.
impl fmt::Display for Edges {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Dead { width, height } => write!(formatter, ":P{width},{height}"),
            Self::Wrap { width, height } => write!(formatter, ":T{width},{height}"),
        }
    }
}
