//! A pattern held in the hand, to be turned and put down.

use crate::format::Pattern;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub name: String,
    /// From the stamp's middle cell, about which it turns.
    offsets: Vec<Point>,
}

impl Stamp {
    pub(crate) fn new(pattern: &Pattern) -> Self {
        let centre = pattern.cells.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
        Self {
            name: pattern.name().unwrap_or("pattern").to_owned(),
            offsets: pattern.live_cells().map(|cell| cell - centre).collect(),
        }
    }

    pub(crate) fn turn(&mut self, turn: Turn) {
        for offset in &mut self.offsets {
            let Point { x, y } = *offset;
            *offset = match turn {
                Turn::Clockwise => Point::new(-y, x),
                Turn::Anticlockwise => Point::new(y, -x),
                Turn::FlipLeftRight => Point::new(-x, y),
                Turn::FlipTopBottom => Point::new(x, -y),
            };
        }
    }

    pub(crate) fn cells_about(&self, centre: Point) -> impl Iterator<Item = Point> {
        self.offsets.iter().map(move |&offset| centre + offset)
    }
}
