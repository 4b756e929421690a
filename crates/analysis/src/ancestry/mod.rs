//! When an object formed, and from which earlier cells.

use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::{LimitError, Pacing, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::task::YieldTimer;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::census::pointer::object_at;
use crate::common::cell_list::{LiveCell, bounds, cell_from};
use crate::common::clusters::within;
use crate::common::input::{plain_rule, plain_state};
use crate::common::list_stepper::ListStepper;
use crate::common::seams::{fold, states_seen_in};
use crate::{Identity, Kind};

/// How far back the earlier cells are traced, in cells of distance.
const REACH: i128 = 48;
/// An object may have been wrecked and made again. So many generations are gone through one by one for that.
const LONGEST_WATCH: u128 = 4096;

/// Where an object came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ancestry {
    pub identity: Identity,
    /// The generation from which it has been there without a break.
    pub generation: u128,
    /// Whether it was put there, and not made by the rule.
    pub was_placed: bool,
    /// Whether it is there as far back as the run is known, and earlier generations may have made it.
    pub may_be_older: bool,
    /// The object's own cells, and then for each earlier generation the live cells that they descend from.
    pub cells: Vec<Vec<Point>>,
}

/// Where an object is at any generation, had it always been alone.
struct ObjectTrajectory {
    generation: u128,
    shift: Point,
    phases: Vec<Vec<LiveCell>>,
}

impl ObjectTrajectory {
    fn cells_at(&self, generation: u128) -> Vec<LiveCell> {
        let elapsed = generation.wrapping_sub(self.generation) as i128;
        let period = self.phases.len() as i128;
        // So far off, it is out of every world.
        let flown = |shift: i128| shift.saturating_mul(elapsed.div_euclid(period)).clamp(-1 << 124, 1 << 124);
        let offset = Point::new(flown(self.shift.x), flown(self.shift.y));
        self.phases[elapsed.rem_euclid(period) as usize].iter().map(|&(cell, state)| (cell + offset, state)).collect()
    }

    /// Whole, and touched by no other cell.
    fn is_in(&self, world: &Universe) -> bool {
        let cells = self.cells_at(world.generation());
        let rule = world.rule();
        let state_at = |cell: Point| {
            let seen = fold(rule.edges(), cell).filter(|cell| cell.is_within_limit());
            seen.map_or(0, |cell| plain_state(rule.states(), world.state(cell)))
        };
        let own = FxHashSet::from_iter(cells.iter().map(|&(cell, _)| cell));
        let is_clear = |cell: Point| own.contains(&cell) || state_at(cell) == 0;
        cells.iter().all(|&(cell, state)| state_at(cell) == state && within(1).all(|step| is_clear(cell + step)))
    }
}

/// `edits` are the worlds from which the run went on, in order, and `present` follows from the last.
/// `None` if there is no object at the cell.
pub async fn ancestry(
    edits: &[Pattern],
    present: &Pattern,
    cell: Point,
    memory: usize,
) -> Result<Option<Ancestry>, LimitError> {
    let area = present.rule.edges().area();
    let Some(object) = object_at(&present.to_universe()?, cell).filter(|object| area.encloses(object.bounds)) else {
        return Ok(None);
    };
    let stepper = ListStepper::new(&plain_rule(&present.rule), present.generation);
    let (origin, mut cells) = stepper.pack_all(&Vec::from_iter(object.cells.states()));
    let mut phases = Vec::new();
    for time in 0..object.identity.kind.period().unwrap_or(1) {
        phases.push(cells.iter().map(|&cell| cell_from(origin, cell)).collect());
        cells = stepper.step(&cells, time);
    }
    let shift =
        if let Kind::Spaceship { dx, dy, .. } = object.identity.kind { Point::new(dx, dy) } else { Point::default() };
    let trajectory = ObjectTrajectory { generation: present.generation, shift, phases };
    let found = |generation: u128, was_placed: bool, cells: Vec<Vec<Point>>| {
        let may_be_older = generation > 0 && edits.first().is_none_or(|first| first.generation == generation);
        Ok(Some(Ancestry { identity: object.identity.clone(), generation, was_placed, may_be_older, cells }))
    };
    let placed_at = |generation: u128| {
        found(generation, true, vec![trajectory.cells_at(generation).into_iter().map(|(cell, _)| cell).collect()])
    };
    let mut end = present.generation;
    for (index, start) in edits.iter().enumerate().rev() {
        let run = UneditedRun { start, memory };
        if index + 1 < edits.len() && !trajectory.is_in(&run.at(end).await?) {
            return placed_at(end);
        }
        if let Some(formed) = run.last_forming(&trajectory, end).await? {
            return found(formed, false, run.ancestors(trajectory.cells_at(formed), formed, &stepper).await?);
        }
        end = start.generation;
    }
    placed_at(end)
}

/// A stretch with no edits.
struct UneditedRun<'a> {
    start: &'a Pattern,
    memory: usize,
}

impl UneditedRun<'_> {
    async fn at(&self, generation: u128) -> Result<Universe, LimitError> {
        let mut world = self.start.to_universe()?;
        world.set_memory_share(self.memory / 4);
        advance_to(&mut world, generation).await?;
        Ok(world)
    }

    /// The object is there at `end`. `None` if it has been from the start.
    async fn last_forming(&self, trajectory: &ObjectTrajectory, end: u128) -> Result<Option<u128>, LimitError> {
        let mut world = self.at(self.start.generation).await?;
        let mut formed = None;
        if !trajectory.is_in(&world) {
            let mut absent_at = world.generation();
            let mut cells_while_absent = self.start.cells.clone();
            let mut present_at = end;
            while absent_at + 1 < present_at {
                world.replace(&cells_while_absent, absent_at);
                advance_to(&mut world, absent_at.midpoint(present_at)).await?;
                if trajectory.is_in(&world) {
                    present_at = world.generation();
                } else {
                    absent_at = world.generation();
                    cells_while_absent = world.cells();
                }
            }
            world.replace(&cells_while_absent, absent_at);
            formed = Some(present_at);
        }
        for generation in (world.generation()..end).take(LONGEST_WATCH as usize) {
            advance_to(&mut world, generation).await?;
            if !trajectory.is_in(&world) {
                formed = Some(generation + 1);
            }
        }
        Ok(formed)
    }

    async fn ancestors(
        &self,
        object: Vec<LiveCell>,
        formed: u128,
        stepper: &ListStepper,
    ) -> Result<Vec<Vec<Point>>, LimitError> {
        let rule = &self.start.rule;
        let Some(area) = bounds(object.iter().copied()) else { return Ok(Vec::new()) };
        let depth = ((REACH / rule.range()).max(1) as u128).min(formed - self.start.generation);
        let mut world = self.at(formed - depth).await?;
        let mut alive = Vec::new();
        for back in (1..=depth).rev() {
            advance_to(&mut world, formed - back).await?;
            let view = area.grown(back as i128 * rule.range());
            let states = (0..).zip(states_seen_in(&world, view, &|place| fold(rule.edges(), place)));
            let live = states.filter(|&(_, state)| plain_state(rule.states(), state) != 0);
            alive.push(FxHashSet::from_iter(
                live.map(|(index, _)| view.corner() + Point::new(index % view.width, index / view.width)),
            ));
        }
        let mut all = vec![Vec::from_iter(object.into_iter().map(|(cell, _)| cell))];
        let mut pace = YieldTimer::default();
        for mut alive in alive.into_iter().rev() {
            // A cell also takes part by keeping the places beside an ancestor empty.
            let around = |&cell: &Point| stepper.neighbours().map(move |step| cell + step);
            let places = FxHashSet::from_iter(all[all.len() - 1].iter().flat_map(around));
            let mut parents = Vec::new();
            for place in &places {
                parents.extend(around(place).filter_map(|cell| alive.take(&cell)));
                pace.spend(4 * stepper.step_nanoseconds).await;
            }
            all.push(parents);
        }
        let folded = |cells: Vec<Point>| cells.into_iter().filter_map(|cell| fold(rule.edges(), cell)).collect();
        Ok(all.into_iter().map(folded).collect())
    }
}

async fn advance_to(world: &mut Universe, generation: u128) -> Result<(), LimitError> {
    let mut pace = YieldTimer::default();
    while world.generation() < generation {
        let start = Instant::now();
        world.advance_until(generation - world.generation(), Some(start + Duration::from_millis(1)), Pacing::Jump)?;
        pace.spend(start.elapsed().as_nanos() as usize + 1000).await;
    }
    Ok(())
}
