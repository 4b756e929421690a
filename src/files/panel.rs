//! Opening, saving, the clipboard, links and pictures.

use bevy::prelude::{InMut, Local};
use bevy_egui::egui::Ui;
use lifescope_world::store::Settings;

use crate::commands::Command;
use crate::model::UiModel;
use crate::widgets;

const GROUPS: [&[Command]; 3] = [
    &[Command::Gallery, Command::NewTab, Command::Open, Command::Save, Command::SaveAs],
    &[Command::Copy, Command::Paste],
    &[Command::Share, Command::ExportPng, Command::FullScreen, Command::Scripts],
];

pub(crate) fn panel(InMut(ui): InMut<Ui>, model: UiModel, mut typed_address: Local<Option<String>>) {
    let model = &model;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, group) in GROUPS.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in group {
                widgets::menu_item(ui, &model.actions, command);
            }
        }
        #[cfg(not(target_arch = "wasm32"))]
        on_disk(ui, model);
    });
    if model.preferences.site.is_none() {
        site_address(ui, model, &mut typed_address);
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn on_disk(ui: &mut Ui, model: &UiModel) {
    use lifescope_core::quote::printable;

    use super::FileAction;
    use crate::commands::icon;
    use crate::panel::{Panel, PanelAction};

    ui.separator();
    if widgets::list_item(ui, icon::FOLDERS, "Browse a folder", "").clicked() {
        model.send(PanelAction::Open(Panel::Folder));
    }
    if !model.preferences.recent_files.is_empty() {
        widgets::section(ui, "Recent files");
    }
    for path in &model.preferences.recent_files {
        let name = printable(path.rsplit(['/', '\\']).next().unwrap_or(path));
        if widgets::list_item(ui, icon::FILE_TEXT, &name, "").on_hover_text(printable(path)).clicked() {
            model.send(FileAction::Ask(super::PlatformRequest::OpenPath(path.clone())));
        }
    }
}

/// `typed` is what the field holds while it is being edited.
fn site_address(ui: &mut Ui, model: &UiModel, typed: &mut Option<String>) {
    widgets::section(ui, "Links lead to");
    let mut address = typed.take().unwrap_or_else(|| model.preferences.site_address.clone());
    let field = widgets::text_field(ui, "Site address", &mut address, "https://example.org/lifescope/");
    if field.lost_focus() {
        model.set(Settings { site_address: address.trim().to_owned(), ..model.preferences.settings.clone() });
    }
    *typed = (field.has_focus() || field.lost_focus()).then_some(address);
    widgets::note(ui, "A site that hosts Lifescope. Without one, a link is opened by pasting it. Nothing is uploaded.");
}
