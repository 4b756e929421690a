use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::*;
use crate::app::action::*;
use crate::app::exchange::{Incoming, Request};

fn drag(driver: &mut Driver, (x0, y0): (i128, i128), (x1, y1): (i128, i128)) {
    driver.drag(MouseButton::Left, driver.at_cell(x0, y0), driver.at_cell(x1, y1));
}

#[test]
fn a_selection_is_dragged_nudged_cut_and_pasted_and_all_of_it_undone() {
    let mut driver = Driver::open(GLIDER);
    let start = driver.cells();
    let moved = |dx, dy| start.iter().map(|&(x, y)| (x + dx, y + dy)).collect::<Vec<_>>();
    driver.type_text("s");
    drag(&mut driver, (-1, -1), (3, 3));
    drag(&mut driver, (1, 1), (6, 2));
    driver.press(Key::ArrowUp);
    assert_eq!(driver.cells(), moved(5, 0));

    let Request::Copy { text, .. } = driver.request(FileAction::Cut) else { panic!() };
    assert!(text.ends_with("bo$2bo$3o!\n") && driver.cells().is_empty());
    driver.act(FileAction::Open(Incoming::Pasted(text)));
    driver.click_at(driver.at_cell(-4, 3));
    assert_eq!(driver.cells(), moved(-5, 2));

    driver.chord(&[Key::Control], "zzzz");
    assert_eq!(driver.cells(), start);
    driver.chord(&[Key::Control, Key::Shift], "ZZ");
    assert_eq!(driver.cells(), moved(5, 0));
}

#[test]
fn shapes_are_drawn_on_release_and_a_double_click_selects_one() {
    let mut driver = Driver::open(EMPTY);
    driver.click("More tools");
    driver.click("Rectangle");
    drag(&mut driver, (0, 0), (4, 3));
    drag(&mut driver, (-8, -4), (-7, -3));
    driver.type_text("4");
    driver.click_at(driver.at_cell(2, 2));
    assert_eq!(driver.cells().len(), 20 + 4);
    driver.click_at(driver.at_cell(-3, 0));
    assert!(driver.shows("area is open"));

    driver.type_text("s");
    (0..2).for_each(|_| driver.click_at(driver.at_cell(2, 2)));
    driver.key_event(Key::Shift, bevy::input::ButtonState::Pressed, false).press(Key::Delete);
    assert_eq!(driver.cells().len(), 20);
}

#[test]
fn a_stamp_from_another_rule_offers_to_switch_and_a_selection_goes_on_the_shelf() {
    let mut driver = Driver::open("x = 3, y = 3, rule = HighLife\nbo$2bo$3o!");
    driver.chord(&[Key::Control], "a");
    driver.act(HandAction::Shelve);
    driver.click("Patterns");
    assert!(driver.shows("My shelf"));
    driver.fill_in("Search the patterns", "p15");
    driver.click("Pentadecathlon");
    driver.click("Switch");
    driver.click_at(driver.at_cell(0, -6));
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23", 17));
}
