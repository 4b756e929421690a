//! The families that are written as a notation, with no file.

use std::sync::Arc;

use super::error::RuleFault;
use super::family::{NotationParser, RuleFamily, first_reading};
use super::{Rule, alternating, cyclic, larger, life_like, margolus, names, one_dimensional, tally, von_neumann};

const FAMILIES: &[NotationParser] = &[
    von_neumann::parse,
    margolus::parse,
    tally::parse,
    cyclic::parse,
    one_dimensional::parse,
    larger::parse,
    larger::parse_triangular,
    life_like::parse,
];

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let Some((first, second)) = body.split_once('|') else { return first_reading(FAMILIES, body) };
    // Either may be one of the names that the window lists.
    let turn = |text: &str| {
        first_reading(FAMILIES, text)
            .or_else(|fault| first_reading(FAMILIES, names::notation_of(text).ok_or(fault)?))
            .map(Rule::new)
    };
    match (turn(first), turn(second)) {
        (Ok(first), Ok(second)) => alternating::family([first, second]),
        (Err(RuleFault::Unknown), Err(RuleFault::Unknown)) => Err(RuleFault::Unknown),
        (Err(RuleFault::Unknown), _) | (_, Err(RuleFault::Unknown)) => {
            Err(RuleFault::invalid("needs one notation on each side of its |; rule files cannot alternate"))
        }
        (Err(fault), _) | (_, Err(fault)) => Err(fault),
    }
}
