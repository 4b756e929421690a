//! A pattern held in the hand, to be turned and put down.

use crate::engine::cells::Mirror;
use crate::engine::{Cells, LimitError};
use crate::format::Pattern;
use crate::geometry::Rect;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

impl Turn {
    /// Turns cells together with a rectangle around them, whose middle cell stays where it is.
    pub(super) fn apply(self, cells: &Cells, area: Rect) -> Result<(Cells, Rect), LimitError> {
        let mirrors: &[Mirror] = match self {
            Self::Clockwise => &[Mirror::Diagonal, Mirror::LeftRight],
            Self::Anticlockwise => &[Mirror::Diagonal, Mirror::TopBottom],
            Self::FlipLeftRight => &[Mirror::LeftRight],
            Self::FlipTopBottom => &[Mirror::TopBottom],
        };
        let (mut cells, mut image) = (cells.clone(), area);
        for &mirror in mirrors {
            (cells, image) = (cells.mirrored(mirror), mirror.image_of(image));
        }
        let offset = area.centre() - image.centre();
        Ok((cells.moved(offset)?, image.moved(offset)))
    }
}

/// How a stamp meets the cells that are already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    /// Adds its cells.
    #[default]
    Or,
    /// Replaces everything in its rectangle.
    Copy,
    /// Adds its cells where there are none, and removes those that it meets.
    Xor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    rule: Rule,
    /// With the middle cell of `area` at (0, 0).
    cells: Cells,
    area: Rect,
}

impl Stamp {
    pub(crate) fn new(pattern: &Pattern) -> Result<Self, LimitError> {
        let bounds = pattern.cells.bounds().unwrap_or(Rect::centred(1, 1));
        Ok(Self {
            cells: pattern.cells.moved(-bounds.centre())?,
            area: bounds.moved(-bounds.centre()),
            rule: pattern.rule.clone(),
        })
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn turn(&mut self, turn: Turn) -> Result<(), LimitError> {
        (self.cells, self.area) = turn.apply(&self.cells, self.area)?;
        Ok(())
    }
}
