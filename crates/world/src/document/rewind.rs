//! Runs a document backwards, under a rule that loses nothing.
//!
//! Back to the last edit, that retraces the timeline. Further back the timeline has other cells, or none, so the world
//! leaves it. Running forwards leads back to it, and an edit makes the new past the timeline's own.

use std::sync::Arc;

use lifescope_core::engine::{Cells, LimitError, Pacing, Universe};
use lifescope_core::task::{Deadline, has_passed};

use super::snapshot::SharedSnapshot;
use super::timeline::Timeline;
use super::{Document, SignedGeneration};

/// Where a world is that has left its timeline.
#[derive(Clone)]
pub(super) struct Detour {
    pub left_at: SharedSnapshot,
    /// How far back from there. It is never 0.
    pub generations: u128,
}

impl Document {
    pub fn signed_generation(&self) -> SignedGeneration {
        self.detour.as_ref().map_or(self.generation().into(), Detour::generation)
    }

    pub fn is_on_timeline(&self) -> bool {
        self.detour.is_none()
    }

    /// Rises by one with each step of a run, forwards or backwards. It may wrap.
    pub fn steps_taken(&self) -> u128 {
        let detour = self.detour.as_ref();
        let now = detour.map_or(self.generation(), |detour| detour.left_at.generation.wrapping_sub(detour.generations));
        now.wrapping_add(self.generations_rewound.wrapping_mul(2))
    }

    /// Runs at most this many generations backwards, and returns how many it ran. The rule must be reversible.
    /// On an error the world is as it was, or at the last edit.
    pub fn rewind_until(&mut self, generations: u128, deadline: Deadline, pacing: Pacing) -> Result<u128, LimitError> {
        let mut done = 0;
        while done < generations {
            let stretch = self.rewind_a_stretch(generations - done, deadline, pacing)?;
            done += stretch;
            if stretch == 0 || has_passed(deadline) {
                break;
            }
        }
        Ok(done)
    }

    /// Stops at the last edit or paste.
    fn rewind_a_stretch(&mut self, most: u128, deadline: Deadline, pacing: Pacing) -> Result<u128, LimitError> {
        let now = self.generation();
        let to_last_edit =
            if self.is_mid_stroke || self.detour.is_some() { 0 } else { now - self.last_edit_or_paste() };
        let detour = match self.detour.clone() {
            None if to_last_edit == 0 => Some(Detour { left_at: self.snapshot(), generations: 0 }),
            detour => detour,
        };
        let room = detour.as_ref().map_or(to_last_edit, |detour| u128::MAX - detour.generations);
        if room == 0 {
            return Err(LimitError::TooLate);
        }
        let mut universe = match self.reversed.take() {
            Some(universe) => universe,
            None => {
                let Some(rule) = self.rule().reversed() else { return Ok(0) };
                Universe::with_cells(rule, now % 2, &self.universe.cells())?
            }
        };
        universe.set_memory_limit(self.settings.memory / 2);
        let done = universe.advance_until(most.min(room), deadline, pacing)?;
        if done > 0 {
            self.generations_rewound = self.generations_rewound.wrapping_add(done);
            self.detour = detour.map(|detour| Detour { generations: detour.generations + done, ..detour });
            let generation = self.detour.as_ref().map_or_else(|| now - done, Detour::generation_of_universe);
            self.show_cells(&universe.cells(), generation);
        }
        self.reversed = Some(universe);
        Ok(done)
    }

    /// The latest generation, up to the present, whose cells do not follow from the one before.
    pub fn last_edit_or_paste(&self) -> u128 {
        let now = self.generation();
        if self.detour.is_some() {
            return now;
        }
        let edits = self.timeline.edits().map(|edit| edit.generation).filter(|&edit| edit <= now);
        let landings = self.description.notes.pastes.iter().filter_map(|paste| paste.last_landing_by(now));
        edits.chain(landings).max().unwrap_or(now)
    }

    /// Runs at most this many generations towards the timeline, and returns how many it ran.
    pub(super) fn return_from(
        &mut self,
        detour: Detour,
        most: u128,
        deadline: Deadline,
        pacing: Pacing,
    ) -> Result<u128, LimitError> {
        if most >= detour.generations {
            self.show(detour.left_at);
            return Ok(detour.generations);
        }
        let from = self.generation();
        self.universe.pastes = Arc::default();
        let result = self.universe.advance_until(most, deadline, pacing);
        let done = self.generation() - from;
        if done > 0 {
            let detour = Detour { generations: detour.generations - done, ..detour };
            let generation = detour.generation_of_universe();
            self.detour = Some(detour);
            if generation == self.generation() {
                self.note_change(self.revision.after_change());
            } else {
                self.show_cells(&self.universe.cells(), generation);
            }
        }
        result
    }

    /// For an edit. If the world is off its timeline, it is on it from now on. Before its start, that is a new one.
    pub(super) fn end_detour_here(&mut self) {
        let is_before_start = self.signed_generation() < (*self.span().start()).into();
        if self.detour.is_some() && is_before_start {
            self.timeline = Timeline::new(self.snapshot());
            self.log.forget_from(0);
        }
        self.detour = None;
    }

    fn show_cells(&mut self, cells: &Cells, generation: u128) {
        self.checkpoint_schedule.forget_capture();
        self.universe.replace(cells, generation);
        self.note_change(self.revision.after_edit());
        self.has_stroke_begun = false;
    }
}

impl Detour {
    fn generation(&self) -> SignedGeneration {
        SignedGeneration::difference(self.left_at.generation, self.generations)
    }

    fn generation_of_universe(&self) -> u128 {
        self.generation().unsigned().unwrap_or(self.generations.abs_diff(self.left_at.generation) % 2)
    }
}
