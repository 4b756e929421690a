use bevy::prelude::*;
use lifescope_host::job::IncomingData;
use lifescope_puzzle::{Answer, PuzzleKey};
use lifescope_world::puzzle_link::{self, LinkedPuzzles, PuzzleLink};

use super::{PAIR, in_file, in_level};
use crate::commands::Command;
use crate::files::{FileAction, PlatformRequest};
use crate::panel::{Panel, PanelAction};
use crate::puzzles::{PuzzleAction, PuzzleShareAction};
use crate::storage::Storage;
use crate::tests::driver::{GLIDER, TestDriver, file, paste};

fn opened_elsewhere(link: &str) -> TestDriver {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(paste(link));
    driver.until_judged();
    driver
}

/// From the glider on the screen, with its bottom row taken away.
fn make_puzzle(driver: &mut TestDriver, name: &str, goal: &str) -> PuzzleKey {
    driver.act(Command::MakePuzzle);
    driver.click("Mark it: Where to build");
    driver.drag(MouseButton::Left, driver.at_cell(-1, 2), driver.at_cell(3, 3));
    driver.click("Goal");
    driver.click(goal);
    driver.fill_in("The puzzle's name", name);
    driver.click("Solve it to prove it");
    driver.until_judged();
    driver.session().key.clone()
}

#[test]
fn a_form_that_is_half_filled_in_is_there_in_a_later_visit() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::MakePuzzle);
    driver.fill_in("The puzzle's name", "Legs");
    driver.fill_in("What it says to the player", "Make it walk.");
    let mut driver = driver.relaunch();
    driver.act(Command::MakePuzzle);
    let words = ["The puzzle's name", "What it says to the player"].map(|field| driver.widget(field).value);
    assert_eq!(words, ["Legs", "Make it walk."]);
}

#[test]
fn a_duplicate_of_a_tab_has_its_form_too() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(Command::MakePuzzle);
    driver.fill_in("The puzzle's name", "Legs");
    driver.act(Command::DuplicateTab);
    driver.act(PanelAction::Open(Panel::MakePuzzle));
    assert_eq!((driver.tab_names().len(), &driver.widget("The puzzle's name").value[..]), (2, "Legs"));
}

#[test]
fn looking_at_the_form_of_a_puzzle_again_and_again_does_not_fill_the_gallery() {
    let mut driver = TestDriver::open(GLIDER);
    let key = make_puzzle(&mut driver, "Legs", "Travel");
    let mut driver = driver.relaunch();
    driver.until_judged();
    let mut counts = Vec::new();
    for _ in 0..3 {
        driver.act(crate::puzzles::maker::EditPuzzle);
        driver.frames(5);
        driver.act(Command::CloseTab);
        driver.act(PuzzleAction::Open(key.clone()));
        driver.until_judged();
        counts.push(driver.gallery().len());
    }
    assert_eq!(counts, [counts[0]; 3]);
}

#[test]
fn a_puzzle_of_ones_own_can_be_edited_in_a_later_visit() {
    let mut driver = TestDriver::open(GLIDER);
    let glider = driver.cells();
    let key = make_puzzle(&mut driver, "Legs", "Travel");
    let mut driver = driver.relaunch();
    driver.until_judged();
    driver.act(crate::puzzles::maker::EditPuzzle);
    assert_eq!((driver.cells(), &driver.widget("The puzzle's name").value[..]), (glider, "Legs"));
    driver.fill_in("The puzzle's name", "Feet");
    driver.click("Solve it to prove it");
    driver.until_judged();
    assert_eq!((&driver.session().key, driver.session().puzzle.name()), (&key, "Feet"));
}

#[test]
fn a_challenge_has_the_score_and_not_the_answer() {
    let mut driver = in_level("a-home-for-three");
    driver.click_cells(&[(2, 2)]);
    assert_eq!(driver.copied(PuzzleShareAction::Challenge), "#puzzle/a-home-for-three/1");

    let mut driver = in_file(PAIR);
    driver.click_cells(&[(0, 1), (1, 1)]);
    let mut friend = opened_elsewhere(&driver.copied(PuzzleShareAction::Challenge));
    assert!(friend.shows("Whoever sent this did it with 2 cells."));
    assert!(friend.session().answer().is_empty() && friend.session().puzzle.solution.is_empty());
}

#[test]
fn a_world_becomes_a_puzzle_that_a_pupil_solves_and_hands_back() {
    let mut teacher = TestDriver::open(GLIDER);
    let glider = teacher.cells();
    make_puzzle(&mut teacher, "Legs", "Travel");
    assert!(teacher.shows("Proved!"));
    let link = teacher.copied(PuzzleShareAction::Challenge);

    let mut pupil = opened_elsewhere(&link);
    assert!(pupil.shows("3 stars for 3, best known") && pupil.cells().len() == 2);
    pupil.click_cells(&[(0, 2), (1, 2), (2, 2)]);
    let handed_back = pupil.copied(PuzzleShareAction::HandBack);

    let stored = teacher.disk.borrow().entries.clone();
    teacher.act(paste(&handed_back));
    teacher.until_judged();
    assert!(teacher.shows("Solved!") && teacher.shows("exactly the one that you have"));
    teacher.click_cells(&[(0, 2)]);
    assert!(
        stored.iter().filter(|(name, _)| name.starts_with("puzzle-")).all(|(name, bytes)| teacher
            .disk
            .borrow()
            .entries[name]
            == *bytes)
    );
    teacher.act(PuzzleAction::Leave);
    assert_eq!(teacher.cells(), glider);
}

#[test]
fn an_answer_is_not_taken_on_trust() {
    let mut teacher = in_file(PAIR);
    let mut hand_back = |text: &str, cells: &[(i128, i128)]| {
        let answer = Answer::from_iter(cells.iter().map(|&(x, y)| (lifescope_core::geometry::Point::new(x, y), 1)));
        let file = in_file(text).session().puzzle.file_to_hand_back(&answer);
        let link = PuzzleLink { puzzles: LinkedPuzzles::Files(vec![file]), score_to_beat: None };
        teacher.act(paste(&puzzle_link::write("", &link).unwrap()));
        teacher.until_judged();
        [teacher.shows("Solved!"), teacher.shows("Not solved"), teacher.shows("this one differs from it")]
    };
    assert_eq!(hand_back(PAIR, &[(0, 1)]), [false, true, false]);
    assert_eq!(hand_back(&PAIR.replace("goal still", "goal die"), &[(3, 3)]), [true, false, true]);
    assert_eq!(teacher.get::<Storage>().store.puzzles().filter(|(_, progress)| progress.best.is_some()).count(), 0);
}

#[test]
fn a_puzzle_is_not_shared_until_its_maker_has_solved_it() {
    let mut driver = TestDriver::open(GLIDER);
    make_puzzle(&mut driver, "Rest", "Stand still");
    driver.act(PuzzleShareAction::Challenge);
    assert!(driver.shows("Solve your puzzle first") && driver.requests.is_empty());
}

#[test]
fn a_set_goes_out_as_one_link_or_a_zip_and_is_played_in_order() {
    let mut teacher = TestDriver::open(GLIDER);
    let first = make_puzzle(&mut teacher, "Legs", "Travel");
    teacher.act(PuzzleAction::Leave);
    let second = make_puzzle(&mut teacher, "Ahead", "Reach a pattern");
    let link = teacher.copied(PuzzleShareAction::LinkToSet(vec![first.clone(), second.clone()]));
    let PlatformRequest::SaveBytes { name, bytes } = teacher.request(PuzzleShareAction::SaveSet(vec![first, second]))
    else {
        panic!()
    };
    for set in [paste(&link), FileAction::Open(IncomingData::File { name, path: None, bytes })] {
        let mut pupil = TestDriver::open(GLIDER);
        pupil.act(set);
        pupil.until_judged();
        assert!(pupil.shows("Legs") && pupil.shows("the first of 2 puzzles"));
        pupil.act(PuzzleAction::Skip);
        assert!(pupil.shows("Ahead"));
    }
}

#[test]
fn a_faulty_puzzle_names_its_fault_and_can_be_opened_as_a_pattern() {
    let mut driver = TestDriver::open(GLIDER);
    driver.act(file("pair.rle", &PAIR.replace("still", "sit")));
    assert!(driver.shows("knows no goal \"sit\""));
    driver.click("Open its cells");
    assert_eq!((driver.is_in_puzzle(), driver.cells().len()), (false, 2));
    driver.act(paste("#puzzle/no-such-thing"));
    assert!(driver.shows("has none of that name"));
}

/// Links that people have shared must open for ever: add fixtures, and never change one.
#[test]
fn links_of_version_1_open() {
    let links = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/link-v1-puzzles.txt"));
    let expected = ["did it with 1 cell", "Puzzle of 2027-01-01", "Solved!"];
    let links = links.unwrap();
    assert_eq!(links.lines().count(), expected.len());
    for (link, words) in links.lines().zip(expected) {
        assert!(opened_elsewhere(link).shows(words), "{words}");
    }
}
