use lifescope_core::library;
use lifescope_core::soup::Soup;

use super::*;

const GLIDER: &str = "bo$2bo$3o!";

fn at(x: i128, y: i128) -> Point {
    Point::new(x, y)
}

fn population(document: &Document) -> u128 {
    document.universe().population().to_u128().unwrap()
}

#[test]
fn a_visit_opens_with_what_was_asked_for_or_with_something_lively() {
    let glider = Pattern::read(b"bo$2bo$3o!").unwrap();
    assert_eq!(StartupContents::Pattern(glider.clone()).into_pattern(), Ok(glider));
    let soup = StartupContents::Welcome("B36/S23:T20,10".parse().unwrap()).into_pattern().unwrap();
    assert_eq!(soup.cells.bounds(), Some(Rect::centred(20, 10)));
}

#[test]
fn a_line_has_no_gaps_in_any_direction() {
    for to in [at(0, 0), at(40, 3), at(-7, 90), at(-33, -33), at(5, -2)] {
        let cells = DrawnShape::Line.cells(at(0, 0), to, Lattice::Square);
        assert_eq!((cells[0], cells[cells.len() - 1]), (at(0, 0), to));
        assert!(cells.windows(2).all(|pair| (pair[1].x - pair[0].x).abs().max((pair[1].y - pair[0].y).abs()) == 1));
    }
}

#[test]
fn an_ellipse_touches_its_box_and_holds_a_fill_while_open_space_refuses_one() {
    for (width, height) in [(5, 5), (8, 30), (41, 6), (100, 77)] {
        let mut document = open("x = 0, y = 0\n!");
        let area = Rect::centred(width, height);
        document.draw(DrawnShape::Ellipse, area.last(), area.corner(), Brush::default()).unwrap();
        assert_eq!(document.universe().bounds(), Some(area));
        assert!(matches!(document.flood(area.corner(), 1), Err(EditError::OpenArea(_))));
        document.flood(at(0, 0), 1).unwrap();
        let share = population(&document) as f64 / (width * height) as f64;
        assert!((share - std::f64::consts::FRAC_PI_4).abs() < 0.08, "{share}");
    }
    let mut board = open("x = 1, y = 1, rule = /2/3:P9,7\nA!");
    board.flood(at(3, 3), 2).unwrap();
    assert_eq!((population(&board), board.universe().state(at(-4, -3))), (63, 2));
}

#[test]
fn symmetry_draws_every_image() {
    use DrawingSymmetry::*;
    for (symmetry, count, image) in
        [(LeftRight, 2, at(7, 11)), (HalfTurn, 2, at(7, 9)), (QuarterTurn, 4, at(9, 13)), (Eightfold, 8, at(11, 13))]
    {
        let mut document = open("x = 0, y = 0\n!");
        document
            .draw(DrawnShape::Line, at(13, 11), at(13, 11), Brush { symmetry, centre: at(10, 10), ..Brush::default() })
            .unwrap();
        assert!(population(&document) == count && document.universe().is_alive(image), "{symmetry:?}");
    }
}

#[test]
fn each_paste_mode_meets_the_world_in_its_own_way() {
    let stamp = Stamp::new(&Pattern::read(b"obo!").unwrap()).unwrap();
    for (mode, row) in [(PasteMode::Or, [1, 1, 1]), (PasteMode::Copy, [1, 0, 1]), (PasteMode::Xor, [0, 1, 1])] {
        let mut document = open("2o!");
        document.place(&stamp, at(1, 0), mode).unwrap();
        assert_eq!([0, 1, 2].map(|x| document.universe().state(at(x, 0))), row);
    }
}

#[test]
fn a_turned_glider_flies_the_turned_way() {
    for (turn, flight) in [
        (TurnOrFlip::Clockwise, at(-1, 1)),
        (TurnOrFlip::Anticlockwise, at(1, -1)),
        (TurnOrFlip::FlipLeftRight, at(-1, 1)),
        (TurnOrFlip::FlipTopBottom, at(1, -1)),
    ] {
        let mut stamp = Stamp::new(&library::find("glider").unwrap().pattern.clone()).unwrap();
        stamp.turn(turn, &Rule::conway()).unwrap();
        let mut document = Document::new(new_id(), Pattern::default()).unwrap();
        document.place(&stamp, at(0, 0), PasteMode::Or).unwrap();
        run(&mut document, 4);
        assert_eq!(document.universe().bounds().unwrap().centre(), flight, "{turn:?}");
    }
}

#[test]
fn a_selection_passes_over_other_cells_without_taking_them_along() {
    let mut document = open("bo5b2o$2bo4b2o$3o!");
    let start = document.universe().cells();
    document.select_object(at(1, 1)).unwrap();
    assert_eq!(document.copy().selected_or_all().unwrap().cells.population(), 5);
    let there_and_back = [
        SelectionEdit::Move(at(6, 0)),
        SelectionEdit::Turn(TurnOrFlip::Clockwise),
        SelectionEdit::Turn(TurnOrFlip::Anticlockwise),
        SelectionEdit::Move(at(-6, 0)),
    ];
    for edit in there_and_back {
        document.edit_selection(edit).unwrap();
    }
    assert_eq!(document.universe().cells(), start);
}

#[test]
fn a_region_a_billion_cells_wide_is_selected_moved_and_cleared() {
    let far = 1_000_000_000;
    let mut document = open(&format!("2o{far}b2o$2o{far}b2o{far}$2o$2o!"));
    run(&mut document, 1);
    let triangle = [at(-far / 9, -far / 9), at(2 * far, -far / 9), at(far / 2, far / 2), at(-far / 9, far / 9)];
    document.select(Selection::lasso(&triangle, 20).unwrap());
    document.edit_selection(SelectionEdit::Move(at(-7, -3))).unwrap();
    assert_eq!(document.universe().bounds(), Some(Rect::between(at(-7, -3), at(far - 3, far + 3))));
    document.edit_selection(SelectionEdit::ClearInside).unwrap();
    assert_eq!(population(&document), 4);
    select(&mut document, Rect::centred(far, far));
    document.edit_selection(SelectionEdit::Invert).unwrap();
    assert_eq!(population(&document), 4 + (far * far) as u128);
    run(&mut document, 1);
    assert_eq!(population(&document), 4 + 4 + 4 * (far as u128 - 2));
}

#[test]
fn the_timeline_goes_back_exactly_at_hashlife_scale_and_across_an_edit() {
    let mut document = open(GLIDER);
    go_to(&mut document, 1 << 60);
    document.draw(DrawnShape::Rectangle, at(0, 0), at(1, 1), Brush::default()).unwrap();
    go_to(&mut document, 1 << 61);
    go_to(&mut document, (1 << 60) - 4);
    assert_eq!(document.universe().bounds(), Some(Rect { x: (1 << 58) - 1, y: (1 << 58) - 1, width: 3, height: 3 }));
    run(&mut document, 9);
    assert_eq!((population(&document), document.span()), (9, 0..=1 << 61));
}

#[test]
fn history_keeps_within_its_memory_and_the_latest_change_can_still_be_undone() {
    let cells = Soup { percent: 40, seed: 1 }.cells(Rect::centred(1000, 1000)).unwrap();
    let mut document = Document::new(new_id(), Pattern { cells, ..Pattern::default() }).unwrap();
    document.set_engine_settings(EngineSettings { engine: Some(Engine::Tiles), memory: 16 << 20 });
    for x in 0..60 {
        run(&mut document, 1);
        document.draw(DrawnShape::Line, at(x, 900), at(x, 900), Brush::default()).unwrap();
    }
    // Undo holds the edit that the last one pushed off the timeline, and the world just before the last.
    let for_undo = 2 * document.timeline.start().bytes();
    assert!(document.snapshots.bytes() <= (4 << 20) + for_undo && *document.span().start() > 0);
    assert_eq!(document.go_to(0), Err(EditError::BeforeTheStart(*document.span().start())));
    document.undo();
    assert!(!document.universe().is_alive(at(59, 900)));
    document.reset().unwrap();
    assert_eq!(document.generation(), 0);
}

#[test]
fn a_new_grid_is_centred_on_the_pattern_and_counts_what_it_would_crop() {
    let mut document = open("#CXRLE Pos=1000,-500\nx = 10, y = 1\n10o!");
    assert_eq!(document.plan_rule("B3/S23:P6,6".parse().unwrap()).unwrap().cropped, 4);
    assert_eq!(population(&document), 10);
    set_rule(&mut document, "B3/S23:T10,4");
    assert_eq!(document.universe().bounds(), Some(Rect::centred(10, 1)));
}

#[test]
fn reset_never_crops_the_start() {
    let mut document = open("3o30bo!");
    run(&mut document, 2);
    set_rule(&mut document, "B3/S23:P6,6");
    document.reset().unwrap();
    assert_eq!((population(&document), document.rule()), (4, &Rule::conway()));
}

#[test]
fn a_soup_follows_its_seed_and_density() {
    let cells = |percent, seed| Soup { percent, seed }.cells(Rect::centred(100, 100)).unwrap();
    assert_eq!(cells(30, 5), cells(30, 5));
    assert_ne!(cells(30, 5), cells(30, 6));
    assert!((2800..3200).contains(&cells(30, 5).states().count()));
    assert_eq!([cells(0, 5).population(), cells(100, 5).population()], [0, 10_000]);
}

#[test]
fn nothing_in_the_welcome_scene_collides() {
    let mut document = Document::new(new_id(), StartupContents::Resume.into_pattern().unwrap()).unwrap();
    let at_first = population(&document);
    run(&mut document, 600);
    assert_eq!(population(&document), at_first + 20 * 5);
}

#[test]
fn the_log_thins_evenly_and_forgets_a_future_that_was_edited_away() {
    let mut document = open(GLIDER);
    for generation in 0..20_000 {
        document.log.record(generation, 5.into());
    }
    let generations: Vec<u128> = document.log.samples().map(|(generation, _)| generation).collect();
    assert!(generations.len() <= 4000 && generations.windows(2).all(|pair| pair[1] - pair[0] <= 25));
    run(&mut document, 1);
    set_rule(&mut document, "HighLife");
    assert_eq!(document.log.to_csv(), "generation,population\n0,5\n");
}

fn hexagons(rle: &str) -> Pattern {
    Pattern::read(format!("x = 0, y = 0, rule = B2o/S2m34H\n{rle}").as_bytes()).unwrap()
}

#[test]
fn a_turned_or_flipped_hexagonal_pattern_has_the_turned_future() {
    let later = |cells: &lifescope_core::engine::Cells| {
        let mut universe = Pattern { cells: cells.clone(), ..hexagons("!") }.to_universe().unwrap();
        universe.advance(6).unwrap();
        universe.cells()
    };
    let cells = Soup { percent: 50, seed: 3 }.cells(Rect::centred(12, 9)).unwrap();
    let rule = hexagons("!").rule;
    let placement = Selection::rectangle(Rect::spanning(at(2, 1), at(2, 1))).unwrap().placement(&rule, 0);
    for turn in [TurnOrFlip::Clockwise, TurnOrFlip::Anticlockwise, TurnOrFlip::FlipLeftRight, TurnOrFlip::FlipTopBottom]
    {
        let turned = |cells| turn.apply(cells, placement, &rule).unwrap().0;
        let future = later(&cells);
        assert!(!future.is_empty() && later(&turned(&cells)) == turned(&future) && turned(&cells) != cells, "{turn:?}");
    }
}

#[test]
fn shapes_among_hexagons_have_no_gaps() {
    for (shape, to) in [DrawnShape::Line, DrawnShape::Rectangle, DrawnShape::Ellipse]
        .into_iter()
        .flat_map(|shape| [at(9, -7), at(-4, 11), at(0, 0), at(20, 20)].map(|to| (shape, to)))
    {
        let mut cells = shape.cells(at(0, 0), to, Lattice::Hexagonal);
        cells.dedup();
        assert!(
            cells.windows(2).all(|pair| Lattice::Hexagonal.sides().contains(&(pair[1] - pair[0]))),
            "{shape:?} {to:?}"
        );
        assert!(shape == DrawnShape::Ellipse || cells.contains(&to));
    }
}

#[test]
fn a_selection_and_the_rest_of_the_world_each_advance_alone() {
    let cells = |document: &mut Document| Vec::from_iter(document.pattern().live_cells().map(|cell| (cell.x, cell.y)));
    let mut document = open("3o7b3o!");
    select(&mut document, Rect { x: 0, y: 0, width: 3, height: 1 });
    document.edit_selection(SelectionEdit::AdvanceInside).unwrap();
    assert_eq!(document.selection().unwrap().bounds(), Rect { x: 0, y: -1, width: 3, height: 3 });
    assert_eq!(cells(&mut document), [(1, -1), (1, 0), (10, 0), (11, 0), (12, 0), (1, 1)]);
    document.edit_selection(SelectionEdit::AdvanceOutside).unwrap();
    assert_eq!(cells(&mut document), [(1, -1), (11, -1), (1, 0), (11, 0), (1, 1), (11, 1)]);
    assert_eq!(document.generation(), 0);
}

#[test]
fn a_symmetric_soup_keeps_its_symmetry_as_it_runs() {
    let soup = |rule: &str, symmetry| {
        let rule = rule.parse().unwrap();
        let cells = symmetric_soup(Soup { percent: 50, seed: 3 }, Rect::centred(16, 16), &rule, symmetry).unwrap();
        assert!((60..200).contains(&cells.states().count()));
        let mut world = Universe::with_cells(rule, 0, &cells).unwrap();
        world.advance(2).unwrap();
        Stamp::new(&Pattern::from(&world)).unwrap()
    };
    for (rule, symmetry, turn, is_kept) in [
        ("B3/S23", DrawingSymmetry::LeftRight, TurnOrFlip::FlipLeftRight, true),
        ("B3/S23", DrawingSymmetry::LeftRight, TurnOrFlip::FlipTopBottom, false),
        ("B3/S23", DrawingSymmetry::QuarterTurn, TurnOrFlip::Clockwise, true),
        ("B3/S23", DrawingSymmetry::QuarterTurn, TurnOrFlip::FlipLeftRight, false),
        ("B3/S23", DrawingSymmetry::Eightfold, TurnOrFlip::FlipTopBottom, true),
        ("B2/S34H", DrawingSymmetry::QuarterTurn, TurnOrFlip::Clockwise, true),
    ] {
        let stamp = soup(rule, symmetry);
        let mut turned = stamp.clone();
        turned.turn(turn, &rule.parse().unwrap()).unwrap();
        assert_eq!(turned.cells() == stamp.cells(), is_kept, "{rule} {symmetry:?} {turn:?}");
    }
}

#[test]
fn a_survey_sees_every_phase_of_an_oscillator_after_a_jump() {
    let mut document = Document::new(new_id(), library::find("beacon").unwrap().pattern.clone()).unwrap();
    go_to(&mut document, 1 << 30);
    let survey = lifescope_core::task::finish(document.replay().sample_populations());
    document.log.add(survey);
    let seen = |population: u128| document.log.samples().filter(|sample| sample.1 == population).count();
    assert!(seen(6) > 300 && seen(8) > 300);
}

#[test]
fn what_is_looked_ahead_from_is_what_the_edit_makes() {
    let stamp = Stamp::new(&Pattern::read(GLIDER.as_bytes()).unwrap()).unwrap();
    for mode in [Some(PasteMode::Or), Some(PasteMode::Copy), Some(PasteMode::Xor), None] {
        let mut document = open("5o$5o!");
        select(&mut document, Rect { x: 0, y: 0, width: 2, height: 2 });
        let copy = document.copy();
        let to = at(2, 1);
        let (mut world, piece) =
            mode.map_or(copy.beside_selection(to), |mode| copy.beside_stamp(&stamp, to, mode)).unwrap();
        match mode {
            Some(mode) => document.place(&stamp, to, mode).unwrap(),
            None => document.edit_selection(SelectionEdit::Move(to)).unwrap(),
        };
        world.cells.paint(&piece, lifescope_core::engine::BlendMode::Over).unwrap();
        assert_eq!(world.cells, document.pattern().cells, "{mode:?}");
    }
}
