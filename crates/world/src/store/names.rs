//! The names of entries.

use std::time::Duration;

use lifescope_puzzle::PuzzleKey;
use serde::{Deserialize, Serialize};

pub(super) const SETTINGS: &str = "settings.json";
pub(super) const TABS: &str = "tabs.json";
/// Comes between an entry's old name and the ID of the visit that set it aside.
pub(super) const SET_ASIDE_MARK: &str = ".set-aside-";

/// What an entry holds, by its name.
pub(super) enum EntryKind {
    World(EntryId),
    Shelf(EntryId),
    Rule(EntryId),
    Script(EntryId),
    Puzzle(PuzzleKey),
    Settings,
    Tabs,
    SetAside,
    /// Cells, finds, or nothing of ours.
    Other,
}

impl EntryKind {
    pub(super) fn of(name: &str) -> Self {
        let id = |prefix: &str| Some(EntryId(name.strip_prefix(prefix)?.strip_suffix(".json")?.to_owned()));
        match name {
            SETTINGS => Self::Settings,
            TABS => Self::Tabs,
            _ if name.contains(SET_ASIDE_MARK) => Self::SetAside,
            _ if let Some(id) = id("world-") => Self::World(id),
            _ if let Some(id) = id("shelf-") => Self::Shelf(id),
            _ if let Some(id) = id("rule-") => Self::Rule(id),
            _ if let Some(id) = id("script-") => Self::Script(id),
            _ if let Some(Ok(key)) = id("puzzle-").map(|id| id.0.parse()) => Self::Puzzle(key),
            _ => Self::Other,
        }
    }
}

pub(super) fn puzzle_entry(key: &PuzzleKey) -> String {
    format!("puzzle-{key}.json")
}

/// Of a world, a shelf item, a rule or a script. It sorts by time, and is unlike any that another window makes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryId(pub(super) String);

impl EntryId {
    pub fn new(now: Duration, random: u32) -> Self {
        Self(format!("{:013}-{random:08x}", now.as_millis()))
    }

    /// For a copy whose contents have this checksum. It has the same time, and so is listed beside the original.
    pub(super) fn of_copy(&self, checksum: u32) -> Self {
        let time = self.0.split('-').next().unwrap_or_default();
        Self(format!("{time}-{checksum:08x}"))
    }

    /// The names of all of a world's entries start with this.
    pub fn world_prefix(&self) -> String {
        format!("world-{}", self.0)
    }

    pub(super) fn card_entry(&self) -> String {
        format!("world-{}.json", self.0)
    }

    pub(super) fn rule_entry(&self) -> String {
        format!("rule-{}.json", self.0)
    }

    pub(super) fn script_entry(&self) -> String {
        format!("script-{}.json", self.0)
    }

    pub(super) fn shelf_entry(&self) -> String {
        format!("shelf-{}.json", self.0)
    }
}
