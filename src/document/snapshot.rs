//! The world at one moment, and the memory that all such moments take.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::engine::Cells;
use crate::rule::Rule;

/// Shared by the timeline and undo, and counted once.
pub(super) type Snapshot = Arc<Moment>;

pub(super) struct Moment {
    pub cells: Cells,
    pub rule: Rule,
    pub generation: u128,
    history_size: HistorySize,
}

impl Moment {
    pub(super) fn bytes(&self) -> usize {
        2048 + self.cells.forest().bytes()
    }
}

impl Drop for Moment {
    fn drop(&mut self) {
        self.history_size.0.fetch_sub(self.bytes(), Ordering::Relaxed);
    }
}

#[derive(Clone, Default)]
pub(super) struct HistorySize(Arc<AtomicUsize>);

impl HistorySize {
    pub(super) fn snapshot(&self, cells: Cells, rule: Rule, generation: u128) -> Snapshot {
        let moment = Moment { cells, rule, generation, history_size: self.clone() };
        self.0.fetch_add(moment.bytes(), Ordering::Relaxed);
        Arc::new(moment)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}
