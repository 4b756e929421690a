use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{UpdateMode, WinitSettings};
use lifescope_core::format::Pattern;
use lifescope_world::document::StartupContents;

use super::{Playback, PlaybackAction, PlaybackSpeed};
use crate::tests::driver::*;
use crate::view::Grid;

#[test]
fn the_speed_is_the_same_at_any_frame_rate() {
    for (stop, frames_per_second) in [(0, 50), (7, 50), (7, 5), (11, 25)] {
        let mut driver = TestDriver::open("3o!");
        driver.act(PlaybackAction::SetSpeed(PlaybackSpeed::at_stop(stop)));
        driver.press(Key::Enter);
        driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * 50 / frames_per_second));
        let before = driver.universe().generation();
        let rate = PlaybackSpeed::at_stop(stop).per_second();
        driver.frames(3 * frames_per_second);
        assert!(((driver.universe().generation() - before) as f64 - 3.0 * rate).abs() <= 1.0, "{rate}");
        assert!((driver.component::<Playback>().measured_rate.unwrap() / rate - 1.0).abs() < 0.1, "{rate}");
    }
}

#[test]
fn generations_that_did_not_fit_are_not_owed_for_ever() {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::read(ENDLESS_TRIP.as_bytes()).unwrap());
    driver.act(PlaybackAction::SetSpeed(PlaybackSpeed::FASTEST));
    driver.press(Key::Enter);
    driver.act(PlaybackAction::SetSpeed(PlaybackSpeed::at_stop(0)));
    driver.until("the worker has heard of the new speed", |driver| !driver.shown().has_work);
    let generation = driver.shown().generation;
    driver.frames(10);
    assert!(generation > 8 && driver.shown().generation <= generation + 1);
}

#[test]
fn keys_and_buttons_step_and_reset() {
    let mut driver = TestDriver::open(GLIDER);
    let start = driver.cells();
    driver.press(Key::Space);
    driver.type_text("+");
    driver.click("One generation");
    assert!(driver.shows("Generation 3") && driver.shows("Paused"));
    driver.click("Run or pause");
    driver.type_text("++-");
    assert_eq!(driver.component::<Playback>().speed.stop(), PlaybackSpeed::nearest(12.0).stop() + 1);
    driver.type_text("R");
    assert_eq!((driver.cells(), driver.universe().generation()), (start, 0));
    driver.click("Clear the world");
    assert!(driver.shows("Population 0"));
}

#[test]
fn the_first_launch_is_alive_and_paused_it_goes_idle() {
    let mut driver = TestDriver::start(StartupContents::Welcome(default()), UVec2::new(1280, 720));
    driver.frames(30);
    assert!(driver.shows("Drag to draw") && driver.universe().generation() > 3);
    driver.press(Key::Enter);
    let version = driver.get::<Grid>().version;
    driver.frames(5);
    assert_ne!(driver.get::<WinitSettings>().focused_mode, UpdateMode::Continuous);
    assert_eq!(driver.get::<Grid>().version, version);
}

#[test]
fn coming_back_after_a_long_gap_causes_no_burst() {
    let mut driver = TestDriver::open("3o!");
    driver.act(PlaybackAction::SetSpeed(PlaybackSpeed::at_stop(12)));
    driver.press(Key::Enter);
    let before = driver.universe().generation();
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * 3000));
    driver.frames(1);
    assert!(driver.universe().generation() <= before + 1);
}

#[test]
fn a_glider_is_run_for_2_to_the_60_fitted_and_drawn_beside_and_the_run_is_scrubbed() {
    let mut driver = TestDriver::open(GLIDER);
    driver.click("Go to generation…");
    driver.type_text("2^60");
    driver.press(Key::Enter);
    driver.type_text("f");
    let far = 1 << 58;
    driver.click_at(driver.at_cell(far + 5, far + 7));
    assert!(driver.cells().contains(&(far + 5, far + 7)) && driver.shown().engine.name() == "HashLife");
    driver.type_text("b");
    assert_eq!((driver.universe().generation(), driver.cells().len()), ((1 << 60) - 1, 5));
    driver.click("Timeline");
    assert_eq!((driver.universe().generation(), driver.cells()[0]), (1 << 59, (far / 2 + 1, far / 2)));
    driver.frames(2);
    driver.click("Overview");
    assert!(driver.camera().visible_cells().contains(lifescope_core::geometry::Point::new(far / 2, far / 2)));
}

#[test]
fn a_jump_shows_its_progress_and_can_be_called_off() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, Pattern::read(ENDLESS_TRIP.as_bytes()).unwrap());
        driver
            .send(PlaybackAction::GoTo((1 << 50).into()))
            .until("it shows", |driver| driver.shows("Going to generation"));
        driver.frames(2);
        driver.click("Cancel or close");
        assert!(driver.shown().jump.is_none() && (1..1 << 50).contains(&driver.shown().generation));
    }
}

#[test]
fn no_step_follows_a_reset_at_top_speed() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, soup(300));
        driver.send(PlaybackAction::SetSpeed(PlaybackSpeed::FASTEST)).send(PlaybackAction::Run);
        driver.until("it runs", |driver| driver.shown().generation > 50);
        driver.act(PlaybackAction::Reset);
        assert_eq!((driver.shown().generation, driver.tab().is_running()), (0, false));
    }
}

#[test]
fn a_scene_opens_running_at_a_speed_that_goes_with_it() {
    use crate::tab::{DocumentOrigin, OpenDocument};
    let open = |slug: &str| {
        OpenDocument::pattern(lifescope_core::library::find(slug).unwrap().pattern.clone(), DocumentOrigin::Preset)
    };
    let mut driver = TestDriver::open(EMPTY);
    let usual = driver.component::<Playback>().speed;
    driver.act(open("armada"));
    assert!(driver.tab().is_running() && driver.component::<Playback>().speed.per_second() > 1000.0);
    driver.act(open("glider"));
    assert!(!driver.tab().is_running() && driver.component::<Playback>().speed == usual);
}

#[test]
fn a_reversible_world_runs_back_below_zero_and_turns_round() {
    let mut driver = TestDriver::open("x = 1, y = 1, rule = BBM\no!");
    driver.click("One generation back");
    assert!(driver.shows("Generation −1") && driver.cells() == [(-1, -1)]);
    driver.click("Run backwards");
    driver.until("it is far back", |driver| driver.cells()[0].0 < -9);
    driver.click("Run backwards");
    let paused_at = driver.cells();
    driver.frames(20);
    assert!(!driver.tab().is_running() && driver.cells() == paused_at && driver.shows("Timeline"));
    driver.click("Run backwards");
    driver.act(PlaybackAction::Pause);
    driver.press(Key::Enter);
    driver.until("it is past the start", |driver| driver.cells()[0].0 > 2);

    let mut driver = TestDriver::open("3o!");
    driver.act(PlaybackAction::RunBackwards);
    assert!(!driver.tab().is_running() && driver.shows("cannot run backwards"));
}
