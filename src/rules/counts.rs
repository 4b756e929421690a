//! One side of a rule: toggles for the counts of neighbours, and pictures of each count's shapes.

use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, Ui, Vec2, vec2};
use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::life_like::NeighbourCounts;
use lifescope_core::rule::{CENTRE, Neighbourhood, NeighbourhoodBits};

use super::controls::{self, GAP};
use crate::widgets::{self, ButtonEmphasis};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BirthOrSurvival {
    Birth,
    Survival,
}

impl BirthOrSurvival {
    fn name(self) -> &'static str {
        match self {
            Self::Birth => "Birth",
            Self::Survival => "Survival",
        }
    }
}

/// `allowed` is the counts that can be chosen. Returns the counts if they were changed.
pub(super) fn toggles(
    ui: &mut Ui,
    side: BirthOrSurvival,
    counts: NeighbourCounts,
    allowed: std::ops::RangeInclusive<u8>,
) -> Option<NeighbourCounts> {
    let emphasis = |count: u8| controls::lit_if(counts.contains(count)).selected_if(counts.is_partial(count));
    let count = controls::count_buttons(ui, side.name(), allowed, &emphasis)?;
    Some(counts.with(count, !counts.contains(count)))
}

/// For each count that is on, its shapes.
pub(super) fn shapes(ui: &mut Ui, side: BirthOrSurvival, counts: NeighbourCounts) -> Option<NeighbourCounts> {
    let mut changed = None;
    for count in counts.iter().filter(|&count| counts.shapes(count).len() > 1) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for (shape, (letter, patch)) in counts.shapes(count).enumerate() {
                let is_on = counts.has_shape(count, shape);
                let name = format!("{count}{letter}");
                let (response, ink) = widgets::surface(
                    ui,
                    vec2(41.0, 52.0),
                    &format!("{} with {name}", side.name()),
                    ButtonEmphasis::Plain.selected_if(is_on),
                );
                picture(ui, response.rect.center_top() + vec2(0.0, 19.0), patch, counts.neighbourhood(), side, ink);
                ui.painter().text(
                    response.rect.center_bottom() - vec2(0.0, 3.0),
                    Align2::CENTER_BOTTOM,
                    name,
                    FontId::proportional(11.0),
                    ink,
                );
                if response.on_hover_text("This shape, turned or mirrored in any way.").clicked() {
                    changed = Some(counts.with_shape(count, shape, !is_on));
                }
            }
        });
    }
    changed
}

fn picture(
    ui: &Ui,
    centre: Pos2,
    patch: NeighbourhoodBits,
    neighbourhood: Neighbourhood,
    side: BirthOrSurvival,
    ink: Color32,
) {
    const PITCH: f32 = 9.0;
    for index in 0..9_u8 {
        let bit = 1 << (8 - index);
        let (x, y) = (f32::from(index % 3) - 1.0, f32::from(index / 3) - 1.0);
        let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
        let place = centre + PITCH * if is_hexagonal { vec2(x - y / 2.0, 0.87 * y) } else { vec2(x, y) };
        let fill = if patch & bit != 0 { ink } else { ui.visuals().widgets.inactive.bg_fill };
        match bit {
            CENTRE if side == BirthOrSurvival::Survival => ui.painter().circle_filled(place, 3.0, ink),
            CENTRE => ui.painter().circle_stroke(place, 2.5, (1.0, ink)),
            _ if neighbourhood.neighbours() & bit == 0 => continue,
            _ if is_hexagonal => {
                ui.painter().add(widgets::cell_shape(Lattice::Hexagonal, Point::default(), place, PITCH - 1.0, fill))
            }
            _ => ui.painter().rect_filled(Rect::from_center_size(place, Vec2::splat(PITCH - 1.0)), 1, fill),
        };
    }
}
