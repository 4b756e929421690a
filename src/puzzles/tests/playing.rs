use bevy::input::keyboard::Key;
use bevy::prelude::*;
use lifescope_core::geometry::Point;
use lifescope_puzzle::{Answer, BudgetUnit, campaign};
use lifescope_world::document::StartupContents;

use super::{PAIR, in_file, in_level, key};
use crate::commands::Command;
use crate::editing::{EditAction, PlacementSearchAction};
use crate::puzzles::{AnswerAction, PuzzleAction, PuzzleSession};
use crate::tests::driver::{GLIDER, SECOND, TestDriver};

#[test]
fn a_newcomer_is_offered_play_and_clicks_through_the_first_two_chapters() {
    let mut driver = TestDriver::start(StartupContents::Resume, UVec2::new(390, 700));
    driver.click("Play puzzles");
    for level in campaign::CHAPTERS[..2].iter().flat_map(|chapter| chapter.levels) {
        driver.until_judged();
        assert!(driver.shows(level.name()) && driver.best_score().is_none(), "{}", level.slug);
        driver.click_answer(&level.puzzle().kept_solution().unwrap());
        driver.widget("3 stars");
        assert!(driver.shown().generation >= u128::from(driver.session().verdict.as_ref().unwrap().shown_by.max(1)));
        let is_last = campaign::chapter_of(level).levels.last().unwrap().slug == level.slug;
        assert_eq!(driver.shows("Chapter complete!"), is_last);
        driver.press_button(if is_last { "Next chapter" } else { "Next puzzle" });
    }
}

#[test]
fn the_skipped_puzzle_that_completes_a_chapter_says_so_and_leads_to_the_next() {
    let mut driver = TestDriver::open(GLIDER);
    let levels = campaign::CHAPTERS[0].levels;
    for level in levels.iter().cycle().skip(2).take(levels.len()) {
        assert!(!driver.shows("Chapter complete!"));
        driver.play(level.slug);
        driver.click_answer(&level.puzzle().kept_solution().unwrap());
    }
    assert!(driver.shows("The rules: 18 of 18 stars."));
    driver.press_button("Next chapter");
    assert!(driver.shows(campaign::CHAPTERS[1].levels[0].name()));
}

#[test]
fn a_lone_cell_moves_to_the_next_click_and_a_double_click_leaves_it_there() {
    let mut driver = in_level("three-make-one");
    driver.click_cells(&[(0, 0), (4, 4), (4, 4)]);
    assert!(driver.session().answer().changes().keys().eq(&[Point::new(4, 4)]));
    driver.click_cells(&[(4, 4)]);
    assert!(driver.session().answer().is_empty());
}

#[test]
fn a_click_that_is_refused_after_a_run_still_offers_to_rewind() {
    let mut driver = in_level("one-small-spark");
    driver.act(Command::Step);
    driver.click_cells(&[(5, 1)]);
    assert!(driver.shows("Build inside the tinted area."));
    driver.press_button("Rewind");
    assert_eq!(driver.shown().generation, 0);
}

#[test]
fn a_lifted_part_goes_back_when_it_is_let_go_and_down_when_the_board_is_run() {
    let mut driver = in_level("special-delivery");
    driver.click_cells(&[(2, 2)]);
    driver.click("Place");
    let placed = driver.cells();
    assert_eq!(placed.len(), 5);
    driver.click_cells(&[(2, 2)]);
    driver.click("Turn");
    driver.click("Cancel");
    assert_eq!(driver.cells(), placed);

    driver.click_cells(&[(2, 2)]);
    driver.click("Flip");
    driver.click("Run or pause");
    assert!(driver.tab().is_running() && driver.session().flights() == [Some(Point::new(-1, 1))]);

    driver.click_cells(&[(2, 2)]);
    driver.click("Remove");
    assert!(driver.progress().attempt.is_empty());
}

#[test]
fn every_board_fits_clear_of_the_cards_on_a_phone() {
    let mut driver = TestDriver::start(StartupContents::Resume, UVec2::new(360, 660));
    for level in campaign::levels() {
        driver.play(level.slug);
        let extent = level.puzzle().extent();
        for corner in [extent.corner(), extent.last()] {
            let place = driver.camera().middle_of(corner);
            let is_covered = driver.widgets().iter().any(|control| control.rect().contains(place));
            assert!(driver.camera().is_free(corner) && !is_covered, "{}", level.slug);
        }
    }
}

#[test]
fn a_run_stops_where_the_answer_fails_and_an_edit_in_mid_run_starts_it_again() {
    let mut driver = in_file(&PAIR.replace("goal still", "goal die 6").replace("2o!", "3o!"));
    driver.press(Key::Enter);
    driver.until("it has run", |driver| driver.shown().generation == 3);
    driver.click_cells(&[(3, 3)]);
    assert!(driver.tab().is_running() && driver.shown().generation < 3);
    driver.frames(4 * SECOND);
    assert_eq!((driver.shown().generation, driver.tab().is_running()), (6, false));
    assert!(driver.shows("Not yet: 3 cells are left at generation 6."));
    driver.press_button("Rewind");
    assert_eq!(driver.cells(), [(0, 0), (1, 0), (2, 0), (3, 3)]);
    driver.press_button("See where");
    assert_eq!(driver.shown().generation, 6);
}

#[test]
fn the_board_the_area_and_the_budget_hold_and_each_refusal_is_explained() {
    let mut driver = in_file(PAIR);
    for (cell, words) in [((0, 0), "belongs to the puzzle"), ((4, 0), "inside the tinted area")] {
        driver.click_cells(&[cell]);
        assert!(driver.shows(words) && driver.session().answer().is_empty());
    }
    driver.drag(MouseButton::Left, driver.at_cell(-1, 3), driver.at_cell(3, 3));
    assert_eq!(driver.cells().len(), 2 + 4);
    driver.click_cells(&[(3, 2)]);
    assert!(driver.shows("You have only 4 cells"));
    driver.act(Command::Undo);
    assert_eq!(driver.cells(), [(0, 0), (1, 0)]);
    driver.act(Command::Redo);
    assert_eq!(driver.cells().len(), 2 + 4);
}

#[test]
fn no_command_changes_a_board_or_the_world_that_waits() {
    let mut driver = TestDriver::open(GLIDER);
    driver.dot(9, 9);
    let own = driver.cells();
    driver.play("a-home-for-three");
    let board = driver.cells();
    let leaves = [Command::Quit, Command::MakePuzzle];
    for &command in Command::ALL.iter().filter(|command| !leaves.contains(command)) {
        driver.act(command);
        driver.press(Key::Escape);
        driver.act(Command::Reset);
        assert_eq!((driver.cells(), driver.rule()), (board.clone(), "B3/S23".to_owned()), "{command:?}");
    }
    driver.click("Back to the sandbox");
    assert_eq!((driver.cells(), driver.tab_names().len(), driver.gallery().len()), (own, 1, 1));
}

#[test]
fn hints_come_one_at_a_time_and_the_last_can_be_followed() {
    let mut driver = in_file(PAIR);
    driver.click("Hint");
    assert!(driver.shows("Hint 1 of 2: Think square."));
    driver.press_button("Show the answer");
    driver.press_button("Do it for me");
    driver.until_judged();
    assert_eq!(driver.best_score(), Some(2));
}

#[test]
fn the_hints_lead_to_a_win_in_every_puzzle_of_parts() {
    let mut driver = TestDriver::open(GLIDER);
    for level in campaign::levels().filter(|level| level.puzzle().budget.unit == BudgetUnit::Parts) {
        driver.play(level.slug);
        for _ in 0..driver.session().hint_count() {
            driver.send(AnswerAction::Hint);
        }
        driver.act(AnswerAction::FollowHint);
        driver.until_judged();
        assert_eq!(driver.best_score(), level.puzzle().par.map(|par| par.score), "{}", level.slug);
    }
}

#[test]
fn a_part_is_placed_whole_and_can_be_dragged_elsewhere() {
    let lines = "#C @puzzle\n#C @build 0 0 12 12\n#C @budget 1 part\n#C @part glider\n#C @gate Out 20 12 3 4 1 glider\n\
        #C @goal send Out 100\nx = 0, y = 0\n!";
    let mut driver = in_file(lines);
    driver.click("Glider");
    driver.move_to(driver.at_cell(5, 5)).frames(2);
    driver.move_to(driver.at_cell(0, 0)).frames(2);
    driver.click_cells(&[(0, 0)]);
    assert!(driver.shows("inside the tinted area") && driver.cells().is_empty());
    driver.click_cells(&[(2, 9)]);
    assert!(driver.shows("no glider has gone through Out") && driver.cells().len() == 5);
    driver.drag(MouseButton::Left, driver.at_cell(2, 9), driver.at_cell(9, 2));
    driver.until_judged();
    assert_eq!((driver.best_score(), driver.session().parts()[0].bounds().centre()), (Some(1), Point::new(9, 2)));
}

#[test]
fn make_it_work_finishes_each_puzzle_that_offers_it_from_a_rough_aim() {
    let mut driver = TestDriver::open(GLIDER);
    let mut unfinished = Vec::new();
    for level in campaign::levels().filter(|level| level.puzzle().snaps) {
        let puzzle = level.puzzle();
        let [earlier @ .., last] = &puzzle.solution[..] else { panic!() };
        let so_far = earlier.iter().fold(Answer::default(), Answer::and);
        let part = puzzle.parts_of(last).unwrap().remove(0);
        driver.play(level.slug);
        let is_solved_by_choice = |driver: &mut TestDriver, choice: usize| {
            let entity = driver.tab().entity;
            driver.app.world_mut().get_mut::<PuzzleSession>(entity).unwrap().edit(so_far.clone());
            driver.until_judged();
            if let Some(case) = driver.session().failure().and_then(|failure| failure.case) {
                driver.act(AnswerAction::ShowCase(case));
            }
            driver.act(EditAction::PickUp(puzzle.parts[part.index].pattern.clone().into()));
            driver.send(EditAction::CarryTo(part.bounds().centre() + Point::new(2, -1))).act(Command::MakeItWork);
            driver.send(PlacementSearchAction::Show(choice)).act(Command::Place);
            driver.act(EditAction::PutDown);
            driver.until_judged();
            driver.session().solved_with().is_some()
        };
        if !(0..4).any(|choice| is_solved_by_choice(&mut driver, choice)) {
            unfinished.push(level.slug);
        }
    }
    assert_eq!(unfinished, [""; 0]);
}

#[test]
fn each_case_can_be_shown_with_whether_it_comes_out_right() {
    let mut driver = in_level("it-takes-two");
    let with_both = driver.cells().len();
    driver.click("With no input: right");
    assert_eq!(driver.cells().len(), with_both - 2 * 36);
    assert!(driver.shows("With A: wrong"));
}

#[test]
fn the_list_tells_solved_from_skipped_and_new() {
    let mut driver = in_level("a-home-for-three");
    driver.click_cells(&[(2, 2)]);
    driver.press_button("Next puzzle");
    driver.act(PuzzleAction::Skip);
    assert_eq!(driver.session().key, key("good-company"));
    driver.click("All puzzles");
    for row in ["A home for three: Solved, 3 stars", "Three make one: Skipped", "Good company: New"] {
        assert!(driver.shows(row), "{row}");
    }
    driver.click("Today's puzzle: New");
    assert!(driver.shows("The daily puzzle"));
}
