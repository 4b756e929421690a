//! Every world that the person has made, as pictures; and on the desktop, a folder of patterns in the same way.

mod export;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod import;
mod panel;
mod rows;
#[cfg(test)]
mod tests;
mod trash;
mod trash_panel;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_host::job::{PackWorld, UnpackWorld};
use lifescope_world::store::{EntryId, Ownership, PackedWorld, UnpackedWorld, WorldCard};

#[cfg(not(target_arch = "wasm32"))]
pub(super) use self::folder::{FolderChosen, panel as folder_panel};
pub(super) use self::panel::panel;
pub(super) use self::trash::{TrashAction, erase_dialog};
pub(super) use self::trash_panel::trash_panel;
use super::action::Actions;
use super::jobs::{JobKind, JobStep, Jobs};
use super::notice::Notice;
use super::panel::PanelAction;
use super::preferences::Preferences;
use super::rng::RandomSource;
use super::storage::{CannotUnpack, Storage, TabStoreEntry, milliseconds_since_1970, new_id};
use super::tab::{OpenDocument, Tabs, TargetTab};
use super::tab_bar::TabAction;
use super::view::GridCamera;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|action: On<GalleryAction>, mut gallery: GalleryActionHandler| {
        gallery.act(action.event().clone())
    })
    .add_observer(keep)
    .add_plugins((export::plugin, import::plugin, trash::plugin));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(folder::plugin);
}

#[derive(Event, Clone, Debug)]
pub(crate) enum GalleryAction {
    Open(EntryId),
    Duplicate(EntryId),
    /// Opens it in the tab that shows an earlier state of it.
    ShowLatest(EntryId),
    /// Moves it to the trash.
    Delete(EntryId),
    /// Gives a world from version 1 of the store its picture and its rule.
    Migrate(EntryId),
}

/// A job has packed a stored world anew.
#[derive(Event, Clone)]
enum RepackedWorld {
    Copy(Arc<PackedWorld>),
    Migration(Arc<PackedWorld>),
}

#[derive(SystemParam)]
struct GalleryActionHandler<'w, 's> {
    storage: ResMut<'w, Storage>,
    jobs: ResMut<'w, Jobs>,
    random: ResMut<'w, RandomSource>,
    preferences: Res<'w, Preferences>,
    tabs: Res<'w, Tabs>,
    camera: Res<'w, GridCamera>,
    entries: Query<'w, 's, (Entity, &'static TabStoreEntry)>,
    actions: Res<'w, Actions>,
    commands: Commands<'w, 's>,
}

impl GalleryActionHandler<'_, '_> {
    fn act(&mut self, action: GalleryAction) {
        let (GalleryAction::Open(id)
        | GalleryAction::Duplicate(id)
        | GalleryAction::ShowLatest(id)
        | GalleryAction::Delete(id)
        | GalleryAction::Migrate(id)) = action.clone();
        let holder =
            self.entries.iter().find(|(_, stored_as)| stored_as.id.as_ref() == Some(&id)).map(|(entity, _)| entity);
        let tab = holder.filter(|holder| self.tabs.contains(holder));
        let is_being_saved = self.storage.unsettled.contains(&id) || self.storage.store.is_writing(&id);
        let is_changing = holder != tab || is_being_saved || self.storage.is_catching_up();
        let Some(world) = self.storage.store.world(&id).cloned() else { return };
        let new_id = new_id(&mut self.random);
        let salt = self.random.number();
        match (&action, tab) {
            (GalleryAction::Open(_), Some(tab)) => {
                self.commands.trigger(TabAction::Show(tab));
                self.commands.trigger(PanelAction::Close);
            }
            (GalleryAction::ShowLatest(_), Some(tab)) => {
                let view = self.camera.lasting_view().to_string();
                self.work_on(id, JobKind::Open, move |world| {
                    JobStep::end(OpenDocument { place: TargetTab::Tab(tab), ..OpenDocument::stored(&world, &view) })
                });
            }
            (GalleryAction::Migrate(_), Some(_)) | (GalleryAction::ShowLatest(_), None) => {}
            // These ask again in the next frame, until the entry has the last of the world.
            (GalleryAction::Delete(_), Some(tab)) => {
                self.commands.trigger(TabAction::Close(tab));
                self.actions.send(action);
            }
            _ if is_changing => self.actions.send(action),
            (GalleryAction::Open(_), None) => self.work_on(id, JobKind::Open, |world| {
                JobStep::end(OpenDocument::stored(&world, &world.stored.card.card.view))
            }),
            (GalleryAction::Duplicate(_), _) => self.work_on(id, JobKind::CopyWorld, move |world| {
                let original = world.stored.card.card.clone();
                let card = WorldCard { saved_at: milliseconds_since_1970(), file: None, deleted_at: None, ..original };
                let history = world.history.clone().named_as_copy();
                let job = PackWorld { history, id: new_id, old: None, card: card.with_ownership(Ownership::Own), salt };
                JobStep::job(job, |packed| RepackedWorld::Copy(Arc::new(packed)))
            }),
            (GalleryAction::Migrate(_), None) => self.work_on(id.clone(), JobKind::Thumbnail, move |world| {
                let old = Some(Arc::new(world.stored.clone()));
                let job =
                    PackWorld { history: world.history.clone(), id, old, card: world.stored.card.card.clone(), salt };
                JobStep::job(job, |packed| RepackedWorld::Migration(Arc::new(packed)))
            }),
            (GalleryAction::Delete(_), None) if world.is_in_trash() => {}
            (GalleryAction::Delete(_), None) => trash::move_to_trash(&mut self.storage, world),
        }
    }

    /// Reads and unpacks a stored world, and goes on with it.
    fn work_on(
        &mut self,
        id: EntryId,
        kind: JobKind,
        then: impl FnOnce(Arc<UnpackedWorld>) -> JobStep + Send + 'static,
    ) {
        let entries = self.storage.read(id.world_prefix());
        let memory = self.preferences.engine_settings().memory;
        self.jobs.start_with(kind, entries, move |retrieved| {
            JobStep::job_and_more(UnpackWorld { id, retrieved, memory }, |unpacked| match unpacked {
                Ok(world) => then(world),
                Err(failure) => JobStep::end(CannotUnpack(failure)),
            })
        });
    }
}

fn keep(repacked: On<RepackedWorld>, mut storage: ResMut<Storage>) {
    match repacked.event() {
        RepackedWorld::Copy(packed) => {
            let number = storage.store.keep_world(PackedWorld::clone(packed));
            storage.tell_outcome(vec![number], |failures| match failures.first() {
                None => Notice::done("Made a copy."),
                Some(cause) => Notice::warning(format!("cannot make a copy: {cause}")),
            });
        }
        // If this fails, the world stays as it was.
        RepackedWorld::Migration(packed) => {
            storage.store.keep_world(PackedWorld::clone(packed));
        }
    }
}
