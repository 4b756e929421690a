//! Puts a part's way in on the path of a glider that passes nearby.
//!
//! The part's routes say which turns and phases can work, so only its place along the lane is left to try.

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;

use super::HORIZONS;
use super::experiment::PlacementExperiment;
use super::passage::Passage;
use super::traffic::{BusyLane, LONGEST_WAIT};
use crate::common::budget::WorkBudget;
use crate::common::limits::Stop;
use crate::common::list_stepper::ListStepper;
use crate::common::symmetry::Isometry;
use crate::part::NANOSECONDS_FOR_ROUTES;
use crate::part::body::PartBody;
use crate::part::route::Route;
use crate::part::trial::PartTester;

/// How long to wait for a glider: the first time for which the world is not too crowded.
const WAITS: [u32; 2] = [LONGEST_WAIT, HORIZONS[0]];
/// The generations for which a glider is followed beyond twice the wait for it, which is enough to see a loop close.
const FOLLOWED_FOR: u32 = 1024;
/// In cells, each way along the lane from the nearest place.
const LONGEST_SLIDE: i128 = 16;
/// A turn counts as a move of eight cells. Distances are squared.
const COST_OF_A_TURN: i128 = 64;
const MOST_TRIALS: usize = 400;

/// Says whether a piece may have these cells, each with its state.
pub type PlaceFilter<'a> = &'a (dyn Fn(&[(Point, u8)]) -> bool + Sync);

pub(super) enum SnapResult {
    /// The piece is no part that sends gliders on, or none comes near.
    DoesNotApply,
    /// The best first.
    Places {
        places: Vec<SnappedPart>,
        horizon: u32,
    },
    TooFast {
        gap: u32,
        recovery: u32,
    },
}

pub(super) struct SnappedPart {
    pub cells: Cells,
    pub passage: Passage,
}

/// A place at which a way in lies on a lane, at the right moment.
struct Candidate {
    /// The index of the lane.
    lane: usize,
    cells: Vec<Point>,
    cost: i128,
}

pub(super) async fn snap(
    world: &Pattern,
    piece: &Cells,
    is_allowed: PlaceFilter<'_>,
    memory: usize,
) -> Result<SnapResult, Stop> {
    let stepper = ListStepper::new(&world.rule, 0);
    let Some(body) = PartBody::of(piece, &stepper).await else { return Ok(SnapResult::DoesNotApply) };
    let lanes = lanes_near(world, piece, &body, memory).await;
    let Some(wait) = lanes.iter().map(|lane| lane.first_seen).max() else { return Ok(SnapResult::DoesNotApply) };
    let mut tester = PartTester::new(&body, &stepper, WorkBudget::of(NANOSECONDS_FOR_ROUTES));
    let mut routes = tester.glider_routes().await;
    // Trying every place does more for an eater, but sees only the gliders that come soon.
    let comes_soon = lanes.iter().any(|lane| lane.first_seen < HORIZONS[0] * 3 / 4);
    routes.retain(|route| !(route.gives_a_herschel() || route.ways_out.is_empty() && comes_soon));
    let Some(route) = routes.first() else { return Ok(SnapResult::DoesNotApply) };

    let horizon = 2 * wait + FOLLOWED_FOR;
    let mut experiment = PlacementExperiment::new(world, piece, horizon, memory).await?;
    let mut candidates = candidates(&body, &routes, &lanes, &stepper.symmetries);
    candidates.retain(|candidate| is_allowed(&Vec::from_iter(candidate.cells.iter().map(|&cell| (cell, 1)))));
    let places = try_candidates(&mut experiment, &candidates, &lanes).await?;
    if places.is_empty()
        && let Some(gap) = lanes.iter().filter_map(BusyLane::shortest_gap).min()
        && let Some(recovery) = tester.recovery(route).await
        && gap < i128::from(recovery)
    {
        return Ok(SnapResult::TooFast { gap: gap as u32, recovery });
    }
    Ok(SnapResult::Places { places, horizon })
}

async fn lanes_near(world: &Pattern, piece: &Cells, body: &PartBody, memory: usize) -> Vec<BusyLane> {
    for wait in WAITS {
        let watch =
            async { PlacementExperiment::new(world, piece, wait, memory).await?.lanes_in_world(body.area).await };
        if let Ok(lanes) = watch.await {
            return lanes;
        }
    }
    Vec::new()
}

/// The nearest first.
fn candidates(body: &PartBody, routes: &[Route], lanes: &[BusyLane], symmetries: &[Isometry]) -> Vec<Candidate> {
    let middle = body.area.centre();
    let mut candidates = Vec::new();
    for &symmetry in symmetries {
        let turn = |cell: Point| middle + symmetry.apply(cell - middle);
        let cost_of_turn = if symmetry == Isometry::IDENTITY { 0 } else { COST_OF_A_TURN };
        for route in routes {
            let Some(way_in) = route.placed(&turn).way_in.glider() else { continue };
            for (lane, glider) in lanes.iter().map(|lane| lane.gliders[0]).enumerate() {
                let heading = glider.heading;
                let onto_lane = way_in.move_onto(glider);
                let along = heading.mirror(onto_lane);
                let nearest = onto_lane - heading.steps(along.x.midpoint(along.y));
                for offset in (-LONGEST_SLIDE..=LONGEST_SLIDE).map(|slide| nearest + heading.steps(slide)) {
                    let Some(entry) = way_in.moved(offset).lead_over(glider) else { continue };
                    let cells = body.cells_at(i128::from(route.phase) - entry);
                    candidates.push(Candidate {
                        lane,
                        cells: cells.into_iter().map(|cell| turn(cell) + offset).collect(),
                        cost: offset.x * offset.x + offset.y * offset.y + cost_of_turn,
                    });
                }
            }
        }
    }
    candidates.sort_by_key(|candidate| candidate.cost);
    candidates
}

/// The nearest place for each distinct way of sending gliders on. All are on one lane, the nearest that works.
async fn try_candidates(
    experiment: &mut PlacementExperiment,
    candidates: &[Candidate],
    lanes: &[BusyLane],
) -> Result<Vec<SnappedPart>, Stop> {
    let taken = experiment.cells_touching_world();
    let board = experiment.world.rule.edges().area();
    let has_room =
        |candidate: &&Candidate| candidate.cells.iter().all(|cell| !taken.contains(cell) && board.contains(*cell));
    let mut chosen_lane = None;
    let mut places = Vec::new();
    for candidate in candidates.iter().filter(has_room).take(MOST_TRIALS) {
        if chosen_lane.is_some_and(|lane| lane != candidate.lane) {
            continue;
        }
        let cells = Cells::from_points(candidate.cells.iter().copied())?;
        let Some(body) = PartBody::of(&cells, &experiment.finder.stepper).await else { continue };
        match experiment.passage(&cells, &body, &lanes[candidate.lane]).await {
            // An eater gives nothing out by which to tell that it has worked.
            Ok(Some(passage)) if passage.is_harmless || !passage.turning.headings_out.is_empty() => {
                chosen_lane = Some(candidate.lane);
                places.push(SnappedPart { cells, passage });
            }
            Err(Stop::Time) => break,
            _ => {}
        }
    }
    Ok(distinct(places))
}

/// A place that leads to harm is kept only if no other sends the gliders the same way.
fn distinct(mut places: Vec<SnappedPart>) -> Vec<SnappedPart> {
    let onward = |place: &SnappedPart| Some(place.passage.turning.onward).filter(|_| place.passage.is_harmless);
    places.sort_by_key(|place| (!place.passage.is_harmless, onward(place)));
    let mut kept: Vec<SnappedPart> = Vec::new();
    for place in places {
        let is_alike = |other: &SnappedPart| {
            other.passage.turning.headings_out == place.passage.turning.headings_out
                && (!place.passage.is_harmless || onward(other) == onward(&place))
        };
        if !kept.iter().any(is_alike) {
            kept.push(place);
        }
    }
    kept
}
