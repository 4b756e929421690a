use bevy::input::keyboard::Key;
use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::app::Host;
use crate::app::commands::Command;
use crate::app::editing::PointerAction;
use crate::app::files::{FileAction, Incoming, PlatformRequest};
use crate::app::playback::PlaybackAction;
use crate::app::preferences::Preferences;
use crate::app::random::RandomAction;
use crate::app::rules::RuleAction;
use crate::app::storage::{SaveStatus, Storage};
use crate::app::tests::driver::*;
use crate::app::world::{Open, Origin};
use crate::geometry::Point;
use crate::library;
use crate::soup::Soup;
use crate::store::tests::Disk;

/// Of the driver's frames.
const SECOND: u32 = 50;

fn preset(index: usize) -> Open {
    Open::pattern(library::presets()[index].pattern.clone(), Origin::Preset)
}

fn link(fragment: &str) -> FileAction {
    FileAction::Open(Incoming::Fragment(fragment.to_owned()))
}

/// As the page is reloaded.
fn reload(driver: &Driver, has_other_windows: bool) -> Driver {
    let (own_tabs, seed) =
        (Some(driver.get::<Storage>().tabs.clone()), driver.get::<bevy::diagnostic::FrameCount>().0.into());
    Driver::launch(&driver.disk, Host { own_tabs, has_other_windows, seed, ..default() })
}

#[test]
fn the_world_rule_view_and_settings_come_back() {
    let mut first = Driver::launch(&default(), default());
    first.frames(SECOND);
    assert!(first.disk.borrow().entries.is_empty(), "the welcome scene is not the person's work");
    first.act(RuleAction::Set("HighLife".parse().unwrap()));
    first.press(Key::Enter);
    first.type_text("l[");
    first.frames(SECOND);
    let second = Driver::launch(&first.disk, default());
    assert_eq!(
        (second.cells(), second.rule(), second.shown().generation),
        (first.cells(), first.rule(), first.shown().generation)
    );
    assert!(second.at_cell(0, 0).abs_diff_eq(first.at_cell(0, 0), 0.01) && !second.get::<Preferences>().grid_lines);
}

#[test]
fn a_drawing_outlasts_any_number_of_presets_and_they_leave_nothing_behind() {
    let mut driver = Driver::open(EMPTY);
    driver.dot(3, 4);
    (0..40).for_each(|index| driver.send(preset(index)).frames(5));
    driver.act(Command::CloseTab);
    let driver = driver.relaunch();
    assert_eq!((driver.cells(), driver.tab_names().len()), (vec![(3, 4)], 1));
    assert_eq!(driver.disk.borrow().read("world-", "").len(), 2);
}

#[test]
fn a_design_and_its_edits_survive_their_run() {
    let mut driver = Driver::open(EMPTY);
    [(0, 0), (1, 0), (2, 0), (1, 1)].into_iter().for_each(|(x, y)| driver.dot(x, y));
    let design = driver.cells();
    driver.act(PlaybackAction::GoTo(20));
    driver.dot(30, 30);
    driver.act(PlaybackAction::GoTo(50));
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
fn a_soup_that_has_run_is_kept_and_one_that_has_not_is_not() {
    let mut driver = Driver::open(EMPTY);
    let fill = |seed| RandomAction::Fill(Soup { percent: 50, seed }, Some(32), default());
    (0..3).for_each(|seed| driver.act(fill(seed)));
    driver.act(PlaybackAction::GoTo(30));
    driver.act(fill(4));
    driver.act(PlaybackAction::GoTo(40));
    driver.act(preset(0));
    driver.frames(SECOND);
    let mut generations = Vec::from_iter(driver.disk.borrow().worlds().iter().map(|world| world.present.generation));
    generations.sort();
    assert_eq!((generations, driver.tab_names().len()), (vec![30, 40], 2));
}

#[test]
fn closing_the_window_saves_the_generation_that_a_run_has_reached() {
    for timing in REAL_TIMINGS {
        let mut driver = Driver::timed(timing, soup(300));
        driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 5);
        driver.close_window().until("it quits", |driver| driver.has_quit());
        assert_eq!(driver.disk.borrow().worlds()[0].present.generation, driver.shown().generation);
    }
}

#[test]
fn a_stroke_is_stored_as_it_ends_and_while_it_goes_on_and_is_one_step_of_undo() {
    let mut driver = Driver::open(EMPTY);
    let stored = |driver: &Driver| {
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
    let mut driver = Driver::open(GLIDER);
    driver.send(Command::Run).frames(SECOND);
    driver.send(FileAction::Describe(crate::format::Description::typed("Mine", "", ""))).frames(3);
    assert_eq!(driver.relaunch().tab_names(), ["Mine"]);
}

#[test]
fn a_kill_just_after_going_back_does_not_run_the_world_on_again() {
    let mut driver = Driver::open(GLIDER);
    driver.act(PlaybackAction::GoTo(8));
    driver
        .until("the tabs are stored", |driver| driver.get::<Storage>().store.tabs().unwrap().tabs[0].generation == "8");
    driver.act(PlaybackAction::GoTo(4));
    driver.dot(9, 9);
    assert_eq!(driver.relaunch().shown().generation, 4);
}

#[test]
fn a_link_that_has_run_is_where_it_was_after_a_reload() {
    let mut driver = Driver::open(EMPTY);
    driver.act(link("glider"));
    driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 8);
    let again = reload(&driver, false);
    assert_eq!((again.shown().generation, again.cells()), (driver.shown().generation, driver.cells()));
}

#[test]
fn two_windows_each_keep_their_own_world() {
    for is_known in [true, false] {
        let mut first = Driver::open(EMPTY);
        first.dot(0, 0);
        let mut second = Driver::launch(&first.disk, Host { has_other_windows: is_known, seed: 9, ..default() });
        for round in 1..4 {
            second.dot(0, round);
            first.dot(round, 0);
            [&mut first, &mut second].into_iter().for_each(|driver| driver.frames(4));
            (first, second) = (reload(&first, true), reload(&second, true));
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
    let mut driver = Driver::open(EMPTY);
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
    let mut driver = Driver::timed(Timing::Threads, soup(300));
    driver.send(Command::Save).close_window();
    driver.until("the platform is asked", |driver| {
        assert!(!driver.has_quit());
        matches!(driver.requests[..], [PlatformRequest::SavePattern(_)])
    });
    let writing = driver.get::<Storage>().writing.clone();
    driver.frames(2 * SECOND);
    assert!(driver.shows("Still saving") && !driver.has_quit());
    drop(writing);
    driver.until("it quits", |driver| driver.has_quit());
}

#[test]
fn a_damaged_world_is_set_aside_with_a_message() {
    let driver = Driver::open(GLIDER);
    let damaged = std::sync::Arc::new(vec![0x1f, 0x8b, 8, 0]);
    *driver.disk.borrow_mut().entries.iter_mut().find(|(name, _)| name.ends_with(".gz")).unwrap().1 = damaged.clone();
    let mut driver = driver.relaunch();
    assert!(driver.shows("set aside"));
    let entries = &driver.disk.borrow().entries;
    assert!(entries.keys().any(|name| name.contains("set-aside")) && entries.values().any(|bytes| *bytes == damaged));
}

#[test]
fn the_latest_world_of_a_version_1_store_is_resumed() {
    let driver = Driver::launch(&std::rc::Rc::new(Disk::of_fixture("store-v1").into()), default());
    assert_eq!((driver.shown().generation, driver.tab_names()), (1 << 60, vec!["Glider".to_owned()]));
}

/// The person draws blocks, each in a place of its own, so a run changes none. Whatever else happens, each block that
/// has been there for a second, with no sign of trouble, must be in some stored world.
#[test]
fn no_mix_of_edits_runs_opens_closes_failures_and_kills_loses_a_world() {
    let block = std::sync::Arc::new(crate::format::Pattern::read(b"2o$2o!").unwrap());
    for seed in 0..2 {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut driver, mut promised, mut recent, mut clock) =
            (Driver::open(EMPTY), Vec::new(), Vec::<(i128, u32)>::new(), 0);
        for step in 0..120 {
            let x = 100_000 + 10 * step;
            match random.random_range(0..24) {
                0..7 => {
                    driver.send(crate::app::editing::EditAction::PickUp(block.clone()));
                    driver.send(PointerAction::Press(Point::new(x, 100_000))).send(PointerAction::Release).frames(1);
                    recent.push((x, clock));
                }
                7..9 => _ = driver.send(Command::Run),
                9..11 => _ = driver.send(preset(random.random_range(0..20))),
                11..17 => {
                    let commands = [
                        Command::NewTab,
                        Command::CloseTab,
                        Command::CloseTab,
                        Command::NextTab,
                        Command::DuplicateTab,
                        Command::Clear,
                    ];
                    driver.send(commands[random.random_range(0..commands.len())]);
                }
                17 => driver.disk.borrow_mut().changes_left = Some(random.random_range(0..4)),
                18..22 => driver.disk.borrow_mut().changes_left = None,
                _ => {
                    driver = driver.relaunch();
                    recent.clear();
                }
            }
            let frames = [1, 1, 2, 3, 20, SECOND][random.random_range(0..6)];
            driver.frames(frames);
            clock += frames;
            if !matches!(driver.get::<Storage>().status, SaveStatus::NotSaved(_)) {
                promised.extend(recent.extract_if(.., |&mut (_, since)| clock - since >= SECOND).map(|(x, _)| x));
            }
            let worlds = driver.disk.borrow().worlds();
            let stored =
                Vec::from_iter(worlds.iter().flat_map(|world| world.present.cells.states().map(|(cell, _)| cell.x)));
            assert_eq!(promised.iter().find(|x| !stored.contains(x)), None, "seed {seed}, step {step}");
        }
        assert!(promised.len() > 10, "{}", promised.len());
    }
}

#[test]
fn quitting_by_key_and_losing_the_graphics_both_save_first() {
    for (how, exit) in
        [(super::QuitAction::Begin, AppExit::Success), (super::QuitAction::LostGraphics, AppExit::error())]
    {
        let mut driver = Driver::open(EMPTY);
        driver.dot(0, 0);
        driver.send(PointerAction::Press(Point::new(5, 5))).send(PointerAction::Release).send(how);
        driver.until("it quits", |driver| driver.has_quit());
        assert_eq!(driver.app.should_exit(), Some(exit));
        assert_eq!(driver.relaunch().cells(), [(0, 0), (5, 5)]);
    }
}
