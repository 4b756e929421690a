//! Takes a zip's worlds into the gallery, with its shelf, its rules, its scripts and its puzzles.

use bevy::prelude::*;
use lifescope_core::count::counted;
use lifescope_core::quote::quoted;
use lifescope_host::job::{ImportArchive, ImportedArchive};
use lifescope_world::store::ImportedRule;

use crate::files::ArchiveOpened;
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::notice::{Notice, sentence};
use crate::panel::{Panel, PanelAction};
use crate::preferences::Preferences;
use crate::puzzles::{self, PuzzleSetRead};
use crate::rng::RandomSource;
use crate::storage::{RuleImported, Storage, new_id, since_1970};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(import).add_observer(take_in);
}

#[derive(Event, Clone, Deref)]
struct ZipRead(ImportedArchive);

fn import(
    opened: On<ArchiveOpened>,
    preferences: Res<Preferences>,
    storage: Res<Storage>,
    mut random: ResMut<RandomSource>,
    mut jobs: ResMut<Jobs>,
) {
    let job = ImportArchive {
        zip: opened.0.clone(),
        resolver: storage.resolver(&preferences),
        memory: preferences.engine_settings().memory,
        now: since_1970(),
        seed: random.number().into(),
    };
    jobs.start(JobKind::Import, JobStep::job(job, ZipRead));
}

fn take_in(
    imported: On<ZipRead>,
    mut storage: ResMut<Storage>,
    mut random: ResMut<RandomSource>,
    mut commands: Commands,
) {
    let is_a_set = imported.worlds.is_empty() && imported.shelf.is_empty() && imported.skipped.is_empty();
    if is_a_set && imported.progress.is_empty() && imported.scripts.is_empty() && !imported.puzzles.is_empty() {
        commands.trigger(PuzzleSetRead(imported.puzzles.clone()));
        return;
    }
    let store = &mut storage.store;
    let mut worlds = imported.worlds.clone();
    let mut shelf = imported.shelf.clone();
    worlds.retain(|new| {
        !store.worlds().iter().any(|old| old.is_listed() && old.card.is_of_same_save(&new.stored.card.card))
    });
    shelf.retain(|new| !store.shelf().iter().any(|(_, old)| old == new));
    let mut words = format!("imported {}", counted(worlds.len(), "world"));
    if !shelf.is_empty() {
        words += &format!(" and {} for the shelf", counted(shelf.len(), "pattern"));
    }
    // A zip replaces none of the person's own rules, and its worlds carry theirs.
    let is_new = |new: &&ImportedRule| store.rule_named(&new.name).is_none();
    let rules = Vec::from_iter(imported.rules.iter().filter(is_new).cloned());
    if !rules.is_empty() {
        words += &format!(" and {}", counted(rules.len(), "rule"));
    }
    let mut scripts = imported.scripts.clone();
    scripts.retain(|new| !store.scripts().any(|(_, old)| old.text == new.text));
    if !scripts.is_empty() {
        words += &format!(" and {}", counted(scripts.len(), "script"));
    }
    puzzles::receive(store, &imported.puzzles);
    let mut puzzle_count = imported.puzzles.len();
    for (key, progress) in imported.progress.iter().cloned() {
        puzzle_count += usize::from(store.merge_puzzle(key, progress));
    }
    if puzzle_count > 0 {
        words += &format!(" and {}", counted(puzzle_count, "puzzle"));
    }
    let known = imported.worlds.len() + imported.shelf.len() - worlds.len() - shelf.len();
    if known > 0 {
        words += &format!("; you already had {known} more");
    }
    let all_stored = match &imported.skipped[..] {
        [] => Notice::done(sentence(&words)),
        all @ [(name, cause), ..] => {
            Notice::warning(format!("{words}; skipped {}, first {}: {cause}", counted(all.len(), "file"), quoted(name)))
        }
    };

    let mut numbers = Vec::new();
    for rule in rules {
        commands.trigger(RuleImported(rule.name.clone()));
        numbers.push(store.keep_rule(new_id(&mut random), rule));
    }
    numbers.extend(worlds.into_iter().map(|world| store.keep_world(world)));
    numbers.extend(shelf.into_iter().map(|item| store.shelve(new_id(&mut random), item)));
    numbers.extend(scripts.into_iter().filter_map(|script| store.keep_script(new_id(&mut random), script)));
    commands.trigger(PanelAction::Open(Panel::Gallery));
    if numbers.is_empty() {
        commands.trigger(all_stored);
        return;
    }
    let items = counted(numbers.len(), "item");
    storage.tell_outcome(numbers, move |failures| match failures.first() {
        None => all_stored,
        Some(cause) => Notice::warning(format!(
            "cannot store {} of the zip's {items}: {cause}. Keep the zip, and import it again later",
            failures.len()
        )),
    });
}
