mod failures;
mod model;
mod recovery;
mod windows;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_core::geometry::Point;
use lifescope_core::library;
use lifescope_core::soup::Soup;
use lifescope_host::job::IncomingData;

use crate::PlatformInfo;
use crate::commands::Command;
use crate::editing::PointerAction;
use crate::files::{FileAction, PlatformRequest};
use crate::playback::PlaybackAction;
use crate::preferences::Preferences;
use crate::random::RandomAction;
use crate::rules::RuleAction;
use crate::storage::Storage;
use crate::tab::{DocumentOrigin, OpenDocument, TargetTab};
use crate::tests::driver::*;

fn preset(index: usize) -> OpenDocument {
    OpenDocument::pattern(library::presets()[index].pattern.clone(), DocumentOrigin::Preset)
}

fn link(fragment: &str) -> FileAction {
    FileAction::Open(IncomingData::Fragment(fragment.to_owned()))
}

/// As the page is reloaded.
fn reload(driver: &TestDriver, has_other_windows: bool) -> TestDriver {
    let own_tabs = driver.get::<Storage>().tabs.clone();
    let seed = driver.get::<bevy::diagnostic::FrameCount>().0.into();
    TestDriver::launch(&driver.disk, PlatformInfo { own_tabs, has_other_windows, seed, ..default() })
}

#[test]
fn the_world_rule_view_and_settings_come_back() {
    let mut first = TestDriver::launch(&default(), default());
    first.frames(SECOND);
    assert!(first.disk.borrow().entries.is_empty(), "the welcome scene is not the person's work");
    first.act(RuleAction::Set("HighLife".parse().unwrap()));
    first.press(Key::Enter);
    first.type_text("l[");
    first.frames(SECOND);
    let second = TestDriver::launch(&first.disk, default());
    assert_eq!(
        (second.cells(), second.rule(), second.shown().generation),
        (first.cells(), first.rule(), first.shown().generation)
    );
    assert!(second.at_cell(0, 0).abs_diff_eq(first.at_cell(0, 0), 0.01) && !second.get::<Preferences>().grid_lines);
}

#[test]
fn a_drawing_outlasts_any_number_of_presets_and_they_leave_nothing_behind() {
    let mut driver = TestDriver::open(EMPTY);
    driver.dot(3, 4);
    for index in 0..40 {
        driver.send(preset(index)).frames(5);
    }
    driver.act(Command::CloseTab);
    let driver = driver.relaunch();
    assert_eq!((driver.cells(), driver.tab_names().len()), (vec![(3, 4)], 1));
    assert_eq!(driver.disk.borrow().entries.keys().filter(|name| name.starts_with("world-")).count(), 2);
}

#[test]
fn a_design_and_its_edits_survive_their_run() {
    let mut driver = TestDriver::open(EMPTY);
    for (x, y) in [(0, 0), (1, 0), (2, 0), (1, 1)] {
        driver.dot(x, y);
    }
    let design = driver.cells();
    driver.act(PlaybackAction::GoTo(20.into()));
    driver.dot(30, 30);
    driver.act(PlaybackAction::GoTo(50.into()));
    driver.close_window().until("it quits", |driver| driver.has_quit());
    let mut driver = driver.relaunch();
    assert_eq!(driver.shown().generation, 50);
    driver.click("Reset to the start");
    assert_eq!((driver.cells(), &driver.shown().edited_generations[..]), (design, &[20][..]));

    driver.dot(9, 9);
    assert!(driver.shows("removed 1 later edit"));
    let undo =
        driver.widgets().into_iter().rfind(|control| control.label == "Undo" && control.rect().width() > 60.0).unwrap();
    driver.click_at(undo.rect().center());
    assert_eq!(driver.shown().edited_generations, [20]);
}

#[test]
fn every_soup_is_kept_and_one_that_has_run_keeps_its_tab() {
    let mut driver = TestDriver::open(EMPTY);
    let fill = |seed| RandomAction::Fill { soup: Soup { percent: 50, seed }, side: Some(32), symmetry: default() };
    for seed in 0..3 {
        driver.act(fill(seed));
    }
    driver.act(PlaybackAction::GoTo(30.into()));
    driver.act(fill(4));
    driver.act(PlaybackAction::GoTo(40.into()));
    driver.act(preset(0));
    driver.frames(SECOND);
    let mut generations = Vec::from_iter(driver.disk.borrow().worlds().iter().map(|world| world.present.generation));
    generations.sort();
    assert_eq!((generations, driver.tab_names().len()), (vec![0, 0, 30, 40], 2));
}

#[test]
fn closing_the_window_saves_the_generation_that_a_run_has_reached() {
    for timing in REAL_TIMINGS {
        let mut driver = TestDriver::timed(timing, soup(300));
        driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 5);
        driver.close_window().until("it quits", |driver| driver.has_quit());
        assert_eq!(driver.disk.borrow().worlds()[0].present.generation, driver.shown().generation);
    }
}

#[test]
fn a_stroke_is_stored_as_it_ends_and_while_it_goes_on_and_is_one_step_of_undo() {
    let mut driver = TestDriver::open(EMPTY);
    let stored = |driver: &TestDriver| {
        driver.disk.borrow().worlds().first().map_or(0.into(), |world| world.present.cells.population())
    };
    driver.send(PointerAction::Press(Point::new(0, 0))).frames(1);
    for x in 1..=110 {
        driver.send(PointerAction::DragTo(Point::new(x, 0))).frames(1);
        assert!(stored(&driver) >= ((x - i128::from(SECOND)).max(0) as u128).into());
    }
    driver.send(PointerAction::Release).frames(1);
    assert_eq!(stored(&driver), 111);
    driver.act(Command::Undo);
    assert_eq!(driver.cells(), []);
}

#[test]
fn a_name_that_is_given_during_a_run_is_stored_at_once() {
    let mut driver = TestDriver::open(GLIDER);
    driver.send(Command::Run).frames(SECOND);
    driver.send(FileAction::Describe(lifescope_core::format::PatternDescription::typed("Mine", "", ""))).frames(3);
    assert_eq!(driver.relaunch().tab_names(), ["Mine"]);
}

#[test]
fn a_kill_just_after_going_back_does_not_run_the_world_on_again() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(PlaybackAction::GoTo(8.into()));
    driver
        .until("the tabs are stored", |driver| driver.get::<Storage>().store.tabs().unwrap().tabs[0].generation == "8");
    driver.act(PlaybackAction::GoTo(4.into()));
    driver.dot(9, 9);
    assert_eq!(driver.relaunch().shown().generation, 4);
}

#[test]
fn a_link_that_has_run_is_where_it_was_after_a_reload() {
    let mut driver = TestDriver::open(EMPTY);
    driver.act(link("glider"));
    driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 8);
    let again = reload(&driver, false);
    assert_eq!((again.shown().generation, again.cells()), (driver.shown().generation, driver.cells()));
}

#[test]
fn two_windows_each_keep_their_own_world() {
    for is_known in [true, false] {
        let mut first = TestDriver::open(EMPTY);
        first.dot(0, 0);
        let mut second =
            TestDriver::launch(&first.disk, PlatformInfo { has_other_windows: is_known, seed: 9, ..default() });
        for round in 1..4 {
            second.dot(0, round);
            first.dot(round, 0);
            for driver in [&mut first, &mut second] {
                driver.frames(4);
            }
            first = reload(&first, true);
            second = reload(&second, true);
        }
        assert_eq!(
            (first.cells(), second.cells()),
            (vec![(0, 0), (1, 0), (2, 0), (3, 0)], vec![(0, 0), (0, 1), (0, 2), (0, 3)])
        );
        assert_eq!(first.disk.borrow().worlds().len(), 2);
    }
}

#[test]
fn not_saved_stays_in_view_until_a_retry_works_and_quitting_asks() {
    let mut driver = TestDriver::open(EMPTY);
    driver.disk.borrow_mut().changes_left = Some(0);
    driver.dot(1, 1);
    driver.press(Key::Escape);
    driver.frames(6 * SECOND);
    assert!(driver.shows("Not saved: the disk is full"));
    driver.close_window().frames(10);
    assert!(driver.shows("Your work is not saved") && !driver.has_quit());
    driver.click("Cancel");
    driver.disk.borrow_mut().changes_left = None;
    driver.frames(3 * SECOND);
    assert!(!driver.shows("Not saved") && driver.shows("Saved automatically") && !driver.has_quit());
    assert_eq!(driver.relaunch().cells(), [(1, 1)]);
}

#[test]
fn quitting_waits_for_a_file_to_be_written() {
    let mut driver = TestDriver::timed(WorkTiming::Threads, soup(300));
    driver.send(Command::Save).close_window();
    driver.until("the platform is asked", |driver| {
        assert!(!driver.has_quit());
        matches!(driver.requests[..], [PlatformRequest::SavePattern(_)])
    });
    let writing = driver.get::<Storage>().save_dialogs.clone();
    driver.frames(2 * SECOND);
    assert!(driver.shows("Still saving") && !driver.has_quit());
    drop(writing);
    driver.until("it quits", |driver| driver.has_quit());
}

#[test]
fn the_latest_world_of_a_version_1_store_is_resumed() {
    let driver = TestDriver::on_fixture("store-v1");
    assert_eq!((driver.shown().generation, driver.tab_names()), (1 << 60, vec!["Glider".to_owned()]));
}

#[test]
fn quitting_by_key_and_losing_the_graphics_both_save_first() {
    for (how, exit) in
        [(super::QuitAction::Begin, AppExit::Success), (super::QuitAction::LostGraphics, AppExit::error())]
    {
        let mut driver = TestDriver::open(EMPTY);
        driver.dot(0, 0);
        driver.send(PointerAction::Press(Point::new(5, 5))).send(PointerAction::Release).send(how);
        driver.until("it quits", |driver| driver.has_quit());
        assert_eq!(driver.app.should_exit(), Some(exit));
        assert_eq!(driver.relaunch().cells(), [(0, 0), (5, 5)]);
    }
}

#[test]
fn a_tab_that_stays_hidden_for_a_whole_visit_keeps_its_view() {
    let mut driver = TestDriver::open(EMPTY);
    driver.dot(500, 300);
    driver.dot(560, 330);
    driver.act(Command::Fit);
    driver.type_text("[");
    let place = driver.at_cell(500, 300);
    driver.close_window().until("it quits", |driver| driver.has_quit());

    let mut driver = TestDriver::launch_with(&driver.disk, GLIDER);
    driver.frames(2 * SECOND);
    driver.close_window().until("it quits", |driver| driver.has_quit());

    let mut driver = driver.relaunch();
    driver.act(Command::NextTab);
    assert_eq!(driver.cells(), [(500, 300), (560, 330)]);
    // The row of tabs has come, and takes some of the room.
    assert!(driver.at_cell(500, 300).abs_diff_eq(place, 40.0), "{} is not {place}", driver.at_cell(500, 300));
}

#[test]
fn a_tab_that_has_never_been_shown_is_fitted_after_a_launch() {
    let mut driver = TestDriver::open(EMPTY);
    driver
        .send(OpenDocument { place: TargetTab::NewTab, ..OpenDocument::pattern(soup(300), DocumentOrigin::Copy) })
        .act(Command::NewTab);
    driver.frames(2 * SECOND);
    let mut driver = driver.relaunch();
    assert_eq!(driver.tab_names().len(), 3);
    driver.act(Command::PreviousTab);
    assert!(driver.camera().visible_cells().encloses(driver.shown().bounds.unwrap()));
}

#[test]
fn a_name_that_is_typed_after_clearing_is_saved_and_the_mark_says_so() {
    for loses_focus in [false, true] {
        let mut driver = TestDriver::open(GLIDER);
        driver.dot(9, 9);
        driver.act(Command::Clear);
        if loses_focus {
            driver.act(super::SaveNow);
        }
        driver.act(Command::Notes);
        driver.fill_in("Name", "Blank");
        driver.frames(2 * SECOND);
        assert!(driver.shows("Saved automatically"), "loses focus: {loses_focus}");
        assert_eq!(driver.relaunch().tab_names(), ["Blank"]);
    }
}
