//! Lets the app sleep while nothing moves.

use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::action::Action;
use super::camera::View;
use super::chores::Chores;
use super::grid::Grid;
use super::keeper::Keeper;
use super::session::Session;
use super::simulation::Playback;
use super::study::Study;

/// An action from the interface takes effect in the next frame, and egui sizes a new panel in the one after.
const SETTLING_FRAMES: u32 = 3;
/// Shaders and fonts reach the graphics card over the first few frames.
const OPENING_FRAMES: u32 = 20;
/// Bevy treats a wait without end as one that has already run out.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(WinitSettings::continuous())
        .insert_resource(FramesToStayAwake(OPENING_FRAMES))
        .add_systems(PreUpdate, drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(Last, choose_update_mode);
}

#[derive(Resource)]
struct FramesToStayAwake(u32);

fn choose_update_mode(
    mut actions: MessageReader<Action>,
    (playback, session, view, grid): (Res<Playback>, Res<Session>, Res<View>, Res<Grid>),
    (chores, keeper, study): (Res<Chores>, Res<Keeper>, Res<Study>),
    mut frames: ResMut<FramesToStayAwake>,
    mut settings: ResMut<WinitSettings>,
) {
    let is_changing = playback.is_busy() || session.document.jump().is_some() || view.is_moving() || grid.is_behind;
    let is_working = chores.current().is_some() || keeper.is_busy() || study.is_busy();
    let is_busy = actions.read().count() > 0 || is_changing || is_working;
    frames.0 = frames.0.saturating_sub(1).max(if is_busy { SETTLING_FRAMES } else { 0 });
    let mode = if frames.0 > 0 { UpdateMode::Continuous } else { UpdateMode::reactive_low_power(LONGEST_SLEEP) };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// bevy_egui reports the modifier keys as changed in every frame, and egui asks for another frame after any event.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *known, modifiers) != modifiers,
        _ => true,
    });
}
