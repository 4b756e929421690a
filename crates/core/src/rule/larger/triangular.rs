//! Birth and survival among triangles, such as `B45/S34L`. Each is HROT with a list of weights, under another spelling.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::shape::{NeighbourhoodShape, WeightLattice};
use super::{LargerThanLife, ranges};
use crate::count::counted;
use crate::rule::error::RuleFault;
use crate::rule::family::{CellSituation, NEEDS_EVEN_TORUS, RuleFamily, nearest_even_edges};
use crate::rule::{CellStates, Edges, Repetition, SteppingMethod, SumRule};

const COUNT_SYMBOLS: &str = "0123456789XYZ";

#[derive(Debug, PartialEq, Eq)]
pub struct TriangularNeighbourhood {
    pub suffix: &'static str,
    pub name: &'static str,
    /// The neighbours of a triangle that points down, in five columns about its own.
    rows: [&'static str; 3],
}

pub const TRIANGULAR_NEIGHBOURHOODS: [TriangularNeighbourhood; 7] = [
    TriangularNeighbourhood { suffix: "L", name: "All twelve", rows: ["ooooo", "oo.oo", ".ooo."] },
    TriangularNeighbourhood { suffix: "LE", name: "Edges", rows: ["..o..", ".o.o.", "....."] },
    TriangularNeighbourhood { suffix: "LV", name: "Vertices", rows: ["oo.oo", "o...o", ".ooo."] },
    TriangularNeighbourhood { suffix: "LI", name: "Inner", rows: ["o.o.o", ".o.o.", "..o.."] },
    TriangularNeighbourhood { suffix: "LO", name: "Outer", rows: [".o.o.", "o...o", ".o.o."] },
    TriangularNeighbourhood { suffix: "LB", name: "Biohazard", rows: [".ooo.", "oo.oo", ".o.o."] },
    TriangularNeighbourhood { suffix: "LR", name: "Radiation", rows: ["o...o", ".....", "..o.."] },
];

impl TriangularNeighbourhood {
    /// Of the cell at this offset from a triangle that points down.
    pub fn includes(&self, x: i32, y: i32) -> bool {
        x.abs() <= 2 && y.abs() <= 1 && self.rows[(y + 1) as usize].as_bytes()[(x + 2) as usize] == b'o'
    }

    pub fn size(&self) -> u8 {
        self.rows.concat().matches('o').count() as u8
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triangular {
    pub neighbourhood: &'static TriangularNeighbourhood,
    /// A bit for each count.
    pub birth: u16,
    pub survival: u16,
    pub state_count: u16,
}

impl fmt::Display for Triangular {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] = [self.birth, self.survival].map(|counts| {
            let symbols = COUNT_SYMBOLS.char_indices().filter(|(count, _)| counts >> count & 1 == 1);
            String::from_iter(symbols.map(|(_, symbol)| symbol))
        });
        let suffix = self.neighbourhood.suffix;
        match self.state_count {
            2 => write!(formatter, "B{birth}/S{survival}{suffix}"),
            count => write!(formatter, "{survival}/{birth}/{count}{suffix}"),
        }
    }
}

pub(in crate::rule) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let rule = read(&body.to_ascii_uppercase())?;
    if rule.birth & 1 == 1 && rule.state_count > 2 {
        return Err(RuleFault::BirthOnZeroWithStates);
    }
    let neighbourhood = rule.neighbourhood;
    let most = neighbourhood.size();
    if let Some(count) = (rule.birth | rule.survival).checked_ilog2().filter(|&count| count > most.into()) {
        return Err(RuleFault::TooManyNeighbours { count: count as u8, most });
    }
    let counts = |set: u16| ranges::merged((0..13).filter(|count| set >> count & 1 == 1).map(|count| count..=count));
    let weights = (0..25).map(|index| neighbourhood.includes(index % 5 - 2, index / 5 - 2).into()).collect();
    let sums = LargerThanLife {
        range: 2,
        states: CellStates::generations(rule.state_count),
        counts_itself: false,
        birth: counts(rule.birth),
        survival: counts(rule.survival),
        shape: NeighbourhoodShape::Listed {
            weights,
            state_weights: Vec::new(),
            grid: WeightLattice::Triangular,
            spelling: String::new(),
        },
        most: most.into(),
        has_lists: true,
    };
    Ok(Arc::new(TriangularFamily { rule, sums }))
}

fn read(text: &str) -> Result<Triangular, RuleFault> {
    let split = |neighbourhood: &'static TriangularNeighbourhood| {
        Some((text.strip_suffix(neighbourhood.suffix)?, neighbourhood))
    };
    let (text, neighbourhood) = TRIANGULAR_NEIGHBOURHOODS.iter().find_map(split).ok_or(RuleFault::Unknown)?;
    let (first, second, count) = match Vec::from_iter(text.split(['/', '_']))[..] {
        [both] if both.starts_with('B') => {
            let (birth, survival) = both.split_at(both.find('S').ok_or(RuleFault::Unknown)?);
            (birth, survival, "2")
        }
        [first, second] => (first, second, "2"),
        [first, second, count] => (first, second, count.trim_start_matches(['C', 'G'])),
        _ => return Err(RuleFault::Unknown),
    };
    // Bare digits are survival first.
    let (birth, survival) =
        if first.starts_with('B') || second.starts_with('S') { (first, second) } else { (second, first) };
    let counts = |side: &str, letter: char| {
        let mut symbols = side.strip_prefix(letter).unwrap_or(side).chars();
        symbols.try_fold(0, |set, symbol| Some(set | 1 << COUNT_SYMBOLS.find(symbol)?)).ok_or(RuleFault::Unknown)
    };
    Ok(Triangular {
        neighbourhood,
        birth: counts(birth, 'B')?,
        survival: counts(survival, 'S')?,
        state_count: count.parse().ok().filter(|count| (2..=256).contains(count)).ok_or(RuleFault::BadStates)?,
    })
}

struct TriangularFamily {
    rule: Triangular,
    sums: LargerThanLife,
}

impl fmt::Display for TriangularFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(formatter)
    }
}

impl RuleFamily for TriangularFamily {
    fn states(&self) -> CellStates {
        self.sums.states
    }

    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        SteppingMethod::Sums(&self.sums)
    }

    fn repetition(&self) -> Repetition {
        Repetition::Chessboard
    }

    fn definition(&self) -> Option<&dyn Any> {
        Some(&self.rule)
    }

    fn reason(&self, cell: CellSituation) -> Option<String> {
        if self.sums.fills_empty_space() {
            return None;
        }
        let neighbours = counted(cell.sum, "live triangle");
        Some(format!("{neighbours} among its {} neighbours: {}", self.rule.neighbourhood.size(), cell.fate()))
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        nearest_even_edges(edges)
    }

    fn objection_to_edges(&self, _edges: Edges) -> Option<&'static str> {
        Some(NEEDS_EVEN_TORUS)
    }
}
