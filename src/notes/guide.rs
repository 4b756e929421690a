//! Takes the view from place to place.

use bevy::prelude::*;
use lifescope_core::notes::{Arrival, Place};
use lifescope_picture::{Viewpoint, tour};

use crate::notice::{Notice, NoticeAction};
use crate::playback::PlaybackAction;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, DocumentOpened, Tab, TabShown};
use crate::view::GridCamera;
use crate::{FrameStage, StayAwake};

/// In seconds. A frame that follows a sleep must not swallow a flight.
const LONGEST_FRAME: f64 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Guide>()
        .add_observer(act)
        .add_observer(|_: On<DocumentOpened>, mut guide: ResMut<Guide>| guide.0 = None)
        .add_observer(|_: On<TabShown>, mut guide: ResMut<Guide>| guide.0 = None)
        .add_systems(Update, lead.after(FrameStage::RunJobs).before(FrameStage::MoveCamera));
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum GuideAction {
    /// From the first place, going on by itself.
    Play,
    /// Goes to the place with this index, and waits there.
    Visit(usize),
    Next,
    Back,
    PlayOrHold,
    End,
}

#[derive(Resource, Default)]
pub(crate) struct Guide(pub(super) Option<TourStop>);

#[derive(Clone, Copy)]
pub(super) struct TourStop {
    pub index: usize,
    /// Whether it goes on to the next place by itself.
    pub plays: bool,
    phase: StopPhase,
}

#[derive(Clone, Copy)]
enum StopPhase {
    SettingOut,
    Flying {
        from: Viewpoint,
        seconds: f64,
    },
    /// The view gets there as the world does.
    Running {
        from: Viewpoint,
        first_generation: u128,
        last_generation: u128,
    },
    Staying {
        seconds: f64,
    },
    /// The person has taken the view over.
    Left,
}

impl Guide {
    pub(crate) fn is_active(&self) -> bool {
        self.0.is_some()
    }
}

fn act(
    action: On<GuideAction>,
    tab: ActiveTab,
    preferences: Res<Preferences>,
    mut guide: ResMut<Guide>,
    mut commands: Commands,
) {
    let count = tab.view().description.notes.places.len();
    let set_out =
        |index: usize, plays: bool| (index < count).then_some(TourStop { index, plays, phase: StopPhase::SettingOut });
    guide.0 = match (*action, guide.0) {
        (GuideAction::Play, _) if count == 0 => {
            commands.trigger(Notice::warning("this world has no tour yet; add places to it under Notes"));
            None
        }
        (GuideAction::Play, _) => {
            commands.trigger(NoticeAction::Dismiss);
            if !preferences.reduces_flashing() {
                commands.trigger(PlaybackAction::Run);
            }
            set_out(0, true)
        }
        (GuideAction::Visit(index), _) => set_out(index, false),
        (GuideAction::Next, Some(stop)) => set_out(stop.index + 1, false).or(Some(stop)),
        (GuideAction::Back, Some(stop)) => set_out(stop.index.saturating_sub(1), false),
        (GuideAction::PlayOrHold, Some(stop)) if stop.plays => Some(TourStop { plays: false, ..stop }),
        (GuideAction::PlayOrHold, Some(stop)) => set_out((stop.index + 1) % count.max(1), true),
        (GuideAction::End, _) | (_, None) => None,
    };
}

fn lead(
    tab: ActiveTab,
    time: Res<Time<Real>>,
    preferences: Res<Preferences>,
    mut guide: ResMut<Guide>,
    mut camera: ResMut<GridCamera>,
    mut commands: Commands,
) {
    let Some(mut stop) = guide.0 else { return };
    let places = &tab.view().description.notes.places;
    let Some(place) = places.get(stop.index) else {
        guide.0 = None;
        return;
    };
    if !matches!(stop.phase, StopPhase::SettingOut) && !camera.is_guided() {
        stop = TourStop { plays: false, phase: StopPhase::Left, ..stop };
    }
    let to = camera.viewpoint_of(place.view);
    let frame_seconds = time.delta_secs_f64().min(LONGEST_FRAME);
    let is_calm = preferences.reduces_flashing();
    let mut travel = |from: Viewpoint, share: f64| {
        camera.guide_to(if is_calm { to } else { tour::on_the_way(place, from, to, share) });
        share >= 1.0
    };
    let has_arrived = match &mut stop.phase {
        StopPhase::Flying { from, seconds } => {
            *seconds += frame_seconds;
            travel(*from, *seconds / tour::travel_seconds(place, *from, to).max(1e-9))
        }
        &mut StopPhase::Running { from, first_generation, last_generation } => {
            let run = tab.view().generation.saturating_sub(first_generation);
            travel(from, run as f64 / (last_generation - first_generation) as f64)
        }
        StopPhase::SettingOut | StopPhase::Staying { .. } | StopPhase::Left => false,
    };
    match stop.phase {
        _ if has_arrived => {
            arrive(place, &tab, &mut commands);
            stop.phase = StopPhase::Staying { seconds: 0.0 };
        }
        // A world that has just been opened has yet to be framed.
        StopPhase::SettingOut if camera.is_being_framed() || !tab.is_current() => {}
        StopPhase::SettingOut => {
            stop.phase = set_out(place, stop.plays, &tab, camera.viewpoint, &mut commands);
            let viewpoint = camera.viewpoint;
            camera.guide_to(viewpoint);
        }
        StopPhase::Staying { seconds } => {
            // The window may have changed its shape.
            if camera.viewpoint != to {
                camera.guide_to(to);
            }
            let seconds = seconds + if tab.view().jump.is_none() { frame_seconds } else { 0.0 };
            stop.phase = StopPhase::Staying { seconds };
            if stop.plays && seconds >= tour::stay_seconds(place) {
                stop = if stop.index + 1 < places.len() {
                    TourStop { index: stop.index + 1, plays: true, phase: StopPhase::SettingOut }
                } else {
                    TourStop { plays: false, ..stop }
                };
            }
        }
        StopPhase::Flying { .. } | StopPhase::Running { .. } | StopPhase::Left => {}
    }
    if stop.plays || matches!(stop.phase, StopPhase::SettingOut | StopPhase::Flying { .. }) {
        commands.write_message(StayAwake);
    }
    guide.0 = Some(stop);
}

fn set_out(place: &Place, plays: bool, tab: &Tab, from: Viewpoint, commands: &mut Commands) -> StopPhase {
    let view = tab.view();
    if let Some(rate) = place.rate {
        commands.trigger(PlaybackAction::BorrowSpeed(rate.per_second()));
    }
    // A generation from before the world's start cannot be had.
    match place.generation.filter(|generation| generation >= view.span.start()) {
        Some(goal) if place.arrival == Arrival::WithTheRun && plays && goal > view.generation => {
            commands.trigger(PlaybackAction::RunThrough(goal));
            return StopPhase::Running { from, first_generation: view.generation, last_generation: goal };
        }
        Some(goal) => {
            commands.trigger(PlaybackAction::GoTo(goal.into()));
            if tab.is_running() && place.runs != Some(false) {
                commands.trigger(PlaybackAction::Run);
            }
        }
        None => {}
    }
    if matches!(place.arrival, Arrival::AfterPause(_)) {
        commands.trigger(PlaybackAction::Pause);
    }
    StopPhase::Flying { from, seconds: 0.0 }
}

fn arrive(place: &Place, tab: &Tab, commands: &mut Commands) {
    match place.runs {
        Some(true) => commands.trigger(PlaybackAction::Run),
        Some(false) if tab.is_running() => commands.trigger(PlaybackAction::Pause),
        _ => {}
    }
}
