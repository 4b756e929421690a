use bevy::input::keyboard::Key;
use lifescope_core::geometry::Point;

use super::hover::HoveredObject;
use super::results::AnalysisResults;
use crate::commands::Command;
use crate::files::PlatformRequest;
use crate::jobs::{JobKind, Jobs};
use crate::playback::{PlaybackAction, PlaybackSpeed};
use crate::tests::driver::*;

#[test]
fn a_glider_is_named_identified_and_followed() {
    let mut driver = TestDriver::open(GLIDER);
    driver.move_to(driver.at_cell(1, 2)).frames(30);
    assert_eq!(driver.get::<HoveredObject>().object.as_ref().unwrap().identity.name, Some("Glider"));
    driver.type_text("i");
    assert!(driver.shows("c/4 diagonal") && driver.shows("xq4_153"));
    driver.click("Follow it");
    let place = driver.at_cell(0, 0);
    driver.act(PlaybackAction::GoTo((4 << 70).into()));
    assert!(driver.at_cell(1 << 70, 1 << 70).abs_diff_eq(place, 0.01));
}

#[test]
fn the_census_runs_a_world_until_it_settles_and_the_graph_goes_back() {
    let mut driver = TestDriver::open("b2o$2o$bo!");
    for label in ["Explore", "Census", "Settle and count"] {
        driver.click(label);
    }
    driver.settle();
    assert!(driver.shows("25 objects of 7 kinds"));
    driver.click("Glider");
    let census = &driver.component::<AnalysisResults>().census.as_ref().unwrap().census;
    let middle = driver.camera().middle_cell();
    assert!(census.rows[1].places.iter().any(|glider| glider.grown(2).contains(middle)));
    let settled = driver.universe().generation();
    driver.click("Graph");
    assert!(driver.document().log.samples().any(|sample| sample == (1104, 116.into())));
    driver.click("Population graph");
    assert!((settled / 3..2 * settled / 3).contains(&driver.universe().generation()));
}

#[test]
fn the_graph_is_saved_as_csv() {
    let mut driver = TestDriver::open(GLIDER);
    driver.press(Key::Space);
    driver.type_text("g");
    driver.click("Save as CSV…");
    let [PlatformRequest::SaveBytes { bytes, .. }] = &driver.requests[..] else { panic!() };
    assert_eq!(bytes, "generation,population\n0,5\n1,5\n");
}

#[test]
fn a_job_is_dropped_with_its_world() {
    for timing in REAL_TIMINGS {
        for start in [super::AnalysisAction::SettleAndCensus, super::AnalysisAction::Identify] {
            let mut driver = TestDriver::timed(timing, soup(400));
            driver.send(start).frames(3);
            let is_working = |driver: &TestDriver| {
                [JobKind::Settle, JobKind::Identify].map(|kind| driver.get::<Jobs>().has(kind)).contains(&true)
            };
            assert!(is_working(&driver), "the job should take many frames");
            driver.send(file("glider", GLIDER)).until("the glider opens", |driver| driver.shown().population == 5);
            driver.frames(1);
            assert!(!is_working(&driver));
            driver.settle();
            assert!(driver.shown().generation == 0 && driver.component::<AnalysisResults>().verdict.is_none());
        }
    }
}

#[test]
fn a_world_that_was_edited_while_it_was_waited_for_does_not_jump() {
    let mut driver = TestDriver::open("b2o$2o$bo!");
    driver.send(super::AnalysisAction::SettleAndCensus).send(Command::SelectAll).act(Command::Invert);
    assert!(driver.shown().generation == 0 && driver.shows("has changed meanwhile"));
}

#[test]
fn a_verdict_outlasts_a_run_but_not_an_edit_or_its_world() {
    let mut driver = TestDriver::open(GLIDER);
    driver.type_text("i");
    driver.press(Key::Space);
    assert!(driver.shows("c/4 diagonal") && !driver.shows("Out of date"));
    driver.click_at(driver.at_cell(-4, 0));
    assert!(driver.shows("Out of date") && !driver.shows("Follow it"));
    driver.act(file("row", "3o!"));
    driver.type_text("q");
    assert!(driver.shows("Identify the world") && !driver.shows("c/4 diagonal"));
}

#[test]
fn the_view_lets_go_of_a_spaceship_that_is_destroyed() {
    let mut driver = TestDriver::open("bo$2bo$3o19$21b2o$21b2o!");
    driver.move_to(driver.at_cell(1, 2)).type_text("j");
    driver.send(PlaybackAction::SetSpeed(PlaybackSpeed::nearest(60.0))).act(Command::Run);
    assert!(driver.camera().is_following());
    driver.until("the glider has crashed", |driver| driver.shown().generation > 400);
    assert!(!driver.camera().is_following() && driver.shows("spaceship is gone"));
    assert!((15..25).contains(&driver.camera().middle_cell().x));
}

#[test]
fn a_followed_spaceship_is_in_every_picture_at_any_speed_and_across_joins() {
    for (timing, rule) in [(WorkTiming::Threads, "B3/S23"), (WorkTiming::Workers, "B3/S23:T300,200")] {
        let rle = format!("x = 3, y = 3, rule = {rule}\n{GLIDER}");
        let mut driver = TestDriver::timed(timing, lifescope_core::format::Pattern::read(rle.as_bytes()).unwrap());
        driver.act(Command::Follow);
        driver.send(PlaybackAction::SetSpeed(PlaybackSpeed::nearest(1e4))).send(Command::Run);
        driver.until("it has flown far", |driver| {
            let around = lifescope_core::geometry::Rect::centred(9, 9).moved(driver.camera().middle_cell());
            let is_alive =
                |index: i128| driver.shown().cells.state(around.corner() + Point::new(index % 9, index / 9)) == Some(1);
            let is_on_a_join = driver.shown().bounds.is_some_and(|bounds| bounds.width > 3 || bounds.height > 3);
            assert!(is_on_a_join || (0..81).any(is_alive), "{rule} at {}", driver.shown().generation);
            driver.shown().generation > 10_000
        });
        assert!(driver.camera().is_following());
    }
}

#[test]
fn an_object_leads_back_to_the_generation_in_which_it_formed() {
    let mut driver = TestDriver::open("2o$o!");
    driver.press(Key::Tab);
    driver.settle();
    assert_eq!(driver.shown().generation, 30);
    let block = driver.at_cell(0, 0);
    driver.move_to(block).frames(2);
    driver.act(Command::Trace);
    assert!(driver.shown().generation == 1 && driver.shows("Block: formed at generation 1"));
    driver.act(Command::StepBack);
    assert!(driver.shows("forms in 1 generation"));
    driver.act(Command::Cancel);
    assert!(!driver.shows("forms in"));
}

#[test]
fn a_graph_draws_no_line_through_generations_that_it_has_not_seen() {
    use super::graph::curve;
    assert!(curve(&[[0.0, 6.0], [1e9, 8.0]]).is_empty());
    let blinking = Vec::from_iter((0..1000).map(|index| [f64::from(index) * 1001.0, f64::from(6 + index % 2 * 2)]));
    assert!(curve(&blinking).chunks(2).all(|stroke| (stroke[0][1], stroke[1][1]) == (6.0, 8.0)));
}

#[test]
fn a_world_that_has_run_past_its_end_is_dated_from_its_timeline() {
    let mut driver = TestDriver::open("6bo$2o$bo3b3o!");
    driver.act(PlaybackAction::GoTo(500.into()));
    driver.act(Command::Identify);
    assert!(driver.shows("Dies at generation 130"));

    let mut driver = TestDriver::open("b2o$2o$bo!");
    driver.act(PlaybackAction::GoTo(2000.into()));
    driver.act(Command::Identify);
    assert!(driver.shows("Settles at generation 1,103"));
    driver.act(Command::SelectAll);
    driver.act(Command::Identify);
    assert!(driver.shows("Settles by generation 2,000"));
}

#[test]
fn a_run_has_its_graph_after_a_reload() {
    let mut driver = TestDriver::open("b2o$2o!");
    driver.dot(1, 2);
    driver.act(PlaybackAction::GoTo(1200.into()));
    driver.close_window().until("it has saved and quit", |driver| driver.has_quit());
    let mut driver = driver.relaunch();
    driver.type_text("g");
    driver.until("the graph is filled in", |driver| driver.document().log.samples().count() == 1201);
    let samples = Vec::from_iter(driver.document().log.samples());
    assert_eq!([samples[0], samples[1103]], [(0, 5.into()), (1103, 116.into())]);
}

#[test]
fn an_object_is_traced_from_the_panel_and_from_a_selection_that_is_off_centre() {
    for selects in [false, true] {
        let mut driver = TestDriver::open("2o$o!");
        driver.press(Key::Tab);
        if selects {
            driver.act(Command::Select);
            driver.drag(bevy::input::mouse::MouseButton::Left, driver.at_cell(-2, -2), driver.at_cell(12, 6));
        }
        driver.click("Explore");
        driver.click("Where did this come from?");
        assert!(driver.shows("Block: formed at generation 1"), "selects: {selects}");
    }
}
