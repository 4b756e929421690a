//! Keeps an outcome up to date for the stamp, or for a selection that is being dragged.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::tool_state::{Gesture, GestureKind, Piece, ToolState};
use crate::analysis::{Outcome, foresee};
use crate::app::jobs::{JobKind, Jobs};
use crate::app::notice::sentence;
use crate::app::preferences::Preferences;
use crate::app::world::ActiveWorldMut;
use crate::app::{Stage, StayAwake};
use crate::document::Revision;

/// Each look takes a copy of the world, which would slow a run.
const INTERVAL_WHILE_RUNNING: Duration = Duration::from_millis(250);
const MOST_CELLS_WHILE_RUNNING: u128 = 100_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outlook>()
        .add_observer(|answer: On<Answer>, mut outlook: ResMut<Outlook>| {
            outlook.answer = outlook.wanted.is_some().then(|| answer.event().clone());
        })
        .add_systems(Update, ask.in_set(Stage::Ask).after(super::preview::Aimed));
}

#[derive(Event, Clone)]
pub(super) struct Answer {
    question: (Piece, Revision),
    /// `None` if the piece adds no cell. The error says why there is no outcome.
    pub outcome: Option<Result<Arc<Outcome>, String>>,
}

#[derive(Resource, Default)]
pub(crate) struct Outlook {
    wanted: Option<(Piece, Revision)>,
    asked_at: Duration,
    /// The latest, which may be for where the piece was a moment ago.
    pub(super) answer: Option<Answer>,
}

impl Outlook {
    pub(super) fn is_current(&self) -> bool {
        self.answer.as_ref().map(|answer| &answer.question) == self.wanted.as_ref()
    }
}

fn ask(
    (tools, preferences, time): (Res<ToolState>, Res<Preferences>, Res<Time<Real>>),
    (mut world, mut jobs): (ActiveWorldMut, ResMut<Jobs>),
    mut outlook: ResMut<Outlook>,
    mut awake: MessageWriter<StayAwake>,
) {
    let piece = match tools.gesture {
        Some(Gesture { kind: GestureKind::Move, from, to, .. }) if from != to => Some(Piece::Selection(to - from)),
        _ => tools.aimed_stamp().filter(|_| !tools.aim.is_spent),
    };
    let (view, is_running) = (world.view(), world.is_running() && !world.is_held());
    let is_worth_it = view.bounds.is_some() && !(is_running && view.population > MOST_CELLS_WHILE_RUNNING.into());
    let wanted = piece.filter(|_| is_worth_it && view.jump.is_none()).map(|piece| (piece, view.revision));
    if outlook.wanted != wanted {
        outlook.answer.take_if(|_| wanted.is_none());
        outlook.wanted = wanted;
    }
    let Some(question) = outlook.wanted.clone() else { return };
    if outlook.is_current() {
        return;
    }
    awake.write(StayAwake);
    // A look that is under way is finished first, or a moving pointer would never get one.
    if jobs.has(JobKind::Foresee) || is_running && time.elapsed() - outlook.asked_at < INTERVAL_WHILE_RUNNING {
        return;
    }
    outlook.asked_at = time.elapsed();
    let memory = preferences.engine_settings().memory;
    jobs.start_on(&mut world, JobKind::Foresee, move |copy| async move {
        let outcome = match question.0.apart_from(&copy) {
            Ok((world, piece)) if piece.is_empty() || world.cells.is_empty() => None,
            Ok((world, piece)) => Some(foresee(world, piece, memory).await.map(Arc::new).map_err(|why| sentence(&why))),
            Err(why) => Some(Err(sentence(&why))),
        };
        Ok(Answer { question, outcome }.into())
    });
}
