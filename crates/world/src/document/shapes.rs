//! The cells of lines and outlines.

use glam::DVec2;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::lattice::Lattice;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawnShape {
    Line,
    Rectangle,
    Ellipse,
}

/// Wider than any screen. A drag that goes further has been carried off by the camera.
const LONGEST_SIDE: i128 = 10_000;

impl DrawnShape {
    /// Between two cells, both included. Some may come more than once.
    pub fn cells(self, from: Point, to: Point, lattice: Lattice) -> Vec<Point> {
        let reach = |length: i128| length.clamp(-LONGEST_SIDE, LONGEST_SIDE);
        let to = from + Point::new(reach(to.x - from.x), reach(to.y - from.y));
        match self {
            _ if lattice == Lattice::Hexagonal => self.among_hexagons(to - from).map(|offset| from + offset).collect(),
            Self::Line if lattice.is_triangular() => line_of_triangles(from, to, lattice),
            Self::Line => line(from, to).collect(),
            Self::Rectangle => {
                let corners = [from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from];
                corners.windows(2).flat_map(|side| line(side[0], side[1])).collect()
            }
            Self::Ellipse => ellipse(Rect::spanning(from, to)),
        }
    }

    /// As it looks on the screen, from the origin, with each cell beside the last.
    fn among_hexagons(self, to: Point) -> impl Iterator<Item = Point> {
        const LATTICE: Lattice = Lattice::Hexagonal;
        let as_cells = |offset: Point| DVec2::new(offset.x as f64, offset.y as f64);
        // The nudge settles ties between two hexagons the same way each time.
        let cell_at = |cells: DVec2| LATTICE.cell_at(cells + DVec2::new(0.500_01, 0.500_003));
        let span = LATTICE.screen_from_cells(as_cells(to));
        let corners = match self {
            Self::Line => vec![DVec2::ZERO, span],
            Self::Rectangle => vec![DVec2::ZERO, span * DVec2::X, span, span * DVec2::Y, DVec2::ZERO],
            Self::Ellipse => {
                let count = 6 * (span.length() / 3.0 + 1.0) as u32;
                let on_circle =
                    |index: u32| DVec2::from_angle(std::f64::consts::TAU * f64::from(index) / f64::from(count));
                (0..=count).map(|index| span / 2.0 * (on_circle(index) + 1.0)).collect()
            }
        };
        let corners = Vec::from_iter(corners.into_iter().map(|corner| cell_at(LATTICE.cells_from_screen(corner))));
        (1..corners.len()).flat_map(move |index| {
            let (from, span) = (corners[index - 1], corners[index] - corners[index - 1]);
            let steps: u128 = LATTICE.steps_of(span).iter().sum();
            (0..=steps).map(move |step| from + cell_at(as_cells(span) * step as f64 / steps.max(1) as f64))
        })
    }
}

fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    let rounded = move |length: i128, step: i128| (2 * length * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from + Point::new(rounded(span.x, step), rounded(span.y, step)))
}

/// Each shares a side with the last, so that a stroke has no gaps.
fn line_of_triangles(from: Point, to: Point, lattice: Lattice) -> Vec<Point> {
    let centre = |cell: Point| {
        let down = if lattice.points_up(cell) { 2.0 } else { 1.0 } / 3.0;
        lattice.screen_from_cells(DVec2::new((cell.x - from.x) as f64, (cell.y - from.y) as f64 + down))
    };
    let way = centre(to) - centre(from);
    let off_the_line = |cell: &Point| way.perp_dot(centre(*cell) - centre(from)).abs();
    let mut cells = vec![from];
    while let Some(&last) = cells.last() {
        let nearer = lattice.sides_of(last).map(|side| last + side);
        let nearer =
            nearer.filter(|&cell| centre(cell).distance(centre(to)) < centre(last).distance(centre(to)) - 1e-9);
        match nearer.min_by(|one, other| off_the_line(one).total_cmp(&off_the_line(other))) {
            Some(next) => cells.push(next),
            None => break,
        }
    }
    cells
}

/// The cells of a solid ellipse that have an outside cell above, below or beside them.
fn ellipse(area: Rect) -> Vec<Point> {
    let (half_width, half_height) = (area.width as f64 / 2.0, area.height as f64 / 2.0);
    let widest = (area.width - 1) / 2;
    // The outside cells at each end of a row.
    let margin = |row: i128| match (row as f64 + 0.5) / half_height - 1.0 {
        height if height.abs() > 1.0 => area.width,
        _ if row == (area.height - 1) / 2 || row == area.height / 2 => 0,
        height => ((half_width * (1.0 - (1.0 - height * height).sqrt())).round() as i128).min(widest),
    };
    let row_of_outline = |row: i128| {
        let last = (margin(row - 1).max(margin(row + 1)) - 1).clamp(margin(row), widest);
        (margin(row)..=last)
            .flat_map(move |column| [column, area.width - 1 - column].map(|x| area.corner() + Point::new(x, row)))
    };
    (0..area.height).flat_map(row_of_outline).collect()
}
