//! Super: History's seven states, and nineteen more for marking and labelling. Odd states are alive.

use std::sync::LazyLock;

use crate::rule::neighbourhood::{patch_of, set_of};
use crate::rule::stepping::CellChange;
use crate::rule::{NeighbourhoodStates, Parities, PatchRule, RulePalette};

const STATES: [(u32, &str); 26] = [
    (0x303030, "off"),
    (0x00ff00, "on"),
    (0x0000a0, "trail"),
    (0xffd8ff, "marked, on"),
    (0xff0000, "marked, off"),
    (0xffff00, "on from the start"),
    (0x606060, "wall"),
    (0xff69b4, "border, on"),
    (0x800080, "border, off"),
    (0x00bfff, "second on"),
    (0x004080, "second trail"),
    (0x40e0d0, "third on"),
    (0x008040, "third trail"),
    (0xffffff, "on, no trail"),
    (0xff6347, "vanishing label"),
    (0xfa8072, "on, no trail"),
    (0xdb7093, "removable label"),
    (0xffa500, "on, no trail"),
    (0xf5deb3, "first cycling label"),
    (0x00ffff, "on, no trail"),
    (0xc0c0c0, "second cycling label"),
    (0xc0ff80, "on, no trail"),
    (0xffb6c1, "third cycling label"),
    (0x00ff7f, "on, no trail"),
    (0x010101, "hidden label"),
    (0xff007f, "on, no trail"),
];

pub(super) static PALETTE: LazyLock<RulePalette> =
    LazyLock::new(|| RulePalette::of(STATES.map(|(colour, name)| (colour, name.to_owned()))));

const LIVE: u32 = 0xaaaa_aaaa;
const WITHOUT_TRAIL: u32 = LIVE & u32::MAX << 13;

#[inline(always)]
pub(super) fn change(base: &PatchRule, around: NeighbourhoodStates) -> CellChange {
    let state = around[4];
    let beside = base.neighbourhood.states_beside(around);
    let is_beside = |states: &[u8]| beside & set_of(states) != 0;
    let lives = base.is_stored_next(patch_of(around, |state| state % 2 == 1), Parities::EVEN);
    let dead = match state {
        1 => 2,
        3 | 5 => 4,
        7 | 9 | 11 => state + 1,
        _ => 0,
    };
    match state {
        7 | 8 | 13.. if is_beside(&[6]) => CellChange::to(0, "it touches a wall"),
        _ if state % 2 == 1 && is_beside(&[6]) => CellChange::to(dead, "it touches a wall"),
        _ if state % 2 == 1 && lives => CellChange::to(state, "its neighbours let it survive"),
        _ if state % 2 == 1 => CellChange::to(dead, "its neighbours do not let it survive"),
        6 => CellChange::to(6, "a wall never changes"),
        4 | 8 if lives => CellChange::to(state - 1, "its neighbours bring a birth"),
        _ if lives => CellChange::to(newborn(beside & LIVE), "its neighbours bring a birth"),
        14 => CellChange::to(0, "this label lasts one generation"),
        16 if beside & LIVE != 0 || is_beside(&[14]) => {
            CellChange::to(14, "it touches a live cell or a vanishing label")
        }
        18 if is_beside(&[22]) => CellChange::to(22, "the labels cycle"),
        20 if is_beside(&[18]) => CellChange::to(18, "the labels cycle"),
        22 if is_beside(&[20]) => CellChange::to(20, "the labels cycle"),
        24 if beside & LIVE != 0 || is_beside(&[14, 18]) => {
            CellChange::to(18, "it touches a live cell or a label that shows it")
        }
        _ => CellChange::to(state, "its neighbours bring no birth"),
    }
}

/// From the set of its parents' states.
fn newborn(parents: u32) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    match (highest, parents & !(1 << highest)) {
        (9.., 0) => highest,
        (13.., others) if others == 1 << 3 => highest,
        (9 | 11, others) if others == 1 << 7 => highest,
        _ if parents != 0 && parents & !(WITHOUT_TRAIL | 1 << 7) == 0 => 13,
        _ => 1,
    }
}
