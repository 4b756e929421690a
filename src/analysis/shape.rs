//! One phase of something that is periodic when alone on an endless plane.

use super::effort::Effort;
use super::physics::{Physics, STEP_NANOSECONDS, Spot, bounds, offset, spot};
use super::{Identity, Kind, names};
use crate::format::apgcode;
use crate::geometry::{Point, Rect};

/// The most cells that an object may have.
pub(super) const LARGEST_OBJECT: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    pub period: u32,
    /// How far it moves in a period.
    pub shift: Point,
}

impl Cycle {
    /// The first return of some cells to their shape, if it comes in time.
    pub(super) async fn of(cells: &[Spot], physics: &Physics, longest: u32, effort: &mut Effort) -> Option<Self> {
        let mut now = cells.to_vec();
        for period in 1..=longest {
            effort.spend(100 + STEP_NANOSECONDS * now.len()).await;
            // What has grown so much is all but surely an explosion.
            if effort.is_spent() || now.len() > 4 * cells.len() + 400 {
                break;
            }
            now = physics.step(&now, period - 1);
            let shift = now.first()? - cells[0];
            let is_same = now.len() == cells.len() && now.iter().zip(cells).all(|(now, then)| now - then == shift);
            if is_same && !(physics.strobes && period % 2 == 1) {
                return Some(Self { period, shift: offset(shift) });
            }
        }
        None
    }

    pub(super) fn moves(self) -> bool {
        self.shift != Point::default()
    }

    /// In cells a generation.
    pub(super) fn velocity(self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / f64::from(self.period))
    }

    pub(super) fn kind(self) -> Kind {
        match self {
            Self { period, shift } if self.moves() => Kind::Spaceship { period, dx: shift.x, dy: shift.y },
            Self { period: 1, .. } => Kind::StillLife,
            Self { period, .. } => Kind::Oscillator { period },
        }
    }
}

/// What all the phases of a cycle have in common.
pub(super) struct Survey {
    pub apgcode: String,
    pub populations: Vec<usize>,
    /// Holds every phase of one period.
    pub envelope: Rect,
}

impl Survey {
    pub(super) async fn of(cells: &[Spot], cycle: Cycle, physics: &Physics, effort: &mut Effort) -> Self {
        let (mut now, mut bodies, mut populations) = (cells.to_vec(), None, Vec::new());
        let mut envelope = Rect::centred(1, 1).moved(offset(cells[0]));
        for time in 0..cycle.period {
            envelope = bounds(now.iter().map(|&cell| offset(cell))).map_or(envelope, |phase| phase.union(envelope));
            if physics.is_as_loaded(time) {
                populations.push(now.len());
                bodies = apgcode::canonical(bodies.into_iter().chain([body(&now, physics, effort).await]));
            }
            now = physics.step(&now, time);
        }
        let prefix = match cycle.kind() {
            Kind::StillLife => format!("xs{}", cells.len()),
            _ => format!("x{}{}", if cycle.moves() { 'q' } else { 'p' }, cycle.period),
        };
        Self { apgcode: format!("{prefix}_{}", bodies.unwrap_or_default()), populations, envelope }
    }
}

/// The canonical spelling of one phase, among the ways that the rule lets it be turned.
pub(super) async fn body(cells: &[Spot], physics: &Physics, effort: &mut Effort) -> String {
    let mut bodies = Vec::new();
    for symmetry in &physics.symmetries {
        bodies.push(apgcode::body(cells.iter().map(|&cell| symmetry.apply(offset(cell)))));
        effort.spend(200 + 40 * cells.len()).await;
    }
    apgcode::canonical(bodies).unwrap_or_default()
}

pub(super) struct Shape {
    /// Measured from the first.
    pub cells: Vec<Spot>,
    pub cycle: Cycle,
    pub envelope: Rect,
    pub identity: Identity,
}

impl Shape {
    pub(super) async fn new(cells: Vec<Spot>, cycle: Cycle, physics: &Physics, effort: &mut Effort) -> Self {
        let survey = Survey::of(&cells, cycle, physics, effort).await;
        let name = names::of_periodic(&survey, cycle, physics).await;
        let identity = Identity { kind: cycle.kind(), apgcode: Some(survey.apgcode), name };
        Self { cells, cycle, envelope: survey.envelope, identity }
    }

    /// The cells as they were some generations ago, had the shape always been alone.
    pub(super) async fn earlier(&self, generations: u32, physics: &Physics, effort: &mut Effort) -> Vec<Spot> {
        let periods = generations.div_ceil(self.cycle.period);
        let back = spot(self.cycle.shift) * Spot::from(periods);
        let mut cells: Vec<Spot> = self.cells.iter().map(|cell| cell - back).collect();
        for time in 0..periods * self.cycle.period - generations {
            cells = physics.step(&cells, time);
            effort.spend(STEP_NANOSECONDS * cells.len()).await;
        }
        effort.spend(100 + 20 * cells.len()).await;
        cells
    }
}
