//! One viewer: its world, its view and its tour.

use std::sync::Arc;

use lifescope_core::count::{CountError, grouped, parse_count};
use lifescope_core::engine::{LimitError, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::notes::{Arrival, Notes, Place};
use lifescope_core::quote::quoted;
use lifescope_core::task::Deadline;
use lifescope_picture::export::{Screen, ScreenPainter};
use lifescope_picture::guide::TourStop;
use lifescope_picture::notes::{CharacterWidth, NoteLayout, NoteScene, PlacedNote};
use lifescope_picture::{SavedView, ScreenOffset, THEMES, Theme, Viewpoint};

use crate::camera::Camera;
use crate::guide::{Guide, TourCommand};
use crate::playback::Playback;

/// In seconds. The time that a viewer spends out of sight is not made up.
const LONGEST_FRAME: f64 = 0.25;
/// In generations a second.
const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=1e18;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ViewerError {
    #[error("{0} is not a generation: {1}")]
    BadGeneration(String, CountError),
    #[error("the pattern starts at generation {}, so there is no earlier one", grouped(.0))]
    BeforeStart(u128),
    #[error("{0} is not a speed: write the generations a second, from 0.01 to 1e18")]
    BadSpeed(String),
    #[error("there is no theme named {}; choose from {}", .0, THEMES.map(|theme| theme.name).join(", "))]
    NoSuchTheme(String),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

pub struct PlayerOptions {
    pub screen: Screen,
    /// In bytes.
    pub memory: usize,
    /// That of the link that the pattern came in.
    pub view: Option<SavedView>,
    /// Whether the person asks for reduced motion.
    pub is_calm: bool,
    /// In the font that labels are drawn in.
    pub character_width: CharacterWidth,
}

/// Lengths are in points, and places count from the middle of the view.
#[derive(Clone, Copy, Debug)]
pub enum ViewCommand {
    Pan(ScreenOffset),
    Zoom {
        doublings: f64,
        anchor: ScreenOffset,
    },
    /// Now, and until the view is moved.
    Fit,
}

/// All that a picture depends on, apart from the colours.
#[derive(Clone, Copy, PartialEq)]
struct Scene {
    generation: u128,
    viewpoint: Viewpoint,
    screen: Screen,
}

pub struct Player {
    pattern: Pattern,
    playback: Playback,
    camera: Camera,
    stop: Option<TourStop>,
    /// Whether pausing has held a tour that was playing.
    is_tour_held: bool,
    painter: ScreenPainter,
    layout: NoteLayout,
    painted: Option<Scene>,
}

impl Player {
    pub fn new(mut pattern: Pattern, options: PlayerOptions) -> Result<Self, ViewerError> {
        let cropping = pattern.crop_to_edges()?;
        pattern.warnings.extend(cropping);
        let mut playback = Playback::new(&pattern, options.memory)?;
        let notes = &pattern.description.notes;
        let camera = Camera::new(&playback.universe, notes, options.view, options.screen, options.is_calm);
        playback.jump_to(opening_generation(&pattern));
        Ok(Self {
            playback,
            camera,
            stop: None,
            is_tour_held: false,
            painter: ScreenPainter::new(&pattern, &THEMES[0]),
            layout: NoteLayout::new(options.character_width),
            painted: None,
            pattern,
        })
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    fn notes(&self) -> &Arc<Notes> {
        &self.pattern.description.notes
    }

    pub fn universe(&self) -> &Universe {
        &self.playback.universe
    }

    /// With the pattern's own colours.
    pub fn theme(&self) -> &Theme {
        self.painter.theme()
    }

    pub fn screen(&self) -> Screen {
        self.camera.screen
    }

    pub fn view(&self) -> SavedView {
        SavedView { viewpoint: self.camera.viewpoint, size: self.screen().size().max(ScreenOffset::ONE) }
    }

    /// In generations a second.
    pub fn speed(&self) -> f64 {
        self.playback.speed
    }

    /// Whether the world runs, or a tour goes on by itself.
    pub fn is_playing(&self) -> bool {
        self.playback.is_playing() || self.stop.is_some_and(|stop| stop.plays)
    }

    pub fn is_jumping(&self) -> bool {
        self.playback.is_jumping()
    }

    /// Whether the passing of time changes anything.
    pub fn is_moving(&self) -> bool {
        self.playback.is_playing() || self.camera.is_gliding() || self.stop.is_some_and(TourStop::is_moving)
    }

    /// The place that the tour is at, with its index.
    pub fn place(&self) -> Option<(usize, &Place)> {
        self.stop.map(|stop| (stop.index, &self.notes().places[stop.index]))
    }

    /// Plays if the page or the file asks for that, unless motion is reduced. A show plays its tour.
    pub fn start(&mut self, autoplay: bool, is_show: bool) {
        if is_show && !self.notes().places.is_empty() {
            self.tour(TourCommand::Play);
        } else if (autoplay || is_show || self.notes().playback.starts_running) && !self.camera.is_calm {
            self.play();
        }
    }

    /// Whether the tour is a script that goes with the run, and not places to visit.
    fn has_waypoints(&self) -> bool {
        self.notes().places.first().is_some_and(|first| !matches!(first.arrival, Arrival::Flight | Arrival::AtOnce))
    }

    /// From the start, a file's waypoints are played too.
    pub fn play(&mut self) {
        let is_at_start = self.playback.goal() == opening_generation(&self.pattern);
        let starts_tour = is_at_start && self.has_waypoints() && !self.camera.is_calm;
        self.playback.play();
        match &mut self.stop {
            Some(stop) => stop.plays |= std::mem::take(&mut self.is_tour_held),
            None if starts_tour => self.tour(TourCommand::Play),
            None => {}
        }
    }

    pub fn pause(&mut self) {
        self.playback.pause();
        if let Some(stop) = &mut self.stop {
            self.is_tour_held |= stop.plays;
            stop.plays = false;
            stop.may_run = false;
        }
    }

    /// Pauses, and starts the jump. `text` is a count such as `1000` or `2^40`.
    pub fn go_to(&mut self, text: &str) -> Result<(), ViewerError> {
        let goal = parse_count(text).map_err(|cause| ViewerError::BadGeneration(quoted(text), cause))?;
        if goal < self.pattern.generation {
            return Err(ViewerError::BeforeStart(self.pattern.generation));
        }
        self.pause();
        self.playback.jump_to(goal);
        Ok(())
    }

    /// Pauses, and goes back to the generation and the view that it opened with.
    pub fn reset(&mut self) {
        self.stop = None;
        self.playback.pause();
        self.playback.jump_to(opening_generation(&self.pattern));
        self.camera.reset();
    }

    pub fn set_speed(&mut self, text: &str) -> Result<(), ViewerError> {
        let speed = text.trim().parse().ok().filter(|speed| SPEEDS.contains(speed));
        self.playback.speed = speed.ok_or_else(|| ViewerError::BadSpeed(quoted(text)))?;
        Ok(())
    }

    /// By its name, in any case. No name is the usual theme.
    pub fn set_theme(&mut self, name: &str) -> Result<(), ViewerError> {
        let theme = if name.is_empty() { THEMES.first() } else { Theme::named(name).ok() };
        self.painter = ScreenPainter::new(&self.pattern, theme.ok_or_else(|| ViewerError::NoSuchTheme(quoted(name)))?);
        self.painted = None;
        Ok(())
    }

    pub fn set_calm(&mut self, is_calm: bool) {
        self.camera.is_calm = is_calm;
    }

    pub fn resize(&mut self, screen: Screen) {
        self.camera.resize(screen);
    }

    pub fn move_view(&mut self, command: ViewCommand) {
        let viewpoint = self.camera.viewpoint;
        match command {
            ViewCommand::Pan(offset) => self.camera.move_to(viewpoint.panned(offset)),
            ViewCommand::Zoom { doublings, anchor } => self.camera.move_to(viewpoint.zoomed(doublings, anchor)),
            ViewCommand::Fit => self.camera.keep_fitting(),
        }
        self.stop = self.stop.map(TourStop::left);
        self.is_tour_held = false;
    }

    pub fn tour(&mut self, command: TourCommand) {
        let stop = self.stop;
        self.stop = self.guide().obey(command, stop);
        self.is_tour_held = false;
    }

    fn guide(&mut self) -> Guide<'_> {
        let places = &self.pattern.description.notes.places;
        Guide { places, playback: &mut self.playback, camera: &mut self.camera }
    }

    /// Lets so many seconds pass, and steps the world until the deadline at the latest.
    pub fn advance(&mut self, seconds: f64, deadline: Deadline) -> Result<(), ViewerError> {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let before = self.playback.generation();
        self.playback.pass_time(seconds);
        let result = self.playback.work_until(deadline);
        let has_looped = self.playback.generation() < before;
        if result.is_err() {
            self.pause();
        } else if has_looped && self.stop.is_some() && self.has_waypoints() {
            self.camera.reset();
            self.tour(TourCommand::Play);
        }
        if let Some(stop) = self.stop {
            self.stop = self.guide().lead(stop, seconds);
        }
        if !self.is_jumping() {
            self.camera.drift(&self.pattern.description.notes, self.playback.generation(), self.stop.is_some());
            self.camera.follow(&self.playback.universe, seconds);
        }
        Ok(result?)
    }

    fn scene(&self) -> Scene {
        Scene { generation: self.playback.generation(), viewpoint: self.camera.viewpoint, screen: self.screen() }
    }

    /// The generations that a jump passes through are not shown, unless the view moves.
    pub fn needs_painting(&self) -> bool {
        let now = self.scene();
        self.painted.is_none_or(|painted| {
            painted != Scene { generation: if self.is_jumping() { painted.generation } else { now.generation }, ..now }
        })
    }

    /// Fills `pixels` with the cells, and gives the notes to draw over them.
    pub fn paint(&mut self, pixels: &mut Vec<[u8; 4]>) -> Vec<PlacedNote> {
        if self.playback.take_has_jumped() {
            self.painter.forget_history();
        }
        let scene = self.scene();
        let universe = &self.playback.universe;
        self.painter.paint(universe, scene.viewpoint, scene.screen, pixels);
        self.painted = Some(scene);
        let scene = NoteScene {
            viewpoint: scene.viewpoint,
            size: scene.screen.size(),
            generation: scene.generation,
            population: universe.population(),
            theme: self.painter.theme(),
            pointer: None,
            chosen: None,
        };
        self.layout.place(&self.pattern.description.notes, scene)
    }
}

fn opening_generation(pattern: &Pattern) -> u128 {
    pattern.description.notes.playback.opens_at.unwrap_or(0).max(pattern.generation)
}
