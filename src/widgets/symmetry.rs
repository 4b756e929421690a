//! The choice of a symmetry.

use bevy_egui::egui::Ui;
use lifescope_core::lattice::Lattice;
use lifescope_world::document::DrawingSymmetry;

use super::buttons::choice;

/// Returns a newly chosen one.
pub(crate) fn symmetries(ui: &mut Ui, current: DrawingSymmetry, lattice: Lattice) -> Option<DrawingSymmetry> {
    let (turns, all) = match lattice {
        Lattice::Square => ("4 turns", "All 8"),
        Lattice::Hexagonal | Lattice::Triangular { .. } => ("6 turns", "All 12"),
    };
    let mirrors = [
        (DrawingSymmetry::LeftRight, "Left, right"),
        (DrawingSymmetry::TopBottom, "Up, down"),
        (DrawingSymmetry::BothMirrors, "Both"),
    ];
    let rotations = [
        (DrawingSymmetry::HalfTurn, "2 turns"),
        (DrawingSymmetry::QuarterTurn, turns),
        (DrawingSymmetry::Eightfold, all),
    ];
    let none = choice(ui, current, &[(DrawingSymmetry::None, "None")]);
    let mirror = choice(ui, current, &mirrors);
    let rotation = choice(ui, current, &rotations);
    none.or(mirror).or(rotation)
}
