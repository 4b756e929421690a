//! Finds the first generation at which a world has settled.

use lifescope_core::engine::Cells;
use lifescope_core::format::Pattern;
use rustc_hash::FxHashMap;

use super::forecast::{IsolatedPart, IsolatedRun};
use super::meetings::last_meetings;
use super::moving_bounds::MovingBounds;
use super::{ProvedFate, SettlingProof, follow};
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{WIDEST_LIST, offset, state};
use crate::common::finder::PlacedObject;
use crate::common::input::count;
use crate::common::limits::{AnalysisLimits, Stop};
use crate::common::list_stepper::ListStepper;
use crate::common::runner::EngineRunner;

/// The first generation from `past` on at which a world that is known to have settled by `present` had done so.
pub(crate) async fn settled_between(past: &Pattern, present: Pattern, limits: AnalysisLimits) -> Option<u128> {
    // The run may have gone on for far longer than the world took to settle, so the past is followed first.
    for mut end in [past.clone(), present] {
        // Objects are run backwards as lists, which reach only so far.
        let is_near = end.generation - past.generation < (WIDEST_LIST / past.rule.range()) as u128;
        if is_near && let Ok(ProvedFate::Settled(proof)) = follow(&mut end, limits).await {
            return first_settled(past, &end, &proof, limits).await.ok();
        }
    }
    None
}

/// Searches between `start` and `settled`, a later generation of it.
pub(crate) async fn first_settled(
    start: &Pattern,
    settled: &Pattern,
    proof: &SettlingProof,
    limits: AnalysisLimits,
) -> Result<u128, Stop> {
    let stepper = ListStepper::new(&settled.rule, settled.generation);
    let mut bisection =
        SettlingTimeSearch { runner: EngineRunner::new(start, limits), stepper, proof, end: settled.generation };
    let mut cells = start.cells.clone();
    let mut generation = start.generation;
    loop {
        let (first_cells, first_generation) = bisection.bisect(cells, generation).await?;
        cells = first_cells;
        generation = first_generation;
        // Objects may meet, and come out of it just as if they had not.
        let SettlingProof::NeverMeet(objects) = proof else { return Ok(generation) };
        let Some(later) = bisection.last_disturbance(objects, &cells, generation).await? else { return Ok(generation) };
        cells = bisection.runner.later(&cells, generation, later).await?;
        generation += u128::from(later);
    }
}

struct SettlingTimeSearch<'a> {
    runner: EngineRunner,
    stepper: ListStepper,
    proof: &'a SettlingProof,
    /// The generation that the proof is for.
    end: u128,
}

impl SettlingTimeSearch<'_> {
    /// `early` itself if it looks settled, and otherwise a later generation that does while the one before does not.
    async fn bisect(&mut self, mut cells: Cells, mut early: u128) -> Result<(Cells, u128), Stop> {
        if self.looks_settled(&cells, early).await? {
            return Ok((cells, early));
        }
        let mut late = self.end;
        while late - early > 1 {
            let middle = early + (late - early) / 2;
            let then = self.runner.later(&cells, early, (middle - early) as u32).await?;
            if self.looks_settled(&then, middle).await? {
                late = middle;
            } else {
                cells = then;
                early = middle;
            }
        }
        Ok((self.runner.later(&cells, early, (late - early) as u32).await?, late))
    }

    async fn looks_settled(&mut self, cells: &Cells, generation: u128) -> Result<bool, Stop> {
        match self.proof {
            SettlingProof::NeverMeet(objects) => {
                Ok(self.rewind_to(objects, (self.end - generation) as u32, cells).await)
            }
            SettlingProof::ComesBackAfter(round) => Ok(self.runner.later(cells, generation, *round).await? == *cells),
        }
    }

    /// Whether the objects, run backwards, give just these cells.
    async fn rewind_to(&self, objects: &[PlacedObject], generations_ago: u32, cells: &Cells) -> bool {
        let mut budget = WorkBudget::unlimited();
        let mut population = 0;
        for object in objects {
            let earlier = object.shape.earlier(generations_ago, &self.stepper, &mut budget).await;
            if earlier.iter().any(|&cell| cells.state(object.origin + offset(cell)) != state(cell)) {
                return false;
            }
            population += earlier.len();
        }
        population == count(cells)
    }

    /// How many generations after these cells the objects were last seen to differ from what they would be alone.
    /// That can only begin where velocities differ, so only such objects are watched, and the rest counted.
    async fn last_disturbance(
        &mut self,
        objects: &[PlacedObject],
        cells: &Cells,
        generation: u128,
    ) -> Result<Option<u32>, Stop> {
        let ago = (self.end - generation) as u32;
        let mut budget = WorkBudget::unlimited();
        let boxes = objects.iter().map(|object| MovingBounds::of(object).after(-f64::from(ago)));
        let meetings = last_meetings(boxes).await.ok_or(Stop::Cells)?;
        let mut watched = Vec::new();
        let mut others = FxHashMap::<u32, Vec<usize>>::default();
        let mut until = 0;
        for (object, meeting) in objects.iter().zip(meetings) {
            let shape = &object.shape;
            if let Some(last) = meeting {
                let cells = shape.earlier(ago, &self.stepper, &mut budget).await;
                watched.push(IsolatedPart { origin: object.origin, cells });
                until = until.max((last as u32).saturating_add(1).min(ago));
            } else {
                let totals = others.entry(shape.cycle.period).or_insert_with(|| vec![0; shape.populations.len()]);
                for (total, population) in totals.iter_mut().zip(&shape.populations) {
                    *total += population;
                }
                budget.spend(50 + shape.populations.len()).await;
            }
        }
        let mut universe = self.runner.start(cells, generation)?;
        let mut forecast = IsolatedRun::new(watched, &universe);
        let mut last = None;
        for time in 1..=until {
            let phase = |period: u32| (i64::from(time) - i64::from(ago)).rem_euclid(period.into()) as usize;
            let expected = others.iter().map(|(&period, totals)| totals[phase(period)]).sum();
            if forecast.step(&mut universe, &mut self.runner).await? != Some(expected) {
                last = Some(time);
            }
        }
        Ok(last)
    }
}
