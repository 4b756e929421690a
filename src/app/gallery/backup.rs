//! The whole gallery and the shelf, out to a zip and in again.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::action::Actions;
use crate::app::files::{ArchiveOpened, FileAction, PlatformRequest};
use crate::app::jobs::{JobKind, JobResult, Jobs};
use crate::app::noise::Noise;
use crate::app::notice::Notice;
use crate::app::panel::{Panel, PanelAction};
use crate::app::preferences::Preferences;
use crate::app::storage::{RuleImported, SaveStatus, Storage, new_id, since_1970};
use crate::count::counted;
use crate::quote::quoted;
use crate::rule::Resolver;
use crate::store::{Card, ImportedRule, Packed, ShelfItem, archive, pack};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export).add_observer(import).add_observer(take_in);
}

#[derive(Event, Clone, Copy)]
pub(super) struct Export;

#[derive(Event, Clone)]
struct Imported {
    worlds: Vec<Packed>,
    shelf: Vec<ShelfItem>,
    rules: Vec<ImportedRule>,
    /// Each with the cause.
    skipped: Vec<(String, String)>,
}

fn export(_: On<Export>, mut storage: ResMut<Storage>, mut jobs: ResMut<Jobs>, actions: Res<Actions>) {
    // The latest edit belongs in it.
    if storage.status == SaveStatus::Saving {
        return actions.send(Export);
    }
    jobs.start_with(JobKind::Export, storage.read(String::new()), |entries| async move {
        let bytes = Arc::new(archive::export(entries?).await?);
        Ok(FileAction::Ask(PlatformRequest::SaveBytes { name: "lifescope-worlds.zip".to_owned(), bytes }).into())
    });
}

fn import(
    opened: On<ArchiveOpened>,
    (preferences, storage): (Res<Preferences>, Res<Storage>),
    mut noise: ResMut<Noise>,
    mut jobs: ResMut<Jobs>,
) {
    let (resolver, memory) = (storage.resolver(&preferences), preferences.engine_settings().memory);
    let work = read(opened.0.clone(), resolver, memory, Noise::new(noise.number().into()));
    jobs.start(JobKind::Import, work);
}

async fn read(bytes: Arc<Vec<u8>>, resolver: Resolver, memory: usize, mut noise: Noise) -> JobResult {
    let archive::Imported { worlds: histories, shelf, rules, skipped } =
        archive::import(&bytes, resolver, memory).await?;
    let mut worlds = Vec::new();
    for (history, card) in histories {
        let saved_at = if card.saved_at == 0 { since_1970().as_millis() as u64 } else { card.saved_at };
        worlds.push(pack(&history, new_id(&mut noise), None, Card { saved_at, ..card }, 0).await?);
    }
    Ok(Imported { worlds, shelf, rules, skipped }.into())
}

fn take_in(imported: On<Imported>, mut storage: ResMut<Storage>, mut noise: ResMut<Noise>, mut commands: Commands) {
    let store = &mut storage.store;
    let (mut worlds, mut shelf) = (imported.worlds.clone(), imported.shelf.clone());
    worlds.retain(|new| {
        !store.worlds().iter().any(|old| old.is_listed() && old.card.is_of_same_save(&new.stored.card.card))
    });
    shelf.retain(|new| !store.shelf().iter().any(|(_, old)| old == new));
    let mut words = format!("imported {}", counted(worlds.len(), "world"));
    if !shelf.is_empty() {
        words += &format!(" and {} for the shelf", counted(shelf.len(), "pattern"));
    }
    // A zip replaces none of the person's own rules, and its worlds carry theirs.
    let is_new = |new: &&ImportedRule| store.rules().iter().all(|(_, old)| old.name != new.name);
    let rules = Vec::from_iter(imported.rules.iter().filter(is_new).cloned());
    if !rules.is_empty() {
        words += &format!(" and {}", counted(rules.len(), "rule"));
    }
    for rule in rules {
        commands.trigger(RuleImported(rule.name.clone()));
        store.keep_rule(new_id(&mut noise), rule);
    }
    match imported.worlds.len() + imported.shelf.len() - worlds.len() - shelf.len() {
        0 => {}
        known => words += &format!("; you already had {known} more"),
    }
    worlds.into_iter().for_each(|world| store.keep_world(world));
    shelf.into_iter().for_each(|item| store.shelve(new_id(&mut noise), item));
    commands.trigger(PanelAction::Open(Panel::Gallery));
    commands.trigger(match &imported.skipped[..] {
        [] => Notice::done(crate::app::notice::sentence(&words)),
        all @ [(name, cause), ..] => {
            Notice::warning(format!("{words}; skipped {}, first {}: {cause}", counted(all.len(), "file"), quoted(name)))
        }
    });
}
