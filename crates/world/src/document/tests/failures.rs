//! A change is one step of undo, or nothing happened.

use lifescope_core::geometry::COORDINATE_LIMIT;

use super::*;

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn a_stroke_that_fails_leaves_undo_and_redo_as_they_were() {
    let mut document = open(GLIDER);
    dot(&mut document, 9, 9);
    document.undo();
    document.universe.set_memory_share(1);
    let far = Point::new(5000, 3001);
    assert_eq!(document.draw(DrawnShape::Line, Point::default(), far, Brush::default()), Err(LimitError::TooLarge));
    assert_eq!((document.to_undo(), document.to_redo()), (None, Some(EditKind::Drawing)));
    assert!(!document.has_stroke_begun() && !document.edit_status().is_edited);
    document.redo();
    assert_eq!(live_cells(&mut document).len(), 6);
}

#[test]
fn an_edit_that_fails_leaves_a_jump_under_way() {
    let mut document = open(GLIDER);
    let stamp = Stamp::new(&Pattern::read(b"3o!").unwrap()).unwrap();
    document.go_to(100).unwrap();
    let failed = document.edit(EditKind::Placing, |cells| {
        *cells = stamp.cells().moved(Point::new(COORDINATE_LIMIT, 0))?;
        Ok(())
    });
    assert_eq!(failed, Err(LimitError::TooFar.into()));
    assert_eq!(document.jump(), Some(JumpProgress { goal: 100.into(), share: 0.0 }));
}
