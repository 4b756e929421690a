//! Says that a script is running, and what it says of itself.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, RichText};

use super::ending::shortened;
use super::running::is_for_file_dialog;
use super::{ScriptAction, ScriptRunner};
use crate::commands::icon;
use crate::model::UiModel;
use crate::widgets::{self, ButtonEmphasis, CardStack};

/// A script that is over within this many seconds shows no card.
const QUIET_SECONDS: f64 = 0.25;
pub(crate) const NOT_FOR_CHANGES: &str = "This is the script's world until it ends, so it cannot be changed.";

pub(crate) fn card(
    InMut(stack): InMut<CardStack>,
    model: UiModel,
    runner: Res<ScriptRunner>,
    mut since: Local<Option<f64>>,
) {
    if !runner.is_running() || runner.question().is_some_and(|question| !is_for_file_dialog(question)) {
        *since = None;
        return;
    }
    let now = stack.context.input(|input| input.time);
    if now - *since.get_or_insert(now) <= QUIET_SECONDS {
        return;
    }
    let output = &runner.output;
    let how_to_stop = if model.pointer.is_finger { "" } else { " · Esc stops it" };
    let add_lines = |ui: &mut egui::Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let title = RichText::new(format!("Running {}{how_to_stop}", shortened(&output.script.name)));
        ui.add(egui::Label::new(title.small().weak()).truncate());
        let ink = if output.is_complaint { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
        if output.status.is_empty() {
            widgets::progress_bar(ui, None);
        } else {
            ui.add(egui::Label::new(RichText::new(shortened(&output.status)).color(ink)).wrap());
        }
        if runner.has_refused_a_change() {
            widgets::warning(ui, NOT_FOR_CHANGES);
        }
    };
    stack.work_card("script", 460.0, add_lines, |ui| {
        if widgets::icon_button(ui, "Stop the script", icon::STOP, ButtonEmphasis::Quiet).clicked() {
            model.send(ScriptAction::Stop);
        }
    });
}
