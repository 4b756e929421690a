//! Keeps the store's entries as files in the platform's data folder, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::{fs, io};

use bevy::prelude::*;

use crate::app::action::{Action, Actions};
use crate::app::files::{FileAction, Incoming};
use crate::app::notice::Notice;
use crate::app::storage::{Storage, Storing};
use crate::format::file;
use crate::store::{EntryId, Failures, Store, StoreChange};

pub(super) fn plugin(app: &mut App) {
    let (actions, (jobs, waiting)) = (app.world().resource::<Actions>().clone(), mpsc::channel());
    let thread = std::thread::spawn(move || serve(waiting, &actions));
    app.insert_resource(Disk(Some((jobs, thread)))).add_systems(Last, pass_on_changes.after(Storing));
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

enum DiskJob {
    Change(StoreChange),
    Fetch(EntryId),
}

/// `None` once the app is closing.
#[derive(Resource)]
pub(super) struct Disk(Option<(mpsc::Sender<DiskJob>, JoinHandle<()>)>);

impl Disk {
    pub(super) fn fetch(&self, id: EntryId) {
        self.send(DiskJob::Fetch(id));
    }

    fn send(&self, job: DiskJob) {
        if let Some((jobs, _)) = &self.0 {
            // The thread runs for as long as there is a sender.
            let _ = jobs.send(job);
        }
    }
}

fn pass_on_changes(mut exits: MessageReader<AppExit>, mut storage: ResMut<Storage>, mut disk: ResMut<Disk>) {
    if storage.store.has_changes() {
        storage.store.take_changes().into_iter().for_each(|change| disk.send(DiskJob::Change(change)));
    }
    if let Some((jobs, thread)) = disk.0.take_if(|_| exits.read().count() > 0) {
        drop(jobs);
        let _ = thread.join();
    }
}

fn serve(jobs: mpsc::Receiver<DiskJob>, actions: &Actions) {
    let mut failures = Failures::default();
    for job in jobs {
        match job {
            DiskJob::Fetch(id) => {
                actions.post(match folder().and_then(|folder| fs::read(folder.join(id.cells_entry()))) {
                    Ok(bytes) => FileAction::Open(Incoming::Stored { id, bytes: Arc::new(bytes) }).into(),
                    Err(error) => Action::from(Notice::warning(format!("cannot bring back the world: {error}"))),
                })
            }
            DiskJob::Change(change) if failures.forbids(&change) => {}
            DiskJob::Change(change) => {
                let result = folder().and_then(|folder| carry_out(&change, &folder));
                if let (true, Err(error)) = (failures.note(&change, result.is_ok()), result) {
                    actions.post(Action::from(Notice::warning(format!(
                        "your work cannot be saved automatically: {error}"
                    ))));
                }
            }
        }
    }
}

fn carry_out(change: &StoreChange, folder: &Path) -> io::Result<()> {
    // Another window may have got there first.
    let unless_gone = |result: io::Result<()>| {
        result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    match change {
        StoreChange::Write { name, bytes } => {
            fs::create_dir_all(folder).and_then(|()| file::save(&folder.join(name), |output| output.write_all(bytes)))
        }
        StoreChange::Remove { name } => unless_gone(fs::remove_file(folder.join(name))),
        StoreChange::Rename { name, to } => unless_gone(fs::rename(folder.join(name), folder.join(to))),
    }
}
