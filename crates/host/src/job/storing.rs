//! Jobs that turn documents into the store's entries or a backup, and back. Each `memory` is a limit in bytes.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use lifescope_analysis::object_at;
use lifescope_core::count::counted;
use lifescope_core::format::Pattern;
use lifescope_core::rule::RuleResolver;
use lifescope_puzzle::PuzzleKey;
use lifescope_world::document::{DocumentCopy, DocumentHistory, EditError};
use lifescope_world::store::backup::{self, Backup};
use lifescope_world::store::{
    EntryBytes, EntryId, ImportedRule, KeptScript, Ownership, PackedWorld, PuzzleProgress, ReceivedPuzzle,
    RetrievedEntries, ShelfItem, StoredCard, StoredWorld, UnpackError, UnpackedWorld, WorldCard, archive, pack, unpack,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};

/// Makes the entries that hold a document.
#[derive(Serialize, Deserialize)]
pub struct PackWorld {
    pub history: DocumentHistory,
    pub id: EntryId,
    /// What is stored under that name now.
    pub old: Option<Arc<StoredWorld>>,
    /// With what the history does not tell.
    pub card: WorldCard,
    /// Different each time, so that no entry of cells is ever written twice.
    pub salt: u32,
}

impl RunnableJob for PackWorld {
    type Output = PackedWorld;

    async fn run(self, _: ProgressCallback<'_>) -> Result<PackedWorld, JobError> {
        Ok(pack(&self.history, self.id, self.old.as_deref(), self.card, self.salt).await?)
    }
}

/// Brings a document back from its entries.
#[derive(Serialize, Deserialize)]
pub struct UnpackWorld {
    pub id: EntryId,
    pub retrieved: RetrievedEntries,
    pub memory: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum UnpackFailure {
    Damaged {
        id: EntryId,
        card: EntryBytes,
    },
    /// The platform's read has failed, and may work another time.
    Unread(String),
    Refused(String),
}

impl RunnableJob for UnpackWorld {
    type Output = Result<Arc<UnpackedWorld>, UnpackFailure>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        let entries = match self.retrieved.whole() {
            Ok(entries) => entries,
            Err(cause) => return Ok(Err(UnpackFailure::Unread(cause))),
        };
        Ok(match unpack(self.id.clone(), &entries, self.memory).await {
            Ok(unpacked) => Ok(Arc::new(unpacked)),
            Err(UnpackError::Damaged(card)) => Err(UnpackFailure::Damaged { id: self.id, card }),
            Err(error) => Err(UnpackFailure::Refused(error.to_string())),
        })
    }
}

/// Reads a zip, and packs its worlds for the store.
#[derive(Serialize, Deserialize)]
pub struct ImportArchive {
    pub zip: Bytes,
    pub resolver: RuleResolver,
    pub memory: usize,
    /// Since 1970. With the seed, it names the new entries.
    pub now: Duration,
    pub seed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ImportedArchive {
    pub worlds: Vec<PackedWorld>,
    pub shelf: Vec<ShelfItem>,
    pub rules: Vec<ImportedRule>,
    pub scripts: Vec<KeptScript>,
    pub progress: Vec<(PuzzleKey, PuzzleProgress)>,
    pub puzzles: Vec<ReceivedPuzzle>,
    /// The path of each file that could not be read, with the cause.
    pub skipped: Vec<(String, String)>,
}

impl RunnableJob for ImportArchive {
    type Output = ImportedArchive;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<ImportedArchive, JobError> {
        let read = archive::import(&self.zip, self.resolver, self.memory).await?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut worlds = Vec::new();
        for (index, (history, card)) in (0..).zip(read.worlds) {
            let saved_at = if card.saved_at == 0 { self.now.as_millis() as u64 } else { card.saved_at };
            let ownership = card.ownership().max(Ownership::Unchanged);
            let card = WorldCard { saved_at, deleted_at: None, ..card }.with_ownership(ownership);
            // Among thousands, the random parts alone could clash.
            let id = EntryId::new(self.now + Duration::from_millis(index), random.next_u32());
            worlds.push(pack(&history, id, None, card, 0).await?);
        }
        let archive::ArchiveContents { shelf, rules, scripts, progress, puzzles, skipped, .. } = read;
        Ok(ImportedArchive { worlds, shelf, rules, scripts, progress, puzzles, skipped })
    }
}

/// A document that is in memory, whether or not the store has it.
#[derive(Serialize, Deserialize)]
pub struct WorldInMemory {
    pub history: DocumentHistory,
    pub card: WorldCard,
    /// The entry that holds the same document, as it is or as it was.
    pub supersedes: Option<StoredCard>,
}

/// Makes a zip of all the person's work.
#[derive(Serialize, Deserialize)]
pub struct WriteBackup {
    /// Every entry of the store.
    pub stored: RetrievedEntries,
    pub held: Vec<WorldInMemory>,
    pub shelf: Vec<ShelfItem>,
    pub rules: Vec<ImportedRule>,
    pub scripts: Vec<KeptScript>,
    pub puzzles: Vec<(PuzzleKey, PuzzleProgress)>,
}

impl RunnableJob for WriteBackup {
    type Output = Backup;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Backup, JobError> {
        let Self { stored, held, shelf, rules, scripts, puzzles } = self;
        let mut contents =
            backup::BackupContents { stored, held: Vec::new(), superseded: Vec::new(), shelf, rules, scripts, puzzles };
        for WorldInMemory { history, card, supersedes } in held {
            contents.held.push(pack(&history, EntryId::default(), None, card, 0).await?);
            contents.superseded.extend(supersedes);
        }
        backup::write(contents).await.map_err(|error| JobError::new(format!("the zip cannot be written: {error}")))
    }
}

/// Names the selection, and writes it for the shelf.
#[derive(Serialize, Deserialize)]
pub struct MakeShelfItem {
    pub copy: DocumentCopy,
}

impl RunnableJob for MakeShelfItem {
    type Output = ShelfItem;

    async fn run(self, _: ProgressCallback<'_>) -> Result<ShelfItem, JobError> {
        if self.copy.selection.is_none() {
            return Err(EditError::NothingSelected.into());
        }
        let mut pattern = self.copy.selected_or_all()?;
        let name = known_name(&pattern).map_or_else(|| counted(pattern.cells.population(), "cell"), str::to_owned);
        pattern.description.name = Some(name);
        // Only a rule whose background flashes minds the generation, and only whether it is odd.
        pattern.generation %= 2;
        Ok(ShelfItem::new(pattern)?)
    }
}

/// If the pattern is just one of the built-in objects.
fn known_name(pattern: &Pattern) -> Option<&'static str> {
    let (first_cell, _) = pattern.states().next()?;
    let object = object_at(&pattern.to_universe().ok()?, first_cell)?;
    object.identity.name.filter(|_| Some(object.bounds) == pattern.cells.bounds())
}
