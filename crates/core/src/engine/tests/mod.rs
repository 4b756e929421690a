//! Holds both engines, on every kernel that this processor has, to a cell-by-cell reference.

mod agreement;
mod circuits;
mod drift;
mod edits;
mod engine_choice;
mod families;
mod larger;
mod limits;
mod messages;
mod periodic;
mod raster;
mod reference;
mod sleep;
mod small_worlds;
mod tables;
mod threads;

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub(super) use self::circuits::rules_of_every_circuit_size;
use self::reference::ReferenceStepper;
use super::*;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

type Random = Xoshiro256PlusPlus;
/// Every cell that is not in state 0.
type CellMap = BTreeMap<Point, u8>;

const GLIDER: [(i128, i128); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

fn tree(plain: &CellMap, rule: &Rule) -> Cells {
    Cells::from_states(rule.states().planes(), plain.clone()).unwrap()
}

fn live(coordinates: &[(i128, i128)]) -> CellMap {
    coordinates.iter().map(|&(x, y)| (Point::new(x, y), 1)).collect()
}

fn soup(random: &mut Random, area: Rect, density: f64) -> CellMap {
    let all = (0..area.width * area.height).map(|i| area.corner() + Point::new(i % area.width, i / area.width));
    all.filter(|_| random.random_bool(density)).map(|cell| (cell, 1)).collect()
}

fn world(rule: &Rule, plain: &CellMap, engine: Option<Engine>) -> Universe {
    let mut universe = Universe::with_cells(rule.clone(), 0, &tree(plain, rule)).unwrap();
    universe.force_engine(engine).unwrap();
    universe
}
