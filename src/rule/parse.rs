//! Reads rule strings.

use std::str::FromStr;

use super::{ClassicNumbers, Counts, Edges, MAX_SIDE, Rule, named};
use crate::quote::quoted;

/// Why a rule string was refused. The message quotes the rule and names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule {rule} {cause}")]
pub struct RuleError {
    rule: String,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("is empty; Conway's is B3/S23")]
    Empty,
    #[error("is not one that Lifescope knows; write birth and survival counts, as in B3/S23")]
    Unknown,
    #[error("counts 9 neighbours, but a cell has only 8")]
    NineNeighbours,
    #[error("gives its {0} counts twice")]
    Repeated(&'static str),
    #[error("uses {0}, which Lifescope does not support")]
    Unsupported(&'static str),
    #[error("has its four numbers out of order; they are die below, fewest for a birth, most for a birth, die above")]
    BackwardRange,
    #[error("has edges that cannot be read; write :P30,20 for dead edges or :T30,20 to wrap around")]
    BadEdges,
    #[error("has a side longer than the limit of 2,000,000,000 cells")]
    SideTooLong,
}

const BIRTH_ON_ZERO: Cause = Cause::Unsupported("birth with no neighbours (B0)");

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, the four numbers `2333` or a name such as `HighLife`, each with
    /// an optional `:P30,20` (dead edges) or `:T30,20` (wrap-around).
    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map_err(|cause| RuleError { rule: quoted(text.trim()), cause })
    }
}

fn parse(text: &str) -> Result<Rule, Cause> {
    let tidy: String = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect();
    let (body, edges) = match tidy.split_once(':') {
        Some((body, suffix)) => (body, parse_edges(suffix)?),
        None => (tidy.as_str(), Edges::None),
    };
    let rule = match body.as_bytes() {
        [] => return Err(Cause::Empty),
        &[a, b, c, d] if body.bytes().all(|byte| byte.is_ascii_digit()) => parse_classic([a, b, c, d])?,
        _ => named::find(body).map_or_else(|| parse_birth_and_survival(body), Ok)?,
    };
    Ok(rule.with_edges(edges))
}

fn parse_classic(digits: [u8; 4]) -> Result<Rule, Cause> {
    let [die_below, fewest_for_birth, most_for_birth, die_above] = digits.map(|digit| digit - b'0');
    if digits.contains(&b'9') {
        Err(Cause::NineNeighbours)
    } else if die_below > die_above || fewest_for_birth > most_for_birth {
        Err(Cause::BackwardRange)
    } else if fewest_for_birth == 0 {
        Err(BIRTH_ON_ZERO)
    } else {
        Ok(ClassicNumbers { die_below, fewest_for_birth, most_for_birth, die_above }.rule())
    }
}

fn parse_birth_and_survival(body: &str) -> Result<Rule, Cause> {
    if let Some(family) = other_family(body) {
        return Err(Cause::Unsupported(family));
    }
    let second_letter = || body.match_indices(['b', 's']).map(|(at, _)| at).find(|&at| at > 0);
    let (first, second) = match body.split_once(['/', '_']) {
        Some(sides) => sides,
        None if body.starts_with(['b', 's']) => body.split_at(second_letter().unwrap_or(body.len())),
        None => return Err(Cause::Unknown),
    };
    let (first_letter, first) = parse_side(first)?;
    let (second_letter, second) = parse_side(second)?;
    let (birth, survival) = match (first_letter, second_letter) {
        (Some('b'), Some('b')) => return Err(Cause::Repeated("birth")),
        (Some('s'), Some('s')) => return Err(Cause::Repeated("survival")),
        (Some('b'), _) | (_, Some('s')) => (first, second),
        // Bare digits are survival first.
        _ => (second, first),
    };
    if birth.contains(0) { Err(BIRTH_ON_ZERO) } else { Ok(Rule::new(birth, survival)) }
}

fn parse_side(side: &str) -> Result<(Option<char>, Counts), Cause> {
    let letter = side.chars().next().filter(|c| matches!(c, 'b' | 's'));
    let counts = side.bytes().skip(usize::from(letter.is_some())).map(|byte| match byte {
        b'0'..=b'8' => Ok(byte - b'0'),
        b'9' => Err(Cause::NineNeighbours),
        _ => Err(Cause::Unknown),
    });
    Ok((letter, counts.collect::<Result<_, _>>()?))
}

/// Recognises the notations of other kinds of automaton, so that a refusal can name them.
fn other_family(body: &str) -> Option<&'static str> {
    let made_of = |letters: &str| {
        body.contains(|c: char| c.is_ascii_digit()) && body.chars().all(|c| c.is_ascii_digit() || letters.contains(c))
    };
    if body.ends_with("history") {
        Some("History states")
    } else if body.starts_with("map") && body.len() >= 9 {
        Some("a MAP table")
    } else if body.contains(',') && made_of("rcmsbn,.-") {
        Some("a Larger than Life range")
    } else if body.matches('/').count() == 2 && made_of("bscg/") {
        Some("more than two states (Generations)")
    } else if body.ends_with(['h', 'v']) && made_of("bs/hv") {
        Some("a hexagonal or von Neumann neighbourhood")
    } else if body.starts_with(['b', 's']) && !made_of("bs/_") && made_of("bs/_-ceaiknjqrytwz") {
        Some("Hensel letters")
    } else {
        None
    }
}

fn parse_edges(suffix: &str) -> Result<Edges, Cause> {
    let (kind, size) = suffix.split_at_checked(1).ok_or(Cause::BadEdges)?;
    let wraps = match kind {
        "p" => false,
        "t" if size.contains(['+', '-']) && !size.starts_with('-') => {
            return Err(Cause::Unsupported("a shifted torus"));
        }
        "t" => true,
        "k" => return Err(Cause::Unsupported("a Klein bottle")),
        "c" => return Err(Cause::Unsupported("a cross-surface")),
        "s" => return Err(Cause::Unsupported("a sphere")),
        _ => return Err(Cause::BadEdges),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    Ok(Edges::bounded(wraps, parse_side_length(width)?, parse_side_length(height)?))
}

fn parse_side_length(digits: &str) -> Result<u32, Cause> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Cause::BadEdges);
    }
    digits.parse().ok().filter(|&side| side <= MAX_SIDE).ok_or(Cause::SideTooLong)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::NAMED_RULES;

    fn canonical(text: &str) -> String {
        text.parse::<Rule>().unwrap().to_string()
    }

    #[test]
    fn every_spelling_of_life_is_life() {
        let spellings = ["B3/S23", "b3s23", "S23/B3", "s23b3", "B3/23", "23/B3", "3/S23", "23/3", "B33/S32", "2333"];
        for text in spellings.into_iter().chain(["2 3 3 3", " b3 / s23 ", "Life", "B3/S23:T0,0"]) {
            assert_eq!(canonical(text), "B3/S23", "{text}");
        }
    }

    #[test]
    fn reads_empty_sides_names_and_edges() {
        let cases = [
            ("B3", "B3/S"),
            ("S23", "B/S23"),
            ("/2", "B2/S"),
            ("1345", "B34/S12345"),
            ("day and night", "B3678/S34678"),
            ("2333:p6", "B3/S23:P6,6"),
            ("HighLife:T0,20", "B36/S23:T0,20"),
        ];
        for (text, rule) in cases {
            assert_eq!(canonical(text), rule);
        }
        for named in &NAMED_RULES {
            assert_eq!(named.name.parse::<Rule>().unwrap().name(), Some(named.name));
        }
    }

    #[test]
    fn a_refusal_quotes_the_rule_and_names_the_cause() {
        let cases = [
            ("", "empty"),
            ("B9/S23", "only 8"),
            ("B03/S23", "B0"),
            ("2033", "B0"),
            ("3332", "out of order"),
            ("B3/B2", "twice"),
            ("NoSuchRule", "not one that"),
            ("233", "not one that"),
            ("B3/S23é", "not one that"),
            ("B2-a/S12", "Hensel"),
            ("345/2/4", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("LifeHistory", "History"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B3/S23:K10*,10", "Klein"),
            ("B3/S23:T10+1,10", "shifted"),
            ("B3/S23:", "edges"),
            ("B3/S23:é", "edges"),
            ("B3/S23:P5,", "edges"),
            ("B3/S23:T2000000001", "limit"),
        ];
        for (text, cause) in cases {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains(cause), "{message}");
        }
    }
}
