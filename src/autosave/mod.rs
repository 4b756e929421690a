//! Keeps the worlds, the tabs and the settings in the store as they change, and brings the tabs back at launch.

mod held;
mod launch;
mod quitting;
mod recovery;
mod saver;
mod tab_list;
#[cfg(test)]
mod tests;
mod version;

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowFocused;
use lifescope_world::document::DocumentId;
use lifescope_world::store::Ownership;
use rustc_hash::FxHashMap;

pub(super) use self::held::HeldWorlds;
use self::launch::AwaitingRestore;
pub(super) use self::launch::{LaunchTabs, resume};
use self::quitting::PendingQuit;
pub(super) use self::quitting::{QuitAction, dialog};
use self::saver::DocumentSaver;
use self::version::{DocumentVersion, camera_of};
use super::budget::FrameBudget;
use super::preferences::Preferences;
use super::rng::RandomSource;
use super::storage::{RETRY_DELAY, SaveStatus, Storage, TabStoreEntry, TransactionAnswered};
use super::tab::{DocumentChanged, DocumentClosed, DocumentOpened, DocumentOrigin, ScratchTab, Tab, Tabs};
use super::view::{GridCamera, ParkedView};
use super::{FrameStage, StayAwake};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .register_required_components::<Tab, TabStoreEntry>()
        .add_observer(note_opened)
        .add_observer(note_changed)
        .add_observer(note_closed)
        .add_observer(note_answer)
        .add_observer(|_: On<SaveNow>, mut autosave: ResMut<Autosave>| {
            for saver in autosave.savers.values_mut() {
                saver.hurry();
            }
        })
        .add_systems(Update, save_when_left.before(FrameStage::Ask))
        .add_plugins((launch::plugin, quitting::plugin, recovery::plugin))
        // By then it is known whether a stroke goes on, and the question can still go with this frame's commands.
        .add_systems(Update, ask_when_due.after(FrameStage::Ask).before(FrameStage::Exchange))
        .add_systems(
            Update,
            (keep_settings, work, tab_list::keep.run_if(not(resource_exists::<LaunchTabs>)), report, quitting::finish)
                .chain()
                .in_set(FrameStage::React),
        );
}

/// The app may be ended from now on with no warning.
#[derive(Event, Clone, Copy)]
pub(super) struct SaveNow;

#[derive(Resource, Default)]
struct Autosave {
    /// A closed document keeps its saver, since undo may bring it back.
    savers: FxHashMap<DocumentId, DocumentSaver>,
    last_retry: Duration,
}

impl Autosave {
    fn is_settled(&self) -> bool {
        self.savers.values().all(DocumentSaver::is_settled)
    }
}

fn note_opened(opened: On<DocumentOpened>, mut autosave: ResMut<Autosave>) {
    if let Some(saver) = DocumentSaver::of_stored(&opened) {
        autosave.savers.insert(opened.revision.document, saver);
    }
}

fn note_changed(changed: On<DocumentChanged>, all_tabs: Query<&Tab>, mut autosave: ResMut<Autosave>) {
    if let Ok(tab) = all_tabs.get(changed.entity)
        && let Some(saver) = autosave.savers.get_mut(&tab.view().revision.document)
    {
        saver.hurry();
    }
}

fn note_closed(
    closed: On<DocumentClosed>,
    all_tabs: Query<(&Tab, Option<&ParkedView>), Without<ScratchTab>>,
    camera: Res<GridCamera>,
    mut autosave: ResMut<Autosave>,
) {
    if let Ok((tab, parked)) = all_tabs.get(closed.entity) {
        let saver = autosave.savers.entry(closed.edit_status.revision.document).or_default();
        let description = Arc::new(closed.last.description.clone());
        saver.close(
            DocumentVersion::new(tab, closed.edit_status, description, camera_of(parked, &camera)),
            closed.last.clone(),
        );
    }
}

fn note_answer(answer: On<TransactionAnswered>, time: Res<Time<Real>>, mut autosave: ResMut<Autosave>) {
    for saver in autosave.savers.values_mut() {
        saver.note(&answer, time.elapsed());
    }
}

fn save_when_left(mut changes: MessageReader<WindowFocused>, mut commands: Commands) {
    if changes.read().any(|change| !change.focused) {
        commands.trigger(SaveNow);
    }
}

fn ask_when_due(
    time: Res<Time<Real>>,
    camera: Res<GridCamera>,
    tabs: Res<Tabs>,
    quitting: Option<Res<PendingQuit>>,
    mut all_tabs: Query<(&mut Tab, Option<&ParkedView>), Without<AwaitingRestore>>,
    storage: Res<Storage>,
    mut autosave: ResMut<Autosave>,
) {
    for &entity in tabs.iter() {
        let Ok((mut tab, parked)) = all_tabs.get_mut(entity) else { continue };
        let version = DocumentVersion::of_open(&tab, camera_of(parked, &camera));
        let id = version.revision.document;
        // By itself, the welcome scene is made anew at each launch.
        let is_welcome =
            matches!(tab.origin(id), DocumentOrigin::Welcome) && version.ownership == Ownership::Replaceable;
        if is_welcome && tabs.len() == 1 && !autosave.savers.contains_key(&id) {
            continue;
        }
        let saver = autosave.savers.entry(id).or_default();
        saver.follow(version, &storage.store, time.elapsed());
        if saver.may_start(time.elapsed()) && (quitting.is_some() || saver.has_waited_enough(&tab, time.elapsed())) {
            saver.ask(&mut tab);
        }
    }
}

fn keep_settings(preferences: Res<Preferences>, mut storage: ResMut<Storage>) {
    if preferences.is_changed() {
        storage.store.keep_settings(&preferences);
    }
}

fn work(
    time: Res<Time<Real>>,
    budget: Res<FrameBudget>,
    mut random: ResMut<RandomSource>,
    mut autosave: ResMut<Autosave>,
    mut storage: ResMut<Storage>,
    mut all_tabs: Query<(&Tab, &mut TabStoreEntry)>,
    mut awake: MessageWriter<StayAwake>,
) {
    let now = time.elapsed();
    for saver in autosave.savers.values_mut().filter(|saver| !saver.is_settled()) {
        saver.work(&mut storage.store, &mut random, &budget, now);
    }
    // A run is saved only now and then, and has frames of its own meanwhile.
    let running = all_tabs.iter().find(|(tab, _)| tab.is_running()).map(|(tab, _)| tab.view().revision.document);
    let needs_frames = |(&id, saver): (_, &DocumentSaver)| {
        saver.is_under_way() && (Some(id) != running || !saver.is_idle() || saver.has_unsaved_edits())
    };
    if autosave.savers.iter().any(needs_frames) {
        awake.write(StayAwake);
    }
    if storage.store.failure().is_some() && now >= autosave.last_retry + RETRY_DELAY {
        autosave.last_retry = now;
        storage.store.retry();
    }
    for (tab, mut stored_as) in &mut all_tabs {
        let saver = autosave.savers.get(&tab.view().revision.document);
        stored_as.set_if_neq(TabStoreEntry {
            id: saver.and_then(DocumentSaver::id).cloned(),
            elsewhere: saver.and_then(DocumentSaver::elsewhere),
        });
    }
}

fn report(
    autosave: Res<Autosave>,
    awaited: Query<&AwaitingRestore>,
    kept_tabs: Query<&Tab, Without<ScratchTab>>,
    mut storage: ResMut<Storage>,
) {
    let savers = || autosave.savers.values();
    let status = match savers().find_map(DocumentSaver::failure).or(storage.store.failure()) {
        Some(cause) => SaveStatus::NotSaved(cause.to_owned()),
        None if savers().any(DocumentSaver::has_unsaved_edits) => SaveStatus::Saving,
        None if kept_tabs.iter().any(Tab::has_unanswered_edit) => SaveStatus::Saving,
        None => SaveStatus::Saved,
    };
    let of_a_tab = awaited.iter().find_map(|awaited| awaited.failure.as_deref());
    let read_failure = storage.store.read_failure().or(of_a_tab).map(str::to_owned);
    if storage.read_failure != read_failure {
        storage.read_failure = read_failure;
    }
    let unsettled =
        Vec::from_iter(savers().filter(|saver| saver.is_under_way()).filter_map(DocumentSaver::id).cloned());
    if status != storage.status || unsettled != storage.unsettled {
        storage.status = status;
        storage.unsettled = unsettled;
    }
}
