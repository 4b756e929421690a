//! Running backwards, and timed pastes.

use super::*;

/// One particle, which flies down and to the right by a cell in each generation.
const PARTICLE: &str = "x = 1, y = 1, rule = BBM\no!";

fn rewind(document: &mut Document, generations: u128) {
    assert_eq!(document.rewind_until(generations, None, Pacing::Watched), Ok(generations));
}

fn below_zero(generations: u128) -> SignedGeneration {
    SignedGeneration::difference(0, generations)
}

#[test]
fn a_world_runs_back_past_its_first_generation_and_forwards_again() {
    let mut document = open(PARTICLE);
    run(&mut document, 3);
    for at in (-6..3).rev() {
        rewind(&mut document, 1);
        assert_eq!(live_cells(&mut document), [(at, at)]);
    }
    assert_eq!((document.signed_generation(), document.steps_taken()), (below_zero(6), 12));
    for at in -5..9 {
        run(&mut document, 1);
        assert_eq!(live_cells(&mut document), [(at, at)]);
    }
    assert_eq!((document.generation(), document.span(), document.to_undo()), (8, 0..=8, None));
}

#[test]
fn a_jump_reaches_far_below_zero_and_the_start_is_what_is_saved() {
    let mut document = open(PARTICLE);
    for distance in [1_000_000_001, 5, 6] {
        document.go_to(below_zero(distance)).unwrap();
        document.jump_until(None).unwrap();
        let at = -(distance as i128);
        assert_eq!((live_cells(&mut document), document.signed_generation()), (vec![(at, at)], below_zero(distance)));
    }
    let history = document.history();
    assert!(history.is_in_order() && history.present.cells == history.start.cells);
    document.reset().unwrap();
    assert_eq!((live_cells(&mut document), document.is_at_start()), (vec![(0, 0)], true));
    assert_eq!(open("o!").go_to(below_zero(1)), Err(EditError::BeforeTheStart(0)));
}

#[test]
fn what_was_drawn_runs_backwards_too_and_the_timeline_keeps_its_own_past() {
    let mut document = open(PARTICLE);
    run(&mut document, 10);
    dot(&mut document, 30, 0);
    run(&mut document, 2);
    rewind(&mut document, 6);
    assert_eq!((live_cells(&mut document), document.generation()), (vec![(6, 6), (26, -4)], 6));
    go_to(&mut document, 6);
    assert_eq!(live_cells(&mut document), [(6, 6)]);
    go_to(&mut document, 11);
    assert_eq!(live_cells(&mut document), [(11, 11), (31, 1)]);
}

#[test]
fn an_edit_below_zero_begins_a_run_that_undo_takes_back() {
    let mut document = open(PARTICLE);
    rewind(&mut document, 3);
    dot(&mut document, 21, 1);
    run(&mut document, 2);
    assert_eq!((live_cells(&mut document), document.span()), (vec![(-1, -1), (23, 3)], 1..=3));
    assert!(document.history().is_in_order());
    document.undo();
    assert_eq!((live_cells(&mut document), document.signed_generation()), (vec![(-3, -3)], below_zero(3)));
    run(&mut document, 4);
    assert_eq!((live_cells(&mut document), document.generation()), (vec![(1, 1)], 1));
}

#[test]
fn pastes_are_on_the_timeline_until_they_are_stopped() {
    let mut document =
        open("#C [[ PASTET EVERY 10 5 PASTEDELTA 2 0 PASTE o! 0 5 ]]\nx = 1, y = 1, rule = B/S012345678\no!");
    run(&mut document, 30);
    assert_eq!(Vec::from_iter(document.pasted_generations(9)), [5, 15, 25]);
    go_to(&mut document, 16);
    assert_eq!(live_cells(&mut document), [(0, 0), (0, 5), (2, 5)]);
    set_rule(&mut document, "B/S012345678:T40,40");
    document.edit_notes(NoteEdit::DropLaterPastes).unwrap();
    for (generation, population) in [(40, 3), (6, 2), (15, 3)] {
        go_to(&mut document, generation);
        assert_eq!(live_cells(&mut document), [(0, 0), (0, 5), (2, 5)][..population]);
    }
    document.undo();
    go_to(&mut document, 25);
    assert_eq!(live_cells(&mut document).len(), 4);
}

#[test]
fn a_paste_that_is_run_back_through_does_not_land_twice() {
    let mut document = open(&format!("#C [[ PASTEMODE XOR PASTET 4 PASTE o! 30 0 ]]\n{PARTICLE}"));
    run(&mut document, 6);
    rewind(&mut document, 4);
    assert_eq!(live_cells(&mut document), [(2, 2), (28, -2)]);
    run(&mut document, 1);
    run(&mut document, 3);
    assert_eq!(live_cells(&mut document), [(6, 6), (32, 2)]);
}
