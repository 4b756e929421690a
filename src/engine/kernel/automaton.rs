//! A whole rule on bit planes: who is alive next, and what that does to each cell's state.

use super::circuit::{Conway, Table};
use super::exceptions::Exceptions;
use super::lanes::Lanes;
use super::live_cells::LiveCells;
use super::program::Program;
use super::window::{row_above, row_below};
use crate::rule::{Neighbourhood, PatchRule, States};

/// As [`LiveCells`], for every bit plane of the cells' states.
pub(super) trait Automaton<const P: usize> {
    fn planes(&self) -> usize;
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [[V; N]; P], parity: usize);
}

/// The pairs are for even and odd generations.
#[derive(Clone, Debug)]
pub(super) enum Logic {
    Conway,
    Tables(Box<[Table; 2]>),
    Exceptions(Box<[Exceptions; 2]>),
    Programs([Program; 2]),
}

impl LiveCells for Logic {
    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [V; N], parity: usize) {
        match self {
            Self::Conway => Conway.step(cells, parity),
            Self::Tables(tables) => tables.step(cells, parity),
            Self::Exceptions(rules) => rules.step(cells, parity),
            Self::Programs(programs) => programs.step(cells, parity),
        }
    }
}

/// A rule of patches, as logic on bit planes.
#[derive(Clone, Debug)]
pub(crate) struct PlaneRule {
    pub(super) logic: Logic,
    pub(super) states: States,
    neighbourhood: Neighbourhood,
}

impl PlaneRule {
    pub(super) fn new(rule: &PatchRule, states: States) -> Self {
        let logic = match [false, true].map(|is_odd| Table::of(|patch| rule.is_stored_next(patch, is_odd))) {
            [even, odd] if even == odd && even == Table::conway() => Logic::Conway,
            [Some(even), Some(odd)] => Logic::Tables(Box::new([even, odd])),
            _ => {
                let programs = [false, true].map(|is_odd| Program::of(|patch| rule.is_stored_next(patch, is_odd)));
                let exceptions = [false, true].map(|is_odd| Exceptions::of(|patch| rule.is_stored_next(patch, is_odd)));
                if exceptions[0].cost() < programs[0].cost() {
                    Logic::Exceptions(Box::new(exceptions))
                } else {
                    Logic::Programs(programs)
                }
            }
        };
        Self { logic, states, neighbourhood: rule.neighbourhood }
    }

    pub(crate) fn cost(&self) -> usize {
        let logic = match self.logic {
            Logic::Conway => 1,
            Logic::Tables(_) => 2,
            Logic::Exceptions(_) => 6,
            Logic::Programs(_) => 12,
        };
        logic + self.states.planes() - 1
    }
}

pub(super) struct TwoStates<'a, L>(pub &'a L);

impl<L: LiveCells> Automaton<1> for TwoStates<'_, L> {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, [cells]: &mut [[V; N]; 1], parity: usize) {
        self.0.step(cells, parity);
    }
}

/// With two planes, which the most popular rules have, it is for exactly that many; otherwise for up to `P`.
pub(super) struct ManyStates<'a, const P: usize>(pub &'a PlaneRule);

impl<const P: usize> Automaton<P> for ManyStates<'_, P> {
    #[inline(always)]
    fn planes(&self) -> usize {
        if P == 2 { 2 } else { self.0.states.planes() }
    }

    #[inline(always)]
    fn step<V: Lanes, const N: usize>(&self, cells: &mut [[V; N]; P], parity: usize) {
        let has_history = P > 2 && self.0.states == States::History;
        let mut dying = [V::splat(0); N];
        if !has_history {
            for plane in &cells[1..self.planes()] {
                for index in 0..N {
                    dying[index] = dying[index].or(plane[index]);
                }
            }
        }
        let mut next = cells[0];
        for index in 0..N {
            next[index] = next[index].without(dying[index]);
        }
        self.0.logic.step(&mut next, parity);
        if has_history {
            record_history(cells, &next, self.0.neighbourhood);
        } else {
            decay(&mut cells[..self.planes()], &dying, &next, self.0.states.last());
        }
    }
}

/// Generations: every state but 0 goes up by one, except that of a survivor, and the last goes back to 0.
#[inline(always)]
fn decay<V: Lanes, const N: usize>(cells: &mut [[V; N]], dying: &[V; N], next: &[V; N], last: u8) {
    let mut is_last = [V::splat(u64::MAX); N];
    // No state is above the last, so its set bits alone tell it.
    for (bit, plane) in cells.iter().enumerate() {
        if last >> bit & 1 == 1 {
            for index in 0..N {
                is_last[index] = is_last[index].and(plane[index]);
            }
        }
    }
    // A birth adds one as well.
    let mut carry = *dying;
    for index in 0..N {
        carry[index] = carry[index].or(cells[0][index].xor(next[index]));
    }
    for plane in cells {
        for index in 0..N {
            let bit = plane[index];
            plane[index] = bit.xor(carry[index]).without(is_last[index]);
            carry[index] = carry[index].and(bit);
        }
    }
}

/// History: 0 and 2 are born as 1, and 4 as 3. 1 dies as 2, and 3 and 5 as 4. A wall, 6, kills its live neighbours.
#[inline(always)]
fn record_history<V: Lanes, const N: usize>(cells: &mut [[V; N]], next: &[V; N], neighbourhood: Neighbourhood) {
    let mut walls = [V::splat(0); N];
    for (index, wall) in walls.iter_mut().enumerate() {
        *wall = cells[1][index].and(cells[2][index]);
    }
    for index in 0..N {
        let (alive, twos, fours) = (cells[0][index], cells[1][index], cells[2][index]);
        let (above, level, below) = (row_above(&walls, index), walls[index], row_below(&walls, index));
        let (west, east) = match neighbourhood {
            Neighbourhood::Moore => (level.or(above).or(below), level.or(above).or(below)),
            Neighbourhood::Hexagonal => (level.or(above), level.or(below)),
            Neighbourhood::VonNeumann => (level, level),
        };
        let near_wall = above.or(below).or(west.west_neighbours()).or(east.east_neighbours());
        let lives = next[index].without(twos.and(fours)).without(alive.and(near_wall));
        let (born, died) = (lives.without(alive), alive.without(lives));
        let marked = alive.and(twos).or(fours);
        cells[0][index] = lives;
        cells[1][index] = born.or(died).select(marked.xor(died), twos);
        cells[2][index] = died.select(marked, fours.without(born));
    }
}
