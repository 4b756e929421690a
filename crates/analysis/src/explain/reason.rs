//! Why a cell does what it does, in a beginner's words.

use lifescope_core::count::counted;
use lifescope_core::rule::life_like::{LifeLike, NeighbourCounts};
use lifescope_core::rule::{
    Alternating, CENTRE, CellSituation, CellStates, NeighbourhoodBits, PatchRule, Rule, SteppingMethod, WHOLE_PATCH,
    patch_of,
};

use crate::CellExplanation;
use crate::common::input::WALL;

pub(crate) fn reason(cell: &CellExplanation, rule: &Rule) -> String {
    if let Some(alternating) = rule.as_family::<Alternating>().filter(|_| cell.is_in_world) {
        let turn = alternating.turn(cell.parities.is_odd_generation);
        return format!("This generation goes by {:.60}. {}", turn.to_string(), reason(cell, turn));
    }
    let states = rule.states();
    let CellExplanation { around, sum, parities, next_state, .. } = *cell;
    match (rule.stepping(), rule.cell_rule(), states) {
        _ if !cell.is_in_world => "Outside the world: nothing lives here".to_owned(),
        (_, _, CellStates::Generations { last }) if cell.state > 1 => {
            let left = counted(u16::from(last.saturating_sub(cell.state)) + 1, "generation");
            format!("Dying: gone in {left}, whatever its neighbours")
        }
        _ if let Some(own_words) = rule.reason(CellSituation { around, sum, parities, next_state }) => own_words,
        (SteppingMethod::Sums(sums), ..) => sums.reason(cell.state, cell.sum, cell.parities.is_odd_generation),
        (SteppingMethod::Patches(patches), None, _) => by_neighbours(cell, rule, patches),
        (_, cells, _) => {
            let label =
                |state: u8| rule.state_name(state).map_or(state.to_string(), |name| format!("{state} ({name})"));
            let change = if cell.next_state == cell.state {
                "stays".to_owned()
            } else {
                format!("becomes {}", label(cell.next_state))
            };
            format!(
                "State {} {change}: {}",
                label(cell.state),
                cells.map(|cells| cells.reason(cell.around)).unwrap_or_default()
            )
        }
    }
}

fn by_neighbours(cell: &CellExplanation, rule: &Rule, patches: &PatchRule) -> String {
    let states = rule.states();
    let neighbours = patches.neighbourhood.neighbours();
    let patch = patch_of(cell.around, |near| states.is_alive(near));
    let lives = states.is_alive(cell.next_state);
    match states {
        CellStates::History if cell.state == WALL => "A wall: never changes".to_owned(),
        CellStates::History if patch & CENTRE != 0 && patch_of(cell.around, |near| near == WALL) & neighbours != 0 => {
            format!("{}: dies, as it touches a wall", counted((patch & neighbours).count_ones(), "neighbour"))
        }
        _ if patches.fills_empty_space() => against_background(cell, patch, neighbours, rule),
        _ => by_the_rule(patch, neighbours, lives, rule),
    }
}

/// Under B0 the rule speaks of cells that are truly alive, and the screen shows those that differ from the background.
fn against_background(
    cell: &CellExplanation,
    patch: NeighbourhoodBits,
    counted_cells: NeighbourhoodBits,
    rule: &Rule,
) -> String {
    let is_inverted_now = !rule.strobes() || cell.parities.is_odd_generation;
    let is_inverted_next = !rule.strobes() || !cell.parities.is_odd_generation;
    let patch = if is_inverted_now { patch ^ WHOLE_PATCH } else { patch };
    let truth = by_the_rule(patch, counted_cells, (cell.next_state == 1) != is_inverted_next, rule);
    let look = if cell.next_state == 1 { "shown" } else { "blank" };
    match (is_inverted_now, is_inverted_next) {
        (false, _) => format!("{truth}; the background comes alive, so it will be {look}"),
        (true, false) => format!("Blank cells are alive now, so {truth}; the background dies, so it will be {look}"),
        (true, true) => format!("Blank cells are the live ones, so {truth}; it will be {look}"),
    }
}

fn by_the_rule(patch: NeighbourhoodBits, counted_cells: NeighbourhoodBits, is_alive_next: bool, rule: &Rule) -> String {
    let family = rule.as_family::<LifeLike>();
    let is_alive = patch & CENTRE != 0;
    let count = (patch & counted_cells).count_ones() as u8;
    let neighbours = counted(count, "neighbour");
    let dies = if matches!(rule.states(), CellStates::Generations { .. }) { "starts to die" } else { "dies" };
    let outcome = match (is_alive, is_alive_next) {
        (true, true) => "survives",
        (true, false) => dies,
        (false, true) if count == 0 => "born",
        (false, true) => "born by reproduction",
        (false, false) => "stays dead",
    };
    let is_wolfram = family.is_some_and(LifeLike::is_wolfram);
    let goes_by_count_alone = |counts: NeighbourCounts| !counts.is_partial(count);
    match family.and_then(LifeLike::counts) {
        None if is_wolfram && is_alive => "Survives: in this rule no cell dies".to_owned(),
        None if is_wolfram => {
            let above = [8, 7, 6].map(|bit| if patch >> bit & 1 == 1 { "alive" } else { "dead" }).join(", ");
            format!("The three cells above are {above}: {}", if is_alive_next { "born" } else { "stays dead" })
        }
        Some((birth, survival)) if goes_by_count_alone(if is_alive { survival } else { birth }) => {
            let cause = if is_alive && !is_alive_next { cause_of_death(count, survival) } else { String::new() };
            format!("{neighbours}: {outcome}{cause}")
        }
        _ => format!("{neighbours} in this arrangement: {outcome}"),
    }
}

fn cause_of_death(count: u8, survival: NeighbourCounts) -> String {
    match (survival.iter().rfind(|&fewer| fewer < count), survival.iter().find(|&more| more > count)) {
        (None, None) => ", as no cell survives in this rule".to_owned(),
        (None, Some(_)) => " of underpopulation".to_owned(),
        (Some(_), None) => " of overpopulation".to_owned(),
        (Some(fewer), Some(more)) => format!(", though it could survive with {fewer} or {more}"),
    }
}
