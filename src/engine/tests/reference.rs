//! One generation, worked out a cell at a time.

use super::*;
use crate::rule::{Edges, States};

fn around(cell: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |index| cell + Point::new(index % 3 - 1, index / 3 - 1))
}

pub fn step(plain: &Plain, rule: &Rule, generation: u128) -> Plain {
    let (edges, states) = (rule.edges(), rule.states());
    let seen = |place: Point| if edges == Edges::NONE { Some(place) } else { edges.cell_seen_at(place) };
    let mut candidates: Vec<Point> = plain.keys().flat_map(|&cell| around(cell)).filter_map(seen).collect();
    candidates.sort_unstable();
    candidates.dedup();
    let lookup: rustc_hash::FxHashMap<Point, u8> = plain.iter().map(|(&cell, &state)| (cell, state)).collect();
    let state_at = |place: Point| seen(place).and_then(|cell| lookup.get(&cell)).copied().unwrap_or(0);
    let next = |cell: Point| {
        let patch = around(cell).fold(0, |patch, near| patch << 1 | u16::from(states.is_alive(state_at(near))));
        let lives = rule.is_stored_next(patch, generation % 2 == 1);
        match (states, state_at(cell)) {
            (States::History, 6) => 6,
            (States::History, state @ (1 | 3 | 5)) if lives && around(cell).all(|near| state_at(near) != 6) => state,
            (States::History, 1) => 2,
            (States::History, 3 | 5) => 4,
            (States::History, 4) if lives => 3,
            (States::History, state) => [state, 1][usize::from(lives)],
            (_, 0 | 1) if lives => 1,
            (_, 0) => 0,
            (_, state) => [state.wrapping_add(1), 0][usize::from(state == states.last())],
        }
    };
    candidates.into_iter().map(|cell| (cell, next(cell))).filter(|&(_, state)| state != 0).collect()
}

pub fn run(plain: &mut Plain, rule: &Rule, generations: std::ops::Range<u128>) {
    generations.for_each(|generation| *plain = step(plain, rule, generation));
}
