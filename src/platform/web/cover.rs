//! Takes over from the loading screen. web/cover.js is the other side.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::StayAwake;
use crate::jobs::{JobKind, Jobs};
use crate::playback::PlaybackAction;
use crate::presenting::FullScreen;
use crate::tab::ActiveTab;
use crate::view::ViewAction;
use crate::view::lost::shows_nothing;

/// By this frame the shaders are ready, the interface is laid out and the view is framed.
const FIRST_WHOLE_FRAME: u32 = 9;

#[wasm_bindgen(js_namespace = lifescopeCover)]
extern "C" {
    type ShownRun;
    #[wasm_bindgen(js_name = shownRun)]
    fn shown_run() -> Option<ShownRun>;
    fn remove();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn generation(run: &ShownRun) -> String;
    #[wasm_bindgen(method, getter)]
    fn speed(run: &ShownRun) -> f64;
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, take_over);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum CoverStage {
    #[default]
    Opening,
    /// The world has been sent to the generation that the loading screen has reached.
    Sent,
    /// The cover is gone, and the world is on its way there.
    CatchingUp,
    Done,
}

/// The cover stays until the first world has come from its worker.
fn take_over(
    frames: Res<FrameCount>,
    tab: ActiveTab,
    jobs: Res<Jobs>,
    full_screen: Res<FullScreen>,
    mut stage: Local<CoverStage>,
    mut commands: Commands,
) {
    if *stage == CoverStage::Done {
        return;
    }
    commands.write_message(StayAwake);
    let is_reading = jobs.has(JobKind::Open) || jobs.has(JobKind::Resume) && tab.view().bounds.is_none();
    if frames.0 < FIRST_WHOLE_FRAME || !tab.shows(1) || is_reading || !tab.is_current() {
        return;
    }
    *stage = match *stage {
        // A show begins its tour anew.
        CoverStage::Opening if *full_screen == FullScreen::Off && run_on(&mut commands) => CoverStage::Sent,
        CoverStage::Opening | CoverStage::Done => {
            remove();
            CoverStage::Done
        }
        CoverStage::Sent => {
            remove();
            CoverStage::CatchingUp
        }
        CoverStage::CatchingUp if tab.view().jump.is_some() => CoverStage::CatchingUp,
        CoverStage::CatchingUp => {
            // A spaceship may have left the link's view meanwhile.
            if shows_nothing(tab.view()) {
                commands.trigger(ViewAction::Fit);
            }
            CoverStage::Done
        }
    };
}

/// Returns whether the loading screen was running the linked world.
fn run_on(commands: &mut Commands) -> bool {
    let Some(run) = shown_run() else { return false };
    let Ok(generation) = run.generation().parse::<u128>() else { return false };
    commands.trigger(PlaybackAction::GoTo(generation.into()));
    commands.trigger(PlaybackAction::BorrowSpeed(run.speed()));
    commands.trigger(PlaybackAction::Run);
    true
}
