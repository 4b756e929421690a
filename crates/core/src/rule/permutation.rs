//! The table of sixteen numbers that defines a Margolus rule or a partitioned one.

use super::error::RuleFault;
use crate::quote::quoted;

/// Each entry is below 16.
pub type Table16 = [u8; 16];

/// Reads a list with commas or semicolons, which follows `prefix` in a rule.
pub(super) fn parse(list: &str, prefix: &str) -> Result<Table16, RuleFault> {
    let entry = |text: &str| {
        let number = text.parse().ok().filter(|&number: &u8| number < 16);
        number.ok_or_else(|| RuleFault::Invalid(format!("has {} where a number from 0 to 15 belongs", quoted(text))))
    };
    let entries = list.trim_end_matches([',', ';']).split([',', ';']).map(entry).collect::<Result<Vec<_>, _>>()?;
    let count = entries.len();
    entries.try_into().map_err(|_| RuleFault::Invalid(format!("needs 16 numbers after {prefix}, and has {count}")))
}

pub(super) fn spelled(table: Table16) -> String {
    table.map(|entry| entry.to_string()).join(",")
}

/// `None` if two entries are the same.
pub(super) fn inverse(table: Table16) -> Option<Table16> {
    let mut inverse = [0; 16];
    for (number, entry) in (0..).zip(&mut inverse) {
        *entry = table.iter().position(|&other| other == number)? as u8;
    }
    Some(inverse)
}
