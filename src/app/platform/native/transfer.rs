//! Carries patterns on the desktop: native dialogs, dropped files and the clipboard.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use rfd::{AsyncFileDialog, FileHandle};

use super::storage::Storage;
use crate::app::action::{Action, FileAction};
use crate::app::exchange::{self, Incoming, Request};
use crate::app::notice::Notice;
use crate::app::platform::inbox::Inbox;
use crate::engine::memory;
use crate::format::{FileType, file};
use crate::quote::quoted;
use crate::task;

/// A dialog that could not be shown answers just as a cancelled one does, but faster than any person.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (serve_requests, open_dropped_files));
}

fn serve_requests(
    mut requests: ResMut<Messages<Request>>,
    (inbox, storage): (Res<Inbox>, Res<Storage>),
    mut clipboard: ResMut<EguiClipboard>,
) {
    let save_dialog =
        |title: &str, name: String| AsyncFileDialog::new().set_title(title).set_file_name(name).save_file();
    for request in requests.drain() {
        match request {
            Request::PickFile => {
                after_dialog(&inbox, AsyncFileDialog::new().set_title("Open a pattern").pick_file(), open)
            }
            Request::OpenPath(path) => open_on_a_thread(&inbox, path.into()),
            Request::Fetch(id) => storage.fetch(id),
            Request::SavePattern { pattern, file_type } => {
                let dialog =
                    save_dialog("Save the pattern", exchange::file_name(pattern.name(), &file_type.extension()));
                after_dialog(&inbox, dialog, move |path| {
                    // An extension that was typed in the dialog decides.
                    let file_type = FileType::of_file_name(&file_name(path)).unwrap_or(file_type);
                    let saved = file::save(path, |output| task::finish(pattern.write_file(file_type, output)));
                    Action::Tell(saved.map_or_else(
                        |error| failure("save", path, error),
                        |()| exchange::saved_notice(&pattern, file_type),
                    ))
                });
            }
            Request::SaveBytes { name, bytes } => after_dialog(&inbox, save_dialog("Save", name), move |path| {
                let saved = file::save(path, |output| output.write_all(&bytes));
                Action::Tell(saved.map_or_else(|error| failure("save", path, error), |()| Notice::done("Saved.")))
            }),
            Request::Copy { text, done } => {
                clipboard.set_text(&text);
                inbox.send(Action::Tell(Notice::done(done)));
            }
            Request::Paste => {
                inbox.send(FileAction::Open(Incoming::Pasted(clipboard.get_text().unwrap_or_default())).into())
            }
        }
    }
}

/// Waits on a thread of its own, so that the world keeps running.
fn after_dialog(
    inbox: &Inbox,
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
    then: impl FnOnce(&Path) -> Action + Send + 'static,
) {
    let (inbox, shown) = (inbox.clone(), Instant::now());
    std::thread::spawn(move || match bevy::tasks::block_on(dialog) {
        Some(chosen) => inbox.send(then(chosen.path())),
        None if shown.elapsed() < QUICKEST_CANCEL => {
            let cause = "no file dialog could be shown; install xdg-desktop-portal or zenity, or use the clipboard";
            inbox.send(Action::Tell(Notice::warning(cause)));
        }
        None => {}
    });
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, inbox: Res<Inbox>) {
    let mut dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    // There is one world, so of several files only the first is opened.
    if let Some(path) = dropped.next() {
        open_on_a_thread(&inbox, path);
    }
    drops.clear();
}

fn open_on_a_thread(inbox: &Inbox, path: PathBuf) {
    let inbox = inbox.clone();
    std::thread::spawn(move || inbox.send(open(&path)));
}

fn open(path: &Path) -> Action {
    match File::open(path).and_then(|file| file::read_limited(file, memory::DEFAULT_LIMIT)) {
        Ok(bytes) => {
            let (name, path) = (file_name(path), path.to_str().map(str::to_owned));
            FileAction::Open(Incoming::File { name, path, bytes: Arc::new(bytes) }).into()
        }
        Err(error) => Action::Tell(failure("open", path, error)),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn failure(verb: &str, path: &Path, error: impl Display) -> Notice {
    Notice::warning(format!("cannot {verb} {}: {error}", quoted(&file_name(path))))
}
