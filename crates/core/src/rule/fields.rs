//! The fields of MCell's notations, such as `NW5`, `RS3` and `C0`.

use std::ops::RangeInclusive;

use super::CellStates;
use super::error::RuleFault;
use crate::quote::quoted;

/// Splits off the capitals that a field starts with.
pub(super) fn split_key(field: &str) -> (&str, &str) {
    field.split_at(field.find(|sign: char| !sign.is_ascii_uppercase()).unwrap_or(field.len()))
}

/// `key` names the field in the message.
pub(super) fn number(key: &str, text: &str, allowed: RangeInclusive<i32>) -> Result<i32, RuleFault> {
    text.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
        let (least, most) = allowed.into_inner();
        RuleFault::Invalid(format!("needs a number from {least} to {most} after {key}, and has {}", quoted(text)))
    })
}

/// A list with semicolons, which may be empty.
pub(super) fn numbers(key: &str, text: &str, allowed: RangeInclusive<i32>) -> Result<Vec<i32>, RuleFault> {
    text.split(';').filter(|item| !item.is_empty()).map(|item| number(key, item, allowed.clone())).collect()
}

/// Anything below 3 means two.
pub(super) fn state_count(key: &str, text: &str) -> Result<u16, RuleFault> {
    Ok(number(key, text, 0..=256)?.max(2) as u16)
}

/// MCell writes two states as 0.
pub(super) fn spelled_state_count(states: CellStates) -> u16 {
    if states == CellStates::Two { 0 } else { states.count() }
}

pub(super) fn out_of_place(field: &str, example: &str) -> RuleFault {
    RuleFault::Invalid(format!("has {} out of place; the form is {example}", quoted(field)))
}

pub(super) fn joined(numbers: impl IntoIterator<Item = i32>, between: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(between)
}
