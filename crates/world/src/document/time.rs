//! Moves a document forward and back through its generations.

use std::ops::RangeInclusive;
use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::memory::MEGABYTE;
use lifescope_core::engine::{CellCapture, LimitError, Pacing, Universe};
use lifescope_core::task::{Deadline, has_passed};

use super::snapshot::SharedSnapshot;
use super::{Document, EditError, SignedGeneration};

/// The most stepping that a step back has to do again, in a world that is quick to snapshot.
const SHORTEST_CHECKPOINT_INTERVAL: Duration = Duration::from_millis(25);
/// Stepping for each unit of time spent on checkpoints.
const STEPPING_PER_CHECKPOINT: u32 = 40;

/// A run to a chosen generation, which is under way.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    length: u128,
    left: u128,
    is_backwards: bool,
}

/// Decides when the next checkpoint is due, so that checkpoints take a small share of the time.
#[derive(Default)]
pub(super) struct CheckpointSchedule {
    /// A snapshot under way, with the time that it has taken. The universe holds still meanwhile.
    capture: Option<(CellCapture, Duration)>,
    since_checkpoint: Duration,
    checkpoint_cost: Duration,
}

impl CheckpointSchedule {
    pub(super) fn forget_capture(&mut self) {
        self.capture = None;
        self.since_checkpoint = Duration::ZERO;
    }

    fn until_checkpoint(&self) -> Duration {
        SHORTEST_CHECKPOINT_INTERVAL
            .max(STEPPING_PER_CHECKPOINT * self.checkpoint_cost)
            .saturating_sub(self.since_checkpoint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct JumpProgress {
    /// The generation that the jump is heading for.
    pub goal: SignedGeneration,
    /// How much of the way it has come, from 0 to 1.
    pub share: f32,
}

impl Document {
    /// From the earliest generation that can be gone back to, to the furthest that has been reached.
    pub fn span(&self) -> RangeInclusive<u128> {
        self.timeline.span()
    }

    /// The generations after the start at which the world was edited.
    pub fn edited_generations(&self) -> impl Iterator<Item = u128> {
        // The timeline has yet to hear of a stroke, which drops those after it.
        let is_kept = |generation: &u128| !self.is_mid_stroke || *generation <= self.generation();
        self.timeline.edits_after(self.timeline.start().generation).map(|edit| edit.generation).filter(is_kept)
    }

    /// The first few after the timeline's start at which a paste has landed.
    pub fn pasted_generations(&self, most: usize) -> impl Iterator<Item = u128> {
        let (first, last) = self.span().into_inner();
        let pastes = &self.description.notes.pastes;
        let next = |&after: &u128| pastes.iter().filter_map(|paste| paste.next_landing_after(after)).min();
        std::iter::successors(next(&first), next).take_while(move |&landing| landing <= last).take(most)
    }

    /// Lets go of all that can be worked out again, for a world that is not going to be stepped for a while.
    pub fn rest(&mut self) {
        let present = self.snapshot();
        self.reversed = None;
        if self.universe.bytes() > 2 * present.bytes() + MEGABYTE {
            self.universe = Universe::new(present.rule.clone());
            self.universe.replace(&present.cells, present.generation);
            self.choose_engine();
            self.undo.forget_checkpoints();
            self.timeline.forget_checkpoints();
        }
    }

    pub fn is_at_start(&self) -> bool {
        self.detour.is_none() && self.generation() == self.timeline.start().generation
    }

    /// Works towards a snapshot of the present, which also becomes a checkpoint. This ends any stroke.
    pub(super) fn snapshot_by(&mut self, deadline: Deadline) -> Option<SharedSnapshot> {
        if self.present.is_none() {
            let start = Instant::now();
            let (capture, time) = self
                .checkpoint_schedule
                .capture
                .get_or_insert_with(|| (CellCapture::of(&self.universe), Duration::ZERO));
            let cells = capture.work_until(&self.universe, deadline);
            *time += start.elapsed();
            let cells = cells?;
            let time = *time;
            self.checkpoint_schedule.forget_capture();
            self.checkpoint_schedule.checkpoint_cost = time;
            let snapshot = self.snapshots.take(cells, self.rule().clone(), self.generation());
            self.present = Some(snapshot.clone());
            if std::mem::take(&mut self.is_mid_stroke) {
                self.note_edit(snapshot);
            } else if self.detour.is_none() {
                self.timeline.add_checkpoint(snapshot);
            }
            self.trim_history();
        }
        self.present.clone()
    }

    /// Works towards the snapshot that an edit or a copy begins with, and returns whether it is there. Stepping waits
    /// until it is.
    pub fn prepare_snapshot(&mut self, deadline: Deadline) -> bool {
        self.snapshot_by(deadline).is_some()
    }

    /// Runs at most this many generations, passing through any edits that the future holds, and returns how many it
    /// ran. On an error the world is at the last generation that fitted.
    pub fn advance_until(&mut self, generations: u128, deadline: Deadline, pacing: Pacing) -> Result<u128, LimitError> {
        if let Some(detour) = self.detour.clone().filter(|_| generations > 0) {
            let done = self.return_from(detour, generations, deadline, pacing)?;
            let is_back = self.detour.is_none();
            return Ok(done + if is_back { self.advance_until(generations - done, deadline, pacing)? } else { 0 });
        }
        let from = self.generation();
        let goal = from.checked_add(generations).ok_or(LimitError::TooLate)?;
        while self.generation() < goal {
            let wants_snapshot = self.is_mid_stroke || self.checkpoint_schedule.capture.is_some();
            if wants_snapshot && self.snapshot_by(deadline).is_none() {
                break;
            }
            self.advance_a_stretch(goal, deadline, pacing)?;
            if has_passed(deadline) {
                break;
            }
        }
        Ok(self.generation() - from)
    }

    /// Stops at the next edit, and when a checkpoint is due.
    fn advance_a_stretch(&mut self, goal: u128, deadline: Deadline, pacing: Pacing) -> Result<(), LimitError> {
        let from = self.generation();
        let start = Instant::now();
        let edit = self.timeline.edits_after(from).next().filter(|edit| edit.generation <= goal).cloned();
        let generations = edit.as_ref().map_or(goal, |edit| edit.generation) - from;
        let due = start + self.checkpoint_schedule.until_checkpoint().max(Duration::from_millis(2));
        self.universe.set_memory_limit(
            self.settings.memory.saturating_sub(self.snapshots.bytes()).max(self.settings.memory / 2),
        );
        self.universe.pastes = self.description.notes.pastes.clone();
        let deadline = deadline.map_or(due, |deadline| deadline.min(due));
        let result = self.universe.advance_until(generations, Some(deadline), pacing);
        self.checkpoint_schedule.since_checkpoint += start.elapsed();
        if self.generation() > from {
            self.note_change(self.revision.after_change());
            self.timeline.reach(self.generation());
            let has_room = self.timeline.source_of(from).is_some_and(|last| last.bytes() < self.settings.memory / 16);
            if let Some(edit) = edit.filter(|edit| edit.generation == self.generation()) {
                self.show(edit);
            } else if self.checkpoint_schedule.until_checkpoint().is_zero() && has_room {
                self.checkpoint_schedule.capture = Some((CellCapture::of(&self.universe), Duration::ZERO));
            }
        }
        result?;
        Ok(())
    }

    /// Begins a jump to any generation, earlier or later, which [`Document::jump_until`] carries out. One that the
    /// timeline has is shown as the timeline has it.
    pub fn go_to(&mut self, goal: impl Into<SignedGeneration>) -> Result<(), EditError> {
        let goal: SignedGeneration = goal.into();
        if self.is_mid_stroke {
            self.snapshot();
        }
        let start = *self.span().start();
        match goal.unsigned().and_then(|generation| self.timeline.source_of(generation)) {
            Some(source) => {
                let is_on_the_way = (source.generation.into()..=goal).contains(&self.signed_generation());
                if self.detour.is_some() || !is_on_the_way {
                    self.show(source.clone());
                }
            }
            None => {
                let first = self.timeline.source_of(start).filter(|first| first.rule.is_reversible());
                let first = first.ok_or(EditError::BeforeTheStart(start))?;
                if self.detour.as_ref().is_none_or(|detour| detour.left_at.generation != start) {
                    self.show(first.clone());
                }
            }
        }
        self.run_to(goal)?;
        Ok(())
    }

    /// As [`Document::go_to`], but from the present cells if the rule can be reversed, whatever the timeline has.
    pub fn run_or_go_to(&mut self, goal: SignedGeneration) -> Result<(), EditError> {
        if self.rule().is_reversible() { Ok(self.run_to(goal)?) } else { self.go_to(goal) }
    }

    fn run_to(&mut self, goal: SignedGeneration) -> Result<(), LimitError> {
        let now = self.signed_generation();
        let length = now.distance_to(goal).ok_or(LimitError::TooLate)?;
        self.jump = (length > 0).then_some(Jump { length, left: length, is_backwards: goal < now });
        Ok(())
    }

    pub fn jump(&self) -> Option<JumpProgress> {
        let Jump { length, left, is_backwards } = self.jump?;
        let now = self.signed_generation();
        let goal = if is_backwards { now.earlier_by(left) } else { now.later_by(left) }?;
        Some(JumpProgress { goal, share: ((length - left) as f64 / length as f64) as f32 })
    }

    /// An error ends the jump, at the last generation that fitted.
    pub fn jump_until(&mut self, deadline: Deadline) -> Result<(), LimitError> {
        let Some(jump) = self.jump.take() else { return Ok(()) };
        let run = if jump.is_backwards { Self::rewind_until } else { Self::advance_until };
        let left = jump.left - run(self, jump.left, deadline, Pacing::Jump)?;
        self.jump = (left > 0).then_some(Jump { left, ..jump });
        Ok(())
    }

    /// The world stays at the generation that it has reached.
    pub fn cancel_jump(&mut self) {
        self.jump = None;
    }
}
