//! Rules that go by which of the 3 x 3 cells are alive: birth and survival, MAP and Wolfram's, with the states that
//! Generations, History, Super and Investigator add to them.

mod classic;
mod counts;
mod hensel;
mod investigator;
mod map;
mod parse;
mod parse_counts;
mod super_states;

use std::fmt;

pub use self::classic::ClassicNumbers;
pub use self::counts::NeighbourCounts;
use self::map::{MapLayout, MapTable};
pub(super) use self::parse::parse;
use super::family::RuleFamily;
use super::stepping::CellChange;
use super::{
    CENTRE, CellRule, CellStates, Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, Parities, PatchRule,
    RulePalette, SteppingMethod,
};
use crate::lattice::Lattice;

/// Who is alive next, in the notation that it was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LifeLikeTransition {
    Counts {
        birth: NeighbourCounts,
        survival: NeighbourCounts,
    },
    Map(MapTable),
    /// A one-dimensional rule, which writes each generation as a new row.
    Wolfram(u8),
}

#[derive(Clone, Debug)]
pub struct LifeLike {
    transition: LifeLikeTransition,
    states: CellStates,
    patches: PatchRule,
}

impl LifeLike {
    fn new(transition: LifeLikeTransition, neighbourhood: Neighbourhood, states: CellStates) -> Self {
        let is_alive_next = |patch: NeighbourhoodBits| match transition {
            LifeLikeTransition::Counts { birth, survival } => {
                let counts = if patch & CENTRE != 0 { survival } else { birth };
                counts.admits(patch & neighbourhood.neighbours())
            }
            LifeLikeTransition::Map(map) => map.next(patch),
            LifeLikeTransition::Wolfram(number) => patch & CENTRE != 0 || number >> (patch >> 6) & 1 == 1,
        };
        Self { transition, states, patches: PatchRule::new(neighbourhood, is_alive_next) }
    }

    /// With eight neighbours and two states.
    pub fn counting(birth: NeighbourCounts, survival: NeighbourCounts) -> Self {
        Self::new(LifeLikeTransition::Counts { birth, survival }, Neighbourhood::Moore, CellStates::Two)
    }

    /// The nearest rule to these parts that can run: counts and letters that the neighbourhood lacks are left out, as is
    /// B0 with more than two states.
    pub fn from_parts(
        birth: NeighbourCounts,
        survival: NeighbourCounts,
        neighbourhood: Neighbourhood,
        states: CellStates,
    ) -> Self {
        let birth = if states == CellStates::Two { birth } else { birth.with(0, false) };
        let (birth, survival) = (birth.among(neighbourhood), survival.among(neighbourhood));
        Self::new(LifeLikeTransition::Counts { birth, survival }, neighbourhood, states)
    }

    pub fn with_states(&self, states: CellStates) -> Self {
        Self { states, ..self.clone() }
    }

    /// Birth and survival, unless the rule is a MAP or one of Wolfram's.
    pub fn counts(&self) -> Option<(NeighbourCounts, NeighbourCounts)> {
        match self.transition {
            LifeLikeTransition::Counts { birth, survival } => Some((birth, survival)),
            _ => None,
        }
    }

    pub fn is_wolfram(&self) -> bool {
        self.wolfram_number().is_some()
    }

    pub fn wolfram_number(&self) -> Option<u8> {
        if let LifeLikeTransition::Wolfram(number) = self.transition { Some(number) } else { None }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.patches.neighbourhood
    }
}

impl RuleFamily for LifeLike {
    fn states(&self) -> CellStates {
        self.states
    }

    fn lattice(&self) -> Lattice {
        self.neighbourhood().lattice()
    }

    fn stepping(&self, _edges: crate::rule::Edges) -> SteppingMethod<'_> {
        match self.states {
            CellStates::Super | CellStates::Investigator => SteppingMethod::Cells(self),
            _ => SteppingMethod::Patches(&self.patches),
        }
    }

    fn palette(&self) -> Option<&RulePalette> {
        match self.states {
            CellStates::Super => Some(&super_states::PALETTE),
            CellStates::Investigator => Some(&investigator::PALETTE),
            _ => None,
        }
    }
}

impl LifeLike {
    #[inline(always)]
    fn change(&self, around: NeighbourhoodStates) -> CellChange {
        match self.states {
            CellStates::Super => super_states::change(&self.patches, around),
            _ => investigator::change(&self.patches, around),
        }
    }
}

/// For Super and Investigator.
impl CellRule for LifeLike {
    #[inline(always)]
    fn next(&self, around: NeighbourhoodStates) -> u8 {
        self.change(around).state
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.patches.neighbourhood
    }

    fn is_symmetric_under(&self, images: [usize; 9]) -> bool {
        let moved =
            |patch: NeighbourhoodBits| (0..9).map(|place| (patch >> (8 - place) & 1) << (8 - images[place])).sum();
        (0..512).all(|patch| {
            self.patches.is_stored_next(patch, Parities::EVEN)
                == self.patches.is_stored_next(moved(patch), Parities::EVEN)
        })
    }

    fn reason(&self, around: NeighbourhoodStates) -> String {
        self.change(around).reason.to_owned()
    }
}

impl fmt::Display for LifeLike {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbourhood = self.neighbourhood();
        let states = self.states;
        let suffix = neighbourhood.suffix();
        let count = states.count();
        let layout = MapLayout { neighbourhood, has_two_states: states == CellStates::Two };
        let word = parse::SUFFIXES.iter().find(|&&(_, own)| own == states).map_or("", |&(word, _)| word);
        let conway =
            LifeLikeTransition::Counts { birth: NeighbourCounts::of(&[3]), survival: NeighbourCounts::of(&[2, 3]) };
        match (self.transition, states) {
            (transition, _) if transition == conway && !word.is_empty() => write!(formatter, "Life"),
            (LifeLikeTransition::Counts { birth, survival }, CellStates::Generations { .. }) => {
                write!(formatter, "{survival}/{birth}/{count}{suffix}")
            }
            (LifeLikeTransition::Counts { birth, survival }, _) => write!(formatter, "B{birth}/S{survival}{suffix}"),
            (LifeLikeTransition::Map(map), CellStates::Generations { .. }) => {
                write!(formatter, "MAP{}/{count}", map.encode(layout))
            }
            (LifeLikeTransition::Map(map), _) => write!(formatter, "MAP{}", map.encode(layout)),
            (LifeLikeTransition::Wolfram(number), _) => write!(formatter, "W{number}"),
        }?;
        formatter.write_str(word)
    }
}
