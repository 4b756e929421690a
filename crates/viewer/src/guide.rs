//! Lets a world's tour lead the viewer's playback and camera.

use lifescope_core::notes::{CameraView, Place};
use lifescope_picture::Viewpoint;
use lifescope_picture::guide::{GuidedWorld, TourStop};

use crate::camera::{Camera, Framing};
use crate::playback::Playback;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourCommand {
    /// From the first place, going on by itself.
    Play,
    Next,
    Back,
    End,
}

/// What a tour acts on.
pub(crate) struct Guide<'a> {
    pub places: &'a [Place],
    pub playback: &'a mut Playback,
    pub camera: &'a mut Camera,
}

impl Guide<'_> {
    pub(crate) fn obey(&mut self, command: TourCommand, stop: Option<TourStop>) -> Option<TourStop> {
        let places = self.places;
        let stop = match command {
            TourCommand::Play if self.is_calm() => TourStop::visiting(places, 0)?,
            TourCommand::Play => {
                let first = TourStop::playing_from(places, 0)?;
                self.run();
                first
            }
            TourCommand::Next => stop?.next(places),
            TourCommand::Back => stop?.previous(places)?,
            TourCommand::End => return None,
        };
        Some(stop.set_out(places, self))
    }

    /// Where the tour is after so many more seconds.
    pub(crate) fn lead(&mut self, stop: TourStop, passed: f64) -> Option<TourStop> {
        stop.lead(self.places, passed, self)
    }
}

impl GuidedWorld for Guide<'_> {
    fn is_ready(&self) -> bool {
        true
    }

    fn is_calm(&self) -> bool {
        self.camera.is_calm
    }

    fn generation(&self) -> u128 {
        self.playback.generation()
    }

    fn first_generation(&self) -> u128 {
        self.playback.first_generation
    }

    fn is_jumping(&self) -> bool {
        self.playback.is_jumping()
    }

    fn set_speed(&mut self, speed: f64) {
        self.playback.speed = speed;
    }

    fn run(&mut self) {
        self.playback.play();
    }

    fn run_through(&mut self, goal: u128) {
        self.playback.waypoint = Some(goal);
        self.playback.play();
    }

    fn pause(&mut self) {
        self.playback.pause();
    }

    fn jump_to(&mut self, goal: u128) {
        self.playback.jump_to(goal);
    }

    fn viewpoint(&self) -> Viewpoint {
        self.camera.viewpoint
    }

    fn viewpoint_of(&self, view: CameraView) -> Viewpoint {
        self.camera.viewpoint_of(view)
    }

    fn move_view(&mut self, viewpoint: Viewpoint) {
        self.camera.move_to(viewpoint);
    }

    fn rest_at(&mut self, view: CameraView) {
        self.camera.framing = Framing::Place(view);
    }
}
