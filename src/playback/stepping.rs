//! Works out in `FixedUpdate` the generations that are owed, so that speed is the same at any frame rate.
//!
//! The owner runs as many as it can. Those that do not fit are forgiven, not carried for ever.

use std::time::Duration;

use bevy::prelude::*;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::Revision;

use super::speed::PlaybackSpeed;
use crate::preferences::Preferences;
use crate::tab::{NextViewRequest, OfActiveTab, ScratchTab, Tab};
use crate::view::GridCamera;
use crate::{FrameStage, StayAwake, WakeIn};

/// Finer than common screens refresh, so that steps fall evenly on frames.
const TICKS_PER_SECOND: f64 = 240.0;
/// The period of the best-known gun.
const FIRST_BIG_STEP: u64 = 30;
const LONGEST_DEBT_SECONDS: f64 = 0.05;
/// More than the sleep between steps at the slowest speed.
const LONGEST_FRAME: Duration = Duration::from_millis(1500);
/// In generations a second. Below it, the app sleeps from one step to the next.
const SLOWEST_WITHOUT_SLEEP: f64 = 20.0;
const SHORTEST_MEASUREMENT: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .add_observer(|added: On<Add, Tab>, preferences: Res<Preferences>, mut commands: Commands| {
            commands.entity(added.entity).insert(Playback::new(PlaybackSpeed::nearest(preferences.speed)));
        })
        .add_systems(FixedUpdate, owe_generations)
        .add_systems(Update, (ask_for_next_frame, measure_speed).chain().in_set(FrameStage::React));
}

#[derive(Component)]
pub(crate) struct Playback {
    pub speed: PlaybackSpeed,
    /// In generations.
    pub big_step: u64,
    pub(super) is_scene: bool,
    /// Of the latest run.
    pub is_backwards: bool,
    pub(super) runs_through: Option<u128>,
    /// The generations that the owner has been told to stop this run at.
    pub(super) stops_sent: Option<Vec<u128>>,
    /// Generations a second really achieved, once there is a measurement.
    pub measured_rate: Option<f64>,
    /// The part of a generation that is due and has not been asked for.
    fraction: f64,
    /// The frame that starts a run may follow a long sleep, which is not owed.
    has_just_started: bool,
    /// When the present measurement began, and the steps taken then.
    measuring_from: Option<(Duration, u128)>,
    last_seen: Option<Revision>,
}

impl Playback {
    fn new(speed: PlaybackSpeed) -> Self {
        Self {
            speed,
            big_step: FIRST_BIG_STEP,
            is_scene: false,
            is_backwards: false,
            runs_through: None,
            stops_sent: None,
            measured_rate: None,
            fraction: 0.0,
            has_just_started: true,
            measuring_from: None,
            last_seen: None,
        }
    }

    /// The first generation comes at once, even at the slowest speed.
    pub(super) fn start(&mut self, tab: &mut Tab) {
        if self.is_backwards {
            tab.send(DocumentCommand::Pause);
        }
        self.start_facing(false, tab);
    }

    pub(super) fn start_backwards(&mut self, tab: &mut Tab) {
        tab.send(DocumentCommand::TurnBackwards);
        self.start_facing(true, tab);
    }

    fn start_facing(&mut self, is_backwards: bool, tab: &mut Tab) {
        *self = Self { big_step: self.big_step, is_scene: self.is_scene, is_backwards, ..Self::new(self.speed) };
        tab.start_running();
        tab.send(DocumentCommand::Step);
    }

    pub(super) fn set_speed(&mut self, speed: PlaybackSpeed) {
        self.speed = speed;
        self.measuring_from = None;
    }
}

fn owe_generations(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    wanted: Res<NextViewRequest>,
    active: OfActiveTab<(&mut Tab, &mut Playback)>,
) {
    let (mut tab, mut playback) = active.into_inner();
    // After a long frame the tab was hidden or the machine asleep, and that time is not owed.
    let rate = if real_time.delta() > LONGEST_FRAME {
        playback.speed.per_second().min(1.0)
    } else {
        playback.speed.per_second()
    };
    if !tab.is_running() || tab.is_held() || playback.has_just_started {
        return;
    }
    let due = playback.fraction + rate * time.delta_secs_f64();
    playback.fraction = due.fract();
    if due < 1.0 {
        return;
    }
    // The owner hears of all that a frame's ticks owe at once, after the last of them.
    let longest_debt = real_time.delta_secs_f64().max(LONGEST_DEBT_SECONDS);
    let most_owed = 1 + (rate * longest_debt).ceil() as u128;
    let grain: u128 = 1 << ((rate / 60.0) as u128).max(1).ilog2();
    // Steps that are all even would show the graph only some phases of an oscillator.
    let grain = if wanted.wants_log { grain | 1 } else { grain };
    tab.send(DocumentCommand::Run { generations: due as u128, most_owed: most_owed.max(grain), grain });
}

/// A camera that follows the cells, and whatever plays in a scratch tab, answer each step in the frames after it.
fn ask_for_next_frame(
    active: OfActiveTab<(&Tab, &Playback, Has<ScratchTab>)>,
    camera: Res<GridCamera>,
    ticks: Res<Time<Fixed>>,
    mut commands: Commands,
) {
    let (tab, playback, is_scratch) = *active;
    if !tab.is_running() {
        return;
    }
    let rate = playback.speed.per_second();
    if rate >= SLOWEST_WITHOUT_SLEEP || is_scratch || camera.keeps_fitting || camera.is_following() {
        commands.write_message(StayAwake);
    } else {
        commands.write_message(WakeIn(Duration::from_secs_f64((1.0 - playback.fraction) / rate) + ticks.timestep()));
    }
}

/// Measures from one view of a new generation to another, so that slow speeds read true as well.
fn measure_speed(time: Res<Time<Real>>, active: OfActiveTab<(&Tab, &mut Playback)>) {
    let (tab, mut playback) = active.into_inner();
    if !tab.is_running() {
        return;
    }
    playback.has_just_started = false;
    let now = time.elapsed();
    let view = tab.view();
    let last_seen = playback.last_seen.replace(view.revision);
    // Each step backwards or below 0 counts as a change to the cells.
    let is_ordinary_run = !playback.is_backwards && view.signed_generation.unsigned().is_some();
    let is_interrupted = is_ordinary_run && last_seen.is_some_and(|last| !view.revision.follows_from(last));
    if time.delta() > LONGEST_FRAME || is_interrupted {
        playback.measuring_from = None;
    } else if last_seen.is_some_and(|last| last != view.revision) {
        let (since, from) = *playback.measuring_from.get_or_insert((now, view.steps_taken));
        if now - since >= SHORTEST_MEASUREMENT {
            playback.measured_rate = Some(view.steps_taken.saturating_sub(from) as f64 / (now - since).as_secs_f64());
            playback.measuring_from = Some((now, view.steps_taken));
        }
    }
}
