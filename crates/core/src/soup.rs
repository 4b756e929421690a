//! Random cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::engine::{Cells, LeafCanvas, LimitError, RowWriter, Universe, memory};
use crate::geometry::{Point, Rect};
use crate::rule::{CellStates, Rule};
use crate::task;

/// A wide rule lives only within a few percent of density, and most do so just under a half.
const OTHER_PERCENTS: [u8; 7] = [47, 50, 44, 42, 55, 10, 1];
const TRIAL_GENERATIONS: usize = 40;
const LONGEST_TRIAL_SIDE: i128 = 320;
/// In bytes. A soup that needs more is not dying out.
const TRIAL_MEMORY: usize = 8 << 20;

/// The same soup gives the same cells on every machine, and in the browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Soup {
    /// The chance of each cell being alive.
    pub percent: u8,
    pub seed: u64,
}

impl Soup {
    /// One that shows the rule off in this area. If a wide rule dies out at its usual density, others are tried.
    #[doc(hidden)]
    pub fn suiting(rule: &Rule, area: Rect, seed: u64) -> Self {
        let usual = Self { percent: rule.soup_percent(), seed };
        if rule.range() == 1 {
            return usual;
        }
        let middle = Rect::centred(LONGEST_TRIAL_SIDE, LONGEST_TRIAL_SIDE).moved(area.centre());
        let trial_area = area.intersection(middle).unwrap_or(area);
        let mut soups = std::iter::once(usual).chain(OTHER_PERCENTS.map(|percent| Self { percent, seed }));
        soups.find(|soup| soup.dies_out(rule, trial_area) != Ok(true)).unwrap_or(usual)
    }

    fn dies_out(self, rule: &Rule, area: Rect) -> Result<bool, LimitError> {
        let mut universe = Universe::with_cells(rule.clone(), 0, &self.cells_in(area, rule.states())?)?;
        universe.set_memory_limit(TRIAL_MEMORY);
        for _ in 0..TRIAL_GENERATIONS {
            universe.advance(1)?;
            let Some(bounds) = universe.bounds() else { return Ok(true) };
            // One that spreads would make the trial slow.
            if bounds.width.max(bounds.height) > 2 * LONGEST_TRIAL_SIDE {
                break;
            }
        }
        Ok(false)
    }

    pub fn cells(self, area: Rect) -> Result<Cells, LimitError> {
        self.cells_in(area, CellStates::Two)
    }

    pub fn cells_in(self, area: Rect, states: CellStates) -> Result<Cells, LimitError> {
        self.symmetric_cells(area, states, &[])
    }

    /// The symmetries are as in [`Soup::states`].
    pub fn symmetric_cells(
        self,
        area: Rect,
        states: CellStates,
        symmetries: &[[Point; 2]],
    ) -> Result<Cells, LimitError> {
        let states = if let CellStates::Table { .. } = states { states } else { CellStates::Two };
        let mut pen = RowWriter::new(LeafCanvas::new(states.planes(), memory::DEFAULT_LIMIT), area.corner());
        let mut cells = self.states([area.width as i32, area.height as i32], states, symmetries);
        for _ in 0..area.height {
            for state in cells.by_ref().take(area.width as usize) {
                if state != 0 && states.last() > 1 {
                    pen.write(1, state)?;
                } else {
                    pen.write_bits(state.into(), 1)?;
                }
            }
            pen.next_row(1)?;
        }
        task::finish(pen.finish())
    }

    /// The states of a rectangle of cells, in reading order. A table's are all as likely; other rules get state 1.
    ///
    /// Each symmetry is the images of one step right and one step down, and together they are a group. A cell is left
    /// empty if one of its images lies outside the rectangle.
    pub fn states(self, size: [i32; 2], states: CellStates, symmetries: &[[Point; 2]]) -> impl Iterator<Item = u8> {
        let last = if let CellStates::Table { last } = states { last } else { 1 };
        let threshold = (u64::from(self.percent) << 32) / 100;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let places = (0..size[1]).flat_map(move |row| (0..size[0]).map(move |column| [column, row]));
        places.map(move |place| {
            let number = match symmetries {
                [] | [_] => Some(random.next_u64()),
                _ => first_image(place, size, symmetries)
                    .map(|image| Xoshiro256PlusPlus::seed_from_u64(self.seed ^ image).next_u64()),
            };
            match number.filter(|number| number >> 32 < threshold) {
                Some(number) if last > 1 => 1 + (number as u32 % u32::from(last)) as u8,
                number => number.is_some().into(),
            }
        })
    }
}

/// A number that a cell shares with its images, and with no other cell.
fn first_image([column, row]: [i32; 2], size: [i32; 2], symmetries: &[[Point; 2]]) -> Option<u64> {
    // Offsets from the middle are doubled, since it may lie between cells.
    let (x, y) = (2 * column + 1 - size[0], 2 * row + 1 - size[1]);
    symmetries.iter().try_fold(u64::MAX, |first, [right, down]| {
        let image = [x * right.x as i32 + y * down.x as i32, x * right.y as i32 + y * down.y as i32];
        let is_inside = image[0].abs() < size[0] && image[1].abs() < size[1];
        is_inside.then(|| first.min(u64::from(image[0] as u16) << 48 | u64::from(image[1] as u16) << 32))
    })
}
