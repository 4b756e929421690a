//! Drawing with the pencil, the shapes and the fill.

use std::iter::successors;

use lifescope_core::engine::{BlendMode, Cells, LimitError};
use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use serde::{Deserialize, Serialize};

use super::{Document, DrawnShape, EditError, EditKind, flood};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawingSymmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothMirrors,
    HalfTurn,
    /// By quarters, or among hexagons and triangles by sixths.
    QuarterTurn,
    /// Every mirror and every turn.
    Eightfold,
}

impl DrawingSymmetry {
    /// The places that a cell stands for, itself among them.
    pub(super) fn images(self, cell: Point, centre: Point, lattice: Lattice) -> Vec<Point> {
        let mirrored = lattice.mirrored_about(cell, centre);
        let turns = |cell| {
            successors(Some(cell), move |&cell| Some(lattice.turned_about(cell, centre))).take(lattice.turn_count())
        };
        let opposite = |cell| turns(cell).nth(lattice.turn_count() / 2).unwrap_or(cell);
        match self {
            Self::None => vec![cell],
            Self::LeftRight => vec![cell, mirrored],
            Self::TopBottom => vec![cell, opposite(mirrored)],
            Self::BothMirrors => vec![cell, mirrored, opposite(mirrored), opposite(cell)],
            Self::HalfTurn => vec![cell, opposite(cell)],
            Self::QuarterTurn => turns(cell).collect(),
            Self::Eightfold => turns(cell).chain(turns(mirrored)).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brush {
    /// 0 erases. One that the rule lacks draws state 1.
    pub state: u8,
    pub symmetry: DrawingSymmetry,
    /// The cell that the symmetry is about.
    pub centre: Point,
    /// The world's.
    pub lattice: Lattice,
}

impl Default for Brush {
    fn default() -> Self {
        Self { state: 1, symmetry: DrawingSymmetry::None, centre: Point::default(), lattice: Lattice::Square }
    }
}

impl Brush {
    /// Where drawing a shape would touch. A cell may come more than once.
    pub fn touches(self, shape: DrawnShape, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let images = move |cell: Point| self.symmetry.images(cell, self.centre, self.lattice);
        shape.cells(from, to, self.lattice).into_iter().flat_map(images)
    }

    /// The cells that [`Brush::touches`] gives, all in state 1.
    pub fn outline(self, shape: DrawnShape, from: Point, to: Point) -> Result<Cells, LimitError> {
        Cells::from_points(self.touches(shape, from, to))
    }
}

impl Document {
    /// The cells to paint, and how, so that `touched` ends in this state.
    fn ink(&self, touched: &Cells, state: u8) -> (Cells, BlendMode) {
        let states = self.rule().states();
        match state {
            0 => (touched.clone(), BlendMode::Erase),
            2.. if state <= states.last() => (touched.with_states(states.planes(), |_| state), BlendMode::Over),
            _ => (touched.clone(), BlendMode::Over),
        }
    }

    /// Draws a shape as a new step of undo, unless that changes nothing.
    pub fn draw(&mut self, shape: DrawnShape, from: Point, to: Point, brush: Brush) -> Result<(), LimitError> {
        self.has_stroke_begun = false;
        self.draw_on(shape, from, to, brush)
    }

    /// Adds to what [`Document::draw`] began. It paints the world in place, so it is quick however large that is.
    pub fn draw_on(&mut self, shape: DrawnShape, from: Point, to: Point, brush: Brush) -> Result<(), LimitError> {
        let (ink, blend) = self.ink(&brush.outline(shape, from, to)?, brush.state);
        let area = self.rule().edges().area();
        let is_erasing = blend == BlendMode::Erase;
        let changes = |(cell, state)| {
            let painted = if is_erasing { 0 } else { state };
            area.contains(cell) && self.universe.state(cell) != painted
        };
        if ink.states().any(changes) {
            if self.has_stroke_begun {
                self.paint(&ink, blend)?;
            } else {
                let kind = if is_erasing { EditKind::Erasing } else { EditKind::Drawing };
                self.transaction(kind, |document| document.paint(&ink, blend))?;
            }
        }
        self.cancel_jump();
        Ok(())
    }

    fn paint(&mut self, ink: &Cells, blend: BlendMode) -> Result<(), LimitError> {
        self.end_detour_here();
        self.checkpoint_schedule.forget_capture();
        self.universe.paint(ink, blend)?;
        self.note_change(self.revision.after_edit());
        self.is_mid_stroke = true;
        self.has_stroke_begun = true;
        Ok(())
    }

    /// Whether the latest stroke has changed a cell.
    pub fn has_stroke_begun(&self) -> bool {
        self.has_stroke_begun
    }

    /// Fills the cells that are joined by their sides to `cell` and share its state.
    pub fn flood(&mut self, cell: Point, state: u8) -> Result<(), EditError> {
        let (ink, blend) = self.ink(&flood::region(&self.universe, cell)?, state);
        self.edit(EditKind::Flood, |cells| Ok(cells.paint(&ink, blend)?))?;
        Ok(())
    }
}
