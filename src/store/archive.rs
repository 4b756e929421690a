//! The gallery, the shelf and the imported rules as a zip of ordinary files, and back.

use std::io::{Cursor, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::card::{Card, Parts, StoredCard};
use super::entry::{EntryId, decode, encode};
use super::rules::ImportedRule;
use super::shelf::ShelfItem;
use super::transaction::Entries;
use super::world::unpack_parts;
use crate::document::History;
use crate::format::bundle::{self, Entry};
use crate::format::{ReadError, Reader, file_stem};
use crate::rule::Resolver;
use crate::task::Pace;

const CARD: &str = "card.json";

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("the zip cannot be written: {0}")]
    Zip(#[from] ZipError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// Whether a zip is one that [`export`] made, however few worlds it has.
pub(crate) fn is_backup(bytes: &[u8]) -> bool {
    let has_own_folder = |name: &str| name.ends_with(CARD) || name.split('/').any(|folder| folder == "shelf");
    zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| zip.file_names().any(has_own_folder))
}

/// Of every entry of the store. Each world's present is `NAME.mc.gz`, and the rest of it is in `timelines/NAME/`.
pub(crate) async fn export(entries: Entries) -> Result<Vec<u8>, ArchiveError> {
    let by_name: FxHashMap<&str, &[u8]> = entries.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let (mut zip, mut stems, mut pace) =
        (ZipWriter::new(Cursor::new(Vec::new())), FxHashSet::default(), Pace::default());
    let mut add = |path: &str, bytes: &[u8]| {
        zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        Ok::<_, ArchiveError>(zip.write_all(bytes)?)
    };
    let mut unused_stem = |name: Option<&str>| {
        let stem = file_stem(name);
        let mut choices = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        choices.find(|choice| stems.insert(choice.clone())).unwrap_or_default()
    };
    for (name, bytes) in &entries {
        let world = EntryId::of_entry(name, "world-").and_then(|id| StoredCard::decode(id, bytes.clone()).ok());
        if let Some(world) = world.filter(StoredCard::is_listed) {
            let (stem, parts, mut paths) =
                (unused_stem(world.card.name.as_deref()), world.parts(), FxHashMap::default());
            for name in parts.names() {
                let path = if paths.is_empty() {
                    format!("{stem}.mc.gz")
                } else {
                    format!("timelines/{stem}/{}.mc.gz", paths.len())
                };
                if *paths.entry(name).or_insert(path.clone()) == path {
                    let bytes = by_name.get(&name[..]).copied().unwrap_or_default();
                    add(&path, bytes)?;
                    pace.spend(20_000 + bytes.len()).await;
                }
            }
            let [start, present] = [&parts.start, &parts.present].map(|name| paths[name].clone());
            let edits = parts.edits.iter().map(|name| paths[name].clone()).collect();
            let timeline = Some(Parts { start, edits, present, furthest: parts.furthest.clone() });
            add(&format!("timelines/{stem}/{CARD}"), &encode(&Card { timeline, file: None, ..world.card }))?;
        } else if let Some(item) = EntryId::of_entry(name, "shelf-").and_then(|_| decode::<ShelfItem>(bytes).ok()) {
            let (stem, text) = (unused_stem(item.pattern().name()), String::from(item));
            add(&format!("shelf/{stem}.{}", if text.starts_with('[') { "mc" } else { "rle" }), text.as_bytes())?;
        } else if let Some(rule) = EntryId::of_entry(name, "rule-").and_then(|_| decode::<ImportedRule>(bytes).ok()) {
            let (name, bytes) = rule.to_file();
            add(&format!("rules/{}/{name}", unused_stem(Some(&rule.name))), &bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

#[derive(Default)]
pub(crate) struct Imported {
    pub worlds: Vec<(History, Card)>,
    pub shelf: Vec<ShelfItem>,
    pub rules: Vec<ImportedRule>,
    /// Each file that could not be read, with the cause.
    pub skipped: Vec<(String, String)>,
}

/// Any zip of pattern files will do: one that has no card becomes a world with no past.
pub(crate) async fn import(bytes: &[u8], resolver: Resolver, memory: usize) -> Result<Imported, ArchiveError> {
    let (files, mut imported) = (bundle::unzip(bytes, usize::MAX).await?, Imported::default());
    let resolver = bundle::with_rules_of(&files, resolver);
    let by_path: FxHashMap<&str, &[u8]> = files.iter().map(|Entry { path, bytes }| (&path[..], &bytes[..])).collect();
    let mut claimed = FxHashSet::default();
    for Entry { path, bytes } in &files {
        // The zip may have been unpacked and packed again inside a folder.
        let Some((root, _)) = path.rsplit_once("timelines/").filter(|_| path.ends_with(CARD)) else { continue };
        let Ok(card) = StoredCard::decode(EntryId(String::new()), bytes.clone().into()) else { continue };
        let paths = Vec::from_iter(card.parts().names().map(|name| format!("{root}{name}")));
        if let Ok(world) = unpack_parts(card, |name| by_path.get(&format!("{root}{name}")[..]).copied(), memory).await {
            claimed.extend(
                paths.into_iter().filter(|own| world.is_whole || !own.contains("timelines/")).chain([path.clone()]),
            );
            imported.worlds.push((world.history, Card { file: None, ..world.stored.card.card }));
        }
    }
    for file in files.iter().filter(|file| file.is_rule()) {
        // By its name, it gets the looks that it shares with others.
        let by_name = resolver.resolve(file.name().rsplit_once('.').map_or(file.name(), |(stem, _)| stem)).ok();
        match by_name
            .filter(|rule| rule.file().is_some())
            .map_or_else(|| Resolver::read_file(file.name(), &file.bytes), Ok)
        {
            Ok(rule) => imported.rules.extend(ImportedRule::of(&rule)),
            Err(_) if file.name().ends_with("-shared.rule") => {}
            Err(cause) => imported.skipped.push((file.path.clone(), cause.to_string())),
        }
    }
    for file @ Entry { path, bytes } in files.iter().filter(|file| !claimed.contains(&file.path) && !file.is_rule()) {
        if file.is_picture() {
            continue;
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let read =
            Reader::new(None, memory).with_rules(resolver.clone()).read(bytes).await.map_err(|error| error.to_string());
        let taken = read.and_then(|mut pattern| {
            pattern.name_after_file(name);
            pattern.crop_to_edges().map_err(|limit| limit.to_string())?;
            if folder.rsplit('/').next() == Some("shelf") {
                imported.shelf.push(ShelfItem::new(pattern).map_err(|error| error.to_string())?);
            } else if pattern.cells.is_empty() {
                return Err("it holds no cells".to_owned());
            } else {
                imported.worlds.push((History::of(pattern), Card::default()));
            }
            Ok(())
        });
        imported.skipped.extend(taken.err().filter(|_| !file.is_aside()).map(|cause| (path.clone(), cause)));
    }
    Ok(imported)
}
