//! Where the stamp is: under the pointer, or where keys or a search have put it.

use std::time::Duration;

use bevy::prelude::*;
use lifescope_core::geometry::Point;

/// In points. A pointer that moves less leaves a pinned stamp where it is.
const SLOP: f32 = 14.0;
/// A cell that is pointed at for so long was meant, and not just passed on the way to a button.
const REST: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct StampAim {
    cell: Option<Point>,
    /// When the pointer came to `cell`.
    since: Duration,
    /// Whether it was still there a frame later. One slow frame is no rest.
    has_stayed: bool,
    /// Where the stamp goes back to when the pointer moves onto the interface.
    last_rest: Option<Point>,
    pin: Option<StampPin>,
    /// Whether the stamp has been placed here already.
    pub is_placed: bool,
}

/// Holds the stamp where keys or a search have put it, until the pointer moves away.
#[derive(Default)]
struct StampPin {
    /// Where the pointer was when the stamp was pinned.
    pointer: Option<Vec2>,
    has_strayed: bool,
}

impl StampAim {
    pub(super) fn cell(&self) -> Option<Point> {
        self.cell
    }

    pub(super) fn pinned_cell(&self) -> Option<Point> {
        self.pin.as_ref().and(self.cell)
    }

    /// Whether the pointer has left a stamp that is still pinned.
    pub(super) fn has_strayed(&self) -> bool {
        self.pin.as_ref().is_some_and(|pin| pin.has_strayed)
    }

    pub(super) fn pin(&mut self, cell: Point) {
        *self = Self { cell: Some(cell), last_rest: Some(cell), pin: Some(StampPin::default()), ..default() };
    }

    /// Moves the stamp, unless it is pinned.
    pub(super) fn hover(&mut self, cell: Point) {
        if self.pin.is_none() && self.cell.replace(cell) != Some(cell) {
            self.is_placed = false;
        }
    }

    /// Notes whether the pointer has strayed from where it was when the stamp was pinned.
    pub(super) fn watch_pointer(&mut self, position: Vec2) {
        if let Some(pin) = &mut self.pin {
            pin.has_strayed = pin.pointer.get_or_insert(position).distance(position) > SLOP;
        }
    }

    pub(super) fn unpin_if_strayed(&mut self) {
        if self.has_strayed() {
            self.pin = None;
        }
    }

    /// Moves a stamp that is not pinned to the cell under the pointer.
    pub(super) fn follow(&mut self, cell: Option<Point>, now: Duration) {
        if cell == self.cell {
            self.has_stayed = true;
        } else if self.pin.is_none() {
            let rested = if self.has_stayed && now - self.since >= REST { self.cell } else { self.last_rest };
            self.last_rest = rested.filter(|_| !self.is_placed);
            self.cell = cell.or(self.last_rest);
            self.since = now;
            self.has_stayed = false;
            self.is_placed = false;
        }
    }
}
