//! The dialog that asks which generation to go to.

use bevy::prelude::*;
use bevy_egui::egui;

use super::PlaybackAction;
use crate::app::model::Model;
use crate::app::notice::sentence;
use crate::app::widgets::{self, Screen, ask};
use crate::count::parse_count;

#[derive(Resource, Default)]
pub(crate) struct IsAsking(pub bool);

#[derive(Default)]
pub(crate) struct GenerationDraft {
    text: String,
    error: Option<String>,
    is_open: bool,
}

pub(crate) fn dialog(screen: InRef<Screen>, model: Model, is_asking: Res<IsAsking>, mut draft: Local<GenerationDraft>) {
    if is_asking.0 {
        ask_generation(&screen.context, &model, &mut draft);
    } else {
        *draft = GenerationDraft::default();
    }
}

fn ask_generation(context: &egui::Context, model: &Model, draft: &mut GenerationDraft) {
    let answer = ask(context, "Go to generation", "Go", |ui| {
        let field = widgets::text_field(ui, "Generation", &mut draft.text, "1000, 1e12 or 2^40");
        if !std::mem::replace(&mut draft.is_open, ui.is_visible()) {
            field.request_focus();
        }
        match &draft.error {
            Some(error) => widgets::warning(ui, error),
            None => widgets::note(ui, "Later or earlier. Start with + or − to count from here."),
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    });
    let (now, text) = (model.shown().generation, draft.text.trim());
    let goal = match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
        (Some(count), _) => parse_count(count).map(|count| now.saturating_add(count)),
        (_, Some(count)) => parse_count(count).map(|count| now.saturating_sub(count)),
        _ => parse_count(text),
    };
    match (answer, goal) {
        (None, _) => {}
        (Some(false), _) => model.send(PlaybackAction::AskGeneration(false)),
        (Some(true), Ok(generation)) => model.send(PlaybackAction::GoTo(generation)),
        (Some(true), Err(error)) => (draft.error, draft.is_open) = (Some(sentence(&error)), false),
    }
}
