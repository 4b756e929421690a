//! A worker for tests. It gets only bytes and answers only when it is next asked, as a Web Worker does between frames.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::job::Job;
use crate::link::{LinkLoss, WorkerLink};
use crate::{Threading, WorkKind, WorkerState};

pub const THREADING: Threading = Threading::Workers(open);

struct MockWorker {
    kind: WorkKind,
    /// `None` once it has panicked.
    state: Option<WorkerState>,
    inbox: Vec<Vec<u8>>,
    outbox: VecDeque<Vec<u8>>,
}

fn open(kind: WorkKind) -> Box<dyn WorkerLink> {
    let run = if kind == WorkKind::Extra { Job::run_if_extra_is::<true> } else { Job::run_if_extra_is::<false> };
    Box::new(MockWorker { kind, state: Some(WorkerState::new(run)), inbox: Vec::new(), outbox: VecDeque::new() })
}

impl MockWorker {
    fn take_turn(&mut self) {
        let Some(state) = &mut self.state else { return };
        let turn = AssertUnwindSafe(|| {
            for message in self.inbox.drain(..) {
                state.receive(0, self.kind, &message);
            }
            state.work(|_, message| self.outbox.push_back(message.to_vec()));
        });
        if catch_unwind(turn).is_err() {
            self.state = None;
        }
    }
}

impl WorkerLink for MockWorker {
    fn send(&mut self, message: &[u8]) {
        self.inbox.push(message.to_vec());
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        let message = self.outbox.pop_front();
        if message.is_none() {
            self.take_turn();
        }
        message
    }

    fn loss(&self) -> Option<LinkLoss> {
        (self.state.is_none() && self.outbox.is_empty()).then_some(LinkLoss::WorkerDied)
    }
}
