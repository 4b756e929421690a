//! Proves that a soup's cells are objects that never meet, quickly enough to do it for every soup.
//!
//! Nearly every cluster has a shape that was met before. Boxes show that most of them keep apart, and those that lie
//! close are run together. Whatever is left is tried once more as a single thing, with all that is near it.

use std::sync::Arc;

use lifescope_core::geometry::Rect;
use lifescope_core::rule::Rule;
use lifescope_core::task::YieldTimer;

use crate::common::budget::WorkBudget;
use crate::common::cell_list::{PackedCell, offset, pack};
use crate::common::clusters::ClusterFinder;
use crate::common::finder::{ObjectFinder, PlacedObject};
use crate::common::periodic_shape::PeriodicShape;
use crate::common::union_find::UnionFind;
use crate::fate::meetings::common_period;
use crate::fate::moving_bounds::MovingBounds;

/// How often objects that meet are joined, before the look fails.
const MOST_JOININGS: usize = 4;
/// In a soup that has not settled, larger clusters are all but surely chaos. In times the square of the range.
const LARGEST_STRAY: usize = 32;
const MOST_STRAYS: usize = 256;
const LONGEST_STRAY_PERIOD: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct AshSortingEffort {
    pub longest_period: u32,
    /// How far off the other parts of something may be, in times the range. With 0, nothing is joined.
    pub margin: i128,
}

struct AshObject {
    object: PlacedObject,
    bounds: MovingBounds,
    /// Objects of one cluster are known to leave each other alone.
    cluster: usize,
}

impl AshObject {
    fn cells(&self) -> impl Iterator<Item = PackedCell> {
        let first = pack(self.object.origin);
        self.object.shape.cells.iter().map(move |cell| cell + first)
    }
}

/// Divides ash, which is what a soup leaves, into objects. It keeps its memory from soup to soup.
pub(super) struct AshSorter {
    finder: ObjectFinder,
    /// The most cells that the finder may keep of the shapes that it has met.
    cells_remembered: usize,
    clusters: ClusterFinder,
    pieces: Vec<AshObject>,
    /// The number of the next cluster.
    count: usize,
    shape: Vec<PackedCell>,
    pace: YieldTimer,
}

impl AshSorter {
    pub(super) fn new(rule: &Rule, cells_remembered: usize) -> Self {
        Self {
            finder: ObjectFinder::new(rule, 0, WorkBudget::unlimited()),
            cells_remembered,
            clusters: ClusterFinder::default(),
            pieces: Vec::new(),
            count: 0,
            shape: Vec::new(),
            pace: YieldTimer::default(),
        }
    }

    /// The cells are sorted, and of an even generation.
    pub(super) async fn objects(
        &mut self,
        cells: &[PackedCell],
        how: AshSortingEffort,
    ) -> Option<Vec<Arc<PeriodicShape>>> {
        let clusters = self.begin(cells).await;
        let mut unknown = Vec::new();
        for cluster in clusters.iter() {
            if !self.add(cluster, how.longest_period).await {
                unknown.push(cluster.to_vec());
                if how.margin == 0 {
                    break;
                }
            }
        }
        self.clusters = clusters;
        for _ in 0..MOST_JOININGS {
            while let Some(cells) = unknown.pop() {
                let cells = self.with_surroundings(cells, &mut unknown, how.margin).await?;
                if !self.add(&cells, how.longest_period).await {
                    return None;
                }
            }
            unknown = self.take_those_that_meet().await;
            if unknown.is_empty() {
                return Some(self.take_shapes());
            }
        }
        None
    }

    /// The small objects that stand alone in a soup that has not settled.
    pub(super) async fn strays(&mut self, cells: &[PackedCell]) -> Vec<Arc<PeriodicShape>> {
        let clusters = self.begin(cells).await;
        let largest = LARGEST_STRAY * self.range().pow(2) as usize;
        // Those that have flown furthest come first and last.
        let small = Vec::from_iter(clusters.iter().filter(|cluster| cluster.len() <= largest));
        let outermost = |index: &usize| *index.min(&(small.len() - 1 - index)) < MOST_STRAYS / 2;
        for index in (0..small.len()).filter(outermost) {
            self.add(small[index], LONGEST_STRAY_PERIOD).await;
        }
        self.clusters = clusters;
        self.take_shapes()
    }

    fn range(&self) -> i128 {
        self.finder.stepper.rule.range()
    }

    async fn begin(&mut self, cells: &[PackedCell]) -> ClusterFinder {
        self.finder.forget_beyond(self.cells_remembered);
        self.pieces.clear();
        let mut clusters = std::mem::take(&mut self.clusters);
        clusters.divide(cells, self.range());
        self.pace.spend(1000 + 60 * cells.len()).await;
        clusters
    }

    fn take_shapes(&mut self) -> Vec<Arc<PeriodicShape>> {
        self.pieces.drain(..).map(|piece| piece.object.shape).collect()
    }

    /// Gives whether the cells are periodic.
    async fn add(&mut self, cells: &[PackedCell], longest_period: u32) -> bool {
        if cells.len() > self.finder.stepper.largest_object {
            return false;
        }
        self.shape.clear();
        let of_cluster = self.finder.stepper.origin_of(cells);
        self.shape.extend(cells.iter().map(|cell| cell - of_cluster));
        let Some(parts) = self.finder.parts_of(&self.shape, longest_period).await else { return false };
        self.count += 1;
        for PlacedObject { origin, shape } in &*parts {
            let object = PlacedObject { origin: offset(of_cluster) + *origin, shape: shape.clone() };
            self.pieces.push(AshObject { bounds: MovingBounds::of(&object), object, cluster: self.count });
        }
        true
    }

    async fn with_surroundings(
        &mut self,
        mut cells: Vec<PackedCell>,
        unknown: &mut Vec<Vec<PackedCell>>,
        margin: i128,
    ) -> Option<Vec<PackedCell>> {
        let reach = margin * self.range();
        if reach <= 0 {
            return None;
        }
        let mut area = area_of(&cells).grown(reach);
        while let Some(near) = unknown.iter().position(|other| area_of(other).intersection(area).is_some()) {
            area = area.union(area_of(&unknown[near]).grown(reach));
            cells.extend(unknown.swap_remove(near));
            self.pace.spend(100 * unknown.len()).await;
        }
        let near = self.pieces.extract_if(.., |piece| piece.object.envelope().intersection(area).is_some());
        for piece in near {
            cells.extend(piece.cells());
        }
        cells.sort_unstable();
        Some(cells)
    }

    /// Gives the cells of each group of objects that is not shown to keep apart.
    async fn take_those_that_meet(&mut self) -> Vec<Vec<PackedCell>> {
        // Still lifes of different clusters cannot meet, so they need be compared only with the rest.
        let is_still = |piece: &AshObject| piece.object.shape.cycle.period == 1 && !piece.object.shape.cycle.moves();
        self.pieces.sort_by_key(is_still);
        let mut merges = UnionFind::new(self.pieces.len());
        for (index, piece) in self.pieces.iter().enumerate().take_while(|(_, piece)| !is_still(piece)) {
            for (other_index, other) in self.pieces.iter().enumerate().skip(index + 1) {
                if piece.bounds.may_meet(other.bounds) {
                    merges.join([index, other_index].into_iter());
                }
            }
            self.pace.spend(10 * self.pieces.len()).await;
        }
        if merges.count() == 0 {
            return Vec::new();
        }
        let mut order = Vec::from_iter((0..self.pieces.len()).map(|index| (merges.root(index), index)));
        order.sort_unstable();
        let mut meeting = Vec::new();
        let mut is_taken = vec![false; self.pieces.len()];
        for group in order.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 1) {
            let members = Vec::from_iter(group.iter().map(|&(_, index)| &self.pieces[index]));
            if members.iter().all(|member| member.cluster == members[0].cluster) {
                continue;
            }
            let mut cells = Vec::from_iter(members.iter().flat_map(|member| member.cells()));
            cells.sort_unstable();
            if !keep_formation(&members, &cells, &self.finder, &mut self.pace).await {
                for &(_, index) in group {
                    is_taken[index] = true;
                }
                meeting.push(cells);
            }
        }
        let mut is_taken = is_taken.into_iter();
        self.pieces.retain(|_| is_taken.next() == Some(false));
        meeting
    }
}

/// Whether objects go the same way, and in every generation until all come round are just what they would be alone.
async fn keep_formation(
    members: &[&AshObject],
    cells: &[PackedCell],
    finder: &ObjectFinder,
    pace: &mut YieldTimer,
) -> bool {
    let periods = members.iter().map(|member| member.object.shape.cycle.period.into());
    let go_the_same_way = members.iter().all(|member| member.bounds.velocity == members[0].bounds.velocity);
    let Some(round) = common_period(periods).filter(|_| go_the_same_way) else { return false };
    let mut together = cells.to_vec();
    let mut apart = Vec::from_iter(members.iter().map(|member| Vec::from_iter(member.cells())));
    for time in 0..round {
        together = finder.stepper.step(&together, time);
        for cells in &mut apart {
            *cells = finder.stepper.step(cells, time);
        }
        let mut all = apart.concat();
        all.sort_unstable();
        pace.spend(2 * finder.stepper.step_nanoseconds * all.len()).await;
        if all != together {
            return false;
        }
    }
    finder.stepper.shape_of(&together) == finder.stepper.shape_of(cells)
}

fn area_of(cells: &[PackedCell]) -> Rect {
    let each = cells.iter().map(|&cell| Rect::centred(1, 1).moved(offset(cell)));
    each.reduce(Rect::union).expect("a cluster has cells")
}
