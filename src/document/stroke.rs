//! The cells that a moving pencil passes over.

use crate::geometry::Point;

/// An unbroken line of cells, ends included. The ends are at most a few screens apart.
pub(super) fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    let rounded = move |length: i128, step: i128| (2 * length * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from + Point::new(rounded(span.x, step), rounded(span.y, step)))
}
