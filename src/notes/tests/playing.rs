use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_core::geometry::Point;

use super::{glider_with, notes, opened_with};
use crate::commands::Command;
use crate::preferences::Preferences;
use crate::presenting::FullScreen;
use crate::tests::driver::*;
use crate::view::ViewAction;

const TOUR: &str = r#"[[ POI X 0 Y 0 ZOOM 16 POISTOP "Start" POI X 10 Y 10 ZOOM 8 POIT 40 POISTOP "Later" ]]"#;

fn reduce_flashing(driver: &mut TestDriver) {
    driver.app.world_mut().resource_mut::<Preferences>().system_reduces_motion = true;
}

#[test]
fn places_that_are_far_apart_are_added_and_visited() {
    let far = Point::new(1 << 60, -(1 << 59));
    let mut driver = TestDriver::open(GLIDER);
    let home = driver.camera().middle_cell();
    for (name, cell) in [("Home", home), ("Away", far)] {
        driver.act(ViewAction::CentreOn(cell));
        driver.act(Command::AddPlace);
        driver.type_text(name);
        driver.press(Key::Enter);
    }
    assert_eq!(Vec::from_iter(notes(&driver).places.iter().map(|place| place.name.clone())), ["Home", "Away"]);
    driver.send(Command::PlayTour).frames(2);
    driver.until("it is home", |driver| driver.camera().middle_cell() == home);
    driver.until("it goes on by itself", |driver| driver.shows("2 of 2") && driver.camera().middle_cell() == far);
}

#[test]
fn a_tour_is_stepped_through_with_the_generation_of_each_place() {
    let mut driver = opened_with(TOUR);
    driver.act(crate::notes::GuideAction::Visit(0));
    driver.click("Next place");
    assert!(driver.shows("Later") && driver.shown().generation == 40);
    driver.press(Key::ArrowLeft);
    assert!(driver.shows("1 of 2"));
    driver.press(Key::Escape);
    assert!(!driver.shows("1 of 2"));
}

#[test]
fn a_file_stops_and_loops_at_the_very_generation() {
    let mut driver = opened_with("[[ AUTOSTART GPS 60 STEP 7 STOP 100 ]]");
    driver.until("it stops", |driver| driver.shows("asks to pause"));
    assert!(driver.shown().generation == 100 && !driver.tab().is_running());
    driver.press(Key::Enter);
    driver.until("it goes on when told to", |driver| driver.shown().generation > 100);

    let mut driver = opened_with("[[ AUTOSTART GPS 60 LOOP 10 ]]");
    let seen = Vec::from_iter((0..2 * SECOND).map(|_| {
        driver.frames(1);
        driver.shown().generation
    }));
    assert!(seen.iter().all(|&generation| generation <= 10) && !seen.is_sorted(), "{seen:?}");
}

#[test]
fn reduced_flashing_overrides_a_files_motion_and_its_colours_change_no_setting() {
    let mut driver = TestDriver::open(EMPTY);
    reduce_flashing(&mut driver);
    let own_theme = driver.get::<Preferences>().theme();
    driver.act(file("loud.rle", &glider_with("[[ AUTOSTART TRACK 1 1 THEME Fire COLOR BACKGROUND Red ]]")));
    let viewpoint = driver.camera().viewpoint;
    assert!(!driver.tab().is_running());
    driver.press(Key::Space);
    assert_eq!(driver.camera().viewpoint, viewpoint);
    assert_eq!(driver.get::<Preferences>().theme().name, own_theme.name);
}

#[test]
fn a_place_starts_the_world_unless_flashing_is_reduced() {
    for is_reduced in [false, true] {
        let mut driver = opened_with("[[ POI X 5 POIPLAY ]]");
        driver.app.world_mut().resource_mut::<Preferences>().system_reduces_motion = is_reduced;
        driver.send(crate::notes::GuideAction::Visit(0)).frames(3 * SECOND);
        assert_eq!(driver.tab().is_running(), !is_reduced);
    }
}

#[test]
fn full_screen_hides_the_interface_until_the_pointer_moves() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::FullScreen);
    driver.frames(SECOND);
    assert!(*driver.get::<FullScreen>() == FullScreen::On && !driver.shows("Patterns"));
    driver.move_to(Vec2::splat(300.0)).frames(5);
    assert!(driver.shows("Patterns"));
    driver.frames(4 * SECOND);
    assert!(!driver.shows("Patterns"));
    driver.click_at(Vec2::splat(200.0));
    driver.press(Key::Escape);
    assert_eq!((*driver.get::<FullScreen>(), driver.cells().len()), (FullScreen::Off, 5));
    assert!(driver.shows("Patterns"));
}

#[test]
fn a_link_to_show_plays_its_tour_with_no_interface() {
    let mut sender = opened_with(TOUR);
    sender.click("File");
    sender.fill_in("Site address", "http://a.example/");
    sender.copied(Command::Share);
    assert!(sender.shows("QR code") && !sender.shows("for a QR code"));
    let link = sender.copied(crate::files::ShareAction::LinkToShow);

    let mut receiver = TestDriver::open(EMPTY);
    receiver.send(paste(&link));
    receiver.until("the tour gets on", |driver| driver.shows("Later"));
    assert!(!receiver.shows("Patterns") && *receiver.get::<FullScreen>() == FullScreen::AtFirstTap);
}
