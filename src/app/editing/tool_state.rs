//! What the pointer holds and is doing.

use bevy::prelude::*;

use crate::app::view::View;
use crate::app::world::OpenWorld;
use crate::document::{Brush, PasteMode, Shape};
use crate::geometry::Point;
use crate::owner::HeldStamp;
use crate::rule::Rule;

/// Below this many points a cell, drawing would be guesswork.
const SMALLEST_DRAWABLE_CELL: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Pencil,
    Eraser,
    Shape(Shape),
    Fill,
    /// Takes the state to draw with from a cell.
    Picker,
    Select,
    Lasso,
    Pan,
}

/// What a click or a drag with the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Draw,
    Select,
    Pan,
    Place,
}

/// A drag that is under way.
#[derive(Debug)]
pub(super) struct Gesture {
    pub from: Point,
    pub to: Point,
    pub kind: GestureKind,
    /// The world's count when it began.
    pub interruptions: u64,
}

#[derive(Debug)]
pub(super) enum GestureKind {
    /// Paints as it goes.
    Stroke(Brush),
    Shape(Shape),
    Marquee,
    Lasso(Vec<Point>),
    Move,
}

/// A cell of a stroke that no view shows yet.
pub(super) struct WetInk {
    pub cell: Point,
    pub state: u8,
    pub request: u64,
}

#[derive(Resource, Default)]
pub(crate) struct ToolState {
    pub(super) tool: Tool,
    pub(super) brush: Brush,
    pub(super) stamp: Option<HeldStamp>,
    pub(super) paste_mode: PasteMode,
    pub(super) gesture: Option<Gesture>,
    pub(super) wet_ink: Vec<WetInk>,
}

impl ToolState {
    pub(crate) fn purpose(&self, view: &View) -> Purpose {
        match self.tool {
            _ if self.stamp.is_some() => Purpose::Place,
            Tool::Select | Tool::Lasso => Purpose::Select,
            Tool::Pan => Purpose::Pan,
            _ if view.viewpoint.scale() < SMALLEST_DRAWABLE_CELL => Purpose::Pan,
            _ => Purpose::Draw,
        }
    }

    /// As it draws under a rule.
    pub(super) fn brush(&self, rule: &Rule) -> Brush {
        let state = Some(self.brush.state).filter(|state| (1..=rule.states().last()).contains(state)).unwrap_or(1);
        Brush { state, lattice: rule.lattice(), ..self.brush }
    }

    pub(crate) fn is_in_use(&self) -> bool {
        self.gesture.is_some() || self.stamp.is_some()
    }

    /// Call after sending the stroke.
    pub(super) fn note_ink(&mut self, world: &OpenWorld, brush: Brush, from: Point, to: Point) {
        let (area, request) = (world.view().rule.edges().area(), world.next_request());
        let cells = brush.touches(Shape::Line, from, to).filter(|&cell| area.contains(cell));
        self.wet_ink.extend(cells.map(|cell| WetInk { cell, state: brush.state, request }));
    }

    pub(super) fn ink_at(&self, cell: Point) -> Option<u8> {
        self.wet_ink.iter().rfind(|ink| ink.cell == cell).map(|ink| ink.state)
    }
}
