//! Runs parts of a world each by itself, to see whether they make any difference to each other.

use lifescope_core::clock::Instant;
use lifescope_core::engine::Universe;
use lifescope_core::geometry::Point;
use rustc_hash::FxHashSet;

use crate::common::cell_list::{PackedCell, cell_from};
use crate::common::finder::PlacedObject;
use crate::common::limits::Stop;
use crate::common::list_stepper::ListStepper;
use crate::common::runner::EngineRunner;

/// The most stepping between two pauses.
const NANOSECONDS_AT_ONCE: usize = 160_000;

/// Cells measured from a place.
pub(crate) struct IsolatedPart {
    pub origin: Point,
    pub cells: Vec<PackedCell>,
}

impl From<&PlacedObject> for IsolatedPart {
    fn from(object: &PlacedObject) -> Self {
        Self { origin: object.origin, cells: object.shape.cells.clone() }
    }
}

pub(crate) struct IsolatedRun {
    pub parts: Vec<IsolatedPart>,
    pub stepper: ListStepper,
    time: u32,
}

impl IsolatedRun {
    pub(crate) fn new(parts: Vec<IsolatedPart>, universe: &Universe) -> Self {
        Self { parts, stepper: ListStepper::new(universe.rule(), universe.generation()), time: 0 }
    }

    /// Steps the parts and their world. Gives how many other cells the world then has, or `None` if a part's are
    /// missing or are another part's too.
    pub(crate) async fn step(
        &mut self,
        universe: &mut Universe,
        runner: &mut EngineRunner,
    ) -> Result<Option<usize>, Stop> {
        let population = runner.advance(universe, 1).await?;
        let mut seen = FxHashSet::default();
        let mut is_all_there = true;
        let mut start = Instant::now();
        let mut since_pause = 0;
        for IsolatedPart { origin, cells } in &mut self.parts {
            *cells = self.stepper.step(cells, self.time);
            let mut points = cells.iter().map(|&cell| cell_from(*origin, cell));
            is_all_there =
                is_all_there && points.all(|(cell, state)| universe.state(cell) == state && seen.insert(cell));
            since_pause += cells.len() * self.stepper.step_nanoseconds;
            if since_pause >= NANOSECONDS_AT_ONCE {
                runner.charge(start).await?;
                start = Instant::now();
                since_pause = 0;
            }
        }
        self.time += 1;
        runner.charge(start).await?;
        Ok(is_all_there.then(|| population - seen.len()))
    }

    /// Whether, in each of so many generations, the world is just its parts.
    pub(crate) async fn holds_for(
        &mut self,
        generations: u32,
        universe: &mut Universe,
        runner: &mut EngineRunner,
    ) -> bool {
        for _ in 0..generations {
            if self.step(universe, runner).await != Ok(Some(0)) {
                return false;
            }
        }
        true
    }
}
