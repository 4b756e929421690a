//! What all the phases of a cycle have in common.

use super::cycle::Cycle;
use super::effort::Effort;
use super::identity::Kind;
use super::physics::{Coordinate, Physics, bounds, offset};
use crate::format::apgcode;
use crate::geometry::Rect;

pub(super) struct Phases {
    pub apgcode: String,
    pub populations: Vec<usize>,
    /// Holds every phase of one period.
    pub envelope: Rect,
}

impl Phases {
    pub(super) async fn of(cells: &[Coordinate], cycle: Cycle, physics: &Physics, effort: &mut Effort) -> Self {
        let (mut now, mut bodies, mut populations) = (cells.to_vec(), None, Vec::new());
        let mut envelope = Rect::centred(1, 1).moved(offset(cells[0]));
        for time in 0..cycle.period {
            envelope = bounds(now.iter().map(|&cell| offset(cell))).map_or(envelope, |phase| phase.union(envelope));
            populations.push(now.len());
            if physics.is_as_loaded(time) {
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
pub(super) async fn body(cells: &[Coordinate], physics: &Physics, effort: &mut Effort) -> String {
    let mut best = None;
    for symmetry in &physics.symmetries {
        let turned = apgcode::body(cells.iter().map(|&cell| symmetry.apply(offset(cell))));
        best = apgcode::canonical(best.into_iter().chain([turned]));
        effort.spend(200 + 40 * cells.len()).await;
    }
    best.unwrap_or_default()
}
