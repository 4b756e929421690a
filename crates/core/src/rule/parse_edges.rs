//! Reads the suffix that gives a world its edges.

use super::error::{RuleFault, is_number};
use super::{EdgeTopology, Edges, JoinedEdges, MAX_SIDE};

/// One of the two numbers, as in `30*+1`.
#[derive(Clone, Copy)]
struct ParsedSide {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

/// `suffix` is in lower case, without its colon.
pub(super) fn parse(suffix: &str) -> Result<Edges, RuleFault> {
    let (kind, size) = suffix.split_at_checked(1).ok_or(RuleFault::BadEdges)?;
    let (width, height) = match size.split_once([',', 'x']) {
        Some((width, height)) => (side(width)?, side(height)?),
        None => side(size).map(|width| (width, ParsedSide { is_twisted: false, shift: 0, ..width }))?,
    };
    let refuse = |why| Err(RuleFault::BadJoin(why));
    let is_shifted = width.shift != 0 || height.shift != 0;
    let surface = match kind {
        "p" | "t" | "c" | "s" | "m" if width.is_twisted || height.is_twisted => {
            return refuse("only a Klein bottle has a *");
        }
        "p" | "c" | "s" | "m" if is_shifted => return refuse("only a torus or a Klein bottle can be shifted"),
        _ if width.shift != 0 && height.shift != 0 => return refuse("only one side can be shifted"),
        "p" => EdgeTopology::Plane,
        "t" if width.shift != 0 => EdgeTopology::ShiftedTorus { join: JoinedEdges::TopToBottom, shift: width.shift },
        "t" if height.shift != 0 => EdgeTopology::ShiftedTorus { join: JoinedEdges::LeftToRight, shift: height.shift },
        "t" => EdgeTopology::Torus,
        "k" => {
            let (twisted, other) =
                if width.is_twisted { (JoinedEdges::TopToBottom, height) } else { (JoinedEdges::LeftToRight, width) };
            if other.is_twisted || other.shift != 0 {
                return refuse("a Klein bottle has its * and its shift on one side");
            }
            EdgeTopology::Klein { twisted, is_shifted }
        }
        "m" => EdgeTopology::Mirror,
        "c" => EdgeTopology::Cross,
        "s" if width.length != height.length => return refuse("a sphere is square"),
        "s" => EdgeTopology::Sphere,
        _ => return Err(RuleFault::BadEdges),
    };
    if !matches!(surface, EdgeTopology::Plane | EdgeTopology::Torus) && (width.length == 0 || height.length == 0) {
        return refuse("only a plane or an unshifted torus can have an endless side");
    }
    Ok(Edges::new(surface, width.length, height.length))
}

fn side(text: &str) -> Result<ParsedSide, RuleFault> {
    let (rest, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let digits = rest.strip_suffix('*').unwrap_or(rest);
    if !is_number(digits) {
        return Err(RuleFault::BadEdges);
    }
    Ok(ParsedSide {
        length: digits.parse().ok().filter(|&length| length <= MAX_SIDE).ok_or(RuleFault::SideTooLong)?,
        is_twisted: digits != rest,
        shift: if shift.is_empty() { 0 } else { shift.parse().map_err(|_| RuleFault::BadEdges)? },
    })
}
