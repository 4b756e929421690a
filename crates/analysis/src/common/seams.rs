//! Lets an object that lies across joined edges be seen whole, as if on an endless plane.

use lifescope_core::engine::{Raster, SamplingFrame, Universe};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{EdgeTopology, Edges, SteppingMethod};

use super::list_stepper::ListStepper;

/// As [`Edges::cell_seen_at`], for a place up to a whole world outside.
pub(crate) fn fold(edges: Edges, place: Point) -> Option<Point> {
    let area = edges.area();
    if area.contains(place) {
        return Some(place);
    }
    let Point { x, y } = place - area.corner();
    let (past_x, past_y) = (x.div_euclid(area.width), y.div_euclid(area.height));
    let last = area.width - 1;
    let (x, y) = match (edges.surface(), past_x, past_y) {
        (EdgeTopology::Mirror, ..) => return None,
        _ if past_x.abs() > 1 || past_y.abs() > 1 => return None,
        (EdgeTopology::Sphere, 0, -1) => (-1 - y, x),
        (EdgeTopology::Sphere, 0, 1) => (2 * last + 1 - y, x),
        (EdgeTopology::Sphere, -1, 0) => (y, -1 - x),
        (EdgeTopology::Sphere, 1, 0) => (y, 2 * last + 1 - x),
        (EdgeTopology::Sphere | EdgeTopology::Cross, -1 | 1, -1 | 1) => return None,
        _ => return edges.cell_seen_at(place),
    };
    Some(area.corner() + Point::new(x, y))
}

/// Whether something that keeps within `envelope` runs just as it would on an endless plane.
pub(crate) fn is_unaffected(edges: Edges, envelope: Rect, stepper: &ListStepper) -> bool {
    let area = edges.area();
    let reach = envelope.grown(stepper.rule.range());
    // Under a cyclic rule, a cell beside a dead edge has fewer empty neighbours than on a plane.
    let sees_edges = edges.wraps() || matches!(stepper.rule.stepping(), SteppingMethod::Wide(_));
    if area.encloses(if sees_edges { reach } else { envelope }) {
        return true;
    }
    let misses_itself = reach.width <= area.width && reach.height <= area.height;
    let may_be_turned = stepper.symmetries.len() == 8 && stepper.rule.lattice() == Lattice::Square;
    let misses_corners =
        (area.x <= reach.x && reach.end().x <= area.end().x) || (area.y <= reach.y && reach.end().y <= area.end().y);
    match edges.surface() {
        EdgeTopology::Plane | EdgeTopology::Mirror => false,
        // Across an odd join, triangles would point the other way.
        _ if stepper.rule.is_triangular() && (area.width | area.height) % 2 == 1 => false,
        EdgeTopology::Torus | EdgeTopology::ShiftedTorus { .. } => misses_itself,
        EdgeTopology::Klein { .. } => misses_itself && may_be_turned,
        EdgeTopology::Cross | EdgeTopology::Sphere => misses_itself && may_be_turned && misses_corners,
    }
}

/// The states of a small area, row by row. `seen_at` gives the cell that shows at a place beyond joined edges.
pub(crate) fn states_seen_in(universe: &Universe, area: Rect, seen_at: &dyn Fn(Point) -> Option<Point>) -> Vec<u8> {
    let mut raster = Raster::default();
    let edges = universe.rule().edges();
    universe.sample(SamplingFrame::of_cells(area), &mut raster);
    let mut states = raster.values().to_vec();
    let world = edges.area();
    if !world.encloses(area) {
        for (y, row) in (area.y..).zip(states.chunks_exact_mut(area.width as usize)) {
            for (x, state) in (area.x..).zip(row).filter(|&(x, _)| !world.contains(Point::new(x, y))) {
                let cell = edges.wraps().then(|| seen_at(Point::new(x, y))).flatten();
                *state = cell.map_or(0, |cell| universe.state(cell));
            }
        }
    }
    states
}
