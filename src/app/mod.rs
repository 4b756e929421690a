//! The window. This is the only module that knows of Bevy and egui.
//!
//! Input and the interface send [`action::Action`]s; one system applies them; `FixedUpdate` steps the world; the
//! [`grid::Grid`] is filled with what the camera sees; and the renderer draws that and nothing else.

mod action;
mod apply;
mod camera;
mod commands;
mod exchange;
mod grid;
mod hand;
mod idle;
mod input;
mod look;
mod notice;
mod platform;
mod render;
mod session;
mod simulation;
mod speed;
#[cfg(test)]
mod tests;
mod ui;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPreUpdateSet};

#[cfg(target_arch = "wasm32")]
pub use platform::main;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use platform::run;

use self::session::Session;
use self::simulation::Playback;
use crate::document::{Document, Opening};
use crate::engine::LimitError;

/// The order of a frame. `FixedUpdate` runs between `Apply` and `MoveCamera`, and the interface last of all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    RouteInput,
    ReadInput,
    Apply,
    MoveCamera,
    FillGrid,
}

/// Adds everything but Bevy's own plugins, so that tests can supply ones that need no display.
fn add_lifescope(app: &mut App, opening: Opening) -> Result<(), LimitError> {
    let is_welcome = matches!(opening, Opening::Welcome(_));
    let mut pattern = opening.into_pattern()?;
    let mut notices = notice::Notices::new(is_welcome);
    if let Some(warning) = pattern.crop_to_edges() {
        notices.warn(warning);
    }
    app.insert_resource(Session::new(Document::new(pattern)?))
        .insert_resource(Playback::new(is_welcome))
        .insert_resource(notices)
        .init_resource::<hand::Hand>()
        .init_resource::<look::Look>()
        .add_message::<action::Action>()
        .configure_sets(
            PreUpdate,
            (Stage::RouteInput, Stage::ReadInput, Stage::Apply).chain().after(EguiPreUpdateSet::ProcessInput),
        )
        .configure_sets(Update, (Stage::MoveCamera, Stage::FillGrid).chain())
        .add_plugins((EguiPlugin::default(), input::plugin, apply::plugin, simulation::plugin, camera::plugin))
        .add_plugins((session::plugin, exchange::plugin, grid::plugin, render::plugin, ui::plugin, idle::plugin));
    Ok(())
}
