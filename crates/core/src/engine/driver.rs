//! Advances a world on the engine that it must have, or else on whichever proves faster.

use super::conversion::EngineConversion;
use super::engine_choice::{EngineChoice, TrialResult, TrialScore, suits_hashlife};
use super::engine_state::EngineState;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::step_request::StepRequest;
use super::{BlendMode, Cells, Engine, LimitError, Pacing};
use crate::clock::Instant;
use crate::rule::Rule;
use crate::task::has_passed;

/// Both copies of a world are in memory for a moment, so together they may pass the limit by this part of it.
const OVERSHOOT_DIVISOR: usize = 5;

pub(super) struct EngineDriver {
    pub rule: Rule,
    pub kernel: Kernel,
    /// The world, on the engine in use.
    leader: EngineState,
    forced: Option<Engine>,
    /// The engine that the world is to be on before it is stepped again.
    wanted: Engine,
    /// Under way for `wanted`, or else for a trial.
    conversion: Option<EngineConversion>,
    trial: Option<EngineTrial>,
    choice: EngineChoice,
}

struct EngineTrial {
    /// A copy of the world on the other engine. `None` while the conversion is under way.
    challenger: Option<EngineState>,
    score: TrialScore,
}

impl EngineDriver {
    pub(super) fn new(cells: Cells, rule: Rule, kernel: Kernel, generation: u128) -> Self {
        let suits_tree = Engine::HashLife.objection_to(&rule).is_none() && suits_hashlife(&cells, &rule);
        Self {
            leader: EngineState::Tree(Box::new(HashLife::new(cells, &rule, kernel, generation))),
            wanted: if suits_tree { Engine::HashLife } else { Engine::Tiles },
            rule,
            kernel,
            forced: None,
            conversion: None,
            trial: None,
            choice: EngineChoice::new(Instant::now),
        }
    }

    pub(super) fn engine_state(&self) -> &EngineState {
        &self.leader
    }

    pub(super) fn engine(&self) -> Engine {
        self.wanted
    }

    #[cfg(test)]
    pub(super) fn forced(&self) -> Option<Engine> {
        self.forced
    }

    pub(super) fn force(&mut self, engine: Option<Engine>) -> Result<(), LimitError> {
        if let Some(objection) = engine.and_then(|engine| engine.objection_to(&self.rule)) {
            return Err(objection);
        }
        self.end_trial_and_conversion();
        self.forced = engine;
        self.wanted = engine.unwrap_or(self.wanted);
        Ok(())
    }

    fn is_free_to_choose(&self) -> bool {
        self.forced.is_none() && Engine::HashLife.objection_to(&self.rule).is_none()
    }

    pub(super) fn paint(&mut self, brush: &Cells, blend: BlendMode, memory: usize) -> Result<(), LimitError> {
        self.end_trial_and_conversion();
        match self.leader.paint(brush, blend, memory) {
            // A tree collects its own garbage.
            Err(LimitError::TooLarge) if self.leader.engine() == Engine::Tiles => self.collect_garbage()?,
            result => return result,
        }
        self.leader.paint(brush, blend, memory)
    }

    /// Leaves a tree of just the world. It is not sliced, being the last resort at the memory limit.
    fn collect_garbage(&mut self) -> Result<(), LimitError> {
        if let EngineState::Tree(tree) = &mut self.leader {
            tree.collect_garbage();
        } else if let Some(tree) =
            EngineConversion::to_tree(&self.leader, &self.rule, self.kernel).work_until(&self.leader, None)
        {
            std::mem::replace(&mut self.leader, tree?).discard();
        }
        Ok(())
    }

    pub(super) fn replace(&mut self, cells: &Cells, generation: u128, memory: usize) {
        self.end_trial_and_conversion();
        if self.is_free_to_choose() && suits_hashlife(cells, &self.rule) {
            self.wanted = Engine::HashLife;
        }
        if let EngineState::Tree(tree) = &mut self.leader
            && tree.replace_cells(cells, generation, memory).is_ok()
        {
            return;
        }
        let tree = HashLife::new(cells.clone(), &self.rule, self.kernel, generation);
        std::mem::replace(&mut self.leader, EngineState::Tree(Box::new(tree))).discard();
    }

    pub(super) fn bytes(&self) -> usize {
        self.leader.bytes() + self.challenger().map_or(0, EngineState::bytes)
    }

    fn challenger(&self) -> Option<&EngineState> {
        self.trial.as_ref()?.challenger.as_ref()
    }

    fn end_trial_and_conversion(&mut self) {
        self.conversion = None;
        if let Some(trial) = self.trial.take() {
            self.choice.note_loss(&trial.score);
            if let Some(challenger) = trial.challenger {
                challenger.discard();
            }
        }
    }

    fn adopt(&mut self, leader: EngineState, trial: Option<&TrialScore>) {
        self.wanted = leader.engine();
        self.choice.note_new_leader(trial);
        std::mem::replace(&mut self.leader, leader).discard();
    }

    /// Returns at the goal, soon after the deadline, or at a limit.
    pub(super) fn advance(&mut self, request: StepRequest) -> Result<(), LimitError> {
        if self.rule.lacks_edges() && self.leader.generation() < request.goal {
            return Err(LimitError::EndlessSpace);
        }
        if self.challenger().is_some_and(|challenger| challenger.generation() > request.goal) {
            self.end_trial_and_conversion();
        }
        while self.leader.generation() < request.goal {
            if self.leader.engine() != self.wanted {
                self.move_to_wanted_engine(request)?;
            } else if self.trial.is_some() {
                self.run_trial(request);
                if request.pacing == Pacing::Watched && self.challenger().is_some() {
                    self.run_leader(request)?;
                }
            } else {
                self.run_leader(request)?;
            }
            if has_passed(request.deadline) {
                break;
            }
        }
        Ok(())
    }

    /// Works on the copy of the world.
    fn convert(&mut self, request: StepRequest) -> Option<Result<EngineState, LimitError>> {
        let room = (request.memory + request.memory / OVERSHOOT_DIVISOR)
            .saturating_sub(self.leader.bytes())
            .min(request.memory);
        let start = || EngineConversion::new(&self.leader, &self.rule, self.kernel, room);
        let result = self.conversion.get_or_insert_with(start).work_until(&self.leader, request.deadline)?;
        self.conversion = None;
        Some(result)
    }

    fn move_to_wanted_engine(&mut self, request: StepRequest) -> Result<(), LimitError> {
        match self.convert(request) {
            None => {}
            Some(Ok(converted)) => self.adopt(converted, None),
            // A tree is the smaller form, so it may run where tiles cannot.
            Some(Err(_)) if self.is_free_to_choose() && self.wanted == Engine::Tiles => self.wanted = Engine::HashLife,
            Some(Err(LimitError::TooLarge)) if self.leader.may_hold_garbage() => self.collect_garbage()?,
            Some(Err(limit)) => return Err(limit),
        }
        Ok(())
    }

    /// The request, cut short for the next decision. Two engines that share a frame get a part of it each.
    fn one_slice(&self, request: StepRequest, now: Instant) -> StepRequest {
        let is_shared = request.pacing == Pacing::Watched && self.trial.is_some();
        let end = now + if is_shared { self.choice.shared_slice() } else { self.choice.slice() };
        StepRequest { deadline: Some(request.deadline.map_or(end, |deadline| deadline.min(end))), ..request }
    }

    fn run_leader(&mut self, request: StepRequest) -> Result<(), LimitError> {
        if !self.is_free_to_choose() {
            return match self.leader.advance(request) {
                Err(LimitError::TooLarge) if self.wanted == Engine::Tiles && self.leader.may_hold_garbage() => {
                    self.collect_garbage()
                }
                result => result,
            };
        }
        let start = self.choice.now();
        let from = self.leader.generation();
        let memory = request.memory.saturating_sub(self.challenger().map_or(0, EngineState::bytes));
        let result = self.leader.advance(StepRequest { memory, ..self.one_slice(request, start) });
        let reached = self.leader.generation();
        self.choice.note_leader(start, reached - from);
        match result {
            Err(_) if self.trial.is_some() => self.end_trial_and_conversion(),
            Err(_) if self.wanted == Engine::Tiles => self.wanted = Engine::HashLife,
            Err(limit) => return Err(limit),
            Ok(()) if reached > from && self.trial.is_none() => {
                let is_larger =
                    |count| matches!(&self.leader, EngineState::Tree(tree) if tree.cells().has_more_leaves_than(count));
                let score =
                    self.choice.start_trial(self.wanted.other(), request.goal - reached, request.pacing, is_larger);
                self.trial = score.map(|score| EngineTrial { challenger: None, score });
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn run_trial(&mut self, request: StepRequest) {
        let start = self.choice.now();
        let slice = self.one_slice(request, start);
        let Some(mut trial) = self.trial.take() else { return };
        let was_ready = trial.challenger.is_some();
        let mut gained = 0;
        let result = match &mut trial.challenger {
            Some(challenger) => {
                let from = challenger.generation();
                let result = challenger
                    .advance(StepRequest { memory: request.memory.saturating_sub(self.leader.bytes()), ..slice });
                gained = challenger.generation() - from;
                result
            }
            None => self.convert(slice).transpose().map(|challenger| trial.challenger = challenger),
        };
        self.choice.note_challenger(&mut trial.score, start, gained);
        if let Some(challenger) = trial.challenger.as_ref().filter(|_| !was_ready) {
            let leaves = if let EngineState::Tree(tree) = challenger { tree.cells().forest().leaf_count() } else { 0 };
            self.choice.note_challenger_is_built(&mut trial.score, leaves);
        }
        let reached = trial.challenger.as_ref().map(EngineState::generation);
        let has_arrived = request.pacing == Pacing::Jump && reached == Some(request.goal);
        let verdict = if has_arrived { TrialResult::Won } else { self.choice.result(&trial.score) };
        match trial {
            EngineTrial { challenger: Some(challenger), score }
                if verdict == TrialResult::Won && reached >= Some(self.leader.generation()) =>
            {
                self.adopt(challenger, Some(&score));
            }
            trial => {
                self.trial = Some(trial);
                if result.is_err() || verdict != TrialResult::Undecided {
                    self.end_trial_and_conversion();
                }
            }
        }
    }
}

#[cfg(test)]
impl EngineDriver {
    pub(super) fn use_clock(&mut self, clock: super::engine_choice::Clock) {
        self.choice = EngineChoice::new(clock);
    }

    /// The engine that the next slice of a jump goes to.
    pub(super) fn next_to_run(&self) -> Engine {
        if self.trial.is_some() { self.wanted.other() } else { self.wanted }
    }
}
