//! Runs parts of a world each by itself, to see whether they make any difference to each other.

use crate::clock::Instant;
use rustc_hash::FxHashSet;

use super::cell_list::{Coordinate, cell_from};
use super::finder::Found;
use super::limits::Stop;
use super::physics::Physics;
use super::runner::Runner;
use crate::engine::Universe;
use crate::geometry::Point;

/// The most stepping between two pauses.
const NANOSECONDS_AT_ONCE: usize = 160_000;

/// Cells measured from a place.
pub(super) type Part = (Point, Vec<Coordinate>);

impl From<&Found> for Part {
    fn from(object: &Found) -> Self {
        (object.first_cell, object.shape.cells.clone())
    }
}

pub(super) struct Forecast {
    pub parts: Vec<Part>,
    physics: Physics,
    time: u32,
}

impl Forecast {
    pub(super) fn new(parts: Vec<Part>, universe: &Universe) -> Self {
        Self { parts, physics: Physics::new(universe.rule(), universe.generation()), time: 0 }
    }

    /// Steps the parts and their world. Gives how many other cells the world then has, or `None` if a part's are
    /// missing or are another part's too.
    pub(super) async fn step(&mut self, universe: &mut Universe, runner: &mut Runner) -> Result<Option<usize>, Stop> {
        let population = runner.advance(universe, 1).await?;
        let (mut seen, mut is_all_there) = (FxHashSet::default(), true);
        let (mut start, mut since_pause) = (Instant::now(), 0);
        for (place, cells) in &mut self.parts {
            *cells = self.physics.step(cells, self.time);
            let mut points = cells.iter().map(|&cell| cell_from(*place, cell));
            is_all_there =
                is_all_there && points.all(|(cell, state)| universe.state(cell) == state && seen.insert(cell));
            since_pause += cells.len() * self.physics.step_nanoseconds;
            if since_pause >= NANOSECONDS_AT_ONCE {
                runner.charge(start).await?;
                (start, since_pause) = (Instant::now(), 0);
            }
        }
        self.time += 1;
        runner.charge(start).await?;
        Ok(is_all_there.then(|| population - seen.len()))
    }

    /// Whether, in each of so many generations, the world is just its parts.
    pub(super) async fn holds_for(&mut self, generations: u32, universe: &mut Universe, runner: &mut Runner) -> bool {
        for _ in 0..generations {
            if self.step(universe, runner).await != Ok(Some(0)) {
                return false;
            }
        }
        true
    }
}
