//! Steps the world from `FixedUpdate`, so that speed is in generations a second whatever the frame rate.
//!
//! Bevy runs as many fixed ticks as the last frame was long, which would let one slow step snowball. So all of a
//! frame's ticks share one deadline, and generations that did not fit are forgiven, not carried for ever.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use web_time::Instant;

use super::Stage;
use super::hand::Hand;
use super::notice::Notices;
use super::session::Session;
use super::speed::Speed;
use crate::count::grouped;
use crate::engine::{Engine, LimitError, Pacing};

/// Finer than common screens refresh, so that steps fall evenly on frames.
const TICKS_PER_SECOND: f64 = 240.0;
/// Leaves a quarter of a 60 Hz frame for everything else.
const STEPPING_PER_FRAME: Duration = Duration::from_micros(12_500);
/// At top speed, a frame that comes this long after the last input steps for longer, so that less goes on drawing.
const UNTOUCHED_AFTER: Duration = Duration::from_millis(200);
/// Such a frame fits in two refreshes at 60 Hz.
const UNTOUCHED_STRETCH: f32 = 2.3;
const LONGEST_DEBT_SECONDS: f64 = 0.05;
const LONGEST_FRAME: Duration = Duration::from_secs(1);
const SHORTEST_MEASUREMENT: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .insert_resource(Budget { per_frame: STEPPING_PER_FRAME, stretch: 1.0, deadline: None })
        .add_systems(PreUpdate, renew_budget.before(Stage::Apply))
        .add_systems(FixedUpdate, step_generations)
        .add_systems(Update, measure_speed);
}

#[derive(Resource)]
pub(super) struct Playback {
    pub is_running: bool,
    pub speed: Speed,
    /// Generations a second really achieved, once there is a measurement.
    pub measured_rate: Option<f64>,
    /// Generations due and not yet run.
    owed: f64,
    /// The frame that starts a run may follow a long sleep, which is not owed.
    has_just_started: bool,
    /// When the present measurement began, and the generations since.
    tally: Option<(Duration, u128)>,
    gained_this_frame: u128,
}

impl Playback {
    pub(super) fn new(is_running: bool, speed: Speed) -> Self {
        Self {
            is_running,
            speed,
            measured_rate: None,
            owed: 0.0,
            has_just_started: is_running,
            tally: None,
            gained_this_frame: 0,
        }
    }

    pub(super) fn set_running(&mut self, is_running: bool) {
        *self = Self::new(is_running, self.speed);
        // The first generation comes at once, even at the slowest speed.
        self.owed = if is_running { 1.0 } else { 0.0 };
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.tally) = (speed, None);
        self.owed = self.owed.min(1.0);
    }

    /// Pauses a running world, and steps a paused one.
    pub(super) fn step(&mut self) {
        if self.is_running {
            self.set_running(false);
        } else {
            self.owed += 1.0;
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_running || self.owed >= 1.0
    }
}

/// The wall-clock time that stepping may take.
#[derive(Resource)]
pub(super) struct Budget {
    pub per_frame: Duration,
    /// Of `per_frame`, in this frame.
    stretch: f32,
    /// Set by a frame's first piece of work.
    deadline: Option<Instant>,
}

impl Budget {
    fn deadline(&mut self) -> Instant {
        *self.deadline.get_or_insert_with(|| Instant::now() + self.per_frame.mul_f32(self.stretch))
    }

    /// Leaves some of the frame for the world to run on.
    pub(super) fn share_for_chores(&mut self) -> Instant {
        self.deadline() - self.per_frame / 4
    }
}

fn renew_budget(
    mut events: MessageReader<WindowEvent>,
    (time, playback): (Res<Time<Real>>, Res<Playback>),
    mut touched_at: Local<Duration>,
    mut budget: ResMut<Budget>,
) {
    if events.read().count() > 0 || !playback.is_running || playback.speed != Speed::FASTEST {
        *touched_at = time.elapsed();
    }
    let is_untouched = time.elapsed() - *touched_at > UNTOUCHED_AFTER;
    (budget.stretch, budget.deadline) = (if is_untouched { UNTOUCHED_STRETCH } else { 1.0 }, None);
}

fn step_generations(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    hand: Res<Hand>,
    mut budget: ResMut<Budget>,
    mut playback: ResMut<Playback>,
    mut session: ResMut<Session>,
    mut notices: ResMut<Notices>,
) {
    if hand.gesture.is_some() || session.pending_rule.is_some() {
        return;
    }
    if playback.is_running && real_time.delta() > LONGEST_FRAME {
        // The tab was hidden or the machine asleep: that time is not owed.
        playback.owed = f64::from(budget.deadline.is_none());
    } else if playback.is_running && !playback.has_just_started {
        let rate = playback.speed.per_second();
        playback.owed =
            (playback.owed + rate * time.delta_secs_f64()).min(1.0 + (rate * LONGEST_DEBT_SECONDS).max(1.0));
    }
    let document = &mut session.document;
    // HashLife only remembers steps of one length, so it is given whole powers of two.
    let per_frame = (playback.speed.per_second() / 60.0).max(1.0).log2().floor().exp2();
    let grain = if playback.is_running && document.universe().engine() == Engine::HashLife { per_frame } else { 1.0 };
    let due = (playback.owed / grain).floor() * grain;
    if due < 1.0 && document.jump().is_none() || budget.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        return;
    }
    let result = match document.jump() {
        Some(_) => document.jump_until(Some(budget.deadline())).map(|()| 0),
        None => document.advance_until(due as u128, Some(budget.deadline()), Pacing::Watched),
    };
    match result {
        Ok(gained) => {
            playback.owed -= gained as f64;
            playback.gained_this_frame += gained;
        }
        Err(limit) => {
            playback.set_running(false);
            let advice = if limit == LimitError::TooLarge { ", which Settings can raise" } else { "" };
            notices.warn(format!("stopped at generation {}: {limit}{advice}", grouped(document.generation())));
        }
    }
}

/// Measures from one frame that gained generations to another, so that slow speeds read true as well.
fn measure_speed(time: Res<Time<Real>>, mut playback: ResMut<Playback>) {
    playback.has_just_started = false;
    if time.delta() > LONGEST_FRAME {
        playback.tally = None;
    }
    let (now, gained) = (time.elapsed(), std::mem::take(&mut playback.gained_this_frame));
    if !playback.is_running || gained == 0 {
        return;
    }
    let (since, total) = playback.tally.map_or((now, 0), |(since, total)| (since, total + gained));
    playback.tally = Some((since, total));
    if now - since >= SHORTEST_MEASUREMENT {
        playback.measured_rate = Some(total as f64 / (now - since).as_secs_f64());
        playback.tally = Some((now, 0));
    }
}
