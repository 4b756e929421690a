//! The stored worlds, the latest first.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{self, RichText, Ui};
use lifescope_core::count::{abridged, counted, grouped};
use lifescope_core::quote::printable;
use lifescope_picture::Thumbnail;
use lifescope_world::store::{EntryId, Store, StoredCard};
use rustc_hash::FxHashSet;

use super::export::ExportBackup;
use super::rows::UNTITLED;
use super::{GalleryAction, rows};
use crate::commands::{Command, icon};
use crate::jobs::{JobKind, Jobs};
use crate::model::UiModel;
use crate::panel::{Panel, PanelAction};
use crate::storage::{Storage, TabStoreEntry, milliseconds_since_1970};
use crate::tab::OfActiveTab;
use crate::widgets::{self, ButtonEmphasis};

/// What the list of found worlds depends on.
#[derive(PartialEq)]
struct GalleryQuery {
    lower_case_search: String,
    store_edition: u64,
}

#[derive(Default)]
pub(crate) struct GalleryBrowsing {
    search: String,
    /// Indices of the store's worlds.
    found: Vec<usize>,
    found_for: Option<GalleryQuery>,
    migrated: FxHashSet<EntryId>,
}

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
    shown: OfActiveTab<&TabStoreEntry>,
    mut draft: Local<GalleryBrowsing>,
) {
    let worlds = storage.store.worlds();
    let GalleryBrowsing { search, found, found_for, migrated } = &mut *draft;
    widgets::text_field(ui, "Search the gallery", search, "Search your worlds by name or rule");
    let asked = GalleryQuery { lower_case_search: search.to_lowercase(), store_edition: storage.store.edition() };
    if found_for.as_ref() != Some(&asked) {
        let is_found = |world: &StoredCard| {
            world.is_listed()
                && rows::matches(
                    &asked.lower_case_search,
                    &[world.card.name.as_deref().unwrap_or(UNTITLED), &world.card.rule],
                )
        };
        *found = (0..worlds.len()).filter(|&index| is_found(&worlds[index])).collect();
        *found_for = Some(asked);
    }
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        if widgets::button(ui, width, "Export all…")
            .on_hover_text("A backup of your worlds, shelf, rules, scripts and puzzles, with your answers")
            .clicked()
        {
            model.send(ExportBackup);
        }
        if widgets::button(ui, width, "Import a zip…").clicked() {
            model.send(Command::Open);
        }
    });
    if cfg!(target_arch = "wasm32") {
        widgets::note(
            ui,
            "A browser may clear this after a week away. Export it, or add Lifescope to your home screen.",
        );
    }
    count_and_trash(ui, &model, &storage.store, found.len());
    for trouble in troubles(&storage.store) {
        widgets::warning(ui, &trouble);
    }
    if found.is_empty() && search.trim().is_empty() && !storage.store.has_failed_reads() {
        widgets::note(
            ui,
            "Whatever you draw or change, and each file that you open, is kept here until you delete it.",
        );
    }
    let mut can_migrate = !jobs.has(JobKind::Thumbnail);
    rows::list(ui, found.len(), |ui, index| {
        let world = &worlds[found[index]];
        if world.card.timeline.is_none() && can_migrate && migrated.insert(world.id.clone()) {
            can_migrate = false;
            model.send(GalleryAction::Migrate(world.id.clone()));
        }
        row(ui, &model, world, ButtonEmphasis::Quiet.selected_if(shown.id.as_ref() == Some(&world.id)));
    });
}

fn count_and_trash(ui: &mut Ui, model: &UiModel, store: &Store, found: usize) {
    const BUTTON_WIDTH: f32 = 104.0;
    let in_trash = store.worlds().iter().filter(|world| world.is_in_trash()).count() + store.set_aside().len();
    let label = if in_trash == 0 { "Trash".to_owned() } else { format!("Trash ({})", grouped(in_trash)) };
    ui.horizontal(|ui| {
        ui.label(RichText::new(counted(found, "world")).weak());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::button(ui, BUTTON_WIDTH, &label).clicked() {
                model.send(PanelAction::Open(Panel::Trash));
            }
        });
    });
}

/// A sentence for each kind of saved work that the list lacks.
fn troubles(store: &Store) -> Vec<String> {
    let mut troubles = Vec::new();
    if !store.set_aside().is_empty() {
        troubles.push(format!("Damaged, and set aside in the trash: {}.", counted(store.set_aside().len(), "item")));
    }
    if store.newer_count() > 0 {
        troubles.push(format!("From a newer Lifescope, and left alone: {}.", counted(store.newer_count(), "item")));
    }
    if let Some(cause) = store.read_failure().or(store.unread().first().map(|entry| &entry.cause[..])) {
        troubles.push(format!("Some saved work cannot be read: {}. Trying again.", printable(cause)));
    }
    troubles
}

fn row(ui: &mut Ui, model: &UiModel, StoredCard { id, card, .. }: &StoredCard, emphasis: ButtonEmphasis) {
    let name = rows::name_of(card);
    if rows::button(ui, "Delete", &name, icon::TRASH) {
        model.send(GalleryAction::Delete(id.clone()));
    }
    if rows::button(ui, "Duplicate", &name, icon::COPY) {
        model.send(GalleryAction::Duplicate(id.clone()));
    }
    let number = |digits: &str| abridged(digits.chars().filter(char::is_ascii_digit).collect::<String>());
    let rule = rows::rule_of(card);
    let when = age(card.saved_at);
    let item = rows::item(
        ui,
        &Thumbnail::from_text(&card.picture),
        [&name, &rule, &when],
        emphasis,
        model.preferences.theme(),
    );
    if item
        .on_hover_text(format!(
            "{name}\nPopulation {} at generation {}",
            number(&card.population),
            number(&card.generation)
        ))
        .clicked()
    {
        model.send(GalleryAction::Open(id.clone()));
    }
}

fn age(saved_at_ms: u64) -> String {
    match milliseconds_since_1970().saturating_sub(saved_at_ms) / 60_000 {
        0 => "Just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
