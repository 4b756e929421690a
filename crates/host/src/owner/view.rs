//! What can be seen of a world.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use lifescope_analysis::{CellExplanation, TrackedShip};
use lifescope_core::engine::{Engine, Population, Raster, SamplingFrame};
use lifescope_core::format::PatternDescription;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Rule;
use lifescope_world::document::{
    Brush, DocumentId, DrawnShape, EditKind, EditStatus, JumpProgress, PopulationLog, Revision, Selection,
    SignedGeneration,
};
use serde::{Deserialize, Serialize};

use super::stamp::HeldStamp;

/// What a view is to hold, beside the figures that it always has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewRequest {
    pub frame: SamplingFrame,
    /// The frame moves along with this ship.
    pub following: Option<FollowedShip>,
    pub ghost: Option<GhostRequest>,
    pub explained_area: Option<Rect>,
    /// The most blocks across and down.
    pub overview_size: Option<(usize, usize)>,
    pub wants_log: bool,
    /// The least time between views that nobody is waiting for.
    pub interval: Duration,
}

impl ViewRequest {
    /// Whether the person is waiting to see how it differs from the last. The overview comes and goes by itself.
    pub fn is_urgent_after(&self, last: &Self) -> bool {
        Self { overview_size: last.overview_size, ..self.clone() } != *last
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowedShip {
    pub ship: Arc<TrackedShip>,
    /// The generation at which the camera last caught up with it.
    pub seen_at: u128,
}

/// Of the ship that a request follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipSighting {
    pub ship: Arc<TrackedShip>,
    pub is_there: bool,
}

/// Cells that are about to be added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GhostRequest {
    Shape {
        shape: DrawnShape,
        from: Point,
        to: Point,
        brush: Brush,
    },
    /// The selected cells, moved by this much.
    Selection(Point),
    /// With its middle on this cell.
    Stamp(HeldStamp, Point),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DocumentView {
    pub revision: Revision,
    pub edit_status: EditStatus,
    /// As the engines count it. Below 0 this is only whether it is odd.
    pub generation: u128,
    pub signed_generation: SignedGeneration,
    /// Rises by one with each step of a run, forwards or backwards.
    pub steps_taken: u128,
    pub population: Population,
    pub bounds: Option<Rect>,
    pub rule: Rule,
    pub description: Arc<PatternDescription>,
    pub selection: Option<Selection>,
    /// From the earliest generation that can be gone back to, to the furthest that has been reached.
    pub span: RangeInclusive<u128>,
    pub is_at_start: bool,
    /// The first few edits, and the first few pastes.
    pub edited_generations: Vec<u128>,
    pub jump: Option<JumpProgress>,
    pub to_undo: Option<EditKind>,
    pub to_redo: Option<EditKind>,
    pub engine: Engine,
    /// The memory that the world and its history take.
    pub bytes: usize,
    /// Whether the owner is still carrying out commands, jumping, or running generations that it owes.
    pub has_work: bool,
    /// Whether the run is held at a generation that it was told to stop at.
    pub is_at_stop: bool,
    /// How many cells the rule change that waits for an answer would crop.
    pub would_crop: Option<Population>,

    // What the `ViewRequest` asked for. Each stays the same `Arc` until it has to be made again.
    pub cells: Arc<Raster>,
    pub ship: Option<ShipSighting>,
    pub ghost: Option<Arc<GhostView>>,
    pub explanations: Option<Arc<CellExplanations>>,
    pub overview: Option<Arc<Overview>>,
    pub log: Option<Arc<PopulationLog>>,
    /// Whether the log has gaps that a replay would fill.
    pub log_has_gaps: bool,
}

impl DocumentView {
    /// What a new owner holds, before it has been heard from.
    pub(super) fn of_empty(id: DocumentId) -> Self {
        let revision = Revision::first_of(id);
        Self {
            revision,
            edit_status: EditStatus { revision, is_edited: false, has_run: false },
            generation: 0,
            signed_generation: 0.into(),
            steps_taken: 0,
            population: 0.into(),
            bounds: None,
            rule: Rule::conway(),
            description: Arc::default(),
            selection: None,
            span: 0..=0,
            is_at_start: true,
            edited_generations: Vec::new(),
            jump: None,
            to_undo: None,
            to_redo: None,
            engine: Engine::Tiles,
            bytes: 0,
            has_work: false,
            is_at_stop: false,
            would_crop: None,
            cells: Arc::default(),
            ship: None,
            ghost: None,
            explanations: None,
            overview: None,
            log: None,
            log_has_gaps: false,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GhostView {
    pub blocks: Raster,
    /// The column and row of the view's cells at which its first block lies.
    pub corner: (usize, usize),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CellExplanations {
    pub area: Rect,
    /// Row by row.
    pub cells: Vec<CellExplanation>,
}

/// The whole pattern. Of a running world, it may be a moment old.
#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub blocks: Raster,
    pub bounds: Rect,
}
