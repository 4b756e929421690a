//! Long work that is done a slice a frame, with a progress bar, and can be called off.

use bevy::prelude::*;

use super::exchange::{Opened, Request};
use super::notice::Notice;
use crate::analysis::{Census, Identity};
use crate::document::Survey;
use crate::format::Progress;
use crate::store::Id;
use crate::task::{Deadline, Task};

/// What a finished chore leads to.
pub(super) enum Outcome {
    Opened(Box<Opened>),
    StoredWorldIsDamaged(Id),
    Identified(Identity),
    /// With the revision of the world that was counted.
    Counted(Census, u64),
    SettlesBy(u128),
    Surveyed(Survey),
    Ask(Request),
    Tell(Notice),
}

impl Outcome {
    pub(super) fn failure(cause: impl std::fmt::Display) -> Self {
        Self::Tell(Notice::warning(cause))
    }
}

pub(super) struct Chore {
    /// As in "Opening".
    pub label: &'static str,
    pub progress: Option<Progress>,
    task: Task<Outcome>,
}

/// The latest is worked on first.
#[derive(Resource, Default)]
pub(super) struct Chores(Vec<Chore>);

impl Chores {
    /// Replaces any chore with the same label.
    pub(super) fn start(
        &mut self,
        label: &'static str,
        progress: Option<Progress>,
        work: impl Future<Output = Outcome> + Send + 'static,
    ) {
        self.0.retain(|chore| chore.label != label);
        self.0.push(Chore { label, progress, task: Task::new(work) });
    }

    pub(super) fn current(&self) -> Option<&Chore> {
        self.0.last()
    }

    /// Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        self.0.pop().is_some()
    }

    pub(super) fn work_until(&mut self, deadline: Deadline) -> Option<Outcome> {
        self.0.last_mut()?.task.work_until(deadline).inspect(|_| drop(self.0.pop()))
    }
}
