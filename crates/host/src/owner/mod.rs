//! The one owner of a [`Document`]. It takes commands in order, and answers with views that never change.
//!
//! Whoever shows the document sends an [`OwnerRequest`] each frame in which there is something to ask, through an [`OwnerHandle`].

mod carry_out;
mod command;
mod edit;
mod handle;
mod in_worker;
#[cfg(not(target_arch = "wasm32"))]
mod on_thread;
mod report;
mod stamp;
#[cfg(test)]
mod tests;
mod turns;
mod view;
mod viewer;

use std::collections::VecDeque;
use std::time::Duration;

pub use command::{DocumentCommand, DocumentContents, DocumentEdit, DocumentQuestion, QuestionId, SelectionRequest};
pub use handle::{OwnerFailed, OwnerHandle};
pub(crate) use in_worker::ServedOwner;
use lifescope_core::clock::Instant;
use lifescope_core::engine::{Engine, LimitError, Pacing};
use lifescope_core::format::Pattern;
use lifescope_core::task::Deadline;
use lifescope_world::document::{Document, DocumentId, PlannedRuleChange, SignedGeneration};
pub use report::{CopyWithPast, DocumentAnswer, OwnerReport, ReportedChange};
use serde::{Deserialize, Serialize};
pub use stamp::{HeldStamp, StampChange};
pub use view::{
    CellExplanations, DocumentView, FollowedShip, GhostRequest, GhostView, Overview, ShipSighting, ViewRequest,
};

use self::stamp::StampCache;
use self::viewer::ViewBuilder;

/// The least time between views while a jump replays generations that were not asked for.
const JUMP_VIEW_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default, Serialize, Deserialize)]
pub struct OwnerRequest {
    pub commands: Vec<DocumentCommand>,
    pub view_request: ViewRequest,
    /// While it is held, the document does not step.
    pub is_held: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct OwnerUpdate {
    /// What has happened since the last update, in order.
    pub reports: Vec<OwnerReport>,
    /// Answers do not wait until a view is due, so they may come without one.
    pub state: Option<OwnerState>,
}

#[derive(Serialize, Deserialize)]
pub struct OwnerState {
    pub view: DocumentView,
    /// How many requests had come.
    requests_seen: u64,
    /// How many of those had been carried out whole.
    pub requests_done: u64,
}

impl OwnerUpdate {
    fn is_empty(&self) -> bool {
        self.reports.is_empty() && self.state.is_none()
    }
}

struct DocumentOwner {
    document: Document,
    /// Each with the number of requests that came before its own.
    commands: VecDeque<(u64, DocumentCommand)>,
    requests_seen: u64,
    view_request: ViewRequest,
    /// Since when a view has been wanted.
    asked_at: Option<Instant>,
    /// Whether the person waits for that view.
    is_urgent: bool,
    is_held: bool,
    /// Generations due and not yet run.
    owed: u128,
    /// HashLife only remembers steps of one length, so it is given multiples of this.
    grain: u128,
    stop_at: Option<u128>,
    is_backwards: bool,
    /// A change that would crop cells, waiting for a yes or no. The world holds still meanwhile.
    pending_rule: Option<PlannedRuleChange>,
    stamps: StampCache,
    reports: Vec<OwnerReport>,
    viewer: ViewBuilder,
}

impl DocumentOwner {
    /// Of an empty world.
    fn new(id: DocumentId) -> Self {
        Self {
            document: Document::new(id, Pattern::default()).expect("an empty world fits"),
            commands: VecDeque::new(),
            requests_seen: 0,
            view_request: ViewRequest::default(),
            asked_at: None,
            is_urgent: false,
            is_held: false,
            owed: 0,
            grain: 1,
            stop_at: None,
            is_backwards: false,
            pending_rule: None,
            stamps: StampCache::default(),
            reports: Vec::new(),
            viewer: ViewBuilder::default(),
        }
    }

    fn receive(&mut self, request: OwnerRequest) {
        self.is_urgent |= request.view_request.is_urgent_after(&self.view_request)
            || request.commands.iter().any(DocumentCommand::is_urgent);
        for command in request.commands {
            self.commands.push_back((self.requests_seen, command));
        }
        self.requests_seen += 1;
        self.view_request = request.view_request;
        self.is_held = request.is_held;
        self.asked_at.get_or_insert_with(Instant::now);
    }

    /// Carries out the commands, and then steps. A snapshot or a step that does not fit is left for the next call.
    fn work_until(&mut self, deadline: Deadline) {
        while let Some((_, command)) = self.commands.front() {
            if command.needs_snapshot() && !self.document.prepare_snapshot(deadline) {
                return;
            }
            if let Some((_, command)) = self.commands.pop_front()
                && let Err(error) = self.carry_out(command)
            {
                self.reports.push(OwnerReport::Failed(error));
            }
        }
        if self.has_work() {
            self.step_until(deadline);
        }
    }

    fn has_work(&self) -> bool {
        let may_step = !self.is_held && self.pending_rule.is_none();
        !self.commands.is_empty() || may_step && (self.generations_due() > 0 || self.document.jump().is_some())
    }

    fn generations_due(&self) -> u128 {
        let grain = if self.document.universe().engine() == Engine::HashLife { self.grain } else { 1 };
        let now = self.document.signed_generation();
        let stop = self.stop_at.map(SignedGeneration::from).filter(|&stop| !self.is_backwards && stop >= now);
        let to_stop = stop.and_then(|stop| now.distance_to(stop));
        (self.owed / grain * grain).min(to_stop.unwrap_or(u128::MAX))
    }

    fn step_until(&mut self, deadline: Deadline) {
        if let Err(limit) = self.try_to_step_until(deadline) {
            self.owed = 0;
            self.reports.push(OwnerReport::Stopped(limit));
        }
    }

    /// A jump comes before what is owed.
    fn try_to_step_until(&mut self, deadline: Deadline) -> Result<(), LimitError> {
        if self.document.jump().is_some() {
            return self.document.jump_until(deadline);
        }
        if !self.is_backwards {
            self.owed -= self.document.advance_until(self.generations_due(), deadline, Pacing::Watched)?;
        } else if self.document.rule().is_reversible() {
            self.owed -= self.document.rewind_until(self.generations_due(), deadline, Pacing::Watched)?;
        } else {
            self.owed = 0;
        }
        Ok(())
    }

    /// Until there is something to do, unless a request comes.
    fn time_to_sleep(&self) -> Duration {
        if self.has_work() {
            return Duration::ZERO;
        }
        match self.asked_at {
            Some(asked_at) => self.view_request.interval.saturating_sub(asked_at.elapsed()),
            None => Duration::MAX,
        }
    }

    /// Whether a view is wanted and has been for `patience`, or waiting would not make it any newer.
    fn is_view_due(&self, patience: Duration) -> bool {
        let Some(asked_at) = self.asked_at else { return false };
        let is_replaying = self.document.jump().is_some() && self.viewer.has_shown(&self.view_request);
        let patience = if is_replaying {
            JUMP_VIEW_INTERVAL
        } else if self.is_urgent {
            Duration::ZERO
        } else {
            patience
        };
        let waited = asked_at.elapsed();
        (!self.has_work() || waited >= patience) && (self.is_urgent || waited >= self.view_request.interval)
    }

    fn update(&mut self, patience: Duration) -> OwnerUpdate {
        if !self.is_view_due(patience) {
            let answers = self.reports.extract_if(.., |report| matches!(report, OwnerReport::Answer { .. }));
            return OwnerUpdate { reports: answers.collect(), state: None };
        }
        self.asked_at = None;
        self.is_urgent = false;
        let requests_done = self.commands.front().map_or(self.requests_seen, |&(before, _)| before);
        let state = OwnerState { view: self.view(), requests_seen: self.requests_seen, requests_done };
        // A stroke reaches the timeline with whatever next takes a snapshot, so no one command can report this.
        let forgotten = self.document.take_forgotten_edits();
        if forgotten > 0 {
            self.reports.push(OwnerReport::Forgot(forgotten));
        }
        OwnerUpdate { reports: std::mem::take(&mut self.reports), state: Some(state) }
    }

    fn view(&mut self) -> DocumentView {
        let has_work = self.has_work();
        let would_crop = self.pending_rule.as_ref().map(|change| change.cropped);
        DocumentView {
            has_work,
            is_at_stop: !self.is_backwards
                && self.stop_at.is_some_and(|stop| self.document.signed_generation() == stop.into()),
            would_crop,
            ..self.viewer.view(&mut self.document, &self.view_request, &mut self.stamps)
        }
    }
}
