//! The symmetries that soups can have, under the names that Catagolue gives them.

use std::fmt;
use std::iter::successors;
use std::str::FromStr;

use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use lifescope_core::quote::quoted;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::AnalysisError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MirrorAxis {
    Upright,
    Diagonal,
}

/// The symmetry of a search's soups, such as `C1` for none, `C2_4` or `D8_1`. It is read from its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    turns: usize,
    mirror: Option<MirrorAxis>,
    /// Whether the width and the height are odd, which puts the middle on a column or a row.
    is_odd: [bool; 2],
    /// For a soup with no symmetry that is laid out in long rows: how often its width is doubled and its height halved.
    stretches: u32,
    /// How often each cell is made into 2 x 2.
    pub(super) inflations: u32,
}

/// Each doubles a soup's sides.
const MOST_INFLATIONS: usize = 3;

const fn stretched(name: &'static str, stretches: u32) -> SoupSymmetry {
    SoupSymmetry { stretches, ..symmetry(name, 1, None, ON_A_CORNER) }
}

const fn symmetry(name: &'static str, turns: usize, mirror: Option<MirrorAxis>, is_odd: [bool; 2]) -> SoupSymmetry {
    SoupSymmetry { name, turns, mirror, is_odd, stretches: 0, inflations: 0 }
}

const ON_A_CELL: [bool; 2] = [true, true];
const ON_A_SIDE: [bool; 2] = [true, false];
const ON_A_CORNER: [bool; 2] = [false, false];

/// A name without its ending stands for the first that starts so.
const ALL: [SoupSymmetry; 24] = [
    symmetry("C1", 1, None, ON_A_CORNER),
    symmetry("C2_1", 2, None, ON_A_CELL),
    symmetry("C2_2", 2, None, ON_A_SIDE),
    symmetry("C2_4", 2, None, ON_A_CORNER),
    symmetry("C3_1", 3, None, ON_A_CELL),
    symmetry("C4_1", 4, None, ON_A_CELL),
    symmetry("C4_4", 4, None, ON_A_CORNER),
    symmetry("C6", 6, None, ON_A_CELL),
    symmetry("D2_+1", 1, Some(MirrorAxis::Upright), ON_A_CELL),
    symmetry("D2_+2", 1, Some(MirrorAxis::Upright), ON_A_CORNER),
    symmetry("D2_x", 1, Some(MirrorAxis::Diagonal), ON_A_CELL),
    symmetry("D4_+1", 2, Some(MirrorAxis::Upright), ON_A_CELL),
    symmetry("D4_+2", 2, Some(MirrorAxis::Upright), ON_A_SIDE),
    symmetry("D4_+4", 2, Some(MirrorAxis::Upright), ON_A_CORNER),
    symmetry("D4_x1", 2, Some(MirrorAxis::Diagonal), ON_A_CELL),
    symmetry("D4_x4", 2, Some(MirrorAxis::Diagonal), ON_A_CORNER),
    symmetry("D6_1", 3, Some(MirrorAxis::Upright), ON_A_CELL),
    symmetry("D8_1", 4, Some(MirrorAxis::Upright), ON_A_CELL),
    symmetry("D8_4", 4, Some(MirrorAxis::Upright), ON_A_CORNER),
    symmetry("D12", 6, Some(MirrorAxis::Upright), ON_A_CELL),
    stretched("8x32", 1),
    stretched("4x64", 2),
    stretched("2x128", 3),
    stretched("1x256", 4),
];

impl SoupSymmetry {
    fn suits(self, lattice: Lattice) -> bool {
        let has_a_middle = lattice == Lattice::Square || lattice == Lattice::Hexagonal && self.is_odd == ON_A_CELL;
        self.is_plain() || lattice.turn_count().is_multiple_of(self.turns) && has_a_middle
    }

    /// Whether it has no turn or mirror.
    pub(super) fn is_plain(self) -> bool {
        self.turns == 1 && self.mirror.is_none()
    }

    /// Without any `i` before it.
    pub(super) fn name(self) -> &'static str {
        self.name
    }

    /// Each member as the images of one step right and one step down.
    pub(super) fn group(self, lattice: Lattice) -> Result<Vec<[Point; 2]>, AnalysisError> {
        if !self.suits(lattice) {
            let others = names(ALL.into_iter().filter(|other| other.suits(lattice)));
            return Err(AnalysisError::Symmetry(format!("{self} does not suit this rule's grid, which has {others}")));
        }
        let steps = [Point::new(1, 0), Point::new(0, 1)];
        let mirrored = self.mirror.map(|axis| match axis {
            MirrorAxis::Upright => steps.map(|step| lattice.mirrored(step)),
            MirrorAxis::Diagonal => [steps[1], steps[0]],
        });
        let turns = |first: [Point; 2]| {
            let all = successors(Some(first), move |steps| Some(steps.map(|step| lattice.turned(step))));
            all.step_by(lattice.sides().len() / self.turns).take(self.turns)
        };
        Ok([steps].into_iter().chain(mirrored).flat_map(turns).collect())
    }

    /// A symmetric soup is twice as wide, so that about as many of its cells are free. It is not yet inflated.
    pub(super) fn size(self, side: i32) -> [i32; 2] {
        if self.is_plain() {
            [side << self.stretches, side >> self.stretches]
        } else {
            self.is_odd.map(|is_odd| 2 * side - i32::from(is_odd))
        }
    }
}

fn names(symmetries: impl Iterator<Item = SoupSymmetry>) -> String {
    Vec::from_iter(symmetries.map(|symmetry| symmetry.name)).join(", ")
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        ALL[0]
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", "i".repeat(self.inflations as usize), self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = AnalysisError;

    fn from_str(text: &str) -> Result<Self, AnalysisError> {
        let inflated = if text.trim().eq_ignore_ascii_case("none") { "C1" } else { text.trim() };
        let wanted = inflated.trim_start_matches(['i', 'I']);
        let inflations = inflated.len() - wanted.len();
        if inflations > MOST_INFLATIONS {
            return Err(AnalysisError::Symmetry(format!(
                "a symmetry may have at most {MOST_INFLATIONS} of i before it"
            )));
        }
        let is_meant = |SoupSymmetry { name, .. }: &Self| {
            [name, name.split('_').next().unwrap_or(name)].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        };
        let unknown = || format!("there is no symmetry {}; there are {}", quoted(text), names(ALL.into_iter()));
        let found = ALL.into_iter().find(is_meant).ok_or_else(|| AnalysisError::Symmetry(unknown()))?;
        Ok(Self { inflations: inflations as u32, ..found })
    }
}

impl Serialize for SoupSymmetry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SoupSymmetry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
