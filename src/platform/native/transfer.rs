//! Carries patterns on the desktop: native dialogs, dropped files and the clipboard.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::winit::WINIT_WINDOWS;
use bevy_egui::EguiClipboard;
use lifescope_core::format::FileType;
use lifescope_host::job::IncomingData;
use lifescope_script::{Question, QuestionKind};
use rfd::{AsyncFileDialog, FileHandle};

use crate::action::{Action, Actions};
use crate::files::{BACKUP_NAME, DiskAction, FileAction, PlatformRequest};
use crate::gallery::FolderChosen;
use crate::notice::Notice;
use crate::scripts::ScriptAction;
use crate::storage::Storage;

/// A dialog that could not be shown answers just as a cancelled one does, but faster than any person.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files).add_systems(Last, serve_requests);
}

/// macOS shows a dialog only from the main thread, which is meanwhile waiting for the frame.
fn serve_requests(
    _on_the_main_thread: NonSendMarker,
    mut requests: ResMut<Messages<PlatformRequest>>,
    actions: Res<Actions>,
    storage: Res<Storage>,
    mut clipboard: ResMut<EguiClipboard>,
) {
    // The window does not close while the person is choosing where to save.
    let ask_where = |title: &str, name: String, save: Box<dyn FnOnce(PathBuf) -> DiskAction + Send>| {
        after_dialog(&actions, save_dialog(title, name), Some(storage.save_dialogs.clone()), save);
    };
    for request in requests.drain() {
        match request {
            PlatformRequest::PickFile => {
                after_dialog(&actions, dialog("Open a pattern or a script").pick_file(), None, |path| {
                    DiskAction::Open(vec![path])
                });
            }
            PlatformRequest::PickFolder => {
                after_dialog(&actions, dialog("Browse a folder").pick_folder(), None, FolderChosen);
            }
            PlatformRequest::PickForScript(question) => pick_for_script(&actions, question),
            PlatformRequest::OpenPath(path) => actions.post(DiskAction::Open(vec![path.into()])),
            PlatformRequest::SavePattern(mut saving) => match saving.file.path.clone() {
                Some(path) => actions.post(DiskAction::SavePattern(saving, path.into())),
                None => {
                    let name = saving.suggested_name();
                    let save = move |path: PathBuf| {
                        saving.choose(&path);
                        DiskAction::SavePattern(saving, path)
                    };
                    ask_where("Save the pattern", name, Box::new(save));
                }
            },
            PlatformRequest::SaveBytes { name, bytes } => {
                ask_where("Save", name, Box::new(|path| DiskAction::SaveBytes { bytes, path, loss: None }));
            }
            PlatformRequest::SaveBackup { bytes, loss } => {
                let save = |path| DiskAction::SaveBytes { bytes, path, loss };
                ask_where("Save the backup", BACKUP_NAME.to_owned(), Box::new(save));
            }
            PlatformRequest::Copy { text, receipt } => {
                clipboard.set_text(&text);
                // Reading it back is the only way to learn that it failed.
                match clipboard.get_text() {
                    Some(held) if held.len() == text.len() => receipt.sign(),
                    _ => actions.post(Notice::warning("the clipboard did not take the text; save a file instead")),
                }
            }
            PlatformRequest::OpenAddress(address) => {
                if let Err(error) = open::that_detached(&address) {
                    actions.post(Notice::warning(format!("cannot open a browser: {error}")));
                }
            }
            PlatformRequest::Paste => {
                actions.post(FileAction::Open(IncomingData::Pasted(Arc::new(clipboard.get_text().unwrap_or_default()))))
            }
        }
    }
}

/// The script waits, so it is also told of Cancel.
fn pick_for_script(actions: &Actions, question: Question) {
    let title = format!("{} (for the script)", question.title);
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match question.kind {
        QuestionKind::FileToSave => Box::pin(save_dialog(&title, question.suggestion)),
        QuestionKind::Folder => Box::pin(dialog(&title).pick_folder()),
        _ => Box::pin(dialog(&title).pick_file()),
    };
    let for_cancel = actions.clone();
    let choice = async move {
        let chosen = choice.await;
        if chosen.is_none() {
            for_cancel.post(ScriptAction::Picked(None));
        }
        chosen
    };
    after_dialog(actions, choice, None, |path| ScriptAction::Picked(path.to_str().map(str::to_owned)));
}

/// With no parent, it could hide behind the window.
fn dialog(title: &str) -> AsyncFileDialog {
    let dialog = AsyncFileDialog::new().set_title(title);
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().fold(dialog, |dialog, window| dialog.set_parent(&**window)))
}

/// Windows hides a name's extension, and drops it unless a filter has it. Elsewhere a filter would bar the other formats.
fn save_dialog(title: &str, name: String) -> impl Future<Output = Option<FileHandle>> + use<> {
    let mut dialog = dialog(title);
    if cfg!(windows) {
        let own = FileType::of_file_name(&name).map(FileType::extension);
        let extension = own.as_deref().or(name.rsplit('.').next()).unwrap_or_default();
        dialog = dialog.add_filter(extension.to_uppercase(), &[extension]).add_filter("All files", &["*"]);
    }
    dialog.set_file_name(name).save_file()
}

/// Waits on a thread of its own, so that the world keeps running. `held` is let go once the action has been sent.
fn after_dialog<A: Into<Action>>(
    actions: &Actions,
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
    held: Option<Arc<()>>,
    action_for: impl FnOnce(PathBuf) -> A + Send + 'static,
) {
    let actions = actions.clone();
    let shown = Instant::now();
    std::thread::spawn(move || {
        match bevy::tasks::block_on(dialog) {
            Some(chosen) => actions.post(action_for(chosen.path().to_owned())),
            None if cfg!(target_os = "linux") && shown.elapsed() < QUICKEST_CANCEL => {
                let cause = "no file dialog could be shown; install xdg-desktop-portal or zenity, or use the clipboard";
                actions.post(Notice::warning(cause));
            }
            None => {}
        }
        drop(held);
    });
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, actions: Res<Actions>) {
    let dropped = Vec::from_iter(drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    }));
    if !dropped.is_empty() {
        actions.post(DiskAction::Open(dropped));
    }
}
