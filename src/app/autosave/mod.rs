//! Keeps the worlds, the tabs and the settings in the store as they change, and brings the tabs back at launch.

mod launch;
mod quitting;
mod slot;
mod tab_list;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowFocused;
use rustc_hash::FxHashMap;

pub(super) use self::launch::{Launch, resume};
use self::quitting::Quitting;
pub(super) use self::quitting::{QuitAction, dialog};
use self::slot::{Slot, State};
use super::budget::Budget;
use super::noise::Noise;
use super::preferences::Preferences;
use super::storage::{Answered, SaveStatus, Storage, StoredAs};
use super::view::{ParkedView, View};
use super::world::{OpenWorld, Origin, SavedFile, Scratch, Tabs, WorldChanged, WorldClosed, WorldOpened};
use super::{Stage, StayAwake};
use crate::document::{Standing, WorldId};
use crate::format::FileType;

/// After a failure.
const RETRY_DELAY: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .register_required_components::<OpenWorld, StoredAs>()
        .add_observer(note_opened)
        .add_observer(note_changed)
        .add_observer(note_closed)
        .add_observer(note_answer)
        .add_observer(|_: On<SaveNow>, mut autosave: ResMut<Autosave>| {
            autosave.slots.values_mut().for_each(Slot::hurry)
        })
        .add_systems(Update, save_when_left.before(Stage::Ask))
        .add_plugins((launch::plugin, quitting::plugin))
        // By then it is known whether a stroke goes on, and the owner can still answer in this frame.
        .add_systems(Update, ask_when_due.after(Stage::Ask).before(Stage::Exchange))
        .add_systems(
            Update,
            (keep_settings, work, tab_list::keep, report, quitting::finish).chain().in_set(Stage::React),
        );
}

/// The app may be ended from now on with no warning.
#[derive(Event, Clone, Copy)]
pub(super) struct SaveNow;

#[derive(Resource, Default)]
struct Autosave {
    /// A closed world keeps its slot, since undo may bring it back.
    slots: FxHashMap<WorldId, Slot>,
    last_retry: Duration,
}

impl Autosave {
    fn is_settled(&self) -> bool {
        self.slots.values().all(Slot::is_settled)
    }
}

fn state_of(world: &OpenWorld, standing: Standing, parked: Option<&ParkedView>, view: &View) -> State {
    let id = standing.revision.world;
    State {
        revision: standing.revision,
        view: parked.map_or_else(|| view.saved(), ParkedView::saved),
        is_kept: world.origin(id).is_kept(standing) || world.file(id).is_some(),
        is_preset: world.origin(id).is_preset(),
        file: world.file(id).and_then(|file| file.path.clone()),
    }
}

fn note_opened(
    opened: On<WorldOpened>,
    mut worlds: Query<&mut OpenWorld, Without<Scratch>>,
    mut autosave: ResMut<Autosave>,
) {
    let (Ok(mut world), id) = (worlds.get_mut(opened.entity), opened.revision.world) else { return };
    if let Origin::Stored { stored, is_borrowed } = &opened.origin {
        autosave.slots.insert(id, Slot::of_stored(stored, *is_borrowed, opened.revision));
        if let Some(path) = &stored.card.card.file {
            let file_type = FileType::of_file_name(path).unwrap_or(FileType::RLE);
            world.set_file(id, SavedFile { path: Some(path.clone()), file_type });
        }
    }
}

fn note_changed(changed: On<WorldChanged>, worlds: Query<&OpenWorld>, mut autosave: ResMut<Autosave>) {
    let id = worlds.get(changed.entity).map(|world| world.view().revision.world);
    id.ok().and_then(|id| autosave.slots.get_mut(&id)).into_iter().for_each(Slot::hurry);
}

fn note_closed(
    closed: On<WorldClosed>,
    worlds: Query<(&OpenWorld, Option<&ParkedView>), Without<Scratch>>,
    view: Res<View>,
    mut autosave: ResMut<Autosave>,
) {
    if let Ok((world, parked)) = worlds.get(closed.entity) {
        let slot = autosave.slots.entry(closed.standing.revision.world).or_default();
        slot.close(state_of(world, closed.standing, parked, &view), closed.last.clone());
    }
}

fn note_answer(answer: On<Answered>, time: Res<Time<Real>>, mut autosave: ResMut<Autosave>) {
    autosave.slots.values_mut().for_each(|slot| slot.note(&answer, time.elapsed()));
}

fn save_when_left(mut changes: MessageReader<WindowFocused>, mut commands: Commands) {
    if changes.read().any(|change| !change.focused) {
        commands.trigger(SaveNow);
    }
}

fn ask_when_due(
    (time, view, tabs): (Res<Time<Real>>, Res<View>, Res<Tabs>),
    quitting: Option<Res<Quitting>>,
    mut worlds: Query<(&mut OpenWorld, Option<&ParkedView>), Without<launch::Awaited>>,
    mut autosave: ResMut<Autosave>,
) {
    for &tab in tabs.iter() {
        let Ok((mut world, parked)) = worlds.get_mut(tab) else { continue };
        let state = state_of(&world, world.view().standing, parked, &view);
        // By itself, the welcome scene is made anew at each launch.
        if tabs.len() > 1 || state.is_kept || !matches!(world.origin(state.revision.world), Origin::Welcome) {
            let slot = autosave.slots.entry(state.revision.world).or_default();
            slot.follow(state, &world.view().description, time.elapsed());
            if slot.is_due(&world, time.elapsed(), quitting.is_some()) {
                slot.ask(&mut world);
            }
        }
    }
}

fn keep_settings(preferences: Res<Preferences>, mut storage: ResMut<Storage>) {
    if preferences.is_changed() {
        storage.store.keep_settings(&preferences);
    }
}

fn work(
    (time, budget, mut noise): (Res<Time<Real>>, Res<Budget>, ResMut<Noise>),
    (mut autosave, mut storage): (ResMut<Autosave>, ResMut<Storage>),
    mut worlds: Query<(&OpenWorld, &mut StoredAs)>,
    mut awake: MessageWriter<StayAwake>,
) {
    let now = time.elapsed();
    for slot in autosave.slots.values_mut().filter(|slot| !slot.is_settled()) {
        slot.work(&mut storage.store, &mut noise, &budget, now);
        if slot.is_under_way() {
            awake.write(StayAwake);
        }
    }
    if storage.store.failure().is_some() && now >= autosave.last_retry + RETRY_DELAY {
        autosave.last_retry = now;
        storage.store.retry();
    }
    for (world, mut stored_as) in &mut worlds {
        stored_as.set_if_neq(StoredAs(autosave.slots.get(&world.view().revision.world).and_then(Slot::id).cloned()));
    }
}

fn report(autosave: Res<Autosave>, mut storage: ResMut<Storage>) {
    let slots = || autosave.slots.values();
    let status = match slots().find_map(Slot::failure).or(storage.store.failure()) {
        Some(cause) => SaveStatus::NotSaved(cause.to_owned()),
        None if slots().any(Slot::has_unsaved_edits) => SaveStatus::Saving,
        None => SaveStatus::Saved,
    };
    let unsettled = Vec::from_iter(slots().filter(|slot| slot.is_under_way()).filter_map(Slot::id).cloned());
    if (&status, &unsettled) != (&storage.status, &storage.unsettled) {
        (storage.status, storage.unsettled) = (status, unsettled);
    }
}
