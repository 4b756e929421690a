use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::{UpdateMode, WinitSettings};

use super::driver::*;
use crate::app::action::*;
use crate::app::grid::Grid;
use crate::app::simulation::{Budget, Playback};
use crate::app::speed::Speed;
use crate::document::Opening;

#[test]
fn the_speed_is_the_same_at_any_frame_rate() {
    for (stop, frames_per_second) in [(0, 50), (7, 50), (7, 5), (11, 25)] {
        let mut driver = Driver::open("3o!");
        driver.act(TimeAction::SetSpeed(Speed::at_stop(stop)));
        driver.press(Key::Enter);
        driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * 50 / frames_per_second));
        let (before, rate) = (driver.universe().generation(), Speed::at_stop(stop).per_second());
        driver.frames(3 * frames_per_second);
        assert!(((driver.universe().generation() - before) as f64 - 3.0 * rate).abs() <= 1.0, "{rate}");
        assert!((driver.get::<Playback>().measured_rate.unwrap() / rate - 1.0).abs() < 0.1, "{rate}");
    }
}

#[test]
fn generations_that_did_not_fit_are_not_owed_for_ever() {
    let mut driver = Driver::open(GLIDER);
    driver.app.world_mut().resource_mut::<Budget>().per_frame = default();
    driver.act(TimeAction::SetSpeed(Speed::FASTEST));
    driver.press(Key::Enter);
    driver.act(TimeAction::SetSpeed(Speed::at_stop(0)));
    let generation = driver.universe().generation();
    driver.frames(10);
    assert!(generation > 8 && driver.universe().generation() <= generation + 1);
}

#[test]
fn keys_and_buttons_step_and_reset() {
    let mut driver = Driver::open(GLIDER);
    let start = driver.cells();
    driver.press(Key::Space);
    driver.type_text("+");
    driver.click("One generation");
    assert!(driver.shows("Generation 3") && driver.shows("Paused"));
    driver.click("Run or pause");
    driver.type_text("++-");
    assert_eq!(driver.get::<Playback>().speed.stop(), Speed::nearest(12.0).stop() + 1);
    driver.type_text("R");
    assert_eq!((driver.cells(), driver.universe().generation()), (start, 0));
    driver.click("Clear the world");
    assert!(driver.shows("Population 0"));
}

#[test]
fn the_first_launch_is_alive_and_paused_it_goes_idle() {
    let mut driver = Driver::start(Opening::Welcome(default()), UVec2::new(1280, 720));
    driver.frames(30);
    assert!(driver.shows("Drag to draw") && driver.universe().generation() > 3);
    assert_eq!(driver.get::<WinitSettings>().focused_mode, UpdateMode::Continuous);
    driver.press(Key::Enter);
    let version = driver.get::<Grid>().version;
    driver.frames(5);
    assert_ne!(driver.get::<WinitSettings>().focused_mode, UpdateMode::Continuous);
    assert_eq!(driver.get::<Grid>().version, version);
}

#[test]
fn coming_back_after_a_long_gap_causes_no_burst() {
    let mut driver = Driver::open("3o!");
    driver.act(TimeAction::SetSpeed(Speed::at_stop(12)));
    driver.press(Key::Enter);
    let before = driver.universe().generation();
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * 3000));
    driver.frames(1);
    assert!(driver.universe().generation() <= before + 1);
}

#[test]
fn a_glider_is_run_for_2_to_the_60_fitted_and_drawn_beside_and_the_run_is_scrubbed() {
    let mut driver = Driver::open(GLIDER);
    driver.click("Go to generation…");
    driver.type_text("2^60");
    driver.press(Key::Enter);
    driver.type_text("f");
    let far = 1 << 58;
    driver.click_at(driver.at_cell(far + 5, far + 7));
    assert!(driver.cells().contains(&(far + 5, far + 7)) && driver.shows("HashLife"));
    driver.type_text("b");
    assert_eq!((driver.universe().generation(), driver.cells().len()), ((1 << 60) - 1, 5));
    driver.click("Timeline");
    assert_eq!((driver.universe().generation(), driver.cells()[0]), (1 << 59, (far / 2 + 1, far / 2)));
    driver.frames(2);
    driver.click("Overview");
    assert!(driver.view().visible_cells().contains(crate::Point::new(far / 2, far / 2)));
}

#[test]
fn a_jump_shows_its_progress_and_can_be_called_off() {
    let mut driver = Driver::open("x = 3, y = 3, rule = B3/S23:T99\nbo$2bo$3o!");
    driver.app.world_mut().resource_mut::<Budget>().per_frame = default();
    driver.app.world_mut().write_message(Action::Time(TimeAction::GoTo(1 << 50)));
    driver.frames(30);
    assert!(driver.shows("Going to generation"));
    driver.click("Cancel or close");
    assert!(driver.document().jump().is_none() && (1..1 << 50).contains(&driver.universe().generation()));
}
