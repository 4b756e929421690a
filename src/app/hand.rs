//! What the pointer holds and is doing.

use bevy::prelude::*;

use super::camera::View;
use crate::document::{Brush, PasteMode, Shape, Stamp};
use crate::engine::Cells;
use crate::geometry::Point;

/// Below this many points a cell, drawing would be guesswork.
const SMALLEST_DRAWABLE_CELL: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Pencil,
    Eraser,
    Shape(Shape),
    Fill,
    Select,
    Lasso,
    Pan,
}

/// What a click or a drag with the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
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
}

#[derive(Debug)]
pub(super) enum GestureKind {
    /// Paints this state as it goes.
    Stroke(u8),
    /// With the cells that it would draw.
    Shape(Shape, Cells),
    Marquee,
    Lasso(Vec<Point>),
    /// With the selected cells.
    Move(Cells),
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    pub tool: Tool,
    pub brush: Brush,
    pub stamp: Option<Stamp>,
    pub paste_mode: PasteMode,
    pub gesture: Option<Gesture>,
}

impl Hand {
    pub(super) fn purpose(&self, view: &View) -> Purpose {
        match self.tool {
            _ if self.stamp.is_some() => Purpose::Place,
            Tool::Select | Tool::Lasso => Purpose::Select,
            Tool::Pan => Purpose::Pan,
            _ if view.viewpoint.scale() < SMALLEST_DRAWABLE_CELL => Purpose::Pan,
            _ => Purpose::Draw,
        }
    }

    /// Cells that are about to be added, and how far from their own place.
    pub(super) fn ghost(&self, pointed_at: Option<Point>) -> Option<(&Cells, Point)> {
        match (&self.gesture, &self.stamp) {
            (Some(Gesture { kind: GestureKind::Shape(_, cells), .. }), _) => Some((cells, Point::default())),
            (Some(Gesture { kind: GestureKind::Move(cells), from, to }), _) if from != to => Some((cells, *to - *from)),
            (_, stamp) => stamp.as_ref().map(Stamp::cells).zip(pointed_at),
        }
    }
}
