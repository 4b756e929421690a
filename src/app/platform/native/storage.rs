//! Keeps the store's entries as files in the platform's data folder, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::{fs, io};

use bevy::prelude::*;

use crate::app::action::{Action, FileAction};
use crate::app::exchange::Incoming;
use crate::app::keeper::{Keeper, Keeping};
use crate::app::notice::Notice;
use crate::app::platform::inbox::Inbox;
use crate::format::file;
use crate::store::{Change, Failures, Id, Store};

pub(super) fn plugin(app: &mut App) {
    let (inbox, (jobs, waiting)) = (app.world().resource::<Inbox>().clone(), mpsc::channel());
    let thread = std::thread::spawn(move || serve(waiting, &inbox));
    app.insert_resource(Storage(Some((jobs, thread)))).add_systems(Last, pass_on_changes.after(Keeping));
}

fn folder() -> io::Result<PathBuf> {
    Ok(dirs::data_dir().ok_or_else(|| io::Error::other("there is no data folder"))?.join("lifescope"))
}

/// One that cannot be read counts as damaged, and so is set aside.
pub(super) fn entries() -> Vec<(String, Vec<u8>)> {
    let files = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let named = files.filter_map(|file| Some((file.file_name().into_string().ok()?, file.path())));
    named
        .filter(|(name, _)| Store::reads_at_start(name))
        .map(|(name, path)| (name, fs::read(path).unwrap_or_default()))
        .collect()
}

enum Job {
    Change(Change),
    Fetch(Id),
}

/// `None` once the app is closing.
#[derive(Resource)]
pub(super) struct Storage(Option<(mpsc::Sender<Job>, JoinHandle<()>)>);

impl Storage {
    pub(super) fn fetch(&self, id: Id) {
        self.send(Job::Fetch(id));
    }

    fn send(&self, job: Job) {
        if let Some((jobs, _)) = &self.0 {
            // The thread runs for as long as there is a sender.
            let _ = jobs.send(job);
        }
    }
}

fn pass_on_changes(mut exits: MessageReader<AppExit>, mut keeper: ResMut<Keeper>, mut storage: ResMut<Storage>) {
    keeper.store.take_changes().into_iter().for_each(|change| storage.send(Job::Change(change)));
    if let Some((jobs, thread)) = storage.0.take_if(|_| exits.read().count() > 0) {
        drop(jobs);
        let _ = thread.join();
    }
}

fn serve(jobs: mpsc::Receiver<Job>, inbox: &Inbox) {
    let mut failures = Failures::default();
    for job in jobs {
        match job {
            Job::Fetch(id) => inbox.send(match folder().and_then(|folder| fs::read(folder.join(id.cells_entry()))) {
                Ok(bytes) => FileAction::Open(Incoming::Stored { id, bytes: Arc::new(bytes) }).into(),
                Err(error) => Action::Tell(Notice::warning(format!("cannot bring back the world: {error}"))),
            }),
            Job::Change(change) if failures.forbids(&change) => {}
            Job::Change(change) => {
                let result = folder().and_then(|folder| carry_out(&change, &folder));
                if let (true, Err(error)) = (failures.note(&change, result.is_ok()), result) {
                    inbox.send(Action::Tell(Notice::warning(format!(
                        "your work cannot be saved automatically: {error}"
                    ))));
                }
            }
        }
    }
}

fn carry_out(change: &Change, folder: &Path) -> io::Result<()> {
    // Another window may have got there first.
    let unless_gone = |result: io::Result<()>| {
        result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    match change {
        Change::Write { name, bytes } => {
            fs::create_dir_all(folder).and_then(|()| file::save(&folder.join(name), |output| output.write_all(bytes)))
        }
        Change::Remove { name } => unless_gone(fs::remove_file(folder.join(name))),
        Change::Rename { name, to } => unless_gone(fs::rename(folder.join(name), folder.join(to))),
    }
}
