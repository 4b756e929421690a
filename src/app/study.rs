//! What has been found out about the world, and the object under a resting pointer.

use std::time::Duration;

use bevy::prelude::*;

use super::Stage;
use super::camera::View;
use super::hand::Hand;
use super::input::Pointer;
use super::preferences::Preferences;
use super::session::Session;
use crate::analysis::{self, Census, Identity, Object};
use crate::geometry::Point;

/// How long the pointer rests before the object under it is named, and how often that is looked at again.
const REST: Duration = Duration::from_millis(450);
const REFRESH: Duration = Duration::from_millis(80);
/// Further out than this many points a cell, the pointer cannot single out an object.
const SMALLEST_POINTABLE_CELL: f64 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Study>().add_systems(Update, name_what_is_pointed_at.after(Stage::MoveCamera));
}

#[derive(Resource, Default)]
pub(super) struct Study {
    pub explains: bool,
    pub identity: Option<Identity>,
    /// With the revision of the world that was counted.
    pub census: Option<(Census, u64)>,
    pub highlighted_row: Option<usize>,
    /// Whether to take a census when the jump that is under way ends.
    pub awaits_settling: bool,
    pub pointed_at: Option<Object>,
    /// Where the pointer rests, and when to look there next.
    rest: Option<(Vec2, Duration)>,
    /// The cell and the revision that `pointed_at` is for.
    looked_at: Option<(Point, u64)>,
    is_waiting: bool,
}

impl Study {
    pub(super) fn is_busy(&self) -> bool {
        self.is_waiting
    }
}

fn name_what_is_pointed_at(
    time: Res<Time<Real>>,
    (session, view, hand): (Res<Session>, Res<View>, Res<Hand>),
    (pointer, preferences): (Res<Pointer>, Res<Preferences>),
    mut study: ResMut<Study>,
) {
    let is_free = hand.gesture.is_none() && hand.stamp.is_none() && !study.explains && preferences.names_on_hover;
    let position = pointer.over_world.filter(|_| is_free && view.viewpoint.scale() >= SMALLEST_POINTABLE_CELL);
    let (study, now) = (&mut *study, time.elapsed());
    if position.zip(study.rest).is_none_or(|(position, (resting, _))| position.distance(resting) > 4.0) {
        (study.rest, study.pointed_at, study.looked_at) = (position.map(|position| (position, now + REST)), None, None);
    }
    let wanted = position.map(|position| (view.cell_at(position), session.document.revision()));
    study.is_waiting = wanted != study.looked_at;
    if let (Some((cell, _)), Some((_, due))) = (wanted, &mut study.rest)
        && study.is_waiting
        && now >= *due
    {
        *due = now + REFRESH;
        (study.pointed_at, study.looked_at) = (analysis::object_at(session.document.universe(), cell), wanted);
    }
}
