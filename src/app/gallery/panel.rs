//! The stored worlds, the latest first.

use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Ui, vec2};
use rustc_hash::FxHashSet;

use super::backup::Export;
use super::{GalleryAction, rows};
use crate::app::commands::{Command, icon};
use crate::app::jobs::{JobKind, Jobs};
use crate::app::model::Model;
use crate::app::storage::{Storage, StoredAs, since_1970};
use crate::app::widgets;
use crate::app::world::OfActive;
use crate::count::{abridged, counted};
use crate::picture::Thumbnail;
use crate::quote::printable;
use crate::store::{EntryId, StoredCard};

const UNTITLED: &str = "Untitled";

#[derive(Default)]
pub(crate) struct Browsing {
    search: String,
    /// Indices of the store's worlds, and the search and the store's edition that they are for.
    found: (Vec<usize>, Option<(String, u64)>),
    migrated: FxHashSet<EntryId>,
}

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: Model,
    (storage, jobs, shown): (Res<Storage>, Res<Jobs>, OfActive<&StoredAs>),
    mut draft: Local<Browsing>,
) {
    let (worlds, Browsing { search, found: (found, found_for), migrated }) = (storage.store.worlds(), &mut *draft);
    widgets::text_field(ui, "Search the gallery", search, "Search your worlds by name or rule");
    let asked = (search.to_lowercase(), storage.store.edition());
    if found_for.as_ref() != Some(&asked) {
        let is_found = |world: &StoredCard| {
            world.is_listed()
                && rows::matches(&asked.0, &[world.card.name.as_deref().unwrap_or(UNTITLED), &world.card.rule])
        };
        *found = (0..worlds.len()).filter(|&index| is_found(&worlds[index])).collect();
        *found_for = Some(asked);
    }
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        if widgets::button(ui, width, "Export all…")
            .on_hover_text("Your worlds and your shelf, as a zip of pattern files")
            .clicked()
        {
            model.send(Export);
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
    widgets::note(
        ui,
        match found.len() {
            0 if search.trim().is_empty() => {
                "Whatever you draw or change is kept here, until you delete it.".to_owned()
            }
            0 => "No world matches.".to_owned(),
            count => counted(count, "world"),
        },
    );
    let mut can_migrate = !jobs.has(JobKind::Thumbnail);
    rows::list(ui, found.len(), |ui, index| {
        let world = &worlds[found[index]];
        if world.card.timeline.is_none() && can_migrate && migrated.insert(world.id.clone()) {
            can_migrate = false;
            model.send(GalleryAction::Migrate(world.id.clone()));
        }
        row(ui, &model, world, shown.0.as_ref() == Some(&world.id));
    });
}

fn row(ui: &mut Ui, model: &Model, StoredCard { id, card, .. }: &StoredCard, is_shown: bool) {
    let name = printable(card.name.as_deref().unwrap_or(UNTITLED));
    let buttons = [
        ("Delete", icon::TRASH, GalleryAction::Delete(id.clone())),
        ("Duplicate", icon::COPY, GalleryAction::Duplicate(id.clone())),
    ];
    for (verb, icon, action) in buttons {
        if widgets::small_icon_button(ui, vec2(32.0, 40.0), &format!("{verb} {name}"), icon)
            .on_hover_text(verb)
            .clicked()
        {
            model.send(action);
        }
    }
    let number = |digits: &str| abridged(digits.chars().filter(char::is_ascii_digit).collect::<String>());
    let (rule, when) = (printable(&format!("{:.60}", card.rule)), age(card.saved_at));
    let item = rows::item(
        ui,
        &Thumbnail::from_text(&card.picture),
        [&name, &rule, &when],
        is_shown,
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
    match since_1970().as_secs().saturating_sub(saved_at_ms / 1000) / 60 {
        0 => "Just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
