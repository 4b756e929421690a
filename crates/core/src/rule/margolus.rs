//! Margolus rules: the grid is cut into blocks of 2 x 2, and a table replaces each. On odd generations the cuts lie one
//! cell further right and down.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::error::RuleFault;
use super::family::{CellSituation, NEEDS_EVEN_TORUS, RuleFamily, nearest_even_edges};
use super::permutation::{self, Table16};
use super::{
    CellStates, Edges, Neighbourhood, NeighbourhoodBits, NeighbourhoodStates, Parities, PatchRule, Repetition,
    RulePalette, SteppingMethod, SurroundedRun, WideRule,
};

const FULL: u8 = 15;
const WALL_COLOUR: u32 = 0x8a93a6;
const PARTICLE_COLOUR: u32 = 0xffc857;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Margolus {
    /// A block's number is top left 1, top right 2, bottom left 4 and bottom right 8.
    pub replacements: Table16,
    /// With more than two, a block that holds a state above 1 never changes.
    pub state_count: u16,
}

impl Margolus {
    /// Whether empty blocks fill, and full ones empty.
    pub fn flashes(&self) -> bool {
        self.replacements[0] == FULL
    }
}

/// Such as `M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15`, with `/3` after it for a third state.
impl fmt::Display for Margolus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "M{}", permutation::spelled(self.replacements))?;
        if self.state_count > 2 { write!(formatter, "/{}", self.state_count) } else { Ok(()) }
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let upper = body.to_ascii_uppercase();
    let list = upper.strip_prefix("MS,D").or(upper.strip_prefix('M'));
    let list = list.filter(|list| list.starts_with(|first: char| first.is_ascii_digit()) && list.contains([',', ';']));
    let list = list.ok_or(RuleFault::Unknown)?;
    let (list, count) = list.split_once('/').unwrap_or((list, "2"));
    let state_count = count.parse().ok().filter(|count| (2..=256).contains(count)).ok_or(RuleFault::BadStates)?;
    let rule = Margolus { replacements: permutation::parse(list, "M")?, state_count };
    match rule.replacements {
        [0, ..] => {}
        [FULL, .., 0] if state_count == 2 => {}
        [FULL, .., 0] => return Err(RuleFault::invalid("flashes, which only works with two states")),
        _ => return Err(RuleFault::invalid("must keep an empty block empty, or else swap the empty and the full one")),
    }
    Ok(Arc::new(MargolusFamily::new(rule, TimeDirection::Forward)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TimeDirection {
    Forward,
    /// Each step is on the blocks of the generation before.
    Backward,
}

struct MargolusFamily {
    rule: Margolus,
    direction: TimeDirection,
    patches: PatchRule,
    palette: RulePalette,
}

/// The block that a cell is in.
struct Block {
    /// In reading order.
    states: [u8; 4],
    /// The cell's own place among them.
    corner: usize,
}

impl Block {
    fn of(around: NeighbourhoodStates, parities: Parities, direction: TimeDirection) -> Self {
        let is_shifted = parities.is_odd_generation != (direction == TimeDirection::Backward);
        let column = usize::from(parities.is_odd_column != is_shifted);
        let row = usize::from(parities.is_odd_row != is_shifted);
        let first = 4 - 3 * row - column;
        Self { states: [0, 1, 3, 4].map(|step| around[first + step]), corner: 2 * row + column }
    }

    fn has_wall(&self) -> bool {
        self.states.iter().any(|&state| state > 1)
    }

    /// Of one without a wall.
    fn number(&self) -> u8 {
        self.states.iter().rev().fold(0, |number, &state| 2 * number + state)
    }

    fn next_state(&self, replacements: &Table16) -> u8 {
        if self.has_wall() {
            self.states[self.corner]
        } else {
            replacements[usize::from(self.number())] >> self.corner & 1
        }
    }
}

impl MargolusFamily {
    fn new(rule: Margolus, direction: TimeDirection) -> Self {
        let is_alive_next = |patch: NeighbourhoodBits, parities| {
            let around = std::array::from_fn(|place| (patch >> (8 - place) & 1) as u8);
            Block::of(around, parities, direction).next_state(&rule.replacements) == 1
        };
        let walls = (2..rule.state_count).map(|_| (WALL_COLOUR, "wall".to_owned()));
        let states = [(0, "empty".to_owned()), (PARTICLE_COLOUR, "alive".to_owned())].into_iter().chain(walls);
        let patches = PatchRule::repeating(Neighbourhood::Moore, &is_alive_next);
        Self { patches, palette: RulePalette::of(states), rule, direction }
    }
}

impl fmt::Display for MargolusFamily {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.rule, if self.direction == TimeDirection::Backward { " backwards" } else { "" })
    }
}

impl RuleFamily for MargolusFamily {
    fn states(&self) -> CellStates {
        CellStates::table(self.rule.state_count)
    }

    fn stepping(&self, _edges: Edges) -> SteppingMethod<'_> {
        if self.rule.state_count == 2 { SteppingMethod::Patches(&self.patches) } else { SteppingMethod::Wide(self) }
    }

    fn repetition(&self) -> Repetition {
        Repetition::Blocks
    }

    fn alternates(&self) -> bool {
        true
    }

    fn definition(&self) -> Option<&dyn Any> {
        Some(&self.rule)
    }

    fn palette(&self) -> Option<&RulePalette> {
        (self.rule.state_count > 2).then_some(&self.palette)
    }

    fn reason(&self, cell: CellSituation) -> Option<String> {
        let block = Block::of(cell.around, cell.parities, self.direction);
        if block.has_wall() {
            return Some("Its block holds a wall, and so never changes".to_owned());
        }
        let place = ["top left", "top right", "bottom left", "bottom right"][block.corner];
        // Where the background flashes, the screen shows the cells that differ from it.
        let is_inverted = self.rule.flashes() && cell.parities.is_odd_generation;
        let number = block.number() ^ if is_inverted { FULL } else { 0 };
        let replacement = self.rule.replacements[usize::from(number)];
        let outcome = match (self.rule.flashes(), cell.next_state) {
            (true, 0) => "the background flashes, so it will be blank",
            (true, _) => "the background flashes, so it will be shown",
            (false, 0) => "it will be empty",
            (false, _) => "it will be alive",
        };
        let change = if replacement == number { "stays".to_owned() } else { format!("becomes block {replacement}") };
        Some(format!("The {place} of block {number}, which {change}: {outcome}"))
    }

    fn is_reversible(&self) -> bool {
        permutation::inverse(self.rule.replacements).is_some()
    }

    fn reversed(&self) -> Option<Arc<dyn RuleFamily>> {
        let rule = Margolus { replacements: permutation::inverse(self.rule.replacements)?, ..self.rule };
        Some(Arc::new(Self::new(rule, TimeDirection::Backward)))
    }

    fn nearest_edges(&self, edges: Edges) -> Edges {
        nearest_even_edges(if self.rule.state_count == 2 { edges } else { edges.plane_or_torus() })
    }

    fn objection_to_edges(&self, _edges: Edges) -> Option<&'static str> {
        Some(if self.rule.state_count == 2 {
            NEEDS_EVEN_TORUS
        } else {
            "walls go only with :P, and an unshifted :T with even sides"
        })
    }
}

/// For a rule with walls.
impl WideRule for MargolusFamily {
    fn reach(&self) -> [i32; 2] {
        [1, 1]
    }

    fn step(&self, run: SurroundedRun<'_>, next: &mut [u8]) {
        for (index, next) in next.iter_mut().enumerate() {
            let cell = run.cell(index);
            *next = Block::of(cell.around(), cell.parities, self.direction).next_state(&self.rule.replacements);
        }
    }
}
