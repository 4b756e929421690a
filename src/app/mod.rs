//! The window. This is the only module that knows of Bevy and egui.
//!
//! Input and the interface send [`action::Action`]s; one system applies them; `FixedUpdate` steps the world; the
//! [`grid::Grid`] is filled with what the camera sees; and the renderer draws that and nothing else.

mod action;
mod apply;
#[cfg(feature = "internal-bench")]
pub(crate) mod bench;
mod camera;
mod chores;
mod commands;
mod exchange;
mod grid;
mod hand;
#[cfg(any(test, feature = "internal-bench"))]
mod headless;
mod idle;
mod input;
mod keeper;
mod notice;
mod platform;
mod preferences;
mod render;
mod session;
mod simulation;
mod speed;
mod study;
#[cfg(test)]
mod tests;
mod tour;
mod ui;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPreUpdateSet};

#[cfg(target_arch = "wasm32")]
pub use platform::main;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use platform::run;

use self::action::Action;
use self::keeper::Keeper;
use self::notice::{Notice, Notices};
use self::preferences::Preferences;
use self::session::Session;
use self::simulation::Playback;
use crate::document::{Document, Opening};
use crate::engine::LimitError;
use crate::format::Pattern;

/// The order of a frame. `FixedUpdate` runs between `Apply` and `MoveCamera`, and the interface last of all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    RouteInput,
    ReadInput,
    Apply,
    MoveCamera,
    FillGrid,
}

/// What the platform knows at launch.
#[derive(Default)]
struct Host {
    /// The stored entries that [`crate::store::Store::reads_at_start`] asks for.
    entries: Vec<(String, Vec<u8>)>,
    /// The page that links lead to. The desktop has none, and takes it from a setting.
    site: Option<String>,
    prefers_reduced_motion: bool,
}

/// Adds everything but Bevy's own plugins, so that tests can supply ones that need no display.
fn add_lifescope(app: &mut App, opening: Opening, host: Host) -> Result<(), LimitError> {
    let (mut keeper, trouble) = Keeper::new(host.entries);
    let settings = keeper.store.settings().clone();
    let resumed =
        keeper.store.worlds().first().filter(|_| matches!(opening, Opening::Resume)).map(|(id, _)| id.clone());
    let is_welcome = resumed.is_none() && !matches!(opening, Opening::Pattern(_));
    let mut pattern = if resumed.is_some() { Pattern::default() } else { opening.into_pattern()? };
    let warning = pattern.crop_to_edges()?.or(trouble.map(|trouble| trouble.to_string()));
    let notice = warning.map(Notice::warning).or(is_welcome.then(|| Notice::welcome(!settings.tour_was_offered)));
    let is_worth_keeping = !is_welcome && !pattern.cells.is_empty();
    let document = Document::new(pattern)?;
    if !is_worth_keeping {
        keeper.ignore_until_edited(&document);
    }
    app.insert_resource(Session::new(document))
        .insert_resource(keeper)
        .insert_resource(Playback::new(is_welcome, speed::Speed::nearest(settings.speed)))
        .insert_resource(Notices { current: notice })
        .insert_resource(Preferences { settings, site: host.site, system_reduces_motion: host.prefers_reduced_motion })
        .init_resource::<hand::Hand>()
        .init_resource::<chores::Chores>()
        .init_resource::<tour::Tour>()
        .add_message::<Action>()
        .add_message::<exchange::Request>()
        .configure_sets(
            PreUpdate,
            (Stage::RouteInput, Stage::ReadInput, Stage::Apply).chain().after(EguiPreUpdateSet::ProcessInput),
        )
        .configure_sets(Update, (Stage::MoveCamera, Stage::FillGrid).chain())
        .add_plugins((EguiPlugin::default(), input::plugin, apply::plugin, simulation::plugin, camera::plugin))
        .add_plugins((
            session::plugin,
            study::plugin,
            keeper::plugin,
            grid::plugin,
            render::plugin,
            ui::plugin,
            idle::plugin,
        ));
    app.world_mut().write_message_batch(resumed.map(|id| Action::File(action::FileAction::Reopen(id))));
    Ok(())
}
