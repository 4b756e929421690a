use lifescope_core::format::{Format, Pattern, PatternDescription};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::notes::{Annotation, AnnotationKind, MOST_ANNOTATIONS, Position};

use crate::document::{
    Document, DocumentId, EditError, NoteEdit, PasteMode, Selection, SelectionEdit, Stamp, TurnOrFlip,
};

/// A glider with a label on its top cell that follows it, and a block with a label of its own.
fn labelled() -> Document {
    let script = r#"[[ LABEL 20 0 8 "Block" LABELTRACK 1/4 1/4 LABEL 1 0 8 "Glider" ]]"#;
    let pattern = Pattern::read(format!("#C {script}\nx = 22, y = 3\nbo18b2o$2bo17b2o$3o!").as_bytes()).unwrap();
    Document::new(DocumentId::first_in(0), pattern).unwrap()
}

fn label_cells(document: &Document) -> Vec<(i128, i128)> {
    let notes = &document.description().notes;
    let cells =
        notes.annotations.iter().map(|label| notes.seen_at(label, document.generation()).anchor().nearest_cell());
    cells.map(|cell| (cell.x, cell.y)).collect()
}

fn run(document: &mut Document, generation: u128) {
    document.go_to(generation).unwrap();
    document.jump_until(None).unwrap();
}

fn select_glider(document: &mut Document, corner: i128) {
    document.select(Some(Selection::rectangle(Rect { x: corner, y: corner, width: 3, height: 3 }).unwrap()));
}

#[test]
fn a_label_moves_with_its_selection_and_picks_up_no_other_on_the_way() {
    let mut document = labelled();
    select_glider(&mut document, 0);
    for _ in 0..30 {
        document.edit_selection(SelectionEdit::Move(Point::new(1, 0))).unwrap();
    }
    assert_eq!(label_cells(&document), [(20, 0), (31, 0)]);
    document.undo();
    assert_eq!(label_cells(&document), [(20, 0), (30, 0)]);
}

#[test]
fn a_turned_ship_keeps_its_label_as_it_flies() {
    for turn in [TurnOrFlip::Clockwise, TurnOrFlip::FlipLeftRight, TurnOrFlip::FlipTopBottom] {
        let mut document = labelled();
        run(&mut document, 400);
        select_glider(&mut document, 100);
        document.edit_selection(SelectionEdit::Turn(turn)).unwrap();
        run(&mut document, 600);
        let (x, y) = label_cells(&document)[1];
        assert!(document.universe().is_alive(Point::new(x, y)) && (x - 100).abs() > 45, "{turn:?}");
    }
}

#[test]
fn labels_are_cut_and_pasted_with_their_cells_as_one_step() {
    let mut document = labelled();
    run(&mut document, 40);
    select_glider(&mut document, 10);
    let copied = document.copy().selected_or_all().unwrap().write(Format::Rle).unwrap();
    document.edit_selection(SelectionEdit::ClearInside).unwrap();
    assert_eq!(label_cells(&document), [(20, 0)]);
    let mut stamp = Stamp::new(&Pattern::read(copied.as_bytes()).unwrap()).unwrap();
    stamp.turn(TurnOrFlip::FlipTopBottom, document.rule()).unwrap();
    document.place(&stamp, Point::new(-50, -50), PasteMode::Or).unwrap();
    run(&mut document, 80);
    assert_eq!(label_cells(&document), [(20, 0), (-40, -59)]);
    document.undo();
    assert_eq!(label_cells(&document), [(20, 0)]);
    document.undo();
    assert_eq!(label_cells(&document), [(20, 0), (11, 10)]);
}

#[test]
fn notes_outlast_a_new_description_and_follow_the_cells_into_new_edges() {
    let mut document = labelled();
    document.describe(PatternDescription::typed("Two things", "", ""));
    let planned = document.plan_rule("B3/S23:T60,60".parse().unwrap()).unwrap();
    document.change_rule(planned);
    assert_eq!(label_cells(&document), [(9, -1), (-10, -1)]);
    assert!(document.universe().is_alive(Point::new(9, -1)));
}

#[test]
fn an_edit_of_a_note_that_is_gone_changes_nothing_and_one_too_many_is_refused() {
    let mut document = labelled();
    let label = Annotation::new(AnnotationKind::Label("New".to_owned()), vec![Position::default()], 8.0);
    document.edit_notes(NoteEdit::Annotation { old: Some(label.clone()), new: None }).unwrap();
    assert_eq!((document.to_undo(), label_cells(&document).len()), (None, 2));
    let added = document.add_annotations(crate::document::EditKind::Placing, &vec![label; MOST_ANNOTATIONS - 1]);
    assert_eq!(added, Err(EditError::TooManyNotes));
}

#[test]
fn a_flipped_outline_keeps_to_the_edges_of_its_cells() {
    for rule in ["B3/S23", "B4/S456L"] {
        let script = "[[ POLYLINE -0.5 -0.5 2.5 -0.5 2.5 2.5 -0.5 2.5 -0.5 -0.5 8 ]]";
        let pattern =
            Pattern::read(format!("#C {script}\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!").as_bytes()).unwrap();
        let mut document = Document::new(DocumentId::first_in(0), pattern).unwrap();
        let corners = |document: &Document| document.description().notes.annotations[0].points.clone();
        let before = corners(&document);
        let middle = Position::middle_of(Point::new(1, 1));
        document.select(Some(Selection::rectangle(Rect::centred(9, 9).moved(Point::new(1, 1))).unwrap()));
        document.edit_selection(SelectionEdit::Turn(TurnOrFlip::FlipLeftRight)).unwrap();
        for (old, new) in before.into_iter().zip(corners(&document)) {
            assert_eq!(new.offset_from(middle), old.offset_from(middle) * glam::DVec2::new(-1.0, 1.0), "{rule}");
        }
    }
}
