//! Says what a whole pattern is.

pub(crate) mod activity;
pub(crate) mod torus;

use lifescope_core::clock::Instant;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::rule::{EdgeTopology, Edges};

use self::torus::shortest_cycle;
use crate::common::budget::WorkBudget;
use crate::common::cell_list::PackedCell;
use crate::common::cycle::PeriodAndShift;
use crate::common::finder::{ObjectFinder, PlacedObject};
use crate::common::input::{count, plain_pattern};
use crate::common::limits::AnalysisLimits;
use crate::common::list_stepper::ListStepper;
use crate::common::names;
use crate::common::periodic_shape::PeriodicShape;
use crate::common::runner::EngineRunner;
use crate::common::seams::is_unaffected;
use crate::fate::meetings::common_period;
use crate::fate::settling_time::{first_settled, settled_between};
use crate::fate::{ProvedFate, SettlingProof, follow};
use crate::{AnalysisError, Identity, Kind};

/// Periods up to this are looked for before the pattern is run to its end, and longer ones afterwards.
const SHORT_PERIOD: u32 = 256;
const LONGEST_PERIOD: u32 = 16_384;
/// The most stepping, over all phases, that is done to find an apgcode.
const NANOSECONDS_FOR_APGCODE: usize = 400_000_000;
const WIDEST_FOR_APGCODE: i128 = 1 << 16;
const NANOSECONDS_FOR_TRACING: u64 = 50_000_000;

/// Generations are by the pattern's own count.
pub async fn identify(pattern: Pattern, memory: usize) -> Result<Identity, AnalysisError> {
    identify_within(pattern, AnalysisLimits::within(memory)).await
}

/// `past` is an earlier generation that has run to `pattern` with no edit. It tells when a world that has already
/// settled or died did so.
pub async fn identify_since(past: Pattern, pattern: Pattern, memory: usize) -> Result<Identity, AnalysisError> {
    let mut identity = identify(pattern.clone(), memory).await?;
    if identity.may_have_ended_sooner
        && past.generation < pattern.generation
        && let Ok(past) = plain_pattern(past)
        && let Some(settling_time) =
            settled_between(&past, plain_pattern(pattern)?, AnalysisLimits::within(memory)).await
        && let Kind::Settles { generation } | Kind::Dies { generation } = &mut identity.kind
    {
        *generation = settling_time;
        identity.may_have_ended_sooner = may_have_ended_before(&past, identity.kind);
    }
    Ok(identity)
}

pub(crate) async fn identify_within(pattern: Pattern, limits: AnalysisLimits) -> Result<Identity, AnalysisError> {
    let pattern = plain_pattern(pattern)?;
    let identity = identify_plain(&pattern, limits).await;
    Ok(Identity { may_have_ended_sooner: may_have_ended_before(&pattern, identity.kind), ..identity })
}

/// Nothing comes before generation 0.
fn may_have_ended_before(earliest: &Pattern, kind: Kind) -> bool {
    let (Kind::Settles { generation } | Kind::Dies { generation }) = kind else { return false };
    generation == earliest.generation && generation > 0
}

async fn identify_plain(pattern: &Pattern, limits: AnalysisLimits) -> Identity {
    if pattern.cells.is_empty() {
        return Identity::nameless(Kind::Dies { generation: pattern.generation }, pattern.rule.lattice());
    }
    let mut runner = EngineRunner::new(pattern, limits);
    if let Some(identity) = lone_object_in_joined_edges(pattern, &runner).await {
        return identity;
    }
    if let Some(cycle) = cycle_of(pattern, SHORT_PERIOD, &mut runner).await {
        return periodic_identity(pattern, cycle, &mut runner).await;
    }
    let mut end = pattern.clone();
    let fate = follow(&mut end, limits).await;
    let unknown = |stop| Kind::Unknown { looked_to: end.generation, stop };
    // What has settled from the start, or is unknown and has not grown much, may yet have a long period as a whole.
    let (kind, longest_period) = match fate {
        Ok(ProvedFate::Settled(proof)) => match (first_settled(pattern, &end, &proof, limits).await, proof) {
            (Err(stop), _) => (unknown(stop), 0),
            (Ok(generation), _) if end.cells.is_empty() => (Kind::Dies { generation }, 0),
            (Ok(generation), _) if generation > pattern.generation => (Kind::Settles { generation }, 0),
            (Ok(generation), SettlingProof::ComesBackAfter(round)) => (Kind::Settles { generation }, round),
            (Ok(generation), SettlingProof::NeverMeet(objects)) => {
                (Kind::Settles { generation }, period_as_a_whole(&objects))
            }
        },
        Ok(ProvedFate::Emits(kind)) => (kind, 0),
        Err(stop) if count(&end.cells) / 4 <= count(&pattern.cells) => (unknown(stop), LONGEST_PERIOD),
        Err(stop) => (unknown(stop), 0),
    };
    if let Some(cycle) = cycle_of(pattern, longest_period, &mut runner).await {
        return periodic_identity(pattern, cycle, &mut runner).await;
    }
    let stepper = ListStepper::new(&pattern.rule, pattern.generation);
    let name = match packed_if_small(pattern, 1, &stepper, &runner).await {
        Some((_, cells)) => names::of_phase(&cells, &stepper).await,
        None => None,
    };
    Identity { name, ..Identity::nameless(kind, pattern.rule.lattice()) }
}

/// 0 if the objects drift apart, or take too long to come round together.
fn period_as_a_whole(objects: &[PlacedObject]) -> u32 {
    let cycles = || objects.iter().map(|object| object.shape.cycle);
    let keep_together = cycles().zip(cycles().skip(1)).all(|(one, next)| one.velocity() == next.velocity());
    let period = common_period(cycles().map(|cycle| cycle.period.into()));
    period.filter(|_| keep_together).unwrap_or(0)
}

/// Such an object may lie across a join, where its cells alone do not show its shape.
async fn lone_object_in_joined_edges(pattern: &Pattern, runner: &EngineRunner) -> Option<Identity> {
    let edges = pattern.rule.edges();
    let mut finder = ObjectFinder::new(&pattern.rule, pattern.generation, WorkBudget::unlimited());
    if !edges.wraps() || count(&pattern.cells) > finder.stepper.largest_object {
        return None;
    }
    let findings = finder.find(&runner.list(&pattern.cells).await?, NANOSECONDS_FOR_TRACING).await;
    let ([object], []) = (&findings.objects[..], &findings.leftovers[..]) else { return None };
    // A spaceship must be able to pass anywhere, and a corner of the world is the hardest place.
    let at_corner = object.shape.envelope.moved(edges.area().corner());
    let lasts = !object.shape.cycle.moves() || is_unaffected(edges, at_corner, &finder.stepper);
    lasts.then(|| object.shape.identity.clone())
}

/// The first return of the whole world to its shape.
async fn cycle_of(pattern: &Pattern, longest: u32, runner: &mut EngineRunner) -> Option<PeriodAndShift> {
    let mut universe = runner.start(&pattern.cells, pattern.generation).ok()?;
    let edges = pattern.rule.edges();
    let population = count(&pattern.cells);
    let bounds = pattern.cells.bounds()?;
    let is_alike_everywhere = edges == Edges::NONE || edges.surface() == EdgeTopology::Torus;
    for period in 1..=longest {
        if runner.advance(&mut universe, 1).await.ok()? != population || pattern.rule.alternates() && period % 2 == 1 {
            continue;
        }
        let start = Instant::now();
        let now = universe.bounds()?;
        let shift = now.corner() - bounds.corner();
        let could_be =
            pattern.rule.is_alike_after(shift) && now == bounds.moved(shift) && (is_alike_everywhere || now == bounds);
        if could_be && universe.cells() == pattern.cells.moved(shift).ok()? {
            let cycle = PeriodAndShift { period, shift };
            return if edges.wraps() && cycle.moves() {
                shortest_cycle(pattern, cycle, runner).await
            } else {
                Some(cycle)
            };
        }
        runner.charge(start).await.ok()?;
    }
    None
}

async fn periodic_identity(pattern: &Pattern, cycle: PeriodAndShift, runner: &mut EngineRunner) -> Identity {
    let stepper = ListStepper::new(&pattern.rule, pattern.generation);
    let budget = &mut WorkBudget::unlimited();
    let edges = pattern.rule.edges();
    // Under a rule that alternates, it takes two generations to show that nothing changes.
    let may_be_still =
        cycle.kind() == Kind::Oscillator { period: 2 } && pattern.rule.alternates() && !pattern.rule.strobes();
    let is_still =
        may_be_still && runner.later(&pattern.cells, pattern.generation, 1).await.as_ref() == Ok(&pattern.cells);
    let nameless = Identity::nameless(if is_still { Kind::StillLife } else { cycle.kind() }, pattern.rule.lattice());
    let Some((origin, cells)) = packed_if_small(pattern, cycle.period, &stepper, runner).await else {
        return nameless;
    };
    // An apgcode has no edges, so it cannot stand for what depends on them.
    if edges != Edges::NONE && PeriodAndShift::of(&cells, &stepper, cycle.period, budget).await != Some(cycle) {
        return nameless;
    }
    let shape = PeriodicShape::new(cells, cycle, &stepper, budget).await;
    if is_unaffected(edges, shape.envelope.moved(origin), &stepper) { shape.identity } else { nameless }
}

/// The origin and the shape, unless they would be too much to go through so many times.
async fn packed_if_small(
    pattern: &Pattern,
    phases: u32,
    stepper: &ListStepper,
    runner: &EngineRunner,
) -> Option<(Point, Vec<PackedCell>)> {
    let population = count(&pattern.cells);
    let bounds = pattern.cells.bounds()?;
    let most_cells = stepper.largest_object.min(NANOSECONDS_FOR_APGCODE / stepper.step_nanoseconds / phases as usize);
    if population > most_cells || bounds.width.max(bounds.height) > WIDEST_FOR_APGCODE {
        return None;
    }
    Some(stepper.pack_all(&runner.list(&pattern.cells).await?))
}
