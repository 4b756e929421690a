//! Why a cell does what it does, in a beginner's words.

use super::Explanation;
use super::input::WALL;
use crate::count::counted;
use crate::rule::{CENTRE, Counts, Patch, Rule, States, WHOLE_PATCH};

pub(super) fn reason(cell: &Explanation, rule: &Rule) -> String {
    let neighbours = counted(cell.neighbours, "neighbour");
    match rule.states() {
        _ if !cell.is_in_world => "Outside the world: nothing lives here".to_owned(),
        States::History if cell.state == WALL => "A wall: never changes".to_owned(),
        States::History if cell.is_alive && cell.is_beside_wall => format!("{neighbours}: dies, as it touches a wall"),
        States::Generations { last } if cell.state > 1 => {
            let left = counted(u16::from(last.saturating_sub(cell.state)) + 1, "generation");
            format!("Dying: gone in {left}, whatever its neighbours")
        }
        _ if rule.fills_empty_space() => against_background(cell, rule),
        _ => by_the_rule(cell.patch, cell.is_alive_next, rule),
    }
}

/// Under B0 the rule speaks of cells that are truly alive, and the screen shows those that differ from the background.
fn against_background(cell: &Explanation, rule: &Rule) -> String {
    let is_inverted_now = !rule.strobes() || cell.is_odd_generation;
    let is_inverted_next = !rule.strobes() || !cell.is_odd_generation;
    let patch = if is_inverted_now { cell.patch ^ WHOLE_PATCH } else { cell.patch };
    let truth = by_the_rule(patch, cell.is_alive_next != is_inverted_next, rule);
    let look = if cell.is_alive_next { "shown" } else { "blank" };
    match (is_inverted_now, is_inverted_next) {
        (false, _) => format!("{truth}; the background comes alive, so it will be {look}"),
        (true, false) => format!("Blank cells are alive now, so {truth}; the background dies, so it will be {look}"),
        (true, true) => format!("Blank cells are the live ones, so {truth}; it will be {look}"),
    }
}

fn by_the_rule(patch: Patch, is_alive_next: bool, rule: &Rule) -> String {
    let (is_alive, count) = (patch & CENTRE != 0, (patch & rule.neighbourhood().neighbours()).count_ones() as u8);
    let neighbours = counted(count, "neighbour");
    let dies = if matches!(rule.states(), States::Generations { .. }) { "starts to die" } else { "dies" };
    let outcome = match (is_alive, is_alive_next) {
        (true, true) => "survives",
        (true, false) => dies,
        (false, true) if count == 0 => "born",
        (false, true) => "born by reproduction",
        (false, false) => "stays dead",
    };
    match rule.counts() {
        None if is_wolfram(rule) && is_alive => "Survives: in this rule no cell dies".to_owned(),
        None if is_wolfram(rule) => {
            let above = [8, 7, 6].map(|bit| if patch >> bit & 1 == 1 { "alive" } else { "dead" }).join(", ");
            format!("The three cells above are {above}: {}", if is_alive_next { "born" } else { "stays dead" })
        }
        Some((birth, survival)) if !if is_alive { survival } else { birth }.is_partial(count) => {
            let cause = if is_alive && !is_alive_next { cause_of_death(count, survival) } else { String::new() };
            format!("{neighbours}: {outcome}{cause}")
        }
        _ => format!("{neighbours} in this arrangement: {outcome}"),
    }
}

fn cause_of_death(count: u8, survival: Counts) -> String {
    match (survival.iter().rfind(|&fewer| fewer < count), survival.iter().find(|&more| more > count)) {
        (None, None) => ", as no cell survives in this rule".to_owned(),
        (None, Some(_)) => " of underpopulation".to_owned(),
        (Some(_), None) => " of overpopulation".to_owned(),
        (Some(fewer), Some(more)) => format!(", though it could survive with {fewer} or {more}"),
    }
}

fn is_wolfram(rule: &Rule) -> bool {
    rule.to_string().starts_with('W')
}
