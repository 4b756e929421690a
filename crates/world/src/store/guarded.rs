//! Entries that two windows may both change: the settings, scripts, puzzles and finds.
//!
//! Each is written only while it is as this window last saw it. Otherwise it is read again with the index, and the
//! file of its kind says how the two changes are put together.

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::Store;
use super::entry::{EntryDecodeError, decode};
use super::names::{EntryId, EntryKind};
use super::transaction::{EntryBytes, EntryPrecondition, RetryPolicy, StoreChange, TransactionOutcome};

#[derive(Default)]
pub(super) struct GuardedEntry {
    /// What this window would have the platform hold. `None` once it has been removed.
    pub(super) wanted: Option<EntryBytes>,
    /// What the platform was last known to hold.
    stored: Option<EntryBytes>,
    state: WriteState,
}

#[derive(Default, PartialEq)]
enum WriteState {
    #[default]
    Idle,
    Sent {
        number: u64,
        bytes: Option<EntryBytes>,
    },
    /// Another window has been there first, and what it wrote has yet to be read.
    AwaitsIndex,
}

/// An entry that is no longer as this window last saw it.
pub(super) struct ChangedEntry<T> {
    pub theirs: T,
    /// What this window last saw.
    pub before: Option<EntryBytes>,
    /// A change of this window's that is not stored. It is lost unless it is kept again.
    pub unsaved: Option<EntryBytes>,
}

/// What has come of two windows changing one entry, where a feature has to follow.
#[derive(Clone, Debug, PartialEq)]
pub enum StoreMerge {
    /// Both changed a script's text, so this window's is now a script of its own.
    ScriptCopied { original: EntryId, copy: EntryId },
    /// The other window's search has gone further.
    FindsOvertaken { entry_name: String },
}

impl GuardedEntry {
    pub(super) fn has_unsaved_change(&self) -> bool {
        self.wanted != self.stored
    }

    pub(super) fn awaits_index(&self) -> bool {
        self.state == WriteState::AwaitsIndex
    }
}

impl Store {
    /// Those since the last call.
    pub fn take_merges(&mut self) -> Vec<StoreMerge> {
        std::mem::take(&mut self.merges)
    }

    /// `None` removes the entry. Gives the transaction's number, unless the change has to wait for its turn.
    pub(super) fn keep_guarded(&mut self, name: String, bytes: Option<EntryBytes>) -> Option<u64> {
        self.guarded.entry(name.clone()).or_default().wanted = bytes;
        self.send_guarded(name)
    }

    pub(super) fn send_all_guarded(&mut self) {
        let unsettled = |entry: &GuardedEntry| entry.has_unsaved_change() || entry.state != WriteState::Idle;
        let entries = self.guarded.iter().filter(|(_, entry)| unsettled(entry));
        for name in Vec::from_iter(entries.map(|(name, _)| name.clone())) {
            self.send_guarded(name);
        }
    }

    /// Why a script or a puzzle that the person has changed may not be written.
    pub(super) fn hindrance_to_own_work(&self) -> Option<&str> {
        let unsaved = self.guarded.iter().filter(|(_, entry)| entry.has_unsaved_change()).map(|(name, _)| name);
        let mut own_work =
            unsaved.filter(|name| matches!(EntryKind::of(name), EntryKind::Script(_) | EntryKind::Puzzle(_)));
        own_work.find_map(|name| self.hindrance_to(name))
    }

    fn hindrance_to(&self, name: &str) -> Option<&str> {
        if self.newer.iter().any(|newer| newer == name) {
            return Some("a newer Lifescope has stored this script or puzzle, so this one leaves it alone");
        }
        self.unread.iter().find(|entry| entry.name == name).map(|entry| &entry.cause[..])
    }

    fn send_guarded(&mut self, name: String) -> Option<u64> {
        let is_hindered = self.hindrance_to(&name).is_some();
        let entry = self.guarded.get_mut(&name)?;
        // On a full disk, a shorter text or a deletion may work where the write before it never will.
        if let WriteState::Sent { number, bytes } = &entry.state
            && *bytes != entry.wanted
            && self.outbox.withdraw_failed(*number)
        {
            entry.state = WriteState::Idle;
        }
        if is_hindered || entry.state != WriteState::Idle || !entry.has_unsaved_change() {
            self.outbox.forget_failure_if_over();
            return None;
        }
        let change = match entry.wanted.clone() {
            Some(bytes) => StoreChange::Write { name: name.clone(), bytes },
            None => StoreChange::Remove { name: name.clone() },
        };
        let precondition = entry.stored.clone().map_or(EntryPrecondition::Absent, EntryPrecondition::Holds);
        let number = self.outbox.add(name, RetryPolicy::Retry, precondition, vec![change]);
        entry.state = WriteState::Sent { number, bytes: entry.wanted.clone() };
        Some(number)
    }

    pub(super) fn note_for_guarded(&mut self, answered: u64, outcome: &TransactionOutcome) {
        for entry in self.guarded.values_mut() {
            let WriteState::Sent { number, bytes } = &entry.state else { continue };
            match outcome {
                _ if *number != answered => {}
                TransactionOutcome::Done => {
                    entry.stored = bytes.clone();
                    entry.state = WriteState::Idle;
                }
                TransactionOutcome::Conflict => entry.state = WriteState::AwaitsIndex,
                // The outbox tries it again.
                TransactionOutcome::Failed(_) => {}
            }
        }
        self.send_all_guarded();
    }

    /// Comes before the entries of a new index are taken. One that this window has changed meanwhile is written anew.
    pub(super) fn forget_guarded_that_are_gone(&mut self, entries: &FxHashMap<String, EntryBytes>) {
        let Self { guarded, unread, scripts, puzzles, .. } = self;
        guarded.retain(|name, entry| {
            if entry.awaits_index() {
                entry.state = WriteState::Idle;
            }
            let is_gone = !entries.contains_key(name) && unread.iter().all(|unread| unread.name != *name);
            if !is_gone || entry.state != WriteState::Idle {
                return true;
            }
            if entry.has_unsaved_change() {
                entry.stored = None;
                return true;
            }
            match EntryKind::of(name) {
                EntryKind::Script(id) => drop(scripts.remove(&id)),
                EntryKind::Puzzle(key) => drop(puzzles.remove(&key)),
                _ => {}
            }
            false
        });
    }

    /// Takes an entry of the index. `None` if it is as this window last saw it.
    pub(super) fn take_guarded<T: DeserializeOwned>(
        &mut self,
        name: &str,
        bytes: EntryBytes,
    ) -> Result<Option<ChangedEntry<T>>, EntryDecodeError> {
        let entry = self.guarded.entry(name.to_owned()).or_default();
        if entry.stored.as_ref() == Some(&bytes) {
            return Ok(None);
        }
        let theirs = decode(&bytes).inspect_err(|error| {
            // What this window knows takes the place of an entry that is set aside.
            if *error == EntryDecodeError::Damaged {
                entry.stored = None;
            }
        })?;
        let unsaved = entry.wanted.clone().filter(|_| entry.has_unsaved_change());
        let before = entry.stored.replace(bytes.clone());
        entry.wanted = Some(bytes);
        Ok(Some(ChangedEntry { theirs, before, unsaved }))
    }
}

/// This window's value if it has changed that, and otherwise the other window's.
pub(super) fn whichever_changed<T: PartialEq>(before: T, own: T, theirs: T) -> T {
    if own == before { theirs } else { own }
}
