//! Writes the gallery, the shelf, the imported rules, the scripts and the puzzles as a zip of ordinary files.
//!
//! Each world's present is `NAME.mc.gz`, and the rest of it is in `timelines/NAME/`. The answers to a puzzle are in
//! `puzzles/KEY.json`, and a script is `kept-scripts/NUMBER/NAME.lua`.

use std::io::{self, Cursor, Write};

use lifescope_core::format::{Format, Pattern, file_stem};
use lifescope_core::quote::quoted;
use lifescope_core::task::YieldTimer;
use lifescope_puzzle::PuzzleKey;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::card::{SnapshotEntryNames, StoredCard, WorldCard};
use super::entry::{EntryDecodeError, decode, encode};
use super::names::EntryKind;
use super::progress::PuzzleProgress;
use super::retrieval::RetrievedEntries;
use super::rules::ImportedRule;
use super::scripts::KeptScript;
use super::shelf::ShelfItem;
use super::transaction::{EntryBytes, StoreChange};
use super::world::PackedWorld;

pub(super) const CARD: &str = "card.json";
pub(super) const PUZZLES: &str = "puzzles";
pub(super) const SCRIPTS: &str = "kept-scripts";
/// An import passes over a file of this name.
const LIST_OF_LACKS: &str = "README.txt";

pub struct BackupContents {
    /// Every entry of the store.
    pub stored: RetrievedEntries,
    /// The worlds that are in memory, packed whole, whether or not the store has them.
    pub held: Vec<PackedWorld>,
    /// The stored worlds that those take the place of, unless another window has changed them since.
    pub superseded: Vec<StoredCard>,
    /// As the window knows them, which includes any that could not be stored.
    pub shelf: Vec<ShelfItem>,
    pub rules: Vec<ImportedRule>,
    pub scripts: Vec<KeptScript>,
    pub puzzles: Vec<(PuzzleKey, PuzzleProgress)>,
}

#[derive(Serialize, Deserialize)]
pub struct Backup {
    pub bytes: bytes::Bytes,
    /// What should be in it and is not, each with the cause.
    pub lacks: Vec<String>,
}

struct BackupWriter {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    stems: FxHashSet<String>,
    lacks: Vec<String>,
    pace: YieldTimer,
}

pub async fn write(contents: BackupContents) -> ZipResult<Backup> {
    let BackupContents { stored, held, superseded, shelf, rules, scripts, puzzles } = contents;
    let zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut writer = BackupWriter { zip, stems: FxHashSet::default(), lacks: Vec::new(), pace: YieldTimer::default() };
    for packed in held {
        let entries = packed.changes.into_iter().filter_map(|change| match change {
            StoreChange::Write { name, bytes } => Some((name, bytes)),
            _ => None,
        });
        writer.add_world(&packed.stored.card, &entries.collect()).await?;
    }

    writer.add_stored_worlds(stored, &superseded).await?;
    for item in shelf {
        let stem = writer.unused_stem(item.pattern().name());
        let text = String::from(item);
        let extension = if text.starts_with('[') { "mc" } else { "rle" };
        writer.add(&format!("shelf/{stem}.{extension}"), text.as_bytes())?;
    }
    for rule in rules {
        let (name, bytes) = rule.to_file();
        let stem = writer.unused_stem(Some(&rule.name));
        writer.add(&format!("rules/{stem}/{name}"), &bytes)?;
    }
    for (number, script) in (1..).zip(scripts) {
        let name = script.name.replace(|sign: char| sign.is_control() || r#"/\:*?"<>|"#.contains(sign), "-");
        // An import passes over hidden files.
        let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("script");
        writer.add(&format!("{SCRIPTS}/{number}/{name:.80}.lua"), script.text.as_bytes())?;
    }
    for (key, progress) in puzzles {
        writer.add(&format!("{PUZZLES}/{key}.json"), &encode(&progress))?;
    }
    if !writer.lacks.is_empty() {
        let list = format!("This backup lacks:\n{}\n", writer.lacks.join("\n"));
        writer.add(LIST_OF_LACKS, list.as_bytes())?;
    }
    Ok(Backup { bytes: writer.zip.finish()?.into_inner().into(), lacks: writer.lacks })
}

/// A zip of puzzle files, numbered so that they keep their order.
pub fn write_set(files: &[Pattern]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, file) in (1..).zip(files) {
        zip.start_file(format!("{number:03}-{}.rle", file_stem(file.name())), SimpleFileOptions::default())?;
        zip.write_all(file.write(Format::Rle).map_err(io::Error::other)?.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

impl BackupWriter {
    fn add(&mut self, path: &str, bytes: &[u8]) -> ZipResult<()> {
        self.zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        Ok(self.zip.write_all(bytes)?)
    }

    fn unused_stem(&mut self, name: Option<&str>) -> String {
        let stem = file_stem(name);
        let mut choices = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        choices.find(|choice| self.stems.insert(choice.clone())).unwrap_or_default()
    }

    /// Also lists the entries that the backup will lack because they cannot be read.
    async fn add_stored_worlds(&mut self, stored: RetrievedEntries, superseded: &[StoredCard]) -> ZipResult<()> {
        if let Some(cause) = stored.failure {
            self.lacks.push(format!("all that is not open ({cause})"));
        }
        for entry in stored.unread {
            match EntryKind::of(&entry.name) {
                EntryKind::World(id) if superseded.iter().any(|old| old.id == id) => {}
                EntryKind::World(_)
                | EntryKind::Shelf(_)
                | EntryKind::Rule(_)
                | EntryKind::Script(_)
                | EntryKind::Puzzle(_) => {
                    self.lacks.push(format!("an entry that cannot be read ({})", entry.cause));
                }
                EntryKind::Settings | EntryKind::Tabs | EntryKind::SetAside | EntryKind::Other => {}
            }
        }
        let entries = FxHashMap::from_iter(stored.entries.iter().cloned());
        for (name, bytes) in &stored.entries {
            match EntryKind::of(name) {
                EntryKind::World(id) => match StoredCard::decode(id, bytes.clone()) {
                    Ok(world) if superseded.iter().any(|old| old.has_same_contents(&world)) => {}
                    Ok(world) if world.is_listed() => self.add_world(&world, &entries).await?,
                    Ok(_) => {}
                    Err(why) => self.note_unreadable(why),
                },
                EntryKind::Shelf(_) | EntryKind::Rule(_) | EntryKind::Script(_) | EntryKind::Puzzle(_) => {
                    if let Err(why) = decode::<serde::de::IgnoredAny>(bytes) {
                        self.note_unreadable(why);
                    }
                }
                EntryKind::Settings | EntryKind::Tabs | EntryKind::SetAside | EntryKind::Other => {}
            }
        }
        Ok(())
    }

    fn note_unreadable(&mut self, why: EntryDecodeError) {
        let lack = match why {
            EntryDecodeError::Newer => "an entry from a newer Lifescope",
            EntryDecodeError::Damaged => "a damaged entry",
        };
        self.lacks.push(lack.to_owned());
    }

    /// Adds whatever can be read of a world.
    async fn add_world(&mut self, world: &StoredCard, entries: &FxHashMap<String, EntryBytes>) -> ZipResult<()> {
        let stem = self.unused_stem(world.card.name.as_deref());
        let parts = world.parts();
        let mut paths = FxHashMap::default();
        let mut unreadable = Vec::new();
        for name in parts.names() {
            if paths.contains_key(name) {
                continue;
            }
            let path = match paths.len() {
                0 => format!("{stem}.mc.gz"),
                number => format!("timelines/{stem}/{number}.mc.gz"),
            };
            match entries.get(name) {
                Some(bytes) if is_intact(bytes) => {
                    self.add(&path, bytes)?;
                    self.pace.spend(20_000 + 20 * bytes.len()).await;
                }
                _ => unreadable.push(name),
            }
            paths.insert(name, path);
        }
        if !unreadable.is_empty() {
            let title = world.card.name.as_deref().map_or("an untitled world".to_owned(), quoted);
            let part = if unreadable.contains(&&parts.present) { "latest state" } else { "timeline" };
            self.lacks.push(format!("the {part} of {title}, which cannot be read"));
        }
        let timeline = SnapshotEntryNames {
            start: paths[&parts.start].clone(),
            edits: parts.edits.iter().map(|name| paths[name].clone()).collect(),
            present: paths[&parts.present].clone(),
            furthest: parts.furthest.clone(),
        };
        let card = WorldCard { timeline: Some(timeline), file: None, ..world.card.clone() };
        self.add(&format!("timelines/{stem}/{CARD}"), &encode(&card))
    }
}

/// By gzip's own checksum.
fn is_intact(bytes: &[u8]) -> bool {
    io::copy(&mut flate2::read::GzDecoder::new(bytes), &mut io::sink()).is_ok()
}
