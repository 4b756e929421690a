//! What is known of a stored world without reading its cells.

use serde::{Deserialize, Serialize};

use super::entry::{EntryId, Unreadable, decode};
use super::transaction::Bytes;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Card {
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
    /// Then it is stored only for as long as it has a tab.
    #[serde(default)]
    pub is_untouched: bool,
    /// Then running it leaves it untouched.
    #[serde(default)]
    pub is_preset: bool,
    #[serde(default)]
    pub deleted_at: Option<u64>,
    /// Where Save writes it.
    #[serde(default)]
    pub file: Option<String>,
    #[serde(default)]
    pub timeline: Option<Parts>,
}

impl Card {
    /// Wherever its cells are kept.
    pub(crate) fn is_of_same_save(&self, other: &Self) -> bool {
        (self.saved_at, &self.generation, &self.population, &self.name)
            == (other.saved_at, &other.generation, &other.population, &other.name)
    }
}

/// The entries that hold a world's cells. Each is gzipped macrocell, and is never changed once it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub start: String,
    pub edits: Vec<String>,
    /// This one has the name and the comments.
    pub present: String,
    pub furthest: String,
}

impl Parts {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.present, &self.start].into_iter().chain(&self.edits)
    }
}

/// A card as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct StoredCard {
    pub id: EntryId,
    pub card: Card,
    /// It is replaced only while it still holds these, so that no window writes over another's work.
    pub(super) bytes: Bytes,
}

impl StoredCard {
    pub(super) fn decode(id: EntryId, bytes: Bytes) -> Result<Self, Unreadable> {
        Ok(Self { card: decode(&bytes)?, id, bytes })
    }

    pub(super) fn parts(&self) -> Parts {
        self.card.timeline.clone().unwrap_or_else(|| {
            let only = format!("{}.mc.gz", self.id.world_prefix());
            Parts {
                start: only.clone(),
                edits: vec![only.clone()],
                present: only,
                furthest: self.card.generation.clone(),
            }
        })
    }

    /// Whether it belongs in the gallery.
    pub(crate) fn is_listed(&self) -> bool {
        !self.card.is_untouched && self.card.deleted_at.is_none()
    }
}
