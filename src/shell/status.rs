//! The figures: generation, population, real speed, the cell under the pointer, and whether the work is saved.

use bevy::prelude::InRef;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, WidgetInfo, WidgetType, vec2};
use lifescope_core::count::{abridged, grouped};

use super::saving::SaveIndicator;
use crate::model::UiModel;
use crate::playback::{Playback, describe_rate};
use crate::tab::OfActiveTab;
use crate::widgets::layout::BAR_HEIGHT;
use crate::widgets::{self, LaidOutScreen, style};

const PADDING: f32 = 8.0;
/// In characters, of the two coordinates on one line.
const LONGEST_PAIR: usize = 18;
const MARK_WIDTH: f32 = 24.0;

struct StatusFigure {
    caption: String,
    /// Follows the caption, on its line.
    aside: Option<String>,
    value: String,
    tooltip: String,
    relative_width: f32,
}

fn generation(model: &UiModel) -> StatusFigure {
    let generation = model.shown().signed_generation;
    let spelling = format!("{:.200}", model.rule().to_string());
    let generation_in_full = generation.grouped();
    let name = model.rule().name();
    StatusFigure {
        caption: "Generation".to_owned(),
        aside: Some(name.unwrap_or(&spelling).to_owned()),
        value: generation.abridged(),
        tooltip: match name {
            Some(name) => format!("Generation {generation_in_full}, under {name}, which is {spelling}"),
            None => format!("Generation {generation_in_full}, under the rule {spelling}"),
        },
        relative_width: 1.55,
    }
}

fn population(model: &UiModel) -> StatusFigure {
    let population = &model.shown().population;
    StatusFigure {
        caption: "Population".to_owned(),
        aside: None,
        value: abridged(population),
        tooltip: grouped(population),
        relative_width: 0.85,
    }
}

fn speed(model: &UiModel, playback: &Playback) -> StatusFigure {
    let value = if model.shown().jump.is_some() {
        "Jumping".to_owned()
    } else if !model.tab.is_running() {
        "Paused".to_owned()
    } else {
        playback.measured_rate.map_or("…".to_owned(), describe_rate)
    };
    StatusFigure {
        caption: "Speed".to_owned(),
        aside: None,
        value,
        tooltip: format!("Generations a second, as measured. The engine in use is {}.", model.shown().engine.name()),
        relative_width: 1.0,
    }
}

fn cell_under_pointer(model: &UiModel) -> StatusFigure {
    let blank = StatusFigure {
        caption: "Cell".to_owned(),
        aside: None,
        value: "–".to_owned(),
        tooltip: "The column and row under the pointer".to_owned(),
        relative_width: 1.2,
    };
    let Some(position) = model.pointer.over_world else { return blank };
    let cell = model.camera.cell_at(position);
    let x = format!("x {}", abridged(cell.x));
    let y = format!("y {}", abridged(cell.y));
    if x.len() + y.len() > LONGEST_PAIR {
        // Long numbers get a line each.
        StatusFigure { caption: String::new(), aside: Some(x), value: y, ..blank }
    } else {
        StatusFigure { value: format!("{x}   {y}"), ..blank }
    }
}

pub(super) fn card(
    InRef(LaidOutScreen { context, layout }): InRef<LaidOutScreen>,
    model: UiModel,
    playback: OfActiveTab<&Playback>,
    saving: SaveIndicator,
) {
    let mut figures = vec![generation(&model), population(&model), speed(&model, &playback)];
    if !layout.is_narrow() {
        figures.push(cell_under_pointer(&model));
    }
    let width = layout.status.width() - 2.0 * PADDING;
    let unit = (width - MARK_WIDTH) / figures.iter().map(|figure| figure.relative_width).sum::<f32>();
    widgets::card(context, "status", (Align2::LEFT_TOP, layout.status.min), PADDING, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            for figure in &figures {
                show(ui, figure, unit * figure.relative_width).on_hover_text(&figure.tooltip);
            }
            saving.mark(ui, vec2(MARK_WIDTH, BAR_HEIGHT - 2.0 * PADDING));
        });
    });
}

/// Has a fixed width, so that nothing jumps as the numbers change. A long value shrinks to fit.
fn show(ui: &mut Ui, figure: &StatusFigure, width: f32) -> egui::Response {
    let StatusFigure { caption, aside, value, .. } = figure;
    let (rect, response) = ui.allocate_exact_size(vec2(width, BAR_HEIGHT - 2.0 * PADDING), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{caption} {value}")));
    let rect = rect.shrink2(vec2(PADDING, 1.0));
    let ink = ui.visuals().text_color();
    let above =
        Vec::from_iter([caption.as_str()].into_iter().filter(|caption| !caption.is_empty()).chain(aside.as_deref()))
            .join(" · ");
    // A rule's name says more than the word beside it.
    let is_too_wide =
        ui.painter().layout_no_wrap(above.clone(), FontId::proportional(11.0), ink).size().x > rect.width() + PADDING;
    let above = aside.as_ref().filter(|_| is_too_wide).unwrap_or(&above);
    let above = widgets::fitted(ui, above, 11.0, ui.visuals().weak_text_color(), rect.width() + PADDING);
    ui.painter().galley(rect.left_top(), above, ink);
    let natural_width = ui.painter().layout_no_wrap(value.to_owned(), style::bold(15.0), ink).size().x;
    let size = (15.0 * (rect.width() + PADDING) / natural_width).floor().clamp(8.0, 15.0);
    ui.painter().text(rect.left_bottom(), Align2::LEFT_BOTTOM, value, style::bold(size), ink);
    response
}
