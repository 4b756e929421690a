//! The states that a cell can be in.

/// The most bits that a state can need.
pub(crate) const MAX_PLANES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellStates {
    Two,
    /// A cell that fails to survive passes through 2, 3 and so on up to `last`, which is at least 2.
    Generations {
        last: u8,
    },
    /// Odd states are alive. 2 was once alive, 3 and 4 are marked, 5 was there at the start, and 6 is a wall.
    History,
    /// History's states, and nineteen more. Odd states are alive.
    Super,
    /// 1 is alive, and the nineteen above it are fixtures.
    Investigator,
    /// The states mean whatever the rule makes of them, and all but 0 count as alive.
    Table {
        last: u8,
    },
}

impl CellStates {
    /// `count` is from 2 to 256.
    pub fn generations(count: u16) -> Self {
        if count <= 2 { Self::Two } else { Self::Generations { last: (count - 1) as u8 } }
    }

    /// `count` is from 2 to 256.
    pub fn table(count: u16) -> Self {
        if count <= 2 { Self::Two } else { Self::Table { last: (count - 1) as u8 } }
    }

    pub fn last(self) -> u8 {
        match self {
            Self::Two => 1,
            Self::Generations { last } | Self::Table { last } => last,
            Self::History => 6,
            Self::Super => 25,
            Self::Investigator => 20,
        }
    }

    pub fn count(self) -> u16 {
        u16::from(self.last()) + 1
    }

    /// Cells are kept as bit planes: one for each bit of the state's number.
    pub fn planes(self) -> usize {
        self.last().ilog2() as usize + 1
    }

    /// Whether a cell in this state counts as a neighbour.
    pub fn is_alive(self, state: u8) -> bool {
        match self {
            Self::History | Self::Super => state % 2 == 1,
            Self::Table { .. } => state != 0,
            _ => state == 1,
        }
    }

    /// A cell's next state under a rule of patches or sums, given whether that rule would have it alive.
    pub fn after(self, state: u8, lives: bool) -> u8 {
        match (self, state, lives) {
            (Self::History, 2, true) => 1,
            (Self::History, 4, true) => 3,
            (Self::History, 3 | 5, false) => 4,
            (Self::History, 2.., _) => state,
            (_, 0 | 1, true) => 1,
            _ if state == 0 || state == self.last() => 0,
            _ => state + 1,
        }
    }

    /// What a state becomes when the rule changes. The living stay alive; states with no counterpart are emptied.
    pub fn convert(self, state: u8, to: Self) -> u8 {
        match (self, to) {
            (_, Self::Table { last }) => {
                if state <= last {
                    state
                } else {
                    0
                }
            }
            (Self::Generations { .. }, Self::Generations { .. })
            | (Self::History | Self::Super, Self::History | Self::Super)
            | (Self::Investigator, Self::Investigator)
                if state <= to.last() =>
            {
                state
            }
            _ => self.is_alive(state).into(),
        }
    }
}
