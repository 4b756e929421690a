//! Opening, saving, copying, sharing and exporting. The platform does the carrying.

mod animation;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod export;
mod outgoing;
mod panel;
mod reading;
mod request;
mod save_as;
mod share;
#[cfg(test)]
mod tests;
mod waiting;

use std::sync::{Arc, mpsc};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lifescope_core::format::{FileType, Pattern, PatternDescription};
use lifescope_host::job::{IncomingData, ReadIncomingData, ReadUsualData};
use lifescope_host::owner::{DocumentCommand, DocumentEdit};
use lifescope_world::document::DocumentCopy;
use lifescope_world::store::KeptScript;

pub(super) use self::animation::dialog as animation_dialog;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::disk::DiskAction;
pub(super) use self::export::{ExportAction, dialog as export_dialog};
use self::outgoing::{CopiedToClipboard, PendingClipboardCopy};
pub(super) use self::panel::panel;
pub(crate) use self::reading::{ArchiveOpened, PuzzlesOpened, ScriptOpened, ShipListOpened};
pub(super) use self::request::{BACKUP_NAME, ClipboardReceipt, PatternSave, PlatformRequest, file_name};
pub(super) use self::save_as::dialog as save_as_dialog;
pub(super) use self::share::{LinkCaption, ShareAction, ShareCard, ShowLink, card as share_card};
use super::editing::EditAction;
use super::jobs::{JobKind, JobStep, Jobs};
use super::notice::Notice;
use super::preferences::Preferences;
use super::storage::Storage;
use super::tab::{ActiveTabMut, DocumentOpened, DocumentOrigin, OpenDocument, SavedFile, Tab, TargetTab};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlatformRequest>()
        .init_resource::<save_as::SaveAsDialog>()
        .add_observer(|action: On<FileAction>, mut files: FileActionHandler| files.act(action.event().clone()))
        .add_observer(finish_copy)
        .add_observer(finish_saving)
        .add_observer(note_recent_file)
        .add_plugins((animation::plugin, export::plugin, share::plugin, waiting::plugin));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(disk::plugin);
}

#[derive(Event, Clone, Debug)]
pub(crate) enum FileAction {
    Pick,
    Open(IncomingData),
    /// One of several files that are opened at once.
    OpenInTab(IncomingData),
    /// To the file that the world was last saved to, if there is one.
    Save,
    AskFormat,
    SaveAs(FileType),
    Describe(PatternDescription),
    /// The selection, or else the world.
    Copy,
    Cut,
    /// Puts it on the clipboard, and says nothing unless that fails.
    CopyText(Arc<String>),
    /// Asks for the clipboard's text, which comes back as `Open`.
    Paste,
    Ask(PlatformRequest),

    // What jobs end in.
    TakePasted(Arc<Pattern>),
    Clip(PendingClipboardCopy),
}

#[derive(SystemParam)]
struct FileActionHandler<'w, 's> {
    tab: ActiveTabMut<'w, 's>,
    save_as: ResMut<'w, save_as::SaveAsDialog>,
    preferences: Res<'w, Preferences>,
    storage: Res<'w, Storage>,
    jobs: ResMut<'w, Jobs>,
    requests: MessageWriter<'w, PlatformRequest>,
    commands: Commands<'w, 's>,
}

impl FileActionHandler<'_, '_> {
    fn act(&mut self, action: FileAction) {
        let entity = self.tab.entity;
        let Self { tab, jobs, .. } = self;
        match action {
            FileAction::Ask(request) => {
                self.requests.write(request);
            }
            FileAction::Pick => self.act(FileAction::Ask(PlatformRequest::PickFile)),
            FileAction::Paste => self.act(FileAction::Ask(PlatformRequest::Paste)),
            FileAction::Open(incoming) => self.read(incoming, JobKind::Open, TargetTab::Spare),
            FileAction::OpenInTab(incoming) => self.read(incoming, JobKind::OpenInTab, TargetTab::NewTab),
            FileAction::Save => {
                let file = tab.file(tab.view().revision.document).cloned();
                self.save(file.unwrap_or(SavedFile { path: None, file_type: FileType::RLE }));
            }
            FileAction::SaveAs(file_type) => self.save(SavedFile { path: None, file_type }),
            FileAction::Describe(description) => tab.send(DocumentEdit::Describe(description)),
            FileAction::Copy => jobs.start_on(tab, JobKind::Copy, move |copy| outgoing::copy(entity, copy)),
            FileAction::Cut => jobs.start_on(tab, JobKind::Cut, move |copy| outgoing::cut(entity, copy)),
            FileAction::CopyText(text) => {
                let receipt = ClipboardReceipt { sender: mpsc::channel().0, revision: tab.view().revision };
                self.requests.write(PlatformRequest::Copy { text, receipt });
            }
            FileAction::AskFormat => self.save_as.is_open = true,
            FileAction::TakePasted(pattern) => self.take_pasted(pattern),
            FileAction::Clip(PendingClipboardCopy { text, kind, copied }) => {
                let (sender, signed) = mpsc::channel();
                self.requests.write(PlatformRequest::Copy {
                    text,
                    receipt: ClipboardReceipt { sender, revision: copied.revision },
                });
                jobs.start_after(copied.tab, kind, signed, |()| JobStep::end(copied));
            }
        }
    }

    fn read(&mut self, incoming: IncomingData, kind: JobKind, place: TargetTab) {
        if let IncomingData::File { name, path, bytes } = &incoming
            && KeptScript::is_name_of_file(name)
        {
            self.commands.queue(reading::action_for_script(name, path.as_deref(), bytes));
            return;
        }
        let resolver = self.storage.resolver(&self.preferences);
        #[cfg(not(target_arch = "wasm32"))]
        let resolver = match &incoming {
            IncomingData::File { path: Some(path), .. } => resolver.beside(path.as_ref()),
            _ => resolver,
        };
        let job = ReadIncomingData {
            incoming: incoming.clone(),
            resolver,
            shown_rule: self.tab.view().rule.clone(),
            memory: self.preferences.engine_settings().memory,
        };
        let edition = self.storage.store.rules_edition();
        let action_for = move |result| reading::action_for(result, incoming, place, edition);
        let usual = ReadUsualData(job.clone());
        let then = move |result| match result {
            Some(result) => JobStep::end(action_for(result)),
            None => JobStep::job(job, action_for),
        };
        self.jobs.start(kind, JobStep::job_and_more(usual, then));
    }

    fn save(&mut self, file: SavedFile) {
        let entity = self.tab.entity;
        let shown = self.tab.view().revision.document;
        let opened_from = match self.tab.origin(shown) {
            DocumentOrigin::File { path } => path.clone(),
            _ => None,
        };
        let saved_to = self.tab.file(shown).and_then(|file| file.path.clone());
        let earlier_paths = Vec::from_iter(opened_from.into_iter().chain(saved_to));
        self.jobs.start_on(&mut self.tab, JobKind::Save, move |copy: DocumentCopy| {
            // The path is the shown document's, and another may have taken its place since.
            let file = SavedFile { path: file.path.filter(|_| copy.revision.document == shown), ..file };
            let saving = PatternSave {
                pattern: copy.pattern,
                file,
                tab: entity,
                document: copy.revision.document,
                earlier_paths,
                is_renamed: false,
            };
            JobStep::end(FileAction::Ask(PlatformRequest::SavePattern(Box::new(saving))))
        });
    }

    /// A paste joins the world that is there, if there is one.
    fn take_pasted(&mut self, pattern: Arc<Pattern>) {
        let view = self.tab.view();
        if view.bounds.is_none() && view.selection.is_none() {
            self.commands.trigger(OpenDocument::pattern(Pattern::clone(&pattern), DocumentOrigin::File { path: None }));
            return;
        }
        let warnings = Notice::warnings(pattern.warnings());
        self.commands.trigger(EditAction::PickUp(pattern));
        if let Some(notice) = warnings {
            self.commands.trigger(notice);
        }
    }
}

fn finish_copy(copied: On<CopiedToClipboard>, mut tabs: Query<&mut Tab>, mut commands: Commands) {
    let CopiedToClipboard { tab: entity, revision, message, cut } = copied.event().clone();
    commands.trigger(Notice::done(message));
    if let Some((part, mut tab)) = cut.zip(tabs.get_mut(entity).ok()) {
        tab.send(DocumentCommand::IfStill(
            revision,
            Box::new(DocumentCommand::Edit(DocumentEdit::Erase(Box::new(part)))),
        ));
    }
}

fn finish_saving(saved: On<PatternSave>, mut tabs: Query<&mut Tab>, mut commands: Commands) {
    let PatternSave { pattern, file, tab: entity, document: id, is_renamed, .. } = saved.event();
    if let Ok(mut tab) = tabs.get_mut(*entity) {
        tab.set_file(*id, file.clone());
        if *is_renamed && tab.view().revision.document == *id {
            let description = PatternDescription {
                name: pattern.description.name.clone(),
                ..PatternDescription::clone(&tab.view().description)
            };
            tab.send(DocumentEdit::Describe(description));
        }
    }
    let loss = pattern.loss_in(file.file_type.format);
    commands.trigger(loss.map_or(Notice::done("Saved."), |loss| Notice::warning(format!("saved, but {loss}"))));
}

fn note_recent_file(opened: On<DocumentOpened>, mut preferences: ResMut<Preferences>) {
    if let DocumentOrigin::File { path: Some(path) } = &opened.origin {
        preferences.note_file(path);
    }
}
