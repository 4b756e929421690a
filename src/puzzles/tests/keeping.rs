use bevy::prelude::default;
use lifescope_host::job::IncomingData;

use super::{PAIR, in_file, key};
use crate::PlatformInfo;
use crate::files::{FileAction, PlatformRequest};
use crate::puzzles::{AnswerAction, PuzzleAction};
use crate::storage::Storage;
use crate::tests::driver::{GLIDER, SECOND, TestDriver};

const BLOCK: [(i128, i128); 2] = [(0, 1), (1, 1)];
/// A beehive, with the pair as its top.
const BEEHIVE: [(i128, i128); 4] = [(-1, 1), (2, 1), (0, 2), (1, 2)];

#[test]
fn a_later_visit_comes_back_to_the_attempt_and_has_the_best_answer() {
    let mut driver = in_file(PAIR);
    driver.click_cells(&BLOCK);
    driver.click("Start again");
    driver.click_cells(&BEEHIVE);
    assert!(driver.shows("1 star"));
    let mut driver = driver.relaunch();
    driver.until_judged();
    assert_eq!((driver.session().cost(), driver.best_score()), (4, Some(2)));
    driver.act(AnswerAction::BringBackBest);
    assert_eq!(driver.session().cost(), 2);
    driver.act(PuzzleAction::Leave);
    assert!(!driver.relaunch().is_in_puzzle());
}

#[test]
fn a_window_that_has_not_heard_of_a_better_answer_does_not_write_over_it() {
    let mut first = in_file(PAIR);
    let mut second = TestDriver::launch(&first.disk, PlatformInfo { has_other_windows: true, seed: 5, ..default() });
    second.until_judged();
    let changes_before = first.disk.borrow().changes_for_others;
    first.click_cells(&BLOCK);
    first.disk.borrow_mut().changes_for_others = changes_before;
    second.click_cells(&BEEHIVE);
    let mut later = second.relaunch();
    later.until_judged();
    assert_eq!((later.session().cost(), later.best_score()), (4, Some(2)));
}

#[test]
fn a_win_that_cannot_be_stored_is_said_so_and_stored_later() {
    let mut driver = in_file(PAIR);
    driver.disk.borrow_mut().changes_left = Some(0);
    driver.click_cells(&BLOCK);
    assert!(driver.shows("Not saved"));
    driver.disk.borrow_mut().mend();
    driver.frames(3 * SECOND);
    let mut driver = driver.relaunch();
    driver.until("the puzzle is back", |driver| driver.is_in_puzzle());
    assert_eq!(driver.progress().attempt.changes().len(), 2);
}

#[test]
fn a_backup_carries_answers_and_puzzles_to_another_store() {
    let mut driver = in_file(PAIR);
    let pair = driver.session().key.clone();
    driver.click_cells(&BLOCK);
    driver.play("a-home-for-three");
    driver.click_cells(&[(2, 2)]);
    driver.act(PuzzleAction::Leave);
    driver.type_text("z");
    driver.click("Export all…");
    driver.until("the backup is made", |driver| !driver.requests.is_empty());
    let PlatformRequest::SaveBackup { bytes, loss: None } = driver.requests.remove(0) else { panic!() };

    let mut other = TestDriver::open(GLIDER);
    other.act(FileAction::Open(IncomingData::File { name: "a.zip".to_owned(), path: None, bytes: bytes.clone() }));
    assert!(other.shows("and 2 puzzles"));
    for (key, score) in [(pair, 2), (key("a-home-for-three"), 1)] {
        other.play(&key.to_string());
        assert_eq!(other.session().solved_with(), Some(score));
    }
}

#[test]
fn a_puzzle_that_is_removed_can_be_brought_back_with_its_answers() {
    let mut driver = in_file(PAIR);
    driver.click_cells(&BLOCK);
    driver.click("All puzzles");
    driver.click("Remove Pair");
    assert!(driver.disk.borrow().entries.keys().all(|name| !name.starts_with("puzzle-")));
    driver.click_last("Undo");
    assert!(driver.shows("Pair: Solved, 3 stars"));
}

/// Never edit the fixture: add another.
#[test]
fn stored_puzzles_of_version_2_open() {
    let mut driver = TestDriver::on_fixture("store-v2-puzzles");
    driver.until_judged();
    assert_eq!((driver.session().puzzle.name(), driver.session().solved_with()), ("Pair", Some(2)));
    let store = &driver.get::<Storage>().store;
    assert!(store.puzzle(&key("three-make-one")).unwrap().is_skipped);
    driver.play("a-home-for-three");
    assert_eq!((driver.session().solved_with(), driver.best_score()), (Some(1), Some(1)));
}

#[test]
fn the_stored_form_of_a_puzzle_of_ones_own_opens() {
    let driver = TestDriver::on_fixture("store-v2-own-puzzle");
    let (_, progress) = driver.get::<Storage>().store.puzzles().next().unwrap();
    let draft = &progress.file.as_ref().unwrap().making.as_ref().unwrap().draft;
    assert_eq!((&draft.hints[..], draft.budget, draft.build.width), ("Think square.", 4, 5));
}

impl TestDriver {
    /// Of the controls with this label, the lowest.
    fn click_last(&mut self, label: &str) {
        let places = self.widgets().into_iter().filter(|control| control.label == label).map(|control| control.rect());
        self.click_at(places.max_by_key(|rect| rect.min.y as i32).unwrap().center());
    }
}
