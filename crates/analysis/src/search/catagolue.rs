//! The soups that Catagolue makes from a text.

use lifescope_core::geometry::Point;
use sha2::{Digest, Sha256};

/// Of the square that a text gives.
const SIDE: i128 = 16;

/// What is made of that square.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Transposed,
    /// The half on and above the diagonal, with its mirror image in that.
    Upper,
    Lower,
}

/// Whether a part is mirrored from left to right, and from top to bottom.
type Mirrors = [bool; 2];

const PLAIN: Mirrors = [false, false];
const X: Mirrors = [true, false];
const Y: Mirrors = [false, true];
const XY: Mirrors = [true, true];

/// `None` for a symmetry that is not known.
fn parts_of(symmetry: &str, text: &str) -> Option<&'static [(Part, Mirrors)]> {
    use Part::{Lower, Transposed, Upper, Whole};
    Some(match symmetry {
        "D2_x" => &[(Upper, PLAIN)],
        "D2_+1" | "D2_+2" => &[(Whole, PLAIN), (Whole, Y)],
        "C2_2" if !text.starts_with("l_") => &[(Transposed, PLAIN), (Transposed, XY)],
        "C2_1" | "C2_2" | "C2_4" => &[(Whole, PLAIN), (Whole, XY)],
        "C4_1" | "C4_4" => &[(Whole, PLAIN), (Whole, XY), (Transposed, X), (Transposed, Y)],
        "D4_+1" | "D4_+2" | "D4_+4" => &[(Whole, PLAIN), (Whole, XY), (Whole, X), (Whole, Y)],
        "D4_x1" | "D4_x4" => &[(Upper, PLAIN), (Upper, XY), (Lower, X), (Lower, Y)],
        "D8_1" | "D8_4" => &[(Upper, PLAIN), (Upper, XY), (Upper, X), (Upper, Y)],
        _ => return None,
    })
}

pub(super) fn has_symmetry(symmetry: &str) -> bool {
    parts_of(symmetry, "").is_some()
}

/// The width and height of a soup of such a symmetry.
pub(super) const SYMMETRIC_SIZE: [i32; 2] = [2 * SIDE as i32; 2];

/// 256 cells with no symmetry, in reading order.
pub(super) fn plain_states(text: &str) -> Vec<u8> {
    Sha256::digest(text).into_iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1)).collect()
}

/// In reading order. The square that the text gives is the bottom right quarter.
pub(super) fn symmetric_states(text: &str, symmetry: &str) -> Vec<u8> {
    let square = plain_states(text);
    // A mirror takes a coordinate to this less the coordinate.
    let across = match symmetry.chars().last() {
        Some('4') => Point::new(-1, -1),
        Some('2') if symmetry == "D2_+2" => Point::new(0, -1),
        Some('2') => Point::new(-1, 0),
        _ => Point::new(0, 0),
    };
    let mut states = vec![0; 4 * square.len()];
    for &(part, [mirrors_x, mirrors_y]) in parts_of(symmetry, text).unwrap_or_default() {
        for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let (column, row) = match part {
                Part::Whole => (x, y),
                Part::Transposed => (y, x),
                Part::Upper => (x.max(y), x.min(y)),
                Part::Lower => (x.min(y), x.max(y)),
            };
            let x = SIDE + if mirrors_x { across.x - x } else { x };
            let y = SIDE + if mirrors_y { across.y - y } else { y };
            states[(y * 2 * SIDE + x) as usize] |= square[(row * SIDE + column) as usize];
        }
    }
    states
}
