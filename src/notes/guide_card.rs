//! What the place that is being visited says, with the tour's controls.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{self, RichText, Ui};
use lifescope_core::quote::printable;
use lifescope_picture::guide::TourStop;

use super::guide::{Guide, GuideAction};
use crate::commands::icon;
use crate::model::UiModel;
use crate::widgets::{self, ButtonEmphasis, CardStack, style};

const WIDTH: f32 = 600.0;
const PADDING: f32 = 10.0;
const CONTROLS_WIDTH: f32 = 164.0;
/// In a narrower card the controls go under the words.
const LEAST_WIDTH_FOR_ONE_ROW: f32 = 480.0;
const LONGEST_CAPTION: usize = 600;

pub(crate) fn card(InMut(stack): InMut<CardStack>, model: UiModel, guide: Res<Guide>) {
    let places = &model.shown().description.notes.places;
    let Some((stop, place)) = guide.0.and_then(|stop| Some((stop, places.get(stop.index)?))) else { return };
    let has_controls = stack.has_controls;
    if !has_controls && place.name.is_empty() && place.caption.is_empty() {
        return;
    }
    let width = stack.width.min(WIDTH) - 2.0 * PADDING;
    let is_one_row = has_controls && width >= LEAST_WIDTH_FOR_ONE_ROW;
    let words = |ui: &mut Ui| {
        ui.set_width(width - 12.0 - if is_one_row { CONTROLS_WIDTH + 8.0 } else { 0.0 });
        ui.spacing_mut().item_spacing.y = 2.0;
        let name = if place.name.is_empty() { format!("Stop {}", stop.index + 1) } else { printable(&place.name) };
        let name =
            ui.add(egui::Label::new(RichText::new(format!("{name:.LONGEST_CAPTION$}")).font(style::bold(16.0))).wrap());
        widgets::announce(&name);
        for line in format!("{:.LONGEST_CAPTION$}", place.caption).lines().take(8) {
            ui.add(egui::Label::new(printable(line)).wrap());
        }
    };
    let count = format!("{} of {}", stop.index + 1, places.len());
    stack.card("guide", PADDING, |ui| {
        ui.set_width(width);
        ui.horizontal(|ui| {
            ui.add_space(6.0);
            ui.vertical(|ui| {
                words(ui);
                if is_one_row {
                    widgets::note(ui, &count);
                }
            });
            if is_one_row {
                controls(ui, &model, stop, places.len());
            }
        });
        if has_controls && !is_one_row {
            ui.horizontal(|ui| {
                controls(ui, &model, stop, places.len());
                ui.add_space(8.0);
                widgets::note(ui, &count);
            });
        }
    });
}

fn controls(ui: &mut Ui, model: &UiModel, stop: TourStop, count: usize) {
    let (play_name, play_icon) = match stop.plays {
        true => ("Hold the tour", icon::PAUSE),
        false if stop.index + 1 == count => ("Play the tour again", icon::ARROW_COUNTER_CLOCKWISE),
        false => ("Go on with the tour", icon::PLAY),
    };
    let buttons = [
        ("Previous place", icon::CARET_LEFT, GuideAction::Back),
        (play_name, play_icon, GuideAction::PlayOrHold),
        ("Next place", icon::CARET_RIGHT, GuideAction::Next),
        ("Leave the tour", icon::X, GuideAction::End),
    ];
    // With an id of their own, they keep the keyboard however many lines the caption has.
    ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new("guide controls")), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (name, icon, action) in buttons {
            if widgets::icon_button(ui, name, icon, ButtonEmphasis::Quiet).clicked() {
                model.send(action);
            }
        }
    });
}
