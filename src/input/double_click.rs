//! Tells whether a press is the second of a double click.

use std::time::Duration;

use bevy::prelude::Vec2;

#[derive(Clone, Copy)]
pub(super) struct TimedPress {
    pub time: Duration,
    pub at: Vec2,
}

/// How far apart the two presses of a double click may be.
pub(super) struct DoubleClickLimits {
    time: Duration,
    pub points: f32,
}

pub(super) const DOUBLE_CLICK: DoubleClickLimits = DoubleClickLimits { time: Duration::from_millis(450), points: 8.0 };
pub(super) const DOUBLE_TAP: DoubleClickLimits = DoubleClickLimits { time: Duration::from_millis(550), points: 24.0 };

impl DoubleClickLimits {
    pub(super) fn joins(&self, first: TimedPress, second: TimedPress) -> bool {
        second.time - first.time <= self.time && first.at.distance(second.at) <= self.points
    }
}
