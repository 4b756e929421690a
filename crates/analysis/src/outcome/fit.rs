//! Finds where a piece does a job. A part is snapped onto a lane; for any other piece, the nearby positions, turns and
//! phases are tried, the nearest first.

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Edges;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::effect::{PlacementEffect, PlacementOutcome};
use super::experiment::{CellsAtSamples, ComparisonEffort, InteractionDifference, PlacementExperiment, moved};
use super::passage::Passage;
use super::proof::certainty_at;
use super::snap::{PlaceFilter, SnapResult, SnappedPart, snap};
use super::turning::Turning;
use super::{HORIZONS, plain, predict_outcome_thoroughly};
use crate::AnalysisError;
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{LiveCell, WIDEST_LIST, bounds, pack_all};
use crate::common::clusters::within;
use crate::common::cycle::PeriodAndShift;
use crate::common::finder::PlacedObject;
use crate::common::limits::Stop;

const SEARCH_RADIUS: i128 = 8;
const MOST_PHASES: u32 = 16;
/// For what never comes back as a whole, such as a gun. Four more are the same as moving its gliders by a cell.
const PHASES_OF_A_GUN: u32 = 4;
/// A turn counts as a move of three cells. Distances are squared.
const COST_OF_A_TURN: i128 = 9;
const MOST_TRIALS: usize = 10_000;
const MOST_OBJECTS_LEFT: usize = 4;
const MOST_FITS: usize = 12;

/// A place near the piece's own at which it has a tidy outcome.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UsefulPlacement {
    /// The piece in its new place, in the states of the world's rule.
    pub cells: Cells,
    pub outcome: PlacementOutcome,
    /// A few words for what comes of it, such as `a glider` or `up left`.
    pub name: String,
    /// What sets it apart from others of that name, such as `down right`. It may be empty.
    pub distinction: String,
    /// What the piece does to gliders that pass through it, even if they do harm further on.
    pub turning: Option<Turning>,
}

/// The piece, turned and advanced, about its old middle.
struct OrientedPiece {
    cells: Vec<LiveCell>,
    future: CellsAtSamples,
    /// Every few generations, as it runs alone.
    bounds_over_time: Vec<Option<Rect>>,
    cost: i128,
}

/// Tells results apart. Both lists are sorted.
#[derive(PartialEq, Eq, Hash)]
struct OutcomeSignature {
    /// The apgcodes of the objects that are lost.
    lost: Vec<Option<String>>,
    /// The apgcodes of those that are left, each with how far it moves in a period.
    left: Vec<(Option<String>, Point)>,
}

/// The nearest place for each distinct tidy result, the simplest first. If a stream can be stopped, only that:
/// the nearest place that recovers well before each next spaceship, or failing that the quickest to recover.
/// For a part that sends gliders on, the nearest place for each way of doing so.
pub async fn fits(
    world: Pattern,
    piece: Cells,
    is_allowed: PlaceFilter<'_>,
    memory: usize,
) -> Result<Vec<UsefulPlacement>, AnalysisError> {
    let states = world.rule.states();
    let (world, piece) = plain(world, piece)?;
    let fits = match snap(&world, &piece, is_allowed, memory).await {
        Ok(SnapResult::TooFast { gap, recovery }) => return Err(AnalysisError::StreamTooFast { gap, recovery }),
        Ok(SnapResult::Places { places, horizon }) => snapped_fits(&world, places, horizon, memory).await,
        Ok(SnapResult::DoesNotApply) | Err(_) => nearby_fits(&world, &piece, is_allowed, memory).await,
    };
    let mut fits = fits.map_err(|_: Stop| AnalysisError::Crowded)?;
    for fit in &mut fits {
        fit.cells = fit.cells.converted(world.rule.states(), states);
    }
    Ok(fits)
}

async fn snapped_fits(
    world: &Pattern,
    places: Vec<SnappedPart>,
    horizon: u32,
    memory: usize,
) -> Result<Vec<UsefulPlacement>, Stop> {
    let mut fits = Vec::new();
    for SnappedPart { cells, passage: Passage { turning, is_harmless } } in places {
        let mut fit = studied(world, cells, horizon, memory).await?;
        if !turning.headings_out.is_empty() {
            let onward = if is_harmless { turning.onward_in_words() } else { Some("into a crash") };
            fit.name = turning.ways_out();
            fit.distinction = onward.unwrap_or_default().to_owned();
            fit.turning = Some(turning);
        }
        fits.push(fit);
    }
    // Beside one that goes the same way into a loop or a part, the plain one needs words too.
    let names = Vec::from_iter(fits.iter().map(|fit| fit.name.clone()));
    for fit in fits.iter_mut().filter(|fit| fit.distinction.is_empty()) {
        if names.iter().filter(|&name| *name == fit.name).count() > 1 {
            fit.distinction = "into the open".to_owned();
        }
    }
    Ok(fits)
}

async fn nearby_fits(
    world: &Pattern,
    piece: &Cells,
    is_allowed: PlaceFilter<'_>,
    memory: usize,
) -> Result<Vec<UsefulPlacement>, Stop> {
    let mut experiment = PlacementExperiment::new(world, piece, HORIZONS[0], memory).await?;
    let mut fits = Vec::new();
    for cells in search(&mut experiment, piece, is_allowed).await? {
        fits.push(studied(world, cells, HORIZONS[0], memory).await?);
    }
    // A result in a list may come undone after the search's horizon, as when a glider that it leaves hits something.
    if fits.len() > 1 {
        fits.retain(|fit| is_tidy(&fit.outcome.effect));
    }
    Ok(told_apart(fits))
}

/// A place with its outcome, proved if that is quick.
async fn studied(world: &Pattern, cells: Cells, horizon: u32, memory: usize) -> Result<UsefulPlacement, Stop> {
    // A fresh allowance of time, since the search may have spent its own.
    let outcome = PlacementExperiment::new(world, &cells, horizon, memory).await?.outcome(&cells).await?;
    let first = PlacementOutcome { certainty: certainty_at(horizon), ..outcome };
    let outcome = predict_outcome_thoroughly(world.clone(), cells.clone(), first, memory).await;
    let (name, turning) = match &outcome.effect {
        PlacementEffect::Leaves(left, _) => (left.describe(), None),
        PlacementEffect::Turns(turning) => (turning.ways_out(), Some(turning.clone())),
        _ => ("eaten".to_owned(), None),
    };
    let has_ships = turning.is_none() && !outcome.ships_go.is_empty();
    let distinction = if has_ships { outcome.ships_go.clone() } else { String::new() };
    Ok(UsefulPlacement { cells, outcome, name, distinction, turning })
}

/// Where two results have the same words, the later says what it takes. If that is the same too, it is dropped.
fn told_apart(fits: Vec<UsefulPlacement>) -> Vec<UsefulPlacement> {
    let mut kept: Vec<UsefulPlacement> = Vec::new();
    for mut fit in fits {
        let twin = |fit: &UsefulPlacement| {
            kept.iter().find(|other| other.name == fit.name && other.distinction == fit.distinction)
        };
        if twin(&fit).is_some_and(|twin| twin.outcome.lost != fit.outcome.lost) && fit.distinction.is_empty() {
            fit.distinction = format!("takes {}", fit.outcome.lost.describe());
        }
        if twin(&fit).is_none() {
            kept.push(fit);
        }
    }
    kept
}

fn is_tidy(effect: &PlacementEffect) -> bool {
    match effect {
        PlacementEffect::Leaves(left, _) => left.count() <= MOST_OBJECTS_LEFT,
        _ => effect.does_a_job(),
    }
}

async fn search(
    experiment: &mut PlacementExperiment,
    piece: &Cells,
    is_allowed: PlaceFilter<'_>,
) -> Result<Vec<Cells>, Stop> {
    let poses = poses(experiment, piece).await?;
    let rule = experiment.world.rule.clone();
    let offsets = || within(SEARCH_RADIUS).map(|offset| (offset.x * offset.x + offset.y * offset.y, offset));
    let mut trials = Vec::from_iter(
        poses.iter().flat_map(|pose| offsets().map(move |(cost, offset)| (cost + pose.cost, offset, pose))),
    );
    trials.sort_by_key(|&(cost, ..)| cost);
    let taken = experiment.cells_touching_world();
    let bounds_over_time = experiment.bounds_over_time(&experiment.world.cells.clone()).await?;
    let mut seen = FxHashSet::default();
    let mut found = Vec::new();
    // Places that stop a stream but are slow to recover, each with the time that it takes.
    let mut slow_stoppers = Vec::new();
    // Most places are not worth a trial, since the two never come near.
    let may_meet = |&&(_, offset, pose): &&(i128, Point, &OrientedPiece)| {
        let mut pairs = pose.bounds_over_time.iter().zip(&bounds_over_time).filter_map(|(own, other)| own.zip(*other));
        rule.edges() != Edges::NONE
            || pairs.any(|(own, other)| own.moved(offset).grown(3 * rule.range()).intersection(other).is_some())
    };
    for &(_, offset, pose) in trials.iter().filter(may_meet).take(MOST_TRIALS) {
        let cells = moved(&pose.cells, offset);
        let is_blocked = |(cell, _): &LiveCell| taken.contains(cell) || !rule.edges().area().contains(*cell);
        if cells.iter().any(is_blocked) || !is_allowed(&cells) {
            continue;
        }
        let cells = Cells::from_states(piece.planes(), cells)?;
        let trial = async {
            let future = match rule.edges() {
                Edges::NONE => pose.future.iter().map(|cells| moved(cells, offset)).collect(),
                _ => experiment.future_of(&cells).await?,
            };
            experiment.compare(&cells, &future, ComparisonEffort::Hasty).await
        };
        let difference = match trial.await {
            Ok(Some(difference)) if !difference.has_wreck() => difference,
            Err(Stop::Time) => break,
            _ => continue,
        };
        let rank = match difference.effect() {
            effect if !is_tidy(&effect) => continue,
            PlacementEffect::Eats | PlacementEffect::Cancels if difference.lost_objects().count() > 1 => {
                let recovery = experiment.time_to_recover(&cells).await.unwrap_or(u32::MAX);
                // A boat-bit holds its boat for about the whole time between two spaceships.
                if 2.0 * f64::from(recovery) < difference.time_between_ships() {
                    return Ok(vec![cells]);
                }
                slow_stoppers.push((recovery, cells));
                continue;
            }
            PlacementEffect::Leaves(left, _) => {
                Some((left.count(), difference.gained.objects.iter().map(|left| left.shape.cells.len()).sum::<usize>()))
            }
            _ => None,
        };
        if seen.insert(signature(&difference)) {
            found.push((rank, cells));
        }
    }
    if let Some((_, cells)) = slow_stoppers.into_iter().min_by_key(|&(recovery, _)| recovery) {
        return Ok(vec![cells]);
    }
    found.sort_by_key(|&(rank, _)| rank);
    Ok(found.into_iter().take(MOST_FITS).map(|(_, cells)| cells).collect())
}

fn signature(difference: &InteractionDifference) -> OutcomeSignature {
    let apgcode = |object: &PlacedObject| object.shape.identity.apgcode.clone();
    let mut lost = Vec::from_iter(difference.lost_objects().map(apgcode));
    let mut left = Vec::from_iter(difference.gained.objects.iter().map(|left| (apgcode(left), left.shape.cycle.shift)));
    lost.sort_unstable();
    left.sort_unstable();
    OutcomeSignature { lost, left }
}

async fn poses(experiment: &mut PlacementExperiment, piece: &Cells) -> Result<Vec<OrientedPiece>, Stop> {
    let Some(middle) = piece.bounds().filter(|area| area.width.max(area.height) < WIDEST_LIST).map(Rect::centre) else {
        return Ok(Vec::new());
    };
    let list = Vec::from_iter(piece.states());
    let stepper = &experiment.finder.stepper;
    let cycle = PeriodAndShift::of(&pack_all(&list).1, stepper, MOST_PHASES, &mut WorkBudget::unlimited()).await;
    // An odd phase of a rule that alternates is not what the same cells are at an even generation.
    let symmetries = stepper.symmetries.clone();
    let step = 1 + usize::from(stepper.rule.alternates());
    let mut seen = FxHashSet::default();
    let mut poses = Vec::new();
    for phase in (0..cycle.map_or(PHASES_OF_A_GUN, |cycle| cycle.period)).step_by(step) {
        let later = experiment.runner.later(piece, experiment.world.generation, phase).await?;
        let later = experiment.runner.list(&later).await.ok_or(Stop::Cells)?;
        let turned = symmetries.iter().map(|symmetry| {
            Vec::from_iter(later.iter().map(|&(cell, state)| (middle + symmetry.apply(cell - middle), state)))
        });
        // The piece's own way round comes first.
        for (index, cells) in [later.clone()].into_iter().chain(turned).enumerate() {
            if let Some(area) = bounds(cells.iter().copied())
                && seen.insert(pack_all(&cells).1)
            {
                let cells = moved(&cells, middle - area.centre());
                let tree = Cells::from_states(piece.planes(), cells.iter().copied())?;
                let future = experiment.future_of(&tree).await?;
                let bounds_over_time = experiment.bounds_over_time(&tree).await?;
                poses.push(OrientedPiece {
                    cells,
                    future,
                    bounds_over_time,
                    cost: i128::from(phase > 0) + COST_OF_A_TURN * i128::from(index > 0),
                });
            }
        }
    }
    Ok(poses)
}
