mod editing;
mod failures;
mod memory;
mod model;
mod notes;
mod past;
mod rewinding;
mod selection;
mod transactions;
mod triangles;

use lifescope_core::engine::Pacing;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;

use super::*;

fn open(rle: &str) -> Document {
    Document::new(new_id(), Pattern::read(rle.as_bytes()).unwrap()).unwrap()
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

fn dot(document: &mut Document, x: i128, y: i128) {
    document.draw(DrawnShape::Line, Point::new(x, y), Point::new(x, y), Brush::default()).unwrap();
}

/// By column, and then by row.
fn live_cells(document: &mut Document) -> Vec<(i128, i128)> {
    let mut cells = Vec::from_iter(document.pattern().live_cells().map(|cell| (cell.x, cell.y)));
    cells.sort_unstable();
    cells
}

/// Differs from every other that a test has had.
fn new_id() -> DocumentId {
    static COUNT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    DocumentId::first_in(COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
}
