//! Moves the camera in each frame: with the window, toward the pattern, after a spaceship, and along a glide.

use std::sync::Arc;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use lifescope_core::geometry;
use lifescope_host::owner::DocumentView;
use lifescope_host::owner::{FollowedShip, ShipSighting};

use super::{CameraGlide, GridCamera, PendingView};
use crate::notice::Notice;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, NextViewRequest, want};
use crate::{FrameStage, StayAwake};

/// An eased movement covers about two thirds of what is left in this time.
const EASING_SECONDS: f64 = 0.055;
/// A frame that follows a sleep is long, and must not swallow the movement that woke it.
const LONGEST_FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A browser gives the canvas its real size within this many frames. Until then the opening view is made again in each.
const OPENING_FRAMES: u32 = 8;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<GridCamera>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, follow_window_size.before(FrameStage::RouteInput))
        .add_systems(
            Update,
            (follow_lattice, frame_saved_view, aim_at_pattern, glide).chain().in_set(FrameStage::MoveCamera),
        )
        .add_systems(Update, (ask_for_cells.in_set(FrameStage::Ask), follow_ship.in_set(FrameStage::React)));
}

/// Bevy's camera only provides the render target: its `f32` position would break beyond 2^24 cells.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
}

fn follow_window_size(
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    mut camera: ResMut<GridCamera>,
) {
    let scale = preferences.interface_scale();
    let size = (window.size() / scale).max(Vec2::ONE);
    let pixels_per_point = window.scale_factor() * scale;
    let has_changed = size != camera.size || pixels_per_point != camera.pixels_per_point;
    // Windows gives a minimised window no size.
    if has_changed && window.size().min_element() > 0.0 {
        camera.size = size;
        camera.pixels_per_point = pixels_per_point;
    }
}

/// A small board is shown whole; on a vast one the pattern would be lost.
fn area_to_fit(shown: &DocumentView) -> geometry::Rect {
    let bounds = shown.bounds;
    let longest_side = |area: geometry::Rect| area.width.max(area.height);
    let largest_board = bounds.map_or(0, |bounds| 4 * longest_side(bounds)).max(512);
    let board = shown.rule.edges().finite_area().filter(|&board| longest_side(board) <= largest_board);
    // Labels and arrows count, unless they lie far off.
    let with_notes = bounds.map(|bounds| {
        let near = bounds.grown(longest_side(bounds).max(32));
        let points = shown.description.notes.annotations.iter().flat_map(|annotation| &annotation.points);
        let cells = points.map(|point| point.nearest_cell()).filter(|&cell| near.contains(cell));
        cells.fold(bounds, |area, cell| area.union(geometry::Rect::spanning(cell, cell)))
    });
    board.or(with_notes).unwrap_or(geometry::Rect::centred(48, 32))
}

/// The cell in the middle of the free area stays there.
fn follow_lattice(tab: ActiveTab, mut camera: ResMut<GridCamera>) {
    let lattice = tab.view().rule.lattice();
    let middle = camera.offset(camera.free().center());
    if camera.viewpoint.lattice != lattice {
        camera.viewpoint = camera.viewpoint.panned(middle);
        camera.viewpoint.lattice = lattice;
        camera.viewpoint = camera.viewpoint.panned(-middle);
    }
}

/// A view from a far larger screen is mostly empty space, which would leave the pattern tiny.
fn frame_saved_view(frames: Res<FrameCount>, tab: ActiveTab, mut camera: ResMut<GridCamera>) {
    if let Some(free) = camera.free_area
        && let Some(PendingView { saved, is_all_wanted }) = camera.wanted_view
    {
        let free = camera.lasting_area.filter(|_| !is_all_wanted).unwrap_or(free);
        let mut viewpoint = saved.seen_in(free.size().max(Vec2::ONE).as_dvec2());
        viewpoint.lattice = camera.viewpoint.lattice;
        camera.viewpoint = viewpoint.panned(-camera.offset(free.center()));
        let pattern = area_to_fit(tab.view());
        let closest = saved.viewpoint.zoom();
        if !is_all_wanted && viewpoint.zoom() < closest - 1.0 && camera.shows_within(pattern, free) {
            camera.viewpoint = camera.fitting_within_zoom(pattern, closest);
        }
        if frames.0 > OPENING_FRAMES {
            camera.wanted_view = None;
        }
    }
}

fn aim_at_pattern(frames: Res<FrameCount>, tab: ActiveTab, mut camera: ResMut<GridCamera>) {
    let is_wanted = camera.wants_fit || camera.keeps_fitting;
    let awaits_layout = camera.free_area.is_none() && frames.0 > OPENING_FRAMES;
    if !is_wanted || !tab.is_current() || awaits_layout {
        return;
    }
    let area = camera.opening_area.unwrap_or_else(|| area_to_fit(tab.view()));
    if frames.0 <= OPENING_FRAMES {
        camera.viewpoint = camera.fitting(area);
        camera.opening_area = Some(area);
    } else if camera.wants_fit || !camera.frames_well(area) {
        camera.glide = CameraGlide::To(camera.fitting(area));
        camera.wants_fit = false;
        camera.opening_area = None;
    }
}

fn ask_for_cells(camera: Res<GridCamera>, mut wanted: ResMut<NextViewRequest>, mut awake: MessageWriter<StayAwake>) {
    want(&mut wanted, |request| &mut request.frame, camera.viewpoint.frame(camera.size.as_dvec2()));
    want(&mut wanted, |request| &mut request.following, camera.following.clone());
    if camera.is_moving() {
        awake.write(StayAwake);
    }
}

fn follow_ship(tab: ActiveTab, mut camera: ResMut<GridCamera>, mut commands: Commands) {
    let Some(FollowedShip { ship, seen_at }) = camera.following.clone() else { return };
    let Some(ShipSighting { ship: looked_for, is_there }) = &tab.view().ship else { return };
    if !Arc::ptr_eq(&ship, looked_for) && ship != *looked_for {
        return;
    }
    let now = tab.view().generation;
    if !is_there {
        camera.stop_following();
        commands.trigger(Notice::done("The spaceship is gone, so the view stays here."));
    } else if now != seen_at {
        let (from, from_beyond) = ship.place(seen_at);
        let (to, to_beyond) = ship.place(now);
        camera.viewpoint =
            camera.viewpoint.shifted(to - from).panned((to_beyond - from_beyond) * camera.viewpoint.scale());
        camera.following = Some(FollowedShip { ship, seen_at: now });
    }
}

fn glide(time: Res<Time<Real>>, preferences: Res<Preferences>, mut camera: ResMut<GridCamera>) {
    if matches!(camera.glide, CameraGlide::None) && !camera.was_gliding {
        return;
    }
    let seconds = time.delta_secs_f64().min(if camera.was_gliding { f64::MAX } else { LONGEST_FIRST_FRAME_SECONDS });
    let share = if preferences.reduces_flashing() { 1.0 } else { 1.0 - (-seconds / EASING_SECONDS).exp() };
    let from = camera.viewpoint;
    match camera.glide {
        CameraGlide::None => {}
        CameraGlide::By { doublings, anchor, scroll } if doublings.abs() < 0.002 && scroll.length() < 0.5 => {
            camera.viewpoint = from.zoomed(doublings, anchor).panned(scroll);
            camera.glide = CameraGlide::None;
        }
        CameraGlide::By { doublings, anchor, scroll } => {
            camera.viewpoint = from.zoomed(doublings * share, anchor).panned(scroll * share);
            camera.glide =
                CameraGlide::By { doublings: doublings * (1.0 - share), anchor, scroll: scroll * (1.0 - share) };
        }
        CameraGlide::To(target) => match from.toward(target, share) {
            Some(next) => camera.viewpoint = next,
            None => {
                camera.viewpoint = target;
                camera.glide = CameraGlide::None;
            }
        },
    }
    camera.was_gliding = !matches!(camera.glide, CameraGlide::None);
}
