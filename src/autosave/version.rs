//! All that decides what is stored of a document.

use std::sync::Arc;

use lifescope_core::format::PatternDescription;
use lifescope_picture::SavedView;
use lifescope_world::document::{DocumentHistory, EditStatus, Revision};
use lifescope_world::store::{Ownership, WorldCard, WorldDrafts};

use crate::tab::{Tab, holds_nothing};
use crate::view::{GridCamera, ParkedView};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct DocumentVersion {
    pub revision: Revision,
    pub description: Arc<PatternDescription>,
    pub drafts: WorldDrafts,
    /// `None` while the camera is yet to be fitted to the pattern.
    pub view: Option<SavedView>,
    pub ownership: Ownership,
    pub file: Option<String>,
}

impl DocumentVersion {
    /// For the document that `edit_status` describes, which the tab holds or has just held.
    pub(super) fn new(
        tab: &Tab,
        edit_status: EditStatus,
        description: Arc<PatternDescription>,
        camera: &GridCamera,
    ) -> Self {
        let id = edit_status.revision.document;
        Self {
            revision: edit_status.revision,
            description,
            drafts: tab.drafts(id).cloned().unwrap_or_default(),
            view: camera.to_come_back_to(),
            ownership: tab.ownership(edit_status),
            file: tab.file(id).and_then(|file| file.path.clone()),
        }
    }

    pub(super) fn of_open(tab: &Tab, camera: &GridCamera) -> Self {
        Self::new(tab, tab.view().edit_status, tab.view().description.clone(), camera)
    }

    /// As of the owner's answer, which may be later than the view that this was made from.
    pub(super) fn as_answered(&self, history: &DocumentHistory, revision: Revision) -> Self {
        Self { revision, description: Arc::new(history.description.clone()), ..self.clone() }
    }

    /// Whether nothing but the view, or how the world is listed, can differ.
    pub(super) fn has_same_contents(&self, earlier: &Self) -> bool {
        self.revision == earlier.revision && self.drafts == earlier.drafts
    }

    /// Whether the document has at most run on since.
    pub(super) fn has_same_edits(&self, earlier: &Self) -> bool {
        self.revision.follows_from(earlier.revision) && self.has_same_texts(earlier)
    }

    pub(super) fn has_same_texts(&self, earlier: &Self) -> bool {
        self.description == earlier.description && self.drafts == earlier.drafts
    }

    pub(super) fn holds_nothing(&self, history: &DocumentHistory) -> bool {
        holds_nothing(history, self.ownership, &self.drafts)
    }

    /// The card holds what the history does not.
    pub(super) fn card(&self, history: &DocumentHistory, saved_at: u64) -> WorldCard {
        let card = WorldCard {
            saved_at,
            view: self.view.map(|view| view.to_string()).unwrap_or_default(),
            file: self.file.clone(),
            rule_draft: self.drafts.rule.clone(),
            puzzle_draft: self.drafts.puzzle.clone(),
            ..WorldCard::default()
        };
        card.with_ownership(if self.holds_nothing(history) { Ownership::Replaceable } else { self.ownership })
    }
}

/// A tab's camera, whether the tab is hidden or shown.
pub(super) fn camera_of<'a>(parked: Option<&'a ParkedView>, shown: &'a GridCamera) -> &'a GridCamera {
    parked.map_or(shown, |parked| parked)
}
