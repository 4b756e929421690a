//! The object under the pointer.

use lifescope_core::engine::{Cells, Universe};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Edges;
use lifescope_core::task;
use serde::{Deserialize, Serialize};

use crate::Identity;
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{LiveCell, bounds};
use crate::common::clusters::clusters;
use crate::common::finder::{ObjectFinder, PlacedObject};
use crate::common::input::{WALL, has_marks, plain_rule, plain_state};
use crate::common::seams::{fold, is_unaffected, states_seen_in};

/// How far from an object's nearest cell the pointer may be.
const REACH: i128 = 2;
/// How far around the pointer is looked at.
const RADIUS: i128 = 48;
/// How far apart the pieces of an object may lie.
const WIDEST_GAP: i128 = 16;
/// The cells in view, times the square of the range.
const MOST_PLACES: i128 = 20_000;
const LONGEST_PERIOD: u32 = 64;
const NANOSECONDS: u64 = 1_500_000;

/// A still life, an oscillator or a spaceship, at its place in a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IdentifiedObject {
    pub identity: Identity,
    /// If the object lies across joined edges, this reaches outside the world.
    pub bounds: Rect,
    /// Where they are in the world.
    pub cells: Cells,
}

/// `None` if nothing is on or just beside the cell, or if that is not quickly found to be periodic when alone.
pub fn object_at(universe: &Universe, cell: Point) -> Option<IdentifiedObject> {
    let rule = plain_rule(universe.rule());
    let states = universe.rule().states();
    let edges = rule.edges();
    if rule.needs_edges() || !cell.is_within_limit() || !edges.area().contains(cell) {
        return None;
    }
    // Joins are unfolded here, so the rest is done on a plane.
    let view = Rect::centred(1, 1).moved(cell).grown(RADIUS);
    let mut cells = Vec::new();
    let mut walls = Vec::new();
    for (index, state) in
        (0..).zip(states_seen_in(universe, view, &|place| fold(edges, place))).filter(|&(_, state)| state != 0)
    {
        let place = view.corner() + Point::new(index % view.width, index / view.width);
        if plain_state(states, state) != 0 {
            cells.push((place, plain_state(states, state)));
        } else if has_marks(states) && state == WALL {
            walls.push(place);
        }
    }
    let distance = |(other, _): &LiveCell| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
    let nearest = (0..cells.len()).min_by_key(|&index| distance(&cells[index]))?;
    cells.swap(0, nearest);
    if distance(&cells[0]) > 2 * REACH * REACH || cells.len() as i128 * rule.range().pow(2) > MOST_PLACES {
        return None;
    }
    let mut finder = ObjectFinder::new(&rule, universe.generation(), WorkBudget::of(NANOSECONDS)).without_edges();
    let found = task::finish(object_with_first(&cells, &mut finder))?;
    let place = found.bounds();
    let envelope = found.envelope();
    let is_walled = walls.iter().any(|&wall| envelope.grown(1).contains(wall));
    if is_walled || !view.encloses(place.grown(2 * rule.range())) || !is_unaffected(edges, envelope, &finder.stepper) {
        return None;
    }
    let cells = Cells::from_states(
        rule.states().planes(),
        found.cells().filter_map(|(cell, state)| Some((fold(edges, cell)?, state))),
    )
    .ok()?;
    Some(IdentifiedObject { identity: found.shape.identity.clone(), bounds: place, cells })
}

async fn object_with_first(cells: &[LiveCell], finder: &mut ObjectFinder) -> Option<PlacedObject> {
    let mut clusters = clusters(cells, Edges::NONE, finder.stepper.rule.range()).await;
    let objects = match finder.objects_of(&clusters[0], LONGEST_PERIOD).await {
        Some(objects) => objects,
        None => {
            let around = bounds(clusters[0].iter().copied())?.grown(WIDEST_GAP);
            clusters.retain(|cluster| cluster.iter().any(|&(cell, _)| around.contains(cell)));
            finder.find_in(clusters, NANOSECONDS).await.objects
        }
    };
    objects.into_iter().find(|object| object.cells().any(|cell| cell == cells[0]))
}
