//! What the search has found under a rule. It is read only when that rule's finds are looked at.
//!
//! Every window runs the same soups in the same order. So of two searches the longer holds all that the shorter has
//! found, and to add them up would count soups twice.

use lifescope_analysis::{Search, SearchRecord};
use lifescope_core::rule::Rule;
use serde::{Deserialize, Serialize};

use super::Store;
use super::entry::{EntryDecodeError, VersionedEntry, checksum, decode};
use super::guarded::{ChangedEntry, StoreMerge};
use super::transaction::{EntryBytes, StoreEntries};

#[derive(Serialize, Deserialize)]
struct StoredFinds {
    /// For whoever looks into the file.
    rule: String,
    search: SearchRecord,
}

/// As much of [`StoredFinds`] as tells how far the search has gone.
#[derive(Deserialize)]
struct FindsLength {
    search: SearchLength,
}

#[derive(Deserialize)]
struct SearchLength {
    soups: u64,
}

/// It does not end in `.json`, since those are all read at launch.
pub fn entry_name(rule: &Rule) -> String {
    let spelling = checksum(rule.to_string().as_bytes());
    let file = checksum(rule.file_essentials().unwrap_or_default().as_bytes());
    format!("finds-{spelling:08x}{file:08x}.txt")
}

pub fn read(rule: &Rule, entries: &StoreEntries) -> Result<Option<SearchRecord>, EntryDecodeError> {
    let name = entry_name(rule);
    let entry = entries.iter().find(|(own, _)| *own == name);
    entry.map(|(_, bytes)| decode(bytes).map(|stored: StoredFinds| stored.search)).transpose()
}

fn soups_in(bytes: &[u8]) -> u64 {
    decode(bytes).map_or(0, |finds: FindsLength| finds.search.soups)
}

impl Store {
    /// Unless a search of as many soups is kept already.
    pub fn keep_finds(&mut self, search: &Search) {
        let rule = &search.soups.rule;
        let name = entry_name(rule);
        let kept = self.guarded.get(&name).and_then(|entry| entry.wanted.as_deref());
        if kept.is_some_and(|kept| soups_in(kept) >= search.soups_run()) {
            return;
        }
        let content = VersionedEntry::current(StoredFinds { rule: rule.to_string(), search: search.record() });
        // With no spaces, since it holds every cell.
        let bytes = serde_json::to_vec(&content).expect("entries are plain data");
        self.keep_guarded(name, Some(bytes.into()));
    }

    /// `bytes` are what was found damaged.
    pub fn set_finds_aside(&mut self, rule: &Rule, bytes: EntryBytes) {
        let name = entry_name(rule);
        self.guarded.remove(&name);
        self.set_entry_aside(name, bytes);
    }

    pub(super) fn take_finds(&mut self, name: &str, bytes: EntryBytes) -> Result<(), EntryDecodeError> {
        let changed = self.take_guarded::<FindsLength>(name, bytes)?;
        let Some(ChangedEntry { theirs, unsaved: Some(own), .. }) = changed else { return Ok(()) };
        if soups_in(&own) > theirs.search.soups {
            self.keep_guarded(name.to_owned(), Some(own));
        } else {
            self.merges.push(StoreMerge::FindsOvertaken { entry_name: name.to_owned() });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use lifescope_core::task;

    use super::*;
    use crate::store::EntryFilter;
    use crate::store::testing::MockDisk;

    /// The release that wrote this entry spelled the dying states in its own way. An entry holds cells and no codes.
    #[test]
    fn stored_finds_of_several_states_open_whole_with_catagolues_codes() {
        let rule: Rule = "345/2/4".parse().unwrap();
        let entries =
            MockDisk::of_fixture("store-v2-finds-states").read(&EntryFilter::Prefix("finds-".to_owned())).entries;
        let record = read(&rule, &entries).unwrap().unwrap();
        let search = task::finish(Search::for_window(&rule).unwrap().with_record(record.clone())).unwrap();
        assert_eq!((search.finds().len(), search.record()), (44, record));
        let commonest = search.finds()[0];
        assert_eq!((commonest.identity.apgcode.as_deref(), commonest.count), (Some("xq1_11_66_22"), 5));
    }
}
