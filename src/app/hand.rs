//! What the pointer holds and is doing.

use bevy::prelude::*;

use super::camera::View;
use crate::document::Stamp;
use crate::geometry::Point;

/// Below this many points a cell, drawing would be guesswork.
const SMALLEST_DRAWABLE_CELL: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Draw,
    Pan,
}

/// What a click or a drag with the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Draw,
    Pan,
    Place,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub last_cell: Point,
    /// Decided by the first cell: a stroke that starts on a live one erases.
    pub paints: bool,
}

#[derive(Resource, Default)]
pub(super) struct Hand {
    pub tool: Tool,
    pub stamp: Option<Stamp>,
    pub stroke: Option<Stroke>,
}

impl Hand {
    pub(super) fn purpose(&self, view: &View) -> Purpose {
        match self.tool {
            _ if self.stamp.is_some() => Purpose::Place,
            Tool::Draw if view.viewpoint.scale() >= SMALLEST_DRAWABLE_CELL => Purpose::Draw,
            Tool::Draw | Tool::Pan => Purpose::Pan,
        }
    }
}
