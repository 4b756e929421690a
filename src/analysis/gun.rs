//! Proves that a world is a gun: a core that comes back just as it was, with some spaceships more each time, none of
//! which ever meets anything.
//!
//! Every shot flies the course of the same shot of the period before. So boxes can show that the shots of all time miss
//! whatever has another velocity. What lies near the core, or flies beside a shot, is too close for boxes. But there the
//! same few arrangements come round for ever, so the world is run until each has been seen to do no harm.

use crate::clock::Instant;
use rustc_hash::FxHashSet;

use super::cell_list::{Cell, WIDEST_LIST, bounds, coordinates};
use super::course::Course;
use super::drift::{common_period, fleets_miss_each_other};
use super::effort::Effort;
use super::finder::{Finder, Findings, Found};
use super::forecast::{Forecast, Part};
use super::input::count;
use super::physics::Physics;
use super::runner::Runner;
use crate::engine::Cells;
use crate::geometry::Rect;

/// A spaceship that may come this near to the rest is taken as part of the core.
const MARGIN: i128 = 16;
/// A proof that would take more than so many periods and so many generations is not tried.
const LONGEST_WATCH: (f64, f64) = (16.0, 4096.0);
/// Enough to put together spaceships that come in pieces.
const NANOSECONDS_FOR_TRACING: u64 = 20_000_000;

/// What a core does in a period, when alone.
struct Firing {
    period: u32,
    /// Holds every cell of every phase.
    envelope: Rect,
    /// As they are when the core is back.
    shots: Vec<Found>,
}

/// The period, if the cells are a gun on an endless plane.
pub(super) async fn gun_period(cells: &Cells, generation: u128, longest: u32, runner: &mut Runner) -> Option<u32> {
    let range = runner.rule.range();
    if count(cells) > Physics::new(&runner.rule, generation).largest_object {
        return None;
    }
    let (core, ships) = core_and_ships(find(&runner.list(cells).await?, generation, runner).await, range)?;
    let firing = fire(&core, generation, longest, runner).await?;
    let periods = periods_to_watch(&firing, &ships, range).await?;
    let mut universe = runner.start(cells, generation).ok()?;
    let mut forecast = Forecast::new(ships.iter().map(Part::from).collect(), &universe);
    for _ in 0..periods {
        forecast.parts.push(coordinates(&core));
        if !forecast.holds_for(firing.period, &mut universe, runner).await {
            return None;
        }
        forecast.parts.pop();
        forecast.parts.extend(firing.shots.iter().map(Part::from));
    }
    Some(firing.period)
}

/// Sets apart the spaceships that have left all else behind.
fn core_and_ships(Findings { objects, leftovers }: Findings, range: i128) -> Option<(Vec<Cell>, Vec<Found>)> {
    let (moving, standing): (Vec<Found>, Vec<Found>) = objects.into_iter().partition(|found| found.shape.cycle.moves());
    let mut core: Vec<Cell> = leftovers.into_iter().flatten().chain(standing.iter().flat_map(Found::cells)).collect();
    let home = Course::still(bounds(core.iter().copied())?.grown(MARGIN + 2 * (range - 1)));
    let (near, ships): (Vec<Found>, Vec<Found>) = moving.into_iter().partition(|ship| Course::of(ship).may_meet(home));
    core.extend(near.iter().flat_map(Found::cells));
    let area = bounds(core.iter().copied())?;
    (area.width.max(area.height) < WIDEST_LIST).then_some((core, ships))
}

async fn fire(core: &[Cell], generation: u128, longest: u32, runner: &mut Runner) -> Option<Firing> {
    let mut universe = runner
        .start(&Cells::from_states(runner.rule.states().planes(), core.iter().copied()).ok()?, generation)
        .ok()?;
    let mut envelope = universe.bounds()?;
    for period in 1..=longest {
        runner.advance(&mut universe, 1).await.ok()?;
        let start = Instant::now();
        envelope = envelope.union(universe.bounds()?);
        let is_back = core.iter().all(|&(cell, state)| universe.state(cell) == state);
        runner.charge(start).await.ok()?;
        if is_back && !(runner.rule.strobes() && period % 2 == 1) {
            let (core, mut rest) = (FxHashSet::from_iter(core), runner.list(&universe.cells()).await?);
            rest.retain(|cell| !core.contains(cell));
            let Findings { objects: shots, leftovers } = find(&rest, universe.generation(), runner).await;
            let has_fired = !shots.is_empty() && shots.iter().all(|shot| shot.shape.cycle.moves());
            return (has_fired && leftovers.is_empty()).then_some(Firing { period, envelope, shots });
        }
    }
    None
}

/// How long it takes for every close arrangement to come about. `None` if a shot may meet something of another velocity.
async fn periods_to_watch(firing: &Firing, ships: &[Found], range: i128) -> Option<u32> {
    let period = f64::from(firing.period);
    let shots: Vec<Course> = firing.shots.iter().map(Course::of).collect();
    let others: Vec<Course> = ships.iter().map(|ship| Course::of(ship).after(period)).collect();
    let (home, all) = (Course::still(firing.envelope.grown(range)), || shots.iter().chain(&others).copied());
    let (mut lag, mut effort) = (0.0, Effort::unlimited());
    for &shot in &shots {
        for (index, other) in all().enumerate() {
            if other.velocity == shot.velocity {
                lag = shot.longest_lag(other).max(lag);
            } else if if index < shots.len() { shot.may_cross(other) } else { shot.may_hit(other) } {
                return None;
            }
        }
        effort.spend(50 * (shots.len() + others.len())).await;
    }
    if !fleets_miss_each_other(others.iter().copied()).await {
        return None;
    }
    let leaving = all().filter_map(|course| course.meeting(home)).fold(0.0, |last, meeting| meeting.end().max(last));
    let periods = firing.shots.iter().chain(ships).map(|ship| ship.shape.cycle.period).chain([firing.period]);
    // One lag takes the stream clear of the other ships, and the next fills it with shots alone.
    let generations = leaving + 2.0 * lag + f64::from(common_period(periods.map(u128::from))?) + 3.0 * period;
    (generations <= LONGEST_WATCH.0 * period + LONGEST_WATCH.1).then(|| (generations / period).ceil() as u32)
}

async fn find(cells: &[Cell], generation: u128, runner: &Runner) -> Findings {
    Finder::new(&runner.rule, generation, Effort::unlimited()).find(cells, NANOSECONDS_FOR_TRACING).await
}
