//! What each cell of an area will do next.

use super::input::WALL;
use super::reason::reason;
use crate::engine::{Frame, Raster, Universe};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::rule::{Edges, Patch, Rule, States};

const LARGEST_AREA: i128 = 1 << 22;

/// Under B0, "alive" is what is stored and shown: a cell that differs from the background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// The live cells among those that the rule counts.
    pub neighbours: u8,
    pub is_alive: bool,
    pub is_alive_next: bool,
    pub state: u8,
    /// False beyond the edges of a bounded world.
    pub is_in_world: bool,
    pub(super) patch: Patch,
    pub(super) is_beside_wall: bool,
    pub(super) is_odd_generation: bool,
}

impl Explanation {
    /// Such as `1 neighbour: dies of underpopulation`. The rule is the one that the world had.
    pub(crate) fn reason(&self, rule: &Rule) -> String {
        reason(self, rule)
    }
}

/// Row by row. An area of more than four million cells gives nothing.
pub(crate) fn explain(universe: &Universe, area: Rect) -> Vec<Explanation> {
    let is_sound = |side: i128| (1..=LARGEST_AREA).contains(&side);
    if !is_sound(area.width) || !is_sound(area.height) || !is_sound(area.width * area.height) {
        return Vec::new();
    }
    let (width, height) = (area.width as usize, area.height as usize);
    let mut explanations = vec![Explanation::default(); width * height];
    if area.x.unsigned_abs().max(area.y.unsigned_abs()) > 2 * COORDINATE_LIMIT.unsigned_abs() {
        return explanations;
    }
    let (rule, is_odd_generation) = (universe.rule(), universe.generation() % 2 == 1);
    let (states, world, neighbours) = (rule.states(), rule.edges().area(), rule.neighbourhood().neighbours());
    let seen = states_seen_in(universe, area.grown(1), |edges, place| {
        edges.area().grown(1).contains(place).then(|| edges.cell_seen_at(place))?
    });
    let lives: [bool; 512] = std::array::from_fn(|patch| rule.is_stored_next(patch as Patch, is_odd_generation));
    for (index, explanation) in explanations.iter_mut().enumerate() {
        let (column, row) = (index % width, index / width);
        if !world.contains(area.corner() + Point::new(column as i128, row as i128)) {
            continue;
        }
        let around: [u8; 9] = std::array::from_fn(|near| seen[(row + near / 3) * (width + 2) + column + near % 3]);
        let patch_of = |marks: [bool; 9]| marks.into_iter().fold(0, |patch, mark| patch << 1 | Patch::from(mark));
        let (patch, walls) =
            (patch_of(around.map(|near| states.is_alive(near))), patch_of(around.map(|near| near == WALL)));
        let (state, is_alive) = (around[4], states.is_alive(around[4]));
        let is_beside_wall = states == States::History && walls & neighbours != 0;
        let may_live = match states {
            States::History => state != WALL && !(is_alive && is_beside_wall),
            _ => state <= 1,
        };
        *explanation = Explanation {
            neighbours: (patch & neighbours).count_ones() as u8,
            is_alive,
            is_alive_next: may_live && lives[usize::from(patch)],
            state,
            is_in_world: true,
            patch,
            is_beside_wall,
            is_odd_generation,
        };
    }
    explanations
}

/// The states of a small area, row by row. `seen_at` gives the cell that shows at a place beyond joined edges.
pub(super) fn states_seen_in(universe: &Universe, area: Rect, seen_at: fn(Edges, Point) -> Option<Point>) -> Vec<u8> {
    let (mut raster, edges) = (Raster::default(), universe.rule().edges());
    universe.sample(Frame::of_cells(area), &mut raster);
    let (mut states, world) = (raster.values().to_vec(), edges.area());
    if !world.encloses(area) {
        for (y, row) in (area.y..).zip(states.chunks_exact_mut(area.width as usize)) {
            for (x, state) in (area.x..).zip(row).filter(|&(x, _)| !world.contains(Point::new(x, y))) {
                let cell = edges.wraps().then(|| seen_at(edges, Point::new(x, y))).flatten();
                *state = cell.map_or(0, |cell| universe.state(cell));
            }
        }
    }
    states
}
