//! Changes for the platform to make, and what becomes of them.

use serde::{Deserialize, Serialize};

use super::names::EntryKind;

pub type EntryBytes = bytes::Bytes;
pub(super) type StoreEntries = Vec<(String, EntryBytes)>;

/// Each is made as a whole or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoreChange {
    Write {
        name: String,
        bytes: EntryBytes,
    },
    Remove {
        name: String,
    },
    /// Of cells that nothing names any more. One that fails does no harm, and does not count.
    RemoveUnused {
        name: String,
    },
    Rename {
        name: String,
        to: String,
    },
}

impl StoreChange {
    pub(super) fn name(&self) -> &str {
        let (Self::Write { name, .. }
        | Self::Remove { name }
        | Self::RemoveUnused { name }
        | Self::Rename { name, .. }) = self;
        name
    }
}

/// Changes that are made in order, up to the first that fails. They are listed so that stopping anywhere loses nothing.
#[derive(Clone, Debug)]
pub struct StoreTransaction {
    pub number: u64,
    /// Nothing is done unless the store has this.
    pub condition: Option<ExpectedEntry>,
    pub changes: Vec<StoreChange>,
}

#[derive(Clone, Debug)]
pub struct ExpectedEntry {
    pub name: String,
    /// `None` if the entry must not exist.
    pub bytes: Option<EntryBytes>,
}

impl StoreTransaction {
    /// Whether other windows should be told once it has been made.
    pub fn concerns_other_windows(&self) -> bool {
        self.changes.iter().any(|change| !matches!(EntryKind::of(change.name()), EntryKind::Tabs | EntryKind::Other))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransactionOutcome {
    Done,
    /// Another window has been there first.
    Conflict,
    Failed(String),
}

/// What an entry must be like for a transaction about it to be made.
pub(super) enum EntryPrecondition {
    None,
    Absent,
    Holds(EntryBytes),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RetryPolicy {
    /// The transaction stays in the outbox until [`TransactionQueue::retry`].
    Retry,
    Forget,
}

#[derive(Clone, Copy, PartialEq)]
enum QueueStatus {
    Waiting,
    Sent,
    Failed,
}

struct QueuedTransaction {
    /// The entry that it is about. Those about one entry are sent one at a time.
    subject: String,
    on_failure: RetryPolicy,
    status: QueueStatus,
    transaction: StoreTransaction,
}

/// The transactions that the platform has not yet confirmed.
#[derive(Default)]
pub(super) struct TransactionQueue {
    queue: Vec<QueuedTransaction>,
    count: u64,
    failure: Option<String>,
}

impl TransactionQueue {
    /// Gives the new transaction's number. It takes the place of any plain write to that entry which has not been sent.
    pub(super) fn add(
        &mut self,
        subject: String,
        on_failure: RetryPolicy,
        precondition: EntryPrecondition,
        changes: Vec<StoreChange>,
    ) -> u64 {
        let is_outdated = |old: &QueuedTransaction| {
            let is_plain_write = matches!(
                (&old.transaction.condition, &old.transaction.changes[..]),
                (None, [StoreChange::Write { .. }])
            );
            old.subject == subject && old.status != QueueStatus::Sent && is_plain_write
        };
        self.queue.retain(|old| !is_outdated(old));
        self.count += 1;
        let condition = match precondition {
            EntryPrecondition::None => None,
            EntryPrecondition::Absent => Some(ExpectedEntry { name: subject.clone(), bytes: None }),
            EntryPrecondition::Holds(bytes) => Some(ExpectedEntry { name: subject.clone(), bytes: Some(bytes) }),
        };
        let transaction = StoreTransaction { number: self.count, condition, changes };
        self.queue.push(QueuedTransaction { subject, on_failure, status: QueueStatus::Waiting, transaction });
        self.count
    }

    fn ready(&self) -> impl Iterator<Item = usize> {
        let is_first = |&index: &usize| self.queue[..index].iter().all(|old| old.subject != self.queue[index].subject);
        (0..self.queue.len()).filter(|&index| self.queue[index].status == QueueStatus::Waiting).filter(is_first)
    }

    pub(super) fn has_ready(&self) -> bool {
        self.ready().next().is_some()
    }

    pub(super) fn take_ready(&mut self) -> Vec<StoreTransaction> {
        let ready = Vec::from_iter(self.ready());
        for &index in &ready {
            self.queue[index].status = QueueStatus::Sent;
        }
        ready.into_iter().map(|index| self.queue[index].transaction.clone()).collect()
    }

    /// Gives the transaction if it has been made.
    pub(super) fn note(&mut self, number: u64, outcome: &TransactionOutcome) -> Option<StoreTransaction> {
        let index = self.queue.iter().position(|queued| queued.transaction.number == number)?;
        if let TransactionOutcome::Failed(cause) = outcome
            && self.queue[index].on_failure == RetryPolicy::Retry
        {
            self.queue[index].status = QueueStatus::Failed;
            self.failure = Some(cause.clone());
            return None;
        }
        let transaction = self.queue.remove(index).transaction;
        self.forget_failure_if_over();
        (*outcome == TransactionOutcome::Done).then_some(transaction)
    }

    /// Drops the transaction if it has failed and waits to be tried again. Returns whether it did.
    pub(super) fn withdraw_failed(&mut self, number: u64) -> bool {
        let is_it = |queued: &mut QueuedTransaction| {
            queued.transaction.number == number && queued.status == QueueStatus::Failed
        };
        self.queue.extract_if(.., is_it).next().is_some()
    }

    pub(super) fn forget_failure_if_over(&mut self) {
        if !self.queue.iter().any(|queued| queued.on_failure == RetryPolicy::Retry) {
            self.failure = None;
        }
    }

    pub(super) fn retry(&mut self) {
        for queued in &mut self.queue {
            if queued.status == QueueStatus::Failed {
                queued.status = QueueStatus::Waiting;
            }
        }
    }

    /// Until all that failed has been made after all.
    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub(super) fn has_any_about(&self, subject: &str) -> bool {
        self.queue.iter().any(|queued| queued.subject == subject)
    }

    pub(super) fn is_sending(&self, subject: &str) -> bool {
        self.queue
            .iter()
            .find(|queued| queued.subject == subject)
            .is_some_and(|first| first.status != QueueStatus::Failed)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}
