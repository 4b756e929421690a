use std::cell::RefCell;
use std::rc::Rc;

use bevy::input::keyboard::Key;
use lifescope_core::format::Pattern;
use lifescope_world::store::testing::MockDisk;

use super::search::{SoupSearchAction, SoupSearchState};
use crate::commands::Command;
use crate::panel::{Panel, PanelAction};
use crate::playback::PlaybackAction;
use crate::rules::RuleAction;
use crate::storage::Storage;
use crate::tests::driver::*;

/// The world as a program that uses the library would have it.
fn as_documented(driver: &TestDriver) -> crate::Pattern {
    let text = Pattern::from(driver.universe()).write(crate::Format::Rle).unwrap();
    crate::Pattern::read(text.as_bytes()).unwrap()
}

#[test]
fn a_stamp_from_another_rule_offers_to_switch_and_a_selection_goes_on_the_shelf() {
    let mut driver = TestDriver::open("x = 3, y = 3, rule = HighLife\nbo$2bo$3o!");
    driver.chord(&[Key::Control], "a");
    driver.act(Command::Shelve);
    driver.click("Patterns");
    assert!(driver.shows("My shelf"));
    driver.fill_in("Search the patterns", "p15");
    driver.click("Pentadecathlon");
    driver.click("Switch");
    driver.click_at(driver.at_cell(0, -6));
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B3/S23", 17));
}

#[test]
fn a_stamp_from_another_rule_can_be_opened_by_itself_which_leaves_the_world_alone() {
    let mut driver = TestDriver::open("x = 3, y = 3, rule = HighLife\nbo$2bo$3o!");
    driver.dot(9, 9);
    driver.click("Patterns");
    driver.fill_in("Search the patterns", "p15");
    driver.click("Pentadecathlon");
    driver.click("Open it");
    assert_eq!((driver.rule().as_str(), driver.cells().len(), driver.tab_names().len()), ("B3/S23", 12, 2));
}

#[test]
fn of_two_tiles_with_one_name_only_the_one_in_hand_is_marked() {
    let mut driver = TestDriver::open("2o$2o!");
    for command in [Command::SelectAll, Command::Shelve, Command::Patterns] {
        driver.act(command);
    }
    driver.click("Block");
    let marks = |driver: &mut TestDriver| {
        let blocks = driver.widgets().into_iter().filter(|tile| tile.label == "Block" && tile.takes_input);
        Vec::from_iter(blocks.map(|tile| tile.is_selected))
            .into_iter()
            .fold((0, 0), |(all, marked), is| (all + 1, marked + u8::from(is)))
    };
    assert_eq!(marks(&mut driver), (2, 1));
    driver.press(Key::Escape);
    assert_eq!(marks(&mut driver), (2, 0));
}

const MOVE: &str = "x = 0, y = 0, rule = B368/S245\n!";
const ITS_SHIP: &str = "Period 7, c/7 diagonal";

fn soups_run(driver: &TestDriver) -> u64 {
    driver.get::<SoupSearchState>().listing.iter().flatten().map(|listing| listing.search.soups_run()).sum()
}

/// As the store has them, before the search goes on. It is then paused.
fn soups_on_opening_the_panel(driver: &mut TestDriver) -> u64 {
    driver.send(PanelAction::Open(Panel::Patterns));
    while driver.get::<SoupSearchState>().listing.is_none() {
        driver.frames(1);
    }
    let soups = soups_run(driver);
    driver.act(SoupSearchAction::Pause);
    soups
}

fn click_row(driver: &mut TestDriver, start: &str) {
    let is_it = |label: &String| label.starts_with(start) && label.ends_with(ITS_SHIP);
    let label = driver.widgets().into_iter().map(|widget| widget.label).find(is_it).unwrap();
    driver.click(&label);
}

#[test]
fn a_find_can_be_placed_opens_its_soup_and_is_there_on_the_next_visit() {
    let mut driver = TestDriver::open(MOVE);
    driver.click("Patterns");
    driver.until("a spaceship is found", |driver| driver.shows(ITS_SHIP));
    driver.act(SoupSearchAction::Pause);
    click_row(&mut driver, "Spaceship");
    driver.click_at(driver.at_cell(0, 0));
    let placed = as_documented(&driver).identify().unwrap();
    assert_eq!(placed.describe(), format!("Spaceship, {}", ITS_SHIP.to_lowercase()));

    click_row(&mut driver, "Soup of");
    let ash = as_documented(&driver).settled().unwrap().unwrap().census().unwrap();
    assert!(ash.rows.iter().any(|row| row.identity.apgcode == placed.apgcode) && driver.tab_names().len() == 2);

    let soups = soups_run(&driver);
    let mut driver = driver.relaunch();
    assert_eq!(soups_on_opening_the_panel(&mut driver), soups);
    assert!(driver.shows(ITS_SHIP));
}

#[test]
fn a_window_that_is_behind_with_a_search_takes_up_the_other_windows_finds() {
    let mut behind = TestDriver::open(MOVE);
    assert_eq!(soups_on_opening_the_panel(&mut behind), 0);
    let further = MockDisk::of_fixture("store-v2-finds").entries.into_iter();
    behind.disk.borrow_mut().entries.extend(further.filter(|(name, _)| name.starts_with("finds-")));
    behind.send(SoupSearchAction::Start).until("soups are run", |driver| soups_run(driver) > 0);
    behind.send(SoupSearchAction::Pause).until("it has caught up", |driver| soups_run(driver) == 59_579);
    assert_eq!(behind.get::<SoupSearchState>().progress(), None, "it stays paused");
    let mut later = TestDriver::launch_with(&behind.disk, MOVE);
    assert_eq!(soups_on_opening_the_panel(&mut later), 59_579);
}

#[test]
fn the_search_waits_for_a_world_that_is_behind_and_ends_with_its_rule() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, Pattern::read(ENDLESS_TRIP.as_bytes()).unwrap());
        driver.click("Patterns");
        driver.until("it offers to search Life", |driver| driver.shows("Try random soups"));
        driver.send(PlaybackAction::GoTo((1 << 64).into())).frames(5);
        driver.send(SoupSearchAction::Start).frames(60);
        assert_eq!((soups_run(&driver), driver.get::<SoupSearchState>().progress()), (0, Some(0.0)));
        driver.send(Command::Cancel).until("soups are run", |driver| soups_run(driver) > 0);
        driver.send(RuleAction::Set("B2/S".parse().unwrap()));
        driver.until("it says that the rule explodes", |driver| driver.shows("This rule explodes"));
        assert!(!driver.shows("Block: "));
    }
}

/// What people have stored must open for ever: add fixtures, and never change one.
#[test]
fn stored_finds_open_whole_and_damaged_ones_are_set_aside() {
    let looking_at = |disk: MockDisk| {
        let mut driver = TestDriver::launch(&Rc::new(RefCell::new(disk)), Default::default());
        driver.act(file("move.rle", MOVE));
        soups_on_opening_the_panel(&mut driver);
        driver.settle();
        driver
    };
    let mut disk = MockDisk::of_fixture("store-v2-finds");
    let mut driver = looking_at(disk.clone());
    assert_eq!(soups_run(&driver), 59_579);
    assert_eq!(driver.get::<Storage>().store.rules()[0].1.name, "Sparks");
    click_row(&mut driver, "Soup of");
    let ash = as_documented(&driver).settled().unwrap().unwrap().census().unwrap();
    assert!(ash.rows.iter().any(|row| row.identity.speed().as_deref() == Some("c/7 diagonal")));

    for (_, bytes) in disk.entries.iter_mut().filter(|(name, _)| name.starts_with("finds-")) {
        *bytes = bytes[..99].to_vec().into();
    }
    let driver = looking_at(disk);
    assert!(
        soups_run(&driver) == 0
            && driver.disk.borrow().entries.keys().any(|name| name.starts_with("finds-") && name.contains("set-aside"))
    );
}

#[test]
fn a_5s_list_is_browsed_and_searched_without_filling_the_gallery() {
    let filler = (5..40).map(|period| format!("3, B3/S23, 2, 0, {period}, 3o!\n"));
    let list = String::from_iter(filler) + "5, B36/S23, 1, 1, 4, bo$2bo$3o!\n5, oops\n";
    let mut driver = TestDriver::open("o!");
    driver.act(file("ships.sss.txt", &list));
    assert!(driver.shows("1 to 12 of 36") && driver.shows("first line 37"));
    driver.click("Next");
    assert!(driver.shows("13 to 24 of 36"));
    driver.fill_in("Search the list", "diagonal");
    driver.click("c/4 diagonal");
    assert_eq!((driver.rule().as_str(), driver.cells().len()), ("B36/S23", 5));
    assert!(driver.gallery().len() <= 1);
    driver.click("Patterns");
    driver.click("5S list: Close");
    assert!(driver.shows("Scenes"));
}
