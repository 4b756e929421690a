//! Under a triangular neighbourhood, a pattern runs the same wherever it is moved and however it is turned.

use super::*;

const RULE: &str = "R1,C0,S3-5,B4,NL";
/// The last two have their corner on an odd cell.
const EDGES: [&str; 4] = ["", ":T60,60", ":T62,60", ":P60,62"];
/// Their middles are on even cells and on odd ones.
const SHAPES: [&str; 3] = ["b3o$2ob2o$ob2o!", "2obo$4o$b2o$3o!", "$b4o$2o2b2o$b3obo$2b3o!"];

fn pattern(shape: &str) -> Pattern {
    Pattern::read(format!("x = 0, y = 0, rule = {RULE}\n{shape}").as_bytes()).unwrap()
}

fn populations(pattern: &Pattern) -> Vec<u128> {
    let mut universe = pattern.to_universe().unwrap();
    let mut next = || {
        universe.advance(1).unwrap();
        universe.population().to_u128().unwrap()
    };
    Vec::from_iter((0..8).map(|_| next()))
}

fn empty_world(edges: &str) -> Document {
    open(&format!("x = 0, y = 0, rule = {RULE}{edges}\n!"))
}

/// Calls `check` with each shape in each kind of world, all selected, and with the shape itself.
fn in_every_world(check: impl Fn(&mut Document, &Pattern)) {
    for shape in SHAPES.map(pattern) {
        for edges in EDGES {
            // Triangles are counted from a grid's corner.
            let rule: Rule = format!("{RULE}{edges}").parse().unwrap();
            let corner = rule.edges().finite_area().map_or(Point::default(), Rect::corner);
            let cells = shape.cells.moved(corner + Point::new(28, 28)).unwrap();
            let mut document = Document::new(new_id(), Pattern { cells, rule, ..Pattern::default() }).unwrap();
            assert_eq!(populations(&document.pattern()), populations(&shape));
            document.select_all().unwrap();
            check(&mut document, &shape);
        }
    }
}

#[test]
fn the_shapes_run_differently_one_cell_along() {
    for shape in SHAPES.map(pattern) {
        let moved = Pattern { cells: shape.cells.moved(Point::new(1, 0)).unwrap(), ..shape.clone() };
        assert_ne!(populations(&moved), populations(&shape));
    }
}

#[test]
fn new_edges_keep_a_patterns_meaning() {
    in_every_world(|document, shape| {
        for edges in EDGES {
            set_rule(document, &format!("{RULE}{edges}"));
            assert_eq!(populations(&document.pattern()), populations(shape), "{edges}");
            run(document, 1);
            document.reset().unwrap();
        }
    });
}

#[test]
fn a_copy_is_pasted_with_its_meaning_on_any_cell_of_any_world() {
    in_every_world(|document, shape| {
        let copied = document.copy().selected_or_all().unwrap();
        assert_eq!(populations(&copied), populations(shape));
        for source in [copied, document.pattern()] {
            for (edges, x) in EDGES.into_iter().flat_map(|edges| [(edges, 0), (edges, 1)]) {
                let mut target = empty_world(edges);
                target.place(&Stamp::new(&source).unwrap(), Point::new(x, 0), PasteMode::Copy).unwrap();
                assert_eq!(populations(&target.pattern()), populations(shape), "{edges} {x}");
            }
        }
    });
}

#[test]
fn a_selection_is_moved_and_turned_with_its_meaning_and_comes_back() {
    use SelectionEdit::Move;
    let turn = SelectionEdit::Turn;
    let round_trips = [
        vec![Move(Point::new(1, 0)), Move(Point::new(-1, 0))],
        vec![Move(Point::new(2, -3)), Move(Point::new(-2, 3))],
        vec![turn(TurnOrFlip::FlipLeftRight); 2],
        vec![turn(TurnOrFlip::FlipTopBottom); 2],
        vec![turn(TurnOrFlip::Clockwise); 6],
        vec![turn(TurnOrFlip::Anticlockwise), turn(TurnOrFlip::Clockwise)],
    ];
    in_every_world(|document, shape| {
        let start = live_cells(document);
        for edits in &round_trips {
            for (index, &edit) in edits.iter().enumerate() {
                document.edit_selection(edit).unwrap();
                assert_eq!(populations(&document.pattern()), populations(shape), "{edit:?}");
                let cells = live_cells(document);
                let selection = document.selection().unwrap();
                assert!(cells.iter().all(|&(x, y)| selection.contains(Point::new(x, y))), "{edit:?}");
                assert_eq!(cells == start, index + 1 == edits.len(), "{edit:?}");
            }
        }
    });
}

#[test]
fn a_selection_advances_as_the_world_would() {
    in_every_world(|document, _| {
        document.edit_selection(SelectionEdit::AdvanceInside).unwrap();
        let advanced = live_cells(document);
        document.undo();
        run(document, 1);
        assert_eq!(advanced, live_cells(document));
    });
}

#[test]
fn a_pattern_in_hand_is_turned_and_advanced_with_its_meaning() {
    for shape in SHAPES.map(pattern) {
        for edges in EDGES {
            for turn in
                [TurnOrFlip::Clockwise, TurnOrFlip::Anticlockwise, TurnOrFlip::FlipLeftRight, TurnOrFlip::FlipTopBottom]
            {
                let mut document = empty_world(edges);
                let mut stamp = Stamp::new(&shape).unwrap();
                stamp.turn(turn, document.rule()).unwrap();
                stamp.advance(document.rule()).unwrap();
                document.place(&stamp, Point::default(), PasteMode::Or).unwrap();
                assert_eq!(populations(&document.pattern())[..7], populations(&shape)[1..], "{edges} {turn:?}");
            }
        }
    }
}

#[test]
fn a_pattern_that_has_to_step_aside_does_so_inside_the_edges() {
    for (shape, edges) in [("6o$6o!", ":P6,8"), ("b6o$b6o!", ":P6,8"), ("b5o$b5o$b5o$b5o!", ":P6,4")] {
        let mut document = Document::new(new_id(), pattern(shape)).unwrap();
        assert_eq!(document.plan_rule(format!("{RULE}{edges}").parse().unwrap()).unwrap().cropped, 0, "{shape}");
    }
}

#[test]
fn a_pattern_keeps_its_meaning_if_its_rule_comes_only_after_it_is_placed() {
    for shape in SHAPES.map(pattern) {
        for x in 0..2 {
            let mut document = open("x = 0, y = 0\n!");
            document.place(&Stamp::new(&shape).unwrap(), Point::new(x, 0), PasteMode::Or).unwrap();
            set_rule(&mut document, RULE);
            assert_eq!(populations(&document.pattern()), populations(&shape), "{x}");
        }
    }
}

#[test]
fn notes_are_back_after_a_whole_turn_or_a_turn_each_way() {
    use TurnOrFlip::{Anticlockwise, Clockwise};

    let notes = r#"LABEL 9 5 16 "B" ARROW 0 0 9 0 16 POLYLINE 1 2 4 2 4 4 16 POLYFILL 0 0 5 1 2.5 3 16"#;
    for turns in [&[Clockwise; 6][..], &[Clockwise, Anticlockwise], &[Anticlockwise; 6]] {
        let mut document = open(&format!("#C [[ {notes} ]]\nx = 10, y = 6, rule = {RULE}\n2o6b2o$2o6b2o3$8b2o$8b2o!"));
        let before = document.description().notes.annotations.clone();
        assert_eq!(before.len(), 4);
        select(&mut document, Rect::centred(40, 40));
        for &turn in turns {
            document.edit_selection(SelectionEdit::Turn(turn)).unwrap();
        }
        assert_eq!(document.description().notes.annotations, before, "{turns:?}");
    }
}
