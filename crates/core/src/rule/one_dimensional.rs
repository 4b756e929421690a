//! One-dimensional rules, which write each generation as a new row under the last: MCell's binary and totalistic ones,
//! and Wolfram's odd numbers. His even ones are Life-like.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::error::{RuleFault, is_number};
use super::family::{CellSituation, RuleFamily};
use super::{
    CENTRE, CellStates, Edges, Neighbourhood, NeighbourhoodBits, Parities, PatchRule, Repetition, RulePalette,
    SteppingMethod, SurroundedRun, WideRule, fields, life_like,
};
use crate::count::counted;

/// MCell has none. Without it, some totalistic rules would be HROT.
const TOTALISTIC_PREFIX: &str = "1D,";
/// Of a world in which whole rows come alive.
const LONGEST_ROW: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneDimensional {
    pub range: i32,
    pub transition: RowTransition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowTransition {
    /// By the cells above as a binary number, with the leftmost highest.
    Binary(Vec<bool>),
    /// By the count of cells above. A cell that fails to survive ages down its column.
    Totalistic { state_count: u16, counts_middle: bool, survival: BTreeSet<i32>, birth: BTreeSet<i32> },
}

impl OneDimensional {
    pub const LONGEST_BINARY_RANGE: i32 = 4;
    pub const LONGEST_TOTALISTIC_RANGE: i32 = 10;

    fn states(&self) -> CellStates {
        match self.transition {
            RowTransition::Binary(_) => CellStates::Two,
            RowTransition::Totalistic { state_count, .. } => CellStates::table(state_count),
        }
    }

    /// What the cells above the first of a run come to: their number, or their count.
    fn total(&self, run: SurroundedRun<'_>) -> i32 {
        let is_alive = |x: i32| i32::from(run.neighbours(x, -1)[0] == 1);
        let offsets = -self.range..=self.range;
        match self.transition {
            RowTransition::Binary(_) => offsets.fold(0, |number, x| 2 * number + is_alive(x)),
            RowTransition::Totalistic { counts_middle, .. } => {
                offsets.filter(|&x| counts_middle || x != 0).map(is_alive).sum()
            }
        }
    }

    fn state_below(&self, above: u8, total: i32) -> u8 {
        match &self.transition {
            RowTransition::Binary(table) => table[total as usize].into(),
            RowTransition::Totalistic { state_count, survival, birth, .. } => {
                let counts = if above == 0 { birth } else { survival };
                CellStates::generations(*state_count).after(above, counts.contains(&total))
            }
        }
    }
}

impl fmt::Display for OneDimensional {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |bits: &[bool]| bits.iter().rev().fold(0, |number, &bit| 2 * number + u8::from(bit));
        match &self.transition {
            RowTransition::Binary(table) if self.range == 1 => write!(formatter, "W{}", number(table)),
            RowTransition::Binary(table) => {
                write!(formatter, "R{},W", self.range)?;
                table.chunks(4).rev().try_for_each(|bits| write!(formatter, "{:X}", number(bits)))
            }
            RowTransition::Totalistic { counts_middle, survival, birth, .. } => {
                let count = fields::spelled_state_count(self.states());
                write!(formatter, "{TOTALISTIC_PREFIX}R{},C{count},M{}", self.range, u8::from(*counts_middle))?;
                survival.iter().try_for_each(|count| write!(formatter, ",S{count}"))?;
                birth.iter().try_for_each(|count| write!(formatter, ",B{count}"))
            }
        }
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let upper = body.to_ascii_uppercase();
    let binary = upper.strip_prefix('R').and_then(|rest| rest.split_once(",W")).filter(|(range, _)| is_number(range));
    let rule = if let Some(rest) = upper.strip_prefix(TOTALISTIC_PREFIX) {
        read_totalistic(rest)?
    } else if let Some((range, digits)) = binary {
        read_binary(fields::number("R", range, 1..=OneDimensional::LONGEST_BINARY_RANGE)?, digits)?
    } else {
        let number = upper.strip_prefix('W').and_then(|digits| digits.parse::<u8>().ok());
        read_binary(1, &format!("{:X}", number.filter(|number| number % 2 == 1).ok_or(RuleFault::Unknown)?))?
    };
    let stand_in = match &rule.transition {
        RowTransition::Binary(table) if rule.range == 1 && !table[0] => return life_like::parse(&rule.to_string()),
        RowTransition::Binary(table) if rule.range == 1 => Some(stand_in_for_endless_rows(table)),
        _ => None,
    };
    Ok(Arc::new(OneDimensionalFamily { palette: RulePalette::wheel(rule.states().count()), rule, stand_in }))
}

fn read_binary(range: i32, digits: &str) -> Result<OneDimensional, RuleFault> {
    let length = 1 << (2 * range + 1);
    let fault = || RuleFault::Invalid(format!("needs up to {} hexadecimal digits after W", length / 4));
    let mut table = Vec::new();
    for digit in digits.trim_end_matches(',').chars().rev() {
        let digit = digit.to_digit(16).ok_or_else(fault)?;
        table.extend((0..4).map(|bit| digit >> bit & 1 == 1));
    }
    if table.is_empty() || table.iter().skip(length).any(|&bit| bit) {
        return Err(fault());
    }
    table.resize(length, false);
    Ok(OneDimensional { range, transition: RowTransition::Binary(table) })
}

fn read_totalistic(text: &str) -> Result<OneDimensional, RuleFault> {
    const LONGEST: i32 = OneDimensional::LONGEST_TOTALISTIC_RANGE;
    let mut range = 1;
    let mut state_count = 2;
    let mut counts_middle = false;
    let mut survival = BTreeSet::new();
    let mut birth = BTreeSet::new();
    for field in text.split(',').filter(|field| !field.is_empty()) {
        match fields::split_key(field) {
            (key @ "R", value) => range = fields::number(key, value, 1..=LONGEST)?,
            (key @ "C", value) => state_count = fields::state_count(key, value)?,
            (key @ "M", value) => counts_middle = fields::number(key, value, 0..=1)? == 1,
            (key @ "S", value) => survival.extend(fields::numbers(key, value, 0..=2 * LONGEST + 1)?),
            (key @ "B", value) => birth.extend(fields::numbers(key, value, 0..=2 * LONGEST + 1)?),
            _ => return Err(fields::out_of_place(field, "1D,R2,C0,M1,S1,S3,B2")),
        }
    }
    Ok(OneDimensional { range, transition: RowTransition::Totalistic { state_count, counts_middle, survival, birth } })
}

/// An endless row of live cells cannot be kept, so a row with a live background is kept inverted, as in LifeViewer.
/// That is every row if full rows stay full, and otherwise the odd ones.
fn stand_in_for_endless_rows(table: &[bool]) -> PatchRule {
    let is_alive_next = |patch: NeighbourhoodBits, parities: Parities| {
        let is_inverted = table[7] || parities.is_odd_row;
        let is_inverted_above = table[7] || !parities.is_odd_row;
        let above = usize::from(patch >> 6) ^ if is_inverted_above { 7 } else { 0 };
        patch & CENTRE != 0 || table[above] != is_inverted
    };
    PatchRule::repeating(Neighbourhood::Moore, &is_alive_next)
}

struct OneDimensionalFamily {
    rule: OneDimensional,
    /// For one of Wolfram's odd numbers.
    stand_in: Option<PatchRule>,
    palette: RulePalette,
}

impl fmt::Display for OneDimensionalFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(formatter)
    }
}

impl RuleFamily for OneDimensionalFamily {
    fn states(&self) -> CellStates {
        self.rule.states()
    }

    fn stepping(&self, edges: Edges) -> SteppingMethod<'_> {
        match (&self.stand_in, edges.sides()) {
            (Some(stand_in), (0, _)) => SteppingMethod::Patches(stand_in),
            _ => SteppingMethod::Wide(self),
        }
    }

    fn repetition(&self) -> Repetition {
        if self.fills_whole_rows() { Repetition::EverySecondRow } else { Repetition::EveryCell }
    }

    fn definition(&self) -> Option<&dyn Any> {
        Some(&self.rule)
    }

    fn palette(&self) -> Option<&RulePalette> {
        (self.rule.states() != CellStates::Two).then_some(&self.palette)
    }

    fn reason(&self, cell: CellSituation) -> Option<String> {
        let outcome = match cell.next_state {
            _ if cell.around[4] != 0 => return Some("Stays: a row never changes once it is written".to_owned()),
            0 => "stays empty".to_owned(),
            1 => "born".to_owned(),
            state => format!("gets state {state}, as the cell above ages"),
        };
        let width = 2 * self.rule.range as usize + 1;
        let above = match self.rule.transition {
            RowTransition::Binary(_) if width == 3 => {
                format!(
                    "The three cells above show {}",
                    fields::joined(cell.around[..3].iter().map(|&state| state.into()), "")
                )
            }
            RowTransition::Binary(_) => format!("The {width} cells above show {:0width$b}", cell.sum),
            RowTransition::Totalistic { .. } => format!("{} in the row above", counted(cell.sum, "live cell")),
        };
        Some(format!("{above}: {outcome}"))
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        if !self.fills_whole_rows() {
            return edges.plane_or_torus();
        }
        let (width, height) = edges.sides();
        Edges::new(edges.surface(), width.min(LONGEST_ROW), height).plane_or_torus()
    }

    fn objection_to_edges(&self, _edges: Edges) -> Option<&'static str> {
        Some("this family has only :P and an unshifted :T, up to 1,000,000 cells wide if empty rows come alive")
    }
}

impl WideRule for OneDimensionalFamily {
    fn reach(&self) -> [i32; 2] {
        [self.rule.range, 1]
    }

    fn step(&self, run: SurroundedRun<'_>, next: &mut [u8]) {
        for (index, (next, &own)) in next.iter_mut().zip(run.neighbours(0, 0)).enumerate() {
            let cell = run.cell(index);
            *next =
                if own != 0 { own } else { self.rule.state_below(cell.neighbours(0, -1)[0], self.rule.total(cell)) };
        }
    }

    fn count(&self, run: SurroundedRun<'_>) -> Option<i32> {
        Some(self.rule.total(run))
    }

    fn fills_whole_rows(&self) -> bool {
        self.rule.state_below(0, 0) != 0
    }
}
