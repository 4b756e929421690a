//! The way to one owner or one job in a worker.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each kind has workers of its own, so that none holds up another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkKind {
    Owner,
    Job,
    Search,
    /// Its workers run a module of their own.
    Extra,
    /// Each has a worker to itself, since only ending that can stop it.
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkLoss {
    WorkerDied,
    /// The worker's module could not be downloaded.
    NotFetched,
}

/// Messages arrive in order. Dropping the link ends the owner or the job.
pub trait WorkerLink: Send + Sync {
    fn send(&mut self, message: &[u8]);

    /// The oldest message that has not been taken. It never waits.
    fn receive(&mut self) -> Option<Vec<u8>>;

    /// `None` while the worker lives, and until all that it has sent has been taken.
    fn loss(&self) -> Option<LinkLoss>;
}

pub(crate) const NOT_FETCHED: &str =
    "the part of Lifescope that does this could not be fetched; check the connection, or reload";

pub type OpenLink = fn(WorkKind) -> Box<dyn WorkerLink>;

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message can be encoded")
}

/// Both ends are of one build, so a message that cannot be read is a fault. It costs what a dead worker costs.
pub(crate) fn decode<T: DeserializeOwned>(message: &[u8]) -> Option<T> {
    postcard::from_bytes(message).ok()
}
