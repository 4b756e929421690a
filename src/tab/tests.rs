//! Which worlds are the person's own.

use bevy::prelude::*;
use lifescope_core::library;
use lifescope_core::soup::Soup;

use super::{DocumentOrigin, OpenDocument};
use crate::commands::Command;
use crate::playback::PlaybackAction;
use crate::random::RandomAction;
use crate::tests::driver::*;

fn pulsar() -> OpenDocument {
    OpenDocument::pattern(library::find("pulsar").unwrap().pattern.clone(), DocumentOrigin::Preset)
}

fn on_welcome_scene() -> TestDriver {
    TestDriver::launch(&default(), default())
}

/// Of the gallery's worlds once every tab has closed, in rising order.
fn populations_kept(mut driver: TestDriver) -> Vec<usize> {
    for _ in driver.tab_names() {
        driver.act(Command::CloseTab);
    }
    let worlds = driver.relaunch().disk.borrow().worlds();
    let mut populations = Vec::from_iter(worlds.iter().map(|world| world.present.cells.states().count()));
    populations.sort();
    populations
}

#[test]
fn a_pattern_in_hand_opens_as_it_is_held_and_is_kept() {
    let mut driver = on_welcome_scene();
    driver.act(paste("5o$o!"));
    driver.act(Command::TurnRight);
    driver.act(Command::OpenStamp);
    let bounds = driver.shown().bounds.unwrap();
    assert_eq!((bounds.width, bounds.height), (2, 5));
    driver.act(pulsar());
    assert_eq!(driver.tab_names().len(), 2);
    assert_eq!(populations_kept(driver), [6]);
}

#[test]
fn a_pattern_in_hand_opens_in_the_phase_that_it_has_reached() {
    let mut driver = on_welcome_scene();
    driver.act(paste("3o!"));
    driver.act(Command::Advance);
    driver.act(Command::OpenStamp);
    assert_eq!(driver.shown().bounds.unwrap().height, 3);
}

#[test]
fn only_a_built_in_pattern_or_a_link_that_is_unchanged_goes_unkept() {
    let mut driver = TestDriver::open("7o!");
    driver.act(pulsar());
    driver.act(PlaybackAction::GoTo(3.into()));
    driver.act(paste("#glider"));
    driver.act(file("row.rle", "9o!"));
    driver.act(RandomAction::Fill { soup: Soup { percent: 100, seed: 1 }, side: Some(4), symmetry: default() });
    driver.act(Command::Clear);
    assert_eq!(driver.tab_names().len(), 1, "none was the person's own, so each gave up the tab");
    assert_eq!(populations_kept(driver), [7, 9, 16]);
}

#[test]
fn a_file_that_is_opened_again_and_again_is_in_the_gallery_once() {
    let mut driver = TestDriver::open(EMPTY);
    for text in ["9o!", "4ob5o!", "9o!", "9o!"] {
        driver.act(file("row.rle", text));
    }
    assert_eq!(populations_kept(driver), [9, 9]);
}

#[test]
fn an_empty_world_is_kept_for_a_rule_table_of_its_own() {
    let mut driver = TestDriver::open(EMPTY);
    driver.click("Rules");
    driver.click("Editor");
    driver.click("Family of rules");
    driver.click("Rule table");
    driver.act(Command::NewTab);
    assert_eq!(populations_kept(driver), [0]);
}
