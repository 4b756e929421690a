use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use crate::app::Host;
use crate::app::files::{FileAction, Incoming};
use crate::app::playback::PlaybackAction;
use crate::app::preferences::Preferences;
use crate::app::rules::RuleAction;
use crate::app::storage::Storage;
use crate::app::tests::driver::*;
use crate::document::Opening;
use crate::store::{Store, StoreChange};

type Disk = BTreeMap<String, Vec<u8>>;

/// Does what a platform would, once the app has had time to save.
fn store_to(disk: &mut Disk, driver: &mut Driver) {
    driver.frames(30);
    for change in driver.app.world_mut().resource_mut::<Storage>().store.take_changes() {
        match change {
            StoreChange::Write { name, bytes } => drop(disk.insert(name, bytes.to_vec())),
            StoreChange::Remove { name } => drop(disk.remove(&name)),
            StoreChange::Rename { name, to } => {
                disk.remove(&name).into_iter().for_each(|bytes| drop(disk.insert(to.clone(), bytes)))
            }
        }
    }
}

fn launch(disk: &Disk) -> Driver {
    let entries = disk.clone().into_iter().filter(|(name, _)| Store::reads_at_start(name)).collect();
    let mut driver =
        Driver::on_host(Timing::AtOnce, Opening::Resume, UVec2::new(1280, 720), Host { entries, ..default() });
    if let Some((id, _)) = driver.get::<Storage>().store.worlds().first().cloned() {
        driver.act(FileAction::Open(Incoming::Stored { bytes: Arc::new(disk[&id.cells_entry()].clone()), id }));
    }
    driver
}

#[test]
fn the_world_rule_view_and_settings_come_back_and_opening_a_file_loses_nothing() {
    let mut disk = Disk::new();
    let mut first = launch(&disk);
    store_to(&mut disk, &mut first);
    assert!(disk.is_empty(), "the welcome scene is not the person's work");
    first.act(RuleAction::Set("HighLife".parse().unwrap()));
    first.press(Key::Enter);
    first.type_text("l[");
    store_to(&mut disk, &mut first);

    let mut second = launch(&disk);
    assert_eq!(
        (second.cells(), second.rule(), second.universe().generation()),
        (first.cells(), first.rule(), first.universe().generation())
    );
    assert!(second.at_cell(0, 0).abs_diff_eq(first.at_cell(0, 0), 0.01) && !second.get::<Preferences>().grid_lines);
    second.click_at(second.at_cell(50, 0));
    let edited = second.cells().len();
    second.act(FileAction::Open(Incoming::Fragment("glider".to_owned())));
    store_to(&mut disk, &mut second);

    let mut third = launch(&disk);
    third.click("File");
    assert!(third.cells().len() == 5 && third.shows(&format!("{edited} cells")));
}

#[test]
fn a_damaged_world_is_set_aside_with_a_message() {
    let mut disk = Disk::new();
    store_to(&mut disk, &mut Driver::open(GLIDER));
    let cells = disk.iter_mut().find(|(name, _)| name.ends_with(".gz")).unwrap().1;
    cells.truncate(30);
    let damaged = cells.clone();
    let mut driver = launch(&disk);
    assert!(driver.shows("set aside"));
    store_to(&mut disk, &mut driver);
    assert!(disk.iter().any(|(name, bytes)| name.contains("set-aside") && *bytes == damaged));
}

#[test]
fn closing_the_window_saves_the_generation_that_a_run_has_reached() {
    for timing in REAL_TIMINGS {
        let mut driver = Driver::timed(timing, soup(300));
        driver.send(PlaybackAction::Run).until("it runs", |driver| driver.shown().generation > 5);
        driver.app.world_mut().write_message(AppExit::Success);
        driver.frames(1);
        let (_, card) = &driver.get::<Storage>().store.worlds()[0];
        assert_eq!(card.generation, driver.shown().generation.to_string());
    }
}
