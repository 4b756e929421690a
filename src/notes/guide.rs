//! Lets a world's tour lead the tab that is shown, and the camera.

use bevy::prelude::*;
use lifescope_core::notes::CameraView;
use lifescope_picture::Viewpoint;
use lifescope_picture::guide::{GuidedWorld, TourStop};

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
    let places = &tab.view().description.notes.places;
    guide.0 = match (*action, guide.0) {
        (GuideAction::Play, _) if places.is_empty() => {
            commands.trigger(Notice::warning("this world has no tour yet; add places to it under Notes"));
            None
        }
        (GuideAction::Play, _) => {
            commands.trigger(NoticeAction::Dismiss);
            if !preferences.reduces_flashing() {
                commands.trigger(PlaybackAction::Run);
            }
            TourStop::playing_from(places, 0)
        }
        (GuideAction::Visit(index), _) => TourStop::visiting(places, index),
        (GuideAction::Next, Some(stop)) => Some(stop.next(places)),
        (GuideAction::Back, Some(stop)) => stop.previous(places),
        (GuideAction::PlayOrHold, Some(mut stop)) if stop.plays => {
            stop.plays = false;
            Some(stop)
        }
        (GuideAction::PlayOrHold, Some(stop)) => TourStop::playing_from(places, (stop.index + 1) % places.len().max(1)),
        (GuideAction::End, _) | (_, None) => None,
    };
}

fn lead(
    tab: ActiveTab,
    time: Res<Time<Real>>,
    preferences: Res<Preferences>,
    mut guide: ResMut<Guide>,
    camera: ResMut<GridCamera>,
    mut commands: Commands,
) {
    let Some(mut stop) = guide.0 else { return };
    if !camera.is_guided() {
        stop = stop.left();
    }
    let mut guided = GuidedTab {
        tab: &tab,
        camera,
        commands: commands.reborrow(),
        is_calm: preferences.reduces_flashing(),
        is_running: tab.is_running(),
    };
    guide.0 = stop.lead(&tab.view().description.notes.places, time.delta_secs_f64().min(LONGEST_FRAME), &mut guided);
    if guide.0.is_some_and(TourStop::is_moving) {
        commands.write_message(StayAwake);
    }
}

struct GuidedTab<'a> {
    tab: &'a Tab,
    camera: ResMut<'a, GridCamera>,
    commands: Commands<'a, 'a>,
    is_calm: bool,
    /// As it will be once the commands so far have been carried out.
    is_running: bool,
}

impl GuidedWorld for GuidedTab<'_> {
    /// A world that has just been opened has yet to be framed.
    fn is_ready(&self) -> bool {
        !self.camera.is_being_framed() && self.tab.is_current()
    }

    fn is_calm(&self) -> bool {
        self.is_calm
    }

    fn generation(&self) -> u128 {
        self.tab.view().generation
    }

    fn first_generation(&self) -> u128 {
        *self.tab.view().span.start()
    }

    fn is_jumping(&self) -> bool {
        self.tab.view().jump.is_some()
    }

    fn set_speed(&mut self, speed: f64) {
        self.commands.trigger(PlaybackAction::BorrowSpeed(speed));
    }

    fn run(&mut self) {
        self.is_running = true;
        self.commands.trigger(PlaybackAction::Run);
    }

    fn run_through(&mut self, goal: u128) {
        self.is_running = true;
        self.commands.trigger(PlaybackAction::RunThrough(goal));
    }

    fn pause(&mut self) {
        if std::mem::take(&mut self.is_running) {
            self.commands.trigger(PlaybackAction::Pause);
        }
    }

    fn jump_to(&mut self, goal: u128) {
        self.commands.trigger(PlaybackAction::GoTo(goal.into()));
        if self.is_running {
            self.run();
        }
    }

    fn viewpoint(&self) -> Viewpoint {
        self.camera.viewpoint
    }

    fn viewpoint_of(&self, view: CameraView) -> Viewpoint {
        self.camera.viewpoint_of(view)
    }

    fn move_view(&mut self, viewpoint: Viewpoint) {
        self.camera.guide_to(viewpoint);
    }

    fn rest_at(&mut self, view: CameraView) {
        let viewpoint = self.viewpoint_of(view);
        if self.camera.viewpoint != viewpoint {
            self.move_view(viewpoint);
        }
    }
}
