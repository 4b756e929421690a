//! The person's own scripts.

use serde::{Deserialize, Serialize};

use super::Store;
use super::entry::{EntryDecodeError, checksum, decode, encode};
use super::guarded::{ChangedEntry, StoreMerge, whichever_changed};
use super::names::EntryId;
use super::transaction::EntryBytes;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptScript {
    pub name: String,
    /// In Lua.
    pub text: String,
    /// The number of the function key that runs it, with Shift.
    pub key: Option<u8>,
    /// Where the file was that it is a copy of. It may reach the files there.
    pub folder: Option<String>,
}

impl KeptScript {
    /// In bytes. Every script is read at every launch.
    pub const LONGEST_TEXT: usize = 1 << 20;

    /// From a file's name and its bytes. An error is the cause.
    pub fn of_file(file_name: &str, bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > Self::LONGEST_TEXT {
            return Err("a script may have at most 1 MB".to_owned());
        }
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned();
        Ok(Self { name, text: String::from_utf8_lossy(bytes).replace("\r\n", "\n"), ..Self::default() })
    }

    pub fn is_name_of_file(name: &str) -> bool {
        name.to_ascii_lowercase().ends_with(".lua")
    }

    /// With the changes of both windows. `None` if each has changed the text in its own way.
    fn merged_with(self, theirs: Self, before: Self) -> Option<Self> {
        if self.text != before.text && theirs.text != before.text && self.text != theirs.text {
            return None;
        }
        Some(Self {
            name: whichever_changed(before.name, self.name, theirs.name),
            text: whichever_changed(before.text, self.text, theirs.text),
            key: whichever_changed(before.key, self.key, theirs.key),
            folder: whichever_changed(before.folder, self.folder, theirs.folder),
        })
    }
}

impl Store {
    /// The oldest first.
    pub fn scripts(&self) -> impl Iterator<Item = (&EntryId, &KeptScript)> {
        self.scripts.iter()
    }

    pub fn script(&self, id: &EntryId) -> Option<&KeptScript> {
        self.scripts.get(id)
    }

    pub fn id_of_script(&self, script: &KeptScript) -> Option<EntryId> {
        self.scripts().find(|&(_, kept)| kept == script).map(|(id, _)| id.clone())
    }

    /// Any other script that had its key loses that. A script with a new ID always gives a transaction's number.
    pub fn keep_script(&mut self, id: EntryId, script: KeptScript) -> Option<u64> {
        let shares_key =
            |(other, kept): &(&EntryId, &KeptScript)| **other != id && kept.key.is_some() && kept.key == script.key;
        if let Some((other, kept)) = self.scripts.iter().find(shares_key) {
            self.keep_script(other.clone(), KeptScript { key: None, ..kept.clone() });
        }
        let number = self.keep_guarded(id.script_entry(), Some(encode(&script)));
        self.scripts.insert(id, script);
        number
    }

    pub fn forget_script(&mut self, id: &EntryId) -> Option<KeptScript> {
        self.keep_guarded(id.script_entry(), None);
        self.scripts.remove(id)
    }

    pub(super) fn take_script(&mut self, id: EntryId, bytes: EntryBytes) -> Result<(), EntryDecodeError> {
        let changed = self.take_guarded::<KeptScript>(&id.script_entry(), bytes)?;
        let Some(ChangedEntry { theirs, before, unsaved }) = changed else { return Ok(()) };
        let own = self.scripts.insert(id.clone(), theirs.clone());
        let (Some(own), Some(own_bytes)) = (own, unsaved) else { return Ok(()) };
        let before = before.and_then(|bytes| decode(&bytes).ok()).unwrap_or_default();
        if let Some(merged) = own.clone().merged_with(theirs, before) {
            self.keep_script(id, merged);
        } else {
            let copy = id.of_copy(checksum(&own_bytes));
            self.keep_script(copy.clone(), KeptScript { name: format!("{} (copy)", own.name), key: None, ..own });
            self.merges.push(StoreMerge::ScriptCopied { original: id, copy });
        }
        Ok(())
    }
}
