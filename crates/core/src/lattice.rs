//! How cells lie on the screen: as squares, hexagons or triangles.
//!
//! Hexagons are kept on the square grid, with each row half a cell to the left of the one above. A cell's neighbours are
//! then all but those to the north-east and the south-west. Triangles point down and up in turn, and each reaches
//! half way into the columns beside its own. Lengths on the screen are in the width of a column.

use glam::DVec2;

use crate::geometry::{Point, Rect};

/// Between rows of hexagons: half the square root of 3.
pub(crate) const HEXAGON_PITCH: f64 = 0.866_025_403_784_438_6;
/// Between rows of triangles, whose sides are two columns long.
pub const TRIANGLE_HEIGHT: f64 = 2.0 * HEXAGON_PITCH;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
    Triangular {
        origin_points_up: bool,
    },
}

impl Lattice {
    /// A cell's centre is at its coordinates plus a half.
    pub fn screen_from_cells(self, cells: DVec2) -> DVec2 {
        match self {
            Self::Square => cells,
            Self::Hexagonal => DVec2::new(cells.x - cells.y / 2.0, cells.y * HEXAGON_PITCH),
            Self::Triangular { .. } => DVec2::new(cells.x, cells.y * TRIANGLE_HEIGHT),
        }
    }

    pub fn cells_from_screen(self, screen: DVec2) -> DVec2 {
        match self {
            Self::Square => screen,
            Self::Hexagonal => DVec2::new(screen.x + screen.y / (2.0 * HEXAGON_PITCH), screen.y / HEXAGON_PITCH),
            Self::Triangular { .. } => DVec2::new(screen.x, screen.y / TRIANGLE_HEIGHT),
        }
    }

    pub fn is_triangular(self) -> bool {
        matches!(self, Self::Triangular { .. })
    }

    /// Only a triangle can.
    pub fn points_up(self, Point { x, y }: Point) -> bool {
        matches!(self, Self::Triangular { origin_points_up } if origin_points_up != ((x ^ y) & 1 == 1))
    }

    /// The same cells, for coordinates that count from another.
    pub fn counted_from(self, origin: Point) -> Self {
        if self.is_triangular() { Self::Triangular { origin_points_up: self.points_up(origin) } } else { self }
    }

    /// The cell that covers a place given in cells.
    pub fn cell_at(self, cells: DVec2) -> Point {
        let mut cell = cells.floor();
        if self == Self::Hexagonal {
            // Only the parallelogram's two sharp corners belong to other hexagons.
            let DVec2 { x, y } = cells - cell - 0.5;
            let (east, north) = (2.0 * x - y, x - 2.0 * y);
            if east.abs().max(north.abs()) > 1.0 {
                cell += if east.abs() > north.abs() { east.signum() * DVec2::X } else { -north.signum() * DVec2::Y };
            }
        }
        let mut found = Point::new(cell.x as i128, cell.y as i128);
        if self.is_triangular() {
            let DVec2 { x, y } = cells - cell;
            let half_width = if self.points_up(found) { y } else { 1.0 - y };
            if (x - 0.5).abs() > half_width {
                found.x += if x < 0.5 { -1 } else { 1 };
            }
        }
        found
    }

    /// The width and height on the screen of an area, with the corners that stand out of it.
    pub fn size_of(self, area: Rect) -> DVec2 {
        let (width, height) = (area.width as f64, area.height as f64);
        match self {
            Self::Square => DVec2::new(width, height),
            Self::Hexagonal => DVec2::new(width + (height - 1.0) / 2.0, (height + 1.0 / 3.0) * HEXAGON_PITCH),
            Self::Triangular { .. } => DVec2::new(width + 1.0, height * TRIANGLE_HEIGHT),
        }
    }

    /// How far outside a cell's outline a place lies, given from the middle of its column and row on the screen. Inside,
    /// it is negative.
    pub fn outside_by(self, cell: Point, from_centre: DVec2) -> f64 {
        let DVec2 { x, y } = from_centre.abs();
        match self {
            Self::Square => x.max(y) - 0.5,
            Self::Hexagonal => x.max(x / 2.0 + y * HEXAGON_PITCH) - 0.5,
            Self::Triangular { .. } => {
                let toward_tip = if self.points_up(cell) { -from_centre.y } else { from_centre.y };
                (-toward_tip - HEXAGON_PITCH).max(x * HEXAGON_PITCH + (toward_tip - HEXAGON_PITCH) / 2.0)
            }
        }
    }

    /// The steps from a cell to those that share a side with it.
    pub fn sides_of(self, cell: Point) -> impl Iterator<Item = Point> {
        let toward_tip = Point::new(0, if self.points_up(cell) { -1 } else { 1 });
        self.sides().iter().copied().filter(move |&side| !self.is_triangular() || side != toward_tip)
    }

    /// The smallest turns that make a whole one.
    pub fn turn_count(self) -> usize {
        if self == Self::Square { 4 } else { 6 }
    }

    /// Where a cell goes in the smallest clockwise turn. Triangles turn about a corner at the top of `pivot`.
    pub fn turned_about(self, cell: Point, pivot: Point) -> Point {
        if !self.is_triangular() {
            return pivot + self.turned(cell - pivot);
        }
        let under_corner = self.under_corner(pivot);
        let offset = cell - under_corner;
        // From the corner to the cell's centre, in halves of a side and in thirds of a row.
        let across = offset.x;
        let down = 3 * offset.y + if self.points_up(cell) { 2 } else { 1 };
        under_corner + Point::new((across - down) / 2, (3 * across + down).div_euclid(6))
    }

    /// Where a cell goes when left and right are exchanged, about the same point.
    pub fn mirrored_about(self, cell: Point, pivot: Point) -> Point {
        let pivot = if self.is_triangular() { self.under_corner(pivot) } else { pivot };
        pivot + self.mirrored(cell - pivot)
    }

    /// The triangle whose tip is at the corner that stands for `pivot`.
    fn under_corner(self, pivot: Point) -> Point {
        if self.points_up(pivot) { pivot } else { pivot + Point::new(1, 0) }
    }

    /// The steps to the cells that share a side with one, clockwise. Of these, a triangle has only its
    /// [`Lattice::sides_of`].
    pub fn sides(self) -> &'static [Point] {
        const fn step(x: i128, y: i128) -> Point {
            Point::new(x, y)
        }
        match self {
            Self::Square | Self::Triangular { .. } => const { &[step(1, 0), step(0, 1), step(-1, 0), step(0, -1)] },
            Self::Hexagonal => const { &[step(1, 0), step(1, 1), step(0, 1), step(-1, 0), step(-1, -1), step(0, -1)] },
        }
    }

    /// Whether a linear map of offsets is a turn or a mirror on the screen.
    pub fn is_symmetric_under(self, map: impl Fn(Point) -> Point) -> bool {
        self.sides().iter().all(|&side| self.sides().contains(&map(side)))
    }

    /// An offset as steps along the two nearest directions in which cells share sides, the longer first. Among
    /// triangles the steps are along their sides, and as long.
    pub fn steps_of(self, Point { x, y }: Point) -> [u128; 2] {
        let x = if self.is_triangular() { (x + y) / 2 } else { x };
        let mut lengths = [x, y, if self == Self::Square { i128::MIN } else { x - y }].map(i128::unsigned_abs);
        lengths.sort_unstable();
        [lengths[1], lengths[0]]
    }

    /// An offset after the smallest clockwise turn: a quarter, or among hexagons a sixth. For triangles, see
    /// [`Lattice::turned_about`].
    pub fn turned(self, Point { x, y }: Point) -> Point {
        if self == Self::Hexagonal { Point::new(x - y, x) } else { Point::new(-y, x) }
    }

    /// An offset with left and right exchanged.
    pub fn mirrored(self, Point { x, y }: Point) -> Point {
        Point::new(if self == Self::Hexagonal { y - x } else { -x }, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn centre(cell: Point) -> DVec2 {
        Lattice::Hexagonal.screen_from_cells(DVec2::new(cell.x as f64, cell.y as f64) + 0.5)
    }

    #[test]
    fn a_place_belongs_to_the_hexagon_with_the_nearest_centre() {
        let cells = Vec::from_iter((0..225).map(|index| Point::new(index % 15 - 7, index / 15 - 7)));
        for step in 0..10_000 {
            let screen = DVec2::new(f64::from(step % 100) * 0.0517 - 2.5, f64::from(step / 100) * 0.0493 - 2.5);
            let nearest =
                cells.iter().min_by(|a, b| centre(**a).distance(screen).total_cmp(&centre(**b).distance(screen)));
            let found = Lattice::Hexagonal.cell_at(Lattice::Hexagonal.cells_from_screen(screen));
            assert!((centre(found).distance(screen) - centre(*nearest.unwrap()).distance(screen)).abs() < 1e-9);
            assert!(Lattice::Hexagonal.outside_by(found, screen - centre(found)) < 1e-9);
        }
    }

    #[test]
    fn a_place_belongs_to_the_triangle_with_the_nearest_centroid_and_turns_keep_distances() {
        for lattice in [false, true].map(|origin_points_up| Lattice::Triangular { origin_points_up }) {
            let centroid = |cell: Point| {
                let down = if lattice.points_up(cell) { 2.0 } else { 1.0 } / 3.0;
                DVec2::new(cell.x as f64 + 0.5, (cell.y as f64 + down) * 3_f64.sqrt())
            };
            let cells = Vec::from_iter((0..225).map(|index| Point::new(index % 15 - 7, index / 15 - 7)));
            for step in 0..10_000 {
                let screen = DVec2::new(f64::from(step % 100) * 0.0517 - 2.5, f64::from(step / 100) * 0.0493 - 2.5);
                let nearest = cells.iter().map(|&cell| centroid(cell).distance(screen)).fold(f64::MAX, f64::min);
                let found = lattice.cell_at(lattice.cells_from_screen(screen));
                assert!((centroid(found).distance(screen) - nearest).abs() < 1e-9);
                let middle = lattice.screen_from_cells(DVec2::new(found.x as f64, found.y as f64) + 0.5);
                assert!(lattice.outside_by(found, screen - middle) < 1e-9);
            }
            let turned = |cell: Point| centroid(lattice.turned_about(cell, Point::new(2, 1)));
            for &cell in &cells {
                let expected = DVec2::from_angle(60_f64.to_radians()).rotate(centroid(cell) - centroid(cells[0]));
                assert!((turned(cell) - turned(cells[0])).abs_diff_eq(expected, 1e-9));
            }
        }
    }

    #[test]
    fn a_turn_is_sixty_degrees_clockwise_and_a_mirror_is_upright() {
        let (offset, on_screen) = (Point::new(5, 2), |offset| centre(offset) - centre(Point::default()));
        let turned = DVec2::from_angle(60_f64.to_radians()).rotate(on_screen(offset));
        assert!(on_screen(Lattice::Hexagonal.turned(offset)).abs_diff_eq(turned, 1e-9));
        let mirrored = on_screen(offset) * DVec2::new(-1.0, 1.0);
        assert!(on_screen(Lattice::Hexagonal.mirrored(offset)).abs_diff_eq(mirrored, 1e-9));
    }
}
