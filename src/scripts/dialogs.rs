//! Asks whether to run a script that has been opened, and asks a running script's questions.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};
use lifescope_core::quote::{printable, quoted};
use lifescope_script::{Question, QuestionKind};
use lifescope_world::store::KeptScript;

use super::ending::shortened;
use super::running::is_for_file_dialog;
use super::{ScriptAction, ScriptRunner};
use crate::model::UiModel;
use crate::widgets::{self, DialogAnswer, LaidOutScreen};

const TALLEST_PROMPT: f32 = 320.0;
/// In characters.
const LONGEST_PROMPT: usize = 10_000;

/// It runs only if the person agrees.
#[derive(Resource, Default)]
pub(crate) struct OfferedScript(pub Option<KeptScript>);

pub(crate) struct AnswerDraft {
    text: String,
    /// Whether the field has been given the keyboard.
    was_focused: bool,
}

pub(crate) fn dialog(
    screen: InRef<LaidOutScreen>,
    model: UiModel,
    runner: Res<ScriptRunner>,
    mut offered: ResMut<OfferedScript>,
    mut draft: Local<Option<AnswerDraft>>,
) {
    if let Some(question) = runner.question().filter(|question| !is_for_file_dialog(question)) {
        let new_draft = || AnswerDraft { text: question.suggestion.clone(), was_focused: false };
        let title = Some(&question.title).filter(|title| !title.is_empty()).unwrap_or(&runner.output.script.name);
        if let Some(answer) = ask(&screen.context, title, question, draft.get_or_insert_with(new_draft)) {
            let text = draft.take().map(|draft| draft.text);
            model.send(ScriptAction::Answer(text.filter(|_| answer == DialogAnswer::Yes)));
        }
        return;
    }
    *draft = None;
    if let Some(script) = &offered.0
        && offer(&screen.context, &model, script)
    {
        offered.0 = None;
    }
}

fn ask(context: &egui::Context, title: &str, question: &Question, draft: &mut AnswerDraft) -> Option<DialogAnswer> {
    widgets::ask(context, &shortened(title), "OK", |ui| {
        let prompt = format!("{:.LONGEST_PROMPT$}", question.prompt);
        let lines = Vec::from_iter(prompt.lines().map(|line| printable(&line.replace('\t', "    ")))).join("\n");
        egui::ScrollArea::vertical().max_height(TALLEST_PROMPT).show(ui, |ui| widgets::announce(&ui.label(lines)));
        if question.kind == QuestionKind::Message {
            return widgets::is_enter_unclaimed(ui).then_some(DialogAnswer::Yes);
        }
        let field = widgets::text_field(ui, "Answer", &mut draft.text, "");
        if !std::mem::replace(&mut draft.was_focused, ui.is_visible()) {
            widgets::focus_with_all_selected(&field, &draft.text);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        is_entered.then_some(DialogAnswer::Yes)
    })
}

/// Whether the person has decided.
fn offer(context: &egui::Context, model: &UiModel, script: &KeptScript) -> bool {
    let answer = widgets::ask(context, "Run this script?", "Run", |ui| {
        ui.label(RichText::new(quoted(&script.name)).strong());
        let reach = match &script.folder {
            Some(folder) => {
                format!("It can read and change the files in {}, and cannot start programs.", printable(folder))
            }
            None => "It cannot start programs.".to_owned(),
        };
        widgets::note(ui, format!("{reach} Undo takes back what it does to your world."));
        let wants_to_read = widgets::button(ui, ui.available_width(), "Read it first").clicked();
        if wants_to_read {
            model.send(ScriptAction::Edit(script.clone()));
        }
        wants_to_read.then_some(DialogAnswer::Cancel)
    });
    if answer == Some(DialogAnswer::Yes) {
        model.send(ScriptAction::Run(script.clone()));
    }
    answer.is_some()
}
