//! Reads rule strings.

mod counts;
mod edges;
mod error;
mod names;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use self::error::RuleError;
use self::error::RuleFault;
pub(super) use self::names::LIST;
use super::map::{Map, MapLayout};
use super::{ClassicNumbers, Edges, Neighbourhood, Rule, States, Transition};

/// Well past a Hensel rule with every letter spelled out.
const LONGEST_RULE: usize = 1000;

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads every notation in docs/rules.md, such as `B3/S23`, `23/3`, `B2-a/S12`, `345/2/4` and `HighLife`, each
    /// with optional edges such as `:P30,20` (dead) or `:T30,20` (wrap-around).
    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map_err(|cause| cause.in_rule(text))
    }
}

fn parse(text: &str) -> Result<Rule, RuleFault> {
    if text.len() > LONGEST_RULE {
        return Err(RuleFault::TooLong(LONGEST_RULE));
    }
    // Word processors turn hyphens into dashes.
    let tidy = text.replace(char::is_whitespace, "").replace(['–', '−'], "-");
    let (body, suffix) = tidy.split_once(':').map_or((&tidy[..], None), |(body, suffix)| (body, Some(suffix)));
    let rule = notation(body).or_else(|cause| named(body).ok_or(cause))?;
    let edges = suffix.map_or(Ok(Edges::NONE), |suffix| edges::parse(&suffix.to_ascii_lowercase()))?;
    Ok(rule.with_edges(edges))
}

fn named(name: &str) -> Option<Rule> {
    notation(names::notation_of(name)?).ok()
}

/// A rule with no blanks and no edges.
pub(super) fn notation(body: &str) -> Result<Rule, RuleFault> {
    let lower = body.to_ascii_lowercase();
    let rule = match lower.strip_suffix("history") {
        Some(base) if !base.is_empty() => {
            let base = &body[..base.len()];
            match without_history(base, true).or_else(|cause| named(base).ok_or(cause))? {
                Rule { transition: Transition::Wolfram(_), .. } | Rule { states: States::Generations { .. }, .. } => {
                    return Err(RuleFault::Unsupported("History over a rule that cannot have it"));
                }
                rule => Rule { states: States::History, ..rule },
            }
        }
        _ if lower.ends_with("super") => return Err(RuleFault::Unsupported("a Super rule")),
        _ => without_history(body, false)?,
    };
    if rule.states != States::Two && rule.fills_empty_space() {
        Err(RuleFault::BirthOnZeroWithStates)
    } else {
        Ok(rule)
    }
}

fn without_history(body: &str, has_history: bool) -> Result<Rule, RuleFault> {
    let lower = body.to_ascii_lowercase();
    match lower.as_bytes() {
        [] => Err(RuleFault::Empty),
        [b'm', b'a', b'p', ..] => map(&body[3..], has_history),
        [b'w', b'0'..=b'9', ..] => {
            let number = lower[1..].parse().ok().filter(|number: &u8| number.is_multiple_of(2));
            Ok(Rule::of_transition(Transition::Wolfram(number.ok_or(RuleFault::BadWolfram)?), Neighbourhood::Moore))
        }
        [b'r', b'0'..=b'9', ..] | [b'0'..=b'9', ..] if lower.matches(',').count() >= 3 => {
            Err(RuleFault::Unsupported("a Larger than Life rule"))
        }
        &[a, b, c, d] if is_number(&lower) => classic([a, b, c, d].map(|digit| digit - b'0')),
        _ => counts::parse(&lower),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn state_count(digits: &str) -> Result<States, RuleFault> {
    let count = digits.parse().ok().filter(|count| is_number(digits) && (2..=256).contains(count));
    count.map(States::generations).ok_or(RuleFault::BadStates)
}

/// The slash is also a base64 character, so only the length tells where the table ends.
fn map(text: &str, has_history: bool) -> Result<Rule, RuleFault> {
    for neighbourhood in Neighbourhood::ALL {
        let Some((table, rest)) = text.split_at_checked(MapLayout::characters(neighbourhood)) else { continue };
        let count = match rest.strip_prefix("==").unwrap_or(rest) {
            "" => None,
            rest => match rest.strip_prefix('/').filter(|digits| is_number(digits)) {
                Some(digits) => Some(state_count(digits)?),
                None => continue,
            },
        };
        let layout = MapLayout { neighbourhood, has_two_states: count.is_none() && !has_history };
        let transition = Transition::Map(Map::decode(table, layout).ok_or(RuleFault::BadMap)?);
        return Ok(Rule { states: count.unwrap_or(States::Two), ..Rule::of_transition(transition, neighbourhood) });
    }
    Err(RuleFault::BadMap)
}

fn classic(numbers: [u8; 4]) -> Result<Rule, RuleFault> {
    let [die_below, fewest_for_birth, most_for_birth, die_above] = numbers;
    if numbers.contains(&9) {
        Err(RuleFault::TooManyNeighbours { count: 9, most: 8 })
    } else if die_below > die_above || fewest_for_birth > most_for_birth {
        Err(RuleFault::BackwardRange)
    } else {
        Ok(ClassicNumbers { die_below, fewest_for_birth, most_for_birth, die_above }.rule())
    }
}
