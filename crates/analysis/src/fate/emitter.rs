//! Proves that a world is a gun, a puffer or a rake: a core that comes back just as it was, with some objects more each
//! time, none of which ever meets anything.
//!
//! Seen from the core, a puffer is a gun whose shots are its debris. So all motion is taken as the core sees them.
//!
//! Every shot flies the path of the same shot of the period before. So boxes can show that the shots of all time miss
//! whatever has another velocity. What lies near the core, or flies beside a shot, is too close for boxes. But there the
//! same few arrangements come round for ever, so the world is run until each has been seen to do no harm.

use lifescope_core::clock::Instant;
use lifescope_core::engine::{Cells, Universe};
use lifescope_core::geometry::{Point, Rect};
use rustc_hash::FxHashSet;

use super::forecast::{IsolatedPart, IsolatedRun};
use super::meetings::{common_period, groups_miss_each_other};
use super::moving_bounds::MovingBounds;
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{LiveCell, WIDEST_LIST, bounds};
use crate::common::cycle::PeriodAndShift;
use crate::common::finder::{FoundObjects, ObjectFinder, PlacedObject};
use crate::common::identity::Kind;
use crate::common::input::count;
use crate::common::list_stepper::ListStepper;
use crate::common::runner::EngineRunner;

/// A spaceship that may come this near to the rest is taken as part of a gun's core.
const MARGIN: i128 = 16;
/// A proof that would take more than these periods and these generations together is not tried.
const MOST_PERIODS_WATCHED: f64 = 16.0;
const MOST_EXTRA_GENERATIONS: f64 = 4096.0;
/// Enough to put together spaceships that come in pieces.
const NANOSECONDS_FOR_TRACING: u64 = 20_000_000;
/// What lies this near to the active part of a puffer is taken as its core. The wider takes in streams that cross.
const PUFFER_MARGINS: [i128; 2] = [MARGIN, 6 * MARGIN];

/// What a core does in a period, when alone.
struct EmissionCycle {
    cycle: PeriodAndShift,
    /// Holds every cell of every phase, as the core sees them.
    envelope: Rect,
    /// As they are when the core is back.
    shots: Vec<PlacedObject>,
}

impl EmissionCycle {
    fn kind(&self) -> Kind {
        let PeriodAndShift { period, shift: Point { x: dx, y: dy } } = self.cycle;
        if !self.cycle.moves() {
            Kind::Gun { period }
        } else if self.shots.iter().all(|shot| shot.shape.cycle.moves()) {
            Kind::Rake { period, dx, dy }
        } else {
            Kind::Puffer { period, dx, dy }
        }
    }
}

/// What a core is expected to do: a gun's stays, and a puffer's or a rake's moves.
#[derive(Clone, Copy)]
enum EmitterMotion {
    Stays,
    Moves,
}

/// An attempt to prove what some cells on an endless plane emit.
struct EmitterTrial<'a> {
    cells: &'a Cells,
    generation: u128,
    longest_period: u32,
    runner: &'a mut EngineRunner,
}

/// The period, if the cells are a gun.
pub(crate) async fn gun_period(
    cells: &Cells,
    generation: u128,
    longest: u32,
    runner: &mut EngineRunner,
) -> Option<u32> {
    let mut trial = EmitterTrial { cells, generation, longest_period: longest, runner };
    let findings = trial.findings().await?;
    trial.as_gun(&findings).await?.period()
}

/// Whether the cells are a gun, a puffer or a rake, and which.
pub(crate) async fn emitter(cells: &Cells, generation: u128, longest: u32, runner: &mut EngineRunner) -> Option<Kind> {
    let mut trial = EmitterTrial { cells, generation, longest_period: longest, runner };
    let findings = trial.findings().await?;
    let mut kind = trial.as_gun(&findings).await;
    for margin in PUFFER_MARGINS {
        if kind.is_none() {
            let (core, others) = active_part(&findings, margin * trial.runner.rule.range())?;
            kind = trial.prove(&core, &others, EmitterMotion::Moves).await;
        }
    }
    kind
}

impl EmitterTrial<'_> {
    async fn findings(&mut self) -> Option<FoundObjects> {
        if count(self.cells) > ListStepper::new(&self.runner.rule, self.generation).largest_object {
            return None;
        }
        Some(find(&self.runner.list(self.cells).await?, self.generation, self.runner).await)
    }

    async fn as_gun(&mut self, findings: &FoundObjects) -> Option<Kind> {
        let (core, ships) = core_and_ships(findings, self.runner.rule.range())?;
        self.prove(&core, &ships, EmitterMotion::Stays).await
    }

    async fn prove(&mut self, core: &[LiveCell], others: &[PlacedObject], motion: EmitterMotion) -> Option<Kind> {
        let area = bounds(core.iter().copied())?;
        if area.width.max(area.height) >= WIDEST_LIST {
            return None;
        }
        let firing = self.fire(core, motion).await?;
        let periods = periods_to_watch(&firing, others, self.runner.rule.range()).await?;
        let mut universe = self.runner.start(self.cells, self.generation).ok()?;
        let mut forecast = IsolatedRun::new(others.iter().map(IsolatedPart::from).collect(), &universe);
        let mut travelled = Point::default();
        for _ in 0..periods {
            let moved = |part: IsolatedPart| IsolatedPart { origin: part.origin + travelled, ..part };
            let (origin, cells) = forecast.stepper.pack_all(core);
            forecast.parts.push(moved(IsolatedPart { origin, cells }));
            if !forecast.holds_for(firing.cycle.period, &mut universe, self.runner).await {
                return None;
            }
            forecast.parts.pop();
            forecast.parts.extend(firing.shots.iter().map(IsolatedPart::from).map(moved));
            travelled = travelled + firing.cycle.shift;
        }
        Some(firing.kind())
    }

    async fn fire(&mut self, core: &[LiveCell], motion: EmitterMotion) -> Option<EmissionCycle> {
        let runner = &mut *self.runner;
        let alone = Cells::from_states(runner.rule.states().planes(), core.iter().copied()).ok()?;
        let mut universe = runner.start(&alone, self.generation).ok()?;
        let mut phases = vec![universe.bounds()?];
        for period in 1..=self.longest_period {
            let population = runner.advance(&mut universe, 1).await.ok()?;
            let start = Instant::now();
            phases.push(universe.bounds()?);
            let could_be = population > core.len() && !(runner.rule.alternates() && period % 2 == 1);
            let reach = match motion {
                EmitterMotion::Moves => i128::from(period) * runner.rule.range(),
                EmitterMotion::Stays => 0,
            };
            let shift = could_be.then(|| shift_of(core, &universe, reach)).flatten();
            runner.charge(start).await.ok()?;
            let Some(shift) = shift else { continue };
            let core = FxHashSet::from_iter(core.iter().map(|&(cell, _)| cell + shift));
            let mut rest = runner.list(&universe.cells()).await?;
            rest.retain(|(cell, _)| !core.contains(cell));
            let FoundObjects { objects: shots, leftovers } = find(&rest, universe.generation(), runner).await;
            let cycle = PeriodAndShift { period, shift };
            if !leftovers.is_empty() || shots.iter().any(|shot| shot.shape.cycle.velocity() == cycle.velocity()) {
                return None;
            }
            let envelope = (0_u32..).zip(phases).map(|(time, area)| match motion {
                EmitterMotion::Moves => MovingBounds { area, velocity: cycle.velocity() }.after(-f64::from(time)).area,
                EmitterMotion::Stays => area,
            });
            return Some(EmissionCycle { cycle, envelope: envelope.reduce(Rect::union)?, shots });
        }
        None
    }
}

/// How far the core has moved, if it is there again within some reach. With any reach, it must have moved.
fn shift_of(core: &[LiveCell], universe: &Universe, reach: i128) -> Option<Point> {
    let is_there = |&shift: &Point| core.iter().all(|&(cell, state)| universe.state(cell + shift) == state);
    if reach == 0 {
        return Some(Point::default()).filter(is_there);
    }
    let cells = universe.cells();
    let shifts = cells.states().map(|(cell, _)| cell - core[0].0);
    let shifts = shifts.filter(|&shift| universe.rule().is_alike_after(shift));
    shifts.filter(|shift| (1..=reach).contains(&shift.x.abs().max(shift.y.abs()))).find(is_there)
}

/// What is not periodic, with the objects near it; and the other objects.
fn active_part(
    FoundObjects { objects, leftovers }: &FoundObjects,
    margin: i128,
) -> Option<(Vec<LiveCell>, Vec<PlacedObject>)> {
    let mut core = leftovers.concat();
    let area = bounds(core.iter().copied())?.grown(margin);
    let (near, far): (Vec<PlacedObject>, Vec<PlacedObject>) =
        objects.iter().cloned().partition(|object| object.envelope().intersection(area).is_some());
    core.extend(near.iter().flat_map(PlacedObject::cells));
    Some((core, far))
}

/// Sets apart the spaceships that have left all else behind.
fn core_and_ships(
    FoundObjects { objects, leftovers }: &FoundObjects,
    range: i128,
) -> Option<(Vec<LiveCell>, Vec<PlacedObject>)> {
    let (moving, edit_status): (Vec<PlacedObject>, Vec<PlacedObject>) =
        objects.iter().cloned().partition(|found| found.shape.cycle.moves());
    let mut core: Vec<LiveCell> =
        leftovers.iter().flatten().copied().chain(edit_status.iter().flat_map(PlacedObject::cells)).collect();
    let home = MovingBounds::still(bounds(core.iter().copied())?.grown(MARGIN + 2 * (range - 1)));
    let (near, ships): (Vec<PlacedObject>, Vec<PlacedObject>) =
        moving.into_iter().partition(|ship| MovingBounds::of(ship).may_meet(home));
    core.extend(near.iter().flat_map(PlacedObject::cells));
    Some((core, ships))
}

/// How long it takes for every close arrangement to come about. `None` if a shot may meet something of another velocity.
async fn periods_to_watch(firing: &EmissionCycle, ships: &[PlacedObject], range: i128) -> Option<u32> {
    let period = f64::from(firing.cycle.period);
    let own = firing.cycle;
    let shots: Vec<MovingBounds> = firing.shots.iter().map(|shot| MovingBounds::of(shot).seen_from(own)).collect();
    let others: Vec<MovingBounds> =
        ships.iter().map(|ship| MovingBounds::of(ship).after(period).seen_from(own)).collect();
    let home = MovingBounds::still(firing.envelope.grown(range));
    let all = || shots.iter().chain(&others).copied();
    let mut lag = 0.0;
    let mut budget = WorkBudget::unlimited();
    for &shot in &shots {
        for (index, other) in all().enumerate() {
            if other.velocity == shot.velocity {
                lag = shot.longest_lag(other).max(lag);
                continue;
            }
            let is_shot = index < shots.len();
            let may_meet = if is_shot { shot.may_cross(other) } else { shot.may_hit(other) };
            if may_meet {
                return None;
            }
        }
        budget.spend(50 * (shots.len() + others.len())).await;
    }
    if !groups_miss_each_other(others.iter().copied()).await {
        return None;
    }
    let leaving = all().filter_map(|bounds| bounds.meeting(home)).fold(0.0, |last, meeting| meeting.end().max(last));
    let periods = firing.shots.iter().chain(ships).map(|ship| ship.shape.cycle.period).chain([own.period]);
    // One lag takes the stream clear of the other ships, and the next fills it with shots alone.
    let generations = leaving + 2.0 * lag + f64::from(common_period(periods.map(u128::from))?) + 3.0 * period;
    (generations <= MOST_PERIODS_WATCHED * period + MOST_EXTRA_GENERATIONS)
        .then(|| (generations / period).ceil() as u32)
}

async fn find(cells: &[LiveCell], generation: u128, runner: &EngineRunner) -> FoundObjects {
    ObjectFinder::new(&runner.rule, generation, WorkBudget::unlimited()).find(cells, NANOSECONDS_FOR_TRACING).await
}
