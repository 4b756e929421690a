//! Which of the cells around a cell count.

use crate::lattice::Lattice;

/// The states of the 3 x 3 cells about one, in reading order.
pub type NeighbourhoodStates = [u8; 9];

/// The 3 x 3 cells about one, a bit each in reading order: the north-west is bit 8 and the south-east is bit 0.
pub type NeighbourhoodBits = u16;

pub const CENTRE: NeighbourhoodBits = 0b000_010_000;
pub const WHOLE_PATCH: NeighbourhoodBits = 0b111_111_111;

#[inline(always)]
pub fn patch_of(around: NeighbourhoodStates, is_marked: impl Fn(u8) -> bool) -> NeighbourhoodBits {
    around.into_iter().fold(0, |patch, state| patch << 1 | NeighbourhoodBits::from(is_marked(state)))
}

/// A bit for each of some states below 32.
pub(super) const fn set_of(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set_of(rest),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// All but the north-east and the south-west: a hexagonal grid, sheared to fit a square one.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub const fn neighbours(self) -> NeighbourhoodBits {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// Of a place in the [`NeighbourhoodStates`].
    pub fn includes(self, place: usize) -> bool {
        self.neighbours() >> (8 - place) & 1 == 1
    }

    pub const fn size(self) -> u8 {
        self.neighbours().count_ones() as u8
    }

    pub(super) fn lattice(self) -> Lattice {
        if self == Self::Hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// The [`set_of`] the neighbours' states.
    #[inline(always)]
    pub(super) fn states_beside(self, around: NeighbourhoodStates) -> u32 {
        let counts = |place: usize| u32::from(self.neighbours() >> (8 - place) & 1);
        (0..9).fold(0, |set, place| set | counts(place) << (around[place] % 32))
    }

    pub(super) const fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
