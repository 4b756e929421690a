//! The dialog that asks which generation to go to.

use bevy::prelude::*;
use bevy_egui::egui;
use lifescope_core::count::parse_count;
use lifescope_world::document::SignedGeneration;

use super::{Playback, PlaybackAction};
use crate::commands::Command;
use crate::model::UiModel;
use crate::notice::sentence;
use crate::tab::OfActiveTab;
use crate::widgets::DialogAnswer;
use crate::widgets::{self, LaidOutScreen, ask};

const LARGEST_STEP: u64 = 1_000_000_000_000_000;

#[derive(Resource, Default)]
pub(crate) struct GoToGenerationDialog {
    pub is_open: bool,
}

#[derive(Default)]
pub(crate) struct GenerationDraft {
    text: String,
    error: Option<String>,
    /// Whether the field has been given the keyboard.
    was_focused: bool,
}

pub(crate) fn dialog(
    screen: InRef<LaidOutScreen>,
    model: UiModel,
    dialog: Res<GoToGenerationDialog>,
    playback: OfActiveTab<&Playback>,
    mut draft: Local<GenerationDraft>,
) {
    if dialog.is_open {
        ask_generation(&screen.context, &model, playback.big_step, &mut draft);
    } else {
        *draft = GenerationDraft::default();
    }
}

fn ask_generation(context: &egui::Context, model: &UiModel, mut big_step: u64, draft: &mut GenerationDraft) {
    let answer = ask(context, "Go to generation", "Go", |ui| {
        let field = widgets::text_field(ui, "Generation", &mut draft.text, "1000, 1e12 or 2^40");
        if !std::mem::replace(&mut draft.was_focused, ui.is_visible()) {
            field.request_focus();
        }
        match &draft.error {
            Some(error) => widgets::warning(ui, error),
            None => widgets::note(ui, "Later or earlier. Start with + or − to count from here."),
        }
        let label = if model.pointer.is_finger { "Or go on by" } else { "The Tab key steps by" };
        widgets::row(ui, label, |ui| {
            if widgets::describe(widgets::button(ui, 56.0, "Step"), Command::BigStep).clicked() {
                model.send(Command::BigStep);
            }
            if widgets::number_field(ui, "Step size", &mut big_step, 1..=LARGEST_STEP).changed() {
                model.send(PlaybackAction::SetBigStep(big_step));
            }
        });
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        is_entered.then_some(DialogAnswer::Yes)
    });
    let Some(answer) = answer else { return };
    let text = draft.text.trim();
    if answer == DialogAnswer::Cancel || text.is_empty() {
        model.send(PlaybackAction::CloseGoToDialog);
        return;
    }
    let now = model.shown().signed_generation;
    let goal = if let Some(count) = text.strip_prefix('+') {
        parse_count(count).map(|count| now.later_by(count).unwrap_or(u128::MAX.into()))
    } else if let Some(count) = text.strip_prefix(['-', '−']) {
        let earliest = SignedGeneration::difference(0, if model.rule().is_reversible() { u128::MAX } else { 0 });
        parse_count(count).map(|count| now.earlier_by(count).unwrap_or(earliest).max(earliest))
    } else {
        parse_count(text).map(SignedGeneration::from)
    };
    match goal {
        Ok(generation) => model.send(PlaybackAction::GoTo(generation)),
        Err(error) => {
            draft.error = Some(sentence(&error));
            draft.was_focused = false;
        }
    }
}
