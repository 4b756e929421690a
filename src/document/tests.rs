use std::time::Duration;

use super::*;
use crate::geometry::Rect;
use crate::library;

fn open(rle: &str) -> Document {
    Document::new(Pattern::read(rle.as_bytes()).unwrap()).unwrap()
}

fn run(document: &mut Document, generations: u128) {
    assert_eq!(document.advance_until(generations, Instant::now() + Duration::from_secs(3600)), Ok(generations));
}

fn set_rule(document: &mut Document, rule: &str) {
    document.change_rule(&document.plan_rule(rule.parse().unwrap()).unwrap()).unwrap();
}

#[test]
fn a_line_has_no_gaps_in_any_direction() {
    for to in [(0, 0), (40, 3), (-7, 90), (-33, -33), (5, -2)].map(|(x, y)| Point::new(x, y)) {
        let cells: Vec<Point> = stroke::line(Point::default(), to).collect();
        assert_eq!((cells[0], cells[cells.len() - 1]), (Point::default(), to));
        assert!(cells.windows(2).all(|pair| (pair[1].x - pair[0].x).abs().max((pair[1].y - pair[0].y).abs()) == 1));
    }
}

#[test]
fn reset_keeps_edits_made_before_the_first_step_and_the_present_rule() {
    let mut document = open("bo$2bo$3o!");
    document.draw_line(Point::new(20, 0), Point::new(22, 0), true).unwrap();
    let start = document.universe().cells();
    run(&mut document, 9);
    document.draw_line(Point::new(-20, 0), Point::new(-22, 0), true).unwrap();
    set_rule(&mut document, "B36/S23");
    document.reset().unwrap();
    assert_eq!(document.universe().cells(), start);
    assert_eq!((document.universe().generation(), document.universe().rule().name()), (0, Some("HighLife")));
}

#[test]
fn a_new_grid_is_centred_on_the_pattern_and_counts_what_it_would_crop() {
    let mut document = open("#CXRLE Pos=1000,-500\nx = 10, y = 1\n10o!");
    assert_eq!(document.plan_rule("B3/S23:P6,6".parse().unwrap()).unwrap().cropped, 4);
    assert_eq!(document.universe().population(), 10);
    set_rule(&mut document, "B3/S23:T10,4");
    assert_eq!(document.universe().bounds(), Some(Rect::centred(10, 1)));
}

#[test]
fn reset_never_crops_the_start() {
    let mut document = open("3o30bo!");
    run(&mut document, 2);
    set_rule(&mut document, "B3/S23:P6,6");
    document.reset().unwrap();
    assert_eq!((document.universe().population(), document.universe().rule()), (4.into(), &Rule::CONWAY));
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
fn a_turned_glider_flies_the_turned_way() {
    let turns = [
        (Turn::Clockwise, -1, 1),
        (Turn::Anticlockwise, 1, -1),
        (Turn::FlipLeftRight, -1, 1),
        (Turn::FlipTopBottom, 1, -1),
    ];
    for (turn, dx, dy) in turns {
        let mut stamp = Stamp::new(&library::find("glider").unwrap().pattern);
        stamp.turn(turn);
        let mut document = Document::new(Pattern::default()).unwrap();
        document.place(&stamp, Point::default()).unwrap();
        run(&mut document, 4);
        assert_eq!(document.universe().bounds().unwrap().centre(), Point::new(dx, dy), "{turn:?}");
    }
}

#[test]
fn nothing_in_the_welcome_scene_collides() {
    let mut document = Document::new(Opening::Welcome(Rule::CONWAY).into_pattern().unwrap()).unwrap();
    let population = document.universe().population().to_u128().unwrap();
    run(&mut document, 600);
    assert_eq!(document.universe().population(), population + 20 * 5);
}
