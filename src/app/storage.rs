//! The store, as the features share it. The platform carries out its transactions and reads.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use bevy::prelude::*;
use web_time::SystemTime;

use super::noise::Noise;
use super::notice::Notice;
use super::preferences::Preferences;
use crate::rule::Resolver;
use crate::store::{Entries, EntryId, Outcome, Store, TabList, UnpackError, Unpacked, Unreadable, unpack};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|answer: On<Answered>, mut storage: ResMut<Storage>| {
        storage.store.note(answer.number, &answer.outcome)
    })
    .add_observer(tell_of_failure);
}

#[derive(Resource)]
pub(crate) struct Storage {
    pub store: Store,
    pub visit: EntryId,
    /// This window's, as they are now.
    pub tabs: TabList,
    pub status: SaveStatus,
    /// The worlds whose entries are about to change.
    pub unsettled: Vec<EntryId>,
    /// For the platform.
    pub reads: Vec<Read>,
    /// Cloned for as long as a file is being written.
    pub writing: Arc<()>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum SaveStatus {
    /// Every edit is stored. A run may have gone on since.
    #[default]
    Saved,
    Saving,
    NotSaved(String),
}

/// Asks for the entries whose names start so.
pub(crate) struct Read {
    pub prefix: String,
    pub answer: Sender<Result<Entries, String>>,
}

/// The platform has dealt with a transaction.
#[derive(Event, Clone)]
pub(crate) struct Answered {
    pub number: u64,
    pub outcome: Outcome,
}

/// The store has gained the rule of this name.
#[derive(Event, Clone)]
pub(crate) struct RuleImported(pub String);

/// On a world's entity: the entry that it is saved under, once it has one.
#[derive(Component, Default, PartialEq)]
pub(crate) struct StoredAs(pub Option<EntryId>);

impl Storage {
    pub(super) fn open(entries: Entries, noise: &mut Noise) -> (Self, Option<Unreadable>) {
        let visit = new_id(noise);
        let (store, trouble) = Store::open(entries, &visit);
        let (tabs, status, unsettled, reads, writing) = default();
        (Self { store, visit, tabs, status, unsettled, reads, writing }, trouble)
    }

    pub(crate) fn read(&mut self, prefix: String) -> Receiver<Result<Entries, String>> {
        let (answer, answered) = mpsc::channel();
        self.reads.push(Read { prefix, answer });
        answered
    }

    /// Knows every place that a rule file may be in, but for a pattern's own.
    pub(crate) fn resolver(&self, preferences: &Preferences) -> Resolver {
        preferences.rule_folders.clone().then_files(self.store.rules().iter().map(|(_, rule)| rule.to_file()))
    }

    pub(super) fn has_requests(&self) -> bool {
        self.store.has_transactions() || !self.reads.is_empty()
    }
}

/// Why a stored world could not be brought back. As an action, it is told to the person.
#[derive(Event, Clone)]
pub(crate) enum UnpackFailure {
    Damaged(EntryId),
    Failed(String),
}

pub(crate) async fn unpack_read(
    id: EntryId,
    entries: Result<Entries, String>,
    memory: usize,
) -> Result<Arc<Unpacked>, UnpackFailure> {
    match unpack(id.clone(), &entries.map_err(UnpackFailure::Failed)?, memory).await {
        Ok(unpacked) => Ok(Arc::new(unpacked)),
        Err(UnpackError::Damaged) => Err(UnpackFailure::Damaged(id)),
        Err(error) => Err(UnpackFailure::Failed(error.to_string())),
    }
}

fn tell_of_failure(failure: On<UnpackFailure>, storage: ResMut<Storage>, mut commands: Commands) {
    let Storage { store, visit, .. } = storage.into_inner();
    commands.trigger(match failure.event() {
        UnpackFailure::Damaged(id) => {
            store.set_world_aside(id, visit);
            Notice::warning(Unreadable::Damaged)
        }
        UnpackFailure::Failed(cause) => Notice::warning(format!("cannot bring back the world: {cause}")),
    });
}

pub(crate) fn new_id(noise: &mut Noise) -> EntryId {
    EntryId::new(since_1970(), noise.number())
}

pub(crate) fn since_1970() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}
