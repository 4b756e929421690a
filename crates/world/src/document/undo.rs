//! Undo and redo.

use std::collections::VecDeque;

use lifescope_core::format::PatternDescription;
use serde::{Deserialize, Serialize};

use super::rewind::Detour;
use super::snapshot::{CountedBytes, SharedSnapshot};
use super::timeline::Timeline;
use super::{Document, DocumentId, Revision, Selection};

const MOST_STEPS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EditKind {
    Drawing,
    Erasing,
    Flood,
    Placing,
    Move,
    Turn,
    Advancing,
    Inverting,
    RandomFill,
    Clearing,
    Description,
    Annotation,
    Place,
    Pastes,
    Rule,
    Reset,
    Opening,
    EmptyWorld,
    RandomWorld,
    Script,
}

impl EditKind {
    /// As in "Undo *drawing*".
    pub fn label(self) -> &'static str {
        match self {
            Self::Drawing => "drawing",
            Self::Erasing => "erasing",
            Self::Flood => "the fill",
            Self::Placing => "placing",
            Self::Move => "the move",
            Self::Turn => "the turn",
            Self::Advancing => "advancing a part",
            Self::Inverting => "inverting",
            Self::RandomFill => "the random fill",
            Self::Clearing => "clearing",
            Self::Description => "the description",
            Self::Annotation => "the note",
            Self::Place => "the change to the tour",
            Self::Pastes => "stopping the pastes",
            Self::Rule => "the rule change",
            Self::Reset => "the reset",
            Self::Opening => "opening",
            Self::EmptyWorld => "clearing the world",
            Self::RandomWorld => "the random world",
            Self::Script => "the script",
        }
    }
}

/// The document on one side of a change.
pub(super) struct UndoStep {
    kind: EditKind,
    snapshot: SharedSnapshot,
    timeline: Timeline,
    detour: Option<Detour>,
    description: PatternDescription,
    selection: Option<Selection>,
    _selection_bytes: CountedBytes,
    document: DocumentId,
}

#[derive(Default)]
pub(super) struct UndoStack {
    done: VecDeque<UndoStep>,
    undone: VecDeque<UndoStep>,
}

impl UndoStack {
    /// Of a new change, after which there is nothing to redo.
    pub(super) fn add(&mut self, before: UndoStep) {
        self.undone.clear();
        self.done.push_back(before);
        if self.done.len() > MOST_STEPS {
            self.done.pop_front();
        }
    }

    pub(super) fn forget_checkpoints(&mut self) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            step.timeline.forget_checkpoints();
        }
    }

    pub(super) fn has_edits_of(&self, document: DocumentId) -> bool {
        self.done.iter().rev().take_while(|step| step.document == document).any(|step| step.kind != EditKind::Reset)
    }

    /// The nearest step each way is always kept. Returns whether there was another.
    pub(super) fn forget_oldest(&mut self) -> bool {
        for steps in [&mut self.done, &mut self.undone] {
            if steps.len() > 1 {
                steps.pop_front();
                return true;
            }
        }
        false
    }
}

impl Document {
    /// The step that would bring the document back to how it is now.
    pub(super) fn undo_step(&mut self, kind: EditKind) -> UndoStep {
        let snapshot = self.snapshot();
        let selection = self.selection.clone();
        let selection_bytes = selection.as_ref().map_or(0, Selection::held_bytes);
        UndoStep {
            kind,
            snapshot,
            timeline: self.timeline.clone(),
            detour: self.detour.clone(),
            description: self.description.clone(),
            selection,
            _selection_bytes: self.snapshots.count(selection_bytes),
            document: self.revision.document,
        }
    }

    /// Makes the document be as it was before a transaction, whose revisions nobody has seen.
    pub(super) fn roll_back(&mut self, before: UndoStep, revision: Revision) {
        if self.revision != revision {
            self.is_mid_stroke = false;
            self.timeline = before.timeline;
            self.description = before.description;
            self.show(before.snapshot);
            self.detour = before.detour;
            self.revision = revision;
        }
        self.selection = before.selection;
    }

    /// What undo would take back.
    pub fn to_undo(&self) -> Option<EditKind> {
        self.undo.done.back().map(|step| step.kind)
    }

    /// What redo would do again.
    pub fn to_redo(&self) -> Option<EditKind> {
        self.undo.undone.back().map(|step| step.kind)
    }

    /// Goes back to just before the last change, at the generation where it was made.
    pub fn undo(&mut self) {
        if let Some(step) = self.undo.done.pop_back() {
            let left = self.exchange(step);
            self.undo.undone.push_back(left);
        }
    }

    /// Returns to where the last undo left from.
    pub fn redo(&mut self) {
        if let Some(step) = self.undo.undone.pop_back() {
            let left = self.exchange(step);
            self.undo.done.push_back(left);
        }
    }

    /// Makes the document be as `step` has it, and gives the step that leads back.
    fn exchange(&mut self, step: UndoStep) -> UndoStep {
        self.cancel_jump();
        let left = self.undo_step(step.kind);
        let is_same_run = left.timeline.start().is_same(step.timeline.start());
        self.log.forget_from(if is_same_run { left.snapshot.generation.min(step.snapshot.generation) } else { 0 });
        self.timeline = step.timeline;
        self.description = step.description;
        self.revision = self.revision.after_opening(step.document);
        self.show(step.snapshot);
        self.detour = step.detour;
        // Showing sets a selection down, and this one goes with the step's cells.
        self.selection = step.selection;
        left
    }
}
