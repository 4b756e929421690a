//! Undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::snapshot::Snapshot;
use super::timeline::Timeline;
use super::{Document, Lineage, Selection};
use crate::format::Description;

const MOST_STEPS: usize = 1000;

/// The document on one side of a change.
struct Step {
    /// The change, as in "Undo *drawing*".
    what: &'static str,
    world: Snapshot,
    timeline: Timeline,
    description: Description,
    selection: Option<Selection>,
    lineage: Lineage,
}

#[derive(Default)]
pub(super) struct UndoStack {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
}

impl UndoStack {
    pub(super) fn forget_checkpoints(&mut self) {
        self.done.iter_mut().chain(&mut self.undone).for_each(|step| step.timeline.forget_checkpoints());
    }

    /// The nearest step each way is always kept. Returns whether there was another.
    pub(super) fn forget_oldest(&mut self) -> bool {
        [&mut self.done, &mut self.undone]
            .into_iter()
            .find(|steps| steps.len() > 1)
            .and_then(VecDeque::pop_front)
            .is_some()
    }
}

impl Document {
    fn as_step(&mut self, what: &'static str) -> Step {
        self.cancel_jump();
        let world = self.snapshot();
        let mut selection = self.selection.clone();
        selection.iter_mut().for_each(Selection::put_down);
        Step {
            what,
            world,
            timeline: self.timeline.clone(),
            description: self.description.clone(),
            selection,
            lineage: self.lineage,
        }
    }

    /// Call just before a change that can no longer fail.
    pub(super) fn remember_before(&mut self, what: &'static str) {
        let step = self.as_step(what);
        self.undo.undone.clear();
        self.undo.done.push_back(step);
        if self.undo.done.len() > MOST_STEPS {
            self.undo.done.pop_front();
        }
    }

    /// What undo would take back, and what redo would do again.
    pub(crate) fn undoable(&self) -> (Option<&'static str>, Option<&'static str>) {
        let what = |steps: &VecDeque<Step>| steps.back().map(|step| step.what);
        (what(&self.undo.done), what(&self.undo.undone))
    }

    /// Goes back to just before the last change, at the generation where it was made.
    pub(crate) fn undo(&mut self) {
        if let Some(step) = self.undo.done.pop_back() {
            let left = self.exchange(step);
            self.undo.undone.push_back(left);
        }
    }

    /// Returns to where the last undo left from.
    pub(crate) fn redo(&mut self) {
        if let Some(step) = self.undo.undone.pop_back() {
            let left = self.exchange(step);
            self.undo.done.push_back(left);
        }
    }

    fn exchange(&mut self, step: Step) -> Step {
        let left = self.as_step(step.what);
        let is_same_run = Arc::ptr_eq(left.timeline.start(), step.timeline.start());
        self.log.forget_from(if is_same_run { left.world.generation.min(step.world.generation) } else { 0 });
        (self.timeline, self.description, self.selection) = (step.timeline, step.description, step.selection);
        self.lineage = step.lineage;
        self.show(step.world);
        left
    }
}
