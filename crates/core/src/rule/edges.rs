//! What lies beyond the edges of the world.

use std::fmt;

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};

/// Golly's limit, so that it can open every file that we write.
pub const MAX_SIDE: u32 = 2_000_000_000;

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum JoinedEdges {
    TopToBottom,
    LeftToRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum EdgeTopology {
    /// Everything outside is dead.
    Plane,
    Torus,
    ShiftedTorus {
        join: JoinedEdges,
        shift: i32,
    },
    /// A torus with one join reversed.
    Klein {
        twisted: JoinedEdges,
        is_shifted: bool,
    },
    /// Both joins are reversed.
    Cross,
    /// The top meets the left edge, and the bottom the right.
    Sphere,
    /// Nothing is joined, and beyond an edge a cell sees the one that is just inside it.
    Mirror,
}

/// A side of 0 is endless. Each world has one spelling, so equal edges compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "UncheckedEdges")]
pub struct Edges {
    surface: EdgeTopology,
    width: u32,
    height: u32,
}

#[derive(serde::Deserialize)]
struct UncheckedEdges {
    surface: EdgeTopology,
    width: u32,
    height: u32,
}

impl TryFrom<UncheckedEdges> for Edges {
    type Error = &'static str;

    fn try_from(UncheckedEdges { surface, width, height }: UncheckedEdges) -> Result<Self, Self::Error> {
        let edges = Self { surface, width, height };
        let can_exist = width.max(height) <= MAX_SIDE && Self::new(surface, width, height) == edges;
        if can_exist { Ok(edges) } else { Err("no world has these edges") }
    }
}

impl Edges {
    pub const NONE: Self = Self { surface: EdgeTopology::Plane, width: 0, height: 0 };

    /// The nearest world that can exist: only planes and plain tori can be endless, and a sphere is square.
    pub fn new(surface: EdgeTopology, width: u32, height: u32) -> Self {
        if matches!(surface, EdgeTopology::Plane | EdgeTopology::Torus) {
            return if (width, height) == (0, 0) { Self::NONE } else { Self { surface, width, height } };
        }
        let width = width.max(1);
        let height = if surface == EdgeTopology::Sphere { width } else { height.max(1) };
        let length = |join| if join == JoinedEdges::TopToBottom { width } else { height };
        let surface = match surface {
            EdgeTopology::ShiftedTorus { join, shift } => match shift % length(join) as i32 {
                0 => EdgeTopology::Torus,
                shift => EdgeTopology::ShiftedTorus { join, shift },
            },
            EdgeTopology::Klein { twisted, is_shifted } => {
                EdgeTopology::Klein { twisted, is_shifted: is_shifted && length(twisted).is_multiple_of(2) }
            }
            other => other,
        };
        Self { surface, width, height }
    }

    pub fn surface(self) -> EdgeTopology {
        self.surface
    }

    /// The same sides, for a rule that has no twists or shifts.
    pub fn plane_or_torus(self) -> Self {
        let is_joined = self.wraps() && self.surface != EdgeTopology::Mirror;
        Self::new(if is_joined { EdgeTopology::Torus } else { EdgeTopology::Plane }, self.width, self.height)
    }

    /// Whether what lies beyond an edge is part of the world: its far side, or its own mirror image.
    pub fn wraps(self) -> bool {
        self.surface != EdgeTopology::Plane
    }

    /// Width and height, with 0 for an endless side.
    pub fn sides(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Where cells can be. An endless side reaches far past anything that a cell could travel to.
    pub fn area(self) -> Rect {
        let length = |side: u32| if side == 0 { 4 * COORDINATE_LIMIT } else { i128::from(side) };
        Rect::centred(length(self.width), length(self.height))
    }

    /// The whole world, if it is finite both ways.
    pub fn finite_area(self) -> Option<Rect> {
        (self.width > 0 && self.height > 0).then(|| self.area())
    }

    /// The cell that is seen at a place at most one step outside the world, if there is one.
    pub fn cell_seen_at(self, place: Point) -> Option<Point> {
        let area = self.area();
        if area.contains(place) {
            return Some(place);
        }
        let Point { x, y } = place - area.corner();
        let (right, bottom) = (area.width - 1, area.height - 1);
        // -1 before the first row or column, and 1 after the last.
        let (past_x, past_y) = (x.div_euclid(area.width), y.div_euclid(area.height));
        let (x, y) = match self.surface {
            EdgeTopology::Plane => return None,
            EdgeTopology::Mirror => (x.clamp(0, right), y.clamp(0, bottom)),
            EdgeTopology::ShiftedTorus { join: JoinedEdges::TopToBottom, shift } => (x + past_y * i128::from(shift), y),
            EdgeTopology::ShiftedTorus { join: JoinedEdges::LeftToRight, shift } => (x, y + past_x * i128::from(shift)),
            EdgeTopology::Klein { twisted: JoinedEdges::TopToBottom, is_shifted } if past_y != 0 => {
                (right - x - i128::from(is_shifted), y)
            }
            EdgeTopology::Klein { twisted: JoinedEdges::LeftToRight, is_shifted } if past_x != 0 => {
                (x, bottom - y - i128::from(is_shifted))
            }
            EdgeTopology::Torus | EdgeTopology::Klein { .. } => (x, y),
            EdgeTopology::Cross | EdgeTopology::Sphere if past_x != 0 && past_y != 0 => (x - past_x, y - past_y),
            EdgeTopology::Cross if past_y != 0 => (right - x, y),
            EdgeTopology::Cross => (x, bottom - y),
            EdgeTopology::Sphere => (y - past_y, x - past_x),
        };
        Some(area.corner() + Point::new(x.rem_euclid(area.width), y.rem_euclid(area.height)))
    }
}

/// The suffix of a rule string.
impl fmt::Display for Edges {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { surface, width, height } = *self;
        let mut marked = |letter: char, join: JoinedEdges, mark: &str| match join {
            JoinedEdges::TopToBottom => write!(formatter, ":{letter}{width}{mark},{height}"),
            JoinedEdges::LeftToRight => write!(formatter, ":{letter}{width},{height}{mark}"),
        };
        match surface {
            _ if *self == Self::NONE => Ok(()),
            EdgeTopology::ShiftedTorus { join, shift } => marked('T', join, &format!("{shift:+}")),
            EdgeTopology::Klein { twisted, is_shifted } => marked('K', twisted, if is_shifted { "*+1" } else { "*" }),
            EdgeTopology::Plane => write!(formatter, ":P{width},{height}"),
            EdgeTopology::Torus => write!(formatter, ":T{width},{height}"),
            EdgeTopology::Cross => write!(formatter, ":C{width},{height}"),
            EdgeTopology::Mirror => write!(formatter, ":M{width},{height}"),
            EdgeTopology::Sphere => write!(formatter, ":S{width}"),
        }
    }
}
