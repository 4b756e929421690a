//! Moves the viewpoint: at once for a drag, and with easing for wheels, keys and fitting.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::Stage;
use super::preferences::Preferences;
use super::session::Session;
use crate::engine::Universe;
use crate::geometry::{self, Point};
use crate::picture::{Offset, SavedView, Viewpoint};

/// An eased movement covers about two thirds of what is left in this time.
const EASING_SECONDS: f64 = 0.055;
/// A frame that follows a sleep is long, and must not swallow the movement that woke it.
const LONGEST_FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A browser gives the canvas its real size within this many frames. Until then the opening view is made again in each.
const OPENING_FRAMES: u32 = 8;
/// The share of the free area that a fitted pattern takes.
const FITTED_SHARE: f64 = 0.86;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, follow_window_size.before(Stage::RouteInput))
        .add_systems(Update, (frame_shot, aim_at_pattern, follow_flight, glide).chain().in_set(Stage::MoveCamera));
}

/// Bevy's camera only provides the render target: its `f32` position would break beyond 2^24 cells.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

#[derive(Resource)]
pub(super) struct View {
    pub viewpoint: Viewpoint,
    /// Of the window, in points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    /// The part of the window that the interface leaves free, once it has been laid out.
    pub free_area: Option<Rect>,
    pub keeps_fitting: bool,
    wants_fit: bool,
    /// What is fitted while the window opens, so that an early edit does not move the view.
    opening_area: Option<geometry::Rect>,
    /// Waits for the interface to be laid out, since it is framed by the free area.
    wanted_shot: Option<SavedView>,
    flight: Option<Flight>,
    glide: Glide,
    was_gliding: bool,
}

/// How a spaceship that is being followed moves.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub period: u32,
    /// In one period.
    pub offset: Point,
    /// That the view has caught up with.
    pub generation: u128,
}

#[derive(Clone, Copy, Default)]
enum Glide {
    #[default]
    None,
    /// What is left to do of the person's own movements.
    By {
        doublings: f64,
        anchor: Offset,
        scroll: Offset,
    },
    To(Viewpoint),
}

impl Default for View {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::default(),
            size: Vec2::ONE,
            pixels_per_point: 1.0,
            free_area: None,
            keeps_fitting: false,
            wants_fit: true,
            opening_area: None,
            wanted_shot: None,
            flight: None,
            glide: Glide::None,
            was_gliding: false,
        }
    }
}

impl View {
    fn offset(&self, position: Vec2) -> Offset {
        (position - self.size / 2.0).as_dvec2()
    }

    pub(super) fn cell_at(&self, position: Vec2) -> Point {
        self.viewpoint.cell_at(self.offset(position))
    }

    /// Where a cell's top left corner is, which may be far off the screen.
    pub(super) fn position_of(&self, cell: Point) -> Offset {
        self.viewpoint.offset_of(cell) + self.size.as_dvec2() / 2.0
    }

    pub(super) fn visible_cells(&self) -> geometry::Rect {
        geometry::Rect::between(self.cell_at(Vec2::ZERO), self.cell_at(self.size) + Point::new(1, 1))
    }

    pub(super) fn is_moving(&self) -> bool {
        self.wants_fit || self.wanted_shot.is_some() || !matches!(self.glide, Glide::None)
    }

    pub(super) fn fit(&mut self) {
        (self.wants_fit, self.opening_area, self.flight) = (true, None, None);
    }

    /// With `keeps_middle`, what was in the middle of the free area stays so, and a sheet does not hide it.
    pub(super) fn set_free_area(&mut self, area: Rect, keeps_middle: bool) {
        if let Some(old) =
            self.free_area.replace(area).filter(|old| keeps_middle && old.max.x == area.max.x && *old != area)
        {
            self.viewpoint = self.viewpoint.panned((old.center() - area.center()).as_dvec2());
        }
    }

    pub(super) fn toggle_keep_fitting(&mut self) {
        (self.keeps_fitting, self.flight) = (!self.keeps_fitting, None);
    }

    pub(super) fn middle_cell(&self) -> Point {
        self.cell_at(self.free().center())
    }

    pub(super) fn centre_on(&mut self, cell: Point) {
        self.jump_to(self.viewpoint.shifted(cell - self.middle_cell()));
    }

    /// Shows all of a small area, however close that is.
    pub(super) fn frame(&mut self, area: geometry::Rect) {
        let viewpoint = Viewpoint::fitting(area, Offset::splat(1e9));
        self.show(SavedView {
            viewpoint,
            size: Offset::new(area.width as f64, area.height as f64) * viewpoint.scale(),
        });
    }

    pub(super) fn follow(&mut self, cell: Point, flight: Flight) {
        self.centre_on(cell);
        self.flight = Some(flight);
    }

    pub(super) fn is_following(&self) -> bool {
        self.flight.is_some()
    }

    pub(super) fn stop_following(&mut self) {
        self.flight = None;
    }

    /// What the free area shows.
    pub(super) fn shot(&self) -> SavedView {
        let free = self.free();
        SavedView {
            viewpoint: self.viewpoint.panned(self.offset(free.center())),
            size: free.size().max(Vec2::ONE).as_dvec2(),
        }
    }

    pub(super) fn show(&mut self, shot: SavedView) {
        self.jump_to(self.viewpoint);
        self.wanted_shot = Some(shot);
    }

    pub(super) fn jump_to(&mut self, viewpoint: Viewpoint) {
        (self.viewpoint, self.glide, self.keeps_fitting, self.wants_fit) = (viewpoint, Glide::None, false, false);
        (self.flight, self.wanted_shot) = (None, None);
    }

    pub(super) fn drag(&mut self, by: Vec2) {
        self.flight.take_if(|_| by != Vec2::ZERO);
        self.take_over(0.0, None, Vec2::ZERO);
        self.viewpoint = self.viewpoint.panned(-by.as_dvec2());
    }

    pub(super) fn pinch(&mut self, doublings: f32, about: Vec2) {
        self.take_over(0.0, None, Vec2::ZERO);
        self.viewpoint = self.viewpoint.zoomed(doublings.into(), self.offset(about));
    }

    pub(super) fn scroll(&mut self, by: Vec2) {
        self.flight = None;
        self.take_over(0.0, None, by);
    }

    pub(super) fn zoom(&mut self, doublings: f32, about: Option<Vec2>) {
        self.take_over(
            doublings,
            Some(about.filter(|_| self.flight.is_none()).unwrap_or(self.free().center())),
            Vec2::ZERO,
        );
    }

    /// Adds to the person's own movement, which ends any fitting.
    fn take_over(&mut self, more_doublings: f32, about: Option<Vec2>, more_scroll: Vec2) {
        let (doublings, anchor, scroll) = match self.glide {
            Glide::By { doublings, anchor, scroll } => (doublings, anchor, scroll),
            Glide::None | Glide::To(_) => Default::default(),
        };
        self.glide = Glide::By {
            doublings: doublings + f64::from(more_doublings),
            anchor: about.map_or(anchor, |position| self.offset(position)),
            scroll: scroll + more_scroll.as_dvec2(),
        };
        (self.keeps_fitting, self.wants_fit) = (false, false);
    }

    fn free(&self) -> Rect {
        self.free_area.unwrap_or(Rect::from_corners(Vec2::ZERO, self.size))
    }

    fn fitting(&self, area: geometry::Rect) -> Viewpoint {
        let free = self.free();
        Viewpoint::fitting(area, free.size().as_dvec2() * FITTED_SHARE).panned(-self.offset(free.center()))
    }

    /// Whether `area` is in view and not much smaller than it need be, so an oscillator does not shake the camera.
    fn frames_well(&self, area: geometry::Rect) -> bool {
        let is_free = |cell: Point| self.free().contains(self.position_of(cell).as_vec2());
        is_free(area.corner()) && is_free(area.end()) && self.fitting(area).zoom() < self.viewpoint.zoom() + 1.0
    }
}

fn follow_window_size(
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    mut view: ResMut<View>,
) {
    view.size = (window.size() / preferences.interface_scale()).max(Vec2::ONE);
    view.pixels_per_point = window.scale_factor() * preferences.interface_scale();
}

/// A small board is shown whole; on a vast one the pattern would be lost.
fn area_to_fit(universe: &Universe) -> geometry::Rect {
    let bounds = universe.bounds();
    let longest_side = |area: geometry::Rect| area.width.max(area.height);
    let largest_board = bounds.map_or(0, |bounds| 4 * longest_side(bounds)).max(512);
    let board = universe.rule().edges().finite_area().filter(|&board| longest_side(board) <= largest_board);
    board.or(bounds).unwrap_or(geometry::Rect::centred(48, 32))
}

fn frame_shot(frames: Res<FrameCount>, mut view: ResMut<View>) {
    if let Some((free, shot)) = view.free_area.zip(view.wanted_shot) {
        view.viewpoint = shot.seen_in(free.size().max(Vec2::ONE).as_dvec2()).panned(-view.offset(free.center()));
        view.wanted_shot.take_if(|_| frames.0 > OPENING_FRAMES);
    }
}

fn aim_at_pattern(frames: Res<FrameCount>, session: Res<Session>, mut view: ResMut<View>) {
    if !view.wants_fit && !view.keeps_fitting || view.free_area.is_none() && frames.0 > OPENING_FRAMES {
        return;
    }
    let area = view.opening_area.take().unwrap_or_else(|| area_to_fit(session.document.universe()));
    if frames.0 <= OPENING_FRAMES {
        (view.viewpoint, view.opening_area) = (view.fitting(area), Some(area));
    } else if std::mem::take(&mut view.wants_fit) || !view.frames_well(area) {
        view.glide = Glide::To(view.fitting(area));
    }
}

fn follow_flight(session: Res<Session>, mut view: ResMut<View>) {
    let Some(Flight { period, offset, generation }) = view.flight else { return };
    let now = session.document.generation();
    // A ship is slower than light, so this cannot pass the limit by much before it is clamped.
    let elapsed = (now.wrapping_sub(generation) as i128).clamp(-1 << 124, 1 << 124);
    let (periods, rest) = (elapsed / i128::from(period), (elapsed % i128::from(period)) as f64 / f64::from(period));
    let part = Offset::new(offset.x as f64, offset.y as f64) * rest * view.viewpoint.scale();
    view.viewpoint = view.viewpoint.shifted(Point::new(periods * offset.x, periods * offset.y)).panned(part);
    view.flight = Some(Flight { period, offset, generation: now });
}

fn glide(time: Res<Time<Real>>, preferences: Res<Preferences>, mut view: ResMut<View>) {
    let seconds = time.delta_secs_f64().min(if view.was_gliding { f64::MAX } else { LONGEST_FIRST_FRAME_SECONDS });
    let share = if preferences.reduces_flashing() { 1.0 } else { 1.0 - (-seconds / EASING_SECONDS).exp() };
    let from = view.viewpoint;
    (view.viewpoint, view.glide) = match view.glide {
        Glide::None => (from, Glide::None),
        Glide::By { doublings, anchor, scroll } if doublings.abs() < 0.002 && scroll.length() < 0.5 => {
            (from.zoomed(doublings, anchor).panned(scroll), Glide::None)
        }
        Glide::By { doublings, anchor, scroll } => (
            from.zoomed(doublings * share, anchor).panned(scroll * share),
            Glide::By { doublings: doublings * (1.0 - share), anchor, scroll: scroll * (1.0 - share) },
        ),
        Glide::To(target) => from.toward(target, share).map_or((target, Glide::None), |next| (next, Glide::To(target))),
    };
    view.was_gliding = !matches!(view.glide, Glide::None);
}
