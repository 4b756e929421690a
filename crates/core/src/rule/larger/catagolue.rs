//! Catagolue's spellings: `r2b7t8s7t10` for Larger than Life, and `r2b0000c0s0001e0` for HROT. Either may follow `g` and a
//! number of states.

use crate::rule::error::is_number;
use crate::rule::fields::joined;

/// `text` is in capitals. `None` if it is neither.
pub(super) fn usual_spelling(text: &str) -> Option<String> {
    let (before, rest) = text.split_once('R')?;
    let states = if before.is_empty() { "0" } else { before.strip_prefix('G')? };
    let (range, rest) = rest.split_once('B')?;
    let (birth, survival) = rest.split_once('S')?;
    if !is_number(states) || !is_number(range) {
        return None;
    }
    if let Some(((a, b), (c, d))) = survival.split_once('T').zip(birth.split_once('T')) {
        return [a, b, c, d].into_iter().all(is_number).then(|| format!("R{range},C{states},M1,S{a}..{b},B{c}..{d}"));
    }
    let digits = range.parse::<u16>().ok().map(|range| usize::from(range) * (usize::from(range) + 1))?;
    let without_zero = survival.strip_suffix('Z');
    let zero = without_zero.map(|_| 0);
    let survival = counts_of(without_zero.unwrap_or(survival), digits)?;
    let birth = counts_of(birth, digits)?;
    Some(format!("R{range},C{states},S{},B{}", joined(zero.into_iter().chain(survival), ","), joined(birth, ",")))
}

/// The lowest bit stands for a count of 1.
fn counts_of(hexadecimal: &str, digits: usize) -> Option<Vec<i32>> {
    let mut counts = Vec::new();
    for (first, digit) in (1..).step_by(4).zip(hexadecimal.chars().rev()) {
        let bits = digit.to_digit(16)?;
        counts.extend((0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| first + bit));
    }
    (hexadecimal.len() == digits).then_some(counts)
}
