//! Cyclic rules: a cell goes on to the next state, and from the last to 0, when enough neighbours are in that state.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::error::{RuleFault, is_number};
use super::family::{CellSituation, NEEDS_PLAIN_TORUS, RuleFamily};
use super::{CellStates, Edges, Neighbourhood, RulePalette, SteppingMethod, SurroundedRun, WideRule, fields};
use crate::count::counted;

/// No cell is in this state, so nothing beyond a dead edge counts, even as state 0.
const NO_STATE: u8 = u8::MAX;
/// The cells that are counted at once, in arrays that the compiler makes vectors of.
const LANES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cyclic {
    pub range: i32,
    pub threshold: i32,
    pub state_count: u16,
    /// A square, or von Neumann's diamond.
    pub neighbourhood: Neighbourhood,
    /// Greenberg and Hastings: every state but 0 goes on, whatever its neighbours.
    pub is_excitable: bool,
}

impl Cyclic {
    pub const LONGEST_RANGE: i32 = 10;
    pub const MOST_STATES: u16 = NO_STATE as u16;

    fn offsets(&self) -> impl Iterator<Item = (i32, i32)> {
        let range = self.range;
        let square = (-range..=range).flat_map(move |y| (-range..=range).map(move |x| (x, y)));
        let is_diamond = self.neighbourhood == Neighbourhood::VonNeumann;
        square.filter(move |&(x, y)| (x, y) != (0, 0) && (!is_diamond || x.abs() + y.abs() <= range))
    }

    pub fn neighbour_count(&self) -> i32 {
        self.offsets().count() as i32
    }

    #[inline(always)]
    fn successor(&self, state: u8) -> u8 {
        if state == (self.state_count - 1) as u8 { 0 } else { state.wrapping_add(1) }
    }
}

impl fmt::Display for Cyclic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, threshold, state_count, .. } = self;
        let letter = if self.neighbourhood == Neighbourhood::VonNeumann { 'N' } else { 'M' };
        write!(
            formatter,
            "R{range}/T{threshold}/C{state_count}/N{letter}{}",
            if self.is_excitable { "/GH" } else { "" }
        )
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let upper = body.to_ascii_uppercase();
    let (first, _) = upper.split_once("/T").ok_or(RuleFault::Unknown)?;
    first.strip_prefix('R').filter(|range| is_number(range)).ok_or(RuleFault::Unknown)?;
    let mut rule =
        Cyclic { range: 1, threshold: 1, state_count: 0, neighbourhood: Neighbourhood::Moore, is_excitable: false };
    for field in upper.split('/').filter(|field| !field.is_empty()) {
        match fields::split_key(field) {
            (key @ "R", value) => rule.range = fields::number(key, value, 1..=Cyclic::LONGEST_RANGE)?,
            (key @ "T", value) => rule.threshold = fields::number(key, value, 1..=1000)?,
            (key @ "C", value) => rule.state_count = fields::number(key, value, 2..=Cyclic::MOST_STATES.into())? as u16,
            ("NM", "") => rule.neighbourhood = Neighbourhood::Moore,
            ("NN", "") => rule.neighbourhood = Neighbourhood::VonNeumann,
            ("GH", "") => rule.is_excitable = true,
            _ => return Err(fields::out_of_place(field, "R2/T5/C3/NN")),
        }
    }
    if rule.state_count == 0 {
        return Err(RuleFault::invalid("needs its number of states after C, as in R2/T5/C3/NN"));
    }
    let offsets = rule.offsets().collect();
    Ok(Arc::new(CyclicFamily { palette: RulePalette::wheel(rule.state_count), offsets, rule }))
}

struct CyclicFamily {
    rule: Cyclic,
    offsets: Vec<(i32, i32)>,
    palette: RulePalette,
}

impl fmt::Display for CyclicFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(formatter)
    }
}

impl RuleFamily for CyclicFamily {
    fn states(&self) -> CellStates {
        CellStates::table(self.rule.state_count)
    }

    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        SteppingMethod::Wide(self)
    }

    fn definition(&self) -> Option<&dyn Any> {
        Some(&self.rule)
    }

    fn palette(&self) -> Option<&RulePalette> {
        (self.rule.state_count > 2).then_some(&self.palette)
    }

    fn reason(&self, cell: CellSituation) -> Option<String> {
        let own = cell.around[4];
        let successor = self.rule.successor(own);
        if self.rule.is_excitable && own != 0 {
            return Some(format!("State {own} goes on to {successor}, whatever its neighbours"));
        }
        let outcome = if cell.next_state == own { "stays" } else { "joins them" };
        let neighbours = counted(cell.sum, "neighbour");
        Some(format!(
            "{neighbours} in state {successor}, where it takes {}: state {own} {outcome}",
            self.rule.threshold
        ))
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        edges.plane_or_torus()
    }

    fn objection_to_edges(&self, _edges: Edges) -> Option<&'static str> {
        Some(NEEDS_PLAIN_TORUS)
    }
}

impl CyclicFamily {
    /// Steps `N` cells from the one at `first` on. `steps` lead from the first cell's window to its neighbours.
    #[inline(always)]
    fn step_lanes<const N: usize>(&self, run: &SurroundedRun<'_>, steps: &[usize], first: usize) -> [u8; N] {
        let own: [u8; N] = run.neighbours(0, 0)[first..].as_chunks().0[0];
        let wanted = own.map(|state| self.rule.successor(state));
        let mut counts = [0_u16; N];
        // Bytes are twice as quick to count in, and hold this many.
        for steps in steps.chunks(u8::MAX.into()) {
            let mut part = [0_u8; N];
            for &step in steps {
                let states = &run.states[first + step..][..N];
                for lane in 0..N {
                    part[lane] += u8::from(states[lane] == wanted[lane]);
                }
            }
            for lane in 0..N {
                counts[lane] += u16::from(part[lane]);
            }
        }
        let mut next = own;
        for lane in 0..N {
            let goes_on = (counts[lane] >= self.rule.threshold as u16) | (self.rule.is_excitable & (own[lane] != 0));
            next[lane] = if goes_on { wanted[lane] } else { own[lane] };
        }
        next
    }
}

impl WideRule for CyclicFamily {
    fn reach(&self) -> [i32; 2] {
        [self.rule.range; 2]
    }

    fn step(&self, run: SurroundedRun<'_>, next: &mut [u8]) {
        let steps = Vec::from_iter(self.offsets.iter().map(|&(x, y)| run.index_of(x, y)));
        let (blocks, rest) = next.as_chunks_mut::<LANES>();
        for (number, block) in blocks.iter_mut().enumerate() {
            *block = self.step_lanes(&run, &steps, number * LANES);
        }
        for (index, next) in (blocks.len() * LANES..).zip(rest) {
            [*next] = self.step_lanes(&run, &steps, index);
        }
    }

    fn count(&self, run: SurroundedRun<'_>) -> Option<i32> {
        let wanted = self.rule.successor(run.neighbours(0, 0)[0]);
        Some(self.offsets.iter().filter(|&&(x, y)| run.neighbours(x, y)[0] == wanted).count() as i32)
    }

    fn state_beyond_edges(&self) -> u8 {
        NO_STATE
    }

    fn is_isotropic(&self) -> bool {
        true
    }
}
