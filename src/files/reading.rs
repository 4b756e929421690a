//! Says what is to be done with something that has been read.

use std::sync::Arc;

use bevy::prelude::{Deref, Event};
use bytes::Bytes;
use lifescope_core::format::ShipList;
use lifescope_host::job::{IncomingData, ReadResult};
use lifescope_world::puzzle_link::PuzzleLink;

use super::FileAction;
use super::waiting::PatternLackingRule;
use crate::action::Action;
use crate::rules::RuleAction;
use crate::tab::{CameraFraming, DocumentOrigin, OpenDocument, TargetTab};

/// The file is a zip of more than one pattern, which is for the gallery.
#[derive(Event, Clone)]
pub(crate) struct ArchiveOpened(pub Bytes);

#[derive(Event, Clone)]
pub(crate) struct ShipListOpened(pub Arc<ShipList>);

#[derive(Event, Clone, Deref)]
pub(crate) struct PuzzlesOpened(pub PuzzleLink);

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
