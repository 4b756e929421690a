//! What MCell's games make of a rule and a board.

use crate::rule::life_like::LifeLike;
use crate::rule::{EdgeTopology, Edges, GeneralBinary, Margolus, Neighbourhood, NeumannBinary, OneDimensional, Rule};

pub(super) fn is_known_to_golly(game: &str) -> bool {
    ["life", "generations", "larger than life"].iter().any(|known| known.eq_ignore_ascii_case(game))
}

pub(super) fn is_one_dimensional(game: &str) -> bool {
    game.to_ascii_lowercase().starts_with("1-d")
}

/// The rule as it is written with no game to say what it is. `None` for a game that is not known.
pub(super) fn spelling(game: &str, rule: &str) -> Option<String> {
    Some(match game.to_ascii_lowercase().as_str() {
        "rules table" => format!("Table,{rule}"),
        "1-d totalistic" => format!("1D,{rule}"),
        "vote for life" | "vote" => of_vote(rule),
        "weighted life"
        | "weighted generations"
        | "1-d binary"
        | "general binary"
        | "neumann binary"
        | "cyclic ca"
        | "margolus" => rule.to_owned(),
        _ if is_known_to_golly(game) => rule.to_owned(),
        _ => return None,
    })
}

/// A cell lives if the count of its 3 x 3, with itself, is listed. Anything but digits is left for the rule's reader.
fn of_vote(counts: &str) -> String {
    if !counts.bytes().all(|byte| byte.is_ascii_digit()) {
        return counts.to_owned();
    }
    let lives = |count: u32| char::from_digit(count, 10).is_some_and(|digit| counts.contains(digit));
    if lives(0) {
        // As B0 it would show the cells that differ from the background, and MCell shows the true ones.
        let list = |own: u32| (0..256_u32).map(|neighbours| lives(own + neighbours.count_ones())).collect();
        let rule =
            GeneralBinary { neighbourhood: Neighbourhood::Moore, state_count: 2, survival: list(1), birth: list(0) };
        return rule.to_string();
    }
    let digits = |own: u32| String::from_iter((0..9).filter(|count| lives(own + count)).map(|count| count.to_string()));
    format!("B{}/S{}", digits(0), digits(1))
}

pub(super) fn edges(rule: &Rule, width: u32, height: u32, wraps: bool) -> Edges {
    let surface = if wraps || rule.as_family::<Margolus>().is_some() {
        EdgeTopology::Torus
    } else if rule.as_family::<NeumannBinary>().is_some() {
        EdgeTopology::Mirror
    } else {
        EdgeTopology::Plane
    };
    // MCell starts again at the top when its board is full. Here the rows go on.
    let has_rows = rule.as_family::<OneDimensional>().is_some() || rule.as_family().is_some_and(LifeLike::is_wolfram);
    Edges::new(surface, width, if has_rows { 0 } else { height })
}

/// A Margolus rule gets the states above 1 that its pattern has.
pub(super) fn with_walls(rule: Rule, highest_state: impl FnOnce() -> u8) -> Rule {
    let walled = rule.as_family::<Margolus>().and_then(|margolus| {
        let state_count = margolus.state_count.max(u16::from(highest_state()) + 1);
        Margolus { state_count, ..*margolus }.to_string().parse::<Rule>().ok()
    });
    walled.map(|walled| walled.with_edges(rule.edges())).unwrap_or(rule)
}
