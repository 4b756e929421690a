//! Asks for the words of a label, and for all that a place is.

use bevy::prelude::{App, InRef, On, ResMut, Resource, default};
use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};
use lifescope_core::count::abridged;
use lifescope_core::notes::{Annotation, AnnotationKind, Place, PlaybackRate};

use super::actions::{AnnotationAction, PlaceAction};
use crate::model::UiModel;
use crate::playback::{Playback, PlaybackSpeed};
use crate::tab::{DocumentOpened, OfActiveTab, TabShown};
use crate::widgets::{self, DialogAnswer, LaidOutScreen};

/// In characters, so that a note fits on one line of any file.
const LONGEST_TEXT: usize = 1000;
const LONGEST_NAME: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NoteDialog>()
        .add_observer(|_: On<DocumentOpened>, mut dialog: ResMut<NoteDialog>| *dialog = default())
        .add_observer(|_: On<TabShown>, mut dialog: ResMut<NoteDialog>| *dialog = default());
}

#[derive(Resource, Default)]
pub(crate) struct NoteDialog {
    subject: Option<DialogSubject>,
    /// Whether its first field has been given the keyboard.
    was_focused: bool,
}

/// `old` is `None` for a note that is not there yet.
enum DialogSubject {
    Label { old: Option<Box<Annotation>>, new: Box<Annotation> },
    Place { old: Option<Box<Place>>, new: Box<Place> },
}

impl NoteDialog {
    /// It stays shut for an annotation that has no words.
    pub(super) fn for_label(old: Option<Annotation>, new: Annotation) -> Self {
        let is_label = matches!(new.kind, AnnotationKind::Label(_));
        Self {
            subject: is_label.then(|| DialogSubject::Label { old: old.map(Box::new), new: Box::new(new) }),
            was_focused: false,
        }
    }

    pub(super) fn for_place(old: Option<Place>, new: Place) -> Self {
        Self { subject: Some(DialogSubject::Place { old: old.map(Box::new), new: Box::new(new) }), was_focused: false }
    }
}

pub(crate) fn dialog(
    screen: InRef<LaidOutScreen>,
    model: UiModel,
    playback: OfActiveTab<&Playback>,
    mut dialog: ResMut<NoteDialog>,
) {
    let NoteDialog { subject: Some(subject), was_focused } = &mut *dialog else { return };
    let mut focus_first = |ui: &Ui, field: &egui::Response| {
        // The end of the click that opened the dialog would take the keyboard away again.
        let is_clicking = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if !*was_focused {
            *was_focused = ui.is_visible() && !is_clicking;
            field.request_focus();
        }
    };
    let answer = match subject {
        DialogSubject::Label { new, .. } => widgets::ask(&screen.context, "Label", "Keep it", |ui| {
            let AnnotationKind::Label(text) = &mut new.kind else { return None };
            let field = text_area(ui, "Its words", text);
            focus_first(ui, &field);
            if !model.pointer.is_finger {
                widgets::note(ui, "Shift+Enter starts a line. #G shows the generation, and #P the population.");
            }
            is_entered(ui, &field).then_some(DialogAnswer::Yes)
        }),
        DialogSubject::Place { old, new } => widgets::ask(&screen.context, "Place", "Keep it", |ui| {
            let name = widgets::text_field(ui, "Its name", &mut new.name, "Its name");
            focus_first(ui, &name);
            let caption = text_area(ui, "Its caption", &mut new.caption);
            place_settings(ui, &model, playback.speed, new);
            if old.is_some() && widgets::button(ui, ui.available_width(), "Use the view as it is now").clicked() {
                new.view = model.camera.camera_view();
            }
            (is_entered(ui, &name) || is_entered(ui, &caption)).then_some(DialogAnswer::Yes)
        }),
    };
    let Some(answer) = answer else { return };
    match dialog.subject.take().filter(|_| answer == DialogAnswer::Yes) {
        Some(DialogSubject::Label { old, new }) => match &new.kind {
            AnnotationKind::Label(text) if text.trim().is_empty() && old.is_none() => {}
            AnnotationKind::Label(text) if text.trim().is_empty() => model.send(AnnotationAction::Delete),
            _ => model.send(AnnotationAction::Set { old, new }),
        },
        Some(DialogSubject::Place { old, mut new }) => {
            if old.as_ref().is_none_or(|old| old.name != new.name) {
                new.name = new.name.trim().chars().take(LONGEST_NAME).collect();
            }
            model.send(PlaceAction::Set { old, new: Some(new) });
        }
        None => {}
    }
}

fn place_settings(ui: &mut Ui, model: &UiModel, speed: PlaybackSpeed, place: &mut Place) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let generation = place.generation.unwrap_or(model.shown().generation);
    if widgets::switch(ui, &format!("At generation {}", abridged(generation)), place.generation.is_some()).clicked() {
        place.generation = place.generation.xor(Some(generation));
    }
    let runs = place.runs != Some(false);
    if widgets::switch(ui, "The world runs there", runs).on_hover_text("At the speed that is set now.").clicked() {
        place.runs = Some(!runs);
        place.rate = (!runs).then(|| PlaybackRate::of(speed.per_second()));
    }
}

/// Enter is left for the dialog.
fn text_area(ui: &mut Ui, name: &str, text: &mut String) -> egui::Response {
    let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
    let add_field = |ui: &mut Ui| {
        widgets::text_area(ui, name, text, |field| field.char_limit(LONGEST_TEXT).desired_rows(2).return_key(new_line))
    };
    egui::ScrollArea::vertical().id_salt(name).max_height(120.0).show(ui, add_field).inner
}

fn is_entered(ui: &Ui, field: &egui::Response) -> bool {
    let is_plain_enter = |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
    (field.has_focus() || field.lost_focus()) && ui.input(|input| input.events.iter().any(is_plain_enter))
}
