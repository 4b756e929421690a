//! Lowers a whole rule: which cells count as alive, and what becomes of each state.

use rustc_hash::FxHashMap;

use super::gate::{A, B, C};
use super::optimiser::{GateCosts, InputCases, optimise};
use super::wiring::{Circuit, CircuitBuilder, ShiftDirection, Wire};
use super::{patches, sums};
use crate::geometry::Point;
use crate::rule::{
    CENTRE, CellRule, CellStates, Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, Parities, PatchRule, SumRule,
    WHOLE_PATCH, patch_of,
};

/// `corner` is for the window's top left cell, in the generation that the circuit steps from.
pub(crate) fn of_patches(rule: &PatchRule, states: CellStates, corner: Parities, costs: GateCosts) -> Circuit {
    with_states(states, rule.neighbourhood, costs, &|wiring, alive| {
        let table = |x: i128, y: i128| {
            Vec::from_iter((0..=WHOLE_PATCH).map(|patch| rule.is_stored_next(patch, corner.moved(Point::new(x, y)))))
        };
        // Most rules have one table, and lowering takes milliseconds.
        let mut lowered = FxHashMap::default();
        let wires = [0, 1].map(|y| {
            [0, 1].map(|x| {
                let lower =
                    |table: &Vec<bool>| patches::lower(wiring, alive, &|patch| table[usize::from(patch)], costs);
                *lowered.entry(table(x, y)).or_insert_with_key(lower)
            })
        });
        wiring.by_place(wires)
    })
}

/// The same for a rule that [`sums::can_lower`] accepts.
pub(crate) fn of_sums(rule: &dyn SumRule, states: CellStates, corner: Parities, costs: GateCosts) -> Circuit {
    with_states(states, Neighbourhood::Moore, costs, &|wiring, alive| sums::lower(wiring, alive, rule, corner, costs))
}

/// `lives` gives who is alive next, from who is alive now. The neighbourhood is that within which a wall kills.
fn with_states(
    states: CellStates,
    neighbourhood: Neighbourhood,
    costs: GateCosts,
    lives: &dyn Fn(&mut CircuitBuilder, Wire) -> Wire,
) -> Circuit {
    let wiring = &mut CircuitBuilder::new();
    let planes = Vec::from_iter((0..states.planes()).map(|number| wiring.plane(number)));
    let dying = if states == CellStates::History { Wire::ZERO } else { wiring.any(&planes[1..]) };
    let alive = wiring.all(&[planes[0], !dying]);
    let lives = lives(wiring, alive);
    let (outputs, other) = match states {
        CellStates::Two => return wiring.finish(&[lives]),
        CellStates::History => {
            let is_near_wall = near_wall(wiring, &planes, neighbourhood);
            (record_history(wiring, &planes, lives, is_near_wall), is_near_wall)
        }
        _ => (decay(wiring, &planes, lives, dying, states.last()), dying),
    };
    let is_possible = |case: &u32| states == CellStates::History || (case & 2 != 0) == (case >> 2 > 1);
    let values = Vec::from_iter((0..4 * u32::from(states.count())).filter(is_possible));
    let outputs = optimise(
        wiring,
        &InputCases { wires: &[&[lives, other], &planes[..]].concat(), values: &values },
        &outputs,
        costs,
    );
    wiring.finish(&outputs)
}

/// Generations: every state but 0 goes up by one, except that of a survivor, and the last goes back to 0.
fn decay(wiring: &mut CircuitBuilder, planes: &[Wire], lives: Wire, dying: Wire, last: u8) -> Vec<Wire> {
    // No state is above the last, so its set bits alone tell it.
    let is_last =
        wiring.all(&Vec::from_iter((0..planes.len()).filter(|bit| last >> bit & 1 == 1).map(|bit| planes[bit])));
    // A birth adds one as well.
    let mut carry = wiring.logic(A | (B ^ C), [dying, planes[0], lives]);
    Vec::from_iter(planes.iter().map(|&bit| {
        let next = wiring.logic((A ^ B) & !C, [bit, carry, is_last]);
        carry = wiring.all(&[carry, bit]);
        next
    }))
}

/// History's wall is state 6.
fn near_wall(wiring: &mut CircuitBuilder, planes: &[Wire], neighbourhood: Neighbourhood) -> Wire {
    let level = wiring.all(&planes[1..]);
    let [above, below] = [ShiftDirection::Above, ShiftDirection::Below].map(|side| wiring.neighbour(Some(side), level));
    let column = wiring.any(&[above, level, below]);
    let (west, east) = match neighbourhood {
        Neighbourhood::Moore => (column, column),
        Neighbourhood::Hexagonal => (wiring.any(&[level, above]), wiring.any(&[level, below])),
        Neighbourhood::VonNeumann => (level, level),
    };
    let sides =
        [wiring.neighbour(Some(ShiftDirection::West), west), wiring.neighbour(Some(ShiftDirection::East), east)];
    wiring.any(&[column, sides[0], sides[1]])
}

/// A wall kills its live neighbours.
fn record_history(wiring: &mut CircuitBuilder, planes: &[Wire], lives: Wire, is_near_wall: Wire) -> Vec<Wire> {
    let lives = wiring.logic(A & !(B & C), [lives, planes[0], is_near_wall]);
    let wires = [planes, &[lives]].concat();
    let after = |case: usize| CellStates::History.after(case as u8 & 7, case >= 8);
    Vec::from_iter((0..3).map(|bit| wiring.decide(&wires, |case| Wire::ZERO.inverted_if(after(case) >> bit & 1 == 1))))
}

/// Only for a rule of two planes that sorts neighbours into two classes, as WireWorld does into heads and the rest, and
/// leaves empty space empty.
pub(crate) fn of_cells(rule: &dyn CellRule, states: CellStates, costs: GateCosts) -> Option<Circuit> {
    if states.planes() != 2 || rule.next([0; 9]) != 0 {
        return None;
    }
    let (class, next) = (1..1 << states.last()).find_map(|set| Some((2 * set, by_class(rule, states, 2 * set)?)))?;
    let wiring = &mut CircuitBuilder::new();
    let planes = [wiring.plane(0), wiring.plane(1)];
    let alive = wiring.decide(&planes, |state| Wire::ZERO.inverted_if(class >> state & 1 == 1));
    let outputs = [0, 1].map(|bit| {
        let mut by_state = [Wire::ZERO; 4];
        for (wire, next) in by_state.iter_mut().zip(&next) {
            // A function and its opposite come out as the same gates.
            let is_set = |patch: NeighbourhoodBits| next[usize::from(patch)] >> bit & 1 == 1;
            *wire = patches::lower(wiring, alive, &|patch| is_set(patch) != is_set(0), costs).inverted_if(is_set(0));
        }
        wiring.decide(&planes, |state| by_state[state])
    });
    Some(wiring.finish(&outputs))
}

/// For each state and each patch of the neighbours that are in `class`, the next state, if that is enough to tell it.
/// The class has a bit for each state.
fn by_class(rule: &dyn CellRule, states: CellStates, class: u8) -> Option<Vec<Vec<u8>>> {
    let example = |state: u8, patch: NeighbourhoodBits| -> NeighbourhoodStates {
        let neighbour = |place: usize| if patch >> (8 - place) & 1 == 1 { class.trailing_zeros() as u8 } else { 0 };
        std::array::from_fn(|place| if 1 << place == CENTRE { state } else { neighbour(place) })
    };
    let of_state = |state: u8| Vec::from_iter((0..=WHOLE_PATCH).map(|patch| rule.next(example(state, patch))));
    let next = Vec::from_iter((0..=states.last()).map(of_state));
    let all = (0..1_u32 << 18)
        .map(|bits| -> NeighbourhoodStates { std::array::from_fn(|place| (bits >> (2 * place) & 3) as u8) });
    let holds = all.filter(|around| around.iter().all(|&state| state <= states.last())).all(|around| {
        let patch = patch_of(around, |state| class >> state & 1 == 1);
        rule.next(around) == next[usize::from(around[4])][usize::from(patch)]
    });
    holds.then_some(next)
}
