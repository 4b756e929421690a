//! Reads a zip into worlds, patterns for the shelf, rules, scripts and puzzles: a backup, or any zip of pattern files.

use std::io::Cursor;

use lifescope_core::format::bundle::{self, ZipEntry};
use lifescope_core::format::{PatternReader, ReadError};
use lifescope_core::rule::RuleResolver;
use lifescope_puzzle::{PuzzleKey, is_puzzle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::backup::{CARD, PUZZLES, SCRIPTS};
use super::card::{StoredCard, WorldCard};
use super::entry::decode;
use super::names::EntryId;
use super::progress::{PuzzleProgress, ReceivedPuzzle};
use super::rules::ImportedRule;
use super::scripts::KeptScript;
use super::shelf::ShelfItem;
use super::world::unpack_parts;
use crate::document::DocumentHistory;

/// Whether a zip is a backup, however few worlds it has.
pub fn is_backup(bytes: &[u8]) -> bool {
    let has_own_folder = |name: &str| {
        name.ends_with(CARD)
            || name.split('/').any(|folder| folder == "shelf" || folder == SCRIPTS)
            || key_of(name).is_some()
    };
    zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| zip.file_names().any(has_own_folder))
}

/// Of the puzzle whose answers a backup has under this path.
fn key_of(path: &str) -> Option<PuzzleKey> {
    let (folder, name) = path.rsplit_once('/')?;
    name.strip_suffix(".json").filter(|_| folder.rsplit('/').next() == Some(PUZZLES))?.parse().ok()
}

#[derive(Default)]
pub struct ArchiveContents {
    pub worlds: Vec<(DocumentHistory, WorldCard)>,
    pub shelf: Vec<ShelfItem>,
    pub rules: Vec<ImportedRule>,
    pub scripts: Vec<KeptScript>,
    pub progress: Vec<(PuzzleKey, PuzzleProgress)>,
    /// Those that are files of their own, in the zip's order.
    pub puzzles: Vec<ReceivedPuzzle>,
    /// Each file that could not be read, with the cause.
    pub skipped: Vec<(String, String)>,
}

/// Any zip of pattern files will do: one that has no card becomes a world with no past.
pub async fn import(bytes: &[u8], resolver: RuleResolver, memory: usize) -> Result<ArchiveContents, ReadError> {
    let files = bundle::unzip(bytes, usize::MAX).await?;
    let resolver = bundle::with_rules_of(&files, resolver);
    let mut imported = ArchiveContents::default();
    let claimed = imported.add_worlds_with_cards(&files, memory).await;
    for file in files.iter().filter(|file| file.is_rule()) {
        imported.add_rule(file, &resolver);
    }
    for file in &files {
        if claimed.contains(&file.path) || file.is_rule() || file.is_picture() {
            continue;
        }
        if file.path.split('/').any(|folder| folder == SCRIPTS) && KeptScript::is_name_of_file(file.name()) {
            match KeptScript::of_file(file.name(), &file.bytes) {
                Ok(script) => imported.scripts.push(script),
                Err(cause) => imported.skipped.push((file.path.clone(), cause)),
            }
            continue;
        }
        if let Some(key) = key_of(&file.path) {
            match decode(&file.bytes) {
                Ok(progress) => imported.progress.push((key, progress)),
                Err(_) => imported.skipped.push((file.path.clone(), "it is damaged, or too new".to_owned())),
            }
            continue;
        }
        if let Err(cause) = imported.add_pattern(file, &resolver, memory).await
            && !file.is_attachment()
        {
            imported.skipped.push((file.path.clone(), cause));
        }
    }
    Ok(imported)
}

impl ArchiveContents {
    /// Gives the paths of the files that are part of those worlds, and so are not to be imported by themselves.
    async fn add_worlds_with_cards(&mut self, files: &[ZipEntry], memory: usize) -> FxHashSet<String> {
        let by_path: FxHashMap<&str, &[u8]> = files.iter().map(|file| (&file.path[..], &file.bytes[..])).collect();
        let mut claimed = FxHashSet::default();
        for file in files.iter().filter(|file| file.path.ends_with(CARD)) {
            // The zip may have been unpacked and packed again inside a folder.
            let Some((root, _)) = file.path.rsplit_once("timelines/") else { continue };
            let Ok(card) = StoredCard::decode(EntryId(String::new()), file.bytes.clone().into()) else { continue };
            let paths = Vec::from_iter(card.parts().names().map(|name| format!("{root}{name}")));
            let bytes_of = |name: &str| by_path.get(&format!("{root}{name}")[..]).copied();
            let Ok(world) = unpack_parts(card, bytes_of, memory).await else { continue };
            claimed.insert(file.path.clone());
            // What is left of a damaged timeline comes in as worlds of their own.
            claimed.extend(paths.into_iter().filter(|path| world.is_whole || !path.contains("timelines/")));
            self.worlds.push((world.history, WorldCard { file: None, ..world.stored.card.card }));
        }
        claimed
    }

    fn add_rule(&mut self, file: &ZipEntry, resolver: &RuleResolver) {
        let stem = file.name().rsplit_once('.').map_or(file.name(), |(stem, _)| stem);
        // Looked up by its name, a rule gets the colours and icons that it shares with others.
        let read = match resolver.resolve(stem) {
            Ok(rule) if rule.file().is_some() => Ok(rule),
            _ => RuleResolver::read_file(file.name(), &file.bytes),
        };
        match read {
            Ok(rule) => self.rules.extend(ImportedRule::of(&rule)),
            Err(_) if file.name().ends_with("-shared.rule") => {}
            Err(cause) => self.skipped.push((file.path.clone(), cause.to_string())),
        }
    }

    /// To the shelf if it is in a folder of that name, and otherwise as a puzzle or a world. An error is the cause.
    async fn add_pattern(&mut self, file: &ZipEntry, resolver: &RuleResolver, memory: usize) -> Result<(), String> {
        let (folder, name) = file.path.rsplit_once('/').unwrap_or(("", &file.path));
        let reader = PatternReader::new(None, memory).with_rules(resolver.clone());
        let mut pattern = reader.read(&file.bytes).await.map_err(|error| error.to_string())?;
        pattern.name_after_file(name);
        pattern.crop_to_edges().map_err(|limit| limit.to_string())?;
        if folder.rsplit('/').next() == Some("shelf") {
            self.shelf.push(ShelfItem::new(pattern).map_err(|error| error.to_string())?);
        } else if is_puzzle(&pattern) {
            self.puzzles.push(ReceivedPuzzle::read(&pattern).await?);
        } else if pattern.cells.is_empty() {
            return Err("it holds no cells".to_owned());
        } else {
            self.worlds.push((DocumentHistory::of(pattern), WorldCard::default()));
        }
        Ok(())
    }
}
