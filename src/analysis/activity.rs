//! The heat and volatility of what was identified, and its map of periods.

use bevy_egui::egui::{self, Color32, RichText, Sense, Ui, Vec2, ecolor::Hsva, vec2};
use lifescope_analysis::{Activity, PeriodMap};
use lifescope_core::count::{counted, grouped};
use lifescope_core::lattice::Lattice;

use crate::widgets;

const LARGEST_CELL: f32 = 14.0;
const MAP_HEIGHT: f32 = 180.0;
/// A larger map is left out, since each cell costs a shape in every frame.
const MOST_CELLS: usize = 20_000;
const MOST_IN_KEY: usize = 12;

pub(super) fn show(ui: &mut Ui, Activity { heat, period_map, .. }: &Activity, lattice: Lattice) {
    let mut figures = vec![("Heat", format!("{heat:.1}"), "The cells that change in a generation, on average")];
    if let Some(map) = period_map {
        let [all, strict] = [map.volatility(), map.strict_volatility()].map(|share| format!("{share:.2}"));
        figures.push(("Volatility", all, "The share of its cells that ever change"));
        figures.push(("Strict", strict, "The share of its cells that have its full period"));
    }
    ui.horizontal(|ui| {
        for (name, figure, meaning) in figures {
            ui.label(RichText::new(format!("{name} {figure}")).size(13.0)).on_hover_text(meaning);
            ui.add_space(6.0);
        }
    });
    let Some(map) = period_map else { return };
    if map.periods().map(|(_, cells)| cells.len()).sum::<usize>() <= MOST_CELLS {
        picture(ui, map, lattice);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        for (rank, (period, cells)) in map.periods().enumerate().take(MOST_IN_KEY) {
            let name = if period == 1 { "Still".to_owned() } else { format!("Period {}", grouped(period)) };
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, colour(ui, rank, period));
            let label = egui::Label::new(RichText::new(name).size(12.0)).extend();
            ui.add(label).on_hover_text(counted(cells.len(), "cell"));
        }
    });
}

fn picture(ui: &mut Ui, map: &PeriodMap, lattice: Lattice) {
    let area = map.bounds();
    let width = ui.available_width();
    let size = lattice.size_of(area).as_vec2();
    let pitch = (width / size.x).min(MAP_HEIGHT / size.y).min(LARGEST_CELL);
    let pitch = if pitch >= 2.0 { pitch.floor() } else { pitch };
    let (room, response) = ui.allocate_exact_size(vec2(width, size.y * pitch), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Period map"));
    let middle = glam::DVec2::new(area.width as f64, area.height as f64) / 2.0;
    for (rank, (period, cells)) in map.periods().enumerate() {
        let ink = colour(ui, rank, period);
        for cell in cells.iter().map(|&cell| cell - area.corner()) {
            let at = lattice.screen_from_cells(glam::DVec2::new(cell.x as f64, cell.y as f64) + 0.5 - middle).as_vec2();
            let centre = room.center() + vec2(at.x, at.y) * pitch;
            let side = if pitch >= 5.0 { pitch - 1.0 } else { pitch };
            ui.painter().add(widgets::cell_shape(lattice, area.corner() + cell, centre, side, ink));
        }
    }
}

/// The full period has the accent's hue. Each shorter one turns it by the golden angle, which keeps them all apart.
fn colour(ui: &Ui, rank: usize, period: u32) -> Color32 {
    let accent = Hsva::from(widgets::accent(ui));
    if period == 1 {
        ui.visuals().weak_text_color()
    } else {
        Hsva { h: (accent.h + 0.382 * rank as f32).fract(), s: accent.s.max(0.6), ..accent }.into()
    }
}
