//! The store, as the features share it. The platform carries out its transactions and reads.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use bevy::prelude::*;
use lifescope_core::rule::RuleResolver;
use lifescope_host::job::UnpackFailure;
use lifescope_world::store::{
    EntryDecodeError, EntryFilter, EntryId, RetrievedEntries, Store, StoreMerge, StoreTrouble, TabList,
    TransactionOutcome,
};
use web_time::SystemTime;

use super::action::Actions;
use super::notice::Notice;
use super::panel::{Panel, PanelAction};
use super::preferences::Preferences;
use super::rng::RandomSource;
use super::{FrameStage, StayAwake};

/// After a read or a write has failed.
pub(crate) const RETRY_DELAY: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_answer)
        .add_observer(|_: On<StoreChangedElsewhere>, mut storage: ResMut<Storage>| storage.store.mark_index_stale())
        .add_observer(take_index)
        .add_observer(tell_of_failure)
        .add_systems(Update, read_index_when_due.before(FrameStage::RunJobs));
}

#[derive(Resource)]
pub(crate) struct Storage {
    pub store: Store,
    /// This window's tabs, as they are now. `None` until those of the last visit are back.
    pub tabs: Option<TabList>,
    pub status: SaveStatus,
    /// Why some of the last visit is not back yet.
    pub read_failure: Option<String>,
    /// The worlds whose entries are about to change.
    pub unsettled: Vec<EntryId>,
    /// Those that the platform has yet to take.
    pub reads: Vec<StoreRead>,
    /// Cloned for as long as a dialog asks where to save a file.
    pub save_dialogs: Arc<()>,
    is_reading_index: bool,
    batches: Vec<TransactionBatch>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum SaveStatus {
    /// Every edit is stored. A run may have gone on since.
    #[default]
    Saved,
    Saving,
    NotSaved(String),
}

/// The platform carries out reads and transactions in the order in which it gets them.
pub(crate) struct StoreRead {
    pub filter: EntryFilter,
    pub answer: Box<dyn FnOnce(RetrievedEntries) + Send + Sync>,
}

/// The platform has dealt with a transaction.
#[derive(Event, Clone)]
pub(crate) struct TransactionAnswered {
    pub number: u64,
    pub outcome: TransactionOutcome,
}

/// Another window has made a transaction that concerns this one.
#[derive(Event, Clone)]
pub(crate) struct StoreChangedElsewhere;

#[derive(Event, Clone)]
struct StoreIndexRead(RetrievedEntries);

/// This window and another have both changed an entry.
#[derive(Event, Clone)]
pub(crate) struct StoreMerged(pub StoreMerge);

/// The store has gained the rule of this name.
#[derive(Event, Clone)]
pub(crate) struct RuleImported(pub String);

/// On a tab's entity: where its document is in the store.
#[derive(Component, Default, PartialEq)]
pub(crate) struct TabStoreEntry {
    /// The entry that it is saved under, once it has one.
    pub id: Option<EntryId>,
    pub elsewhere: Option<OtherWindowChange>,
}

/// What another window has done to the entry of a world that is open in this one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OtherWindowChange {
    Changed,
    Deleted,
}

/// Transactions that the person is to be told about, once all have been answered.
struct TransactionBatch {
    unanswered: Vec<u64>,
    /// The cause of each that has not been made.
    failures: Vec<String>,
    tell: Box<NoticeOfFailures>,
}

type NoticeOfFailures = dyn FnOnce(&[String]) -> Notice + Send + Sync;

impl Storage {
    pub(super) fn open(index: RetrievedEntries, random: &mut RandomSource) -> (Self, Option<StoreTrouble>) {
        let mut store = Store::new(new_id(random));
        let trouble = store.take_index(index);
        let storage = Self {
            store,
            tabs: None,
            status: SaveStatus::Saved,
            read_failure: None,
            unsettled: Vec::new(),
            reads: Vec::new(),
            save_dialogs: Arc::default(),
            is_reading_index: false,
            batches: Vec::new(),
        };
        (storage, trouble)
    }

    /// Asks for the entries whose names start so.
    pub(crate) fn read(&mut self, prefix: String) -> Receiver<RetrievedEntries> {
        let (sender, receiver) = mpsc::channel();
        let answer = Box::new(move |retrieved| {
            // Nobody is waiting if the job has been called off.
            let _ = sender.send(retrieved);
        });
        self.reads.push(StoreRead { filter: EntryFilter::Prefix(prefix), answer });
        receiver
    }

    /// Shows a notice once each of these transactions has been tried. `tell` gets the cause of each that was not made.
    pub(crate) fn tell_outcome(
        &mut self,
        numbers: Vec<u64>,
        tell: impl FnOnce(&[String]) -> Notice + Send + Sync + 'static,
    ) {
        self.batches.push(TransactionBatch { unanswered: numbers, failures: Vec::new(), tell: Box::new(tell) });
    }

    /// Knows every place that a rule file may be in, but for a pattern's own.
    pub(crate) fn resolver(&self, preferences: &Preferences) -> RuleResolver {
        let imported = self.store.rules().iter().map(|(_, rule)| (rule.file_name(), rule.text.clone()));
        preferences.rule_folders.clone().then_texts(imported)
    }

    /// Whether another window has changed something that the store has yet to learn.
    pub(crate) fn is_catching_up(&self) -> bool {
        self.store.is_index_stale() || self.is_reading_index
    }

    pub(super) fn has_requests(&self) -> bool {
        self.store.has_transactions() || !self.reads.is_empty()
    }

    /// Whether something is tried again from time to time.
    pub(super) fn is_retrying(&self) -> bool {
        matches!(self.status, SaveStatus::NotSaved(_)) || self.read_failure.is_some() || self.store.has_failed_reads()
    }
}

fn note_answer(answer: On<TransactionAnswered>, mut storage: ResMut<Storage>, mut commands: Commands) {
    storage.store.note(answer.number, &answer.outcome);
    if answer.outcome != TransactionOutcome::Done || !storage.batches.is_empty() {
        commands.write_message(StayAwake);
    }
    let Some(index) = storage.batches.iter().position(|batch| batch.unanswered.contains(&answer.number)) else {
        return;
    };
    let batch = &mut storage.batches[index];
    batch.unanswered.retain(|&number| number != answer.number);
    match &answer.outcome {
        TransactionOutcome::Done => {}
        TransactionOutcome::Conflict => batch.failures.push("another window has just changed it".to_owned()),
        TransactionOutcome::Failed(cause) => batch.failures.push(cause.clone()),
    }
    if batch.unanswered.is_empty() {
        let batch = storage.batches.remove(index);
        commands.trigger((batch.tell)(&batch.failures));
    }
}

fn read_index_when_due(
    mut storage: ResMut<Storage>,
    time: Res<Time<Real>>,
    actions: Res<Actions>,
    mut last_read: Local<Duration>,
) {
    let is_retry_due = storage.store.has_failed_reads() && time.elapsed() >= *last_read + RETRY_DELAY;
    if storage.is_reading_index || !(storage.store.is_index_stale() || is_retry_due) {
        return;
    }
    *last_read = time.elapsed();
    storage.is_reading_index = true;
    storage.store.mark_index_fresh();
    // As an action, it keeps its place among the answers to transactions.
    let actions = actions.clone();
    let answer = Box::new(move |index| actions.post(StoreIndexRead(index)));
    let filter = storage.store.index_filter();
    storage.reads.push(StoreRead { filter, answer });
}

fn take_index(
    index: On<StoreIndexRead>,
    mut storage: ResMut<Storage>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    storage.is_reading_index = false;
    let settings_before = storage.store.settings().clone();
    if let Some(trouble) = storage.store.take_index(index.0.clone()) {
        commands.trigger(notice_of(trouble));
    }
    for merge in storage.store.take_merges() {
        commands.trigger(StoreMerged(merge));
    }
    if *storage.store.settings() != settings_before {
        preferences.settings = storage.store.settings().clone();
    }
    // Any that were changed while the stored ones could not be read.
    storage.store.keep_settings(&preferences);
}

pub(super) fn notice_of(trouble: StoreTrouble) -> Notice {
    let notice = Notice::warning(&trouble);
    match trouble {
        StoreTrouble::Unreadable(EntryDecodeError::Damaged) => notice.offering("Show", PanelAction::Open(Panel::Trash)),
        StoreTrouble::Unreadable(EntryDecodeError::Newer) => notice,
        StoreTrouble::Unread(_) => notice.lasting_while(|app| app.resource::<Storage>().store.has_failed_reads()),
    }
}

/// A stored world could not be brought back, and the person is to be told.
#[derive(Event, Clone)]
pub(crate) struct CannotUnpack(pub UnpackFailure);

fn tell_of_failure(failure: On<CannotUnpack>, mut storage: ResMut<Storage>, mut commands: Commands) {
    commands.trigger(match &failure.0 {
        UnpackFailure::Damaged { id, card } => {
            storage.store.set_world_aside(id, card.clone());
            notice_of(EntryDecodeError::Damaged.into())
        }
        UnpackFailure::Unread(cause) | UnpackFailure::Refused(cause) => {
            Notice::warning(format!("cannot bring back the world: {cause}"))
        }
    });
}

pub(crate) fn new_id(random: &mut RandomSource) -> EntryId {
    EntryId::new(since_1970(), random.number())
}

pub(crate) fn since_1970() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// The time, as a card holds it.
pub(crate) fn milliseconds_since_1970() -> u64 {
    since_1970().as_millis() as u64
}
