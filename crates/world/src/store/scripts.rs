//! The person's own scripts.

use serde::{Deserialize, Serialize};

use super::Store;
use super::names::EntryId;
use super::transaction::{EntryPrecondition, RetryPolicy, StoreChange};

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

    /// Any other script that had its key loses that.
    pub fn keep_script(&mut self, id: EntryId, script: KeptScript) -> u64 {
        let shares_key =
            |(other, kept): &(&EntryId, &KeptScript)| **other != id && kept.key.is_some() && kept.key == script.key;
        if let Some((other, kept)) = self.scripts.iter().find(shares_key) {
            self.keep_script(other.clone(), KeptScript { key: None, ..kept.clone() });
        }
        let number = self.write(id.script_entry(), &script);
        self.scripts.insert(id, script);
        number
    }

    pub fn forget_script(&mut self, id: &EntryId) -> Option<KeptScript> {
        let removal = StoreChange::Remove { name: id.script_entry() };
        self.outbox.add(id.script_entry(), RetryPolicy::Retry, EntryPrecondition::None, vec![removal]);
        self.scripts.remove(id)
    }
}
