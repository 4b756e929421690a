//! The Notes panel: the tools, the places of the tour, and the description.

use bevy::prelude::{App, Commands, InMut, Local, On, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use lifescope_core::count::{abridged, counted};
use lifescope_core::format::PatternDescription;
use lifescope_core::notes::{FileColours, Notes, Place, PlaybackRate, Velocity};
use lifescope_core::quote::printable;
use lifescope_host::owner::DocumentEdit;
use lifescope_world::document::NoteEdit;

use super::actions::PlaceAction;
use super::bar::TOOLS;
use super::description::ReadDescription;
use super::dialogs::NoteDialog;
use super::guide::GuideAction;
use crate::action::Action;
use crate::commands::{Command, icon};
use crate::editing::ToolState;
use crate::files::FileAction;
use crate::model::UiModel;
use crate::panel::PanelAction;
use crate::playback::Playback;
use crate::preferences::ToggleNoteSetting;
use crate::tab::{OfActiveTab, Tab};
use crate::view::GridCamera;
use crate::widgets::{self, DeviceTraits};

/// Comments longer than this cannot be edited here, only read.
const LONGEST_COMMENTS: usize = 50_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

fn act(
    action: On<PlaceAction>,
    active: OfActiveTab<(&mut Tab, &Playback)>,
    camera: Res<GridCamera>,
    mut dialog: ResMut<NoteDialog>,
    mut commands: Commands,
) {
    let (mut tab, playback) = active.into_inner();
    let edit = match action.event().clone() {
        PlaceAction::Add => {
            let runs = tab.is_running();
            let place = Place {
                generation: (!runs).then_some(tab.view().generation),
                runs: Some(runs),
                rate: runs.then(|| PlaybackRate::of(playback.speed.per_second())),
                ..Place::new(String::new(), camera.camera_view())
            };
            *dialog = NoteDialog::for_place(None, place);
            return;
        }
        PlaceAction::Ask(place) => {
            *dialog = NoteDialog::for_place(Some(Place::clone(&place)), *place);
            return;
        }
        PlaceAction::Set { old, new } => NoteEdit::Place { old: old.map(|old| *old), new: new.map(|new| *new) },
        PlaceAction::Move(place, index) => NoteEdit::MovePlace(*place, index),
        PlaceAction::DropLaterPastes => NoteEdit::DropLaterPastes,
    };
    commands.trigger(GuideAction::End);
    tab.send(DocumentEdit::EditNotes(Box::new(edit)));
}

/// What the fields hold.
#[derive(Default)]
pub(crate) struct DescriptionDraft {
    name: String,
    author: String,
    comments: String,
    /// The description that those three were last set from.
    shown: PatternDescription,
}

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: UiModel, tools: Res<ToolState>, mut draft: Local<DescriptionDraft>) {
    let model = &model;
    let notes = &model.shown().description.notes;
    ui.horizontal(|ui| {
        ui.heading("Notes");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::small_icon_button(
                ui,
                egui::Vec2::splat(ui.spacing().interact_size.y),
                "Close the notes",
                icon::X,
            )
            .clicked()
            {
                model.send(PanelAction::Close);
            }
        });
    });
    let choices = TOOLS.map(|(command, tool)| (Some(tool), command.label()));
    if let Some(Some(tool)) = widgets::choice(ui, tools.note_tool(), &choices) {
        for (command, _) in TOOLS.into_iter().filter(|&(_, own)| own == tool) {
            send_and_show_world(ui, model, command);
        }
    }
    if !notes.annotations.is_empty() {
        let switch = widgets::switch(ui, Command::ShowNotes.label(), model.preferences.shows_notes);
        if widgets::describe(switch, Command::ShowNotes).clicked() {
            model.send(Command::ShowNotes);
        }
    }
    places(ui, model, &notes.places);
    description(ui, model, &mut draft);
    file_settings(ui, model, notes);
}

/// A sheet hides the world.
fn send_and_show_world(ui: &Ui, model: &UiModel, action: impl Into<Action>) {
    if DeviceTraits::of(ui.ctx()).is_small {
        model.send(PanelAction::Close);
    }
    model.send(action);
}

fn places(ui: &mut Ui, model: &UiModel, places: &[Place]) {
    widgets::section(ui, "Tour");
    if places.is_empty() {
        widgets::note(ui, "Find a good view and add it as a place. Played in order, the places are a tour.");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for index in 0..places.len() {
            ui.horizontal(|ui| place_row(ui, model, places, index));
        }
    });
    ui.horizontal(|ui| {
        let width = if places.is_empty() { ui.available_width() } else { (ui.available_width() - 8.0) / 2.0 };
        if widgets::describe(widgets::button(ui, width, Command::AddPlace.label()), Command::AddPlace).clicked() {
            model.send(Command::AddPlace);
        }
        if !places.is_empty() && widgets::primary_button(ui, width, Command::PlayTour.label()).clicked() {
            model.send(PanelAction::Close);
            model.send(Command::PlayTour);
        }
    });
}

fn place_row(ui: &mut Ui, model: &UiModel, places: &[Place], index: usize) {
    let place = &places[index];
    let side = ui.spacing().interact_size.y.max(32.0);
    let name =
        if place.name.is_empty() { format!("Stop {}", index + 1) } else { format!("{:.100}", printable(&place.name)) };
    ui.allocate_ui(egui::vec2(ui.available_width() - side, side), |ui| {
        if widgets::list_item(ui, icon::MAP_PIN, &name, &(index + 1).to_string()).clicked() {
            send_and_show_world(ui, model, GuideAction::Visit(index));
        }
    });
    let more = widgets::small_icon_button(ui, egui::Vec2::splat(side), &format!("More about {name}"), icon::DOTS_THREE);
    widgets::menu_of(&more, egui::RectAlign::BOTTOM_END, |ui| {
        let boxed = || Box::new(place.clone());
        let entries = [
            (icon::TEXTBOX, "Change it…", Some(PlaceAction::Ask(boxed()))),
            (
                icon::CARET_LEFT,
                "Visit it earlier",
                index.checked_sub(1).map(|earlier| PlaceAction::Move(boxed(), earlier)),
            ),
            (
                icon::CARET_RIGHT,
                "Visit it later",
                (index + 1 < places.len()).then(|| PlaceAction::Move(boxed(), index + 1)),
            ),
            (icon::TRASH, "Delete the place", Some(PlaceAction::Set { old: Some(boxed()), new: None })),
        ];
        for (icon, label, action) in entries {
            if let Some(action) = action
                && widgets::list_item(ui, icon, label, "").clicked()
            {
                model.send(action);
                egui::Popup::close_all(ui.ctx());
            }
        }
    });
}

fn description(ui: &mut Ui, model: &UiModel, draft: &mut DescriptionDraft) {
    let description = &model.shown().description;
    let fits = description.comments.len() <= LONGEST_COMMENTS;
    let comments = if fits { &description.comments[..] } else { "" };
    let shown = PatternDescription {
        name: description.name.clone(),
        author: description.author.clone(),
        comments: comments.to_owned(),
        ..PatternDescription::default()
    };
    // A view that is behind would take back what has just been typed.
    if draft.shown != shown && model.tab.is_current() {
        draft.name = shown.name.clone().unwrap_or_default();
        draft.author = shown.author.clone().unwrap_or_default();
        draft.comments = comments.trim_end().to_owned();
        draft.shown = shown;
    }
    widgets::section(ui, "About this pattern");
    let DescriptionDraft { name, author, comments: typed_comments, .. } = draft;
    let mut fields =
        widgets::text_field(ui, "Name", name, "Name") | widgets::text_field(ui, "Author", author, "Author");
    if fits {
        egui::ScrollArea::vertical().id_salt("comments").max_height(140.0).show(ui, |ui| {
            fields |= widgets::text_area(ui, "Description", typed_comments, |field| field.desired_rows(3));
        });
    }
    if !description.comments.trim().is_empty()
        && widgets::button(ui, ui.available_width(), "Read the description").clicked()
    {
        model.send(ReadDescription);
    }
    if fields.changed() {
        let typed = PatternDescription::typed(name, author, if fits { typed_comments } else { &description.comments });
        // What is being typed stays as it is, trailing blanks and all.
        draft.shown =
            PatternDescription { comments: if fits { typed.comments.clone() } else { String::new() }, ..typed.clone() };
        model.send(FileAction::Describe(typed));
    }
}

fn file_settings(ui: &mut Ui, model: &UiModel, notes: &Notes) {
    let preferences = &model.preferences;
    let playback = notes.playback;
    let has_colours = notes.colours != FileColours::default() && !preferences.theme().is_for_access;
    let has_playback = playback.stops_at.or(playback.loops_at).is_some() || playback.drift != Velocity::STILL;
    if has_colours && widgets::switch(ui, "Use the file's colours", preferences.uses_file_colours).clicked() {
        model.send(ToggleNoteSetting::FileColours);
    }
    if has_playback
        && widgets::switch(ui, "Stop, loop and track as the file asks", preferences.obeys_file_playback).clicked()
    {
        model.send(ToggleNoteSetting::FilePlayback);
    }
    let now = model.shown().signed_generation.unsigned().unwrap_or(0);
    if let Some(next) = notes.pastes.iter().filter_map(|paste| paste.next_landing_after(now)).min() {
        widgets::note(ui, format!("The file adds cells as it runs, next at generation {}.", abridged(next)));
        if widgets::button(ui, ui.available_width(), "Stop adding cells").clicked() {
            model.send(PlaceAction::DropLaterPastes);
        }
    }
    let count = notes.commands_not_understood().count();
    if let Some(first) = notes.commands_not_understood().next() {
        let commands = counted(count, "viewer command");
        widgets::note(ui, format!("{commands} kept with the file and not obeyed, such as {:.40}", printable(first)));
    }
}
