//! A store that cannot be read, is damaged, or is from a newer version.

use bevy::prelude::*;
use lifescope_world::store::testing::FailingReads;

use crate::commands::Command;
use crate::preferences::Preferences;
use crate::rules::RuleAction;
use crate::tests::driver::*;

const NEWER: &str = r#"{"version": 99, "content": {"later": true}}"#;

/// With the tabs "a" and "b", of which "b" is shown, and grid lines off.
fn after_a_visit() -> SharedDisk {
    let mut driver = TestDriver::open("#N a\nx = 1, y = 1\no!");
    driver.dot(5, 5);
    driver.act(file("b.rle", "3o!"));
    driver.act(Command::GridLines);
    driver.close_window().until("it quits", |driver| driver.has_quit());
    driver.disk
}

fn launch_failing(disk: &SharedDisk, failing_reads: FailingReads) -> TestDriver {
    disk.borrow_mut().failing_reads = Some(failing_reads);
    TestDriver::launch(disk, crate::PlatformInfo { seed: 5, ..default() })
}

#[test]
fn a_launch_that_cannot_read_says_so_writes_over_nothing_and_catches_up() {
    for failing_reads in [
        FailingReads::Everything,
        FailingReads::Containing(".json"),
        FailingReads::Containing("tabs.json"),
        FailingReads::Containing("settings.json"),
        FailingReads::Containing("world-"),
        FailingReads::Containing(".mc.gz"),
    ] {
        let disk = after_a_visit();
        let mut driver = launch_failing(&disk, failing_reads);
        driver.frames(5 * SECOND);
        assert!(driver.shows("Your saved work cannot be read: the disk is busy"), "{failing_reads:?}");
        assert!(!driver.shows("Saved automatically") && driver.gallery() == ["a", "b"], "{failing_reads:?}");

        disk.borrow_mut().mend();
        driver.frames(3 * SECOND);
        assert!(driver.shows("Saved automatically") && !driver.shows("cannot be read"), "{failing_reads:?}");
        assert_eq!((driver.tab_names(), driver.cells().len()), (vec!["a".into(), "b".into()], 3), "{failing_reads:?}");
        assert!(!driver.get::<Preferences>().grid_lines, "{failing_reads:?}");
    }
}

#[test]
fn work_that_is_done_while_nothing_can_be_read_joins_the_rest() {
    let disk = after_a_visit();
    let before = disk.borrow().entries.clone();
    let mut driver = launch_failing(&disk, FailingReads::Everything);
    driver.act(file("c.rle", "7o!"));
    driver.act(Command::GridLines);
    driver.frames(2 * SECOND);
    assert!(before.iter().all(|(name, bytes)| disk.borrow().entries.get(name) == Some(bytes)));

    disk.borrow_mut().mend();
    driver.frames(3 * SECOND);
    assert_eq!(driver.cells().len(), 7);
    assert_eq!(driver.relaunch().tab_names(), ["c", "a", "b"]);
}

#[test]
fn a_drawing_in_a_tab_that_cannot_be_read_is_saved_beside_its_world() {
    let mut driver = launch_failing(&after_a_visit(), FailingReads::Containing(".mc.gz"));
    driver.dot(1, 1);
    driver.frames(5);
    assert_eq!(driver.gallery(), ["", "a", "b"]);
}

#[test]
fn a_world_whose_read_fails_once_opens_at_the_next_try() {
    let mut driver = TestDriver::launch(&after_a_visit(), default());
    driver.act(Command::CloseTab);
    driver.act(Command::Gallery);
    driver.disk.borrow_mut().failing_reads = Some(FailingReads::Containing(".mc.gz"));
    driver.click("b");
    assert!(driver.shows("Cannot bring back the world: the disk is busy"));
    driver.disk.borrow_mut().mend();
    driver.click("b");
    assert_eq!(driver.cells().len(), 3);
}

#[test]
fn what_a_newer_version_has_stored_is_left_alone_and_the_gallery_says_so() {
    let disk = after_a_visit();
    let names = ["settings.json", "tabs.json", "world-9.json", "shelf-9.json", "rule-9.json"];
    for name in names {
        disk.borrow_mut().entries.insert(name.to_owned(), NEWER.into());
    }
    let mut driver = TestDriver::launch(&disk, default());
    assert!(driver.shows("from a newer Lifescope, and is left as it is"));
    driver.act(Command::GridLines);
    driver.act(Command::NewTab);
    driver.dot(1, 1);
    driver.act(Command::Gallery);
    assert!(driver.shows("From a newer Lifescope, and left alone: 5 items"));
    driver.close_window().until("it quits", |driver| driver.has_quit());
    assert!(names.iter().all(|&name| disk.borrow().entries[name] == NEWER));
}

#[test]
fn finds_that_cannot_be_read_or_are_newer_are_not_written_over() {
    let rule: lifescope_core::rule::Rule = "B36/S23".parse().unwrap();
    let name = lifescope_world::store::finds::entry_name(&rule);
    for (failing_reads, words) in
        [(Some(FailingReads::Containing("finds-")), "cannot be read"), (None, "from a newer Lifescope")]
    {
        let mut driver = TestDriver::open(GLIDER);
        driver.disk.borrow_mut().entries.insert(name.clone(), NEWER.into());
        driver.disk.borrow_mut().failing_reads = failing_reads;
        driver.act(RuleAction::Set(rule.clone()));
        driver.send(Command::Patterns).frames(20);
        assert!(driver.shows(words));
        assert_eq!(driver.disk.borrow().entries[&name], NEWER);
    }
}

#[test]
fn a_damaged_world_is_set_aside_and_shown_until_it_is_erased() {
    let driver = TestDriver::open("#N a\nx = 1, y = 1\no!");
    let damaged = bytes::Bytes::from(vec![0x1f, 0x8b, 8, 0]);
    *driver.disk.borrow_mut().entries.iter_mut().find(|(name, _)| name.ends_with(".gz")).unwrap().1 = damaged.clone();
    let mut driver = driver.relaunch();
    assert!(driver.shows("set aside"));

    let mut driver = driver.relaunch();
    driver.act(Command::Gallery);
    assert!(driver.shows("Damaged, and set aside in the trash: 1 item"));
    assert!(driver.disk.borrow().entries.values().any(|bytes| *bytes == damaged));
    driver.click("Trash (1)");
    driver.click("Erase a");
    driver.click("Yes, erase");
    assert!(driver.shows("Erased \"a\"") && driver.disk.borrow().entries.values().all(|bytes| *bytes != damaged));
}

#[test]
fn a_whole_world_that_was_set_aside_can_be_put_back() {
    let mut driver = TestDriver::launch(&after_a_visit(), default());
    driver.act(Command::CloseTab);
    let id = driver.get::<crate::storage::Storage>().store.worlds()[0].id.clone();
    let name = format!("{}.json", id.world_prefix());
    let card = driver.disk.borrow_mut().entries.remove(&name).unwrap();
    let by_this_version = format!("{name}.set-aside-1798276841804-61da6f3d-by-{}", env!("CARGO_PKG_VERSION"));
    driver.disk.borrow_mut().entries.insert(by_this_version, card);

    let mut driver = driver.relaunch();
    driver.act(Command::Gallery);
    driver.click("Trash (1)");
    driver.click("Put back b");
    driver.click("Back to the gallery");
    assert!(driver.shows("2 worlds") && !driver.shows("Damaged") && driver.gallery() == ["a", "b"]);
}
