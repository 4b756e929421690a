//! Recognises a gun: a core that comes back just as it was, while more spaceships than before fly clear of it.

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::drift::{Course, stay_apart};
use super::effort::Effort;
use super::finder::{Finder, Findings, Found};
use super::input::{count, list};
use super::physics::bounds;
use super::runner::Runner;
use crate::engine::Cells;
use crate::geometry::Point;

/// Room for the core's other phases.
const MARGIN: i128 = 16;
const LARGEST_GUN: usize = 50_000;
/// Enough to put together spaceships that come in pieces.
const NANOSECONDS_FOR_TRACING: u64 = 20_000_000;

/// The period, if the cells are a gun on an endless plane.
pub(super) async fn gun_period(cells: &Cells, generation: u128, longest: u32, runner: &mut Runner) -> Option<u32> {
    if count(cells) > LARGEST_GUN {
        return None;
    }
    let Findings { objects, leftovers } = find(&list(cells).await.ok()?, generation, runner).await;
    let (ships, standing): (Vec<Found>, Vec<Found>) = objects.into_iter().partition(|found| found.shape.cycle.moves());
    let mut core: Vec<Point> = leftovers.into_iter().flatten().chain(standing.iter().flat_map(Found::cells)).collect();
    let home = Course::still(bounds(core.iter().copied())?.grown(MARGIN));
    let has_left = |found: &Found| found.shape.cycle.moves() && !Course::of(found).may_meet(home);
    core.extend(ships.iter().filter(|ship| !has_left(ship)).flat_map(Found::cells));
    let (gone, mut universe) = (ships.iter().filter(|ship| has_left(ship)).count(), runner.start(cells, generation)?);
    for period in 1..=longest {
        runner.advance(&mut universe, 1).await?;
        let start = Instant::now();
        let is_back = core.iter().all(|&cell| universe.is_alive(cell));
        runner.charge(start).await?;
        if is_back && !(runner.rule.strobes() && period % 2 == 1) {
            let core = FxHashSet::from_iter(core);
            let mut rest = list(&universe.cells()).await.ok()?;
            rest.retain(|cell| !core.contains(cell));
            let Findings { objects, leftovers } = find(&rest, universe.generation(), runner).await;
            let has_fired = leftovers.is_empty() && objects.len() > gone && objects.iter().all(has_left);
            return (has_fired && stay_apart(&objects, universe.generation(), runner).await).then_some(period);
        }
    }
    None
}

async fn find(cells: &[Point], generation: u128, runner: &Runner) -> Findings {
    Finder::new(&runner.rule, generation, Effort::unlimited()).find(cells, NANOSECONDS_FOR_TRACING).await
}
