//! Families that add up what each of the 3 x 3 cells is worth, and look the total up.
//!
//! Each is a definition with a parser. This file lowers any of them to patches if it can, and otherwise to a rule of cells.

mod general_binary;
mod neumann_binary;
mod partitioned;
mod rules_table;
mod weighted;

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

pub use self::general_binary::GeneralBinary;
pub use self::neumann_binary::NeumannBinary;
pub use self::partitioned::Partitioned;
pub use self::rules_table::RulesTable;
pub use self::weighted::Weighted;
use super::error::RuleFault;
use super::family::{CellSituation, NotationParser, RuleFamily, first_reading};
use super::tree::{RuleTree, SIDES, SQUARE};
use super::{
    CellRule, CellStates, Edges, FlatTables, Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, PatchRule,
    RulePalette, SteppingMethod,
};

/// The cell's own place among its [`NeighbourhoodStates`].
const OWN: usize = 4;

const FAMILIES: &[NotationParser] =
    &[partitioned::parse, weighted::parse, rules_table::parse, general_binary::parse, neumann_binary::parse];

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    first_reading(FAMILIES, &body.to_ascii_uppercase())
}

trait TallyRule: fmt::Display + Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn states(&self) -> CellStates;

    fn neighbourhood(&self) -> Neighbourhood;

    /// Of a state at a place in the [`NeighbourhoodStates`]. It is 0 outside the neighbourhood.
    fn worth(&self, place: usize, state: u8) -> i32;

    fn next(&self, own: u8, total: i32) -> u8;

    fn reason(&self, cell: CellSituation, total: i32) -> String;

    fn palette(&self) -> Option<RulePalette> {
        matches!(self.states(), CellStates::Table { .. }).then(|| RulePalette::wheel(self.states().count()))
    }

    fn reversed(&self) -> Option<Box<dyn TallyRule>> {
        None
    }
}

struct TallyFamily {
    rule: Box<dyn TallyRule>,
    /// If only state 1 counts, and empty space stays empty.
    patches: Option<PatchRule>,
    /// Made when it is first stepped. `None` if it would be too large.
    tree: OnceLock<Option<RuleTree>>,
    palette: Option<RulePalette>,
}

fn family(rule: Box<dyn TallyRule>) -> Arc<dyn RuleFamily> {
    let mut family = TallyFamily { palette: rule.palette(), rule, patches: None, tree: OnceLock::new() };
    let rule = &family.rule;
    let counts_as_empty = |state: u8| (0..9).all(|place| rule.worth(place, state) == rule.worth(place, 0));
    let goes_by_state_one =
        !matches!(rule.states(), CellStates::Table { .. }) && (2..=rule.states().last()).all(counts_as_empty);
    if goes_by_state_one && family.next([0; 9]) == 0 {
        let is_alive_next =
            |patch: NeighbourhoodBits| family.next(std::array::from_fn(|place| (patch >> (8 - place) & 1) as u8)) == 1;
        family.patches = Some(PatchRule::new(rule.neighbourhood(), is_alive_next));
    }
    Arc::new(family)
}

impl TallyFamily {
    fn total(&self, around: NeighbourhoodStates) -> i32 {
        around.into_iter().enumerate().map(|(place, state)| self.rule.worth(place, state)).sum()
    }
}

impl fmt::Display for TallyFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(formatter)
    }
}

impl RuleFamily for TallyFamily {
    fn states(&self) -> CellStates {
        self.rule.states()
    }

    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        self.patches.as_ref().map_or(SteppingMethod::Cells(self), SteppingMethod::Patches)
    }

    fn definition(&self) -> Option<&dyn Any> {
        Some(&*self.rule)
    }

    fn palette(&self) -> Option<&RulePalette> {
        self.palette.as_ref()
    }

    fn reason(&self, cell: CellSituation) -> Option<String> {
        Some(self.rule.reason(cell, self.total(cell.around)))
    }

    fn is_reversible(&self) -> bool {
        self.rule.reversed().is_some()
    }

    fn reversed(&self) -> Option<Arc<dyn RuleFamily>> {
        self.rule.reversed().map(family)
    }
}

impl CellRule for TallyFamily {
    fn next(&self, around: NeighbourhoodStates) -> u8 {
        self.rule.next(around[OWN], self.total(around))
    }

    fn flat_tables(&self) -> Option<&FlatTables> {
        let rule = &self.rule;
        let order: &[usize] = if rule.neighbourhood() == Neighbourhood::VonNeumann { &SIDES } else { &SQUARE };
        let worth = |place, state| rule.worth(place, state);
        let next = |own, total| rule.next(own, total);
        self.tree
            .get_or_init(|| RuleTree::of_totals(order, rule.states().last(), &worth, &next))
            .as_ref()?
            .flat_tables()
    }

    fn neighbourhood(&self) -> Neighbourhood {
        self.rule.neighbourhood()
    }

    fn is_symmetric_under(&self, images: [usize; 9]) -> bool {
        let is_alike = |place: usize, state: u8| self.rule.worth(place, state) == self.rule.worth(images[place], state);
        (0..9).all(|place| (0..=self.rule.states().last()).all(|state| is_alike(place, state)))
    }
}

/// What becomes of a cell under a rule whose states have no meaning of their own.
fn change(cell: CellSituation) -> String {
    match cell.around[OWN] {
        own if own == cell.next_state => format!("state {own} stays"),
        own => format!("state {own} becomes {}", cell.next_state),
    }
}
