//! The names of entries, and the form of those that are JSON.

use std::sync::Arc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::transaction::{Bytes, StoreChange};

const VERSION: u32 = 2;

/// Of a world, a shelf item or a rule. It sorts by time, and is unlike any that another window makes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct EntryId(pub(super) String);

impl EntryId {
    pub(crate) fn new(now: Duration, noise: u32) -> Self {
        Self(format!("{:013}-{noise:08x}", now.as_millis()))
    }

    /// `kind` is `world-`, `shelf-` or `rule-`.
    pub(super) fn of_entry(name: &str, kind: &str) -> Option<Self> {
        Some(Self(name.strip_prefix(kind)?.strip_suffix(".json")?.to_owned()))
    }

    /// The names of all of a world's entries start with this.
    pub(crate) fn world_prefix(&self) -> String {
        format!("world-{}", self.0)
    }

    pub(super) fn card_entry(&self) -> String {
        format!("world-{}.json", self.0)
    }

    pub(super) fn rule_entry(&self) -> String {
        format!("rule-{}.json", self.0)
    }

    pub(super) fn shelf_entry(&self) -> String {
        format!("shelf-{}.json", self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    version: u32,
    content: T,
}

impl<T> Versioned<T> {
    pub(super) fn current(content: T) -> Self {
        Self { version: VERSION, content }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("some saved work was damaged, and has been set aside")]
    Damaged,
    #[error("some saved work is from a newer Lifescope, and has been set aside")]
    Newer,
}

/// Version 2 only added keys, so what version 1 wrote reads the same way.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    match serde_json::from_slice::<Versioned<IgnoredAny>>(bytes).map_err(|_| Unreadable::Damaged)?.version {
        1..=VERSION => {
            serde_json::from_slice(bytes).map(|entry: Versioned<T>| entry.content).map_err(|_| Unreadable::Damaged)
        }
        _ => Err(Unreadable::Newer),
    }
}

pub(super) fn encode(content: &impl Serialize) -> Bytes {
    Arc::new(serde_json::to_vec_pretty(&Versioned::current(content)).expect("entries are plain data"))
}

pub(super) fn write(name: String, content: &impl Serialize) -> StoreChange {
    StoreChange::Write { name, bytes: encode(content) }
}
