//! Takes one world to the store, again and again: asks its owner, packs the answer, and waits to hear that it is there.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use bevy::platform::cell::SyncCell;

use super::RETRY_DELAY;
use crate::app::budget::Budget;
use crate::app::noise::Noise;
use crate::app::storage::{Answered, new_id, since_1970};
use crate::app::world::OpenWorld;
use crate::document::{History, Revision};
use crate::format::{Description, WriteError};
use crate::owner::WorldCommand;
use crate::picture::SavedView;
use crate::store::{Card, EntryId, Outcome, Packed, Store, Stored, pack};
use crate::task::Task;
use crate::worker::Worker;

/// An edit is saved at once, and a stroke that goes on this often.
const DURING_A_STROKE: Duration = Duration::from_millis(400);
/// Any other change is saved once the world has been still for the first of these, or changing for the second.
const DELAYS: (Duration, Duration) = (Duration::from_millis(300), Duration::from_secs(5));
/// A running world goes on this many times as long as its last save took before it is saved again.
const RUNNING_PER_SAVE: u32 = 40;

/// All that decides what is stored of a world.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub revision: Revision,
    pub view: SavedView,
    pub is_kept: bool,
    pub is_preset: bool,
    pub file: Option<String>,
}

#[derive(Default)]
enum Step {
    #[default]
    Idle,
    Asking(State, SyncCell<Receiver<(History, Revision)>>),
    Packing(State, Worker<Result<Packed, WriteError>>),
    /// With the transaction's number.
    Writing(State, Box<Stored>, u64),
}

#[derive(Default)]
pub(super) struct Slot {
    /// As it should be stored, and as it is.
    wanted: Option<State>,
    saved: Option<State>,
    /// What the store has confirmed.
    stored: Option<Arc<Stored>>,
    is_borrowed: bool,
    /// The revision that `stored` was opened as, until the camera has found its place.
    opened_as: Option<Revision>,
    /// All that is left of a world that has closed.
    last: Option<History>,
    /// As last seen. A change to it is an edit that no event tells of.
    description: Option<Arc<Description>>,
    step: Step,
    is_hurried: bool,
    /// When the first change that is not being saved came, and the last.
    changed: Option<(Duration, Duration)>,
    /// When the latest save began, and how long the one before took.
    timing: (Duration, Duration),
    failure: Option<(String, Duration)>,
}

impl Slot {
    pub(super) fn of_stored(stored: &Arc<Stored>, is_borrowed: bool, revision: Revision) -> Self {
        Self { stored: Some(stored.clone()), is_borrowed, opened_as: Some(revision), ..Self::default() }
    }

    /// A new entry counts from when it is sent, so that a reload at that moment finds it.
    pub(super) fn id(&self) -> Option<&EntryId> {
        match &self.step {
            Step::Writing(_, stored, _) if self.failure.is_none() => Some(&stored.card.id),
            _ => self.stored.as_ref().map(|stored| &stored.card.id),
        }
    }

    pub(super) fn is_borrowed(&self) -> bool {
        self.is_borrowed && !matches!(self.step, Step::Writing(..))
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_ref().map(|(cause, _)| &cause[..])
    }

    fn is_idle(&self) -> bool {
        matches!(self.step, Step::Idle)
    }

    /// The view alone is no reason to make a copy of a borrowed world.
    fn is_saved(&self) -> bool {
        let revision = |state: &Option<State>| state.as_ref().map(|state| state.revision);
        self.wanted == self.saved || (self.is_borrowed && revision(&self.wanted) == revision(&self.saved))
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_idle() && self.is_saved() && self.last.is_none()
    }

    /// Whether it has something to do before the next try.
    pub(super) fn is_under_way(&self) -> bool {
        !self.is_idle() || (!self.is_settled() && self.failure.is_none())
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        let is_stored =
            |wanted: &State| self.saved.as_ref().is_some_and(|saved| wanted.revision.follows_from(saved.revision));
        self.is_hurried || self.wanted.as_ref().is_some_and(|wanted| wanted.is_kept && !is_stored(wanted))
    }

    pub(super) fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Returns whether that is a change.
    fn want(&mut self, mut state: State) -> bool {
        // Undo may forget the edit that made it worth keeping.
        state.is_kept |= self.wanted.as_ref().is_some_and(|wanted| wanted.is_kept);
        if let Some(revision) = self.opened_as.take() {
            self.saved = Some(State { revision, ..state.clone() });
        }
        self.wanted.replace(state) != self.wanted
    }

    /// Of a world that is open.
    pub(super) fn follow(&mut self, state: State, description: &Arc<Description>, now: Duration) {
        self.last = None;
        self.is_hurried |= self.description.replace(description.clone()).is_some_and(|old| old != *description);
        if self.want(state) {
            self.changed = Some((self.changed.map_or(now, |(first, _)| first), now));
        }
        if self.is_settled() {
            (self.changed, self.is_hurried, self.failure) = (None, false, None);
        }
    }

    pub(super) fn close(&mut self, state: State, last: History) {
        self.want(state);
        (self.last, self.is_hurried) = (Some(last), false);
    }

    fn may_start(&self, now: Duration) -> bool {
        self.is_idle() && !self.is_saved() && self.failure.as_ref().is_none_or(|&(_, time)| now >= time + RETRY_DELAY)
    }

    pub(super) fn is_due(&self, world: &OpenWorld, now: Duration, is_quitting: bool) -> bool {
        let (first, last) = self.changed.unwrap_or_default();
        let has_waited = match self.is_hurried || self.saved.is_none() {
            true => !world.will_be_held() || now - first >= DURING_A_STROKE,
            false if !world.is_running() && now - last >= DELAYS.0 => true,
            false => now - first >= DELAYS.1.max(RUNNING_PER_SAVE * self.timing.1),
        };
        self.may_start(now) && (has_waited || is_quitting)
    }

    pub(super) fn ask(&mut self, world: &mut OpenWorld) {
        let (Some(state), (answer, answered)) = (self.wanted.clone(), mpsc::channel()) else { return };
        world.send(WorldCommand::History(answer));
        (self.step, self.changed, self.is_hurried) = (Step::Asking(state, SyncCell::new(answered)), None, false);
    }

    /// Goes as far as it can without waiting.
    pub(super) fn work(&mut self, store: &mut Store, noise: &mut Noise, budget: &Budget, now: Duration) {
        let mut to_pack = None;
        if let Step::Asking(state, answered) = &mut self.step {
            match answered.get().try_recv() {
                Ok((history, revision)) if revision.world == state.revision.world => {
                    to_pack = Some((State { revision, ..state.clone() }, history));
                }
                // The world was replaced first, and gave its last state as it closed.
                Ok(_) | Err(TryRecvError::Disconnected) => self.step = Step::Idle,
                Err(TryRecvError::Empty) => {}
            }
        }
        if let (Some(state), Some(last), true) = (&self.wanted, &self.last, self.is_idle()) {
            if !state.is_kept || last.is_blank() {
                self.stored.take().filter(|_| !self.is_borrowed).inspect(|stored| store.remove_world(&stored.card));
                *self = Self::default();
            } else if self.is_saved() {
                (self.last, self.failure) = (None, None);
            } else if self.may_start(now) {
                to_pack = Some((state.clone(), last.clone()));
            }
        }
        if let Some((state, history)) = to_pack {
            let task = self.packing(&state, history, noise);
            (self.step, self.timing.0) = (Step::Packing(state, Worker::new(budget.threading, task)), now);
        }
        if let Step::Packing(state, worker) = &mut self.step
            && let Some(packed) = worker.work_until(budget.for_saving())
        {
            self.timing.1 = now - self.timing.0;
            self.step = match packed {
                Ok(packed) => {
                    Step::Writing(state.clone(), Box::new(packed.stored.clone()), store.try_to_keep_world(packed))
                }
                Err(error) => {
                    self.failure = Some((error.to_string(), now));
                    Step::Idle
                }
            };
        }
    }

    fn packing(&self, state: &State, history: History, noise: &mut Noise) -> Task<Result<Packed, WriteError>> {
        let old = self.stored.clone().filter(|_| !self.is_borrowed);
        let (id, salt) = (old.as_ref().map_or_else(|| new_id(noise), |old| old.card.id.clone()), noise.number());
        let has_only_moved = self.saved.as_ref().is_some_and(|saved| saved.revision == state.revision);
        let saved_at = old.as_ref().filter(|_| has_only_moved).map(|old| old.card.card.saved_at);
        let card = Card {
            saved_at: saved_at.unwrap_or_else(|| since_1970().as_millis() as u64),
            view: state.view.to_string(),
            is_untouched: !state.is_kept || history.is_blank(),
            is_preset: state.is_preset,
            file: state.file.clone(),
            ..Card::default()
        };
        Task::new(async move { pack(&history, id, old.as_deref(), card, salt).await })
    }

    pub(super) fn note(&mut self, answer: &Answered, now: Duration) {
        let Step::Writing(state, stored, number) = &self.step else { return };
        if *number != answer.number {
            return;
        }
        match &answer.outcome {
            Outcome::Done => {
                (self.saved, self.stored) = (Some(state.clone()), Some(Arc::new(Stored::clone(stored))));
                (self.is_borrowed, self.failure) = (false, None);
            }
            // The entry is another window's now, so this world gets one of its own.
            Outcome::Conflict => (self.saved, self.stored) = (None, None),
            Outcome::Failed(cause) => self.failure = Some((cause.clone(), now)),
        }
        self.step = Step::Idle;
    }
}
