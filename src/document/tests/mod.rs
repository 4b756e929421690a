mod editing;
mod model;

use super::*;
use crate::engine::Pacing;
use crate::geometry::{Point, Rect};
use crate::lattice::Lattice;

fn open(rle: &str) -> Document {
    Document::new(WorldId::new(), Pattern::read(rle.as_bytes()).unwrap()).unwrap()
}

fn run(document: &mut Document, generations: u128) {
    assert_eq!(document.advance_until(generations, None, Pacing::Watched), Ok(generations));
}

fn go_to(document: &mut Document, generation: u128) {
    document.go_to(generation).unwrap();
    document.jump_until(None).unwrap();
}

fn set_rule(document: &mut Document, rule: &str) {
    let change = document.plan_rule(rule.parse().unwrap()).unwrap();
    document.change_rule(change);
}

fn select(document: &mut Document, area: Rect) {
    document.select(Some(Selection::rectangle(area).unwrap()));
}
