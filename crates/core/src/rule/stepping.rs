//! The four forms in which a family hands its rule to the engines and to analysis.

use std::ops::RangeInclusive;

use super::flat_tables::FlatTables;
use super::{Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, Parities, WHOLE_PATCH, WideRule};

#[derive(Clone, Copy)]
pub enum SteppingMethod<'a> {
    /// The fastest: it runs as logic on bit planes.
    Patches(&'a PatchRule),
    Cells(&'a dyn CellRule),
    Sums(&'a dyn SumRule),
    Wide(&'a dyn WideRule),
}

/// Who is alive next, from which of the 3 x 3 cells are alive now. The rule's `CellStates` say what else becomes of a cell.
#[derive(Clone, Debug)]
pub struct PatchRule {
    pub neighbourhood: Neighbourhood,
    background: BackgroundBehaviour,
    /// By [`Parities::number`], with a bit for each patch.
    stored: [[u64; 8]; Parities::COUNT],
}

impl PatchRule {
    /// Of a rule that is the same for every cell and generation.
    pub(super) fn new(neighbourhood: Neighbourhood, is_alive_next: impl Fn(NeighbourhoodBits) -> bool) -> Self {
        let table: [bool; 512] = std::array::from_fn(|patch| is_alive_next(patch as NeighbourhoodBits));
        Self::repeating(neighbourhood, &|patch, _| table[usize::from(patch)])
    }

    /// Empty space must do the same at all parities, and so must full space if that comes of it.
    pub(super) fn repeating(
        neighbourhood: Neighbourhood,
        is_alive_next: &dyn Fn(NeighbourhoodBits, Parities) -> bool,
    ) -> Self {
        let background =
            BackgroundBehaviour::of(is_alive_next(0, Parities::EVEN), is_alive_next(WHOLE_PATCH, Parities::EVEN));
        let mut stored = [[0; 8]; Parities::COUNT];
        for (number, words) in stored.iter_mut().enumerate() {
            let parities = Parities::of_number(number);
            let is_inverted_now = background.is_alive(parities.is_odd_generation);
            let is_inverted_next = background.is_alive(!parities.is_odd_generation);
            for patch in 0..=WHOLE_PATCH {
                let lives = is_alive_next(if is_inverted_now { patch ^ WHOLE_PATCH } else { patch }, parities);
                words[usize::from(patch / 64)] |= u64::from(lives != is_inverted_next) << (patch % 64);
            }
        }
        Self { neighbourhood, background, stored }
    }

    /// Whether empty space comes alive (B0).
    pub fn fills_empty_space(&self) -> bool {
        self.background != BackgroundBehaviour::Dead
    }

    pub fn strobes(&self) -> bool {
        self.background == BackgroundBehaviour::AliveOnOddGenerations
    }

    /// The rule as the engines run it. Under B0 they keep the cells that differ from the background, as Golly does,
    /// so empty space always stays empty.
    #[inline]
    pub fn is_stored_next(&self, patch: NeighbourhoodBits, parities: Parities) -> bool {
        self.stored[parities.number()][usize::from(patch / 64 % 8)] >> (patch % 64) & 1 == 1
    }
}

/// What endless empty space does under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BackgroundBehaviour {
    Dead,
    Alive,
    AliveOnOddGenerations,
}

impl BackgroundBehaviour {
    pub(super) fn of(empty_space_fills: bool, full_space_stays: bool) -> Self {
        match (empty_space_fills, full_space_stays) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::AliveOnOddGenerations,
        }
    }

    pub(super) fn is_alive(self, is_odd_generation: bool) -> bool {
        match self {
            Self::Dead => false,
            Self::Alive => true,
            Self::AliveOnOddGenerations => is_odd_generation,
        }
    }
}

/// The states of 64 x 64 cells, row by row.
pub(crate) type StateWindow = [u8; 4096];

/// From a place in a [`StateWindow`] to each cell of its [`NeighbourhoodStates`].
pub(super) const STEPS_AROUND: [isize; 9] = [-65, -64, -63, -1, 0, 1, 63, 64, 65];

#[inline(always)]
pub(super) fn around_in(window: &StateWindow, place: u16) -> NeighbourhoodStates {
    STEPS_AROUND.map(|step| window[usize::from(place).wrapping_add_signed(step) % 4096])
}

/// A cell's next state, from the states of the 3 x 3 cells about it.
pub trait CellRule: Sync {
    fn next(&self, around: NeighbourhoodStates) -> u8;

    /// [`CellRule::next`] at each of some places. Those on the window's edge may get any state.
    fn next_at(&self, window: &StateWindow, places: &[u16], next: &mut [u8]) {
        for (&place, next) in places.iter().zip(next) {
            *next = self.next(around_in(window, place));
        }
    }

    /// The quickest way to step it, if it has one.
    fn flat_tables(&self) -> Option<&FlatTables> {
        None
    }

    fn neighbourhood(&self) -> Neighbourhood;

    /// Whether it is known to make no difference if each neighbour is moved to the place that `images` gives for it.
    fn is_symmetric_under(&self, _images: [usize; 9]) -> bool {
        false
    }

    /// Why the cell does what it does, such as `line 12: 3,1,a,b,c,d,e,f,g,1`.
    /// A family that has words of its own need not say.
    fn reason(&self, _around: NeighbourhoodStates) -> String {
        String::new()
    }
}

/// A cell's new state, and why, in the words of [`CellRule::reason`].
pub(super) struct CellChange {
    pub state: u8,
    pub reason: &'static str,
}

impl CellChange {
    #[inline(always)]
    pub(super) fn to(state: u8, reason: &'static str) -> Self {
        Self { state, reason }
    }
}

/// In rising order, with gaps between them.
pub type SumRanges = Vec<RangeInclusive<i32>>;

/// Who is alive next, from a weighted sum of the cells within some reach. Cells age as in Generations.
pub trait SumRule: Sync {
    /// Across, and down.
    fn reach(&self) -> [i32; 2];

    /// Of the cell at this offset, which is within the reach.
    fn weight(&self, x: i32, y: i32) -> i32;

    /// Whether the triangles that point up have the weights upside down.
    fn is_triangular(&self) -> bool;

    fn state_weight(&self, state: u8) -> i32;

    /// The sums with which state 0 becomes 1, and those with which 1 stays. As [`PatchRule::is_stored_next`] under B0.
    fn stored_ranges(&self, from_odd_generation: bool) -> [SumRanges; 2];

    fn strobes(&self) -> bool;

    /// B0.
    fn fills_empty_space(&self) -> bool;

    /// What the rule's own limits are compared with.
    fn count(&self, state: u8, sum: i32, is_odd_generation: bool) -> i32;

    fn reason(&self, state: u8, sum: i32, is_odd_generation: bool) -> String;
}
