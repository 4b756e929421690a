//! Runs a world until it is known where it ends.
//!
//! Now and then the population is watched for a while. If it repeats, that is only a hint: the world has settled when
//! it is shown to consist of objects that never meet, or to come back exactly.

use super::AnalysisError;
use super::census::NANOSECONDS_FOR_TRACING;
use super::drift::{common_period, stay_apart};
use super::effort::Effort;
use super::finder::{Finder, Findings, Found};
use super::gun::gun_period;
use super::input::{count, list, two_state_pattern};
use super::physics::{Physics, offset};
use super::runner::{Limits, Runner};
use crate::engine::Cells;
use crate::format::Pattern;
use crate::rule::Edges;

const SHORTEST_WATCH: u32 = 48;
const LONGEST_WATCH: u32 = 6144;
/// A pattern that turns as it goes may repeat its population this many times in a period.
const MOST_REPEATS: u32 = 4;
/// What is seen to grow steadily at this age, and is no gun, is all but surely a puffer or a rake.
const AGE_TO_GIVE_UP_ON_GROWTH: u32 = 16_384;
/// A multiple of the common periods, which a steady population may hide.
const USUAL_ROUND: u128 = 120;

/// Why a world is known to have settled.
pub(super) enum Proof {
    NeverMeet(Vec<Found>),
    ComesBackAfter(u32),
}

pub(super) enum Fate {
    Settled(Proof),
    Gun {
        period: u32,
    },
    /// Not an answer, only a reason to stop waiting for one.
    KeepsGrowing,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Settled,
    FiresForEver,
    KeepsGrowing,
    AtLimit,
}

/// The generation, by the world's own count, by which it has settled. `None` if it has not within [`Limits::USUAL`].
pub(crate) async fn settle(pattern: Pattern) -> Result<Option<u128>, AnalysisError> {
    let (world, ending) = run_until_settled(pattern).await?;
    Ok((ending == Ending::Settled).then_some(world.generation))
}

/// As [`settle`], giving the live cells as they were when last looked at, and why the run ended.
pub(crate) async fn run_until_settled(pattern: Pattern) -> Result<(Pattern, Ending), AnalysisError> {
    let mut world = two_state_pattern(pattern)?;
    let ending = match follow(&mut world, Limits::USUAL).await {
        Fate::Settled(_) => Ending::Settled,
        Fate::Gun { .. } => Ending::FiresForEver,
        Fate::KeepsGrowing => Ending::KeepsGrowing,
        Fate::Unknown => Ending::AtLimit,
    };
    Ok((world, ending))
}

/// Leaves the world at the generation that its fate was seen at.
pub(super) async fn follow(world: &mut Pattern, limits: Limits) -> Fate {
    follow_to_limit(world, limits).await.unwrap_or(Fate::Unknown)
}

async fn follow_to_limit(world: &mut Pattern, limits: Limits) -> Option<Fate> {
    let mut runner = Runner::new(world, limits);
    let (mut universe, mut age) = (runner.start(&world.cells, world.generation)?, 0);
    loop {
        if world.cells.is_empty() {
            return Some(Fate::Settled(Proof::NeverMeet(Vec::new())));
        }
        let watch = (age / 4).clamp(SHORTEST_WATCH, LONGEST_WATCH);
        let mut populations = vec![count(&world.cells) as i64];
        for _ in 0..watch {
            populations.push(runner.advance(&mut universe, 1).await? as i64);
        }
        match rhythm(&populations) {
            Some((period, 0)) => {
                if let Some(proof) = prove_settled(world, period, &mut runner).await {
                    return Some(Fate::Settled(proof));
                }
            }
            Some((period, 1..)) if world.rule.edges() == Edges::NONE => {
                let longest = MOST_REPEATS * period;
                if let Some(period) = gun_period(&world.cells, world.generation, longest, &mut runner).await {
                    return Some(Fate::Gun { period });
                }
                if age >= AGE_TO_GIVE_UP_ON_GROWTH {
                    return Some(Fate::KeepsGrowing);
                }
            }
            _ => {}
        }
        if age >= limits.generations {
            return None;
        }
        let jump = (age / 4).min(limits.generations.saturating_sub(age + watch));
        runner.advance(&mut universe, jump).await?;
        age += watch + jump;
        (world.cells, world.generation) = (universe.cells(), universe.generation());
    }
}

/// The period of a population, and its growth in the first. Each phase may grow at its own rate, as it does when a gun
/// fires spaceships whose own population changes.
fn rhythm(populations: &[i64]) -> Option<(u32, i64)> {
    let is_steady =
        |period: usize| populations.windows(2 * period + 1).all(|span| span[0] + span[2 * period] == 2 * span[period]);
    let period = (1..=populations.len() / 3).find(|&period| is_steady(period))?;
    Some((period as u32, populations[period] - populations[0]))
}

async fn prove_settled(world: &Pattern, population_period: u32, runner: &mut Runner) -> Option<Proof> {
    let (edges, cells) = (world.rule.edges(), list(&world.cells).await.ok()?);
    let mut finder = Finder::new(&world.rule, world.generation, Effort::unlimited());
    let Findings { objects, leftovers } = finder.find(&cells, NANOSECONDS_FOR_TRACING / 10).await;
    if edges == Edges::NONE && leftovers.is_empty() && stay_apart(&objects, world.generation, runner).await {
        return Some(Proof::NeverMeet(objects));
    }
    // Across joined edges a spaceship comes home, after two laps if a join is twisted.
    let sides = <[u32; 2]>::from(edges.sides()).map(|side| u128::from(side.max(1)));
    let lap = if edges.wraps() { common_period(sides).map(|lap| 2 * u128::from(lap)) } else { Some(1) };
    let mut periods = vec![USUAL_ROUND, u128::from(MOST_REPEATS * population_period)];
    for cycle in objects.iter().map(|object| object.shape.cycle) {
        periods.push(u128::from(cycle.period) * if cycle.moves() { lap? } else { 1 });
    }
    periods.dedup();
    let round = common_period(periods)?;
    (runner.later(&world.cells, world.generation, round).await? == world.cells).then_some(Proof::ComesBackAfter(round))
}

/// Searches between `start` and `settled`, a later generation of it, for the first that is already periodic.
pub(super) async fn first_settled(start: &Pattern, settled: &Pattern, proof: &Proof, limits: Limits) -> Option<u128> {
    let (mut runner, physics) = (Runner::new(start, limits), Physics::new(&settled.rule, settled.generation));
    let (mut cells, mut early, mut late) = (start.cells.clone(), start.generation, settled.generation);
    // The start is tried first. From then on, `early` has not settled and `late` has.
    let mut middle = early;
    loop {
        let then = runner.later(&cells, early, (middle - early) as u32).await?;
        let has_settled = match proof {
            Proof::NeverMeet(objects) => were(objects, (settled.generation - middle) as u32, &then, &physics).await,
            Proof::ComesBackAfter(round) => runner.later(&then, middle, *round).await? == then,
        };
        if has_settled {
            late = middle;
        } else {
            (cells, early) = (then, middle);
        }
        if late - early <= 1 {
            return Some(late);
        }
        middle = early + (late - early) / 2;
    }
}

/// Whether the objects, run backwards, give just these cells.
async fn were(objects: &[Found], generations_ago: u32, cells: &Cells, physics: &Physics) -> bool {
    let (mut effort, mut population) = (Effort::unlimited(), 0);
    for object in objects {
        let earlier = object.shape.earlier(generations_ago, physics, &mut effort).await;
        if earlier.iter().any(|&cell| cells.state(object.first_cell + offset(cell)) == 0) {
            return false;
        }
        population += earlier.len();
    }
    population == count(cells)
}
