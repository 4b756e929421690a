//! MCell's Neumann binary rules: a next state for every arrangement of a cell and its four neighbours.

use std::fmt;
use std::sync::Arc;

use super::{TallyRule, change, family};
use crate::rule::error::{RuleFault, is_number};
use crate::rule::family::{CellSituation, RuleFamily};
use crate::rule::tree::SIDES;
use crate::rule::{CellStates, Neighbourhood};

/// Fewer digits are some other notation.
const SHORTEST: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeumannBinary {
    /// From 2 to 4.
    pub state_count: u8,
    /// An index has a digit for the cell, and then for north, east, south and west.
    pub next_states: Vec<u8>,
}

impl fmt::Display for NeumannBinary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.state_count].iter().chain(&self.next_states).try_for_each(|digit| write!(formatter, "{digit}"))
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    if body.len() < SHORTEST || !is_number(body) {
        return Err(RuleFault::Unknown);
    }
    let mut next_states = Vec::from_iter(body.bytes().map(|digit| digit - b'0'));
    let state_count = next_states.remove(0);
    let length = usize::from(state_count).pow(5);
    let fault = if !(2..=4).contains(&state_count) {
        "must start with its number of states, from 2 to 4".to_owned()
    } else if next_states.len() != length {
        format!("needs {length} digits after its first, and has {}", next_states.len())
    } else if next_states.iter().any(|&state| state >= state_count) {
        format!("has a digit that is none of its {state_count} states")
    } else {
        return Ok(family(Box::new(NeumannBinary { state_count, next_states })));
    };
    Err(RuleFault::Invalid(format!("is taken for Neumann binary, and {fault}")))
}

impl TallyRule for NeumannBinary {
    fn states(&self) -> CellStates {
        CellStates::table(self.state_count.into())
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::VonNeumann
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        let digit = SIDES.iter().rev().position(|&own| own == place);
        digit.map_or(0, |digit| i32::from(state) * i32::from(self.state_count).pow(digit as u32))
    }

    fn next(&self, _own: u8, total: i32) -> u8 {
        self.next_states[total as usize]
    }

    fn reason(&self, cell: CellSituation, _total: i32) -> String {
        let [_, north, east, south, west] = SIDES.map(|place| cell.around[place]);
        format!("North {north}, east {east}, south {south} and west {west}: by the table, {}", change(cell))
    }
}
