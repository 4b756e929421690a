//! Larger than Life and HROT: birth and survival by the count of live cells in a wide neighbourhood.

mod catagolue;
mod parse;
mod parts;
mod ranges;
mod shape;
mod triangular;

use std::fmt;

pub(super) use self::parse::parse;
pub use self::parts::LargerThanLifeParts;
pub use self::shape::SHAPES;
use self::shape::{NamedShape, NeighbourhoodShape};
pub(super) use self::triangular::parse as parse_triangular;
pub use self::triangular::{TRIANGULAR_NEIGHBOURHOODS, Triangular, TriangularNeighbourhood};
use super::family::{NEEDS_PLAIN_TORUS, RuleFamily};
use super::stepping::BackgroundBehaviour;
use super::{CellStates, Edges, Repetition, SteppingMethod, SumRanges, SumRule};
use crate::lattice::Lattice;

#[derive(Clone, Debug)]
pub struct LargerThanLife {
    range: i32,
    states: CellStates,
    /// `M1`: a live cell adds one to its own count.
    counts_itself: bool,
    birth: SumRanges,
    survival: SumRanges,
    shape: NeighbourhoodShape,
    /// The highest count, apart from `M1`.
    pub most: i32,
    /// Whether it is spelled as HROT, with lists. Otherwise each side is one range.
    has_lists: bool,
}

impl LargerThanLife {
    fn background(&self) -> BackgroundBehaviour {
        BackgroundBehaviour::of(self.fills_empty_space(), !self.strobes())
    }

    /// What to add to the sum of weights about a live cell, to get the count that the rule's limits refer to.
    fn own_share(&self) -> i32 {
        let is_added = self.counts_itself && !self.shape.has_centre_in_spelling();
        i32::from(is_added) - if self.shape.weighs_centre() { 0 } else { self.weight(0, 0) }
    }

    pub fn lattice(&self) -> Lattice {
        self.shape.lattice()
    }
}

impl RuleFamily for LargerThanLife {
    fn states(&self) -> CellStates {
        self.states
    }

    fn lattice(&self) -> Lattice {
        Self::lattice(self)
    }

    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        SteppingMethod::Sums(self)
    }

    /// As in Golly, there are only finite planes and tori, and none narrower than the neighbourhood.
    fn nearest_edges(&self, edges: Edges) -> Edges {
        let (width, height) = edges.sides();
        let least = 2 * self.reach()[0] as u32;
        let surface = edges.plane_or_torus().surface();
        if edges == Edges::NONE { edges } else { Edges::new(surface, width.max(least), height.max(least)) }
    }

    /// Golly lengthens a side that is too short, and says nothing.
    fn objection_to_edges(&self, edges: Edges) -> Option<&'static str> {
        (edges != edges.plane_or_torus()).then_some(NEEDS_PLAIN_TORUS)
    }

    fn repetition(&self) -> Repetition {
        if self.is_triangular() { Repetition::Chessboard } else { Repetition::EveryCell }
    }
}

impl SumRule for LargerThanLife {
    fn reach(&self) -> [i32; 2] {
        [
            if self.shape == NeighbourhoodShape::Named(NamedShape::Triangular) { 2 * self.range } else { self.range },
            self.range,
        ]
    }

    fn weight(&self, x: i32, y: i32) -> i32 {
        self.shape.weight(self.range, x, y)
    }

    fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    fn state_weight(&self, state: u8) -> i32 {
        match &self.shape {
            NeighbourhoodShape::Listed { state_weights, .. } if !state_weights.is_empty() => {
                state_weights[usize::from(state)]
            }
            _ => (state == 1).into(),
        }
    }

    fn stored_ranges(&self, from_odd_generation: bool) -> [SumRanges; 2] {
        let is_inverted_now = self.background().is_alive(from_odd_generation);
        let is_inverted_next = self.background().is_alive(!from_odd_generation);
        let mut sides = [self.birth.clone(), self.survival.clone()];
        if is_inverted_now {
            sides = [&self.survival, &self.birth].map(|side| ranges::mirrored(side, self.most));
        }
        let [birth, survival] =
            if is_inverted_next { sides.map(|side| ranges::complement(&side, self.most)) } else { sides };
        [birth, ranges::shifted(&survival, -self.own_share())]
    }

    fn strobes(&self) -> bool {
        self.fills_empty_space() && !ranges::contains(&self.survival, self.most)
    }

    fn fills_empty_space(&self) -> bool {
        ranges::contains(&self.birth, 0)
    }

    fn count(&self, state: u8, sum: i32, _is_odd_generation: bool) -> i32 {
        sum + if state == 1 { self.own_share() } else { 0 }
    }

    fn reason(&self, state: u8, sum: i32, is_odd_generation: bool) -> String {
        let [birth, survival] = self.stored_ranges(is_odd_generation);
        let needed = if state == 0 { birth } else { ranges::shifted(&survival, self.own_share()) };
        let count = self.count(state, sum, is_odd_generation);
        let (side, outcome) = match (state, ranges::contains(&needed, count)) {
            (0, true) => ("birth", "born"),
            (0, false) => ("birth", "stays dead"),
            (_, true) => ("survival", "survives"),
            (_, false) => ("survival", if self.states == CellStates::Two { "dies" } else { "starts to die" }),
        };
        let itself = if state == 1 && self.counts_itself { ", with itself" } else { "" };
        let background = if self.fills_empty_space() { ", against this generation's background" } else { "" };
        match ranges::spelled(&needed).replace(',', ", ") {
            list if list.is_empty() => format!("A count of {count}{itself}: {outcome}, as the rule has no {side}"),
            list => format!("A count of {count}{itself}: {outcome}, as {side} takes {list:.80}{background}"),
        }
    }
}

impl fmt::Display for LargerThanLife {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, shape, .. } = self;
        let count = if self.states == CellStates::Two { 0 } else { self.states.count() };
        write!(formatter, "R{range},C{count},")?;
        match (&self.survival[..], &self.birth[..]) {
            ([survival], [birth]) if !self.has_lists => {
                let [(a, b), (c, d)] = [survival, birth].map(|side| side.clone().into_inner());
                write!(formatter, "M{},S{a}..{b},B{c}..{d},N{shape}", u8::from(self.counts_itself))
            }
            _ => {
                write!(formatter, "S{},B{}", ranges::spelled(&self.survival), ranges::spelled(&self.birth))?;
                if *shape == NeighbourhoodShape::Named(NamedShape::Square) {
                    Ok(())
                } else {
                    write!(formatter, ",N{shape}")
                }
            }
        }
    }
}
