//! Holds analysis to known answers, and to the engine.

mod activity;
mod census;
mod explain;
mod families;
mod identify;
mod messages;
mod other_rules;
mod outcomes;
mod parts;
mod pointer;
mod presets;
mod proofs;
mod search;
mod snapping;

use lifescope_core::engine::memory::DEFAULT_LIMIT;
use lifescope_core::engine::{Cells, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::library;
use lifescope_core::rule::Rule;
use lifescope_core::task;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::common::limits::{AnalysisLimits, Stop};
use super::common::{budget, finder, input, seams};
use super::*;

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const BLINKER: &str = "3o!";
const QUEEN_BEE_SHUTTLE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";

/// Pieces, as RLE or apgcodes, each with the place of its corner. What passes a join comes back at the other side.
fn world(rule: &str, pieces: &[(&str, i128, i128)]) -> Pattern {
    let rule: Rule = rule.parse().unwrap();
    let cells = pieces.iter().flat_map(|&(text, x, y)| {
        let cells: Vec<Point> = Pattern::read(text.as_bytes()).unwrap().live_cells().collect();
        cells.into_iter().map(move |cell| cell + Point::new(x, y))
    });
    let cells = cells.filter_map(|cell| Some((seams::fold(rule.edges(), cell)?, 1)));
    Pattern { cells: Cells::from_states(rule.states().planes(), cells).unwrap(), rule, ..Pattern::default() }
}

fn life(text: &str) -> Pattern {
    world("B3/S23", &[(text, 0, 0)])
}

fn preset(slug: &str) -> Pattern {
    library::find(slug).unwrap().pattern.clone()
}

fn beside(pattern: &Pattern, other: &Pattern, x: i128, y: i128) -> Pattern {
    let mut both = pattern.clone();
    both.cells.paint(&other.cells.moved(Point::new(x, y)).unwrap(), lifescope_core::engine::BlendMode::Over).unwrap();
    both
}

fn later(pattern: &Pattern, generations: u128) -> Pattern {
    let mut universe = pattern.to_universe().unwrap();
    universe.advance(generations).unwrap();
    Pattern::from(&universe)
}

fn places(area: Rect) -> impl Iterator<Item = Point> {
    (0..area.width * area.height).map(move |index| area.corner() + Point::new(index % area.width, index / area.width))
}

/// About the origin, in all of the rule's states.
fn soup(rule: &str, side: i128, seed: u64) -> Pattern {
    let (rule, mut random) = (rule.parse::<Rule>().unwrap(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut state = || if random.random_bool(0.3) { 1 } else { random.random_range(0..=rule.states().last()) / 2 * 2 };
    let cells: Vec<_> = places(Rect::centred(side, side)).map(|cell| (cell, state())).collect();
    let cells = cells.into_iter().filter(|&(cell, state)| state != 0 && rule.edges().area().contains(cell));
    Pattern { cells: Cells::from_states(rule.states().planes(), cells).unwrap(), rule, ..Pattern::default() }
}

/// What can be checked of an answer just by running the pattern.
fn holds_on_the_engine(kind: Kind, start: &Pattern) -> bool {
    let cells = |generation: u128| later(start, generation - start.generation).cells;
    let after = |period: u32| later(start, period.into()).cells;
    let population = |generation| input::count(&cells(generation));
    match kind {
        Kind::StillLife => after(1) == start.cells,
        Kind::Oscillator { period } => after(period) == start.cells && after(1) != start.cells,
        Kind::Spaceship { period, dx, dy } => after(period) == start.cells.moved(Point::new(dx, dy)).unwrap(),
        Kind::Gun { period } | Kind::Puffer { period, .. } | Kind::Rake { period, .. } => {
            let [first, second, third] = [40, 80, 120].map(|periods| input::count(&after(periods * period)));
            first < second && second - first == third - second
        }
        Kind::Settles { generation } => population(generation) == population(generation + 5040),
        Kind::Dies { generation } => population(generation) == 0 && population(generation - 1) > 0,
        Kind::Unknown { .. } => true,
    }
}

/// Through a [`task::Task`], as the window does.
fn identified(pattern: &Pattern) -> Identity {
    task::Task::new(super::identify(pattern.clone(), DEFAULT_LIMIT)).work_until(None).unwrap().unwrap()
}

fn counted(pattern: &Pattern) -> Census {
    task::Task::new(super::census(pattern.clone(), DEFAULT_LIMIT)).work_until(None).unwrap().unwrap()
}

fn settled(pattern: &Pattern) -> Option<u128> {
    let (world, ending) = task::finish(run_until_settled(pattern.clone(), DEFAULT_LIMIT)).unwrap();
    (ending == SettlingResult::Settled).then_some(world.generation)
}
