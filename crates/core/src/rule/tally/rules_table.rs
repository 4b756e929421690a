//! MCell's rules tables: for each state, the next state at each count of firing neighbours.

use std::fmt;
use std::sync::Arc;

use super::{OWN, TallyRule, change, family};
use crate::count::counted;
use crate::rule::error::{RuleFault, is_number};
use crate::rule::family::{CellSituation, RuleFamily};
use crate::rule::fields::{self, joined};
use crate::rule::{CellStates, Neighbourhood};

/// MCell has none. Without it, a table of five numbers would be Larger than Life.
const PREFIX: &str = "TABLE,";
const COUNTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesTable {
    pub neighbourhood: Neighbourhood,
    pub counts_itself: bool,
    /// Otherwise only state 1 fires.
    pub odd_states_fire: bool,
    /// One for each state, by count.
    pub rows: Vec<[u8; COUNTS]>,
}

impl fmt::Display for RulesTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbourhood = if self.neighbourhood == Neighbourhood::VonNeumann { 2 } else { 1 };
        let settings = [neighbourhood, self.counts_itself.into(), self.odd_states_fire.into()];
        let entries = self.rows.as_flattened();
        // The last row keeps an entry, which tells how many states there are.
        let last = entries.iter().rposition(|&state| state != 0).unwrap_or(0).max(entries.len() - COUNTS);
        let entries = entries[..=last].iter().map(|&state| state.into());
        write!(formatter, "Table,{}", joined(settings.into_iter().chain(entries), ","))
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let is_bare = |body: &&str| body.split(',').count() > 6 && body.trim_end_matches(',').split(',').all(is_number);
    let list = body.strip_prefix(PREFIX).or(Some(body).filter(is_bare)).ok_or(RuleFault::Unknown)?;
    let numbers = list.trim_end_matches(',').split(',').map(|text| fields::number("each comma", text, 0..=255));
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    let [neighbourhood, counts_itself, odd_states_fire, ref entries @ ..] = numbers[..] else {
        return Err(RuleFault::invalid("needs three settings before its table, as in Table,1,0,0,0,0,0,1"));
    };
    let highest = entries.iter().skip(1).max().map_or(0, |&state| state as usize);
    let state_count = entries.len().div_ceil(COUNTS).max(highest + 1).max(2);
    if state_count > 256 {
        return Err(RuleFault::BadStates);
    }
    let mut rows = vec![[0; COUNTS]; state_count];
    // MCell keeps empty space empty, whatever the first entry says.
    for (entry, &state) in rows.as_flattened_mut().iter_mut().zip(entries).skip(1) {
        *entry = state as u8;
    }
    Ok(family(Box::new(RulesTable {
        neighbourhood: if neighbourhood == 2 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore },
        counts_itself: counts_itself == 1,
        odd_states_fire: odd_states_fire == 1,
        rows,
    })))
}

impl TallyRule for RulesTable {
    fn states(&self) -> CellStates {
        CellStates::table(self.rows.len() as u16)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        let is_counted = if place == OWN { self.counts_itself } else { self.neighbourhood.includes(place) };
        let fires = if self.odd_states_fire { state % 2 == 1 } else { state == 1 };
        (is_counted && fires).into()
    }

    fn next(&self, own: u8, total: i32) -> u8 {
        self.rows[usize::from(own)][total as usize]
    }

    fn reason(&self, cell: CellSituation, total: i32) -> String {
        let cells = counted(total, if self.counts_itself { "cell" } else { "neighbour" });
        let state = if self.odd_states_fire { "an odd state" } else { "state 1" };
        let itself = if self.counts_itself { ", with itself" } else { "" };
        format!("{cells} in {state}{itself}: by the table, {}", change(cell))
    }
}
