//! All that is needed to bring back a world with its timeline.

use std::collections::BTreeMap;

use lifescope_core::engine::Cells;
use lifescope_core::format::{Pattern, PatternDescription};
use serde::{Deserialize, Serialize};

use super::snapshot::{SharedSnapshot, Snapshot};
use super::timeline::Timeline;
use super::{Document, Revision};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SentHistory", try_from = "SentHistory")]
pub struct DocumentHistory {
    /// The universe before its first step.
    pub start: Snapshot,
    /// By generation. The first is the start, unless the earliest part of the run has been forgotten.
    pub edits: Vec<Snapshot>,
    pub present: Snapshot,
    /// The furthest generation that has been reached.
    pub furthest: u128,
    pub description: PatternDescription,
}

/// A history as a message. The start, the first edit and the present are often one snapshot, which is sent once.
#[derive(Serialize, Deserialize)]
struct SentHistory {
    /// By their ids.
    snapshots: BTreeMap<u64, Snapshot>,
    start: u64,
    edits: Vec<u64>,
    present: u64,
    furthest: u128,
    description: PatternDescription,
}

impl From<DocumentHistory> for SentHistory {
    fn from(DocumentHistory { start, edits, present, furthest, description }: DocumentHistory) -> Self {
        let mut snapshots = BTreeMap::new();
        let mut id_of = |snapshot: Snapshot| snapshots.entry(snapshot.id).or_insert(snapshot).id;
        // The present comes first, since it always has its cells.
        let present = id_of(present);
        let start = id_of(start);
        let edits = edits.into_iter().map(id_of).collect();
        Self { snapshots, start, edits, present, furthest, description }
    }
}

impl TryFrom<SentHistory> for DocumentHistory {
    type Error = &'static str;

    fn try_from(sent: SentHistory) -> Result<Self, Self::Error> {
        let snapshot = |id: &u64| sent.snapshots.get(id).cloned().ok_or("a snapshot is missing");
        Ok(Self {
            start: snapshot(&sent.start)?,
            edits: sent.edits.iter().map(snapshot).collect::<Result<_, _>>()?,
            present: snapshot(&sent.present)?,
            furthest: sent.furthest,
            description: sent.description,
        })
    }
}

impl DocumentHistory {
    /// Of a world that has not been run.
    pub fn of(pattern: Pattern) -> Self {
        let start = Snapshot { id: 0, cells: pattern.cells, rule: pattern.rule, generation: pattern.generation };
        Self {
            edits: vec![start.clone()],
            present: start.clone(),
            furthest: start.generation,
            start,
            description: pattern.description,
        }
    }

    pub fn named_as_copy(mut self) -> Self {
        if let Some(name) = &mut self.description.name {
            name.push_str(" (copy)");
        }
        self
    }

    /// For a save, which needs no cells that are stored already. Those of an empty world's past show that it is worth
    /// keeping, and give its picture, so they stay.
    pub fn without_cells_of(mut self, stored: &[u64]) -> Self {
        if !self.present.cells.is_empty() {
            for snapshot in self.edits.iter_mut().chain([&mut self.start]) {
                if stored.contains(&snapshot.id) {
                    snapshot.cells = Cells::default();
                }
            }
        }
        self
    }

    /// Whether there is nothing in it to keep.
    pub fn is_blank(&self) -> bool {
        self.description == PatternDescription::default()
            && [&self.start, &self.present].into_iter().chain(&self.edits).all(|snapshot| snapshot.cells.is_empty())
    }

    /// Whether the generations fit together, which those read from a damaged store may not.
    pub fn is_in_order(&self) -> bool {
        let generations = || self.edits.iter().map(|edit| edit.generation);
        let has_first = generations()
            .next()
            .is_some_and(|first| (self.start.generation..=self.present.generation).contains(&first));
        has_first
            && generations().is_sorted_by(|earlier, later| earlier < later)
            && generations().chain([self.present.generation]).all(|generation| generation <= self.furthest)
    }
}

impl Document {
    /// This ends any stroke.
    pub fn history(&mut self) -> DocumentHistory {
        let snapshot = |snapshot: &SharedSnapshot| Snapshot::clone(snapshot);
        // What lies before the timeline can be worked out again.
        let left_at = self.detour.as_ref().map(|detour| detour.left_at.clone());
        DocumentHistory {
            present: snapshot(&left_at.unwrap_or_else(|| self.snapshot())),
            start: snapshot(self.timeline.start()),
            edits: self.timeline.edits().map(snapshot).collect(),
            furthest: *self.span().end(),
            description: self.description.clone(),
        }
    }

    /// Restores the timeline of a document that has just been opened from `history.present`. The history is in order.
    pub fn restore_history(&mut self, history: DocumentHistory) {
        let edits: Vec<SharedSnapshot> = history.edits.into_iter().map(|edit| self.snapshots.adopt(edit)).collect();
        let mut share = |snapshot: Snapshot| match edits.iter().find(|edit| edit.id == snapshot.id) {
            Some(edit) => edit.clone(),
            None => self.snapshots.adopt(snapshot),
        };
        let start = share(history.start);
        let present = share(history.present);
        self.timeline = Timeline::of_edits(start, edits, history.furthest);
        self.timeline.add_checkpoint(present.clone());
        self.present = Some(present);
        self.trim_history();
    }

    pub fn edit_status(&self) -> EditStatus {
        let has_run = *self.span().end() > self.timeline.start().generation;
        EditStatus { revision: self.revision, is_edited: self.undo.has_edits_of(self.revision.document), has_run }
    }
}

/// Whether the person has edited or run a document since it was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditStatus {
    pub revision: Revision,
    pub is_edited: bool,
    pub has_run: bool,
}
