//! Questions that need an answer before anything else.

use bevy_egui::egui::{self, Ui};

use super::{Model, widgets};
use crate::app::action::{TimeAction, WorldAction};
use crate::app::notice::sentence;
use crate::count::{counted, grouped, parse_count};

const WIDTH: f32 = 300.0;

#[derive(Default)]
pub(super) struct GenerationDraft {
    text: String,
    error: Option<String>,
    is_open: bool,
}

pub(super) fn show(context: &egui::Context, model: &mut Model, draft: &mut GenerationDraft) {
    if let Some(cropped) = model.session.pending_rule.as_ref().map(|change| change.cropped) {
        let answer = ask(context, "Crop the pattern?", "Crop", |ui| {
            let (lost, all) = (grouped(cropped), counted(model.grid.population, "cell"));
            ui.label(format!("The new grid is too small for {lost} of the {all}. They would be removed."));
            false
        });
        answer.into_iter().for_each(|is_allowed| model.send(WorldAction::AllowCrop(is_allowed)));
    } else if model.open.asks_generation {
        ask_generation(context, model, draft);
    } else {
        *draft = GenerationDraft::default();
    }
}

fn ask_generation(context: &egui::Context, model: &mut Model, draft: &mut GenerationDraft) {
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
    let (now, text) = (model.document().generation(), draft.text.trim());
    let goal = match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
        (Some(count), _) => parse_count(count).map(|count| now.saturating_add(count)),
        (_, Some(count)) => parse_count(count).map(|count| now.saturating_sub(count)),
        _ => parse_count(text),
    };
    match (answer, goal) {
        (None, _) => {}
        (Some(false), _) => model.send(TimeAction::AskGeneration(false)),
        (Some(true), Ok(generation)) => model.send(TimeAction::GoTo(generation)),
        (Some(true), Err(error)) => (draft.error, draft.is_open) = (Some(sentence(&error)), false),
    }
}

/// Gives yes or no once there is an answer. `body` returns whether it has been told yes by other means.
fn ask(context: &egui::Context, title: &str, yes: &str, body: impl FnOnce(&mut Ui) -> bool) -> Option<bool> {
    let frame = egui::Frame::window(&context.global_style()).inner_margin(20);
    let dialog = egui::Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.heading(title);
        let is_entered = body(ui);
        ui.add_space(8.0);
        let width = (WIDTH - ui.spacing().item_spacing.x) / 2.0;
        let buttons = |ui: &mut Ui| {
            (widgets::button(ui, width, "Cancel").clicked(), widgets::primary_button(ui, width, yes).clicked())
        };
        let (says_no, says_yes) = ui.horizontal(buttons).inner;
        (says_no || says_yes || is_entered).then_some(!says_no)
    });
    dialog.inner.or(dialog.should_close().then_some(false))
}
