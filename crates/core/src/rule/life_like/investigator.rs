//! Investigator: states 0 and 1 follow the rule, and nineteen more hold still and act on them.

use std::sync::LazyLock;

use crate::rule::neighbourhood::{patch_of, set_of};
use crate::rule::stepping::CellChange;
use crate::rule::{NeighbourhoodStates, Parities, PatchRule, RulePalette};

const STATES: [(u32, &str); 21] = [
    (0x000000, "off"),
    (0x00ec5b, "on"),
    (0x00c0fe, "killer, on"),
    (0xfe0000, "killer, off"),
    (0xfefefe, "always on"),
    (0x4b4b4b, "always off"),
    (0xef29fe, "blinking killer, on"),
    (0x400080, "blinking killer, off"),
    (0xfee600, "egg, on"),
    (0x968000, "egg, off"),
    (0x82c800, "blinking, on"),
    (0x007828, "blinking, off"),
    (0xfe8c00, "blinking egg, on"),
    (0x8c4600, "blinking egg, off"),
    (0x0000fe, "inverter"),
    (0xc0c0c0, "catalyst"),
    (0x808080, "killing catalyst"),
    (0xfe708c, "on for births"),
    (0xae00a8, "on for survival"),
    (0x00987f, "blinking, on for births"),
    (0x00493b, "blinking, on for survival"),
];

pub(super) static PALETTE: LazyLock<RulePalette> =
    LazyLock::new(|| RulePalette::of(STATES.map(|(colour, name)| (colour, name.to_owned()))));

const LIVE: u32 = set_of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);

#[inline(always)]
pub(super) fn change(base: &PatchRule, around: NeighbourhoodStates) -> CellChange {
    let state = around[4];
    let beside = base.neighbourhood.states_beside(around);
    let is_beside = |states: &[u8]| beside & set_of(states) != 0;
    let live = LIVE | if state == 0 { set_of(&[17, 19]) } else { set_of(&[18, 20]) };
    let lives = base.is_stored_next(patch_of(around, |state| live >> (state % 32) & 1 == 1), Parities::EVEN);
    match state {
        6 | 10 | 12 | 19 => CellChange::to(state + 1, "it blinks"),
        7 | 11 | 13 | 20 => CellChange::to(state - 1, "it blinks"),
        2.. => CellChange::to(state, "this state never changes"),
        1 if is_beside(&[2, 3, 6, 7, 14, 16]) => CellChange::to(0, "it touches a killer or an inverter"),
        1 if lives => CellChange::to(1, "its neighbours let it survive"),
        1 => CellChange::to(0, "its neighbours do not let it survive"),
        0 if is_beside(&[8, 9, 12, 13, 14]) => CellChange::to(1, "it touches an egg or an inverter"),
        0 if is_beside(&[15, 16]) && !is_beside(&[1]) => CellChange::to(0, "a catalyst needs a cell that is on"),
        0 if lives => CellChange::to(1, "its neighbours bring a birth"),
        0 => CellChange::to(0, "its neighbours bring no birth"),
    }
}
