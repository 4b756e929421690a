//! What is known of a stored world without reading its cells.

use lifescope_puzzle::making::Draft;
use serde::{Deserialize, Serialize};

use super::entry::{EntryDecodeError, decode};
use super::names::EntryId;
use super::rules::RuleDraft;
use super::transaction::EntryBytes;

/// How long a world stays in the trash.
pub const TRASH_DAYS: u64 = 30;
const MILLISECONDS_A_DAY: u64 = 24 * 60 * 60 * 1000;

/// How much of the person's own a world is. It only ever rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ownership {
    /// It can be had again, so it is stored only for as long as it has a tab.
    Replaceable,
    /// It stays in the gallery, but gives up its tab to the next world that is opened.
    Unchanged,
    /// It stays in the gallery, and keeps its tab.
    Own,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorldCard {
    pub name: Option<String>,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    /// In decimal, since they outgrow JSON's numbers.
    pub generation: String,
    pub population: String,
    /// As in a link.
    pub view: String,

    // Version 1 has none of the rest.
    #[serde(default)]
    pub rule: String,
    #[serde(default)]
    pub picture: String,
    /// These two spell its [`Ownership`].
    #[serde(default)]
    pub is_untouched: bool,
    #[serde(default)]
    pub is_preset: bool,
    /// When it went to the trash.
    #[serde(default)]
    pub deleted_at: Option<u64>,
    /// Where Save writes it.
    #[serde(default)]
    pub file: Option<String>,
    #[serde(default)]
    pub timeline: Option<SnapshotEntryNames>,
    /// Of the entry that holds the present.
    #[serde(default)]
    pub checksum: Option<u32>,
    #[serde(default)]
    pub rule_draft: Option<RuleDraft>,
    #[serde(default)]
    pub puzzle_draft: Option<Box<Draft>>,
}

/// What has been typed for a world, and is not part of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldDrafts {
    pub rule: Option<RuleDraft>,
    pub puzzle: Option<Box<Draft>>,
}

impl WorldDrafts {
    pub fn is_empty(&self) -> bool {
        self.rule.is_none() && self.puzzle.is_none()
    }
}

impl WorldCard {
    pub fn drafts(&self) -> WorldDrafts {
        WorldDrafts { rule: self.rule_draft.clone(), puzzle: self.puzzle_draft.clone() }
    }

    pub fn ownership(&self) -> Ownership {
        if !self.is_untouched {
            Ownership::Own
        } else if self.is_preset || self.population == "0" {
            Ownership::Replaceable
        } else {
            Ownership::Unchanged
        }
    }

    pub fn with_ownership(self, ownership: Ownership) -> Self {
        Self { is_untouched: ownership != Ownership::Own, is_preset: ownership == Ownership::Replaceable, ..self }
    }

    /// Rounded up. `now` is in milliseconds since 1970.
    pub fn days_left_in_trash(&self, now: u64) -> Option<u64> {
        let days_gone = now.saturating_sub(self.deleted_at?) / MILLISECONDS_A_DAY;
        Some(TRASH_DAYS.saturating_sub(days_gone))
    }

    /// Wherever its cells are kept.
    pub fn is_of_same_save(&self, other: &Self) -> bool {
        (self.saved_at, &self.generation, &self.population, &self.name)
            == (other.saved_at, &other.generation, &other.population, &other.name)
    }
}

/// The entries that hold a world's cells. Each is gzipped macrocell, and is never changed once it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapshotEntryNames {
    pub start: String,
    pub edits: Vec<String>,
    /// This one has the name and the comments.
    pub present: String,
    pub furthest: String,
}

impl SnapshotEntryNames {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.present, &self.start].into_iter().chain(&self.edits)
    }
}

/// A card as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCard {
    pub id: EntryId,
    pub card: WorldCard,
    /// It is replaced only while it still holds these, so that no window writes over another's work.
    pub(super) bytes: EntryBytes,
}

impl StoredCard {
    pub(super) fn decode(id: EntryId, bytes: EntryBytes) -> Result<Self, EntryDecodeError> {
        Ok(Self { card: decode(&bytes)?, id, bytes })
    }

    pub(super) fn parts(&self) -> SnapshotEntryNames {
        self.card.timeline.clone().unwrap_or_else(|| {
            let only = format!("{}.mc.gz", self.id.world_prefix());
            SnapshotEntryNames {
                start: only.clone(),
                edits: vec![only.clone()],
                present: only,
                furthest: self.card.generation.clone(),
            }
        })
    }

    /// Whether it belongs in the gallery.
    pub fn is_listed(&self) -> bool {
        self.card.ownership() != Ownership::Replaceable && !self.is_in_trash()
    }

    pub fn is_in_trash(&self) -> bool {
        self.card.deleted_at.is_some()
    }

    /// Whether the two cards of one world differ at most in how it is seen and listed.
    pub fn has_same_contents(&self, other: &Self) -> bool {
        self.parts() == other.parts() && self.card.drafts() == other.card.drafts()
    }

    /// Whether it is only `older` again, as when a file has been opened twice and changed neither time.
    pub(super) fn repeats(&self, older: &Self) -> bool {
        let is_unchanged = |world: &Self| world.is_listed() && world.card.ownership() == Ownership::Unchanged;
        let (own, other) = (&self.card, &older.card);
        own.checksum.is_some()
            && own.checksum == other.checksum
            && older.id < self.id
            && is_unchanged(self)
            && is_unchanged(older)
            && own.population == other.population
            && own.picture == other.picture
    }
}
