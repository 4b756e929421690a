//! What each cell of an area will do next.

pub(crate) mod reason;

use lifescope_core::engine::{Universe, WideWindow, row_to_fill, sums_in};
use lifescope_core::geometry::{COORDINATE_LIMIT, Point, Rect};
use lifescope_core::rule::life_like::LifeLike;
use lifescope_core::rule::{
    Alternating, CellStates, Edges, NeighbourhoodStates, Parities, PatchRule, Rule, SteppingMethod, patch_of,
};
use serde::{Deserialize, Serialize};

use self::reason::reason;
use crate::common::input::WALL;
use crate::common::seams::states_seen_in;

const LARGEST_AREA: i128 = 1 << 22;

/// Under B0, "alive" is what is stored and shown: a cell that differs from the background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellExplanation {
    /// The count that the rule goes by. `None` if it goes by states.
    pub neighbours: Option<i32>,
    pub state: u8,
    pub next_state: u8,
    /// False beyond the edges of a bounded world.
    pub is_in_world: bool,
    pub around: NeighbourhoodStates,
    /// Under a rule of sums, or a wide one.
    pub sum: i32,
    pub parities: Parities,
}

impl CellExplanation {
    /// Such as `1 neighbour: dies of underpopulation`. The rule is the one that the world had.
    pub fn reason(&self, rule: &Rule) -> String {
        reason(self, rule)
    }
}

/// Row by row. An area of more than four million cells gives nothing.
pub fn explain(universe: &Universe, area: Rect) -> Vec<CellExplanation> {
    let is_sound = |side: i128| (1..=LARGEST_AREA).contains(&side);
    if !is_sound(area.width) || !is_sound(area.height) || !is_sound(area.width * area.height) {
        return Vec::new();
    }
    let (width, height) = (area.width as usize, area.height as usize);
    let mut explanations = vec![CellExplanation::default(); width * height];
    if area.x.unsigned_abs().max(area.y.unsigned_abs()) > 2 * COORDINATE_LIMIT.unsigned_abs() {
        return explanations;
    }
    let rule = universe.rule();
    let is_odd_generation = universe.generation() % 2 == 1;
    let seen_in = |area: Rect| states_seen_in(universe, area, &|place| seen_beyond(rule.edges(), rule.range(), place));
    let states = rule.states();
    let world = rule.edges().area();
    let alignment = rule.alignment();
    let turn = rule.as_family::<Alternating>().map_or(rule, |alternating| alternating.turn(is_odd_generation));
    let goes_by_counts = turn.as_family::<LifeLike>().is_some() || turn.file().is_some();
    let seen = seen_in(area.grown(1));
    let (sums, ranges) = match rule.stepping() {
        SteppingMethod::Sums(sums) => (sums_in(area, (rule, sums), seen_in), sums.stored_ranges(is_odd_generation)),
        _ => Default::default(),
    };
    let wide = if let SteppingMethod::Wide(wide) = rule.stepping() { Some(wide) } else { None };
    let window = wide.map(|wide| WideWindow::new(rule, wide, area, seen_in));
    let mut next_states = vec![0; if wide.is_some() { width * height } else { 0 }];
    if let Some((wide, window)) = wide.zip(window.as_ref()) {
        let next_row = |bounds: Rect| row_to_fill(rule, wide, bounds, is_odd_generation, seen_in);
        let is_running = |_: &Rect| !rule.lacks_edges();
        let only_row =
            wide.fills_whole_rows().then(|| universe.bounds().filter(is_running).map_or(world.end().y, next_row));
        for (row, next) in next_states.chunks_exact_mut(width).enumerate() {
            window.step_row(row, is_odd_generation, only_row, next);
        }
    }
    for (index, explanation) in explanations.iter_mut().enumerate() {
        let (column, row) = (index % width, index / width);
        let cell = area.corner() + Point::new(column as i128, row as i128);
        if !world.contains(cell) {
            continue;
        }
        let around: NeighbourhoodStates =
            std::array::from_fn(|near| seen[(row + near / 3) * (width + 2) + column + near % 3]);
        let state = around[4];
        let parities = alignment.parities(cell, is_odd_generation);
        let mut sum = sums.get(index).copied().unwrap_or(0);
        let (neighbours, next_state) = match rule.stepping() {
            SteppingMethod::Patches(patches) => {
                let (count, next_state) = by_patch(patches, states, around, parities);
                (count.filter(|_| goes_by_counts), next_state)
            }
            SteppingMethod::Wide(wide) => {
                let run = window.as_ref().map(|window| window.row(row, is_odd_generation).cell(column));
                sum = run.and_then(|run| wide.count(run)).unwrap_or(0);
                (None, next_states[index])
            }
            SteppingMethod::Cells(cells) => (None, cells.next(around)),
            SteppingMethod::Sums(sums) => {
                let lives = ranges[usize::from(state != 0)].iter().any(|range| range.contains(&sum));
                (Some(sums.count(state, sum, is_odd_generation)), states.after(state, lives))
            }
        };
        *explanation = CellExplanation { neighbours, state, next_state, is_in_world: true, around, sum, parities };
    }
    explanations
}

fn by_patch(
    rule: &PatchRule,
    states: CellStates,
    around: NeighbourhoodStates,
    parities: Parities,
) -> (Option<i32>, u8) {
    let patch = patch_of(around, |near| states.is_alive(near));
    let neighbours = rule.neighbourhood.neighbours();
    let is_walled = states == CellStates::History && patch_of(around, |near| near == WALL) & neighbours != 0;
    let lives = rule.is_stored_next(patch, parities) && !(is_walled && states.is_alive(around[4]));
    (Some((patch & neighbours).count_ones() as i32), states.after(around[4], lives))
}

/// The cell that a neighbour beyond joined edges stands for. Only a torus goes with a range past 1.
fn seen_beyond(edges: Edges, range: i128, place: Point) -> Option<Point> {
    edges.area().grown(range).contains(place).then(|| edges.cell_seen_at(place))?
}
