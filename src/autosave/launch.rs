//! Brings back the tabs of the last visit, as soon as they can be read, and clears out what nobody wants any more.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use lifescope_host::job::{UnpackFailure, UnpackWorld};
use lifescope_host::owner::DocumentCommand;
use lifescope_world::store::{EntryId, Ownership, Store, StoredCard, StoredTab, TabList, UnpackedWorld};

use crate::FrameStage;
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::preferences::Preferences;
use crate::storage::{CannotUnpack, RETRY_DELAY, Storage, TabStoreEntry, milliseconds_since_1970};
use crate::tab::{
    self, ActiveTabMarker, DocumentOpened, DocumentOrigin, MOST_TABS, OpenDocument, ScratchTab, Tab, Tabs,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(restore_tab)
        .add_observer(|opened: On<DocumentOpened>, mut commands: Commands| {
            commands.entity(opened.entity).try_remove::<AwaitingRestore>();
        })
        .add_systems(
            Update,
            (resume_late.run_if(resource_exists::<LaunchTabs>), read_when_due).before(FrameStage::RunJobs),
        );
}

/// What decides which tabs come back. It is a resource for as long as the list of tabs cannot be read.
#[derive(Resource)]
pub(crate) struct LaunchTabs {
    /// This window's own tabs, where the platform keeps them through a reload.
    pub own_tabs: Option<TabList>,
    pub has_other_windows: bool,
    /// Whether something else is about to be opened, which takes the place of a world that is not the person's own.
    pub has_opening: bool,
}

/// On a tab whose world has not been read yet.
#[derive(Component)]
pub(super) struct AwaitingRestore {
    pub stored: StoredTab,
    /// Why the last read failed.
    pub failure: Option<String>,
    /// `None` while a read is under way.
    next_read: Option<Duration>,
    /// Whether the world has been read, and sent to the owner.
    pub is_opening: bool,
}

impl AwaitingRestore {
    pub(super) fn new(stored: StoredTab) -> Self {
        Self { stored, failure: None, next_read: Some(Duration::ZERO), is_opening: false }
    }
}

#[derive(Event, Clone)]
struct StoredWorldRead {
    entity: Entity,
    world: Result<Arc<UnpackedWorld>, UnpackFailure>,
}

/// Gives each world of the last visit its tab, and returns whether there were any.
pub(crate) fn resume(app: &mut World, launch: LaunchTabs) -> bool {
    let store = &mut app.resource_mut::<Storage>().into_inner().store;
    if !store.knows_tabs() {
        app.insert_resource(launch);
        return false;
    }
    let list = tabs_to_resume(store, &launch, &[]);
    clear_out(store, &list, &launch);
    add_tabs(app, list)
}

/// The tabs come beside whatever has been done meanwhile. Only a welcome scene makes way for them.
fn resume_late(app: &mut World) {
    let is_in_tour = app.query::<&ScratchTab>().iter(app).next().is_some();
    if is_in_tour || !app.resource::<Storage>().store.knows_tabs() {
        return;
    }
    let Some(launch) = app.remove_resource::<LaunchTabs>() else { return };
    let open = Vec::from_iter(app.query::<&TabStoreEntry>().iter(app).filter_map(|stored_as| stored_as.id.clone()));
    let mut list = tabs_to_resume(&app.resource::<Storage>().store, &launch, &open);
    list.tabs.truncate(MOST_TABS.saturating_sub(app.resource::<Tabs>().len()));

    let shown = tab::shown_tab(app);
    let tab = app.get::<Tab>(shown).expect("it is a tab");
    let edit_status = tab.view().edit_status;
    let makes_way = matches!(tab.origin(edit_status.revision.document), DocumentOrigin::Welcome)
        && tab.ownership(edit_status) == Ownership::Replaceable;
    if !add_tabs(app, list) {
        return;
    }
    if makes_way {
        tab::close(app, shown);
    } else {
        tab::show(app, shown);
    }
}

/// Returns whether there were any.
fn add_tabs(app: &mut World, list: TabList) -> bool {
    let entities = Vec::from_iter(list.tabs.into_iter().map(|tab| tab::add(app, AwaitingRestore::new(tab))));
    if let Some(&active) = entities.get(list.active) {
        tab::show(app, active);
    }
    !entities.is_empty()
}

/// Leaves out the tabs that have no stored world, and those whose world is `open` already.
fn tabs_to_resume(store: &Store, launch: &LaunchTabs, open: &[EntryId]) -> TabList {
    // Version 1 of the store has no tabs.
    let latest = || {
        let latest = store.worlds().iter().find(|world| world.is_listed());
        let tab =
            latest.map(|world| StoredTab { world: Some(world.id.clone()), view: world.card.view.clone(), ..default() });
        TabList { tabs: tab.into_iter().collect(), ..default() }
    };
    let list = launch.own_tabs.clone().or_else(|| store.tabs().cloned()).unwrap_or_else(latest);
    let mut resumed = TabList::default();
    for (index, tab) in list.tabs.into_iter().enumerate().take(MOST_TABS - usize::from(launch.has_opening)) {
        let Some(id) = tab.world.as_ref().filter(|id| !open.contains(id)) else { continue };
        let is_wanted = match store.world(id) {
            Some(world) if world.is_in_trash() => false,
            Some(world) if launch.has_opening && index == list.active => world.card.ownership() == Ownership::Own,
            Some(_) => true,
            None => store.is_world_unread(id),
        };
        if !is_wanted {
            continue;
        }
        if index <= list.active {
            resumed.active = resumed.tabs.len();
        }
        let is_borrowed = launch.has_other_windows && (tab.is_borrowed || launch.own_tabs.is_none());
        // Running on would change a borrowed world, and so copy it.
        let generation = if is_borrowed { String::new() } else { tab.generation };
        resumed.tabs.push(StoredTab { is_borrowed, generation, ..tab });
    }
    resumed
}

fn clear_out(store: &mut Store, resumed: &TabList, launch: &LaunchTabs) {
    let now = milliseconds_since_1970();
    let may_have_other_tabs = launch.has_other_windows || store.newer_count() > 0;
    let has_tab = |world: &StoredCard| resumed.tabs.iter().any(|tab| tab.world.as_ref() == Some(&world.id));
    let is_unwanted = |world: &&StoredCard| match world.card.days_left_in_trash(now) {
        Some(days) => days == 0,
        None => !may_have_other_tabs && !has_tab(world) && (!world.is_listed() || store.is_repeat(world)),
    };
    for world in Vec::from_iter(store.worlds().iter().filter(is_unwanted).cloned()) {
        store.remove_world(&world);
    }
}

fn read_when_due(
    mut awaiting: Query<(&Tab, &mut AwaitingRestore, Has<ActiveTabMarker>)>,
    time: Res<Time<Real>>,
    preferences: Res<Preferences>,
    mut storage: ResMut<Storage>,
    mut jobs: ResMut<Jobs>,
    mut commands: Commands,
) {
    let memory = preferences.engine_settings().memory;
    let mut awaiting = Vec::from_iter(awaiting.iter_mut());
    // The one that is shown is read first.
    awaiting.sort_by_key(|&(_, _, is_active)| !is_active);
    for (tab, mut awaited, _) in awaiting {
        let entity = tab.entity;
        // The person has drawn in the empty tab. What it waited for is still in the gallery.
        if awaited.failure.is_some() && tab.ownership(tab.view().edit_status) == Ownership::Own {
            commands.entity(entity).remove::<AwaitingRestore>();
            continue;
        }
        let is_due = awaited.next_read.is_some_and(|next| next <= time.elapsed());
        let Some(id) = awaited.stored.world.clone().filter(|_| is_due) else { continue };
        awaited.next_read = None;
        jobs.start_with(JobKind::Resume, storage.read(id.world_prefix()), move |retrieved| {
            JobStep::job_or_failure(UnpackWorld { id, retrieved, memory }, move |result| {
                let world = result.unwrap_or_else(|cause| Err(UnpackFailure::Refused(cause.to_string())));
                StoredWorldRead { entity, world }
            })
        });
    }
}

fn restore_tab(
    read: On<StoredWorldRead>,
    mut awaiting: Query<(&mut Tab, &mut AwaitingRestore, Has<ActiveTabMarker>)>,
    tabs: Res<Tabs>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let entity = read.entity;
    let Some((mut tab, mut awaited, is_active)) = awaiting.get_mut(entity).ok().filter(|_| tabs.contains(&entity))
    else {
        return;
    };
    let unpacked = match read.world.clone() {
        Ok(unpacked) => unpacked,
        Err(UnpackFailure::Unread(cause)) => {
            awaited.failure = Some(cause);
            awaited.next_read = Some(time.elapsed() + RETRY_DELAY);
            return;
        }
        Err(failure) => {
            commands.entity(entity).remove::<AwaitingRestore>();
            commands.trigger(CannotUnpack(failure));
            return;
        }
    };
    awaited.is_opening = true;
    let stored = &awaited.stored;
    let open = if stored.is_borrowed { OpenDocument::borrowed } else { OpenDocument::stored };
    tab.open(open(&unpacked, &stored.view));
    if !is_active {
        tab.send(DocumentCommand::Rest);
    } else if let Ok(seen) = stored.generation.parse::<u128>()
        && seen > unpacked.history.present.generation
    {
        // The cells of a run are stored less often than its generation.
        tab.send(DocumentCommand::GoTo(seen.into()));
    }
}
