//! Every world that the person has made, as pictures; and on the desktop, a folder of patterns in the same way.

mod backup;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod panel;
mod rows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use self::folder::{FolderChosen, panel as folder_panel};
pub(super) use self::panel::panel;
use super::action::Actions;
use super::jobs::{JobKind, JobResult, Jobs};
use super::noise::Noise;
use super::notice::Notice;
use super::panel::PanelAction;
use super::preferences::Preferences;
use super::storage::{Storage, StoredAs, new_id, since_1970, unpack_read};
use super::tabs::TabAction;
use super::world::{Open, Tabs};
use crate::quote::quoted;
use crate::store::{Card, EntryId, Packed, Unpacked, pack};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|action: On<GalleryAction>, mut gallery: Gallery| gallery.act(action.event().clone()))
        .add_plugins(backup::plugin);
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(folder::plugin);
}

#[derive(Event, Clone, Debug)]
pub(crate) enum GalleryAction {
    Open(EntryId),
    Duplicate(EntryId),
    /// It can be brought back until the next launch.
    Delete(EntryId),
    Undelete(EntryId),
    /// Gives a world from version 1 of the store its picture and its rule.
    Migrate(EntryId),
    /// What jobs end in.
    Keep(Arc<Packed>),
}

#[derive(SystemParam)]
struct Gallery<'w, 's> {
    storage: ResMut<'w, Storage>,
    jobs: ResMut<'w, Jobs>,
    noise: ResMut<'w, Noise>,
    preferences: Res<'w, Preferences>,
    tabs: Res<'w, Tabs>,
    worlds: Query<'w, 's, (Entity, &'static StoredAs)>,
    actions: Res<'w, Actions>,
    commands: Commands<'w, 's>,
}

impl Gallery<'_, '_> {
    fn act(&mut self, action: GalleryAction) {
        let id = match &action {
            GalleryAction::Keep(packed) => return self.storage.store.keep_world(Packed::clone(packed)),
            GalleryAction::Open(id)
            | GalleryAction::Duplicate(id)
            | GalleryAction::Delete(id)
            | GalleryAction::Undelete(id)
            | GalleryAction::Migrate(id) => id.clone(),
        };
        let holder =
            self.worlds.iter().find(|(_, stored_as)| stored_as.0.as_ref() == Some(&id)).map(|(entity, _)| entity);
        let tab = holder.filter(|holder| self.tabs.contains(holder));
        let is_changing = holder != tab || self.storage.unsettled.contains(&id) || self.storage.store.is_writing(&id);
        let Some(world) = self.storage.store.world(&id).cloned() else { return };
        let (new_id, salt) = (new_id(&mut self.noise), self.noise.number());
        match (&action, tab) {
            (GalleryAction::Open(_), Some(tab)) => {
                self.commands.trigger(TabAction::Show(tab));
                self.commands.trigger(PanelAction::Close);
            }
            (GalleryAction::Migrate(_), Some(_)) | (GalleryAction::Keep(_), _) => {}
            // These ask again in the next frame, until the entry has the last of the world.
            (GalleryAction::Delete(_), Some(tab)) => {
                self.commands.trigger(TabAction::Close(tab));
                self.actions.send(action);
            }
            _ if is_changing => self.actions.send(action),
            (GalleryAction::Open(_), None) => self.work_on(id, JobKind::Open, |world| async move {
                Ok(Open::stored(&world, false, &world.stored.card.card.view).into())
            }),
            (GalleryAction::Duplicate(_), _) => self.work_on(id, JobKind::CopyWorld, move |world| async move {
                let card =
                    Card { saved_at: since_1970().as_millis() as u64, file: None, ..world.stored.card.card.clone() };
                Ok(GalleryAction::Keep(Arc::new(
                    pack(&world.history.clone().named_as_copy(), new_id, None, card, salt).await?,
                ))
                .into())
            }),
            (GalleryAction::Migrate(_), None) => {
                self.work_on(id.clone(), JobKind::Thumbnail, move |world| async move {
                    let card = world.stored.card.card.clone();
                    Ok(GalleryAction::Keep(Arc::new(pack(&world.history, id, Some(&world.stored), card, salt).await?))
                        .into())
                })
            }
            (GalleryAction::Delete(_), None) => {
                self.storage.store.mark_deleted(&world, Some(since_1970().as_millis() as u64));
                let done = format!("Deleted {}.", world.card.name.as_deref().map_or("the world".to_owned(), quoted));
                self.commands.trigger(Notice::done(done).offering("Undo", GalleryAction::Undelete(id)));
            }
            (GalleryAction::Undelete(_), _) => self.storage.store.mark_deleted(&world, None),
        }
    }

    fn work_on<F: Future<Output = JobResult> + Send + 'static>(
        &mut self,
        id: EntryId,
        kind: JobKind,
        work: impl FnOnce(Arc<Unpacked>) -> F + Send + 'static,
    ) {
        let (entries, memory) = (self.storage.read(id.world_prefix()), self.preferences.engine_settings().memory);
        self.jobs.start_with(kind, entries, move |entries| async move {
            match unpack_read(id, entries, memory).await {
                Ok(world) => work(world).await,
                Err(failure) => Ok(failure.into()),
            }
        });
    }
}
