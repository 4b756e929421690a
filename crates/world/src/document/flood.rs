//! Finds connected cells: an enclosed area, or an object.

use lifescope_core::engine::{Cells, LimitError, Raster, SamplingFrame, Universe};
use lifescope_core::geometry::{Point, Rect};

use super::EditError;

/// How far from the first cell a search goes.
const REACH: i128 = 1000;

/// A column and a row of the area that is searched. It is small, since a search may find millions.
type AreaOffset = (u16, u16);

/// The cells within reach that are joined to `start` by `steps`, through states that `joins` accepts.
fn spread<Steps: Iterator<Item = Point>>(
    universe: &Universe,
    area: Rect,
    start: Point,
    steps: impl Fn(Point) -> Steps,
    joins: impl Fn(u8) -> bool,
) -> Vec<AreaOffset> {
    let frame = SamplingFrame::of_cells(area);
    let mut raster = Raster::default();
    universe.sample(frame, &mut raster);
    let mut is_open: Vec<bool> = raster.values().iter().map(|&state| joins(state)).collect();
    let mut visit = |cell: Point, found: &mut Vec<AreaOffset>| {
        if let Some((column, row)) = frame.block_of(cell)
            && is_open[row * frame.width + column]
        {
            is_open[row * frame.width + column] = false;
            found.push((column as u16, row as u16));
        }
    };
    let mut found = Vec::new();
    visit(start, &mut found);
    let mut next = 0;
    while let Some(&place) = found.get(next) {
        for step in steps(at(area, place)) {
            visit(at(area, place) + step, &mut found);
        }
        next += 1;
    }
    found
}

fn at(area: Rect, (column, row): AreaOffset) -> Point {
    area.corner() + Point::new(column.into(), row.into())
}

fn square(reach: i128) -> Vec<Point> {
    (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y))).collect()
}

/// The cells of one state that are joined by their sides to `start`.
pub(super) fn region(universe: &Universe, start: Point) -> Result<Cells, EditError> {
    let edges = universe.rule().edges();
    let within_reach = Rect::spanning(start, start).grown(REACH);
    let world = edges.area();
    // Whatever gets past the pattern is in the open, unless there are edges all round.
    let limit = edges.finite_area().or(universe.bounds().map(|bounds| bounds.grown(1)));
    let area = limit.and_then(|limit| limit.intersection(world)?.intersection(within_reach));
    let area = area.filter(|area| area.contains(start)).ok_or(EditError::OpenArea(REACH))?;
    let state = universe.state(start);
    let sides = |cell: Point| universe.rule().lattice().sides_of(cell);
    let found = spread(universe, area, start, sides, |other| other == state);
    let cells = || found.iter().map(|&place| at(area, place));
    if cells().any(|cell| sides(cell).any(|side| !area.contains(cell + side) && world.contains(cell + side))) {
        return Err(EditError::OpenArea(REACH));
    }
    Ok(Cells::from_points(cells())?)
}

/// The cells that are near enough to interact with the one at or beside `start`, and those beside them.
pub(super) fn object(universe: &Universe, start: Point) -> Result<Cells, LimitError> {
    let near = std::iter::once(Point::default()).chain(square(1));
    let Some(start) = near.map(|step| start + step).find(|&cell| universe.state(cell) != 0) else {
        return Ok(Cells::default());
    };
    let area = Rect::spanning(start, start).grown(REACH / 4);
    let around = square(1);
    let near = square(2);
    let found = spread(universe, area, start, |_| near.iter().copied(), |state| state != 0);
    Cells::from_points(found.into_iter().flat_map(|place| around.iter().map(move |&step| at(area, place) + step)))
}
