//! Keeps the store in the platform's data folder, on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use bevy::prelude::*;

use crate::app::action::Actions;
use crate::app::storage::{Answered, Read, Storage};
use crate::store::{Folder, Transaction};

/// For an account that has no home, it is in the working folder.
pub(super) fn folder() -> Folder {
    Folder::new(dirs::data_dir().unwrap_or_default().join("lifescope"))
}

pub(super) fn serve(app: &mut App, folder: Folder) {
    let (actions, (jobs, waiting)) = (app.world().resource::<Actions>().clone(), mpsc::channel());
    let thread = std::thread::spawn(move || work(&folder, waiting, &actions));
    app.insert_resource(Disk(Some((jobs, thread)))).add_systems(Last, pass_on);
}

enum DiskJob {
    Change(Transaction),
    Read(Read),
}

/// `None` once the app is closing.
#[derive(Resource)]
struct Disk(Option<(Sender<DiskJob>, JoinHandle<()>)>);

fn pass_on(mut exits: MessageReader<AppExit>, mut storage: ResMut<Storage>, mut disk: ResMut<Disk>) {
    if let Some((jobs, _)) = disk.0.as_ref().filter(|_| storage.has_requests()) {
        let changes = storage.store.take_transactions().into_iter().map(DiskJob::Change);
        // The thread runs for as long as there is a sender.
        changes.chain(storage.reads.drain(..).map(DiskJob::Read)).for_each(|job| drop(jobs.send(job)));
    }
    if let Some((jobs, thread)) = disk.0.take_if(|_| exits.read().count() > 0) {
        drop(jobs);
        let _ = thread.join();
    }
}

fn work(folder: &Folder, jobs: Receiver<DiskJob>, actions: &Actions) {
    for job in jobs {
        match job {
            DiskJob::Read(Read { prefix, answer }) => {
                drop(answer.send(folder.read(&prefix, "").map_err(|error| error.to_string())))
            }
            DiskJob::Change(transaction) => {
                actions.post(Answered { number: transaction.number, outcome: folder.carry_out(&transaction) })
            }
        }
    }
}
