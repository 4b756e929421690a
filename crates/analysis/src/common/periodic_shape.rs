//! One phase of something that is periodic when alone on an endless plane.

use lifescope_core::geometry::Rect;
use lifescope_core::rule::Repetition;

use super::budget::WorkBudget;
use super::cell_list::{LiveCell, PackedCell, pack};
use super::cycle::PeriodAndShift;
use super::identity::Identity;
use super::list_stepper::ListStepper;
use super::names;
use super::phases::PhaseSummary;

pub(crate) struct PeriodicShape {
    /// A [`ListStepper::shape_of`].
    pub cells: Vec<PackedCell>,
    pub cycle: PeriodAndShift,
    /// Holds every phase of one period.
    pub envelope: Rect,
    /// How far the rule's neighbourhood reaches.
    pub range: i128,
    pub repetition: Repetition,
    /// Of each phase, from this one on.
    pub populations: Vec<usize>,
    pub identity: Identity,
}

impl PeriodicShape {
    /// `None` unless the cells come round within the period. A still life may take two, under a rule that alternates.
    pub(crate) async fn of(cells: &[LiveCell], period: u32, stepper: &ListStepper) -> Option<Self> {
        let (_, cells) = stepper.pack_all(cells);
        let budget = &mut WorkBudget::unlimited();
        let cycle = PeriodAndShift::of(&cells, stepper, period.max(2), budget).await?;
        Some(Self::new(cells, cycle, stepper, budget).await)
    }

    pub(crate) async fn new(
        cells: Vec<PackedCell>,
        cycle: PeriodAndShift,
        stepper: &ListStepper,
        budget: &mut WorkBudget,
    ) -> Self {
        let phases = PhaseSummary::of(&cells, cycle, stepper, budget).await;
        let name = names::of_periodic(&phases, cycle, stepper).await;
        let identity =
            Identity { apgcode: Some(phases.apgcode), name, ..Identity::nameless(phases.kind, stepper.rule.lattice()) };
        Self {
            cells,
            cycle,
            envelope: phases.envelope,
            range: stepper.rule.range(),
            repetition: stepper.rule.repetition(),
            populations: phases.populations,
            identity,
        }
    }

    /// The cells as they were some generations ago, had the shape always been alone.
    pub(crate) async fn earlier(
        &self,
        generations: u32,
        stepper: &ListStepper,
        budget: &mut WorkBudget,
    ) -> Vec<PackedCell> {
        let periods = generations.div_ceil(self.cycle.period);
        let back = pack(self.cycle.shift) * PackedCell::from(periods);
        let mut cells: Vec<PackedCell> = self.cells.iter().map(|cell| cell - back).collect();
        for time in 0..periods * self.cycle.period - generations {
            cells = stepper.step(&cells, time);
            budget.spend(stepper.step_nanoseconds * cells.len()).await;
        }
        budget.spend(100 + 20 * cells.len()).await;
        cells
    }
}
