//! Makes a backup of all the person's work, whether or not the store has it.

use std::sync::mpsc::TryRecvError;

use bevy::prelude::*;
use lifescope_host::job::WriteBackup;
use lifescope_world::store::backup::Backup;

use crate::action::Actions;
use crate::autosave::HeldWorlds;
use crate::files::{FileAction, PlatformRequest};
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::storage::{SaveStatus, Storage};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<ExportBackup>, mut commands: Commands| commands.queue(export));
}

#[derive(Event, Clone, Copy)]
pub(super) struct ExportBackup;

fn export(app: &mut World) {
    // A world that is stored meanwhile would be in the backup twice.
    if app.resource::<Storage>().status == SaveStatus::Saving {
        app.resource::<Actions>().send(ExportBackup);
        return;
    }
    let mut held = HeldWorlds::ask(app);
    let mut storage = app.resource_mut::<Storage>();
    let shelf = Vec::from_iter(storage.store.shelf().iter().map(|(_, item)| item.clone()));
    let rules = Vec::from_iter(storage.store.rules().iter().map(|(_, rule)| rule.clone()));
    let scripts = Vec::from_iter(storage.store.scripts().map(|(_, script)| script.clone()));
    let puzzles = Vec::from_iter(storage.store.puzzles().map(|(key, progress)| (key.clone(), progress.clone())));
    let reading = storage.read(String::new());
    let poll = move || {
        if !held.have_all_answered() {
            return Err(TryRecvError::Empty);
        }
        Ok((reading.try_recv()?, held.take()))
    };
    app.resource_mut::<Jobs>().start_when(JobKind::Export, poll, |(stored, held)| {
        JobStep::job(WriteBackup { stored, held, shelf, rules, scripts, puzzles }, save)
    });
}

fn save(Backup { bytes, lacks }: Backup) -> FileAction {
    let loss = match &lacks[..] {
        [] => None,
        [only] => Some(format!("the backup lacks {only}")),
        [first, rest @ ..] => Some(format!("the backup lacks {first}, and {} more that it lists", rest.len())),
    };
    FileAction::Ask(PlatformRequest::SaveBackup { bytes, loss })
}
