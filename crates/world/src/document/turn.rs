//! Turns and flips cells, as squares, hexagons or triangles.

use lifescope_core::engine::cells::Mirror;
use lifescope_core::engine::{Cells, LimitError};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{Alignment, Alternating, Partitioned, Repetition, Rule};
use serde::{Deserialize, Serialize};

use super::EditError;

/// Hexagons and triangles are turned one by one, where squares cost only what their tree's distinct parts do.
const MOST_CELLS_TO_TURN: u32 = 1 << 24;

/// By a quarter of a circle, or among hexagons and triangles by a sixth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnOrFlip {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

/// Where the cells that are to be turned lie.
#[derive(Clone, Copy)]
pub(super) struct TurnGeometry {
    /// A rectangle around them. Squares are turned together with it, and its middle cell stays where it is.
    pub area: Rect,
    /// What hexagons, triangles and Margolus blocks are turned about.
    pub pivot: Point,
    /// Of the triangles, or of the blocks as they lie in this generation.
    pub alignment: Alignment,
}

impl TurnOrFlip {
    /// A pattern's cells, turned about the middle of its grid, or else about the cell (0, 0) or a corner of that.
    pub fn about_middle_of_world(self, pattern: &Pattern) -> Result<Cells, EditError> {
        let rule = &pattern.rule;
        let alignment = rule.alignment().moved(rule.shift_of_blocks(pattern.generation));
        let area = rule.edges().finite_area().unwrap_or(Rect::centred(1, 1));
        Ok(self.apply_to_states(&pattern.cells, TurnGeometry { area, pivot: Point::default(), alignment }, rule)?.0)
    }

    /// Also gives a rectangle around the result.
    pub(super) fn apply(self, cells: &Cells, placement: TurnGeometry, rule: &Rule) -> Result<(Cells, Rect), EditError> {
        let TurnGeometry { area, pivot, .. } = placement;
        if rule.is_triangular() {
            self.of_triangles(cells, placement)
        } else if rule.lattice() == Lattice::Hexagonal {
            one_by_one(cells, area, |cell| pivot + self.of_hexagon(cell - pivot))
        } else if rule.repetition() == Repetition::Blocks {
            let corner = pivot - Repetition::Blocks.remainder(pivot - placement.alignment.even_cell());
            let [first, end] = [area.corner(), area.end()].map(|point| corner + self.of_step(point - corner));
            let top_left = Point::new(first.x.min(end.x), first.y.min(end.y));
            let image = Rect::between(top_left, first + end - top_left);
            Ok(self.of_squares(cells, area, image.centre())?)
        } else {
            Ok(self.of_squares(cells, area, area.centre())?)
        }
    }

    /// As [`TurnOrFlip::apply`], for cells that are not just marks. A state that points somewhere is turned too.
    pub(super) fn apply_to_states(
        self,
        cells: &Cells,
        placement: TurnGeometry,
        rule: &Rule,
    ) -> Result<(Cells, Rect), EditError> {
        let (mut cells, area) = self.apply(cells, placement, rule)?;
        let first_turn = rule.as_family::<Alternating>().map_or(rule, |alternating| alternating.turn(false));
        if first_turn.as_family::<Partitioned>().is_some() {
            let turned = |state: u8| Partitioned::turned_state(state, |step| self.of_step(step));
            cells = cells.with_states(rule.states().planes(), turned);
        }
        Ok((cells, area))
    }

    /// Among squares.
    fn of_step(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Clockwise => Point::new(-y, x),
            Self::Anticlockwise => Point::new(y, -x),
            Self::FlipLeftRight => Point::new(-x, y),
            Self::FlipTopBottom => Point::new(x, -y),
        }
    }

    /// Whether a filled rectangle is still one afterwards.
    pub(super) fn keeps_rectangles(self, rule: &Rule) -> bool {
        if rule.is_triangular() {
            matches!(self, Self::FlipLeftRight | Self::FlipTopBottom)
        } else {
            rule.lattice() == Lattice::Square
        }
    }

    fn of_hexagon(self, offset: Point) -> Point {
        let lattice = Lattice::Hexagonal;
        match self {
            Self::Clockwise => lattice.turned(offset),
            Self::Anticlockwise => -lattice.turned(lattice.turned(offset)),
            Self::FlipLeftRight => lattice.mirrored(offset),
            Self::FlipTopBottom => -lattice.mirrored(offset),
        }
    }

    /// A mirror of triangles runs down the middle of a column, or between two rows.
    fn of_triangles(self, cells: &Cells, placement: TurnGeometry) -> Result<(Cells, Rect), EditError> {
        let TurnGeometry { area, pivot, alignment } = placement;
        let triangles = alignment.triangles();
        let by_sixths = |sixths: u32| {
            one_by_one(cells, area, |cell| (0..sixths).fold(cell, |cell, _| triangles.turned_about(cell, pivot)))
        };
        let image = match self {
            Self::Clockwise => return by_sixths(1),
            Self::Anticlockwise => return by_sixths(5),
            Self::FlipLeftRight => Rect { x: 2 * pivot.x - area.last().x, ..area },
            Self::FlipTopBottom => Rect { y: 2 * pivot.y - 1 - area.last().y, ..area },
        };
        Ok(self.of_squares(cells, area, image.centre())?)
    }

    /// The middle of `area` ends at `centre`.
    fn of_squares(self, cells: &Cells, area: Rect, centre: Point) -> Result<(Cells, Rect), LimitError> {
        let mirrors: &[Mirror] = match self {
            Self::Clockwise => &[Mirror::Diagonal, Mirror::LeftRight],
            Self::Anticlockwise => &[Mirror::Diagonal, Mirror::TopBottom],
            Self::FlipLeftRight => &[Mirror::LeftRight],
            Self::FlipTopBottom => &[Mirror::TopBottom],
        };
        let mut cells = cells.clone();
        let mut image = area;
        for &mirror in mirrors {
            cells = cells.mirrored(mirror);
            image = mirror.image_of(image);
        }
        let offset = centre - image.centre();
        Ok((cells.moved(offset)?, image.moved(offset)))
    }
}

fn one_by_one(cells: &Cells, area: Rect, image: impl Fn(Point) -> Point) -> Result<(Cells, Rect), EditError> {
    if cells.population() > u128::from(MOST_CELLS_TO_TURN).into() {
        return Err(EditError::TooLargeToTurn(MOST_CELLS_TO_TURN));
    }
    let cells = Cells::from_states(cells.planes(), cells.states().map(|(cell, state)| (image(cell), state)))?;
    let area = cells.bounds().unwrap_or(area);
    Ok((cells, area))
}
