//! Brings back the tabs of the last visit, and clears out what nobody wants any more.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::jobs::{JobKind, JobResult, Jobs};
use crate::app::preferences::Preferences;
use crate::app::storage::{Storage, UnpackFailure, unpack_read};
use crate::app::world::{self, Active, MOST_TABS, Open, OpenWorld, Tabs, WorldOpened};
use crate::owner::WorldCommand;
use crate::store::{EntryId, Store, StoredTab, TabList, Unpacked};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_up).add_observer(|opened: On<WorldOpened>, mut commands: Commands| {
        commands.entity(opened.entity).try_remove::<Awaited>();
    });
}

pub(crate) struct Launch {
    /// This window's own, where the platform keeps them through a reload.
    pub own_tabs: Option<TabList>,
    pub has_other_windows: bool,
    /// Whether something else is about to be opened, which takes the place of a world that is untouched.
    pub has_opening: bool,
}

/// On a tab whose world is still being read.
#[derive(Component)]
pub(super) struct Awaited(pub StoredTab);

#[derive(Event, Clone)]
struct Arrived(Entity, Result<Arc<Unpacked>, UnpackFailure>);

/// Gives each world of the last visit its tab, and returns whether there were any.
pub(crate) fn resume(app: &mut World, launch: Launch) -> bool {
    let memory = app.resource::<Preferences>().engine_settings().memory;
    let store = &mut app.resource_mut::<Storage>().into_inner().store;
    let (tabs, active) = tabs_to_resume(store, &launch);
    if !launch.has_other_windows {
        let has_tab = |id: &EntryId| tabs.iter().any(|(own, _)| own == id);
        let unwanted = store.worlds().iter().filter(|world| !world.is_listed() && !has_tab(&world.id));
        Vec::from_iter(unwanted.cloned()).iter().for_each(|world| store.remove_world(world));
    }
    let mut entities = Vec::from_iter(tabs.into_iter().map(|(id, tab)| (world::add(app, Awaited(tab)), id)));
    // The one that is shown is read first.
    entities.rotate_left(active);
    for (entity, id) in entities.iter().cloned() {
        let entries = app.resource_mut::<Storage>().read(id.world_prefix());
        app.resource_mut::<Jobs>().start_with(JobKind::Resume, entries, move |entries| async move {
            JobResult::Ok(Arrived(entity, unpack_read(id, entries, memory).await).into())
        });
    }
    entities.first().map(|&(active, _)| world::show(app, active)).is_some()
}

/// Also the index of the one to show.
fn tabs_to_resume(store: &Store, launch: &Launch) -> (Vec<(EntryId, StoredTab)>, usize) {
    // Version 1 of the store has no tabs.
    let latest = || {
        let latest = store.worlds().iter().find(|world| world.is_listed());
        let tab =
            latest.map(|world| StoredTab { world: Some(world.id.clone()), view: world.card.view.clone(), ..default() });
        TabList { tabs: tab.into_iter().collect(), active: 0 }
    };
    let list = launch.own_tabs.clone().or_else(|| store.tabs().cloned()).unwrap_or_else(latest);
    let (mut tabs, mut active) = (Vec::new(), 0);
    for (index, tab) in list.tabs.into_iter().enumerate().take(MOST_TABS - usize::from(launch.has_opening)) {
        let Some(world) = tab.world.as_ref().and_then(|id| store.world(id)) else { continue };
        if world.card.deleted_at.is_some() || (launch.has_opening && index == list.active && world.card.is_untouched) {
            continue;
        }
        active = if index <= list.active { tabs.len() } else { active };
        let is_borrowed = launch.has_other_windows && (tab.is_borrowed || launch.own_tabs.is_none());
        // Running on would change a borrowed world, and so copy it.
        let generation = if is_borrowed { String::new() } else { tab.generation };
        tabs.push((world.id.clone(), StoredTab { is_borrowed, generation, ..tab }));
    }
    (tabs, active)
}

fn take_up(
    arrived: On<Arrived>,
    mut worlds: Query<(&mut OpenWorld, &Awaited, Has<Active>)>,
    tabs: Res<Tabs>,
    mut commands: Commands,
) {
    let Arrived(entity, unpacked) = arrived.event().clone();
    let Some((mut world, Awaited(tab), is_active)) = worlds.get_mut(entity).ok().filter(|_| tabs.contains(&entity))
    else {
        return;
    };
    let unpacked = match unpacked {
        Ok(unpacked) => unpacked,
        Err(failure) => {
            commands.entity(entity).remove::<Awaited>();
            return commands.trigger(failure);
        }
    };
    world.open(Open::stored(&unpacked, tab.is_borrowed, &tab.view));
    match tab.generation.parse() {
        // The cells of a run are stored less often than its generation.
        Ok(seen) if is_active && seen > unpacked.history.present.generation => world.send(WorldCommand::GoTo(seen)),
        _ if !is_active => world.send(WorldCommand::Rest),
        _ => {}
    }
}
