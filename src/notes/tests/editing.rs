use bevy::input::keyboard::Key;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use lifescope_core::geometry::Point;
use lifescope_core::notes::AnnotationKind;

use super::{notes, opened_with};
use crate::commands::Command;
use crate::playback::PlaybackAction;
use crate::tests::driver::*;

/// With the cell that each is on now.
fn labels(driver: &TestDriver) -> Vec<(String, Point)> {
    let notes = notes(driver);
    let labels = notes.annotations.iter().filter_map(|annotation| {
        let AnnotationKind::Label(text) = &annotation.kind else { return None };
        Some((text.clone(), notes.seen_at(annotation, driver.shown().generation).anchor().cell()))
    });
    labels.collect()
}

fn label(text: &str, x: i128, y: i128) -> (String, Point) {
    (text.to_owned(), Point::new(x, y))
}

fn add_label(driver: &mut TestDriver, text: &str, x: i128, y: i128) {
    driver.act(Command::Label);
    driver.click_at(driver.at_cell(x, y));
    driver.type_text(text);
    driver.press(Key::Enter);
}

#[test]
fn a_label_is_added_dragged_changed_and_deleted_and_each_is_one_step_of_undo() {
    let mut driver = TestDriver::open(GLIDER);
    add_label(&mut driver, "Ship", 1, -3);
    driver.drag(MouseButton::Left, driver.at_cell(1, -3), driver.at_cell(6, -2));
    driver.press(Key::ArrowRight);
    driver.click("Change its words");
    driver.type_text("!");
    driver.click("Keep it");
    driver.press(Key::Delete);
    assert_eq!((labels(&driver), driver.cells().len()), (vec![], 5));
    for expected in [label("Ship!", 7, -2), label("Ship", 7, -2), label("Ship", 6, -2), label("Ship", 1, -3)] {
        driver.act(Command::Undo);
        assert_eq!(labels(&driver), [expected]);
    }
    driver.act(Command::Undo);
    assert!(notes(&driver).is_empty());
}

#[test]
fn every_label_takes_the_keyboard_however_long_its_click_lasts() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::Label);
    let clicks = [("One", -6, 3), ("Two", 0, 0), ("Three", 6, 1), ("Four", 12, 3)];
    for (text, x, frames) in clicks {
        driver.move_to(driver.at_cell(x, -3)).frames(60);
        driver.button(MouseButton::Left, bevy::input::ButtonState::Pressed).frames(frames);
        driver.button(MouseButton::Left, bevy::input::ButtonState::Released).frames(5);
        driver.type_text(text);
        driver.press(Key::Enter);
    }
    assert_eq!(labels(&driver), clicks.map(|(text, x, _)| label(text, x, -3)));
}

#[test]
fn an_arrow_and_an_outline_are_drawn_by_a_finger() {
    let mut driver = TestDriver::open(GLIDER);
    for (tool, y) in [(Command::Arrow, -4), (Command::Outline, 0)] {
        driver.act(tool);
        driver.touch(1, TouchPhase::Started, driver.at_cell(-5, y)).frames(20);
        driver.touch(1, TouchPhase::Moved, driver.at_cell(3, y + 2)).frames(20);
        driver.touch(1, TouchPhase::Ended, driver.at_cell(3, y + 2)).settle();
    }
    let notes = notes(&driver);
    let [arrow, outline] = &notes.annotations[..] else { panic!("{notes:?}") };
    assert_eq!((&arrow.kind, arrow.points[1].cell()), (&AnnotationKind::Arrow, Point::new(3, -2)));
    assert_eq!((&outline.kind, outline.points.len()), (&AnnotationKind::Outline, 5));
    assert_eq!(driver.cells().len(), 5);
}

#[test]
fn a_label_is_placed_by_keys_alone() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::Label);
    driver.act(Command::KeyCursor);
    driver.press(Key::Space);
    driver.type_text("Here");
    driver.press(Key::Enter);
    assert_eq!(labels(&driver), [("Here".to_owned(), driver.camera().middle_cell())]);
}

#[test]
fn a_label_follows_a_ship_and_is_there_on_the_next_visit() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(PlaybackAction::GoTo(8.into()));
    add_label(&mut driver, "Ship", 3, 0);
    driver.click("Follow the nearest spaceship");
    driver.act(PlaybackAction::GoTo(48.into()));
    assert_eq!(labels(&driver), [label("Ship", 13, 10)]);
    driver.frames(3 * SECOND);
    let mut driver = driver.relaunch();
    driver.act(PlaybackAction::GoTo(88.into()));
    assert_eq!(labels(&driver), [label("Ship", 23, 20)]);
}

#[test]
fn a_link_carries_notes() {
    let mut sender = opened_with(r#"[[ LABEL 1 -3 8 "<b>Ship</b>" POI X 4 ZOOM 8 "There" ]]"#);
    let link = sender.copied(Command::Share);
    let mut receiver = TestDriver::open(EMPTY);
    receiver.act(paste(&link));
    assert_eq!(labels(&receiver), [label("<b>Ship</b>", 1, -3)]);
    assert_eq!(notes(&receiver).places, notes(&sender).places);
}
