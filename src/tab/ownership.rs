//! Decides how much of the person's own a document is. Nothing else does.

use lifescope_core::format::FileType;
use lifescope_world::document::{DocumentHistory, EditStatus};
use lifescope_world::store::{Ownership, WorldCard, WorldDrafts};

use super::origin::DocumentOrigin;

/// What a tab knows of one of the documents that it has held, besides what its owner knows.
#[derive(Default)]
pub(super) struct DocumentRecord {
    pub origin: DocumentOrigin,
    pub file: Option<SavedFile>,
    pub drafts: WorldDrafts,
    /// Undo may forget the edit that made it the person's own.
    has_been_own: bool,
}

/// Where Save writes a document. The browser knows no paths.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedFile {
    pub path: Option<String>,
    pub file_type: FileType,
}

impl DocumentRecord {
    pub(super) fn new(origin: DocumentOrigin) -> Self {
        let card = match &origin {
            DocumentOrigin::Stored { stored, .. } => Some(&stored.card.card),
            _ => None,
        };
        let file = card.and_then(|card| card.file.clone()).map(|path| SavedFile {
            file_type: FileType::of_file_name(&path).unwrap_or(FileType::RLE),
            path: Some(path),
        });
        let drafts = match &origin {
            DocumentOrigin::Duplicate(drafts) => drafts.clone(),
            _ => card.map(WorldCard::drafts).unwrap_or_default(),
        };
        Self { origin, file, drafts, has_been_own: false }
    }

    pub(super) fn ownership(&self, edit_status: EditStatus) -> Ownership {
        use Ownership::{Own, Replaceable, Unchanged};

        if self.has_been_own || edit_status.is_edited || self.file.is_some() || !self.drafts.is_empty() {
            return Own;
        }
        let (as_opened, once_run) = match &self.origin {
            DocumentOrigin::Welcome | DocumentOrigin::Preset => (Replaceable, Replaceable),
            DocumentOrigin::Empty => (Replaceable, Own),
            DocumentOrigin::Found => (Unchanged, Unchanged),
            DocumentOrigin::File { .. } | DocumentOrigin::Soup => (Unchanged, Own),
            DocumentOrigin::Copy | DocumentOrigin::Duplicate(_) | DocumentOrigin::Retraced => (Own, Own),
            DocumentOrigin::Stored { stored, .. } => match stored.card.card.ownership() {
                Unchanged => (Unchanged, Own),
                other => (other, other),
            },
        };
        if edit_status.has_run { once_run } else { as_opened }
    }

    pub(super) fn note(&mut self, edit_status: EditStatus) {
        self.has_been_own = self.ownership(edit_status) == Ownership::Own;
    }
}

/// Whether there is nothing in a document to keep, whoever it belongs to.
pub(crate) fn holds_nothing(history: &DocumentHistory, ownership: Ownership, drafts: &WorldDrafts) -> bool {
    // A new tab only inherits its rule.
    let has_own_rule_file = ownership == Ownership::Own && history.present.rule.file_to_embed().is_some();
    history.is_blank() && drafts.is_empty() && !has_own_rule_file
}
