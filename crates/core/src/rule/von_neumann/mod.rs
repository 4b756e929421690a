//! Von Neumann's rule for a universal constructor, and Nobili's and Hutton's extensions of it.

mod state;
mod transition;

use std::fmt;
use std::sync::{Arc, OnceLock};

use self::transition::{change, class_of};
use super::error::RuleFault;
use super::family::RuleFamily;
use super::tree::{RuleTree, SIDES};
use super::{CellRule, CellStates, FlatTables, NeighbourhoodStates, RulePalette, SteppingMethod};
use crate::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum VonNeumannVariant {
    Original,
    /// Lets signals cross, and a junction with no outlet remember one.
    Nobili,
    /// Builds relative to the arm's direction, and withdraws the arm by itself.
    Hutton,
}

/// Each with its name, and the one that older files use.
const VARIANTS: [(VonNeumannVariant, [&str; 2]); 3] = [
    (VonNeumannVariant::Original, ["JvN29", "JvN-29"]),
    (VonNeumannVariant::Nobili, ["Nobili32", "JvN-32"]),
    (VonNeumannVariant::Hutton, ["Hutton32", "modJvN-32"]),
];

pub struct VonNeumann {
    variant: VonNeumannVariant,
    name: &'static str,
    palette: RulePalette,
    tree: OnceLock<RuleTree>,
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let found = VARIANTS.into_iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(body)));
    let (variant, [name, _]) = found.ok_or(RuleFault::Unknown)?;
    let palette = RulePalette::of((0..=variant.last_state()).map(state::colour_and_name));
    Ok(Arc::new(VonNeumann { variant, name, palette, tree: OnceLock::new() }))
}

impl VonNeumannVariant {
    fn last_state(self) -> u8 {
        if self == Self::Original { 28 } else { 31 }
    }
}

impl RuleFamily for VonNeumann {
    fn states(&self) -> CellStates {
        CellStates::Table { last: self.variant.last_state() }
    }

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn stepping(&self, _edges: crate::rule::Edges) -> SteppingMethod<'_> {
        SteppingMethod::Cells(self)
    }

    fn palette(&self) -> Option<&RulePalette> {
        Some(&self.palette)
    }
}

impl CellRule for VonNeumann {
    fn next(&self, around: NeighbourhoodStates) -> u8 {
        change(self.variant, around).state
    }

    fn flat_tables(&self) -> Option<&FlatTables> {
        let build = || RuleTree::of_function(&SIDES, self.variant.last_state(), &class_of, &|around| self.next(around));
        self.tree.get_or_init(build).flat_tables()
    }

    fn neighbourhood(&self) -> super::Neighbourhood {
        super::Neighbourhood::VonNeumann
    }

    fn reason(&self, around: NeighbourhoodStates) -> String {
        change(self.variant, around).reason.to_owned()
    }
}

impl fmt::Display for VonNeumann {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
