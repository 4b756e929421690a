//! Divides cells into objects.
//!
//! Nearly every cluster of a settled world is periodic alone, and has a shape that was met before. Those that are not
//! may be pieces of something larger, such as the halves of a pentadecathlon, so they are traced together with what
//! lies around them. Whatever periodic thing comes out is run backwards, and counts if it was there from the start.

use std::sync::Arc;

use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::{Edges, Rule};
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::WorkBudget;
use super::cell_list::{LiveCell, PackedCell, bounds, cell_from, offset};
use super::clusters::{clusters, within};
use super::cycle::PeriodAndShift;
use super::list_stepper::ListStepper;
use super::periodic_shape::PeriodicShape;
use super::seams::is_unaffected;
use super::tracer::{InteractionTracer, TRACE_COST};

/// The longest period that a cluster is given before it is traced.
const SHORT_PERIOD: u32 = 16;
/// The longest that it is given after a trace that could not be finished.
const LONG_PERIOD: u32 = 128;
/// The generations at which a trace is searched for objects. All are even, which keeps a rule that alternates in step.
const LOOKS: [u32; 5] = [8, 32, 128, 512, 2048];
/// By this generation, objects that pass something between them, as in a shuttle, have had their labels merged.
const LAST_LOOK_IF_ALL_IS_FOUND: u32 = 128;
/// A trace takes in the squares of this level that are next to its own.
const SQUARE_LEVEL: u32 = 5;
const LARGEST_TRACE: usize = 10_000;
const NANOSECONDS_FOR_A_TRACE: u64 = 300_000_000;

/// An object in its place.
#[derive(Clone)]
pub(crate) struct PlacedObject {
    /// What the shape's cells are measured from.
    pub origin: Point,
    pub shape: Arc<PeriodicShape>,
}

impl PlacedObject {
    pub(crate) fn cells(&self) -> impl Iterator<Item = LiveCell> {
        self.shape.cells.iter().map(|&cell| cell_from(self.origin, cell))
    }

    fn first_cell(&self) -> Point {
        self.origin + offset(self.shape.cells[0])
    }

    pub(crate) fn bounds(&self) -> Rect {
        bounds(self.cells()).expect("an object has cells")
    }

    pub(crate) fn envelope(&self) -> Rect {
        self.shape.envelope.moved(self.origin)
    }
}

#[derive(Default)]
pub(crate) struct FoundObjects {
    pub objects: Vec<PlacedObject>,
    /// The cells that are in no object, cluster by cluster.
    pub leftovers: Vec<Vec<LiveCell>>,
}

impl FoundObjects {
    fn extend(&mut self, more: Self) {
        self.objects.extend(more.objects);
        self.leftovers.extend(more.leftovers);
    }
}

enum ClusterResult {
    Periodic {
        /// Of the whole cluster.
        period: u32,
        /// Placed as the cluster's shape is.
        parts: Arc<[PlacedObject]>,
    },
    NotPeriodicWithin(u32),
}

pub(crate) struct ObjectFinder {
    pub stepper: ListStepper,
    edges: Edges,
    budget: WorkBudget,
    known_clusters: FxHashMap<Vec<PackedCell>, ClusterResult>,
    cells_remembered: usize,
}

impl ObjectFinder {
    pub(crate) fn new(rule: &Rule, generation: u128, budget: WorkBudget) -> Self {
        let stepper = ListStepper::new(rule, generation);
        Self { stepper, edges: rule.edges(), budget, known_clusters: FxHashMap::default(), cells_remembered: 0 }
    }

    /// For cells that have been unfolded from a world's joins onto a plane.
    pub(crate) fn without_edges(self) -> Self {
        Self { edges: Edges::NONE, ..self }
    }

    /// Forgets the shapes that were met, if they hold more than so many cells.
    pub(crate) fn forget_beyond(&mut self, cells: usize) {
        if self.cells_remembered > cells {
            self.known_clusters = FxHashMap::default();
            self.cells_remembered = 0;
        }
    }

    pub(crate) async fn find(&mut self, cells: &[LiveCell], nanoseconds_for_tracing: u64) -> FoundObjects {
        let clusters = clusters(cells, self.edges, self.stepper.rule.range()).await;
        self.find_in(clusters, nanoseconds_for_tracing).await
    }

    pub(crate) async fn find_in(
        &mut self,
        clusters: Vec<Vec<LiveCell>>,
        mut nanoseconds_for_tracing: u64,
    ) -> FoundObjects {
        let mut all = FoundObjects::default();
        for cluster in clusters {
            match self.objects_of(&cluster, SHORT_PERIOD).await {
                Some(objects) => all.objects.extend(objects),
                None => all.leftovers.push(cluster),
            }
        }
        let (mut all, regions) = self.split_off_regions(all).await;
        // A wide rule's objects are larger, and each cell is slower to step.
        let mut nanoseconds_for_long_periods =
            nanoseconds_for_tracing.saturating_mul(self.stepper.rule.range().min(4) as u64);
        for mut region in regions {
            let set_aside = self.set_aside_all_but(nanoseconds_for_tracing.min(NANOSECONDS_FOR_A_TRACE));
            let share = self.budget.nanoseconds_left;
            let is_finished = self.trace(&mut region).await;
            nanoseconds_for_tracing -= share - self.budget.nanoseconds_left;
            self.budget.nanoseconds_left += set_aside;
            if !is_finished {
                let set_aside = self.set_aside_all_but(nanoseconds_for_long_periods);
                self.try_long_periods(&mut region).await;
                nanoseconds_for_long_periods = self.budget.nanoseconds_left;
                self.budget.nanoseconds_left += set_aside;
            }
            all.extend(region);
        }
        all
    }

    /// Cuts the budget, and gives what was taken off it.
    fn set_aside_all_but(&mut self, nanoseconds: u64) -> u64 {
        let set_aside = self.budget.nanoseconds_left.saturating_sub(nanoseconds);
        self.budget.nanoseconds_left -= set_aside;
        set_aside
    }

    /// A crowd of slow oscillators is too much to trace, but each is quick to run alone.
    async fn try_long_periods(&mut self, region: &mut FoundObjects) {
        for cluster in std::mem::take(&mut region.leftovers) {
            let objects = if self.budget.is_spent() { None } else { self.objects_of(&cluster, LONG_PERIOD).await };
            match objects {
                Some(objects) => region.objects.extend(objects),
                None => region.leftovers.push(cluster),
            }
        }
    }

    /// What some cells consist of, if together they are periodic and the edges make no difference to them.
    pub(crate) async fn objects_of(&mut self, cells: &[LiveCell], longest_period: u32) -> Option<Vec<PlacedObject>> {
        if cells.len() > self.stepper.largest_object {
            return None;
        }
        self.budget.spend(200 + 50 * cells.len()).await;
        let area = bounds(cells.iter().copied())?;
        let (origin, cells) = self.stepper.pack_all(cells);
        let parts = self.parts_of(&cells, longest_period).await?;
        let objects: Vec<PlacedObject> =
            parts.iter().map(|part| PlacedObject { origin: origin + part.origin, ..part.clone() }).collect();
        let envelope = objects.iter().map(PlacedObject::envelope).fold(area, Rect::union);
        is_unaffected(self.edges, envelope, &self.stepper).then_some(objects)
    }

    /// The cells are a [`ListStepper::shape_of`]. The answer does not depend on which shapes were met before.
    pub(crate) async fn parts_of(&mut self, cells: &[PackedCell], longest_period: u32) -> Option<Arc<[PlacedObject]>> {
        match self.known_clusters.get(cells) {
            Some(ClusterResult::Periodic { period, parts }) => (*period <= longest_period).then(|| parts.clone()),
            Some(&ClusterResult::NotPeriodicWithin(tried)) if tried >= longest_period => None,
            _ => self.study_new_cluster(cells, longest_period).await,
        }
    }

    async fn study_new_cluster(&mut self, cells: &[PackedCell], longest_period: u32) -> Option<Arc<[PlacedObject]>> {
        let Some(cycle) = PeriodAndShift::of(cells, &self.stepper, longest_period, &mut self.budget).await else {
            if !self.budget.is_spent() {
                self.remember(cells, ClusterResult::NotPeriodicWithin(longest_period));
            }
            return None;
        };
        let groups = self.separate(cells, cycle).await;
        let mut parts = Vec::new();
        for group in &groups {
            let cells = self.stepper.shape_of(group);
            let shape = match self.known_clusters.get(&cells) {
                Some(ClusterResult::Periodic { parts: known, .. }) if known.len() == 1 => known[0].shape.clone(),
                _ => {
                    // A part may be quicker than the whole, as a block beside a blinker is.
                    let cycle = match groups.len() {
                        1 => cycle,
                        _ => PeriodAndShift::of(&cells, &self.stepper, cycle.period, &mut self.budget).await?,
                    };
                    Arc::new(PeriodicShape::new(cells, cycle, &self.stepper, &mut self.budget).await)
                }
            };
            parts.push(PlacedObject { origin: offset(self.stepper.origin_of(group)), shape });
        }
        let parts = Arc::<[PlacedObject]>::from(parts);
        self.remember(cells, ClusterResult::Periodic { period: cycle.period, parts: parts.clone() });
        Some(parts)
    }

    fn remember(&mut self, cells: &[PackedCell], result: ClusterResult) {
        self.cells_remembered += cells.len();
        self.known_clusters.insert(cells.to_vec(), result);
    }

    /// The parts of something periodic that have no effect on each other.
    async fn separate(&mut self, cells: &[PackedCell], cycle: PeriodAndShift) -> Vec<Vec<PackedCell>> {
        let mut tracer = InteractionTracer::new(cells.to_vec());
        // Two labels that have become one may affect a third, so only a whole period with no merge is proof.
        loop {
            let merges_before = tracer.merges_so_far();
            for _ in 0..cycle.period {
                tracer.step(&self.stepper);
                self.budget.spend(TRACE_COST * self.stepper.step_nanoseconds * tracer.cells.len()).await;
            }
            if tracer.groups().len() == 1 {
                return vec![cells.to_vec()];
            }
            if tracer.merges_so_far() == merges_before {
                break;
            }
        }
        // The labels are read at the end, where a spark has that of the object that made it.
        let travelled = tracer.cells[0] - cells[0];
        tracer.groups().iter().map(|group| group.iter().map(|cell| cell - travelled).collect()).collect()
    }

    /// Sets apart what lies around leftovers, and around oscillators that are slow enough to be shuttling something.
    async fn split_off_regions(&mut self, all: FoundObjects) -> (FoundObjects, Vec<FoundObjects>) {
        let mut centres = FxHashSet::default();
        let level = SQUARE_LEVEL + self.stepper.rule.range().ilog2();
        for leftover in &all.leftovers {
            centres.extend(leftover.iter().map(|&(cell, _)| cell >> level));
            self.budget.spend(10 * leftover.len()).await;
        }
        let slow = all.objects.iter().filter(|object| object.shape.cycle.period > 2 && !object.shape.cycle.moves());
        centres.extend(slow.map(|object| object.first_cell() >> level));
        let mut centres = Vec::from_iter(centres.into_iter().map(|square| (square, 1)));
        centres.sort_unstable();
        let mut region_of = FxHashMap::default();
        let mut regions = Vec::new();
        for squares in clusters(&centres, Edges::NONE, 1).await {
            for (square, _) in squares {
                region_of.extend(within(1).map(|step| (square + step, regions.len())));
                self.budget.spend(200).await;
            }
            regions.push(FoundObjects::default());
        }
        let mut rest = FoundObjects::default();
        for object in all.objects {
            let region = region_of.get(&(object.first_cell() >> level));
            region.map_or(&mut rest, |&region| &mut regions[region]).objects.push(object);
            self.budget.spend(30).await;
        }
        for leftover in all.leftovers {
            regions[region_of[&(leftover[0].0 >> level)]].leftovers.push(leftover);
            self.budget.spend(30).await;
        }
        (rest, regions)
    }

    /// Gives whether it got to the end.
    async fn trace(&mut self, region: &mut FoundObjects) -> bool {
        let in_objects = region.objects.iter().flat_map(PlacedObject::cells);
        let cells: Vec<LiveCell> =
            in_objects.chain(region.leftovers.iter().flatten().copied()).take(LARGEST_TRACE + 1).collect();
        if !(1..=LARGEST_TRACE.min(self.stepper.largest_object)).contains(&cells.len()) || self.budget.is_spent() {
            return false;
        }
        let (origin, start) = self.stepper.pack_all(&cells);
        let mut tracer = InteractionTracer::new(start);
        let cells = FxHashMap::from_iter(cells);
        for look in LOOKS {
            while tracer.time < look {
                self.budget.spend(100 + TRACE_COST * self.stepper.step_nanoseconds * tracer.cells.len()).await;
                if self.budget.is_spent() || tracer.cells.len() > 2 * LARGEST_TRACE {
                    return false;
                }
                tracer.step(&self.stepper);
            }
            for group in tracer.groups() {
                for part in &*self.parts_of(&self.stepper.shape_of(&group), look).await.unwrap_or_default() {
                    let of_part = origin + offset(self.stepper.origin_of(&group)) + part.origin;
                    let earlier = part.shape.earlier(look, &self.stepper, &mut self.budget).await;
                    let candidate: Vec<LiveCell> = earlier.into_iter().map(|cell| cell_from(of_part, cell)).collect();
                    self.accept_if_present(candidate, part.shape.cycle, &cells, region).await;
                }
            }
            if region.leftovers.is_empty() && look >= LAST_LOOK_IF_ALL_IS_FOUND {
                return true;
            }
        }
        true
    }

    /// Makes an object of some cells, if they are all there, touch no others, and cut no object in two.
    async fn accept_if_present(
        &mut self,
        candidate: Vec<LiveCell>,
        cycle: PeriodAndShift,
        cells: &FxHashMap<Point, u8>,
        region: &mut FoundObjects,
    ) {
        let places = FxHashSet::from_iter(candidate.iter().map(|&(cell, _)| cell));
        let touches_another = |cell: Point| {
            let mut near = self.stepper.neighbours().flat_map(|step| [cell + step, cell - step]);
            near.any(|near| cells.contains_key(&near) && !places.contains(&near))
        };
        let is_cut_or_same = |object: &PlacedObject| {
            let taken = object.cells().filter(|(cell, _)| places.contains(cell)).count();
            taken > 0 && (taken < object.shape.cells.len() || taken == candidate.len())
        };
        self.budget.spend(5 * self.stepper.step_nanoseconds * candidate.len() + 60 * region.objects.len()).await;
        if candidate.iter().any(|(cell, state)| cells.get(cell) != Some(state) || touches_another(*cell)) {
            return;
        }
        if region.objects.iter().any(is_cut_or_same) || !self.is_clear_of_joins(&candidate) {
            return;
        }
        if let Some(objects) = self.objects_of(&candidate, cycle.period).await {
            region.objects.retain(|object| !places.contains(&object.first_cell()));
            region.objects.extend(objects);
            region.leftovers.retain_mut(|leftover| {
                leftover.retain(|(cell, _)| !places.contains(cell));
                !leftover.is_empty()
            });
            self.budget.spend(10 * cells.len()).await;
        }
    }

    /// A trace is blind to what touches a candidate from across a join.
    fn is_clear_of_joins(&self, candidate: &[LiveCell]) -> bool {
        !self.edges.wraps()
            || candidate.iter().all(|&(cell, _)| self.edges.area().grown(-self.stepper.rule.range()).contains(cell))
    }
}
