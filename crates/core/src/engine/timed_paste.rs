//! Cells that are added to a run at set generations.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cells, LimitError};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::rule::CellStates;

/// It lands once a generation has been computed, so the cells of that generation include it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedPaste {
    /// Those that are not in state 0, in reading order, counted from `origin`. There is at least one.
    pub cells: Arc<[(Point, u8)]>,
    pub origin: Point,
    pub table: PasteTable,
    /// The generation of its first landing.
    pub first: u128,
    /// No landing is later than this.
    pub last: u128,
    /// The generations between landings, at least 1.
    pub period: u128,
    /// From each landing to the next.
    pub shift: Point,
}

/// What each bit of a state becomes. Add 8 if it is set where neither the world nor the paste has it, 4 where only the
/// world has, 2 where only the paste has, and 1 where both have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PasteTable(pub u8);

impl PasteTable {
    pub const OR: Self = Self(7);

    /// Whether it changes cells in the paste's box that the paste does not have.
    pub fn covers_the_box(self) -> bool {
        self.0 & 12 != 4
    }

    fn apply(self, world: u8, paste: u8) -> u8 {
        let cases = [world & paste, !world & paste, world & !paste, !world & !paste];
        (0..4).filter(|&case| self.0 >> case & 1 == 1).fold(0, |bits, case| bits | cases[case])
    }
}

/// What one landing does to a world.
pub(crate) struct PasteBrushes {
    pub erased: Cells,
    pub painted: Cells,
}

impl TimedPaste {
    pub(crate) fn area_of(cells: &[(Point, u8)]) -> Rect {
        let areas = cells.iter().map(|&(cell, _)| Rect::spanning(cell, cell));
        areas.reduce(Rect::union).unwrap_or(Rect::centred(0, 0))
    }

    pub fn lands_at(&self, generation: u128) -> bool {
        (self.first..=self.last).contains(&generation) && (generation - self.first).is_multiple_of(self.period)
    }

    pub fn next_landing_after(&self, generation: u128) -> Option<u128> {
        let next = match generation.checked_sub(self.first) {
            Some(since) => (generation - since % self.period).checked_add(self.period)?,
            None => self.first,
        };
        (next <= self.last).then_some(next)
    }

    pub fn last_landing_by(&self, generation: u128) -> Option<u128> {
        let since = generation.min(self.last).checked_sub(self.first)?;
        Some(self.first + since - since % self.period)
    }

    /// Only its landings up to a generation, and at it.
    pub fn until(&self, generation: u128) -> Option<Self> {
        Some(Self { last: self.last_landing_by(generation)?, ..self.clone() })
    }

    /// Only its landings after a generation.
    pub fn after(&self, generation: u128) -> Option<Self> {
        let first = self.next_landing_after(generation)?;
        Some(Self { first, origin: self.origin_at(first)?, ..self.clone() })
    }

    /// `None` if that is beyond any world.
    fn origin_at(&self, generation: u128) -> Option<Point> {
        let repeats = (generation - self.first) / self.period;
        let moved = |from: i128, step: i128| match step {
            0 => Some(from),
            _ => {
                from.checked_add(step.checked_mul(repeats.try_into().ok()?)?).filter(|to| to.abs() <= COORDINATE_LIMIT)
            }
        };
        Some(Point::new(moved(self.origin.x, self.shift.x)?, moved(self.origin.y, self.shift.y)?))
    }

    /// For its landing at a generation. `world` gives a cell's state.
    pub(crate) fn brushes(
        &self,
        generation: u128,
        states: CellStates,
        world: impl Fn(Point) -> u8,
    ) -> Result<PasteBrushes, LimitError> {
        let origin = self.origin_at(generation).ok_or(LimitError::TooFar)?;
        let mut covered = self.cells.to_vec();
        if self.table.covers_the_box() {
            let area = Self::area_of(&self.cells);
            let mut own = self.cells.iter().peekable();
            let rows = (area.y..area.end().y).flat_map(|y| (area.x..area.end().x).map(move |x| Point::new(x, y)));
            covered = rows.map(|cell| own.next_if(|&&(at, _)| at == cell).copied().unwrap_or((cell, 0))).collect();
        }
        let bits_in_use = u8::MAX >> states.last().leading_zeros();
        let outcomes = Vec::from_iter(covered.into_iter().map(|(cell, pasted)| {
            let state = self.table.apply(world(origin + cell), pasted.min(states.last())) & bits_in_use;
            (origin + cell, state.min(states.last()))
        }));
        let emptied = outcomes.iter().filter(|&&(_, state)| state == 0).map(|&(cell, _)| cell);
        Ok(PasteBrushes {
            erased: Cells::from_points(emptied)?,
            painted: Cells::from_states(states.planes(), outcomes.into_iter().filter(|&(_, state)| state != 0))?,
        })
    }
}
