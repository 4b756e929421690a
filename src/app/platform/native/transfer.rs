//! Carries patterns on the desktop: native dialogs, dropped files and the clipboard.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use rfd::{AsyncFileDialog, FileHandle};

use super::storage::Disk;
use crate::app::action::{Action, Actions};
use crate::app::files::{self, FileAction, Incoming, PlatformRequest};
use crate::app::notice::Notice;
use crate::engine::memory;
use crate::format::{FileType, file, largest_file};
use crate::quote::quoted;
use crate::task;

/// A dialog that could not be shown answers just as a cancelled one does, but faster than any person.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files).add_systems(Last, serve_requests);
}

fn serve_requests(
    mut requests: ResMut<Messages<PlatformRequest>>,
    (actions, disk): (Res<Actions>, Res<Disk>),
    mut clipboard: ResMut<EguiClipboard>,
) {
    let save_dialog =
        |title: &str, name: String| AsyncFileDialog::new().set_title(title).set_file_name(name).save_file();
    for request in requests.drain() {
        match request {
            PlatformRequest::PickFile => {
                after_dialog(&actions, AsyncFileDialog::new().set_title("Open a pattern").pick_file(), open)
            }
            PlatformRequest::OpenPath(path) => open_on_a_thread(&actions, path.into()),
            PlatformRequest::Fetch(id) => disk.fetch(id),
            PlatformRequest::SavePattern { pattern, file_type } => {
                let dialog = save_dialog("Save the pattern", files::file_name(pattern.name(), &file_type.extension()));
                after_dialog(&actions, dialog, move |path| {
                    // An extension that was typed in the dialog decides.
                    let file_type = FileType::of_file_name(&file_name(path)).unwrap_or(file_type);
                    let saved = file::save(path, |output| task::finish(pattern.write_file(file_type, output)));
                    Action::from(saved.map_or_else(
                        |error| failure("save", path, error),
                        |()| files::saved_notice(&pattern, file_type),
                    ))
                });
            }
            PlatformRequest::SaveBytes { name, bytes } => {
                after_dialog(&actions, save_dialog("Save", name), move |path| {
                    let saved = file::save(path, |output| output.write_all(&bytes));
                    Action::from(saved.map_or_else(|error| failure("save", path, error), |()| Notice::done("Saved.")))
                })
            }
            PlatformRequest::Copy { text, receipt } => {
                clipboard.set_text(&text);
                // Reading it back is the only way to learn that it failed.
                match clipboard.get_text() {
                    Some(held) if held.len() == text.len() => receipt.sign(),
                    _ => actions.post(Notice::warning("the clipboard did not take the text; save a file instead")),
                }
            }
            PlatformRequest::Paste => {
                actions.post(FileAction::Open(Incoming::Pasted(Arc::new(clipboard.get_text().unwrap_or_default()))))
            }
        }
    }
}

/// Waits on a thread of its own, so that the world keeps running.
fn after_dialog(
    actions: &Actions,
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
    then: impl FnOnce(&Path) -> Action + Send + 'static,
) {
    let (actions, shown) = (actions.clone(), Instant::now());
    std::thread::spawn(move || match bevy::tasks::block_on(dialog) {
        Some(chosen) => actions.post(then(chosen.path())),
        None if shown.elapsed() < QUICKEST_CANCEL => {
            let cause = "no file dialog could be shown; install xdg-desktop-portal or zenity, or use the clipboard";
            actions.post(Action::from(Notice::warning(cause)));
        }
        None => {}
    });
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, actions: Res<Actions>) {
    let mut dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    // There is one world, so of several files only the first is opened.
    if let Some(path) = dropped.next() {
        open_on_a_thread(&actions, path);
    }
    drops.clear();
}

fn open_on_a_thread(actions: &Actions, path: PathBuf) {
    let actions = actions.clone();
    std::thread::spawn(move || actions.post(open(&path)));
}

fn open(path: &Path) -> Action {
    // Stops just past the size limit, which the pattern reader then reports, so an endless stream cannot fill memory.
    let (mut bytes, most) = (Vec::new(), largest_file(memory::DEFAULT_LIMIT) as u64 + 1);
    match File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Ok(_) => {
            let (name, path) = (file_name(path), path.to_str().map(str::to_owned));
            FileAction::Open(Incoming::File { name, path, bytes: Arc::new(bytes) }).into()
        }
        Err(error) => Action::from(failure("open", path, error)),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn failure(verb: &str, path: &Path, error: impl Display) -> Notice {
    Notice::warning(format!("cannot {verb} {}: {error}", quoted(&file_name(path))))
}
