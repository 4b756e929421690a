//! What all the phases of a cycle have in common.

use std::hash::BuildHasher;

use lifescope_core::format::apgcode;
use lifescope_core::geometry::{Point, Rect};
use rustc_hash::FxBuildHasher;

use super::budget::WorkBudget;
use super::cell_list::{PackedCell, bounds, cell_from, offset, pack, state};
use super::cycle::PeriodAndShift;
use super::identity::Kind;
use super::list_stepper::ListStepper;

pub(crate) struct PhaseSummary {
    pub kind: Kind,
    pub apgcode: String,
    /// The same for objects that go through the same shapes at the same speed, whatever their rules.
    pub signature: String,
    pub populations: Vec<usize>,
    /// Holds every phase of one period.
    pub envelope: Rect,
}

impl PhaseSummary {
    pub(crate) async fn of(
        cells: &[PackedCell],
        cycle: PeriodAndShift,
        stepper: &ListStepper,
        budget: &mut WorkBudget,
    ) -> Self {
        let mut now = cells.to_vec();
        let mut best = None;
        let mut populations = Vec::new();
        // Under a strobing rule, what looks still is flashing.
        let mut is_still = !cycle.moves() && !stepper.rule.strobes();
        let mut shapes = 0_u64;
        let mut envelope = Rect::centred(1, 1).moved(offset(cells[0]));
        for time in 0..cycle.period {
            let area = bounds(now.iter().map(|&cell| cell_from(Point::default(), cell)));
            envelope = area.map_or(envelope, |phase| phase.union(envelope));
            populations.push(now.len());
            is_still &= now == cells;
            if let Some(shift) = stepper.shift_as_loaded(time) {
                let moved = Vec::from_iter(now.iter().map(|cell| cell + pack(shift)));
                let body = body(&moved, stepper, budget).await;
                shapes = shapes.wrapping_add(FxBuildHasher.hash_one(&body));
                best = apgcode::canonical(best.into_iter().chain([body]));
            }
            now = stepper.step(&now, time);
            budget.spend(stepper.step_nanoseconds * now.len()).await;
        }
        let kind = if is_still { Kind::StillLife } else { cycle.kind() };
        let prefix = match kind {
            Kind::StillLife => format!("xs{}", cells.len()),
            _ => format!("x{}{}", if cycle.moves() { 'q' } else { 'p' }, cycle.period),
        };
        let apgcode = format!("{prefix}_{}", best.unwrap_or_default());
        let speed = cycle.kind().speed(stepper.rule.lattice()).unwrap_or_default();
        Self { kind, signature: format!("{apgcode} {speed} {shapes:x}"), apgcode, populations, envelope }
    }
}

/// The canonical spelling of one phase, among the ways that the rule lets it be turned.
pub(crate) async fn body(cells: &[PackedCell], stepper: &ListStepper, budget: &mut WorkBudget) -> String {
    let mut best = None;
    for symmetry in &stepper.symmetries {
        let turned =
            apgcode::body(cells.iter().map(|&cell| (symmetry.apply(offset(cell)), state(cell))), &stepper.rule);
        best = apgcode::canonical(best.into_iter().chain([turned]));
        budget.spend(200 + 40 * cells.len()).await;
    }
    best.unwrap_or_default()
}
