//! Carries patterns on the desktop: native dialogs, dropped files and the clipboard.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use rfd::{AsyncFileDialog, FileHandle};

use crate::app::action::Action;
use crate::app::exchange::{Incoming, Request, Site};
use crate::app::notice::Notice;
use crate::app::platform::inbox::Inbox;
use crate::format::file;
use crate::quote::quoted;

/// A dialog that could not be shown answers just as a cancelled one does, but faster than any person.
const QUICKEST_CANCEL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    let address = site_address_file().and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
    app.insert_resource(Site { address: address.trim().to_owned(), is_setting: true })
        .add_systems(Update, (serve_requests, open_dropped_files));
}

fn site_address_file() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("lifescope").join("site-address.txt"))
}

fn remember_site_address(address: &str) -> io::Result<()> {
    let path = site_address_file().ok_or_else(|| io::Error::other("there is no folder for settings"))?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    file::save(&path, address)
}

fn serve_requests(mut requests: ResMut<Messages<Request>>, inbox: Res<Inbox>, mut clipboard: ResMut<EguiClipboard>) {
    for request in requests.drain() {
        match request {
            Request::PickFile => {
                after_dialog(&inbox, AsyncFileDialog::new().set_title("Open a pattern").pick_file(), open)
            }
            Request::Save { name, text, done } => {
                let dialog = AsyncFileDialog::new().set_title("Save the pattern").set_file_name(name).save_file();
                after_dialog(&inbox, dialog, move |path| {
                    Action::Tell(file::save(path, &text).map_or_else(|error| failure("save", path, &error), |()| done))
                });
            }
            Request::Copy { text, done } => {
                clipboard.set_text(&text);
                inbox.send(Action::Tell(Notice::Done(done.to_owned())));
            }
            Request::Paste => inbox.send(Action::Open(Incoming::Pasted(clipboard.get_text().unwrap_or_default()))),
            Request::RememberSiteAddress(address) => {
                if let Err(error) = remember_site_address(&address) {
                    inbox.send(Action::Tell(Notice::warning(format!("the address cannot be remembered: {error}"))));
                }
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
        let inbox = inbox.clone();
        std::thread::spawn(move || inbox.send(open(&path)));
    }
    drops.clear();
}

fn open(path: &Path) -> Action {
    match File::open(path).and_then(file::read_limited) {
        Ok(bytes) => Action::Open(Incoming::File { name: file_name(path), bytes: Arc::new(bytes) }),
        Err(error) => Action::Tell(failure("open", path, &error)),
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Notice {
    Notice::warning(format!("cannot {verb} {}: {error}", quoted(&file_name(path))))
}
