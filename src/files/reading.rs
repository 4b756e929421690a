//! Says what is to be done with something that has been read.

use std::sync::Arc;

use bevy::prelude::{Deref, Event};
use bytes::Bytes;
use lifescope_core::format::ShipList;
use lifescope_core::quote::quoted;
use lifescope_host::job::{IncomingData, ReadResult};
use lifescope_world::puzzle_link::PuzzleLink;
use lifescope_world::store::KeptScript;

use super::FileAction;
use super::waiting::PatternLackingRule;
use crate::action::Action;
use crate::notice::Notice;
use crate::rules::RuleAction;
use crate::tab::{CameraFraming, DocumentOrigin, OpenDocument, TargetTab};

/// The file is a zip of more than one pattern, which is for the gallery.
#[derive(Event, Clone)]
pub(crate) struct ArchiveOpened(pub Bytes);

#[derive(Event, Clone)]
pub(crate) struct ShipListOpened(pub Arc<ShipList>);

#[derive(Event, Clone, Deref)]
pub(crate) struct PuzzlesOpened(pub PuzzleLink);

/// It has not been run.
#[derive(Event, Clone)]
pub(crate) struct ScriptOpened(pub KeptScript);

pub(super) fn action_for_script(name: &str, path: Option<&str>, bytes: &[u8]) -> Action {
    let folder = path.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_str()?.to_owned()));
    match KeptScript::of_file(name, bytes) {
        Ok(script) => ScriptOpened(KeptScript { folder, ..script }).into(),
        Err(cause) => Notice::warning(format!("cannot open {}: {cause}", quoted(name))).into(),
    }
}

/// `edition` is that of the imported rules that the reader knew.
pub(super) fn action_for(result: ReadResult, incoming: IncomingData, place: TargetTab, edition: u64) -> Action {
    match result {
        ReadResult::File { pattern, path } => {
            OpenDocument { place, ..OpenDocument::pattern(pattern, DocumentOrigin::File { path }) }.into()
        }
        ReadResult::Pasted(pattern) => FileAction::TakePasted(Arc::new(pattern)).into(),
        ReadResult::Link { pattern, view, is_show } => {
            let open = OpenDocument::pattern(pattern, DocumentOrigin::Preset);
            OpenDocument { place, framing: view.map_or(open.framing, CameraFraming::Saved), is_show, ..open }.into()
        }
        ReadResult::Puzzles(link) => PuzzlesOpened(link).into(),
        ReadResult::Rule(rule) => RuleAction::Import(rule).into(),
        ReadResult::Archive(bytes) => ArchiveOpened(bytes).into(),
        ReadResult::Ships(list) => ShipListOpened(Arc::new(list)).into(),
        ReadResult::LacksRule { name, message } => {
            PatternLackingRule { incoming, rule_name: name, rules_edition: edition, message }.into()
        }
    }
}
