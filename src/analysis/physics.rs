//! A rule of two states, applied to a sorted list of cells on an endless plane.

use crate::geometry::{Point, Rect};
use crate::rule::{CENTRE, Patch, Rule};

/// An offset of less than 2^30 each way. Coordinates add as offsets do, and sort in reading order.
pub(super) type Coordinate = i64;

/// Cells that lie within a square of this side can be stepped for as long as analysis looks.
pub(super) const WIDEST_LIST: i128 = 1 << 29;
const ROW: Coordinate = 1 << 32;
/// Very roughly, for each live cell.
pub(super) const STEP_NANOSECONDS: usize = 40;

pub(super) fn coordinate(offset: Point) -> Coordinate {
    offset.y as Coordinate * ROW + offset.x as Coordinate
}

pub(super) fn offset(coordinate: Coordinate) -> Point {
    Point::new((coordinate as i32).into(), ((coordinate + ROW / 2) >> 32).into())
}

/// The first cell in reading order, and all of them measured from it. There is at least one, and they lie close.
pub(super) fn coordinates(cells: &[Point]) -> (Point, Vec<Coordinate>) {
    let mut coordinates: Vec<Coordinate> = cells.iter().map(|&cell| coordinate(cell - cells[0])).collect();
    coordinates.sort_unstable();
    (cells[0] + offset(coordinates[0]), from_first(&coordinates))
}

pub(super) fn from_first(cells: &[Coordinate]) -> Vec<Coordinate> {
    cells.iter().map(|cell| cell - cells[0]).collect()
}

pub(super) fn bounds(cells: impl IntoIterator<Item = Point>) -> Option<Rect> {
    cells.into_iter().map(|Point { x, y }| Rect { x, y, width: 1, height: 1 }).reduce(Rect::union)
}

/// Where a bit of a patch lies from its centre.
pub(super) fn offset_of_bit(bit: u32) -> Point {
    Point::new(1 - i128::from(bit % 3), 1 - i128::from(bit / 3))
}

/// A turn or a mirror, as the images of one step right and one step down.
#[derive(Clone, Copy)]
pub(super) struct Isometry(Point, Point);

impl Isometry {
    pub(super) fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.0.x + y * self.1.x, x * self.0.y + y * self.1.y)
    }
}

pub(super) type Tables = [[bool; 512]; 2];

pub(super) struct Physics {
    /// The next stored state, from an even generation and from an odd one.
    pub tables: Tables,
    pub neighbours: Patch,
    pub strobes: bool,
    /// Those that leave the rule as it is: up to 8 on a square grid, and 12 on a hexagonal one.
    pub symmetries: Vec<Isometry>,
    starts_odd: bool,
}

impl Physics {
    /// Time is counted from `generation`.
    pub(super) fn new(rule: &Rule, generation: u128) -> Self {
        let tables = [false, true].map(|odd| std::array::from_fn(|patch| rule.is_stored_next(patch as Patch, odd)));
        let neighbours = rule.neighbourhood().neighbours();
        let candidates = (0..81).map(|pair| Isometry(offset_of_bit(pair / 9), offset_of_bit(pair % 9)));
        let symmetries = candidates.filter(|&symmetry| preserves(symmetry, &tables[0], neighbours)).collect();
        Self { tables, neighbours, strobes: rule.strobes(), symmetries, starts_odd: generation % 2 == 1 }
    }

    pub(super) fn table(&self, time: u32) -> &[bool; 512] {
        &self.tables[usize::from(self.starts_odd != (time % 2 == 1))]
    }

    /// Whether the stored cells are what a file without a generation would hold.
    pub(super) fn is_as_loaded(&self, time: u32) -> bool {
        !self.strobes || self.starts_odd == (time % 2 == 1)
    }

    pub(super) fn step(&self, cells: &[Coordinate], time: u32) -> Vec<Coordinate> {
        let (table, mut next) = (self.table(time), Vec::with_capacity(cells.len() + 8));
        sweep(cells, |place, patch, _| {
            if table[usize::from(patch)] {
                next.push(place);
            }
        });
        next
    }
}

fn preserves(symmetry: Isometry, table: &[bool; 512], neighbours: Patch) -> bool {
    let mut images = [0; 9];
    for bit in (0..9).filter(|bit| (neighbours | CENTRE) >> bit & 1 == 1) {
        let image = symmetry.apply(offset_of_bit(bit));
        images[bit as usize] = (0..9).find(|&other| offset_of_bit(other) == image).map_or(0, |other| 1 << other);
    }
    let turned = |patch: usize| (0..9).fold(0, |all, bit| all | ((patch >> bit & 1) * images[bit]));
    turned(neighbours.into()) == usize::from(neighbours) && (0..512).all(|patch| table[patch] == table[turned(patch)])
}

/// Visits, in reading order, every place with a live cell in its patch. The last argument has, for each row of the
/// patch, the index just past its cells.
pub(super) fn sweep(cells: &[Coordinate], mut visit: impl FnMut(Coordinate, Patch, [usize; 3])) {
    // The place at which a cell comes into the east end of a row of the patch.
    let entry = |row: usize, index: usize| {
        cells.get(index).map_or(Coordinate::MAX, |cell| cell + (1 - row as Coordinate) * ROW - 1)
    };
    let (mut place, mut patch, mut passed) = (0, 0, [0; 3]);
    let mut entries = [0, 1, 2].map(|row| entry(row, 0));
    loop {
        patch = patch << 1 & 0b110_110_110;
        place = if patch == 0 { entries[0].min(entries[1]).min(entries[2]) } else { place + 1 };
        if place == Coordinate::MAX {
            return;
        }
        for row in 0..3 {
            if entries[row] == place {
                patch |= 1 << (6 - 3 * row);
                passed[row] += 1;
                entries[row] = entry(row, passed[row]);
            }
        }
        visit(place, patch, passed);
    }
}
