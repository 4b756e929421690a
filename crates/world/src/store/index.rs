//! Brings a window's store in line with what the platform holds: at launch, and whenever another window has changed it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Store;
use super::card::StoredCard;
use super::entry::{EntryDecodeError, decode};
use super::names::{EntryKind, SETTINGS, TABS};
use super::retrieval::{EntryFilter, RetrievedEntries, UnreadEntry};
use super::set_aside::SetAsideEntry;
use super::transaction::EntryBytes;

/// What stands in the way of some saved work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum StoreTrouble {
    #[error(transparent)]
    Unreadable(#[from] EntryDecodeError),
    #[error("some saved work cannot be read for now: {0}")]
    Unread(String),
}

impl Store {
    /// What to read when the index is stale. It includes any finds that this window has yet to store.
    pub fn index_filter(&self) -> EntryFilter {
        let unsaved = self.guarded.iter().filter(|(_, entry)| entry.has_unsaved_change());
        EntryFilter::IndexWith(unsaved.map(|(name, _)| name.clone()).collect())
    }

    /// Takes the answer to [`Store::index_filter`]. Gives the first trouble that was not known before.
    pub fn take_index(&mut self, index: RetrievedEntries) -> Option<StoreTrouble> {
        self.index_failure = index.failure;
        if self.index_failure.is_some() {
            return None;
        }
        let new_failure = index.unread.iter().find(|entry| !self.is_unread(&entry.name));
        let mut trouble = new_failure.map(|entry| StoreTrouble::Unread(entry.cause.clone()));
        self.unread = index.unread;

        let entries = FxHashMap::from_iter(index.entries);
        self.forget_what_has_changed(&entries);
        self.forget_guarded_that_are_gone(&entries);
        let known = self.known_entries();
        let newer_before = std::mem::take(&mut self.newer);
        let taken_names: FxHashSet<String> =
            entries.keys().chain(self.unread.iter().map(|entry| &entry.name)).cloned().collect();
        let mut fresh = Vec::from_iter(entries.into_iter().filter(|(name, _)| !known.contains(name)));
        fresh.sort();
        for (name, bytes) in fresh {
            // This window's own change is about to replace it.
            if self.outbox.has_any_about(&name) && !matches!(EntryKind::of(&name), EntryKind::World(_)) {
                continue;
            }
            match self.take_entry(&name, bytes.clone()) {
                Ok(()) => {}
                Err(EntryDecodeError::Newer) => {
                    if !newer_before.contains(&name) {
                        trouble.get_or_insert(EntryDecodeError::Newer.into());
                    }
                    self.newer.push(name);
                }
                Err(EntryDecodeError::Damaged) if self.outbox.has_any_about(&name) => {}
                Err(EntryDecodeError::Damaged) => {
                    trouble.get_or_insert(EntryDecodeError::Damaged.into());
                    self.set_entry_aside(name, bytes);
                }
            }
        }
        // Only at launch, or two versions that are both open would pass an entry to and fro.
        if !self.has_index {
            let is_to_try =
                |item: &&SetAsideEntry| item.deserves_another_try() && !taken_names.contains(&item.old_name);
            for item in Vec::from_iter(self.set_aside.iter().filter(is_to_try).cloned()) {
                self.put_back(&item);
            }
        }
        self.worlds.sort_by_key(|world| std::cmp::Reverse(world.card.saved_at));
        self.shelf.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.sort_rules();
        self.knows_tabs |= !self.is_unread(TABS);
        self.has_index = true;
        self.edition += 1;
        self.send_all_guarded();
        trouble
    }

    /// What is known of an entry stays while the entry cannot be read, or a change to it is on its way.
    fn forget_what_has_changed(&mut self, entries: &FxHashMap<String, EntryBytes>) {
        let Self { worlds, shelf, rules, set_aside, unread, outbox, .. } = self;
        let is_unread = |name: &str| unread.iter().any(|entry| entry.name == name);
        worlds.retain(|world| {
            let name = world.id.card_entry();
            is_unread(&name) || entries.get(&name) == Some(&world.bytes)
        });
        shelf.retain(|(id, _)| {
            let name = id.shelf_entry();
            is_unread(&name) || outbox.has_any_about(&name) || entries.contains_key(&name)
        });
        rules.retain(|(id, rule)| {
            let name = id.rule_entry();
            let is_same = entries.get(&name).is_some_and(|bytes| decode(bytes).as_ref() == Ok(rule));
            is_unread(&name) || outbox.has_any_about(&name) || is_same
        });
        set_aside.retain(|item| is_unread(&item.entry) || entries.contains_key(&item.entry));
    }

    fn known_entries(&self) -> FxHashSet<String> {
        let worlds = self.worlds.iter().map(|world| world.id.card_entry());
        let shelf = self.shelf.iter().map(|(id, _)| id.shelf_entry());
        let rules = self.rules.iter().map(|(id, _)| id.rule_entry());
        let set_aside = self.set_aside.iter().map(|item| item.entry.clone());
        worlds.chain(shelf).chain(rules).chain(set_aside).collect()
    }

    fn take_entry(&mut self, name: &str, bytes: EntryBytes) -> Result<(), EntryDecodeError> {
        match EntryKind::of(name) {
            EntryKind::World(id) => self.worlds.push(StoredCard::decode(id, bytes)?),
            EntryKind::Shelf(id) => self.shelf.push((id, decode(&bytes)?)),
            EntryKind::Rule(id) => {
                self.rules.push((id, decode(&bytes)?));
                self.rules_edition += 1;
            }
            EntryKind::Script(id) => self.take_script(id, bytes)?,
            EntryKind::Puzzle(key) => self.take_puzzle(key, bytes)?,
            EntryKind::Settings => self.take_settings(bytes)?,
            EntryKind::Tabs => {
                let tabs = decode(&bytes)?;
                // After the launch, each window has tabs of its own.
                if !self.knows_tabs {
                    self.tabs = Some(tabs);
                }
            }
            EntryKind::SetAside => self.set_aside.push(SetAsideEntry::new(name.to_owned(), bytes)),
            // Finds are the only others that are read with the index.
            EntryKind::Other if self.guarded.contains_key(name) => self.take_finds(name, bytes)?,
            EntryKind::Other => {}
        }
        Ok(())
    }

    pub(super) fn is_unread(&self, name: &str) -> bool {
        self.unread.iter().any(|entry| entry.name == name)
    }

    /// Whether writing it could destroy something that this window has not seen.
    pub(super) fn must_leave_alone(&self, name: &str) -> bool {
        !self.has_index || self.is_unread(name) || self.newer.iter().any(|newer| newer == name)
    }

    /// Why the window lacks its settings or its tabs, or all that is stored.
    pub fn read_failure(&self) -> Option<&str> {
        let is_vital = |entry: &&UnreadEntry| entry.name == SETTINGS || entry.name == TABS;
        self.index_failure.as_deref().or(self.unread.iter().find(is_vital).map(|entry| &entry.cause[..]))
    }

    /// Whether the index is worth reading again, though nothing has changed.
    pub fn has_failed_reads(&self) -> bool {
        self.index_failure.is_some() || !self.unread.is_empty()
    }

    pub fn unread(&self) -> &[UnreadEntry] {
        &self.unread
    }

    /// How many entries are from a newer Lifescope.
    pub fn newer_count(&self) -> usize {
        self.newer.len()
    }
}
