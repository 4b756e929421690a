//! The editor for a rule file. What is typed applies as soon as it makes sense.

use std::time::Duration;

use bevy_egui::egui::{self, Ui};
use lifescope_core::rule::{Rule, RuleFileError, RuleResolver};
use lifescope_world::document::DocumentId;
use lifescope_world::store::RuleDraft;

use super::RuleAction;
use crate::model::UiModel;
use crate::notice::sentence;
use crate::storage::Storage;
use crate::widgets::{self, CodeEditor};

pub(super) const STARTER: &str = include_str!("MyRule.rule");

/// In seconds. Each keystroke would otherwise be a step of undo, and many pass through rules that wreck the world.
const PAUSE: f64 = 0.4;
const HEIGHT: f32 = 260.0;
/// For three lines, so that the controls below hold still.
const STATUS_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub(super) struct RuleFileEditor {
    text: String,
    document: Option<DocumentId>,
    /// The world's file when it was last looked at, and the last that was sent to it from here.
    seen: String,
    sent: Option<String>,
    /// When the text is next to be read.
    due: Option<f64>,
    error: Option<RuleFileError>,
    wants_error_in_sight: bool,
}

pub(super) fn show(ui: &mut Ui, model: &UiModel, storage: &Storage, draft: &mut RuleFileEditor) -> Option<Rule> {
    let file = model.rule().file()?;
    let document = model.shown().revision.document;
    let keep = |text: Option<&String>| {
        model.send(RuleAction::KeepDraft(document, text.map(|text| RuleDraft::new(text.clone(), file))));
    };
    let is_other_file = draft.seen != file;
    let has_applied = is_other_file && draft.sent.take().as_deref() == Some(file);
    if draft.document != Some(document) || (is_other_file && !has_applied) {
        let kept = model.tab.drafts(document).and_then(|drafts| drafts.rule.as_ref()).filter(|kept| kept.is_of(file));
        let text = kept.map_or(file, |kept| &kept.text).to_owned();
        *draft = RuleFileEditor { text, document: Some(document), due: kept.map(|_| 0.0), ..RuleFileEditor::default() };
    } else if has_applied {
        // Anything that has been typed since is now a draft of the new file.
        keep(Some(&draft.text).filter(|_| draft.due.is_some() || draft.error.is_some()));
    }
    file.clone_into(&mut draft.seen);
    if file.len() > CodeEditor::LONGEST_TEXT {
        widgets::note(ui, "This file is too long to edit here. Change it in a text editor, and open it again.");
        keep_or_forget(ui, model, storage);
        return None;
    }
    let bad_line = draft.error.as_ref().and_then(|error| error.line);
    let scrolls_to_bad_line = std::mem::take(&mut draft.wants_error_in_sight);
    let response =
        CodeEditor { name: "Rule file", height: HEIGHT, bad_line, scrolls_to_bad_line }.show(ui, &mut draft.text);
    let now = ui.input(|input| input.time);
    if response.changed() {
        draft.due = Some(now + PAUSE);
        keep(Some(&draft.text));
    }
    let mut rule = None;
    match draft.due {
        Some(due) if now < due => ui.ctx().request_repaint_after(Duration::from_secs_f64(due - now)),
        Some(_) => {
            let read = RuleResolver::read_text(&draft.text);
            draft.due = None;
            draft.error = read.as_ref().err().cloned();
            rule = read.ok();
            draft.sent = rule.as_ref().and_then(Rule::file).map(str::to_owned).filter(|sent| sent != file);
            if rule.is_some() && draft.sent.is_none() {
                keep(None);
            }
        }
        // Explain's line numbers are those of the file as it is kept.
        None if !response.has_focus() && draft.error.is_none() && draft.sent.is_none() => {
            file.clone_into(&mut draft.text)
        }
        None => {}
    }
    ui.scope(|ui| {
        ui.set_min_height(STATUS_HEIGHT);
        match &draft.error {
            Some(error) => {
                let words = egui::RichText::new(sentence(error)).small().color(ui.visuals().warn_fg_color);
                let label = ui.add(egui::Label::new(words).wrap().sense(egui::Sense::click()));
                draft.wants_error_in_sight |= label.on_hover_text("Show the line").clicked();
            }
            None => {
                widgets::note(ui, "Changes apply as you type. The first line that matches a cell gives its new state.")
            }
        }
    });
    keep_or_forget(ui, model, storage);
    rule
}

fn keep_or_forget(ui: &mut Ui, model: &UiModel, storage: &Storage) {
    let rule = model.rule();
    let width = ui.available_width();
    match storage.store.rules().iter().find(|(_, own)| Some(&own.text[..]) == rule.file()) {
        Some((id, _)) if widgets::button(ui, width, "Remove from my rules").clicked() => {
            model.send(RuleAction::Forget(id.clone()));
        }
        Some(_) => {}
        None => {
            let button =
                ui.add_enabled_ui(rule.file_to_embed().is_some(), |ui| widgets::button(ui, width, "Add to my rules"));
            if button.inner.on_hover_text("Lists it above, and lets patterns find it by name.").clicked() {
                model.send(RuleAction::Import(rule.clone()));
            }
        }
    }
}
