//! Lays out the finds of a search so that none ever meets another: spaceships above, and the rest in rows.

use std::cmp::Reverse;
use std::sync::Arc;

use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;

use super::soup_search::Search;
use super::tally::Find;
use crate::Kind;
use crate::common::cell_list::LiveCell;
use crate::common::finder::PlacedObject;
use crate::common::list_stepper::ListStepper;
use crate::common::periodic_shape::PeriodicShape;
use crate::fate::moving_bounds::MovingBounds;

const MOST_SPACESHIPS: usize = 5;
const MOST_OSCILLATORS: usize = 16;
const MOST_STILL_LIFES: usize = 12;
/// These are in times the rule's range.
const WIDTH: i128 = 96;
const GAP: i128 = 5;
/// A spaceship that finds no free lane within this many tries is left out.
const MOST_LANES: i128 = 40;

pub async fn scene(search: &Search) -> Pattern {
    let stepper = ListStepper::new(&search.soups.rule, 0);
    let finds = search.finds();
    let of_kind = |is_wanted: fn(Kind) -> bool| finds.iter().copied().filter(move |find| is_wanted(find.identity.kind));
    // The slowest are the most remarkable.
    let mut oscillators = Vec::from_iter(of_kind(|kind| matches!(kind, Kind::Oscillator { .. })));
    oscillators.sort_by_key(|find| Reverse(find.identity.kind.period()));
    oscillators.truncate(MOST_OSCILLATORS);
    let still_lifes = of_kind(|kind| kind == Kind::StillLife).take(MOST_STILL_LIFES);
    let [width, gap] = [WIDTH, GAP].map(|length| length * stepper.rule.range());

    let mut placed = Vec::new();
    let mut corner = Point::default();
    let mut bottom = 0;
    for find in oscillators.into_iter().chain(still_lifes) {
        let Some(shape) = shape_of(find, &stepper).await else { continue };
        if corner.x > 0 && corner.x + shape.envelope.width > width {
            corner = Point::new(0, bottom + gap);
        }
        // Rows of hexagons lean.
        let lean = stepper.rule.lattice().cells_from_screen([0.0, corner.y as f64].into()).x as i128;
        let origin = stepper.rule.aligned(corner + Point::new(lean, 0) - shape.envelope.corner());
        corner.x += shape.envelope.width + gap;
        bottom = bottom.max(corner.y + shape.envelope.height);
        placed.push(PlacedObject { origin, shape });
    }
    let mut top = -gap;
    for find in of_kind(|kind| matches!(kind, Kind::Spaceship { .. })).take(MOST_SPACESHIPS) {
        let Some(shape) = shape_of(find, &stepper).await else { continue };
        let start = Point::new(0, top - shape.envelope.height) - shape.envelope.corner();
        let mut lanes = (0..MOST_LANES).map(|lane| PlacedObject {
            origin: stepper.rule.aligned(start - Point::new(0, lane * gap)),
            shape: shape.clone(),
        });
        let is_free =
            |ship: &PlacedObject| !placed.iter().any(|other| MovingBounds::of(ship).may_meet(MovingBounds::of(other)));
        if let Some(ship) = lanes.find(is_free) {
            top = ship.envelope().y - gap;
            placed.push(ship);
        }
    }
    let mut pattern = search.soups.pattern(placed.iter().flat_map(PlacedObject::cells));
    pattern.description.name = Some(format!("Found in {}", pattern.rule));
    pattern
}

/// A spaceship is turned to fly as nearly east as the rule allows, and rather up than down.
async fn shape_of(find: &Find, stepper: &ListStepper) -> Option<Arc<PeriodicShape>> {
    let heading =
        if let Kind::Spaceship { dx, dy, .. } = find.identity.kind { Point::new(dx, dy) } else { Point::default() };
    let turn =
        stepper.symmetries.iter().max_by_key(|turn| (turn.apply_to_step(heading).x, -turn.apply_to_step(heading).y))?;
    let turned: Vec<LiveCell> = find.cells.iter().map(|&(cell, state)| (turn.apply(cell), state)).collect();
    PeriodicShape::of(&turned, find.identity.kind.period()?, stepper).await.map(Arc::new)
}
