//! For each place and state, the rows that allow it, as a set of bits.

use std::num::NonZeroU64;

use super::expand::{Outcome, Row, Rows};
use crate::rule::Around;

pub(super) struct Index {
    pub states: usize,
    pub outcomes: Vec<Outcome>,
    /// By each 64 rows, then by place, then by state. One more state stands for all of them.
    words: Vec<u64>,
}

impl Index {
    pub(super) fn new(Rows { mut rows, sets, any, .. }: Rows) -> Self {
        // A cell that no line matches stays as it is, so some row always matches.
        let unchanged = |state| Row {
            inputs: std::array::from_fn(|place| if place == 4 { state } else { any }),
            outcome: Outcome::new(state, None),
        };
        rows.extend((0..any).map(unchanged));
        let states = any as usize;
        let mut words = vec![0; rows.len().div_ceil(64) * 9 * (states + 1)];
        for (rows, words) in rows.chunks(64).zip(words.chunks_mut(9 * (states + 1))) {
            for (place, words) in words.chunks_mut(states + 1).enumerate() {
                let mut left = u64::MAX >> (64 - rows.len());
                while left != 0 {
                    let set = rows[left.trailing_zeros() as usize].inputs[place];
                    let alike = rows.iter().rev().fold(0, |bits, row| bits << 1 | u64::from(row.inputs[place] == set));
                    sets[set as usize].iter().for_each(|&state| words[usize::from(state)] |= alike);
                    words[states] |= if set == any { alike } else { 0 };
                    left &= !alike;
                }
            }
        }
        Self { states, outcomes: rows.iter().map(|row| row.outcome).collect(), words }
    }

    /// Of the rows from `64 * chunk` on, those that allow a state at a place. With `states`, those that allow any.
    pub(super) fn allowing(&self, chunk: usize, place: usize, state: usize) -> u64 {
        self.words[(chunk * 9 + place) * (self.states + 1) + state]
    }

    pub(super) fn first_match(&self, around: Around) -> Outcome {
        let matches =
            |chunk| (0..9).fold(u64::MAX, |all, place| all & self.allowing(chunk, place, around[place].into()));
        let first =
            (0..).find_map(|chunk| Some(64 * chunk + NonZeroU64::new(matches(chunk))?.trailing_zeros() as usize));
        self.outcomes[first.expect("the last rows match anything")]
    }
}
