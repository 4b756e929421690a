//! An entry that was found damaged, and renamed so that nothing writes over it.

use super::card::StoredCard;
use super::entry::decode;
use super::names::{EntryId, EntryKind, SET_ASIDE_MARK};
use super::progress::PuzzleProgress;
use super::rules::ImportedRule;
use super::scripts::KeptScript;
use super::shelf::ShelfItem;
use super::transaction::EntryBytes;

const BY_THIS_VERSION: &str = concat!("-by-", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Debug)]
pub struct SetAsideEntry {
    pub entry: String,
    /// What it was, in the person's words.
    pub title: String,
    /// Whether the entry itself makes sense, and so is worth another try. A world's cells may still be damaged.
    pub is_readable: bool,
    pub(super) old_name: String,
    pub(super) bytes: EntryBytes,
    /// The entries of cells that go with it.
    pub(super) parts: Vec<String>,
}

impl SetAsideEntry {
    pub(super) fn new(entry: String, bytes: EntryBytes) -> Self {
        let old_name = entry.split(SET_ASIDE_MARK).next().unwrap_or_default().to_owned();
        let mut parts = Vec::new();
        let (what, name) = match EntryKind::of(&old_name) {
            EntryKind::World(id) => {
                let world = StoredCard::decode(id, bytes.clone()).ok();
                if let Some(world) = &world {
                    parts.extend(world.parts().names().cloned());
                }
                ("A world", world.map(|world| world.card.name))
            }
            EntryKind::Shelf(_) => {
                let item = decode::<ShelfItem>(&bytes).ok();
                ("A pattern from your shelf", item.map(|item| item.pattern().name().map(str::to_owned)))
            }
            EntryKind::Rule(_) => ("A rule file", decode::<ImportedRule>(&bytes).ok().map(|rule| Some(rule.name))),
            EntryKind::Script(_) => ("A script", decode::<KeptScript>(&bytes).ok().map(|script| Some(script.name))),
            EntryKind::Puzzle(_) => {
                let progress = decode::<PuzzleProgress>(&bytes).ok();
                ("Your answers to a puzzle", progress.map(|progress| progress.file.map(|file| file.name)))
            }
            EntryKind::Settings => ("Settings", None),
            EntryKind::Tabs => ("A list of tabs", None),
            EntryKind::SetAside | EntryKind::Other => ("What a search found", None),
        };
        let is_readable = name.is_some();
        let title = name.flatten().unwrap_or_else(|| what.to_owned());
        Self { entry, title, is_readable, old_name, bytes, parts }
    }

    pub(super) fn entry_for(name: &str, visit: &EntryId) -> String {
        format!("{name}{SET_ASIDE_MARK}{}{BY_THIS_VERSION}", visit.0)
    }

    /// An older version that shares the store may have taken for damage what is only new to it, such as a rule.
    pub(super) fn deserves_another_try(&self) -> bool {
        self.is_readable && !self.entry.ends_with(BY_THIS_VERSION)
    }
}
