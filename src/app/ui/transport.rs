//! The bar that runs time: reset, run, step and speed.

use bevy_egui::egui::{self, Align2, FontId, vec2};

use super::layout::{BAR_PADDING, Layout};
use super::widgets::{self, Emphasis, IconButton};
use super::{Model, icon};
use crate::app::action::Action;
use crate::app::commands;
use crate::app::speed::Speed;

pub(super) fn show(context: &egui::Context, layout: &Layout, model: &mut Model) {
    widgets::card(context, "transport", (Align2::LEFT_TOP, layout.transport.min), BAR_PADDING, |ui| {
        ui.set_width(layout.transport.width() - 2.0 * BAR_PADDING);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            let can_reset = !model.session.document.is_at_start();
            ui.add_enabled_ui(can_reset, |ui| IconButton::new(&commands::RESET).show(ui, model));
            let icon = if model.playback.is_running { icon::PAUSE } else { icon::PLAY };
            IconButton { command: &commands::RUN, icon, emphasis: Emphasis::Primary }.show(ui, model);
            IconButton::new(&commands::STEP).show(ui, model);
            ui.add_space(8.0);
            speed_slider(ui, model);
        });
    });
}

fn speed_slider(ui: &mut egui::Ui, model: &mut Model) {
    let speed = model.playback.speed;
    let size = vec2(ui.available_width() - 10.0, IconButton::SIDE);
    let (response, stop) = widgets::slider(ui, "Speed", size, 0.75, speed.stop(), Speed::FASTEST.stop());
    let (corner, ink) = (response.rect.left_top() + vec2(0.0, 3.0), ui.visuals().text_color());
    ui.painter().text(corner, Align2::LEFT_TOP, speed.describe(), FontId::proportional(12.0), ink);
    widgets::describe(widgets::describe(response, &commands::FASTER), &commands::SLOWER);
    if let Some(stop) = stop {
        model.send(Action::SetSpeed(Speed::at_stop(stop)));
    }
}
