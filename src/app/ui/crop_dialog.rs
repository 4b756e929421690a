//! Asks before a new grid crops any cell.

use bevy_egui::egui::{self, vec2};

use super::{Model, widgets};
use crate::app::action::Action;
use crate::count::{counted, grouped};

pub(super) fn show(context: &egui::Context, model: &mut Model) {
    let Some(cropped) = model.session.pending_rule.as_ref().map(|change| change.cropped) else { return };
    let frame = egui::Frame::window(&context.global_style()).inner_margin(20);
    let dialog = egui::Modal::new(egui::Id::new("crop")).frame(frame).show(context, |ui| {
        ui.set_width(300.0);
        ui.heading("Crop the pattern?");
        ui.label(format!(
            "The new grid is too small for {} of the {}. They would be removed.",
            grouped(cropped),
            counted(model.grid.population, "live cell"),
        ));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let keeps = ui.add(egui::Button::new("Cancel").min_size(vec2(146.0, 0.0))).clicked();
            let crops = widgets::primary_button(ui, 146.0, "Crop").clicked();
            (keeps || crops).then_some(crops)
        })
        .inner
    });
    if let Some(is_allowed) = dialog.inner.or(dialog.should_close().then_some(false)) {
        model.send(Action::AllowCrop(is_allowed));
    }
}
