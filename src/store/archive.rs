//! The gallery and the shelf as a zip of ordinary pattern files, and back.

use std::io::{Cursor, Read, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::card::{Card, Parts, StoredCard};
use super::entry::{EntryId, decode, encode};
use super::shelf::ShelfItem;
use super::transaction::Entries;
use super::world::unpack_parts;
use crate::document::History;
use crate::engine::memory;
use crate::format::{Reader, file_stem, largest_file};
use crate::task::Pace;

const MOST_FILES: usize = 200_000;
const CARD: &str = "card.json";

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("the zip cannot be read: {0}")]
    Zip(#[from] ZipError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the zip has more than the limit of 200,000 files")]
    TooManyFiles,
    #[error("the zip unpacks to more than the limit of {} MB", .0 >> 20)]
    TooLarge(usize),
}

pub(crate) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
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
        }
    }
    Ok(zip.finish()?.into_inner())
}

#[derive(Default)]
pub(crate) struct Imported {
    pub worlds: Vec<(History, Card)>,
    pub shelf: Vec<ShelfItem>,
    /// Each file that could not be read, with the cause.
    pub skipped: Vec<(String, String)>,
}

/// Any zip of pattern files will do: one that has no card becomes a world with no past.
pub(crate) async fn import(bytes: &[u8], memory: usize) -> Result<Imported, ArchiveError> {
    let (files, mut imported) = (unzip(bytes).await?, Imported::default());
    let by_path: FxHashMap<&str, &[u8]> = files.iter().map(|(path, bytes)| (&path[..], &bytes[..])).collect();
    let mut claimed = FxHashSet::default();
    for (path, bytes) in &files {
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
    for (path, bytes) in files.iter().filter(|(path, _)| !claimed.contains(path)) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let read = Reader::new(None, memory).read(bytes).await.map_err(|error| error.to_string());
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
        imported.skipped.extend(taken.err().map(|cause| (path.clone(), cause)));
    }
    Ok(imported)
}

/// Leaves out folders, and the hidden files that systems add.
async fn unzip(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ArchiveError> {
    let (mut zip, limit) = (ZipArchive::new(Cursor::new(bytes))?, largest_file(memory::DEFAULT_LIMIT));
    if zip.len() > MOST_FILES {
        return Err(ArchiveError::TooManyFiles);
    }
    if zip.decompressed_size().is_some_and(|size| size > limit as u128) {
        return Err(ArchiveError::TooLarge(limit));
    }
    let (mut files, mut room, mut pace) = (Vec::new(), limit, Pace::default());
    for index in 0..zip.len() {
        let (path, bytes) = {
            let (file, mut bytes) = (zip.by_index(index)?, Vec::new());
            let path = file.name().replace('\\', "/");
            // The sizes that a zip states may be false.
            file.take(room as u64 + 1).read_to_end(&mut bytes)?;
            (path, bytes)
        };
        room = room.checked_sub(bytes.len()).ok_or(ArchiveError::TooLarge(limit))?;
        pace.spend(20_000 + 4 * bytes.len()).await;
        if path.rsplit('/').next().is_some_and(|name| !name.is_empty() && !name.starts_with('.')) {
            files.push((path, bytes));
        }
    }
    Ok(files)
}
