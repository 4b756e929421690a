//! The editor for rules on triangles.

use bevy_egui::egui::{Sense, Ui, vec2};
use lifescope_core::geometry::Point;
use lifescope_core::lattice::{Lattice, TRIANGLE_HEIGHT};
use lifescope_core::rule::{TRIANGULAR_NEIGHBOURHOODS, Triangular, TriangularNeighbourhood};

use super::controls;
use crate::widgets;

pub(super) fn show(ui: &mut Ui, rule: &mut Triangular) {
    let most = rule.neighbourhood.size();
    let least_for_birth = u8::from(rule.state_count > 2);
    for (title, name, counts, least) in [
        ("A dead cell is born with", "Birth", &mut rule.birth, least_for_birth),
        ("A live cell survives with", "Survival", &mut rule.survival, 0),
    ] {
        widgets::section(ui, title);
        let emphasis = |count: u8| controls::lit_if(*counts >> count & 1 == 1);
        *counts ^= controls::count_buttons(ui, name, least..=most, &emphasis).map_or(0, |count| 1 << count);
    }
    widgets::section(ui, "Neighbours");
    let choices = TRIANGULAR_NEIGHBOURHOODS.iter().map(|shape| (shape, shape.name, shape.suffix));
    if let Some(shape) = widgets::drop_down(ui, "Shape of the neighbourhood", rule.neighbourhood.name, choices) {
        let possible = (2 << shape.size()) - 1;
        rule.neighbourhood = shape;
        rule.birth &= possible;
        rule.survival &= possible;
    }
    picture(ui, rule.neighbourhood);
    controls::number(ui, "Number of states", &mut rule.state_count, 2..=256);
}

fn picture(ui: &mut Ui, neighbourhood: &TriangularNeighbourhood) {
    const COLUMN: f32 = 13.0;
    let row = COLUMN * TRIANGLE_HEIGHT as f32;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * row), Sense::hover());
    for y in -1..=1 {
        for x in -3..=3 {
            let fill = match (x, y) {
                (0, 0) => ui.visuals().text_color(),
                _ if neighbourhood.includes(x, y) => widgets::accent(ui),
                _ => ui.visuals().widgets.inactive.weak_bg_fill,
            };
            let centre = room.center() + vec2(x as f32 * COLUMN, y as f32 * row);
            let lattice = Lattice::Triangular { origin_points_up: false };
            ui.painter().add(widgets::cell_shape(lattice, Point::new(x.into(), y.into()), centre, COLUMN - 1.5, fill));
        }
    }
}
