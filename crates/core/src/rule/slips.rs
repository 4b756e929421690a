//! Guesses what was meant by a rule that cannot be read.

use super::error::RuleFault;
use super::fields::joined;
use super::{names, notation};
use crate::quote::quoted;

/// What people type in a notation, each with what they mean.
const LOOKALIKES: [(char, char); 10] = [
    ('\\', '/'),
    ('|', '/'),
    (',', '/'),
    ('.', '/'),
    (';', '/'),
    ('O', '0'),
    ('o', '0'),
    ('l', '1'),
    ('I', '1'),
    ('D', 'S'),
];
/// Each character of a rule is tried in turn, so a long one is left alone.
const LONGEST_TRIED: usize = 60;

/// For text that is no notation, and that no rule file is named after. `file_name` is what that file would be called.
pub(super) fn fault_of_unknown(text: &str, file_name: String) -> RuleFault {
    let is_meant_as_notation = text.contains('/') || matches!(text.as_bytes(), [b'B' | b'b', b'0'..=b'9', ..]);
    match mended(text).filter(|_| is_meant_as_notation) {
        Some(fault) => fault,
        None if text.contains('/') => RuleFault::Unknown,
        None => RuleFault::Missing { nearest: names::nearest(text), name: file_name },
    }
}

/// As Packard and Wolfram number rules: bit 2n + s is the next state of a cell in state s with n live neighbours.
pub(super) fn of_totalistic_code(text: &str) -> Option<String> {
    let code = text.trim_start_matches(['C', 'c']).parse::<u32>().ok().filter(|&code| code < 1 << 18)?;
    let counts = |state: i32| joined((0..9).filter(|count| code >> (2 * count + state) & 1 == 1), "");
    Some(format!("B{}/S{}", counts(0), counts(1)))
}

/// If changing or dropping one character gives a rule.
fn mended(text: &str) -> Option<RuleFault> {
    let with = |at: usize, stray: char, instead: Option<char>| {
        let changed = String::from_iter(text[..at].chars().chain(instead).chain(text[at + stray.len_utf8()..].chars()));
        let meant = notation::parse(&changed).ok()?.to_string();
        Some(RuleFault::Slip { stray: quoted(&stray.to_string()), meant })
    };
    let characters = || text.char_indices().filter(|_| text.len() <= LONGEST_TRIED);
    let changed = characters().find_map(|(at, stray)| {
        LOOKALIKES.iter().find(|(typed, _)| *typed == stray).and_then(|&(_, meant)| with(at, stray, Some(meant)))
    });
    changed.or_else(|| characters().rev().find_map(|(at, stray)| with(at, stray, None)))
}
