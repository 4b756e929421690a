//! What is kept between visits: settings, worlds and the shelf, as named entries that a platform stores.
//!
//! Every entry but the settings has a name of its own that only one window ever writes, so windows cannot spoil each
//! other's work. An entry that cannot be read is set aside under another name, and never written over.

mod entries;
#[cfg(not(target_arch = "wasm32"))]
mod failures;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use self::entries::{Card, ShelfItem};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::failures::Failures;
pub(crate) use self::settings::Settings;

const VERSION: u32 = 1;
const SETTINGS: &str = "settings.json";
/// Older worlds are dropped.
pub(crate) const MOST_WORLDS: usize = 30;

/// Something for the platform to do to its entries, each as a whole or not at all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StoreChange {
    Write { name: String, bytes: Arc<Vec<u8>> },
    Remove { name: String },
    Rename { name: String, to: String },
}

/// Sorts by time, and is unlike any that another window makes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(String);

impl EntryId {
    pub(crate) fn new(now: std::time::Duration, noise: u32) -> Self {
        Self(format!("{:013}-{noise:08x}", now.as_millis()))
    }

    /// The entry that holds a world's cells, as gzipped macrocell. Being large, it is only read when it is wanted.
    pub(crate) fn cells_entry(&self) -> String {
        format!("world-{}.mc.gz", self.0)
    }

    fn card_entry(&self) -> String {
        format!("world-{}.json", self.0)
    }

    fn shelf_entry(&self) -> String {
        format!("shelf-{}.json", self.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("some saved work was damaged, and has been set aside")]
    Damaged,
    #[error("some saved work is from a newer Lifescope, and has been set aside")]
    Newer,
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    match serde_json::from_slice::<Versioned<serde::de::IgnoredAny>>(bytes).map_err(|_| Unreadable::Damaged)?.version {
        VERSION => {
            serde_json::from_slice(bytes).map(|entry: Versioned<T>| entry.content).map_err(|_| Unreadable::Damaged)
        }
        _ => Err(Unreadable::Newer),
    }
}

fn write(name: String, content: &impl Serialize) -> StoreChange {
    let bytes = serde_json::to_vec_pretty(&Versioned { version: VERSION, content }).expect("entries are plain data");
    StoreChange::Write { name, bytes: Arc::new(bytes) }
}

/// The entries as this window knows them. Each method also lists what the platform must do to match.
#[derive(Default)]
pub(crate) struct Store {
    settings: Settings,
    /// The latest first.
    worlds: Vec<(EntryId, Card)>,
    shelf: Vec<(EntryId, ShelfItem)>,
    changes: Vec<StoreChange>,
}

impl Store {
    /// Whether an entry is one that [`Store::open`] wants.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn reads_at_start(name: &str) -> bool {
        name.ends_with(".json")
    }

    /// `visit` names this launch, for whatever has to be set aside.
    pub(crate) fn open(entries: Vec<(String, Vec<u8>)>, visit: &EntryId) -> (Self, Option<Unreadable>) {
        let (mut store, mut trouble) = (Self::default(), None);
        for (name, bytes) in entries {
            let id = |kind: &str| Some(EntryId(name.strip_prefix(kind)?.strip_suffix(".json")?.to_owned()));
            let read = match (id("world-"), id("shelf-")) {
                (Some(id), _) => decode(&bytes).map(|card| store.worlds.push((id, card))),
                (_, Some(id)) => decode(&bytes).map(|item| store.shelf.push((id, item))),
                _ if name == SETTINGS => decode(&bytes).map(|settings: Settings| store.settings = settings.made_sane()),
                _ => Ok(()),
            };
            if let Err(why) = read {
                store.set_aside(name, visit);
                trouble = Some(why);
            }
        }
        store.worlds.sort_by_key(|(_, card)| std::cmp::Reverse(card.saved_at));
        store.shelf.sort_by(|a, b| a.0.cmp(&b.0));
        (store, trouble)
    }

    fn set_aside(&mut self, name: String, visit: &EntryId) {
        self.changes.push(StoreChange::Rename { to: format!("{name}.set-aside-{}", visit.0), name });
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub(crate) fn take_changes(&mut self) -> Vec<StoreChange> {
        std::mem::take(&mut self.changes)
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn keep_settings(&mut self, settings: &Settings) {
        if self.settings != *settings {
            self.settings = settings.clone();
            self.changes.push(write(SETTINGS.to_owned(), settings));
        }
    }

    pub(crate) fn worlds(&self) -> &[(EntryId, Card)] {
        &self.worlds
    }

    /// `cells` may be left out if they have been kept under this id before.
    pub(crate) fn keep_world(&mut self, id: &EntryId, card: Card, cells: Option<Arc<Vec<u8>>>) {
        self.changes.extend(cells.map(|bytes| StoreChange::Write { name: id.cells_entry(), bytes }));
        self.changes.push(write(id.card_entry(), &card));
        self.worlds.retain(|(known, _)| known != id);
        self.worlds.insert(0, (id.clone(), card));
        for (old, _) in self.worlds.split_off(self.worlds.len().min(MOST_WORLDS)) {
            self.changes.extend([old.card_entry(), old.cells_entry()].map(|name| StoreChange::Remove { name }));
        }
    }

    /// For a world whose cells turn out to be damaged.
    pub(crate) fn set_world_aside(&mut self, id: &EntryId, visit: &EntryId) {
        self.worlds.retain(|(known, _)| known != id);
        [id.card_entry(), id.cells_entry()].into_iter().for_each(|name| self.set_aside(name, visit));
    }

    pub(crate) fn shelf(&self) -> &[(EntryId, ShelfItem)] {
        &self.shelf
    }

    pub(crate) fn shelve(&mut self, id: EntryId, item: ShelfItem) {
        self.changes.push(write(id.shelf_entry(), &item));
        self.shelf.push((id, item));
    }

    pub(crate) fn unshelve(&mut self, id: &EntryId) {
        self.shelf.retain(|(known, _)| known != id);
        self.changes.push(StoreChange::Remove { name: id.shelf_entry() });
    }
}
