//! Saves the worlds, their views and the settings as they change.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::jobs::{self, JobKind, JobResult, Jobs};
use super::noise::Noise;
use super::preferences::Preferences;
use super::storage::{Storage, StoredAs, Storing, new_id, since_1970};
use super::view::{ParkedView, View};
use super::world::{self, OpenWorld, Origin, Scratch, WorldClosed, WorldOpened};
use super::{Stage, StayAwake};
use crate::clock::Instant;
use crate::document::{EditKind, Revision, WorldCopy, WorldId};
use crate::format::{FileType, Format};
use crate::owner::WorldCommand;
use crate::picture::SavedView;
use crate::store::{Card, EntryId};

/// A world is saved once it has been still for the first of these, or has been changing for the second.
const DELAYS: (Duration, Duration) = (Duration::from_millis(300), Duration::from_secs(5));
/// A changing world runs this many times as long as its last save took before it is saved again.
const RUNNING_PER_SAVE: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Autosave>()
        .register_required_components::<OpenWorld, Unsaved>()
        .register_required_components::<OpenWorld, StoredAs>()
        .add_observer(note_opened)
        .add_observer(save_closed)
        .add_observer(store_packed)
        .add_systems(Update, (keep_settings, save_when_due, name_entries).in_set(Stage::React))
        .add_systems(Last, finish_before_exit.run_if(on_message::<AppExit>).in_set(Storing));
}

/// What is stored of one of this visit's worlds.
#[derive(Default)]
struct Slot {
    id: Option<EntryId>,
    /// An entry from an earlier visit may be another window's, so its cells are never written over.
    is_own: bool,
    /// That is stored, or is being packed.
    revision: Option<Revision>,
    view: Option<SavedView>,
    /// A world that the person has not made is not saved until they edit it.
    waits_for_edit: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Autosave {
    slots: FxHashMap<WorldId, Slot>,
    /// A world that was cleared or filled at random, and left untouched. The next takes over its entry.
    throwaway: Option<WorldId>,
    last_cost: Duration,
}

/// When a world's first unsaved change came, when the last did, and what it led to.
#[derive(Component, Default)]
struct Unsaved(Option<(Duration, Duration, (Revision, SavedView))>);

/// A world is ready for the store.
#[derive(Event, Clone)]
struct Packed {
    revision: Revision,
    card: Card,
    bytes: Arc<Vec<u8>>,
    cost: Duration,
}

#[derive(SystemParam)]
struct Saver<'w> {
    autosave: ResMut<'w, Autosave>,
    storage: ResMut<'w, Storage>,
    jobs: ResMut<'w, Jobs>,
    view: Res<'w, View>,
}

impl Saver<'_> {
    fn view_of(&self, parked: Option<&ParkedView>) -> SavedView {
        parked.map_or_else(|| self.view.saved(), ParkedView::saved)
    }

    fn is_up_to_date(&self, revision: Revision, has_edits: bool, view: SavedView) -> bool {
        match self.autosave.slots.get(&revision.world) {
            Some(slot) if !slot.waits_for_edit => slot.revision == Some(revision) && slot.view == Some(view),
            _ => !has_edits,
        }
    }

    /// Stores the view alone if the cells are stored already, and returns whether they have to be packed.
    fn note_saving(&mut self, revision: Revision, view: SavedView) -> bool {
        let slot = self.autosave.slots.entry(revision.world).or_default();
        (slot.view, slot.waits_for_edit) = (Some(view), false);
        let stored = self.storage.store.worlds().iter().find(|(id, _)| Some(id) == slot.id.as_ref()).cloned();
        let has_new_cells = slot.revision.replace(revision) != Some(revision);
        if let Some((id, card)) = stored.filter(|_| !has_new_cells) {
            let card = Card { view: view.to_string(), saved_at: since_1970().as_millis() as u64, ..card };
            self.storage.store.keep_world(&id, card, None);
        }
        has_new_cells
    }

    fn save(&mut self, world: &mut OpenWorld, view: SavedView) {
        let shown = world.view();
        if !self.is_up_to_date(shown.revision, shown.undoable.0.is_some(), view)
            && self.note_saving(shown.revision, view)
        {
            self.jobs.start_on(world, JobKind::Autosave, move |copy| pack(copy, view));
        }
    }
}

async fn pack(WorldCopy { pattern, revision, .. }: WorldCopy, view: SavedView) -> JobResult {
    let (start, mut bytes) = (Instant::now(), Vec::new());
    let card = Card {
        name: pattern.name().map(|name| name.chars().take(200).collect()),
        saved_at: since_1970().as_millis() as u64,
        generation: pattern.generation.to_string(),
        population: pattern.cells.population().to_string(),
        view: view.to_string(),
    };
    let written = pattern.write_file(FileType { format: Format::Macrocell, is_gzipped: true }, &mut bytes).await;
    written.map_err(|error| format!("this world cannot be saved automatically: {error}"))?;
    Ok(Packed { revision, card, bytes: Arc::new(bytes), cost: start.elapsed() }.into())
}

fn store_packed(
    packed: On<Packed>,
    mut autosave: ResMut<Autosave>,
    mut storage: ResMut<Storage>,
    mut noise: ResMut<Noise>,
) {
    autosave.last_cost = packed.cost;
    let Some(slot) = autosave.slots.get_mut(&packed.revision.world) else { return };
    // A later revision may have overtaken this one.
    if slot.revision.is_none_or(|latest| !latest.is_later_than(packed.revision)) {
        let id = slot.id.take().filter(|_| slot.is_own).unwrap_or_else(|| new_id(&mut noise));
        let card =
            Card { view: slot.view.map_or(packed.card.view.clone(), |view| view.to_string()), ..packed.card.clone() };
        storage.store.keep_world(&id, card, Some(packed.bytes.clone()));
        (slot.id, slot.is_own, slot.revision) = (Some(id), true, Some(packed.revision));
    }
}

fn note_opened(opened: On<WorldOpened>, worlds: Query<&OpenWorld>, mut autosave: ResMut<Autosave>) {
    let (revision, throwaway) = (opened.revision, autosave.throwaway.take());
    let is_empty = worlds.get(opened.entity).is_ok_and(|world| world.view().bounds.is_none());
    let slot = match &opened.origin {
        Origin::Retraced => return,
        Origin::Stored(id) => Slot { id: Some(id.clone()), revision: Some(revision), ..default() },
        Origin::Welcome => Slot { waits_for_edit: true, ..default() },
        Origin::File { .. } | Origin::Made => match throwaway.and_then(|world| autosave.slots.remove(&world)) {
            Some(slot) => Slot { waits_for_edit: false, ..slot },
            None => Slot { waits_for_edit: is_empty, ..default() },
        },
    };
    autosave.slots.insert(revision.world, slot);
}

fn save_closed(closed: On<WorldClosed>, worlds: Query<Option<&ParkedView>, Without<Scratch>>, mut saver: Saver) {
    let (Ok(parked), revision) = (worlds.get(closed.entity), closed.last.revision) else { return };
    let view = saver.view_of(parked);
    if matches!(closed.after, Some(EditKind::EmptyWorld | EditKind::RandomWorld)) {
        saver.autosave.throwaway = Some(revision.world);
    } else if !saver.is_up_to_date(revision, closed.after.is_some(), view) && saver.note_saving(revision, view) {
        saver.jobs.start(JobKind::Autosave, pack(closed.last.clone(), view));
    }
}

fn keep_settings(preferences: Res<Preferences>, mut storage: ResMut<Storage>) {
    if preferences.is_changed() {
        storage.store.keep_settings(&preferences);
    }
}

fn name_entries(autosave: Res<Autosave>, mut worlds: Query<(&OpenWorld, &mut StoredAs)>) {
    for (world, mut stored_as) in &mut worlds {
        stored_as
            .set_if_neq(StoredAs(autosave.slots.get(&world.view().revision.world).and_then(|slot| slot.id.clone())));
    }
}

fn save_when_due(
    time: Res<Time<Real>>,
    mut worlds: Query<(&mut OpenWorld, &mut Unsaved, Option<&ParkedView>), Without<Scratch>>,
    mut saver: Saver,
    mut awake: MessageWriter<StayAwake>,
) {
    for (mut world, mut unsaved, parked) in &mut worlds {
        let (now, state @ (revision, view)) = (time.elapsed(), (world.view().revision, saver.view_of(parked)));
        if saver.is_up_to_date(revision, world.view().undoable.0.is_some(), view) {
            unsaved.map_unchanged(|unsaved| &mut unsaved.0).set_if_neq(None);
            continue;
        }
        awake.write(StayAwake);
        let (first, last) =
            unsaved.0.map_or((now, now), |(first, last, seen)| (first, if seen == state { last } else { now }));
        unsaved.0 = Some((first, last, state));
        let is_still = !world.is_running() && now - last >= DELAYS.0;
        let is_due = is_still || now - first >= DELAYS.1.max(RUNNING_PER_SAVE * saver.autosave.last_cost);
        if is_due && !world.is_held() && !saver.jobs.has(JobKind::Autosave) {
            saver.save(&mut world, view);
            unsaved.0 = None;
        }
    }
}

/// Stops the worlds where they are, and waits until they are in the store.
fn finish_before_exit(app: &mut World) {
    fn save_all(mut worlds: Query<(&mut OpenWorld, Option<&ParkedView>), Without<Scratch>>, mut saver: Saver) {
        worlds.iter_mut().for_each(|(mut world, parked)| saver.save(&mut world, saver.view_of(parked)));
    }
    let wait_for_all = |app: &mut World| {
        while app.query::<&OpenWorld>().iter(app).any(OpenWorld::is_busy)
            || app.resource::<Jobs>().has(JobKind::Autosave)
        {
            app.run_system_cached(world::exchange)
                .and_then(|()| app.run_system_cached(jobs::work))
                .expect("they need only resources");
        }
    };
    for mut world in app.query::<&mut OpenWorld>().iter_mut(app) {
        [WorldCommand::Pause, WorldCommand::CancelJump].into_iter().for_each(|command| world.send(command));
    }
    wait_for_all(app);
    app.run_system_cached(save_all).expect("it needs only resources");
    wait_for_all(app);
}
