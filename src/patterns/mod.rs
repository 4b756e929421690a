//! The built-in patterns, the person's shelf, and what a search finds in any rule.

mod finds_section;
mod listing;
mod panel;
mod search;
mod ship_list;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::Arc;

use bevy::prelude::*;
use lifescope_host::job::MakeShelfItem;
use lifescope_world::store::{EntryId, ShelfItem};

pub(super) use self::panel::panel;
use super::editing::EditAction;
use super::jobs::{JobKind, JobStep, Jobs};
use super::notice::Notice;
use super::rng::RandomSource;
use super::storage::{Storage, new_id};
use super::tab::ActiveTabMut;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_plugins((search::plugin, ship_list::plugin));
}

#[derive(Event, Clone, Debug)]
pub(crate) enum ShelfAction {
    AddSelection,
    Add(Box<ShelfItem>),
    Remove(EntryId),
}

fn act(
    action: On<ShelfAction>,
    mut tab: ActiveTabMut,
    mut jobs: ResMut<Jobs>,
    mut storage: ResMut<Storage>,
    mut random: ResMut<RandomSource>,
    mut commands: Commands,
) {
    match action.event() {
        ShelfAction::AddSelection => jobs.start_on(&mut tab, JobKind::Shelve, |copy| {
            JobStep::job(MakeShelfItem { copy }, |item| ShelfAction::Add(Box::new(item)))
        }),
        ShelfAction::Add(item) => {
            let number = storage.store.shelve(new_id(&mut random), ShelfItem::clone(item));
            storage.tell_outcome(vec![number], |failures| match failures.first() {
                None => Notice::done("Saved to your shelf, under Patterns."),
                Some(cause) => Notice::warning(format!("it is on your shelf, but is not saved yet: {cause}")),
            });
        }
        ShelfAction::Remove(id) => {
            if let Some((_, item)) = storage.store.shelf().iter().find(|(known, _)| known == id) {
                let pick_up = EditAction::PickUp(Arc::new(item.pattern().clone()));
                commands.trigger(Notice::done("Taken off the shelf.").offering("Pick up", pick_up));
            }
            storage.store.unshelve(id);
        }
    }
}
