//! Keeps the store in the platform's data folder, on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use lifescope_world::store::{StoreFolder, StoreTransaction};

use crate::action::Actions;
use crate::storage::{Storage, StoreChangedElsewhere, StoreRead, TransactionAnswered};

/// How often the folder is asked whether another window has changed it.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// For an account that has no home, it is in the working folder.
pub(super) fn path() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("lifescope")
}

pub(super) fn folder() -> StoreFolder {
    StoreFolder::new(path())
}

pub(super) fn serve(app: &mut App, folder: StoreFolder) {
    let actions = app.world().resource::<Actions>().clone();
    let (requests, waiting) = mpsc::channel();
    let thread = std::thread::spawn(move || work(folder, waiting, &actions));
    app.insert_resource(StoreConnection(Some(StoreThread { requests, thread }))).add_systems(Last, pass_on);
}

enum StoreRequest {
    Change(StoreTransaction),
    Read(StoreRead),
}

struct StoreThread {
    requests: Sender<StoreRequest>,
    thread: JoinHandle<()>,
}

/// `None` once the app is closing.
#[derive(Resource)]
struct StoreConnection(Option<StoreThread>);

fn pass_on(mut exits: MessageReader<AppExit>, mut storage: ResMut<Storage>, mut connection: ResMut<StoreConnection>) {
    if let Some(StoreThread { requests, .. }) = &connection.0
        && storage.has_requests()
    {
        let changes = storage.store.take_transactions().into_iter().map(StoreRequest::Change);
        for request in changes.chain(storage.reads.drain(..).map(StoreRequest::Read)) {
            // The thread runs for as long as there is a sender.
            let _ = requests.send(request);
        }
    }
    if let Some(StoreThread { requests, thread }) = connection.0.take_if(|_| exits.read().count() > 0) {
        drop(requests);
        let _ = thread.join();
    }
}

fn work(mut folder: StoreFolder, requests: Receiver<StoreRequest>, actions: &Actions) {
    let mut next_look = Instant::now() + WATCH_INTERVAL;
    loop {
        match requests.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
            Ok(StoreRequest::Read(StoreRead { filter, answer })) => answer(folder.read(&filter)),
            Ok(StoreRequest::Change(transaction)) => {
                actions.post_quietly(TransactionAnswered {
                    number: transaction.number,
                    outcome: folder.carry_out(&transaction),
                });
            }
            Err(RecvTimeoutError::Timeout) => {
                if folder.has_news() {
                    actions.post(StoreChangedElsewhere);
                }
                next_look = Instant::now() + WATCH_INTERVAL;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
