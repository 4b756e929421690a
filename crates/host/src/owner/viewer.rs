//! Makes views, working out again only what has changed.

use std::sync::Arc;
use std::time::Duration;

use lifescope_analysis::explain;
use lifescope_core::clock::Instant;
use lifescope_core::engine::{Cells, Population, Raster, SamplingFrame};
use lifescope_core::format::PatternDescription;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Rule;
use lifescope_world::document::{Document, Revision, Selection};

use super::stamp::StampCache;
use super::view::{
    CellExplanations, DocumentView, FollowedShip, GhostRequest, GhostView, Overview, ShipSighting, ViewRequest,
};

const MOST_EDITS_SHOWN: usize = 200;
/// How old the overview of a running world may get.
const OVERVIEW_INTERVAL: Duration = Duration::from_millis(300);

/// A value, and what it was made from.
struct CachedValue<K, V>(Option<(K, V)>);

impl<K, V> Default for CachedValue<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V: Clone> CachedValue<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.take_if(|(known, _)| *known != key);
        let (_, value) = self.0.get_or_insert_with(|| (key, make()));
        value.clone()
    }
}

#[derive(Default)]
pub(super) struct ViewBuilder {
    last_request: ViewRequest,
    measures: CachedValue<Revision, (Population, Option<Rect>)>,
    description: Arc<PatternDescription>,
    cells: CachedValue<(Revision, SamplingFrame), Arc<Raster>>,
    /// Kept to be filled again, since fresh memory is slow.
    rasters: Vec<Arc<Raster>>,
    selected: CachedValue<(Revision, Rect), Option<Cells>>,
    ghost: CachedValue<(GhostRequest, SamplingFrame, Rule), Option<Arc<GhostView>>>,
    explanations: CachedValue<(Revision, Rect), Arc<CellExplanations>>,
    overview: Option<CachedOverview>,
}

struct CachedOverview {
    revision: Revision,
    made_at: Instant,
    overview: Arc<Overview>,
}

impl CachedOverview {
    /// An edit shows at once, but a run only every so often.
    fn will_do_for(&self, revision: Revision) -> bool {
        revision == self.revision || revision.follows_from(self.revision) && self.made_at.elapsed() < OVERVIEW_INTERVAL
    }
}

impl ViewBuilder {
    pub(super) fn has_shown(&self, request: &ViewRequest) -> bool {
        self.last_request.frame == request.frame
    }

    /// Leaves out what only the owner knows.
    pub(super) fn view(
        &mut self,
        document: &mut Document,
        request: &ViewRequest,
        stamps: &mut StampCache,
    ) -> DocumentView {
        if self.last_request.overview_size != request.overview_size {
            self.overview = None;
        }
        self.last_request = request.clone();
        let revision = document.revision();
        let generation = document.generation();
        let signed_generation = document.signed_generation();
        let (population, bounds) = self.measures.get(revision, || {
            let population = document.universe().population();
            if document.is_on_timeline() {
                document.log.record(generation, population);
            }
            (population, document.universe().bounds())
        });
        if *self.description != *document.description() {
            self.description = Arc::new(document.description().clone());
        }
        let following = request
            .following
            .clone()
            .filter(|followed| signed_generation >= 0.into() && followed.ship.is_in(document.universe()));
        let flown =
            following.as_ref().map(|FollowedShip { ship, seen_at }| ship.place(generation).0 - ship.place(*seen_at).0);
        let flown = flown.unwrap_or_default();
        let frame =
            SamplingFrame { first_block: request.frame.first_block + (flown >> request.frame.shift), ..request.frame };
        let ghost = self.ghost(document, request.ghost.as_ref(), frame, stamps);
        let universe = document.universe();
        DocumentView {
            revision,
            edit_status: document.edit_status(),
            generation,
            signed_generation,
            steps_taken: document.steps_taken(),
            population,
            bounds,
            rule: document.rule().clone(),
            description: self.description.clone(),
            selection: document.selection().cloned().map(Selection::set_down),
            span: document.span(),
            is_at_start: document.is_at_start(),
            edited_generations: document
                .edited_generations()
                .take(MOST_EDITS_SHOWN)
                .chain(document.pasted_generations(MOST_EDITS_SHOWN))
                .collect(),
            jump: document.jump(),
            to_undo: document.to_undo(),
            to_redo: document.to_redo(),
            engine: universe.engine(),
            bytes: document.bytes(),
            has_work: false,
            is_at_stop: false,
            would_crop: None,
            cells: self
                .cells
                .get((revision, frame), || fill(&mut self.rasters, |raster| universe.sample(frame, raster))),
            ship: request
                .following
                .clone()
                .map(|followed| ShipSighting { ship: followed.ship, is_there: following.is_some() }),
            ghost,
            explanations: request.explained_area.map(|area| area.moved(flown)).map(|area| {
                self.explanations
                    .get((revision, area), || Arc::new(CellExplanations { area, cells: explain(universe, area) }))
            }),
            overview: request.overview_size.zip(bounds).map(|(size, bounds)| self.overview(document, size, bounds)),
            log: request.wants_log.then(|| Arc::new(document.log.clone())),
            log_has_gaps: request.wants_log && document.log_has_gaps(),
        }
    }

    /// When zoomed out, a ghost moves by whole blocks.
    fn ghost(
        &mut self,
        document: &mut Document,
        ghost: Option<&GhostRequest>,
        frame: SamplingFrame,
        stamps: &mut StampCache,
    ) -> Option<Arc<GhostView>> {
        let Some(ghost) = ghost else {
            self.ghost = CachedValue::default();
            self.selected = CachedValue::default();
            stamps.forget_unheld();
            return None;
        };
        self.ghost.get((ghost.clone(), frame, document.rule().clone()), || {
            let (cells, offset) = match *ghost {
                GhostRequest::Shape { shape, from, to, brush } => {
                    (brush.outline(shape, from, to).ok()?, Point::default())
                }
                GhostRequest::Selection(offset) => {
                    let key = (document.revision(), document.selection()?.bounds());
                    let selected = |document: &mut Document| Some(document.copy().selected_or_all().ok()?.cells);
                    let offset = document.rule().nearest_move(offset) - document.rule().shift_onto_plane();
                    (self.selected.get(key, || selected(document))?, offset)
                }
                GhostRequest::Stamp(ref held, centre) => {
                    let stamp = stamps.get(held, document.rule()).ok()?;
                    let stamp = stamp.at_generation(document.rule(), document.universe().generation());
                    (stamp.cells().clone(), stamp.landing(document.rule(), centre))
                }
            };
            let seen = SamplingFrame { first_block: frame.first_block - (offset >> frame.shift), ..frame };
            let part = SamplingFrame::covering(cells.extent().intersection(seen.area())?, frame.shift);
            let corner = part.first_block - seen.first_block;
            let mut raster = Raster::default();
            raster.of_cells(part, &cells);
            Some(Arc::new(GhostView { blocks: raster, corner: (corner.x as usize, corner.y as usize) }))
        })
    }

    fn overview(&mut self, document: &Document, size: (usize, usize), bounds: Rect) -> Arc<Overview> {
        let revision = document.revision();
        if let Some(cached) = &self.overview
            && cached.will_do_for(revision)
        {
            return cached.overview.clone();
        }
        let (width, height) = size;
        let mut blocks = Raster::default();
        document.universe().sample(SamplingFrame::fitting(bounds, width, height), &mut blocks);
        let overview = Arc::new(Overview { blocks, bounds });
        self.overview = Some(CachedOverview { revision, made_at: Instant::now(), overview: overview.clone() });
        overview
    }
}

/// Uses a raster that no view holds any more, if there is one.
fn fill(rasters: &mut Vec<Arc<Raster>>, sample: impl FnOnce(&mut Raster)) -> Arc<Raster> {
    let unused = rasters.iter().position(|raster| Arc::strong_count(raster) == 1);
    let mut raster = unused.and_then(|index| Arc::into_inner(rasters.swap_remove(index))).unwrap_or_default();
    sample(&mut raster);
    let raster = Arc::new(raster);
    rasters.push(raster.clone());
    raster
}
