//! The store, as the features share it. The platform carries out its changes.

use std::time::Duration;

use bevy::prelude::*;
use web_time::SystemTime;

use super::noise::Noise;
use crate::store::{EntryId, Store, Unreadable};

#[derive(Resource)]
pub(crate) struct Storage {
    pub store: Store,
    pub visit: EntryId,
}

/// On a world's entity: the entry that it is saved under, once it has one.
#[derive(Component, Default, PartialEq)]
pub(crate) struct StoredAs(pub Option<EntryId>);

/// In `Last`. The platform takes the store's changes after this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Storing;

impl Storage {
    pub(super) fn open(entries: Vec<(String, Vec<u8>)>, noise: &mut Noise) -> (Self, Option<Unreadable>) {
        let visit = new_id(noise);
        let (store, trouble) = Store::open(entries, &visit);
        (Self { store, visit }, trouble)
    }
}

pub(crate) fn new_id(noise: &mut Noise) -> EntryId {
    EntryId::new(since_1970(), noise.number())
}

pub(crate) fn since_1970() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
