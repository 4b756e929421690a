//! A pattern in hand. Holding and turning it cost nothing until an owner has to show it or place it.

use std::sync::Arc;

use crate::document::{EditError, Stamp, Turn};
use crate::format::Pattern;
use crate::lattice::Lattice;

#[derive(Clone, Debug)]
pub(crate) struct HeldStamp {
    pub pattern: Arc<Pattern>,
    pub turns: Vec<Turn>,
}

impl HeldStamp {
    pub(crate) fn new(pattern: Arc<Pattern>) -> Self {
        Self { pattern, turns: Vec::new() }
    }
}

/// The same cells, picked up again, are another stamp: comparing them could take long.
impl PartialEq for HeldStamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pattern, &other.pattern) && self.turns == other.turns
    }
}

/// The latest stamp, with its cells turned.
#[derive(Default)]
pub(super) struct StampCache(Option<(HeldStamp, Lattice, Stamp)>);

impl StampCache {
    pub(super) fn turned(&mut self, held: &HeldStamp, lattice: Lattice) -> Result<&Stamp, EditError> {
        let leads_to_it = |(known, on, _): &(HeldStamp, Lattice, Stamp)| {
            *on == lattice && Arc::ptr_eq(&known.pattern, &held.pattern) && held.turns.starts_with(&known.turns)
        };
        let (done, mut stamp) = match self.0.take().filter(leads_to_it) {
            Some((known, _, stamp)) => (known.turns.len(), stamp),
            None => (0, Stamp::new(&held.pattern)?),
        };
        held.turns[done..].iter().try_for_each(|&turn| stamp.turn(turn, lattice))?;
        Ok(&self.0.insert((held.clone(), lattice, stamp)).2)
    }

    /// Lets go of a stamp that is no longer held by anyone else.
    pub(super) fn tidy(&mut self) {
        self.0.take_if(|(held, ..)| Arc::strong_count(&held.pattern) == 1);
    }
}
