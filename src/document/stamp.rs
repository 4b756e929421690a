//! A pattern held in the hand, to be turned and put down.

use super::EditError;
use crate::engine::cells::Mirror;
use crate::engine::{Cells, LimitError, Universe};
use crate::format::Pattern;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;
use crate::rule::{Edges, Rule};

/// Hexagons are turned one by one, where squares cost only what their tree's distinct parts do.
const MOST_HEXAGONS_TO_TURN: u32 = 1 << 24;

/// By a quarter of a circle, or among hexagons by a sixth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

impl Turn {
    /// Turns cells about one of them. Squares are turned together with `area`, a rectangle around them, whose middle cell
    /// stays where it is. Gives a rectangle around the result.
    pub(super) fn apply(
        self,
        cells: &Cells,
        (area, pivot): (Rect, Point),
        lattice: Lattice,
    ) -> Result<(Cells, Rect), EditError> {
        if lattice == Lattice::Square {
            return Ok(self.of_squares(cells, area)?);
        }
        if cells.population() > u128::from(MOST_HEXAGONS_TO_TURN).into() {
            return Err(EditError::TooLargeToTurn(MOST_HEXAGONS_TO_TURN));
        }
        let image = |offset: Point| match self {
            Self::Clockwise => lattice.turned(offset),
            Self::Anticlockwise => -lattice.turned(lattice.turned(offset)),
            Self::FlipLeftRight => lattice.mirrored(offset),
            Self::FlipTopBottom => -lattice.mirrored(offset),
        };
        let cells = Cells::from_states(
            cells.planes(),
            cells.states().map(|(cell, state)| (pivot + image(cell - pivot), state)),
        )?;
        let area = cells.bounds().unwrap_or(area);
        Ok((cells, area))
    }

    fn of_squares(self, cells: &Cells, area: Rect) -> Result<(Cells, Rect), LimitError> {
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

/// The cells a generation on, left to themselves. A strobing rule takes two, so that they still suit the background.
pub(super) fn advanced(cells: &Cells, rule: Rule, generation: u128) -> Result<Cells, LimitError> {
    let steps = 1 + u128::from(rule.strobes());
    let mut universe = Universe::with_cells(rule, generation, cells)?;
    universe.advance(steps).map(|()| universe.cells())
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
    /// With the cell that it is held by, at first the middle of `area`, at (0, 0).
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

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    /// Its cells as a world of this rule would get them.
    pub(super) fn brush(&self, rule: &Rule, centre: Point) -> Result<Cells, LimitError> {
        self.cells.converted(self.rule.states(), rule.states()).moved(centre)
    }

    /// Under the rule of the world that it is meant for.
    pub(crate) fn advance(&mut self, rule: &Rule) -> Result<(), EditError> {
        let endless = (!rule.needs_edges()).then(|| rule.with_edges(Edges::NONE)).ok_or(EditError::NeedsEdges)?;
        (self.cells, self.rule) = (advanced(&self.brush(rule, Point::default())?, endless, 0)?, rule.clone());
        self.area = self.cells.bounds().unwrap_or(self.area);
        Ok(())
    }

    pub(crate) fn turn(&mut self, turn: Turn, lattice: Lattice) -> Result<(), EditError> {
        (self.cells, self.area) = turn.apply(&self.cells, (self.area, Point::default()), lattice)?;
        Ok(())
    }
}
