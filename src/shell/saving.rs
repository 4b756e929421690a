//! Says whether the work is saved: a mark beside the figures, and a card for as long as something is amiss.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Has, InMut, Res};
use bevy_egui::egui::{Align2, FontId, Sense, Ui, Vec2, WidgetInfo, WidgetType};
use lifescope_core::quote::printable;

use crate::action::{Action, Actions};
use crate::commands::{Command, icon};
use crate::gallery::{GalleryAction, TrashAction};
use crate::storage::{OtherWindowChange, SaveStatus, Storage, TabStoreEntry};
use crate::tab::{OfActiveTab, PreviewTab, ScratchTab};
use crate::widgets::{self, CardStack};

const BUTTON_WIDTH: f32 = 116.0;

#[derive(SystemParam)]
pub(super) struct SaveIndicator<'w, 's> {
    storage: Res<'w, Storage>,
    active: OfActiveTab<'w, 's, (&'static TabStoreEntry, Has<ScratchTab>, Has<PreviewTab>)>,
    actions: Res<'w, Actions>,
}

impl SaveIndicator<'_, '_> {
    pub(super) fn mark(&self, ui: &mut Ui, size: Vec2) {
        let quiet = ui.visuals().weak_text_color();
        let warning = ui.visuals().warn_fg_color;
        let (stored_as, is_in_tour, is_preview) = *self.active;
        let (icon, label, ink) = match (&self.storage.status, stored_as.elsewhere) {
            (SaveStatus::NotSaved(_), _) => (icon::WARNING, "Not saved", warning),
            _ if self.storage.read_failure.is_some() => (icon::WARNING, "Saved work cannot be read", warning),
            (SaveStatus::Saving, _) => (icon::CIRCLE_DASHED, "Saving…", quiet),
            _ if is_preview => (icon::CIRCLE_DASHED, "A script's changes are kept when it ends", quiet),
            _ if is_in_tour => (icon::GRADUATION_CAP, "The tour's pages are not kept", quiet),
            (SaveStatus::Saved, Some(OtherWindowChange::Deleted)) => (icon::TRASH, "In the trash", warning),
            (SaveStatus::Saved, Some(OtherWindowChange::Changed)) => {
                (icon::WARNING, "Changed in another window", warning)
            }
            (SaveStatus::Saved, None) => (icon::CHECK_CIRCLE, "Saved automatically", quiet),
        };
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, label));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(16.0), ink);
        response.on_hover_text(label);
    }

    fn card(&self, stack: &mut CardStack, id: &str, words: &str, button: Option<(&str, Action)>) {
        let room = stack.width - if button.is_some() { BUTTON_WIDTH + 40.0 } else { 48.0 };
        let text = format!("{}  {}", icon::WARNING, printable(words));
        stack.card(id, 4.0, |ui| {
            let galley = ui.painter().layout(text, FontId::proportional(14.0), ui.visuals().warn_fg_color, room);
            ui.horizontal(|ui| {
                ui.set_height(ui.spacing().interact_size.y.max(galley.size().y + 12.0));
                ui.add_space(12.0);
                ui.label(galley);
                match button {
                    Some((label, action)) => {
                        if widgets::button(ui, BUTTON_WIDTH, label).clicked() {
                            self.actions.send(action);
                        }
                    }
                    None => ui.add_space(4.0),
                }
            });
        });
    }
}

/// Stays for as long as saving or reading fails.
pub(super) fn failure_card(InMut(stack): InMut<CardStack>, saving: SaveIndicator) {
    if let SaveStatus::NotSaved(cause) = &saving.storage.status {
        let words = format!("Not saved: {cause}. Trying again.");
        saving.card(stack, "not saved", &words, Some(("Save a file", Command::Save.into())));
    } else if let Some(cause) = &saving.storage.read_failure {
        saving.card(stack, "not read", &format!("Your saved work cannot be read: {cause}. Trying again."), None);
    }
}

/// Stays until the person has dealt with what another window has done to this world, or edits it.
pub(super) fn elsewhere_card(InMut(stack): InMut<CardStack>, saving: SaveIndicator) {
    let (TabStoreEntry { id: Some(id), elsewhere: Some(elsewhere) }, ..) = *saving.active else { return };
    let (words, button) = match elsewhere {
        OtherWindowChange::Deleted => {
            ("This world is in the trash.", ("Restore it", TrashAction::Restore(id.clone()).into()))
        }
        OtherWindowChange::Changed => (
            "Another window has changed this world. An edit here makes a copy.",
            ("Show the latest", GalleryAction::ShowLatest(id.clone()).into()),
        ),
    };
    saving.card(stack, "elsewhere", words, Some(button));
}
