//! The soups of a search, by number.

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{Edges, Rule};
use lifescope_core::soup::Soup;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::catagolue;
use super::symmetry::SoupSymmetry;
use crate::AnalysisError;
use crate::common::cell_list::LiveCell;
use crate::common::input::plain_rule;
use crate::common::list_stepper::ListStepper;

const PERCENT: u8 = 50;
/// Under a wide neighbourhood a soup grows with the range, up to this.
const LONGEST_SIDE: i128 = 128;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "SoupGeneratorParts", try_from = "SoupGeneratorParts")]
pub struct SoupGenerator {
    /// Without edges or marks.
    pub rule: Rule,
    seed: SoupSeed,
    /// Before it is inflated.
    size: [i32; 2],
    symmetry: SoupSymmetry,
    /// The members of its group.
    symmetries: Vec<[Point; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum SoupSeed {
    /// Of the first soup. Near seeds would otherwise share nearly all of theirs.
    Number(u64),
    /// As on Catagolue, each soup's number is written after it.
    Text(String),
}

/// What is sent of [`SoupGenerator`]. The rest is worked out, and checked, on arrival.
#[derive(Serialize, Deserialize)]
struct SoupGeneratorParts {
    rule: Rule,
    seed: SoupSeed,
    symmetry: SoupSymmetry,
}

impl From<SoupGenerator> for SoupGeneratorParts {
    fn from(soups: SoupGenerator) -> Self {
        Self { rule: soups.rule, seed: soups.seed, symmetry: soups.symmetry }
    }
}

impl TryFrom<SoupGeneratorParts> for SoupGenerator {
    type Error = AnalysisError;

    fn try_from(parts: SoupGeneratorParts) -> Result<Self, AnalysisError> {
        Self::of_seed(&parts.rule, parts.seed, parts.symmetry)
    }
}

impl SoupGenerator {
    pub fn new(rule: &Rule, seed: u64, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        Self::of_seed(rule, SoupSeed::Number(Xoshiro256PlusPlus::seed_from_u64(seed).next_u64()), symmetry)
    }

    /// Catagolue's soups for this text with 0 after it, then 1, and so on.
    pub fn of_text(rule: &Rule, text: &str, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        Self::of_seed(rule, SoupSeed::Text(text.to_owned()), symmetry)
    }

    fn of_seed(rule: &Rule, seed: SoupSeed, symmetry: SoupSymmetry) -> Result<Self, AnalysisError> {
        let rule = Self::rule_for(rule);
        if rule.needs_edges() {
            return Err(AnalysisError::NoEmptySpace);
        }
        if ListStepper::new(&rule, 0).largest_object == 0 {
            return Err(AnalysisError::NoObjects);
        }
        let symmetries = symmetry.group(rule.lattice())?;
        let size = match seed {
            SoupSeed::Number(_) => symmetry.size((8 * (rule.range() + 1)).min(LONGEST_SIDE) as i32),
            SoupSeed::Text(_) if symmetry.is_plain() => symmetry.size(16),
            SoupSeed::Text(_) if rule.lattice() == Lattice::Square && catagolue::has_symmetry(symmetry.name()) => {
                catagolue::SYMMETRIC_SIZE
            }
            SoupSeed::Text(_) => {
                let cause =
                    format!("Catagolue's {symmetry} soups are known only on squares; give a number as the seed");
                return Err(AnalysisError::Symmetry(cause));
            }
        };
        Ok(Self { seed, size, symmetry, symmetries, rule })
    }

    /// Rules that differ only in their edges or their marks have the same finds.
    pub fn rule_for(rule: &Rule) -> Rule {
        plain_rule(rule).with_edges(Edges::NONE)
    }

    pub(super) fn area(&self) -> u32 {
        ((self.size[0] * self.size[1]) as u32) << (2 * self.symmetry.inflations)
    }

    pub(super) fn width(&self) -> usize {
        (self.size[0] as usize) << self.symmetry.inflations
    }

    /// In reading order.
    pub(super) fn states(&self, number: u64) -> Vec<u8> {
        let states = match &self.seed {
            SoupSeed::Number(seed) => {
                let soup = Soup { percent: PERCENT, seed: seed.wrapping_add(number) };
                soup.states(self.size, self.rule.states(), &self.symmetries).collect()
            }
            SoupSeed::Text(text) if self.symmetry.is_plain() => catagolue::plain_states(&format!("{text}{number}")),
            SoupSeed::Text(text) => catagolue::symmetric_states(&format!("{text}{number}"), self.symmetry.name()),
        };
        let inflations = self.symmetry.inflations;
        if inflations == 0 {
            return states;
        }
        let source = |index: usize| {
            ((index / self.width()) >> inflations) * self.size[0] as usize + ((index % self.width()) >> inflations)
        };
        (0..self.area() as usize).map(|index| states[source(index)]).collect()
    }

    pub fn soup(&self, number: u64) -> Pattern {
        let width = self.width() as i128;
        let cells = (0..).map(|index| Point::new(index % width, index / width)).zip(self.states(number));
        self.pattern(cells.filter(|&(_, state)| state != 0))
    }

    /// Of cells that lie near the origin.
    pub fn pattern(&self, cells: impl IntoIterator<Item = LiveCell>) -> Pattern {
        let cells = Cells::from_states(self.rule.states().planes(), cells).expect("a few cells meet no limit");
        Pattern { cells, rule: self.rule.clone(), ..Pattern::default() }
    }
}
