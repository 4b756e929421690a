//! Runs a world with and without a piece, and compares.

use glam::DVec2;
use lifescope_core::engine::{BlendMode, Cells, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Edges;
use rustc_hash::FxHashSet;

use super::effect::{ObjectCounts, OutcomeCertainty, PlacementEffect, PlacementOutcome, directions_of_ships};
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{LiveCell, bounds, cell_from};
use crate::common::clusters::{clusters, within};
use crate::common::finder::{FoundObjects, ObjectFinder, PlacedObject};
use crate::common::input::count;
use crate::common::limits::{AnalysisLimits, Stop};
use crate::common::runner::EngineRunner;
use crate::common::seams::fold;
use crate::fate::emitter::gun_period;

/// The run is looked at several times near its end, since a stream is often in the middle of a meeting. The interval is
/// even, which keeps a strobing rule in step.
const LOOKS: u32 = 8;
pub(super) const BETWEEN_LOOKS: u32 = 4;
pub(super) const MOST_CELLS: usize = 30_000;
/// How far the piece may be moved, turned and advanced from where it was when the world was cropped for it.
const LEEWAY: i128 = 64;
/// How far apart the parts of a gun may lie, and how far around a lost cell its object is looked for.
const WIDEST_GAP: i128 = 12;
const SURROUNDINGS: i128 = 64;
const LONGEST_GUN_PERIOD: u32 = 256;
const TRAIL_STEPS: u32 = 32;
pub(super) const MOST_CELLS_WITH_LANES: usize = 1000;
/// More new cells than this are no use to a search.
const MOST_PRODUCTS: usize = 100;
const NANOSECONDS_FOR_TRACING: u64 = 2_000_000;

/// How much trouble a comparison takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ComparisonEffort {
    Thorough,
    /// For trying many places: nothing is traced, and a run that makes many new cells is dropped.
    Hasty,
}

/// The cells at each look.
pub(super) type CellsAtSamples = Vec<Vec<LiveCell>>;

/// How the two together differ from each alone, at one look.
pub(super) struct InteractionDifference {
    pub look: usize,
    /// The world's, and the piece's.
    pub lost: [FoundObjects; 2],
    pub gained: FoundObjects,
    /// Whether a stream that loses spaceships keeps some between them.
    leaks: bool,
}

impl InteractionDifference {
    /// Whether something that is not periodic alone has lost a part.
    pub(super) fn has_wreck(&self) -> bool {
        self.lost.iter().any(|lost| !lost.leftovers.is_empty())
    }

    pub(super) fn lost_objects(&self) -> impl Iterator<Item = &PlacedObject> {
        self.lost.iter().flat_map(|lost| &lost.objects)
    }

    /// All that can be told without another run.
    pub(super) fn effect(&self) -> PlacementEffect {
        let takes_only_ships = !self.has_wreck() && self.lost_objects().all(|lost| lost.shape.cycle.moves());
        let is_clean = takes_only_ships && self.gained.objects.is_empty();
        match self.lost.each_ref().map(|lost| lost.objects.len()) {
            _ if !self.gained.leftovers.is_empty() => PlacementEffect::Unsettled,
            [0, 0] if is_clean => PlacementEffect::Misses,
            _ if is_clean && self.leaks => PlacementEffect::Thins,
            [0, _] | [_, 0] if is_clean => PlacementEffect::Eats,
            [one, other] if is_clean && one.min(other) >= 2 => PlacementEffect::Cancels,
            _ => PlacementEffect::Leaves(ObjectCounts::of(&self.gained.objects), None),
        }
    }

    pub(super) fn gained_cells(&self) -> impl Iterator<Item = LiveCell> {
        self.gained.objects.iter().flat_map(PlacedObject::cells).chain(self.gained.leftovers.iter().flatten().copied())
    }

    fn has_stream(&self) -> bool {
        self.lost_objects().filter(|lost| lost.shape.cycle.moves()).count() > 2
    }

    /// Whether no other look would tell more.
    fn is_final(&self) -> bool {
        let is_tidy = !self.has_wreck() && self.gained.leftovers.is_empty();
        is_tidy && (self.gained.objects.is_empty() || !self.has_stream()) || self.gained_cells().count() > MOST_PRODUCTS
    }
}

pub(super) struct PlacementExperiment {
    /// Only as much as can matter.
    pub world: Pattern,
    pub horizon: u32,
    alone: CellsAtSamples,
    pub finder: ObjectFinder,
    pub runner: EngineRunner,
}

impl PlacementExperiment {
    pub(super) async fn new(world: &Pattern, piece: &Cells, horizon: u32, memory: usize) -> Result<Self, Stop> {
        let mut cells = world.cells.clone();
        let rule = world.rule.clone();
        if let Some(area) = piece.bounds().filter(|_| !rule.edges().wraps()) {
            // What the piece can reach depends on as much again.
            let reach = 2 * i128::from(horizon) * rule.range() + LEEWAY + area.width.max(area.height);
            cells.crop(area.grown(reach).intersection(Edges::NONE.area()).unwrap_or(area))?;
        }
        let limits = AnalysisLimits::within(memory);
        let limits = AnalysisLimits { cells: limits.cells.min(MOST_CELLS), ..limits };
        let world = Pattern { cells, rule, generation: world.generation, ..Pattern::default() };
        let finder = ObjectFinder::new(&world.rule, world.generation, WorkBudget::unlimited());
        if count(&world.cells) + count(piece) > limits.cells {
            return Err(Stop::Cells);
        }
        let mut experiment =
            Self { runner: EngineRunner::new(&world, limits), world, horizon, alone: Vec::new(), finder };
        experiment.alone = experiment.future_of(&experiment.world.cells.clone()).await?;
        Ok(experiment)
    }

    pub(super) fn time_of(&self, look: usize) -> u32 {
        self.horizon - BETWEEN_LOOKS * (LOOKS - 1 - look as u32)
    }

    /// As it is when it runs alone.
    pub(super) fn world_at_horizon(&self) -> &[LiveCell] {
        &self.alone[LOOKS as usize - 1]
    }

    /// Where a piece would not stand clear of the world at the start.
    pub(super) fn cells_touching_world(&self) -> FxHashSet<Point> {
        let reach = 2 * self.world.rule.range().min(2);
        self.world.cells.states().flat_map(|(cell, _)| within(reach).map(move |step| cell + step)).collect()
    }

    pub(super) fn start(&self, cells: &Cells) -> Result<Universe, Stop> {
        self.runner.start(cells, self.world.generation)
    }

    /// Gives the population then.
    pub(super) async fn run_to(&mut self, universe: &mut Universe, time: u32) -> Result<usize, Stop> {
        let elapsed = (universe.generation() - self.world.generation) as u32;
        self.runner.advance(universe, time - elapsed).await
    }

    async fn list_at(&mut self, universe: &mut Universe, time: u32) -> Result<Vec<LiveCell>, Stop> {
        self.run_to(universe, time).await?;
        self.runner.list(&universe.cells()).await.ok_or(Stop::Cells)
    }

    pub(super) async fn future_of(&mut self, cells: &Cells) -> Result<CellsAtSamples, Stop> {
        let mut universe = self.start(cells)?;
        let mut future = Vec::new();
        for look in 0..LOOKS as usize {
            future.push(self.list_at(&mut universe, self.time_of(look)).await?);
        }
        Ok(future)
    }

    /// The bounds of some cells every few generations, as they run alone.
    pub(super) async fn bounds_over_time(&mut self, cells: &Cells) -> Result<Vec<Option<Rect>>, Stop> {
        let mut universe = self.start(cells)?;
        let mut bounds_over_time = Vec::new();
        for time in (0..self.horizon).step_by(BETWEEN_LOOKS as usize) {
            self.run_to(&mut universe, time).await?;
            bounds_over_time.push(universe.bounds());
        }
        Ok(bounds_over_time)
    }

    pub(super) fn joined(&self, piece: &Cells) -> Result<Cells, Stop> {
        joined(&self.world, piece)
    }

    /// The tidiest look. With [`ComparisonEffort::Hasty`], `None` for one that makes a mess.
    pub(super) async fn compare(
        &mut self,
        piece: &Cells,
        future: &CellsAtSamples,
        care: ComparisonEffort,
    ) -> Result<Option<InteractionDifference>, Stop> {
        let is_hasty = care == ComparisonEffort::Hasty;
        let mut both = self.start(&self.joined(piece)?)?;
        let mut best = None;
        let most = if is_hasty { self.alone[0].len() + future[0].len() + MOST_PRODUCTS } else { usize::MAX };
        for quarter in 1..4 {
            if self.run_to(&mut both, self.time_of(0) * quarter / 4).await? > most.saturating_add(MOST_PRODUCTS) {
                return Ok(None);
            }
        }
        for (look, piece) in future.iter().enumerate() {
            let cells = FxHashSet::from_iter(self.list_at(&mut both, self.time_of(look)).await?);
            let Some(difference) = self.difference(look, cells, piece, care).await else { return Ok(None) };
            if difference.is_final() || is_hasty && !difference.has_stream() {
                return Ok(Some(difference));
            }
            let mess = |difference: &InteractionDifference| (difference.has_wreck(), difference.gained_cells().count());
            best = [difference].into_iter().chain(best).min_by_key(mess);
        }
        Ok(best)
    }

    async fn difference(
        &mut self,
        look: usize,
        both: FxHashSet<LiveCell>,
        piece: &[LiveCell],
        care: ComparisonEffort,
    ) -> Option<InteractionDifference> {
        let is_hasty = care == ComparisonEffort::Hasty;
        let range = self.world.rule.range();
        let tracing = if is_hasty { 0 } else { NANOSECONDS_FOR_TRACING };
        let mut gained = both.clone();
        let mut damaged = [Vec::new(), Vec::new()];
        for (cells, damaged) in [&self.alone[look][..], piece].into_iter().zip(&mut damaged) {
            if let Some(area) = bounds(cells.iter().copied().filter(|cell| !both.contains(cell))) {
                *damaged = clusters(&inside(cells, area.grown(SURROUNDINGS)), Edges::NONE, range).await;
                damaged.retain(|cluster| cluster.iter().any(|cell| !both.contains(cell)));
            }
            let damaged = FxHashSet::from_iter(damaged.iter().flatten());
            for cell in cells.iter().filter(|cell| !damaged.contains(cell)) {
                gained.remove(cell);
            }
        }
        if is_hasty && gained.len() > MOST_PRODUCTS {
            return None;
        }
        let mut gained = Vec::from_iter(gained);
        gained.sort_unstable();
        let [of_world, of_piece] = damaged;
        let mut gained = self.finder.find(&gained, tracing).await;
        let mut lost = [self.finder.find_in(of_world, tracing).await, self.finder.find_in(of_piece, tracing).await];
        // What only stood beside something that is lost is in both.
        for lost in &mut lost {
            lost.objects.retain(|old| {
                let is_same = |new: &mut PlacedObject| (new.origin, &new.shape.cells) == (old.origin, &old.shape.cells);
                gained.objects.extract_if(.., is_same).count() == 0
            });
        }
        let mut sides = lost.iter().zip([&self.alone[look][..], piece]);
        let leaks = sides.any(|(lost, cells)| has_survivor_between(&lost.objects, cells, &both));
        Some(InteractionDifference { look, lost, gained, leaks })
    }

    /// The piece's own future, and the tidiest look.
    pub(super) async fn look(&mut self, piece: &Cells) -> Result<(CellsAtSamples, InteractionDifference), Stop> {
        let future = self.future_of(piece).await?;
        let difference = self.compare(piece, &future, ComparisonEffort::Thorough).await?.ok_or(Stop::Cells)?;
        Ok((future, difference))
    }

    /// What is seen at the horizon, with nothing proved.
    pub(super) async fn outcome(&mut self, piece: &Cells) -> Result<PlacementOutcome, Stop> {
        let (future, difference) = self.look(piece).await?;
        self.outcome_of(piece, &future, &difference).await
    }

    pub(super) async fn outcome_of(
        &mut self,
        piece: &Cells,
        future: &CellsAtSamples,
        difference: &InteractionDifference,
    ) -> Result<PlacementOutcome, Stop> {
        let mut effect = difference.effect();
        let mut products = Vec::from_iter(difference.gained_cells());
        for (lost, cells) in difference.lost.iter().zip([&self.alone, future].map(|side| side[difference.look].clone()))
        {
            if self.has_gun_among(&lost.leftovers, &cells).await {
                effect = PlacementEffect::DestroysGun;
            }
        }
        if !matches!(effect, PlacementEffect::Misses | PlacementEffect::DestroysGun)
            && let Ok(Some(turning)) = self.turning(piece).await
        {
            effect = PlacementEffect::Turns(turning);
            products.clear();
        }
        if let PlacementEffect::Leaves(_, generation) = &mut effect
            && !difference.has_wreck()
        {
            let time = self.time_of_settling(piece, difference).await?;
            *generation = (time > 0).then(|| self.world.generation + u128::from(time));
            products = self.earlier(&difference.gained.objects, difference.look, time).await.concat();
        }
        Ok(PlacementOutcome {
            effect,
            lost: ObjectCounts::of(difference.lost_objects()),
            keeps_taking: false,
            ships_go: directions_of_ships(&difference.gained.objects, self.world.rule.lattice()),
            looked_to: self.world.generation + u128::from(self.time_of(difference.look)),
            certainty: OutcomeCertainty::Unproved,
            products: Cells::from_states(self.world.cells.planes(), products)?,
            trail: self.trail(piece).await?,
        })
    }

    /// Whether the first of the wrecked clusters is a part of a gun.
    async fn has_gun_among(&mut self, wrecked: &[Vec<LiveCell>], cells: &[LiveCell]) -> bool {
        let Some(mut area) = wrecked.first().and_then(|cluster| bounds(cluster.iter().copied())) else { return false };
        let FoundObjects { objects, leftovers } = self.finder.find(&inside(cells, area.grown(SURROUNDINGS)), 0).await;
        let edit_status =
            objects.iter().filter(|object| !object.shape.cycle.moves()).map(|object| object.cells().collect());
        let mut parts: Vec<Vec<LiveCell>> = edit_status.chain(leftovers).collect();
        let mut gun: Vec<LiveCell> = Vec::new();
        while let Some(index) = parts.iter().position(|part| !inside(part, area.grown(WIDEST_GAP)).is_empty()) {
            gun.extend(parts.swap_remove(index));
            area = bounds(gun.iter().copied()).unwrap_or(area);
        }
        let Ok(gun) = Cells::from_states(self.world.cells.planes(), gun) else { return false };
        gun_period(&gun, self.world.generation, LONGEST_GUN_PERIOD, &mut self.runner).await.is_some()
    }

    /// Where each object of a look would have been at an earlier time, had it always been alone.
    async fn earlier(&self, objects: &[PlacedObject], look: usize, time: u32) -> Vec<Vec<LiveCell>> {
        let mut all = Vec::new();
        let mut budget = WorkBudget::unlimited();
        let edges = self.world.rule.edges();
        for object in objects {
            let cells = object.shape.earlier(self.time_of(look) - time, &self.finder.stepper, &mut budget).await;
            let cells = cells.into_iter().map(|cell| cell_from(object.origin, cell));
            all.push(cells.filter_map(|(cell, state)| Some((fold(edges, cell)?, state))).collect());
        }
        all
    }

    /// By bisection: when the products are first there, with nothing else that either side would not have had alone.
    async fn time_of_settling(&mut self, piece: &Cells, difference: &InteractionDifference) -> Result<u32, Stop> {
        let mut times = 0..self.time_of(difference.look);
        let look = difference.look;
        let joined = self.joined(piece)?;
        let sides = [self.world.cells.clone(), piece.clone()];
        while !times.is_empty() {
            let time = times.start.midpoint(times.end);
            let mut allowed = FxHashSet::default();
            for (side, lost) in sides.iter().zip(&difference.lost) {
                let mut cells = FxHashSet::from_iter(self.list_at(&mut self.start(side)?, time).await?);
                // A gun may have yet to fire what is lost.
                let mut gone = self.earlier(&lost.objects, look, time).await;
                gone.retain(|object| object.iter().all(|cell| cells.contains(cell)));
                for cell in gone.iter().flatten() {
                    cells.remove(cell);
                }
                allowed.extend(cells);
            }
            let mut both = FxHashSet::from_iter(self.list_at(&mut self.start(&joined)?, time).await?);
            let products = self.earlier(&difference.gained.objects, look, time).await.concat();
            if products.iter().all(|cell| both.remove(cell)) && both.iter().all(|cell| allowed.contains(cell)) {
                times.end = time;
            } else {
                times.start = time + 1;
            }
        }
        Ok(times.end)
    }

    async fn trail(&mut self, piece: &Cells) -> Result<Cells, Stop> {
        let mut both = self.start(&self.joined(piece)?)?;
        let mut alone = self.start(&self.world.cells)?;
        let mut trail = Cells::empty(self.world.cells.planes());
        for step in 1..=TRAIL_STEPS {
            let time = step * self.horizon / TRAIL_STEPS;
            self.run_to(&mut both, time).await?;
            // A quiet world shows its own lanes too. A busy one would drown the piece.
            self.run_to(&mut alone, if self.alone[0].len() > MOST_CELLS_WITH_LANES { time } else { 0 }).await?;
            let mut new = both.cells();
            new.paint(&alone.cells(), BlendMode::Erase)?;
            trail.paint(&new, BlendMode::Over)?;
        }
        Ok(trail)
    }
}

pub(super) fn joined(world: &Pattern, piece: &Cells) -> Result<Cells, Stop> {
    let mut cells = world.cells.clone();
    cells.paint(piece, BlendMode::Over)?;
    Ok(cells)
}

/// On the straight line from the first of the lost objects to the last.
fn has_survivor_between(lost: &[PlacedObject], cells: &[LiveCell], survivors: &FxHashSet<LiveCell>) -> bool {
    let middles = || lost.iter().map(|object| object.bounds().centre());
    let Some((first, last)) = middles().min().zip(middles().max()) else { return false };
    let from_first = |cell: Point| DVec2::new((cell.x - first.x) as f64, (cell.y - first.y) as f64);
    let is_on_line =
        |cell: Point| from_first(cell).perp_dot(from_first(last)).abs() <= 2.0 * from_first(last).abs().max_element();
    let is_between = |cell: Point| Rect::spanning(first, last).contains(cell) && is_on_line(cell);
    // A lost spaceship would have passed through the eater, and so shares cells with it.
    let lost_cells = FxHashSet::from_iter(lost.iter().flat_map(PlacedObject::cells));
    let has_survived = |cell: &LiveCell| survivors.contains(cell) && !lost_cells.contains(cell);
    lost.len() > 1 && cells.iter().any(|cell| is_between(cell.0) && has_survived(cell))
}

fn inside(cells: &[LiveCell], area: Rect) -> Vec<LiveCell> {
    cells.iter().copied().filter(|&(cell, _)| area.contains(cell)).collect()
}

pub(super) fn moved(cells: &[LiveCell], offset: Point) -> Vec<LiveCell> {
    cells.iter().map(|&(cell, state)| (cell + offset, state)).collect()
}
