use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_world::store::Settings;

use crate::commands::Command;
use crate::files::FileAction;
use crate::playback::PlaybackAction;
use crate::preferences::{ChangeSettings, Preferences};
use crate::rules::RuleAction;
use crate::tab::{MOST_TABS, Tab};
use crate::tests::driver::*;

fn in_tab(name: &str, text: &str) -> FileAction {
    let FileAction::Open(incoming) = file(name, text) else { unreachable!() };
    FileAction::OpenInTab(incoming)
}

#[test]
fn each_tab_has_its_own_rule_view_timeline_and_undo_and_all_come_back() {
    let mut driver = TestDriver::open("#N Parts\nx = 3, y = 3\nbo$2bo$3o!");
    assert!(!driver.shows("Tab: "), "one world needs no tabs");
    driver.act(PlaybackAction::GoTo(4.into()));
    let parts = driver.cells();
    let place = driver.at_cell(0, 0);
    let copied = driver.copied(Command::Copy);
    driver.act(Command::NewTab);
    driver.act(RuleAction::Set("HighLife".parse().unwrap()));
    driver.dot(9, 9);
    driver.act(paste(&copied));
    driver.dot(30, 30);
    driver.type_text("[[");
    driver.act(Command::RenameTab);
    driver.type_text("Bench");
    driver.press(Key::Enter);
    driver.click("Tab: Parts");
    assert!(driver.cells() == parts && driver.rule() == "B3/S23" && driver.at_cell(0, 0).abs_diff_eq(place, 0.01));
    assert_eq!((driver.shown().to_undo, driver.shown().to_redo), (None, None));
    driver.frames(60);

    let mut driver = driver.relaunch();
    assert!(
        driver.tab_names() == ["Parts", "Bench"]
            && driver.cells() == parts
            && driver.at_cell(0, 0).abs_diff_eq(place, 0.01)
    );
    driver.press(Key::PageDown);
    assert_eq!((driver.cells().len(), &driver.rule()[..], driver.shown().generation), (6, "B36/S23", 0));
}

#[test]
fn tabs_are_duplicated_dragged_and_closed() {
    let mut driver = TestDriver::open("#N a\nx = 1, y = 1\no!");
    driver.send(in_tab("b.rle", "2o!")).act(in_tab("c.rle", "3o!"));
    driver.act(Command::DuplicateTab);
    assert_eq!(driver.tab_names(), ["a", "b", "c", "c (copy)"]);
    let [from, to] = ["Tab: a", "Tab: c"].map(|label| driver.widget(label).rect().center());
    driver.move_to(from).frames(2);
    driver.button(MouseButton::Left, ButtonState::Pressed).frames(2);
    for step in 1..=10 {
        driver.move_to(from.lerp(to, step as f32 / 10.0)).frames(2);
    }
    driver.button(MouseButton::Left, ButtonState::Released).settle();
    assert_eq!(driver.tab_names(), ["b", "c", "a", "c (copy)"]);
    driver.click("Close a");
    assert_eq!((driver.tab_names().len(), driver.cells().len()), (3, 3));
    for _ in 0..3 {
        driver.act(Command::CloseTab);
    }
    assert_eq!(
        (driver.tab_names(), driver.cells(), driver.disk.borrow().worlds().len()),
        (vec![String::new()], vec![], 4)
    );
    assert_eq!(driver.app.world_mut().query::<&Tab>().iter(driver.app.world()).count(), 1);
}

#[test]
fn a_hidden_tab_stands_still_and_counts_against_the_memory_limit() {
    let mut driver = TestDriver::timed(WorkTiming::AtOnce, soup(2000));
    driver.act(ChangeSettings(Box::new(Settings {
        memory_megabytes: 16,
        ..driver.get::<Preferences>().settings.clone()
    })));
    driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 1);
    let hidden = driver.tab().entity;
    driver.act(Command::NewTab);
    let view_of_hidden = |driver: &TestDriver| driver.app.world().get::<Tab>(hidden).unwrap().view().clone();
    let before = view_of_hidden(&driver);
    driver.frames(30);
    assert!(view_of_hidden(&driver).generation == before.generation && before.bytes > 100_000);
    assert_eq!(driver.document().engine_settings().memory + before.bytes, 16 << 20);
}

#[test]
fn a_tab_too_many_is_refused() {
    let mut driver = TestDriver::open(EMPTY);
    for _ in 1..MOST_TABS {
        driver.send(Command::NewTab);
    }
    driver.settle();
    driver.act(Command::NewTab);
    assert!(driver.tab_names().len() == MOST_TABS && driver.shows("room for 64 tabs"));
}
