use lifescope_core::format::Pattern;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::Revision;
use lifescope_world::store::testing::FailingReads;

use super::super::launch::AwaitingRestore;
use crate::commands::Command;
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::notice::Notice;
use crate::playback::PlaybackAction;
use crate::tab::Tab;
use crate::tests::driver::*;

fn make_the_owner_panic(driver: &mut TestDriver) {
    let entity = driver.tab().entity;
    let document = driver.shown().revision.document;
    driver.app.world_mut().get_mut::<Tab>(entity).unwrap().send(DocumentCommand::Panic);
    driver.until("the owner has failed", |driver| driver.shown().revision.document != document);
}

fn draw_and_save(driver: &mut TestDriver, x: i128, population: u128) {
    driver.dot(x, 9);
    driver.until("it is saved", |driver| {
        driver.disk.borrow().worlds().iter().any(|world| world.present.cells.population() == population)
    });
}

#[test]
fn an_owner_that_panics_takes_only_its_own_tab_which_comes_back_from_its_last_save() {
    REAL_TIMINGS.into_iter().for_each(lose_a_tab_and_get_it_back);
}

fn lose_a_tab_and_get_it_back(timing: WorkTiming) {
    let mut driver = TestDriver::timed(timing, Pattern::read(GLIDER.as_bytes()).unwrap());
    draw_and_save(&mut driver, 9, 6);
    driver.act(Command::NewTab);
    draw_and_save(&mut driver, 1, 1);

    make_the_owner_panic(&mut driver);
    driver.until("it is back", |driver| driver.shown().population == 1);
    driver.settle();
    assert!(driver.shows("is back as it was last saved"));
    draw_and_save(&mut driver, 3, 2);
    assert_eq!((driver.tab_names().len(), driver.gallery().len()), (2, 2));

    driver.act(Command::NextTab);
    driver.act(Command::Undo);
    assert_eq!(driver.shown().population, 5, "the other tab has kept even its undo");
    driver.close_window().until("it has quit", |driver| driver.has_quit());
}

#[test]
fn a_tab_that_fails_again_and_again_is_cleared_and_its_save_is_kept() {
    let mut driver = TestDriver::timed(WorkTiming::Threads, Pattern::read(GLIDER.as_bytes()).unwrap());
    draw_and_save(&mut driver, 9, 6);
    for _ in 0..3 {
        make_the_owner_panic(&mut driver);
        driver.until("it is back", |driver| driver.shown().population == 6);
        driver.settle();
    }
    make_the_owner_panic(&mut driver);
    driver.until("it gives up", |driver| driver.shows("its last save is in the gallery"));
    driver.settle();
    assert_eq!((driver.shown().population, driver.gallery().len()), (0.into(), 1));
}

#[test]
fn a_second_panic_while_the_save_is_being_read_does_not_stop_it_coming_back() {
    let mut driver = TestDriver::timed(WorkTiming::Threads, Pattern::read(GLIDER.as_bytes()).unwrap());
    draw_and_save(&mut driver, 9, 6);
    driver.disk.borrow_mut().failing_reads = Some(FailingReads::Containing(".mc.gz"));
    make_the_owner_panic(&mut driver);
    driver.until("it waits for its save", |driver| {
        driver.app.world().get::<AwaitingRestore>(driver.tab().entity).is_some()
    });
    make_the_owner_panic(&mut driver);
    driver.disk.borrow_mut().mend();
    driver.until("it is back", |driver| driver.shown().population == 6);
}

#[test]
fn the_jobs_of_a_failed_tab_are_dropped() {
    let mut driver = TestDriver::timed(WorkTiming::Threads, Pattern::read(GLIDER.as_bytes()).unwrap());
    let entity = driver.tab().entity;
    let (_never_sends, input) = std::sync::mpsc::channel::<((), Revision)>();
    let mut jobs = driver.app.world_mut().resource_mut::<Jobs>();
    jobs.start_after(entity, JobKind::Follow, input, |()| JobStep::end(Notice::done("Followed.")));
    driver.frames(2);
    assert!(driver.get::<Jobs>().has(JobKind::Follow));
    make_the_owner_panic(&mut driver);
    assert!(!driver.get::<Jobs>().has(JobKind::Follow));
}

#[test]
fn snapshots_that_a_save_leaves_out_as_stored_come_back_whole() {
    let mut driver = TestDriver::timed(WorkTiming::Workers, Pattern::read(b"2o$2o!").unwrap());
    for (x, generation) in [(10, 1), (20, 2), (30, 3)] {
        driver.send(PlaybackAction::GoTo(generation.into()));
        driver.until("it has stepped", |driver| driver.shown().generation == generation);
        driver.dot(x, 9);
        driver.until("the edit is saved", |driver| {
            let worlds = driver.disk.borrow().worlds();
            worlds.iter().any(|world| world.present.generation == generation && world.present.cells.population() == 5)
        });
    }
    let world = driver.disk.borrow().worlds().remove(0);
    let populations = Vec::from_iter(world.edits.iter().map(|edit| edit.cells.population()));
    assert_eq!((world.start.cells.population(), populations), (4.into(), [4, 5, 5, 5].map(Into::into).to_vec()));
}
