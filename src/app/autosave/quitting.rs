//! Closing the window waits for whatever is being saved, and asks if that fails or takes long.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::Autosave;
use crate::app::action::Actions;
use crate::app::jobs::Jobs;
use crate::app::notice::sentence;
use crate::app::storage::{SaveStatus, Storage};
use crate::app::widgets::{self, Screen};
use crate::app::world::OpenWorld;
use crate::app::{Stage, StayAwake};
use crate::owner::WorldCommand;

/// Before the person is asked.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_systems(Update, begin.run_if(on_message::<WindowCloseRequested>).before(Stage::Ask));
}

#[derive(Resource)]
pub(crate) struct Quitting {
    since: Duration,
    /// A change is only seen in the frame after it, so one such frame is not enough.
    was_done: bool,
}

#[derive(Event, Clone, Copy)]
enum QuitAction {
    Stay,
    QuitAnyway,
}

fn begin(time: Res<Time<Real>>, mut worlds: Query<&mut OpenWorld>, mut commands: Commands) {
    for mut world in &mut worlds {
        [WorldCommand::Pause, WorldCommand::CancelJump].into_iter().for_each(|command| world.send(command));
    }
    commands.insert_resource(Quitting { since: time.elapsed(), was_done: false });
}

fn act(action: On<QuitAction>, mut commands: Commands) {
    match *action {
        QuitAction::Stay => commands.remove_resource::<Quitting>(),
        QuitAction::QuitAnyway => drop(commands.write_message(AppExit::Success)),
    }
}

pub(super) fn finish(
    mut quitting: If<ResMut<Quitting>>,
    (autosave, storage, jobs): (Res<Autosave>, Res<Storage>, Res<Jobs>),
    worlds: Query<&OpenWorld>,
    mut commands: Commands,
) {
    let is_stored = autosave.is_settled() && storage.store.is_up_to_date() && !worlds.iter().any(OpenWorld::is_busy);
    let is_done = is_stored && !jobs.has_any_for_keeps() && Arc::strong_count(&storage.writing) == 1;
    commands.write_message(StayAwake);
    if std::mem::replace(&mut quitting.was_done, is_done) && is_done {
        commands.write_message(AppExit::Success);
    }
}

pub(crate) fn dialog(
    screen: InRef<Screen>,
    quitting: Option<Res<Quitting>>,
    (time, storage, actions): (Res<Time<Real>>, Res<Storage>, Res<Actions>),
) {
    let (title, words) = match (quitting, &storage.status) {
        (Some(_), SaveStatus::NotSaved(cause)) => ("Your work is not saved", sentence(cause)),
        (Some(quitting), _) if time.elapsed() - quitting.since > PATIENCE => {
            ("Still saving", "Lifescope will close as soon as it has finished.".to_owned())
        }
        _ => return,
    };
    let answer = widgets::ask(&screen.context, title, "Quit anyway", |ui| {
        ui.label(words);
        false
    });
    answer.into_iter().for_each(|quits| actions.send(if quits { QuitAction::QuitAnyway } else { QuitAction::Stay }));
}
