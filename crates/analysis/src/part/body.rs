//! The cells of a part through one period, without any gliders that came with it.

use lifescope_core::engine::Cells;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::{CellStates, Repetition};
use rustc_hash::FxHashSet;

use super::glider::{Glider, Heading};
use crate::common::budget::WorkBudget;
use crate::common::cell_list::{PackedCell, bounds, offset, pack};
use crate::common::clusters::within;
use crate::common::cycle::PeriodAndShift;
use crate::common::input::count;
use crate::common::list_stepper::ListStepper;

pub(super) const MOST_CELLS: usize = 300;
const WIDEST: i128 = 128;
const LONGEST_PERIOD: u32 = 64;

pub(crate) struct PartBody {
    /// What the packed cells are measured from.
    origin: Point,
    phases: Vec<Vec<PackedCell>>,
    /// Holds every phase.
    pub area: Rect,
}

impl PartBody {
    /// `None` unless the piece is small, stays where it is and repeats, under a rule that has Life's glider.
    pub(crate) async fn of(piece: &Cells, stepper: &ListStepper) -> Option<Self> {
        let area = piece.bounds().filter(|area| area.width.max(area.height) <= WIDEST)?;
        if count(piece) > MOST_CELLS || !has_gliders(stepper) {
            return None;
        }
        let origin = area.corner();
        let mut cells = packed(piece.states().map(|(cell, _)| cell - origin));
        let mut period = period_in_place(&cells, stepper).await;
        // Only then, since a spark of an oscillator can have a glider's shape.
        if period.is_none() {
            cells = without_gliders(&cells);
            period = period_in_place(&cells, stepper).await;
        }
        let period = period?;
        let phases = std::iter::successors(Some(cells), |cells| Some(stepper.step(cells, 0)));
        let phases = Vec::from_iter(phases.take(period as usize));
        let area = bounds(phases.iter().flatten().map(|&cell| (origin + offset(cell), 1)))?;
        Some(Self { origin, phases, area })
    }

    pub(crate) fn period(&self) -> u32 {
        self.phases.len() as u32
    }

    pub(crate) fn phase_at(&self, generation: i128) -> u32 {
        generation.rem_euclid(self.period().into()) as u32
    }

    pub(crate) fn cells_at(&self, generation: i128) -> Vec<Point> {
        self.unpack(self.packed_at(generation))
    }

    pub(super) fn packed_at(&self, generation: i128) -> &[PackedCell] {
        &self.phases[self.phase_at(generation) as usize]
    }

    /// Its own cells, and some more.
    pub(super) fn packed_with(&self, generation: i128, more: impl IntoIterator<Item = Point>) -> Vec<PackedCell> {
        self.pack(self.cells_at(generation).into_iter().chain(more))
    }

    pub(super) fn pack(&self, cells: impl IntoIterator<Item = Point>) -> Vec<PackedCell> {
        packed(cells.into_iter().map(|cell| cell - self.origin))
    }

    pub(super) fn unpack(&self, cells: &[PackedCell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.origin + offset(cell)).collect()
    }
}

async fn period_in_place(cells: &[PackedCell], stepper: &ListStepper) -> Option<u32> {
    let cycle = PeriodAndShift::of(cells, stepper, LONGEST_PERIOD, &mut WorkBudget::unlimited()).await?;
    (!cycle.moves()).then_some(cycle.period)
}

/// As a sorted list, with no cell twice.
pub(super) fn packed(cells: impl IntoIterator<Item = Point>) -> Vec<PackedCell> {
    let mut cells = Vec::from_iter(cells.into_iter().map(pack));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Those that touch nothing are taken out, however near they are to other cells.
pub(super) fn without_gliders(cells: &[PackedCell]) -> Vec<PackedCell> {
    let mut left = FxHashSet::from_iter(cells.iter().copied().map(offset));
    let mut kept = Vec::new();
    for first in cells.iter().copied().map(offset) {
        let mut island = Vec::from_iter(left.take(&first));
        let mut done = 0;
        while let Some(&cell) = island.get(done) {
            island.extend(within(1).filter_map(|step| left.take(&(cell + step))));
            done += 1;
        }
        if Glider::of(&island).is_none() {
            kept.extend(island);
        }
    }
    packed(kept)
}

/// Whether Life's glider flies in every direction, through the same phases.
fn has_gliders(stepper: &ListStepper) -> bool {
    let rule = &stepper.rule;
    let is_like_life = rule.states() == CellStates::Two
        && rule.range() == 1
        && !rule.alternates()
        && rule.repetition() == Repetition::EveryCell;
    let phase = |age| packed(Glider::new(Heading::DownRight, Point::default()).after(age).cells());
    is_like_life && stepper.symmetries.len() == 8 && (0..4).all(|age| stepper.step(&phase(age), 0) == phase(age + 1))
}
