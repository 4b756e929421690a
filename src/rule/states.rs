//! The states that a cell can be in.

/// The most bits that a state can need.
pub(crate) const MAX_PLANES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum States {
    Two,
    /// A cell that fails to survive passes through 2, 3 and so on up to `last`, which is at least 2.
    Generations {
        last: u8,
    },
    /// Odd states are alive. 2 was once alive, 3 and 4 are marked, 5 was there at the start, and 6 is a wall.
    History,
}

impl States {
    /// `count` is from 2 to 256.
    pub(crate) fn generations(count: u16) -> Self {
        if count <= 2 { Self::Two } else { Self::Generations { last: (count - 1) as u8 } }
    }

    pub(crate) fn last(self) -> u8 {
        match self {
            Self::Two => 1,
            Self::Generations { last } => last,
            Self::History => 6,
        }
    }

    pub(crate) fn count(self) -> u16 {
        u16::from(self.last()) + 1
    }

    /// Cells are kept as bit planes: one for each bit of the state's number.
    pub(crate) fn planes(self) -> usize {
        self.last().ilog2() as usize + 1
    }

    /// Whether a cell in this state counts as a neighbour.
    pub(crate) fn is_alive(self, state: u8) -> bool {
        if self == Self::History { state % 2 == 1 } else { state == 1 }
    }

    /// What a state becomes when the rule changes. The living stay alive; states with no counterpart are emptied.
    pub(crate) fn convert(self, state: u8, to: Self) -> u8 {
        let is_same_family = std::mem::discriminant(&self) == std::mem::discriminant(&to);
        if is_same_family && state <= to.last() { state } else { self.is_alive(state).into() }
    }
}
