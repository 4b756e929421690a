//! Chooses the directions to sum along, and works out the taps that are left.

use std::ops::RangeInclusive;

use crate::geometry::{Point, Rect};
use crate::rule::{Rule, SumRanges, SumRule};

/// A step across, and one down.
pub(super) type SumDirection = (isize, usize);

pub(super) const EAST: SumDirection = (1, 0);
const SOUTH: SumDirection = (0, 1);
const SOUTH_EAST: SumDirection = (1, 1);
const SOUTH_WEST: SumDirection = (-1, 1);

/// Each suits the outline of some neighbourhood. Whichever costs least is used, so it need not be said which.
const CHOICES: [&[SumDirection]; 9] = [
    &[],
    &[EAST],
    &[EAST, SOUTH],
    &[SOUTH_EAST, SOUTH_WEST],
    &[EAST, SOUTH, SOUTH_EAST],
    &[EAST, SOUTH_EAST, SOUTH_WEST],
    &[EAST, SOUTH, SOUTH_EAST, SOUTH_WEST],
    &[(2, 0), (0, 2)],
    &[EAST, SOUTH, EAST, SOUTH],
];
/// Taps may lie this much further out than the neighbourhood.
const SPREAD: usize = 3;
/// A sum along a row cannot be made a vector at a time, unless it is the first, which comes straight from the bits.
const COST_ALONG_A_ROW: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct SumTerm {
    /// From the top left corner of the cell's own window.
    pub column: usize,
    pub row: usize,
    pub weight: i32,
}

#[derive(Debug)]
pub(in crate::engine) struct SumPlan {
    pub(super) directions: &'static [SumDirection],
    /// For even cells and, if they differ, for odd ones.
    pub taps: Vec<Vec<SumTerm>>,
    /// The states that count, each with its weight.
    pub(super) states: Vec<(u8, i32)>,
    /// How far a cell's window reaches, across and down.
    margin: [usize; 2],
    /// All that a sum can be.
    span: RangeInclusive<i32>,
    /// From an even generation and from an odd one: the sums that bring a birth, and those that let a cell survive.
    pub ranges: [[SumRanges; 2]; 2],
    /// An even cell.
    origin: Point,
}

impl SumPlan {
    pub(in crate::engine) fn of(rule: &Rule, sums: &dyn SumRule) -> Self {
        let reach = sums.reach();
        let margin = reach.map(|reach| reach as usize + SPREAD);
        let width = 2 * margin[0] + 1;
        let weights = |flip: i32| {
            let offsets = (0..width * (2 * margin[1] + 1)).map(move |index| [index % width, index / width]);
            offsets.map(move |[column, row]| [column as i32 - margin[0] as i32, row as i32 - margin[1] as i32]).map(
                move |[x, y]| if x.abs() <= reach[0] && y.abs() <= reach[1] { sums.weight(x, flip * y) } else { 0 },
            )
        };
        let even = Vec::from_iter(weights(1));
        let cost = |directions: &&[SumDirection]| {
            let passes = directions.iter().enumerate().map(|(index, &direction)| match direction {
                EAST if index == 0 => 0,
                (_, 0) => COST_ALONG_A_ROW,
                _ => 1,
            });
            passes.sum::<usize>()
                + differences(even.clone(), width, directions).iter().filter(|&&weight| weight != 0).count()
        };
        let directions = CHOICES.into_iter().min_by_key(cost).unwrap_or_default();
        let taps_of = |weights: Vec<i32>| {
            let taps =
                differences(weights, width, directions).into_iter().enumerate().filter(|&(_, weight)| weight != 0);
            taps.map(|(index, weight)| SumTerm { column: index % width, row: index / width, weight }).collect()
        };
        let states = (1..=rule.states().last()).map(|state| (state, sums.state_weight(state)));
        let states = Vec::from_iter(states.filter(|&(_, weight)| weight != 0));
        let heaviest = states.iter().map(|&(_, weight)| weight).max().unwrap_or(0);
        let total = |side: fn(i32, i32) -> i32| heaviest * even.iter().map(|&weight| side(weight, 0)).sum::<i32>();
        let span = total(i32::min)..=total(i32::max);
        let possible = |ranges: SumRanges| {
            let cut = ranges.into_iter().map(|range| *range.start().max(span.start())..=*range.end().min(span.end()));
            cut.filter(|range| !range.is_empty()).collect()
        };
        Self {
            directions,
            ranges: [false, true].map(|is_odd| sums.stored_ranges(is_odd).map(possible)),
            taps: [even].into_iter().chain(sums.is_triangular().then(|| weights(-1).collect())).map(taps_of).collect(),
            states,
            margin,
            span,
            origin: rule.alignment().even_cell(),
        }
    }

    /// Of the narrowest number that tells all sums apart.
    pub(in crate::engine) fn word_bytes(&self) -> usize {
        match self.span.end() - self.span.start() {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        }
    }

    /// The cells that the sums of an area are made from.
    pub(in crate::engine) fn window_around(&self, area: Rect) -> Rect {
        let margin = Point::new(self.margin[0] as i128, self.margin[1] as i128);
        Rect::between(area.corner() - margin, area.end() + margin)
    }

    /// 0 for an even cell.
    pub(in crate::engine) fn parity_of(&self, cell: Point) -> usize {
        let Point { x, y } = cell - self.origin;
        ((x + y) & 1) as usize
    }
}

/// A cell is its running sum less the one a step back, so each weight leaves its negative a step back.
fn differences(mut weights: Vec<i32>, width: usize, directions: &[SumDirection]) -> Vec<i32> {
    for &(across, down) in directions {
        let step = (down * width).wrapping_add_signed(across);
        for index in 0..weights.len() - step {
            weights[index] -= weights[index + step];
        }
    }
    weights
}
