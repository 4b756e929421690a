//! Building circuits from parts, with no trial run.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lifescope_analysis::Route;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::library;

use super::held_part::HeldPart;
use super::{EditAction, ToolState};
use crate::commands::Command;
use crate::tests::driver::*;
use crate::view::ViewAction;

const SNARK_CELLS: usize = 49;

/// Two points a cell, with this cell in the middle.
fn look_at(driver: &mut TestDriver, cell: Point) {
    driver.act(ViewAction::Zoom { doublings: 1.0 - driver.camera().viewpoint.zoom() as f32, about: None });
    driver.act(ViewAction::CentreOn(cell));
}

fn hold(driver: &mut TestDriver, slug: &str, cell: Point) {
    look_at(driver, cell);
    driver.act(EditAction::PickUp(library::find(slug).unwrap().pattern.clone().into()));
    point_at(driver, cell);
}

/// Rests there, so that the stamp stays when the pointer leaves for a button.
fn point_at(driver: &mut TestDriver, cell: Point) {
    let position = driver.at_cell(cell.x, cell.y);
    driver.move_to(position).frames(30);
}

fn cells_after(driver: &TestDriver, generations: u128) -> Vec<Point> {
    let mut universe = Pattern::from(driver.universe()).to_universe().unwrap();
    universe.advance(generations).unwrap();
    Pattern::from(&universe).live_cells().collect()
}

#[test]
fn a_glider_is_sent_round_four_snarks_with_no_trial_run() {
    let mut driver = TestDriver::open(GLIDER);
    let mut snarks = Vec::new();
    // The corners of a diamond, as they might be judged by eye.
    for (x, y, way_out) in
        [(32, 27, "down left"), (-24, 84, "up left"), (-82, 30, "up right"), (-27, -24, "down right, round a loop")]
    {
        let before = driver.cells();
        hold(&mut driver, "snark", Point::new(x, y));
        driver.click("Make it work");
        assert!(driver.shows("Turns the glider"), "{way_out}");
        driver.click(way_out);
        let mut placed = driver.cells();
        placed.retain(|cell| !before.contains(cell));
        assert_eq!(placed.len(), SNARK_CELLS);
        snarks.push(Vec::from_iter(placed.into_iter().map(|(x, y)| Point::new(x, y))));
    }
    assert_eq!(driver.shown().generation, 0);

    // Each Snark is disturbed in its turn, and then the world is as it began.
    let start = cells_after(&driver, 0);
    let mut universe = Pattern::from(driver.universe()).to_universe().unwrap();
    let mut visits = Vec::new();
    let comes_round = (0..2000).any(|_| {
        universe.advance(1).unwrap();
        visits.extend(snarks.iter().position(|snark| snark.iter().any(|&cell| universe.state(cell) == 0)));
        Pattern::from(&universe).live_cells().eq(start.iter().copied())
    });
    visits.dedup();
    assert!(comes_round);
    assert_eq!(visits, [0, 1, 2, 3]);
}

#[test]
fn the_ways_in_and_out_follow_the_part_in_hand_as_it_is_turned_and_flipped() {
    let mut driver = TestDriver::open(EMPTY);
    let aim = Point::new(7, -4);
    hold(&mut driver, "snark", aim);
    let mut headings = Vec::new();
    for command in [Command::TurnRight, Command::FlipAcross, Command::TurnRight] {
        driver.act(command);
        let [Route { way_in, ways_out, .. }] = &driver.get::<HeldPart>().routes().to_vec()[..] else { panic!() };
        headings.push(way_in.glider().unwrap().heading);

        driver.act(Command::Place);
        let cells = cells_after(&driver, 0).into_iter().chain(way_in.cells().into_iter().map(|cell| aim + cell));
        let cells = lifescope_core::engine::Cells::from_points(cells).unwrap();
        let mut universe = Pattern { cells, ..default() }.to_universe().unwrap();
        universe.advance((ways_out[0].delay + 100).into()).unwrap();
        let flown = ways_out[0].signal.glider().unwrap().after(100);
        assert!(flown.cells().iter().all(|&cell| universe.state(aim + cell) == 1));
        driver.act(Command::Undo);
    }
    assert!(headings[0] != headings[1] && headings[1] != headings[2]);
    driver.act(Command::Cancel);
    assert!(driver.get::<HeldPart>().routes().is_empty());
}

#[test]
fn the_button_stays_put_as_the_verdict_changes() {
    for size in [UVec2::new(1280, 720), UVec2::new(400, 800)] {
        let mut driver = TestDriver::open(GLIDER);
        driver.resize(size);
        hold(&mut driver, "block", Point::new(30, 10));
        driver.until("a miss is proved", |driver| driver.shows("Proved"));
        let button = driver.widget("Make it work").rect();
        let position = driver.at_cell(12, 12);
        driver.move_to(position).until("a longer verdict is proved", |driver| {
            assert_eq!(driver.widget("Make it work").rect(), button);
            driver.shows("a glider. Proved")
        });
        driver.frames(2);
        assert_eq!(driver.widget("Make it work").rect(), button);
    }
}

/// As a hand does, in small steps, on a machine that takes half a second for each frame.
fn slide_to_button(driver: &mut TestDriver, from: Vec2, to: Vec2) {
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME * SECOND / 2));
    for step in 1..=12 {
        driver.move_to(from.lerp(to, step as f32 / 12.0)).frames(1);
    }
    driver.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    driver.frames(3);
}

#[test]
fn a_part_that_has_snapped_is_placed_there_by_a_pointer_that_slides_to_the_button() {
    let gun = library::find("gosper-glider-gun").unwrap().pattern.clone();
    let mut driver = TestDriver::timed(WorkTiming::AtOnce, gun);
    let later = cells_after(&driver, 120);
    let cell = *later.iter().max_by_key(|cell| cell.y).unwrap();
    hold(&mut driver, "eater-1", cell);
    driver.act(Command::MakeItWork);
    driver.until("it has snapped", |driver| driver.shows("Place it"));
    let snapped = driver.get::<ToolState>().aim.cell();
    let from = driver.at_cell(cell.x, cell.y);
    let button = driver.widget("Place it").rect().center();
    slide_to_button(&mut driver, from, button);
    assert_eq!(driver.get::<ToolState>().aim.cell(), snapped);
    driver.until("it can be placed", |driver| driver.shows("Place it"));
    driver.click("Place it");
    assert_eq!(cells_after(&driver, 600).len(), cells_after(&driver, 900).len());
}

#[test]
fn a_stream_that_is_too_fast_for_a_part_is_refused_with_the_reason() {
    let gun = library::find("gosper-glider-gun").unwrap().pattern.clone();
    let corner = gun.cells.bounds().unwrap().corner();
    let mut driver = TestDriver::timed(WorkTiming::AtOnce, gun);
    hold(&mut driver, "snark", corner + Point::new(70, 55));
    driver.act(Command::MakeItWork);
    assert!(driver.shows("30 generations apart, and this part needs 43"));
}
