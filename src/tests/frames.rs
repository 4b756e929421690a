//! What holds of every frame.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{UpdateMode, WinitSettings};
use lifescope_core::format::Pattern;

use super::driver::*;
use crate::editing::ToolState;
use crate::jobs::Jobs;
use crate::notice::LatestNotice;
use crate::panel::OpenPanel;
use crate::playback::{Playback, PlaybackAction, PlaybackSpeed};
use crate::preferences::Preferences;
use crate::storage::Storage;
use crate::tab::{NextViewRequest, Tab};
use crate::view::{CellOverlay, Grid, GridCamera, Pointer};

fn last_changes(driver: &TestDriver) -> Vec<(&'static str, u32)> {
    fn of<C: Component>(driver: &TestDriver) -> (&'static str, u32) {
        let app = driver.app.world();
        (std::any::type_name::<C>(), app.try_query::<Ref<C>>().unwrap().single(app).unwrap().last_changed().get())
    }
    let all: [fn(&TestDriver) -> _; 14] = [
        of::<Tab>,
        of::<Playback>,
        of::<NextViewRequest>,
        of::<GridCamera>,
        of::<Pointer>,
        of::<Grid>,
        of::<CellOverlay>,
        of::<ToolState>,
        of::<Jobs>,
        of::<LatestNotice>,
        of::<OpenPanel>,
        of::<Preferences>,
        of::<Storage>,
        of::<WinitSettings>,
    ];
    all.map(|last_change| last_change(driver)).to_vec()
}

#[test]
fn while_nothing_happens_nothing_is_marked_changed_and_the_app_sleeps() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, Pattern::read(GLIDER.as_bytes()).unwrap());
        driver.move_to(driver.at_cell(1, 2)).type_text("+");
        for keys in ["", "p", "u", "g", "o", "c", "w", "t"] {
            driver.type_text(keys);
            // The list of tabs is written a moment later.
            driver.frames(SECOND);
            driver.until("it sleeps", |driver| driver.get::<WinitSettings>().focused_mode != UpdateMode::Continuous);
            let before = last_changes(&driver);
            driver.frames(40);
            let changed = Vec::from_iter(last_changes(&driver).into_iter().filter(|after| !before.contains(after)));
            assert_eq!(changed, [], "{timing:?} after {keys:?}");
        }
    }
}

#[test]
fn a_covered_window_does_not_spin_and_a_minimised_one_keeps_its_view() {
    let mut driver = TestDriver::open(GLIDER);
    let view = driver.camera().saved().to_string();
    let window = driver.window;
    driver.resize(UVec2::ZERO);
    assert_eq!(driver.camera().saved().to_string(), view);
    driver.resize(UVec2::new(1280, 720));
    assert_eq!(driver.camera().saved().to_string(), view);
    driver.send(PlaybackAction::SetSpeed(PlaybackSpeed::nearest(60.0))).act(PlaybackAction::Run);
    for occluded in [true, false] {
        driver.app.world_mut().write_message(bevy::window::WindowOccluded { window, occluded });
        driver.frames(2);
        assert_eq!(driver.get::<WinitSettings>().focused_mode == UpdateMode::Continuous, !occluded);
    }
}

#[test]
fn a_slow_run_sleeps_between_its_steps_and_loses_none() {
    let mut driver = TestDriver::open(GLIDER);
    driver.send(PlaybackAction::SetSpeed(PlaybackSpeed::nearest(1.0))).act(PlaybackAction::Run);
    driver.frames(SECOND);
    let before = driver.shown().generation;
    let mut frames_awake = 0;
    for _ in 0..3 * SECOND {
        driver.frames(1);
        frames_awake += u32::from(driver.get::<WinitSettings>().focused_mode == UpdateMode::Continuous);
    }
    assert_eq!((driver.shown().generation - before, frames_awake), (3, 0));

    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1)));
    driver.frames(5);
    assert_eq!(driver.shown().generation - before, 8);
}
