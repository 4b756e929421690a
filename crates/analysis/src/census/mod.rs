//! Counts the objects of a world.

pub(crate) mod pointer;
pub(crate) mod ship;

use std::cmp::Reverse;

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;
use lifescope_core::rule::Rule;
use lifescope_core::task::YieldTimer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::common::budget::WorkBudget;
use crate::common::cell_list::bounds;
use crate::common::finder::{FoundObjects, ObjectFinder};
use crate::common::input::{list, plain_pattern};
use crate::common::limits::AnalysisLimits;
use crate::{AnalysisError, Identity};

const NANOSECONDS_FOR_TRACING: u64 = 1_000_000_000;

/// The objects of a pattern, counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// The most common first.
    pub rows: Vec<CensusRow>,
    /// The parts that were not found to be periodic.
    pub unidentified: Vec<Rect>,
    /// That the examples are under.
    #[doc(hidden)]
    pub rule: Rule,
}

/// The objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CensusRow {
    /// A spaceship's direction is that of the first.
    pub identity: Identity,
    /// The object at the first place, with its corner moved to the origin.
    #[doc(hidden)]
    pub example: Cells,
    /// One for each object. One that lies across joined edges reaches outside the world.
    pub places: Vec<Rect>,
}

/// Counts the world as it is: a glider is a glider, even if it is about to hit something.
pub async fn census(pattern: Pattern, memory: usize) -> Result<Census, AnalysisError> {
    let pattern = plain_pattern(pattern)?;
    let mut finder = ObjectFinder::new(&pattern.rule, pattern.generation, WorkBudget::unlimited());
    if finder.stepper.largest_object == 0 {
        return Err(AnalysisError::NoObjects);
    }
    let cells = list(&pattern.cells, AnalysisLimits::within(memory).under(&pattern.rule).cells).await?;
    let FoundObjects { objects, leftovers } = finder.find(&cells, NANOSECONDS_FOR_TRACING).await;
    let mut census = Census { rule: pattern.rule.clone(), ..Census::default() };
    let mut row_of = FxHashMap::default();
    let mut pace = YieldTimer::default();
    for object in &objects {
        let identity = &object.shape.identity;
        let place = object.bounds();
        let row = *row_of.entry(&identity.apgcode).or_insert(census.rows.len());
        if row == census.rows.len() {
            // As a file without edges or a generation would have it.
            let blocks = pattern.rule.shift_of_blocks(pattern.generation);
            let corner = pattern.rule.aligned(place.corner() - blocks) + blocks;
            let example =
                Cells::from_states(pattern.cells.planes(), object.cells().map(|(cell, state)| (cell - corner, state)))?;
            census.rows.push(CensusRow { identity: identity.clone(), example, places: Vec::new() });
            pace.spend(5000).await;
        }
        census.rows[row].places.push(place);
        pace.spend(30 * object.shape.cells.len()).await;
    }
    for leftover in leftovers {
        pace.spend(20 * leftover.len()).await;
        census.unidentified.extend(bounds(leftover));
    }
    census.rows.sort_by_cached_key(|row| (Reverse(row.places.len()), row.identity.apgcode.clone()));
    Ok(census)
}
