//! Alternating rules, such as `B3/S23|B36/S125`: the first takes even generations to odd ones, and the second takes them
//! back.

use std::fmt;
use std::sync::Arc;

use super::error::RuleFault;
use super::family::{NEEDS_PLAIN_TORUS, RuleFamily};
use super::{
    CellStates, Edges, PatchRule, Repetition, Rule, RulePalette, SteppingMethod, SumRanges, SumRule, SurroundedRun,
    WideRule,
};
use crate::lattice::Lattice;

pub struct Alternating {
    /// For even generations, and for odd ones. They have no edges.
    turns: [Rule; 2],
    /// If both go by patches.
    patches: Option<PatchRule>,
}

/// Of two rules that have been read.
pub(super) fn family(turns: [Rule; 2]) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let [first, second] = &turns;
    if turns.iter().any(Rule::fills_empty_space) {
        return Err(RuleFault::invalid("alternates a rule under which empty space comes alive (B0)"));
    }
    if first.states() != second.states() {
        return Err(RuleFault::invalid("alternates rules that have different states"));
    }
    let mut patches = None;
    let is_alike = match (first.stepping(), second.stepping()) {
        (SteppingMethod::Patches(even), SteppingMethod::Patches(odd)) => {
            patches = Some(PatchRule::repeating(even.neighbourhood, &|patch, parities| {
                if parities.is_odd_generation { odd } else { even }.is_stored_next(patch, parities)
            }));
            even.neighbourhood == odd.neighbourhood
        }
        (SteppingMethod::Sums(even), SteppingMethod::Sums(odd)) => have_same_weights(even, odd, first.states()),
        (SteppingMethod::Cells(even), SteppingMethod::Cells(odd)) => even.neighbourhood() == odd.neighbourhood(),
        (SteppingMethod::Wide(even), SteppingMethod::Wide(odd)) => {
            even.reach() == odd.reach() && even.state_beyond_edges() == odd.state_beyond_edges()
        }
        _ => false,
    };
    if !is_alike || first.repetition() != second.repetition() || first.lattice() != second.lattice() {
        return Err(RuleFault::invalid("alternates rules that differ in their family, neighbourhood or range"));
    }
    Ok(Arc::new(Alternating { turns, patches }))
}

fn have_same_weights(one: &dyn SumRule, other: &dyn SumRule, states: CellStates) -> bool {
    let [across, down] = one.reach();
    one.reach() == other.reach()
        && (-down..=down).all(|y| (-across..=across).all(|x| one.weight(x, y) == other.weight(x, y)))
        && (0..=states.last()).all(|state| one.state_weight(state) == other.state_weight(state))
}

impl Alternating {
    /// The rule that steps from such a generation.
    pub fn turn(&self, is_odd_generation: bool) -> &Rule {
        &self.turns[usize::from(is_odd_generation)]
    }

    fn sums(&self, is_odd_generation: bool) -> &dyn SumRule {
        match self.turn(is_odd_generation).stepping() {
            SteppingMethod::Sums(sums) => sums,
            _ => unreachable!("it is a rule of sums only if both of its turns are"),
        }
    }

    fn wide(&self, is_odd_generation: bool) -> Option<&dyn WideRule> {
        if let SteppingMethod::Wide(wide) = self.turn(is_odd_generation).stepping() { Some(wide) } else { None }
    }
}

impl fmt::Display for Alternating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}|{}", self.turns[0], self.turns[1])
    }
}

impl RuleFamily for Alternating {
    fn states(&self) -> CellStates {
        self.turns[0].states()
    }

    fn lattice(&self) -> Lattice {
        self.turns[0].lattice()
    }

    /// A rule of cells knows nothing of generations, so two of them make a wide rule.
    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        match (&self.patches, self.turns[0].stepping()) {
            (Some(patches), _) => SteppingMethod::Patches(patches),
            (None, SteppingMethod::Sums(_)) => SteppingMethod::Sums(self),
            (None, _) => SteppingMethod::Wide(self),
        }
    }

    fn repetition(&self) -> Repetition {
        self.turns[0].repetition()
    }

    fn alternates(&self) -> bool {
        true
    }

    fn palette(&self) -> Option<&RulePalette> {
        self.turns[0].palette()
    }

    fn is_reversible(&self) -> bool {
        self.turns.iter().all(|turn| turn.family.is_reversible())
    }

    /// Going back from an even generation undoes the second rule's step.
    fn reversed(&self) -> Option<Arc<dyn RuleFamily>> {
        family([self.turns[1].reversed()?, self.turns[0].reversed()?]).ok()
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        let nearest = self.turns[1].family.nearest_edges(self.turns[0].family.nearest_edges(edges));
        let is_wide = matches!(self.stepping(edges), SteppingMethod::Wide(_));
        if is_wide { nearest.plane_or_torus() } else { nearest }
    }

    fn objection_to_edges(&self, edges: Edges) -> Option<&'static str> {
        let of_turns = self.turns.iter().find_map(|rule| rule.family.objection_to_edges(edges));
        of_turns.or((self.nearest_edges(edges).surface() != edges.surface()).then_some(NEEDS_PLAIN_TORUS))
    }
}

impl SumRule for Alternating {
    fn reach(&self) -> [i32; 2] {
        self.sums(false).reach()
    }

    fn weight(&self, x: i32, y: i32) -> i32 {
        self.sums(false).weight(x, y)
    }

    fn is_triangular(&self) -> bool {
        self.sums(false).is_triangular()
    }

    fn state_weight(&self, state: u8) -> i32 {
        self.sums(false).state_weight(state)
    }

    fn stored_ranges(&self, from_odd_generation: bool) -> [SumRanges; 2] {
        self.sums(from_odd_generation).stored_ranges(from_odd_generation)
    }

    fn strobes(&self) -> bool {
        false
    }

    fn fills_empty_space(&self) -> bool {
        false
    }

    fn count(&self, state: u8, sum: i32, is_odd_generation: bool) -> i32 {
        self.sums(is_odd_generation).count(state, sum, is_odd_generation)
    }

    fn reason(&self, state: u8, sum: i32, is_odd_generation: bool) -> String {
        self.sums(is_odd_generation).reason(state, sum, is_odd_generation)
    }
}

impl WideRule for Alternating {
    fn reach(&self) -> [i32; 2] {
        self.wide(false).map_or([1, 1], WideRule::reach)
    }

    fn step(&self, run: SurroundedRun<'_>, next: &mut [u8]) {
        match self.turn(run.parities.is_odd_generation).stepping() {
            SteppingMethod::Wide(wide) => wide.step(run, next),
            SteppingMethod::Cells(cells) => {
                for (index, next) in next.iter_mut().enumerate() {
                    *next = cells.next(run.cell(index).around());
                }
            }
            _ => unreachable!("it is a wide rule only if its turns are wide, or of cells"),
        }
    }

    fn count(&self, run: SurroundedRun<'_>) -> Option<i32> {
        self.wide(run.parities.is_odd_generation)?.count(run)
    }

    fn state_beyond_edges(&self) -> u8 {
        self.wide(false).map_or(0, WideRule::state_beyond_edges)
    }
}
