//! MCell's general binary rules: birth and survival by the very arrangement of the live neighbours.

use std::fmt;
use std::sync::Arc;

use super::{TallyRule, family};
use crate::rule::error::{RuleFault, is_number};
use crate::rule::family::{CellSituation, RuleFamily};
use crate::rule::{CellStates, Neighbourhood, fields};

const EXAMPLE: &str = "C0,NN,S3babbabbabba3b,B7ab3aba3b";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneralBinary {
    pub neighbourhood: Neighbourhood,
    pub state_count: u16,
    /// By arrangement, whose bits are the [`GeneralBinary::places`].
    pub survival: Vec<bool>,
    pub birth: Vec<bool>,
}

impl GeneralBinary {
    /// The neighbours clockwise from the north, as places among 3 x 3 in reading order.
    pub fn places(&self) -> &'static [usize] {
        if self.neighbourhood == Neighbourhood::VonNeumann { &[1, 5, 7, 3] } else { &[1, 2, 5, 8, 7, 6, 3, 0] }
    }
}

impl fmt::Display for GeneralBinary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.neighbourhood == Neighbourhood::VonNeumann { 'N' } else { 'M' };
        write!(formatter, "C{},N{letter}", fields::spelled_state_count(self.states()))?;
        for (key, list) in [('S', &self.survival), ('B', &self.birth)] {
            write!(formatter, ",{key}")?;
            for run in list.chunk_by(|one, next| one == next) {
                let symbol = if run[0] { "b" } else { "a" };
                match run.len() {
                    length @ ..3 => formatter.write_str(&symbol.repeat(length))?,
                    length => write!(formatter, "{length}{symbol}")?,
                }
            }
        }
        Ok(())
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let mut all = body.split(',').filter(|field| !field.is_empty());
    let count = all.next().and_then(|first| first.strip_prefix('C')).filter(|count| is_number(count));
    let count = count.ok_or(RuleFault::Unknown)?;
    let neighbourhood = match all.next() {
        Some("NN") => Neighbourhood::VonNeumann,
        Some("NM") => Neighbourhood::Moore,
        _ => return Err(RuleFault::Unknown),
    };
    let none = vec![false; 1 << neighbourhood.size()];
    let state_count = fields::state_count("C", count)?;
    let mut rule = GeneralBinary { neighbourhood, state_count, survival: none.clone(), birth: none };
    for field in all {
        match field.split_at_checked(1) {
            Some(("S", runs)) => read_runs(runs, &mut rule.survival)?,
            Some(("B", runs)) => read_runs(runs, &mut rule.birth)?,
            _ => return Err(fields::out_of_place(field, EXAMPLE)),
        }
    }
    Ok(family(Box::new(rule)))
}

fn read_runs(runs: &str, mut list: &mut [bool]) -> Result<(), RuleFault> {
    let too_long = RuleFault::Invalid(format!("lists more than its {} arrangements of neighbours", list.len()));
    for run in runs.split_inclusive(['A', 'B']) {
        let count = run.strip_suffix(['A', 'B']).filter(|count| count.is_empty() || is_number(count));
        let count = count.ok_or_else(|| fields::out_of_place(run, EXAMPLE))?;
        let length = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        if length > list.len() && run.ends_with('B') {
            return Err(too_long);
        }
        let (entries, rest) = list.split_at_mut(length.min(list.len()));
        entries.fill(run.ends_with('B'));
        list = rest;
    }
    Ok(())
}

impl TallyRule for GeneralBinary {
    fn states(&self) -> CellStates {
        CellStates::generations(self.state_count)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        self.places().iter().position(|&own| own == place).map_or(0, |bit| i32::from(state == 1) << bit)
    }

    fn next(&self, own: u8, total: i32) -> u8 {
        let list = if own == 0 { &self.birth } else { &self.survival };
        self.states().after(own, list[total as usize])
    }

    fn reason(&self, cell: CellSituation, total: i32) -> String {
        const NAMES: [&str; 9] = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];
        let live = self.places().iter().filter(|&&place| cell.around[place] == 1).map(|&place| NAMES[place]);
        match Vec::from_iter(live).join(", ") {
            live if live.is_empty() => format!("No live neighbours, which is arrangement 0: {}", cell.fate()),
            live => format!("Live neighbours at {live}, which is arrangement {total}: {}", cell.fate()),
        }
    }
}
