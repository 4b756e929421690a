//! The bar that runs time: reset, step back, run, step, speed, and the timeline.

use bevy_egui::egui::{self, Align2, FontId, Ui, pos2, vec2};

use super::layout::{BAR_PADDING, Layout};
use super::widgets::{self, Emphasis, IconButton};
use super::{Model, icon};
use crate::app::action::TimeAction;
use crate::app::commands;
use crate::app::speed::Speed;
use crate::count::abridged;

const SPEED_WIDTH: f32 = 176.0;
/// How far down a slider its rail lies, under its caption.
const RAIL_AT: f32 = 0.75;
/// The most stops that the timeline has. A shorter run has one for each generation.
const TIMELINE_STOPS: u128 = 1 << 12;

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model) {
    widgets::card(context, "transport", (Align2::LEFT_TOP, layout.transport.min), BAR_PADDING, |ui| {
        ui.set_width(layout.transport.width() - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        if layout.is_narrow {
            ui.horizontal(|ui| timeline(ui, model));
        }
        ui.horizontal(|ui| {
            let has_past = model.document().generation() > *model.document().span().start();
            ui.add_enabled_ui(!model.document().is_at_start(), |ui| IconButton::new(&commands::RESET).show(ui, model));
            ui.add_enabled_ui(has_past, |ui| IconButton::new(&commands::STEP_BACK).show(ui, model));
            let icon = if model.playback.is_running { icon::PAUSE } else { icon::PLAY };
            IconButton { command: &commands::RUN, icon, emphasis: Emphasis::Primary }.show(ui, model);
            IconButton::new(&commands::STEP).show(ui, model);
            ui.add_space(8.0);
            speed_slider(ui, model, if layout.is_narrow { ui.available_width() - 10.0 } else { SPEED_WIDTH });
            if !layout.is_narrow {
                ui.add_space(10.0);
                timeline(ui, model);
            }
        });
    });
}

fn caption(ui: &Ui, slider: egui::Rect, text: &str) {
    let ink = if ui.is_enabled() { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
    ui.painter().text(slider.left_top() + vec2(0.0, 3.0), Align2::LEFT_TOP, text, FontId::proportional(12.0), ink);
}

fn speed_slider(ui: &mut Ui, model: &mut Model, width: f32) {
    let speed = model.playback.speed;
    let size = vec2(width.max(40.0), IconButton::SIDE);
    let (response, stop) = widgets::slider(ui, "Speed", size, RAIL_AT, speed.stop(), Speed::FASTEST.stop());
    caption(ui, response.rect, &speed.describe());
    widgets::describe(widgets::describe(response, &commands::FASTER), &commands::SLOWER);
    if let Some(stop) = stop {
        model.send(TimeAction::SetSpeed(Speed::at_stop(stop)));
    }
}

fn timeline(ui: &mut Ui, model: &mut Model) {
    ui.add_space(8.0);
    let (first, last) = model.document().span().into_inner();
    let now = model.document().jump().map_or(model.document().generation(), |(goal, _)| goal).clamp(first, last);
    // A power of two, since HashLife is quickest at round numbers.
    let stride = (last - first).div_ceil(TIMELINE_STOPS).next_power_of_two();
    let stop_of = |generation: u128| (generation - first).div_ceil(stride) as usize;
    let size = vec2((ui.available_width() - IconButton::SIDE - 10.0).max(40.0), IconButton::SIDE);
    let show = |ui: &mut Ui| {
        let (response, stop) = widgets::slider(ui, "Timeline", size, RAIL_AT, stop_of(now), stop_of(last).max(1));
        caption(
            ui,
            response.rect,
            &if first == last {
                "Timeline".to_owned()
            } else {
                format!("Timeline: {} to {}", abridged(first), abridged(last))
            },
        );
        for edit in model.document().edited_generations().take(200) {
            let x = widgets::slider_position(response.rect, stop_of(edit), stop_of(last).max(1));
            ui.painter().circle_filled(pos2(x, response.rect.bottom() - 1.5), 1.5, ui.visuals().weak_text_color());
        }
        response.on_hover_text("Drag to go back to any generation of this run. Dots mark edits.");
        stop
    };
    if let Some(stop) = ui.add_enabled_ui(first < last, show).inner {
        model.send(TimeAction::GoTo(first.saturating_add((stop as u128).saturating_mul(stride)).min(last)));
    }
    ui.add_space(6.0);
    IconButton::new(&commands::GO_TO).show(ui, model);
}
