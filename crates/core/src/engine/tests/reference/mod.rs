//! Generations worked out a cell at a time, from the text of a rule.
//!
//! It uses nothing from `crate::rule`, so that a fault in reading a rule or joining edges cannot hide in both.

pub mod families;
mod notation;
mod sums;
mod surface;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::notation::{ReferenceFamily, ReferenceRule, SQUARE};
pub(crate) use self::sums::SumsReference;
use self::surface::ReferenceSurface;
use super::CellMap;
use crate::geometry::Point;

const WALL: u8 = 6;

pub(super) struct ReferenceStepper {
    notation: ReferenceRule,
    surface: ReferenceSurface,
}

impl ReferenceStepper {
    /// Takes `B../S..`, `../../states`, `MAP..` and `W..`, with `History` and edges.
    pub(super) fn new(rule: &str) -> Self {
        let (notation, surface) = rule.split_once(':').unwrap_or((rule, "P0,0"));
        Self { notation: ReferenceRule::new(notation), surface: ReferenceSurface::new(surface) }
    }

    pub(super) fn run(&self, plain: &mut CellMap, generations: Range<u128>) {
        for generation in generations {
            *plain = self.step(plain, generation);
        }
    }

    /// Under B0 the cells that are kept are those that differ from this.
    fn is_background_alive(&self, generation: u128) -> bool {
        self.notation.lives([false; 9]) && (self.notation.lives([true; 9]) || generation % 2 == 1)
    }

    fn step(&self, plain: &CellMap, generation: u128) -> CellMap {
        let around = |cell: Point| SQUARE.map(|(x, y)| self.surface.cell_at(cell + Point::new(x, y)));
        let mut candidates: Vec<Point> = plain.keys().flat_map(|&cell| around(cell)).flatten().collect();
        candidates.sort_unstable();
        candidates.dedup();
        let states: FxHashMap<Point, u8> = plain.iter().map(|(&cell, &state)| (cell, state)).collect();
        let state_of = |cell: Option<Point>| cell.and_then(|cell| states.get(&cell)).copied().unwrap_or(0);
        let backgrounds = [generation, generation + 1].map(|generation| self.is_background_alive(generation));
        let next = candidates.into_iter().map(|cell| (cell, self.next_state(around(cell).map(state_of), backgrounds)));
        next.filter(|&(_, state)| state != 0).collect()
    }

    fn next_state(&self, square: [u8; 9], [background, next_background]: [bool; 2]) -> u8 {
        let notation = &self.notation;
        match notation.family {
            ReferenceFamily::TwoStates => {
                (notation.lives(square.map(|state| (state == 1) != background)) != next_background).into()
            }
            ReferenceFamily::Generations(states) => match (square[4], notation.lives(square.map(|state| state == 1))) {
                (0 | 1, true) => 1,
                (0, false) => 0,
                (state, _) => ((u16::from(state) + 1) % states) as u8,
            },
            ReferenceFamily::History => {
                let has_wall = notation.neighbours.iter().any(|&place| square[place] == WALL);
                match (square[4], notation.lives(square.map(|state| state % 2 == 1))) {
                    (state @ (1 | 3 | 5), true) if !has_wall => state,
                    (1, _) => 2,
                    (3 | 5, _) => 4,
                    (0 | 2, true) => 1,
                    (4, true) => 3,
                    (state, _) => state,
                }
            }
        }
    }
}
