//! The squares of a forest, and their ids.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::primitives::{AtomicU8, AtomicU16, AtomicU32};

/// A leaf, or a node with four children. The top bit marks leaves, so an id that is not empty implies its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(pub(super) u32);

impl NodeId {
    /// At every level.
    pub(crate) const EMPTY: Self = Self(0);
    pub(super) const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub(crate) fn is_leaf(self) -> bool {
        self.0 >= Self::LEAF
    }

    /// Its place among the leaves, or among the nodes.
    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// North-west, north-east, south-west and south-east.
pub(crate) type ChildIds = [NodeId; 4];

/// What HashLife remembers of a node's future.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MemoisedFuture {
    pub middle: NodeId,
    /// Which step it is the result of, or one of the two numbers that no step has.
    pub step: u8,
}

impl MemoisedFuture {
    pub(crate) const UNKNOWN: u8 = 0;
    /// Some thread is working the future out.
    pub(crate) const CLAIMED: u8 = u8::MAX;
}

#[derive(Debug, Default)]
pub(super) struct QuadtreeNode {
    pub children: ChildIds,
    middle: AtomicU32,
    /// The memo's.
    step: AtomicU8,
    /// HashLife's set of drifts, or 0 until it is asked for.
    drifts: AtomicU8,
    /// 0 until it is asked for.
    population: AtomicU16,
}

/// Stands in a node for this many cells or more.
const MANY: u16 = u16::MAX;
/// Stands in a node for the empty set of drifts. The set that it would mean is noted with one member fewer.
const NO_DRIFTS: u8 = u8::MAX - 1;

impl Clone for QuadtreeNode {
    fn clone(&self) -> Self {
        Self {
            children: self.children,
            middle: self.middle.load(Ordering::Relaxed).into(),
            step: self.step.load(Ordering::Relaxed).into(),
            drifts: self.drifts.load(Ordering::Relaxed).into(),
            population: self.population.load(Ordering::Relaxed).into(),
        }
    }
}

impl QuadtreeNode {
    #[inline(always)]
    pub(super) fn new(children: ChildIds) -> Self {
        Self { children, ..Self::default() }
    }

    /// `None` until it is noted.
    #[inline]
    pub(super) fn population(&self, id: NodeId, large: &LargePopulations) -> Option<u64> {
        match self.population.load(Ordering::Relaxed) {
            0 => None,
            MANY => large.lock().get(&id).copied(),
            count => Some(count.into()),
        }
    }

    pub(super) fn note_population(&self, count: u64, id: NodeId, large: &LargePopulations) {
        if count >= MANY.into() {
            large.lock().insert(id, count);
        }
        self.population.store(count.min(MANY.into()) as u16, Ordering::Relaxed);
    }

    /// `None` until they are noted. It may leave one out, which only loses a short cut.
    #[inline(always)]
    pub(super) fn drifts(&self) -> Option<u8> {
        match self.drifts.load(Ordering::Relaxed) {
            0 => None,
            NO_DRIFTS => Some(0),
            drifts => Some(drifts),
        }
    }

    #[inline(always)]
    pub(super) fn note_drifts(&self, drifts: u8) {
        let stored = match drifts {
            0 => NO_DRIFTS,
            NO_DRIFTS => drifts & (drifts - 1),
            _ => drifts,
        };
        self.drifts.store(stored, Ordering::Relaxed);
    }

    /// All that depends on the rule.
    pub(super) fn forget_future(&self) {
        self.remember(MemoisedFuture::default());
        self.drifts.store(0, Ordering::Relaxed);
    }

    #[inline(always)]
    pub(super) fn memo(&self) -> MemoisedFuture {
        let step = self.step.load(Ordering::Acquire);
        MemoisedFuture { middle: NodeId(self.middle.load(Ordering::Acquire)), step }
    }

    #[inline(always)]
    pub(super) fn remember(&self, memo: MemoisedFuture) {
        self.middle.store(memo.middle.0, Ordering::Release);
        self.mark(memo.step);
    }

    /// Sets the memo's step. Leaves the middle alone, since another thread may just have learnt it and be about to read
    /// it.
    #[inline(always)]
    pub(super) fn mark(&self, step: u8) {
        self.step.store(step, Ordering::Release);
    }
}

/// Those of the few nodes that have [`MANY`].
#[derive(Debug, Default)]
pub(super) struct LargePopulations(Mutex<FxHashMap<NodeId, u64>>);

impl LargePopulations {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<NodeId, u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for LargePopulations {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
