//! A rule that sees only a few cells, as one list of gates on bit planes, which is what the kernels run.

pub(super) mod gate;
mod optimiser;
mod patches;
mod states;
mod sums;
mod wiring;

pub(super) use optimiser::GateCosts;
pub(super) use states::{of_cells, of_patches, of_sums};
pub(super) use sums::can_lower as can_lower_sums;
pub(super) use wiring::{Circuit, Gate, ShiftDirection};
