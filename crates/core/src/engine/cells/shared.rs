//! A forest that several threads read and add to at once, as HashLife's step does.
//!
//! The work is nearly all lookups that wait for memory, which is why this is `unsafe`: a lock for each, or atomics for
//! each row of a leaf, would cost more than another thread gains. The nodes and the leaves are each a table of entries
//! with an index. To add an entry, a thread *claims* a slot of the index, writes the entry, and *publishes* its id
//! there.
//!
//! # Invariants
//!
//! All the `unsafe` code in this folder rests on these. `loom_model.rs` checks the third to the sixth.
//!
//! 1. **Nothing moves.** Room is made beforehand, and [`Forest::share`] holds the only borrow of the forest.
//! 2. **Own ids.** Every id that is passed in came from this forest, and is a node's or a leaf's as the name says. It is
//!    not checked, which is why nothing outside the engine can share a forest.
//! 3. **One writer.** A thread takes a block of entries with one atomic addition. It writes each at most once, and
//!    after that only a node's atomics change.
//! 4. **Written before published.** An id reaches another thread only through a slot or a memo, stored with `Release`
//!    after its entry is written and loaded with `Acquire`, or else with work that is handed over. A memo's middle is
//!    stored before its step, and marking a node leaves the middle alone. That mark is only a hint: two threads may
//!    work out one future, and then store the same id.
//! 5. **One id for each square.** A slot's tag is set once, by compare-and-swap, and a thread claims only the first
//!    vacant slot, after it has compared every earlier one with its tag. If it loses, it searches again.
//! 6. **A claimed slot is always published.** Waiting for that is the only waiting, so nothing in between may panic or
//!    block. A thread takes its room before it claims, and then only copies the entry.
//! 7. **Always closed.** Whether the work returns or panics, the vectors are lengthened over all that was written, and
//!    the index counts it. So no slot or memo is left with an id beyond the end. A panic also stops the other threads,
//!    by [`SharedForest::stop_all_on_panic`], and goes on to the caller only when the forest is whole again.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::cast_slice;

use super::forest::{Forest, grid_of, hash_of_leaf, hash_of_node, is_blank, is_same};
use super::leaf::{LEAF_LEVEL, LeafLine};
use super::node::{ChildIds, MemoisedFuture, NodeId, QuadtreeNode};
use super::shared_table::{BLOCK, SharedTable, TableShape, TableWriter};
use crate::engine::memory;
use crate::rule::MAX_PLANES;

/// The most that a thread may add once [`SharedForest::is_full`], with the rest of its block.
const RESERVE_PER_THREAD: usize = 1024 + BLOCK;
/// Lookups that are started before the first is waited for.
const LOOKAHEAD: usize = 64;

/// How many nodes, and as many leaves, can be added before a shared forest is full.
#[derive(Clone, Copy)]
pub(in crate::engine) enum SpareCapacity {
    AtLeast(usize),
    Exactly(usize),
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct ThreadState {
    node_writer: TableWriter,
    leaf_writer: TableWriter,
    /// Of the lookups under way. Most lists are short, and clearing this for each would be felt.
    hashes: [u64; LOOKAHEAD],
}

impl Default for ThreadState {
    fn default() -> Self {
        Self { node_writer: TableWriter::default(), leaf_writer: TableWriter::default(), hashes: [0; LOOKAHEAD] }
    }
}

pub(in crate::engine) struct SharedForest<'a> {
    nodes: SharedTable<'a, QuadtreeNode>,
    leaves: SharedTable<'a, LeafLine>,
    /// Each is locked only by its own thread.
    threads: Vec<Mutex<ThreadState>>,
    has_panicked: AtomicBool,
}

impl Forest {
    /// Lends the forest to `work`, for that many threads. If it panics, the forest keeps its squares and loses its
    /// memos.
    pub(in crate::engine) fn share<R>(
        &mut self,
        threads: usize,
        room: SpareCapacity,
        work: impl FnOnce(&SharedForest<'_>) -> R,
    ) -> R {
        let lines = self.form().lines();
        let reserve = threads * RESERVE_PER_THREAD;
        let (least, most) = match room {
            SpareCapacity::AtLeast(count) => (count + reserve, usize::MAX),
            SpareCapacity::Exactly(count) => (count + reserve, count + reserve),
        };
        memory::reserve(&mut self.nodes, least, self.limit);
        memory::reserve(&mut self.leaves, least * lines, self.limit);
        let node_shape = TableShape { width: 1, id_bits: 0, room: self.node_index.make_room(least).min(most), reserve };
        let leaf_shape = TableShape {
            width: lines,
            id_bits: NodeId::LEAF,
            room: self.leaf_index.make_room(least).min(most),
            reserve,
        };
        let shared = SharedForest {
            nodes: SharedTable::new(&mut self.nodes, self.node_index.share(threads), node_shape),
            leaves: SharedTable::new(&mut self.leaves, self.leaf_index.share(threads), leaf_shape),
            threads: (0..threads).map(|_| Mutex::default()).collect(),
            has_panicked: AtomicBool::new(false),
        };

        let result = catch_unwind(AssertUnwindSafe(|| work(&shared)));

        let states = shared.threads.into_iter().map(|state| state.into_inner().unwrap_or_else(PoisonError::into_inner));
        let (node_writers, leaf_writers) = states.map(|state| (state.node_writer, state.leaf_writer)).unzip();
        let new_nodes = shared.nodes.close(node_writers, &[QuadtreeNode::default()]);
        let new_leaves = shared.leaves.close(leaf_writers, &[LeafLine::default(); 2 * MAX_PLANES]);
        self.node_index.count_additions(&new_nodes);
        self.leaf_index.count_additions(&new_leaves);
        result.unwrap_or_else(|panic| {
            // Some nodes are still marked as claimed.
            self.forget_memos();
            resume_unwind(panic)
        })
    }
}

impl SharedForest<'_> {
    pub(crate) fn lines_in_a_leaf(&self) -> usize {
        self.leaves.width()
    }

    pub(crate) fn bytes(&self) -> usize {
        Forest::bytes_of(self.nodes.taken(), self.leaves.taken(), self.lines_in_a_leaf())
    }

    /// From then on, each thread may add at most 1,024 more nodes and as many leaves.
    pub(crate) fn is_full(&self) -> bool {
        self.nodes.is_full() || self.leaves.is_full()
    }

    /// Whether it is full, or another thread has panicked. Each thread asks between batches of work.
    pub(crate) fn must_stop(&self) -> bool {
        self.is_full() || self.has_panicked.load(Ordering::Relaxed)
    }

    /// For work that runs beside other threads' work. If it panics, they [`SharedForest::must_stop`].
    pub(crate) fn stop_all_on_panic<R>(&self, work: impl FnOnce() -> R) -> R {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            self.has_panicked.store(true, Ordering::Relaxed);
            resume_unwind(panic)
        })
    }

    #[inline(always)]
    fn node(&self, node: NodeId) -> &QuadtreeNode {
        self.nodes.single(node)
    }

    #[inline(always)]
    fn leaf(&self, leaf: NodeId) -> &[LeafLine] {
        self.leaves.entry(leaf)
    }

    #[inline(always)]
    pub(crate) fn children(&self, node: NodeId) -> ChildIds {
        self.node(node).children
    }

    #[inline(always)]
    pub(crate) fn grid(&self, [a, b, c, d]: ChildIds) -> [[NodeId; 4]; 4] {
        grid_of([self.children(a), self.children(b), self.children(c), self.children(d)])
    }

    #[inline(always)]
    pub(crate) fn leaves(&self, [a, b, c, d]: ChildIds) -> [&[LeafLine]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    #[inline(always)]
    pub(crate) fn memo(&self, node: NodeId) -> MemoisedFuture {
        self.node(node).memo()
    }

    #[inline(always)]
    pub(crate) fn remember(&self, node: NodeId, memo: MemoisedFuture) {
        self.node(node).remember(memo);
    }

    #[inline(always)]
    pub(crate) fn mark(&self, node: NodeId, step: u8) {
        self.node(node).mark(step);
    }

    #[inline(always)]
    pub(crate) fn drifts(&self, node: NodeId) -> Option<u8> {
        self.node(node).drifts()
    }

    #[inline(always)]
    pub(crate) fn note_drifts(&self, node: NodeId, drifts: u8) {
        self.node(node).note_drifts(drifts);
    }

    fn state_of(&self, thread: usize) -> MutexGuard<'_, ThreadState> {
        self.threads[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Pushes the [`Forest::join`] of each. The lookups wait for memory side by side, not one after another.
    pub(crate) fn join_all(&self, thread: usize, quads: &[ChildIds], nodes: &mut Vec<NodeId>) {
        let ThreadState { node_writer, hashes, .. } = &mut *self.state_of(thread);
        let first = nodes.len();
        nodes.resize(first + quads.len(), NodeId::EMPTY);
        for (quads, nodes) in quads.chunks(LOOKAHEAD).zip(nodes[first..].chunks_mut(LOOKAHEAD)) {
            // List the quads that are not empty. No branch depends on what is found, since it could not be predicted.
            let mut listed = [0_u8; LOOKAHEAD];
            let mut count = 0;
            for (index, &quad) in quads.iter().enumerate() {
                listed[count % LOOKAHEAD] = index as u8;
                count += usize::from(!is_same(quad, ChildIds::default()));
            }
            let listed = &mut listed[..count];
            for &index in &*listed {
                let hash = hash_of_node(quads[usize::from(index)]);
                hashes[usize::from(index) % LOOKAHEAD] = hash;
                self.nodes.index().prefetch(hash);
            }
            for index in listed.iter().map(|&index| usize::from(index)) {
                nodes[index] = self.nodes.index().guess(hashes[index % LOOKAHEAD]);
                self.prefetch_node(nodes[index]);
            }
            // Keep in the list only those whose guess was wrong.
            let mut missed = 0;
            for turn in 0..count {
                let index = usize::from(listed[turn]);
                listed[missed] = index as u8;
                missed += usize::from(!is_same(self.children(nodes[index]), quads[index]));
            }
            for index in listed[..missed].iter().map(|&index| usize::from(index)) {
                let quad = quads[index];
                let is_it = |id: NodeId| is_same(self.children(id), quad);
                nodes[index] =
                    self.nodes.find_or_add(node_writer, hashes[index % LOOKAHEAD], &[QuadtreeNode::new(quad)], is_it);
            }
        }
    }

    /// As [`SharedForest::join_all`], for [`Forest::add_leaf_of_words`].
    pub(crate) fn add_leaves(&self, thread: usize, lines: &[LeafLine], leaves: &mut Vec<NodeId>) {
        let ThreadState { leaf_writer, hashes, .. } = &mut *self.state_of(thread);
        for lines in lines.chunks(LOOKAHEAD * self.lines_in_a_leaf()) {
            let each = lines.chunks_exact(self.lines_in_a_leaf());
            for (hash, leaf) in hashes.iter_mut().zip(each.clone()) {
                *hash = hash_of_leaf(cast_slice(leaf));
                self.leaves.index().prefetch(*hash);
            }
            for &hash in &hashes[..each.len()] {
                self.prefetch_leaf(self.leaves.index().guess(hash));
            }
            for (leaf, hash) in each.zip(hashes.iter().copied()) {
                if is_blank(cast_slice(leaf)) {
                    leaves.push(NodeId::EMPTY);
                } else {
                    let is_it = |id| cast_slice::<_, u32>(self.leaf(id)) == cast_slice::<_, u32>(leaf);
                    leaves.push(self.leaves.find_or_add(leaf_writer, hash, leaf, is_it));
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch_node(&self, node: NodeId) {
        let words = self.nodes.address(node.number()).cast::<u64>();
        // It may straddle two cache lines.
        memory::prefetch(words);
        memory::prefetch(words.wrapping_add(2));
    }

    #[inline(always)]
    fn prefetch_leaf(&self, leaf: NodeId) {
        let lines = self.lines_in_a_leaf();
        let words = self.leaves.address(leaf.number() * lines).cast::<u32>();
        let count = lines * size_of::<LeafLine>() / size_of::<u32>();
        for word in [0, count / 2, count - 1] {
            memory::prefetch(words.wrapping_add(word));
        }
    }

    /// `level` is the node's.
    #[inline(always)]
    pub(crate) fn prefetch_children(&self, node: NodeId, level: u32) {
        for child in self.children(node) {
            if level == LEAF_LEVEL + 1 { self.prefetch_leaf(child) } else { self.prefetch_node(child) }
        }
    }
}
