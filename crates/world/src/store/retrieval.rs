//! What the platform is asked to read, and what it finds.

use serde::{Deserialize, Serialize};

use super::names::EntryKind;
use super::transaction::StoreEntries;

#[derive(Clone, Debug, PartialEq)]
pub enum EntryFilter {
    /// All that a window keeps in memory: every entry but cells and finds.
    Index,
    /// The same, and the entries of these names.
    IndexWith(Vec<String>),
    /// The entries whose names start so.
    Prefix(String),
}

impl EntryFilter {
    pub fn includes(&self, name: &str) -> bool {
        match self {
            Self::Index => !matches!(EntryKind::of(name), EntryKind::Other),
            Self::IndexWith(names) => Self::Index.includes(name) || names.iter().any(|wanted| wanted == name),
            Self::Prefix(prefix) => name.starts_with(prefix),
        }
    }
}

/// A read that fails says nothing about the entry, so a failure is never taken for an entry that is empty or gone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RetrievedEntries {
    pub entries: StoreEntries,
    pub unread: Vec<UnreadEntry>,
    /// Why not even the names could be read.
    pub failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnreadEntry {
    pub name: String,
    pub cause: String,
}

impl RetrievedEntries {
    pub fn failed(cause: String) -> Self {
        Self { failure: Some(cause), ..Self::default() }
    }

    /// Every entry that was asked for, or why one is missing.
    pub fn whole(self) -> Result<StoreEntries, String> {
        match self.failure.or(self.unread.into_iter().next().map(|entry| entry.cause)) {
            Some(cause) => Err(cause),
            None => Ok(self.entries),
        }
    }
}
