//! Fills an area with a soup.

use lifescope_core::engine::{Cells, LimitError};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::Rule;
use lifescope_core::soup::Soup;

use super::DrawingSymmetry;

/// The longest side of a random fill.
pub const LARGEST_SOUP: u32 = 4096;

pub fn symmetric_soup(soup: Soup, mut area: Rect, rule: &Rule, symmetry: DrawingSymmetry) -> Result<Cells, LimitError> {
    if symmetry == DrawingSymmetry::None {
        return soup.cells_in(area, rule.states());
    }
    let lattice = rule.lattice();
    if lattice.is_triangular() {
        return among_triangles(&soup.cells_in(area, rule.states())?, area, lattice, symmetry);
    }
    let side = area.width.min(area.height);
    // Hexagons turn about a cell, so they need a middle one.
    let side = if lattice == Lattice::Hexagonal { (side - 1) | 1 } else { side };
    if lattice == Lattice::Hexagonal || matches!(symmetry, DrawingSymmetry::QuarterTurn | DrawingSymmetry::Eightfold) {
        area = Rect {
            x: area.x + (area.width - side) / 2,
            y: area.y + (area.height - side) / 2,
            width: side,
            height: side,
        };
    }
    // A turn or a mirror is known by where it takes one step right and one step down.
    let [rights, downs] =
        [Point::new(1, 0), Point::new(0, 1)].map(|step| symmetry.images(step, Point::default(), lattice));
    let isometries: Vec<[Point; 2]> = rights.into_iter().zip(downs).map(|(right, down)| [right, down]).collect();
    soup.symmetric_cells(area, rule.states(), &isometries)
}

/// Each set of images that lies wholly in the area gets the state of its first.
fn among_triangles(
    plain: &Cells,
    area: Rect,
    lattice: Lattice,
    symmetry: DrawingSymmetry,
) -> Result<Cells, LimitError> {
    let copies = |(cell, state): (Point, u8)| {
        let images = symmetry.images(cell, area.centre(), lattice);
        let is_kept = images.iter().all(|&image| area.contains(image) && (image.y, image.x) >= (cell.y, cell.x));
        images.into_iter().filter(move |_| is_kept).map(move |image| (image, state))
    };
    Cells::from_states(plain.planes(), plain.states().flat_map(copies))
}
