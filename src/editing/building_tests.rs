//! Building with no trial run.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::library;
use lifescope_core::soup::Soup;
use lifescope_world::document::StartupContents;

use super::EditAction;
use super::live_outcome::LiveOutcome;
use super::tool_state::ToolState;
use crate::commands::Command;
use crate::jobs::{JobKind, Jobs};
use crate::playback::PlaybackAction;
use crate::random::RandomAction;
use crate::rules::RuleAction;
use crate::tests::driver::*;
use crate::view::ViewAction;

fn pick_up(driver: &mut TestDriver, rle: &str, (x, y): (i128, i128)) {
    driver.act(ViewAction::Pinch {
        doublings: 2.0 - driver.camera().viewpoint.zoom() as f32,
        about: Vec2::new(640.0, 300.0),
    });
    driver.act(EditAction::PickUp(Pattern::read(rle.as_bytes()).unwrap().into()));
    let position = driver.at_cell(x, y);
    driver.move_to(position).settle();
}

fn press_with(driver: &mut TestDriver, held: Key, key: Key) {
    driver.key_event(held.clone(), ButtonState::Pressed, false).frames(1);
    driver.press(key);
    driver.key_event(held, ButtonState::Released, false).settle();
}

fn population_after(driver: &TestDriver, generations: u128) -> u128 {
    let mut universe = Pattern::from(driver.universe()).to_universe().unwrap();
    universe.advance(generations).unwrap();
    universe.population().to_u128().unwrap()
}

#[test]
fn an_eater_snaps_onto_a_stream_and_enter_places_it_and_then_runs() {
    let gun = library::find("gosper-glider-gun").unwrap().pattern.clone();
    let corner = gun.cells.bounds().unwrap().corner();
    let mut driver = TestDriver::start(StartupContents::Pattern(gun), UVec2::new(1280, 720));
    pick_up(&mut driver, "2o$obo$2bo$2b2o!", (corner.x + 44, corner.y + 23));
    driver.until("a verdict comes", |driver| driver.shows("Misses"));
    press_with(&mut driver, Key::Shift, Key::Enter);
    driver.until("it fits", |driver| driver.shows("are eaten and the eater recovers"));
    driver.press(Key::Enter);
    assert!(driver.cells().len() == 43 && !driver.tab().is_running());
    assert_eq!(population_after(&driver, 900), population_after(&driver, 3000));
    driver.press(Key::Enter);
    assert!(driver.tab().is_running());
}

#[test]
fn a_result_that_is_picked_comes_true_for_a_stamp_and_for_a_selection() {
    let mut driver = TestDriver::open(GLIDER);
    pick_up(&mut driver, "bo$o$3o!", (17, 1));
    driver.act(Command::MakeItWork);
    driver.click("a block");
    assert_eq!((driver.cells().len(), population_after(&driver, 500)), (10, 4));

    let area = lifescope_core::geometry::Rect { x: 5, y: -12, width: 30, height: 30 };
    driver.type_text("s");
    driver.drag(MouseButton::Left, driver.at_cell(area.x, area.y), driver.at_cell(area.last().x, area.last().y));
    assert!(driver.shows("at x 5, y -12"));
    driver.act(Command::MakeItWork);
    driver.click("nothing");
    assert_eq!((driver.cells().len(), population_after(&driver, 500)), (10, 0));
}

#[test]
fn the_pattern_in_hand_is_nudged_and_advanced_by_key() {
    let mut driver = TestDriver::open(EMPTY);
    pick_up(&mut driver, "3o!", (4, 4));
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowUp] {
        driver.press(key);
    }
    press_with(&mut driver, Key::Control, Key::Space);
    driver.press(Key::Enter);
    assert_eq!((driver.cells(), driver.shown().generation), (vec![(6, 2), (6, 3), (6, 4)], 0));
}

#[test]
fn clearing_from_afar_comes_near_enough_to_draw_and_panning_says_why() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(ViewAction::Zoom { doublings: -12.0, about: None });
    driver.drag(MouseButton::Left, Vec2::new(500.0, 300.0), Vec2::new(520.0, 300.0));
    assert!(driver.shows("dragging moves the view"));
    driver.act(Command::Clear);
    driver.click_at(Vec2::new(500.0, 300.0));
    assert!(driver.cells().len() == 1 && !driver.shows("dragging moves the view"));
}

#[test]
fn drawing_outside_a_board_is_no_edit_and_says_so() {
    let mut driver = TestDriver::open("x = 0, y = 0, rule = B3/S23:P10,10\n!");
    driver.dot(8, 0);
    assert!(driver.shows("outside the world") && (driver.shown().to_undo, driver.shown().to_redo) == (None, None));
}

#[test]
fn the_offer_of_a_patterns_rule_goes_with_the_pattern() {
    let mut driver = TestDriver::open(GLIDER);
    pick_up(&mut driver, "x = 2, y = 1, rule = B2/S\n2o!", (9, 9));
    assert!(driver.shows("made for another rule"));
    driver.act(Command::Cancel);
    assert!(!driver.shows("made for another rule"));
}

#[test]
fn a_glider_that_is_held_far_from_its_target_misses_only_so_far_and_then_hits() {
    for timing in [WorkTiming::AtOnce, WorkTiming::Threads] {
        let mut driver = TestDriver::timed(timing, Pattern::read(b"2o$2o302$321b2o$321b2o!").unwrap());
        driver.act(EditAction::PickUp(Pattern::read(GLIDER.as_bytes()).unwrap().into()));
        driver.app.world_mut().resource_mut::<ToolState>().carry_to(Point::new(21, 1));
        driver.until("a first look comes", |driver| driver.shows("Misses"));
        assert!(driver.shows("Misses so far"));
        driver.until("the hit is proved", |driver| driver.shows("Proved for all later generations"));
        assert!(driver.shows("Leaves nothing at generation 1,") && !driver.shows("so far"));

        driver.app.world_mut().resource_mut::<ToolState>().carry_to(Point::new(80, 1));
        driver.until("the miss is proved", |driver| driver.widgets().iter().any(|widget| widget.label == "Misses"));
    }
}

#[test]
fn no_outcome_is_asked_for_during_a_jump() {
    let mut driver = TestDriver::timed(WorkTiming::Threads, Pattern::default());
    driver.act(RandomAction::Fill { soup: Soup { percent: 50, seed: 1 }, side: Some(64), symmetry: default() });
    driver.act(RuleAction::Set("B2/S".parse().unwrap()));
    pick_up(&mut driver, "2o$2o!", (0, 0));
    driver.send(PlaybackAction::GoTo((1 << 50).into())).until("it jumps", |driver| driver.shown().jump.is_some());
    driver.frames(1);
    assert!(driver.get::<LiveOutcome>().outcome().is_none());
    driver.until("no look is under way", |driver| !driver.get::<Jobs>().has(JobKind::PredictPlacement));
    for _ in 0..20 {
        driver.frames(1);
        assert!(driver.shown().jump.is_some() && !driver.get::<Jobs>().has(JobKind::PredictPlacement));
    }
}
