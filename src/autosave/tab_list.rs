//! Keeps the list of tabs, with the generation and the view that each was last seen at.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_world::store::{StoredTab, TabList};

use super::Autosave;
use super::launch::AwaitingRestore;
use super::quitting::PendingQuit;
use super::version::camera_of;
use crate::WakeIn;
use crate::storage::Storage;
use crate::tab::{OfActiveTab, PuzzleTab, ScratchTab, Tab, Tabs};
use crate::view::{GridCamera, ParkedView};

/// Between writes, while only generations and views change.
const INTERVAL: Duration = Duration::from_millis(800);

/// All that the list of tabs is made from.
#[derive(SystemParam)]
pub(super) struct OpenTabs<'w, 's> {
    order: Res<'w, Tabs>,
    all: Query<'w, 's, (&'static Tab, Option<&'static ParkedView>, Option<&'static AwaitingRestore>)>,
    active: OfActiveTab<'w, 's, (Entity, Option<&'static ScratchTab>, Option<&'static PuzzleTab>)>,
    camera: Res<'w, GridCamera>,
    autosave: Res<'w, Autosave>,
}

impl OpenTabs<'_, '_> {
    fn list(&self) -> TabList {
        let tabs = self.all.iter_many(self.order.iter()).map(|(tab, parked, awaiting)| match awaiting {
            Some(awaiting) => awaiting.stored.clone(),
            None => self.stored_tab(tab, camera_of(parked, &self.camera)),
        });
        let (active, scratch, puzzle) = *self.active;
        let shown = scratch.map_or(active, |scratch| scratch.0);
        TabList {
            tabs: tabs.collect(),
            active: self.order.index_of(shown).unwrap_or_default(),
            puzzle: puzzle.and_then(|puzzle| puzzle.key.clone()),
        }
    }

    fn stored_tab(&self, tab: &Tab, camera: &GridCamera) -> StoredTab {
        let saver = self.autosave.savers.get(&tab.view().revision.document);
        StoredTab {
            world: saver.and_then(|saver| saver.id()).cloned(),
            is_borrowed: saver.is_some_and(|saver| saver.is_borrowed()),
            generation: tab.view().signed_generation.unsigned().unwrap_or(0).to_string(),
            view: camera.to_come_back_to().map(|view| view.to_string()).unwrap_or_default(),
        }
    }
}

pub(super) fn keep(
    open_tabs: OpenTabs,
    time: Res<Time<Real>>,
    quitting: Option<Res<PendingQuit>>,

    mut storage: ResMut<Storage>,
    mut last_write: Local<Duration>,
    mut alarms: MessageWriter<WakeIn>,
) {
    let list = open_tabs.list();
    if storage.tabs.as_ref() != Some(&list) {
        storage.tabs = Some(list.clone());
    }
    let worlds_of =
        |list: &TabList| (Vec::from_iter(list.tabs.iter().filter_map(|tab| tab.world.clone())), list.active);
    let stored = storage.store.tabs();
    let has_other_worlds = stored.map(worlds_of).unwrap_or_default() != worlds_of(&list)
        || stored.and_then(|stored| stored.puzzle.as_ref()) != list.puzzle.as_ref();
    // Another window may have stored its own since, and the next launch should have those of the last to close.
    let begins_to_quit = quitting.as_ref().is_some_and(Res::is_added);
    let is_stored = stored == Some(&list) && !begins_to_quit;
    if !has_other_worlds && (is_stored || list.tabs.iter().all(|tab| tab.world.is_none())) {
        return;
    }
    // A launch runs on to the stored generation, which would undo a step back.
    let generation = |tab: &StoredTab| tab.generation.parse::<u128>().ok();
    let mut pairs = stored.into_iter().flat_map(|stored| &stored.tabs).zip(&list.tabs);
    let has_gone_back = pairs.any(|(old, new)| generation(new) < generation(old));
    if has_other_worlds || has_gone_back || quitting.is_some() || time.elapsed() >= *last_write + INTERVAL {
        storage.store.keep_tabs(list);
        *last_write = time.elapsed();
    } else {
        alarms.write(WakeIn(*last_write + INTERVAL - time.elapsed()));
    }
}
