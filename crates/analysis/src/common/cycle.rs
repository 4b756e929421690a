//! How something comes back to its shape.

use lifescope_core::geometry::Point;

use super::budget::WorkBudget;
use super::cell_list::{PackedCell, offset, place};
use super::identity::Kind;
use super::list_stepper::ListStepper;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PeriodAndShift {
    pub period: u32,
    /// How far it moves in a period.
    pub shift: Point,
}

impl PeriodAndShift {
    /// The first return of some cells to their shape, if it comes in time.
    pub(crate) async fn of(
        cells: &[PackedCell],
        stepper: &ListStepper,
        longest: u32,
        budget: &mut WorkBudget,
    ) -> Option<Self> {
        let mut now = cells.to_vec();
        for period in 1..=longest {
            budget.spend(100 + stepper.step_nanoseconds * now.len()).await;
            // What has grown so much is all but surely an explosion.
            if budget.is_spent() || now.len() > (4 * cells.len() + 400).min(4 * stepper.largest_object) {
                break;
            }
            now = stepper.step(&now, period - 1);
            let shift = place(*now.first()?) - place(cells[0]);
            let is_same = now.len() == cells.len() && now.iter().zip(cells).all(|(now, then)| now - then == shift);
            if is_same && stepper.rule.is_alike_after(offset(shift)) && !(stepper.rule.alternates() && period % 2 == 1)
            {
                return Some(Self { period, shift: offset(shift) });
            }
        }
        None
    }

    pub(crate) fn moves(self) -> bool {
        self.shift != Point::default()
    }

    /// In cells a generation.
    pub(crate) fn velocity(self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / f64::from(self.period))
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self { period, shift } if self.moves() => Kind::Spaceship { period, dx: shift.x, dy: shift.y },
            Self { period: 1, .. } => Kind::StillLife,
            Self { period, .. } => Kind::Oscillator { period },
        }
    }
}
