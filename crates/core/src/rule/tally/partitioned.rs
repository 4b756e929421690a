//! Partitioned cellular automata: a cell holds up to four particles, each on its way to one of its sides. A table says
//! what leaves a cell, given what arrives.

use std::fmt;
use std::sync::Arc;

use super::{TallyRule, family};
use crate::geometry::Point;
use crate::rule::error::RuleFault;
use crate::rule::family::{CellSituation, RuleFamily};
use crate::rule::permutation::{self, Table16};
use crate::rule::{CellStates, Neighbourhood, RulePalette};

const PREFIX: &str = "2PCA4,";

/// For each bit of a state: the place that its particle leaves for, and the name of that way.
const WAYS_OUT: [(usize, &str); 4] = [(7, "down"), (3, "left"), (1, "up"), (5, "right")];
/// For each bit of what arrives: where it is from.
const WAYS_IN: [&str; 4] = ["below", "the left", "above", "the right"];
const COLOURS: [[u32; 3]; 4] = [[255, 107, 107], [255, 209, 102], [86, 180, 255], [96, 230, 160]];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partitioned {
    /// By what arrives: 1 from below, 2 from the left, 4 from above and 8 from the right. What leaves is 1 going down,
    /// 2 left, 4 up and 8 right.
    pub departures: Table16,
}

impl Partitioned {
    /// What a state becomes when its cell is turned or mirrored. `image` gives the new way for each step.
    pub fn turned_state(state: u8, image: impl Fn(Point) -> Point) -> u8 {
        let steps = WAYS_OUT.map(|(place, _)| Point::new(place as i128 % 3 - 1, place as i128 / 3 - 1));
        let is_taken = |to: Point| (0..4).any(|bit| state >> bit & 1 == 1 && image(steps[bit]) == to);
        steps.iter().rev().fold(0, |turned, &to| 2 * turned + u8::from(is_taken(to)))
    }
}

impl fmt::Display for Partitioned {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFIX}{}", permutation::spelled(self.departures))
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let departures = permutation::parse(body.strip_prefix(PREFIX).ok_or(RuleFault::Unknown)?, "2PCA4")?;
    if departures[0] != 0 {
        return Err(RuleFault::invalid("needs 0 as its first number, so that empty space stays empty"));
    }
    Ok(family(Box::new(Partitioned { departures })))
}

/// The cell at a place hands over the particle that heads away from that side. It keeps the side's own bit.
fn handed_over(place: usize, particles: u8) -> i32 {
    let side = WAYS_OUT.iter().position(|&(to, _)| to == place);
    side.map_or(0, |side| i32::from(particles >> (side ^ 2) & 1) << side)
}

fn listed(particles: u8, names: [&str; 4]) -> String {
    let names = Vec::from_iter((0..4).filter(|bit| particles >> bit & 1 == 1).map(|bit| names[bit]));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn ways_out(particles: u8) -> String {
    listed(particles, WAYS_OUT.map(|(_, name)| name))
}

impl TallyRule for Partitioned {
    fn states(&self) -> CellStates {
        CellStates::Table { last: 15 }
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::VonNeumann
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        handed_over(place, state)
    }

    fn next(&self, _own: u8, total: i32) -> u8 {
        self.departures[total as usize]
    }

    fn reason(&self, cell: CellSituation, total: i32) -> String {
        match (listed(total as u8, WAYS_IN), cell.next_state) {
            (arrivals, _) if arrivals.is_empty() => "No particle arrives: it will be empty".to_owned(),
            (arrivals, 0) => format!("What arrives from {arrivals} vanishes: it will be empty"),
            (arrivals, next) => format!("What arrives from {arrivals} leaves going {}: state {next}", ways_out(next)),
        }
    }

    /// Each way has a colour. Several particles mix theirs, and are paler.
    fn palette(&self) -> Option<RulePalette> {
        let state = |particles: u8| {
            let count = particles.count_ones();
            let channel = |channel: usize| {
                let sum: u32 = (0..4).filter(|bit| particles >> bit & 1 == 1).map(|bit| COLOURS[bit][channel]).sum();
                let mean = sum / count.max(1);
                mean + (255 - mean) * count.saturating_sub(1) / 4
            };
            let name = if particles == 0 { "empty".to_owned() } else { format!("going {}", ways_out(particles)) };
            (channel(0) << 16 | channel(1) << 8 | channel(2), name)
        };
        Some(RulePalette::of((0..16).map(state)))
    }

    fn reversed(&self) -> Option<Box<dyn TallyRule>> {
        Some(Box::new(ReversedPartitioned { arrivals: permutation::inverse(self.departures)? }))
    }
}

/// A cell takes back, from each neighbour, the particle that it sent there.
struct ReversedPartitioned {
    /// By state: what must have arrived to make it.
    arrivals: Table16,
}

impl fmt::Display for ReversedPartitioned {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFIX}{} backwards", permutation::spelled(self.arrivals))
    }
}

impl TallyRule for ReversedPartitioned {
    fn states(&self) -> CellStates {
        CellStates::Table { last: 15 }
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::VonNeumann
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        handed_over(place, self.arrivals[usize::from(state)])
    }

    fn next(&self, _own: u8, total: i32) -> u8 {
        total as u8
    }

    fn reason(&self, _cell: CellSituation, total: i32) -> String {
        format!("It had particles going {}", ways_out(total as u8))
    }
}
