//! What every family of rules provides.

use std::any::Any;
use std::fmt::Display;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::error::RuleFault;
use super::{
    CellStates, EdgeTopology, Edges, NeighbourhoodStates, Parities, Repetition, RuleIcons, RulePalette, SteppingMethod,
};
use crate::lattice::Lattice;

/// All that a family is told when it is asked why a cell does what it does.
#[derive(Clone, Copy, Debug)]
pub struct CellSituation {
    pub around: NeighbourhoodStates,
    /// What a rule of sums or a wide rule has counted.
    pub sum: i32,
    pub parities: Parities,
    pub next_state: u8,
}

impl CellSituation {
    /// What becomes of a cell in state 0 or 1, under a rule whose cells age.
    pub(super) fn fate(self) -> &'static str {
        match (self.around[4], self.next_state) {
            (0, 0) => "stays dead",
            (0, _) => "born",
            (_, 1) => "survives",
            (_, 0) => "dies",
            _ => "starts to die",
        }
    }
}

/// One rule of some family, without edges. It displays as its canonical spelling.
pub trait RuleFamily: Display + Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn states(&self) -> CellStates;

    /// Unless its repetition is that of triangles.
    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn stepping(&self, edges: Edges) -> SteppingMethod<'_>;

    fn repetition(&self) -> Repetition {
        Repetition::EveryCell
    }

    /// Whether odd generations differ from even ones, by more than a background that strobes.
    fn alternates(&self) -> bool {
        false
    }

    /// The rule in its family's terms, if that is a type of its own.
    fn definition(&self) -> Option<&dyn Any> {
        None
    }

    /// Why a cell does what it does, if the family has words of its own for that.
    fn reason(&self, _cell: CellSituation) -> Option<String> {
        None
    }

    /// Whether [`RuleFamily::reversed`] gives a rule. This is quick.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The rule that undoes this one's steps, if there is one. See [`Rule::reversed`](super::Rule::reversed).
    fn reversed(&self) -> Option<Arc<dyn RuleFamily>> {
        None
    }

    fn palette(&self) -> Option<&RulePalette> {
        None
    }

    fn icons(&self) -> Option<&RuleIcons> {
        None
    }

    /// The text that defines the rule, if its spelling does not.
    fn file(&self) -> Option<&str> {
        None
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        edges
    }

    /// For whoever writes edges that are not the nearest. `None` if those are to be taken in their place.
    fn objection_to_edges(&self, _edges: Edges) -> Option<&'static str> {
        None
    }
}

/// Gets a rule with no blanks and no edges, and gives [`RuleFault::Unknown`] if it is not of its family.
pub(super) type NotationParser = fn(&str) -> Result<Arc<dyn RuleFamily>, RuleFault>;

/// By the first parser that takes the rule for one of its own.
pub(super) fn first_reading(parsers: &[NotationParser], body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let mut readings = parsers.iter().map(|parse| parse(body));
    readings.find(|reading| !matches!(reading, Err(RuleFault::Unknown))).unwrap_or(Err(RuleFault::Unknown))
}

pub(super) const NEEDS_PLAIN_TORUS: &str = "this family has only :P and an unshifted :T";
pub(super) const NEEDS_EVEN_TORUS: &str = "this family has only :P, and :T with even sides and an even shift";

/// For a rule that repeats every two cells: a plane, or a torus on which its blocks or triangles meet their like.
pub(super) fn nearest_even_edges(edges: Edges) -> Edges {
    let (width, height) = edges.sides();
    let surface = match edges.surface() {
        EdgeTopology::Plane | EdgeTopology::Mirror => return edges.plane_or_torus(),
        EdgeTopology::ShiftedTorus { join, shift } => EdgeTopology::ShiftedTorus { join, shift: shift / 2 * 2 },
        _ => EdgeTopology::Torus,
    };
    Edges::new(surface, width.next_multiple_of(2), height.next_multiple_of(2))
}
