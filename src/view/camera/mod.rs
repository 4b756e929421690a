//! Moves the viewpoint: at once for a drag, and with easing for wheels, keys and fitting.

mod systems;

use std::sync::Arc;

use bevy::prelude::*;
use lifescope_analysis::TrackedShip;
use lifescope_core::geometry::{self, Point};
use lifescope_core::lattice::Lattice;
use lifescope_core::notes::{CameraView, Velocity};
use lifescope_host::owner::FollowedShip;
use lifescope_picture::{SavedView, ScreenOffset, Viewpoint};

pub(super) use self::systems::plugin;

/// The share of the free area that a fitted pattern takes.
const FITTED_SHARE: f64 = 0.86;
/// In points. A row that comes or goes moves the free area's middle by less, and should not move the world.
const SLIGHT_SHIFT: f32 = 32.0;

#[derive(Resource, Clone)]
pub(crate) struct GridCamera {
    pub viewpoint: Viewpoint,
    /// Of the window, in points.
    pub size: Vec2,
    pub pixels_per_point: f32,
    /// The part of the window that the interface leaves free, once it has been laid out.
    pub free_area: Option<Rect>,
    /// The same without an open panel, where the world stays put as that closes. A stored view is of this.
    pub lasting_area: Option<Rect>,
    /// The window's size when the interface was last laid out.
    laid_out_size: Vec2,
    pub keeps_fitting: bool,
    wants_fit: bool,
    /// What is fitted while the window opens, so that an early edit does not move the view.
    opening_area: Option<geometry::Rect>,
    /// Waits for the interface to be laid out, since it is framed by the free area.
    wanted_view: Option<PendingView>,
    following: Option<FollowedShip>,
    glide: CameraGlide,
    was_gliding: bool,
    /// Whether a tour was the last to move it.
    is_guided: bool,
}

#[derive(Clone, Copy)]
struct PendingView {
    saved: SavedView,
    /// Whether all of it is wanted, and not just the pattern in it.
    is_all_wanted: bool,
}

#[derive(Clone, Copy, Default)]
enum CameraGlide {
    #[default]
    None,
    /// What is left to do of the person's own movements.
    By {
        doublings: f64,
        anchor: ScreenOffset,
        scroll: ScreenOffset,
    },
    To(Viewpoint),
}

impl Default for GridCamera {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::default(),
            size: Vec2::ONE,
            pixels_per_point: 1.0,
            free_area: None,
            lasting_area: None,
            laid_out_size: Vec2::ZERO,
            keeps_fitting: false,
            wants_fit: true,
            opening_area: None,
            wanted_view: None,
            following: None,
            glide: CameraGlide::None,
            was_gliding: false,
            is_guided: false,
        }
    }
}

impl GridCamera {
    fn offset(&self, position: Vec2) -> ScreenOffset {
        (position - self.size / 2.0).as_dvec2()
    }

    pub(crate) fn cell_at(&self, position: Vec2) -> Point {
        self.viewpoint.cell_at(self.offset(position))
    }

    /// Where a cell's top left corner is, which may be far off the screen.
    pub(crate) fn position_of(&self, cell: Point) -> ScreenOffset {
        self.viewpoint.offset_of(cell) + self.size.as_dvec2() / 2.0
    }

    pub(crate) fn middle_of(&self, cell: Point) -> Vec2 {
        (self.position_of(cell) + self.viewpoint.offset_by(ScreenOffset::splat(0.5))).as_vec2()
    }

    /// Whether the cell is in the free area.
    pub(crate) fn is_free(&self, cell: Point) -> bool {
        self.free().contains(self.middle_of(cell))
    }

    pub(crate) fn visible_cells(&self) -> geometry::Rect {
        let area = geometry::Rect::between(self.cell_at(Vec2::ZERO), self.cell_at(self.size) + Point::new(1, 1));
        area.grown((self.viewpoint.lattice != Lattice::Square).into())
    }

    /// The area that takes up as much of the screen as the view does. For hexagons its corners touch the view's.
    pub(crate) fn inscribed_cells(&self) -> geometry::Rect {
        let top_right = self.cell_at(self.size * Vec2::X);
        let bottom_left = self.cell_at(self.size * Vec2::Y);
        geometry::Rect::spanning(
            Point::new(bottom_left.x.min(top_right.x), top_right.y),
            Point::new(top_right.x, bottom_left.y),
        )
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.wants_fit || self.wanted_view.is_some() || !matches!(self.glide, CameraGlide::None)
    }

    pub(crate) fn fit(&mut self) {
        self.wants_fit = true;
        self.is_guided = false;
        self.opening_area = None;
        self.following = None;
        self.wanted_view = None;
    }

    /// With `keeps_middle`, what was in the middle of the free area stays so: a sheet does not hide it, nor a turn.
    /// A turn also leaves `pattern` whole in view, if it was.
    pub(crate) fn set_free_area(&mut self, area: Rect, keeps_middle: bool, pattern: Option<geometry::Rect>) {
        let old_size = std::mem::replace(&mut self.laid_out_size, self.size);
        let Some(old) = self.free_area.replace(area).filter(|_| keeps_middle) else { return };
        let old = Rect::from_center_size(old.center() + (self.size - old_size) / 2.0, old.size());
        if old.center().distance(area.center()) < SLIGHT_SHIFT && old_size == self.size {
            return;
        }
        let cut_off = pattern.filter(|&pattern| self.shows_within(pattern, old));
        self.viewpoint = self.viewpoint.panned((old.center() - area.center()).as_dvec2());
        let has_turned = (old_size.x > old_size.y) != (self.size.x > self.size.y);
        if let Some(pattern) = cut_off.filter(|&pattern| has_turned && !self.shows_within(pattern, area)) {
            self.viewpoint = self.fitting_within_zoom(pattern, self.viewpoint.zoom());
        }
    }

    pub(crate) fn toggle_keep_fitting(&mut self) {
        self.keeps_fitting = !self.keeps_fitting;
        self.is_guided = false;
        self.following = None;
    }

    pub(crate) fn middle_cell(&self) -> Point {
        self.cell_at(self.free().center())
    }

    pub(crate) fn centre_on(&mut self, cell: Point) {
        self.jump_to(self.viewpoint.shifted(cell - self.middle_cell()));
    }

    /// Shows all of a small area, however close that is.
    pub(crate) fn frame(&mut self, area: geometry::Rect) {
        let viewpoint = Viewpoint::fitting(area, ScreenOffset::splat(1e9), self.viewpoint.lattice);
        self.jump_to(self.viewpoint);
        let size = viewpoint.lattice.size_of(area) * viewpoint.scale();
        self.wanted_view = Some(PendingView { saved: SavedView { viewpoint, size }, is_all_wanted: true });
    }

    /// Shows all that a file asks for.
    pub(crate) fn frame_view(&mut self, view: CameraView) {
        let size = view.size() * view.zoom;
        let viewpoint = Viewpoint::of_camera_view(view, size, self.viewpoint.lattice);
        self.jump_to(self.viewpoint);
        self.wanted_view = Some(PendingView { saved: SavedView { viewpoint, size }, is_all_wanted: true });
    }

    /// Whether it has yet to learn where it is to be.
    pub(crate) fn is_being_framed(&self) -> bool {
        self.wants_fit || self.wanted_view.is_some() || self.free_area.is_none()
    }

    /// What the free area shows, as a place.
    pub(crate) fn camera_view(&self) -> CameraView {
        let SavedView { viewpoint, size } = self.saved();
        viewpoint.camera_view(size)
    }

    /// The one that shows all of a place in the free area.
    pub(crate) fn viewpoint_of(&self, view: CameraView) -> Viewpoint {
        let free = self.free();
        Viewpoint::of_camera_view(view, free.size().as_dvec2(), self.viewpoint.lattice)
            .panned(-self.offset(free.center()))
    }

    pub(crate) fn guide_to(&mut self, viewpoint: Viewpoint) {
        self.jump_to(viewpoint);
        self.is_guided = true;
    }

    pub(crate) fn is_guided(&self) -> bool {
        self.is_guided
    }

    /// Of the spaceship that it follows.
    pub(crate) fn velocity_followed(&self) -> Option<Velocity> {
        self.following.as_ref().map(|followed| followed.ship.velocity())
    }

    pub(crate) fn follow(&mut self, ship: Arc<TrackedShip>, generation: u128) {
        let (cell, beyond) = ship.place(generation);
        self.centre_on(cell);
        self.viewpoint = self.viewpoint.panned(self.viewpoint.offset_by(beyond));
        self.following = Some(FollowedShip { ship, seen_at: generation });
    }

    /// Goes on from where another tab's camera was left, in the window as it is now.
    pub(super) fn take_up(&mut self, parked: &Self) {
        // Its own free area tells the next layout how far things have moved meanwhile.
        *self = Self { size: self.size, pixels_per_point: self.pixels_per_point, ..parked.clone() };
    }

    pub(crate) fn is_following(&self) -> bool {
        self.following.is_some()
    }

    pub(crate) fn stop_following(&mut self) {
        self.following = None;
    }

    /// What the free area shows.
    pub(crate) fn saved(&self) -> SavedView {
        self.view_of(self.free())
    }

    /// What [`GridCamera::show`] must be given to leave the world where it is, whichever panel is open by then.
    pub(crate) fn lasting_view(&self) -> SavedView {
        self.view_of(self.lasting_area.unwrap_or(self.free()))
    }

    fn view_of(&self, area: Rect) -> SavedView {
        SavedView {
            viewpoint: self.viewpoint.panned(self.offset(area.center())),
            size: area.size().max(Vec2::ONE).as_dvec2(),
        }
    }

    /// Where the camera is, or is on its way to. A hidden tab's gets there only once the tab is shown.
    /// `None` if it is to be fitted to the pattern.
    pub(crate) fn to_come_back_to(&self) -> Option<SavedView> {
        match (self.wanted_view, self.glide) {
            (Some(wanted), _) => Some(wanted.saved),
            _ if self.wants_fit => None,
            (None, CameraGlide::To(viewpoint)) => Some(Self { viewpoint, ..self.clone() }.lasting_view()),
            (None, CameraGlide::None | CameraGlide::By { .. }) => Some(self.lasting_view()),
        }
    }

    pub(crate) fn show(&mut self, saved: SavedView) {
        self.jump_to(self.viewpoint);
        self.wanted_view = Some(PendingView { saved, is_all_wanted: false });
    }

    pub(crate) fn jump_to(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
        self.glide = CameraGlide::None;
        self.is_guided = false;
        self.keeps_fitting = false;
        self.wants_fit = false;
        self.following = None;
        self.wanted_view = None;
    }

    pub(crate) fn drag(&mut self, by: Vec2) {
        if by == Vec2::ZERO && self.is_guided {
            return;
        }
        if by != Vec2::ZERO {
            self.following = None;
        }
        self.take_over(0.0, None, Vec2::ZERO);
        self.viewpoint = self.viewpoint.panned(-by.as_dvec2());
    }

    pub(crate) fn pinch(&mut self, doublings: f32, about: Vec2) {
        self.take_over(0.0, None, Vec2::ZERO);
        self.viewpoint = self.viewpoint.zoomed(doublings.into(), self.offset(about));
    }

    pub(crate) fn scroll(&mut self, by: Vec2) {
        self.following = None;
        self.take_over(0.0, None, by);
    }

    pub(crate) fn zoom(&mut self, doublings: f32, about: Option<Vec2>) {
        self.take_over(
            doublings,
            Some(about.filter(|_| self.following.is_none()).unwrap_or(self.free().center())),
            Vec2::ZERO,
        );
    }

    /// Adds to the person's own movement, which ends any fitting.
    fn take_over(&mut self, more_doublings: f32, about: Option<Vec2>, more_scroll: Vec2) {
        let (doublings, anchor, scroll) = match self.glide {
            CameraGlide::By { doublings, anchor, scroll } => (doublings, anchor, scroll),
            CameraGlide::None | CameraGlide::To(_) => Default::default(),
        };
        self.glide = CameraGlide::By {
            doublings: doublings + f64::from(more_doublings),
            anchor: about.map_or(anchor, |position| self.offset(position)),
            scroll: scroll + more_scroll.as_dvec2(),
        };
        self.keeps_fitting = false;
        self.wants_fit = false;
        self.is_guided = false;
    }

    fn free(&self) -> Rect {
        self.free_area.unwrap_or(Rect::from_corners(Vec2::ZERO, self.size))
    }

    fn fitting(&self, area: geometry::Rect) -> Viewpoint {
        let free = self.free();
        Viewpoint::fitting(area, free.size().as_dvec2() * FITTED_SHARE, self.viewpoint.lattice)
            .panned(-self.offset(free.center()))
    }

    fn fitting_within_zoom(&self, area: geometry::Rect, closest: f64) -> Viewpoint {
        let fitting = self.fitting(area);
        fitting.zoomed((closest - fitting.zoom()).min(0.0), self.offset(self.free().center()))
    }

    fn shows_within(&self, area: geometry::Rect, room: Rect) -> bool {
        let corners = [area.corner(), area.end(), Point::new(area.x, area.end().y), Point::new(area.end().x, area.y)];
        corners.into_iter().all(|corner| room.contains(self.position_of(corner).as_vec2()))
    }

    /// Whether `area` is in view and not much smaller than it need be, so an oscillator does not shake the camera.
    fn frames_well(&self, area: geometry::Rect) -> bool {
        self.shows_within(area, self.free()) && self.fitting(area).zoom() < self.viewpoint.zoom() + 1.0
    }
}
