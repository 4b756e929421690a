//! Turns a world's history into entries, and back.

use lifescope_core::format::{FileType, Format, Pattern, PatternDescription, PatternReader, ReadError, WriteError};
use lifescope_picture::Thumbnail;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::card::{SnapshotEntryNames, StoredCard, WorldCard};
use super::entry::{EntryDecodeError, checksum, encode};
use super::names::EntryId;
use super::transaction::{EntryBytes, StoreChange};
use crate::document::{DocumentHistory, Snapshot};

const LONGEST_NAME: usize = 200;
const PACKED: FileType = FileType { format: Format::Macrocell, is_gzipped: true };

/// Which of an open world's snapshots are in which entries, so that none is written twice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredWorld {
    pub card: StoredCard,
    entries: FxHashMap<u64, String>,
    /// The one that is in the present's entry.
    description: PatternDescription,
    /// Entries of cells that no card names, because the app was killed in the middle of a save.
    orphans: Vec<String>,
}

impl StoredWorld {
    /// Under a later card that has the same contents.
    pub fn with_card(&self, card: StoredCard) -> Self {
        Self { card, ..self.clone() }
    }

    /// The ids of the snapshots that have entries. [`pack`] reads the cells of none of them, but for the present.
    pub fn snapshot_ids(&self) -> Vec<u64> {
        self.entries.keys().copied().collect()
    }
}

/// A world that is ready to be stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedWorld {
    /// What will be there once the changes have been made.
    pub stored: StoredWorld,
    pub(super) replaces: Option<EntryBytes>,
    /// New cells first, then the card, and only then is anything removed.
    pub(super) changes: Vec<StoreChange>,
}

/// `card` has what the history does not tell. `salt` is different each time.
///
/// Snapshots are known by their numbers, so `old` must have been packed from, or opened as, the same document.
pub async fn pack(
    history: &DocumentHistory,
    id: EntryId,
    old: Option<&StoredWorld>,
    card: WorldCard,
    salt: u32,
) -> Result<PackedWorld, WriteError> {
    let DocumentHistory { start, edits, present, furthest, description } = history;
    // Only the present's entry has the description, so no other can stand in for it.
    let has_same_present = |old: &StoredWorld| {
        old.description == *description && old.entries.get(&present.id) == Some(&old.card.parts().present)
    };
    let mut entries = FxHashMap::default();
    let mut changes = Vec::new();
    let mut present_checksum = old.and_then(|old| old.card.card.checksum);
    for (index, snapshot) in [present, start].into_iter().chain(edits).enumerate() {
        if entries.contains_key(&snapshot.id) {
            continue;
        }
        let is_present = index == 0;
        if let Some(old) = old
            && (!is_present || has_same_present(old))
            && let Some(name) = old.entries.get(&snapshot.id)
        {
            entries.insert(snapshot.id, name.clone());
            continue;
        }
        let pattern = snapshot.pattern(if is_present { description.clone() } else { PatternDescription::default() });
        let mut bytes = Vec::new();
        pattern.write_file(PACKED, &mut bytes).await?;
        if is_present {
            present_checksum = Some(checksum(&bytes));
        }
        let name = format!("{}-{salt:08x}-{index}.mc.gz", id.world_prefix());
        changes.push(StoreChange::Write { name: name.clone(), bytes: bytes.into() });
        entries.insert(snapshot.id, name);
    }
    let name_of = |snapshot: &Snapshot| entries[&snapshot.id].clone();
    let parts = SnapshotEntryNames {
        start: name_of(start),
        edits: edits.iter().map(name_of).collect(),
        present: name_of(present),
        furthest: furthest.to_string(),
    };
    let pictured = if present.cells.is_empty() { start } else { present };
    let card = WorldCard {
        name: description.name.as_ref().map(|name| name.chars().take(LONGEST_NAME).collect()),
        generation: present.generation.to_string(),
        population: present.cells.population().to_string(),
        rule: present.rule.to_string(),
        picture: Thumbnail::of_cells(&pictured.cells, &pictured.rule).to_text(),
        timeline: Some(parts),
        checksum: present_checksum,
        ..card
    };
    let bytes = encode(&card);
    changes.push(StoreChange::Write { name: id.card_entry(), bytes: bytes.clone() });
    if let Some(old) = old {
        for name in old.entries.values().chain(&old.orphans) {
            if !entries.values().any(|used| used == name) {
                changes.push(StoreChange::RemoveUnused { name: name.clone() });
            }
        }
    }
    let stored = StoredWorld {
        card: StoredCard { id, card, bytes },
        entries,
        description: description.clone(),
        orphans: Vec::new(),
    };
    Ok(PackedWorld { stored, replaces: old.map(|old| old.card.bytes.clone()), changes })
}

#[derive(Serialize, Deserialize)]
pub struct UnpackedWorld {
    pub history: DocumentHistory,
    pub stored: StoredWorld,
    /// False if only the present could be read. The entries are then to be left as they are.
    pub is_whole: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("it is no longer stored")]
    Gone,
    /// With the bytes of its card.
    #[error("it is damaged")]
    Damaged(EntryBytes),
    #[error("it is from a newer Lifescope")]
    Newer,
    #[error(transparent)]
    Limit(ReadError),
}

/// `entries` are all of the world's.
pub async fn unpack(
    id: EntryId,
    entries: &[(String, EntryBytes)],
    memory: usize,
) -> Result<UnpackedWorld, UnpackError> {
    let (_, bytes) = entries.iter().find(|(name, _)| *name == id.card_entry()).ok_or(UnpackError::Gone)?;
    let card = StoredCard::decode(id, bytes.clone()).map_err(|why| match why {
        EntryDecodeError::Damaged => UnpackError::Damaged(bytes.clone()),
        EntryDecodeError::Newer => UnpackError::Newer,
    })?;
    let bytes_of = |name: &str| entries.iter().find(|(own, _)| own == name).map(|(_, bytes)| &bytes[..]);
    let mut unpacked = unpack_parts(card, bytes_of, memory).await?;
    let stored = &mut unpacked.stored;
    let is_orphan = |name: &&String| name.ends_with(".mc.gz") && !stored.entries.values().any(|used| used == *name);
    stored.orphans = entries.iter().map(|(name, _)| name).filter(is_orphan).cloned().collect();
    Ok(unpacked)
}

pub(super) async fn unpack_parts<'a>(
    card: StoredCard,
    entry: impl Fn(&str) -> Option<&'a [u8]>,
    memory: usize,
) -> Result<UnpackedWorld, UnpackError> {
    let parts = card.parts();
    let mut snapshots = FxHashMap::<&String, Snapshot>::default();
    let mut description = None;
    for name in parts.names() {
        if snapshots.contains_key(name) {
            continue;
        }
        match PatternReader::new(None, memory).read_usual(entry(name).unwrap_or_default()).await {
            Ok(Pattern { cells, rule, generation, description: own, .. }) => {
                description.get_or_insert(own);
                let id = snapshots.len() as u64;
                snapshots.insert(name, Snapshot { id, cells, rule, generation });
            }
            Err(error) if error.is_about_a_limit() => return Err(UnpackError::Limit(error)),
            Err(_) if *name == parts.present => return Err(UnpackError::Damaged(card.bytes)),
            Err(_) => {}
        }
    }
    let present = &snapshots[&parts.present];
    let description = description.unwrap_or_default();
    let whole_history = || {
        let history = DocumentHistory {
            start: snapshots.get(&parts.start)?.clone(),
            edits: parts.edits.iter().map(|name| snapshots.get(name).cloned()).collect::<Option<_>>()?,
            present: present.clone(),
            furthest: parts.furthest.parse().ok()?,
            description: description.clone(),
        };
        history.is_in_order().then_some(history)
    };
    let history = whole_history();
    let is_whole = history.is_some();
    let history = history.unwrap_or_else(|| DocumentHistory::of(present.pattern(description.clone())));
    let entries = snapshots.iter().map(|(&name, snapshot)| (snapshot.id, name.clone())).collect();
    Ok(UnpackedWorld { history, stored: StoredWorld { card, entries, description, orphans: Vec::new() }, is_whole })
}
