//! The recursion at the heart of HashLife.
//!
//! A node's *future* is its middle half, some generations on: at most a quarter of its side, since nothing from
//! outside can reach the middle sooner. It is made from nine overlapping nodes of half the size, whose futures join
//! into four, whose futures join into the answer. For a step shorter than the most, the nine are only cut to their
//! middles. The nodes just above the leaves go to the vector kernel.
//!
//! Nearly all of that is looking things up in tables that no cache holds. So a batch of nodes goes through each stage
//! together, and their lookups wait for memory side by side.
//!
//! Each thread keeps half of some list of nodes on offer, and an idle one takes it. A node is claimed before it is worked
//! on. Whoever needs a claimed node does its other work first, and then works on that one too, so nobody ever waits.

use std::ops::Range;

use bytemuck::{cast, cast_ref, cast_slice, cast_slice_mut};

use super::batch_sizes::{BatchCounts, BatchSizes};
use super::drift::{DriftFinder, Interruption, LOWEST_LEVEL_TO_ASK};
use super::magnified::MAGNIFICATION;
use crate::engine::cells::{
    ByteLeaf, ChildIds, Forest, LEAF_LEVEL, LEAF_SIDE, LeafLine, LeafPlane, MemoisedFuture, NodeId, SharedForest,
    SpareCapacity, leaf, quad_at,
};
use crate::engine::kernel::{CompiledRule, Kernel, LeafStepJob, LeafStepOutput, PlaneRule};
use crate::engine::threads;
use crate::rule::Repetition;
use crate::task::{Deadline, has_passed};

/// The most nodes that go through the stages together. An interruption loses the lookups of one batch at each level.
/// Fourteen for each are within what a full forest still takes.
const BATCH: usize = 64;
/// Futures worked out between looks at the clock and the memory.
const WORK_PER_CHECK: usize = 256;
/// A step stays on its caller's thread until it has made this many nodes or leaves, which is all that most make.
const ROOM_ALONE: usize = 1024;
/// The least between two pauses to make more.
const ROOM_SHARED: usize = 8192;
/// Lower down, less than a batch is too little to hand to another thread.
const LOWEST_LEVEL_TO_SHARE: u32 = LEAF_LEVEL + 7;

/// Time or memory ran out.
pub(super) struct Interrupted {
    /// The nodes whose futures the unfinished work is made of.
    pub in_use: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct TreeStep<'a> {
    pub rule: &'a CompiledRule,
    pub kernel: Kernel,
    /// The step is `2^size` generations.
    pub size: u32,
    /// Of the present generation, if the rule cares. Only the last part of a step can be odd, so all parts share it.
    pub parity: usize,
    pub deadline: Deadline,
    pub full_at: usize,
    /// Whether it is known to be long enough to be worth all threads.
    pub is_large: bool,
}

impl<'a> TreeStep<'a> {
    /// The rule, if the nodes of this level are worth asking whether they drift.
    fn rule_for_drifts(&self, level: u32) -> Option<&'a PlaneRule> {
        let CompiledRule::Planes(rule) = self.rule else { return None };
        let is_full_step = level >= LOWEST_LEVEL_TO_ASK && self.size >= level - 2;
        let can_drift = rule.range == 1 && rule.repetition == Repetition::EveryCell && self.parity == 0;
        (is_full_step && can_drift).then_some(rule)
    }

    fn is_out_of_time_or_memory(&self, forest: &SharedForest<'_>) -> bool {
        forest.bytes() > self.full_at || has_passed(self.deadline)
    }

    pub(super) fn future(
        mut self,
        forest: &mut Forest,
        batch_sizes: &mut BatchSizes,
        node: NodeId,
        level: u32,
    ) -> Result<NodeId, Interrupted> {
        loop {
            let threads = if self.is_large && !batch_sizes.are_too_small_to_share() { threads::count() } else { 1 };
            let room =
                if self.is_large { SpareCapacity::AtLeast(ROOM_SHARED) } else { SpareCapacity::Exactly(ROOM_ALONE) };
            let (result, in_use, was_full) = forest.share(threads, room, |forest| {
                let mut stepper = HashLifeStepper::new(self, forest, threads, vec![node]);
                let result = threads::in_pool(if threads > 1 { usize::MAX } else { 0 }, || stepper.learn(0..1, level));
                batch_sizes.note(stepper.work);
                (result, stepper.stack, forest.is_full())
            });
            match result {
                Ok(()) => return Ok(forest.memo(node).middle),
                Err(Interruption)
                    if was_full && forest.bytes() <= self.full_at && (!self.is_large || !has_passed(self.deadline)) =>
                {
                    self.is_large = true
                }
                Err(Interruption) => return Err(Interrupted { in_use }),
            }
        }
    }
}

struct HashLifeStepper<'a> {
    step: TreeStep<'a>,
    forest: &'a SharedForest<'a>,
    /// With more than one, this runs in rayon's pool.
    threads: usize,
    /// For each level under way: its batch, and then the parts that the batch's futures are being made from.
    stack: Vec<NodeId>,
    /// Waiting to be joined.
    quads: Vec<ChildIds>,
    /// Waiting to be added.
    leaves: Vec<LeafLine>,
    work: BatchCounts,
    checks: LimitChecks,
}

#[derive(Default)]
struct LimitChecks {
    /// The nodes since the last look at the clock and the memory.
    unchecked: usize,
}

impl LimitChecks {
    #[inline(always)]
    fn must_stop_after(&mut self, nodes: usize, step: &TreeStep<'_>, forest: &SharedForest<'_>) -> bool {
        self.unchecked += nodes;
        let is_due = self.unchecked >= WORK_PER_CHECK;
        if is_due {
            self.unchecked = 0;
        }
        forest.must_stop() || is_due && step.is_out_of_time_or_memory(forest)
    }
}

impl<'a> HashLifeStepper<'a> {
    fn new(step: TreeStep<'a>, forest: &'a SharedForest<'a>, threads: usize, stack: Vec<NodeId>) -> Self {
        Self {
            step,
            forest,
            threads,
            stack,
            quads: Vec::new(),
            leaves: Vec::new(),
            work: BatchCounts::default(),
            checks: LimitChecks::default(),
        }
    }

    fn thread(&self) -> usize {
        if self.threads > 1 { threads::index() } else { 0 }
    }

    /// Makes sure that these nodes on the stack remember their futures.
    fn learn(&mut self, nodes: Range<usize>, level: u32) -> Result<(), Interruption> {
        let step = (2 * self.step.size.min(level - 2) + self.step.parity as u32 + 1) as u8;
        let unknown = self.push_unknown(nodes, step);
        if self.learn_unclaimed(unknown.clone(), level, step)? {
            let left = self.push_unknown(unknown.clone(), step);
            for first in left.clone().step_by(BATCH) {
                for index in first..left.end.min(first + BATCH) {
                    let node = self.stack[index];
                    if self.forest.memo(node).step != step && !self.stack[left.end..].contains(&node) {
                        self.stack.push(node);
                    }
                }
                self.learn_batch(left.end, level, step)?;
            }
        }
        self.stack.truncate(unknown.start);
        Ok(())
    }

    /// Returns whether any was passed over for being claimed.
    fn learn_unclaimed(&mut self, nodes: Range<usize>, level: u32, step: u8) -> Result<bool, Interruption> {
        let top = self.stack.len();
        let mut has_passed_over = false;
        let least_to_share = if level >= LOWEST_LEVEL_TO_SHARE { 2 } else { 2 * BATCH };
        for first in nodes.clone().step_by(BATCH) {
            if self.threads > 1 && nodes.end - first >= least_to_share && threads::has_nothing_on_offer() {
                return Ok(self.learn_in_halves(first..nodes.end, level, step)? || has_passed_over);
            }
            for index in first..nodes.end.min(first + BATCH) {
                let node = self.stack[index];
                let known = self.forest.memo(node).step;
                has_passed_over |= known == MemoisedFuture::CLAIMED;
                if known != step && known != MemoisedFuture::CLAIMED {
                    self.forest.mark(node, MemoisedFuture::CLAIMED);
                    self.forest.prefetch_children(node, level);
                    self.stack.push(node);
                }
            }
            self.learn_batch(top, level, step)?;
        }
        Ok(has_passed_over)
    }

    #[inline(never)]
    fn learn_in_halves(&mut self, nodes: Range<usize>, level: u32, step: u8) -> Result<bool, Interruption> {
        let middle = nodes.start + nodes.len() / 2;
        let mut other = Self::new(self.step, self.forest, self.threads, self.stack[middle..nodes.end].to_vec());
        let forest = self.forest;
        let (first, second) = threads::both(
            || forest.stop_all_on_panic(|| self.learn_unclaimed(nodes.start..middle, level, step)),
            || forest.stop_all_on_panic(|| other.learn_unclaimed(0..nodes.end - middle, level, step)),
        );
        self.work += other.work;
        self.checks.unchecked += other.checks.unchecked;
        if second.is_err() {
            self.stack.append(&mut other.stack);
        }
        Ok(first? | second?)
    }

    /// Of the nodes from `first` to the top of the stack, which it takes off.
    fn learn_batch(&mut self, first: usize, level: u32, step: u8) -> Result<(), Interruption> {
        if let Some(rule) = self.step.rule_for_drifts(level) {
            self.learn_drifting(first, level, step, rule)?;
        }
        let batch = first..self.stack.len();
        if batch.is_empty() {
            return Ok(());
        }
        #[cfg(test)]
        crate::engine::test_panic::count_batch();
        let result = if self.forest.must_stop() {
            Err(Interruption)
        } else if level == LEAF_LEVEL + 1 {
            Ok(self.leap(batch.clone()))
        } else {
            self.recurse(batch.clone(), level)
        };
        let Ok(futures) = result else {
            return self.give_up(batch);
        };
        for (&node, &middle) in self.stack[batch.clone()].iter().zip(&self.stack[futures]) {
            self.forest.remember(node, MemoisedFuture { middle, step });
        }
        self.stack.truncate(first);
        self.work += BatchCounts { nodes: batch.len(), batches: 1 };
        // Checked after the work, so that every call gets some done.
        if self.checks.must_stop_after(batch.len(), &self.step, self.forest) { Err(Interruption) } else { Ok(()) }
    }

    /// Takes those that drift out of the batch that is on the stack from `first` on.
    #[inline(never)]
    fn learn_drifting(&mut self, first: usize, level: u32, step: u8, rule: &PlaneRule) -> Result<(), Interruption> {
        for index in (first..self.stack.len()).rev() {
            let batch = first..self.stack.len();
            let node = self.stack[index];
            let mut finder = DriftFinder {
                forest: self.forest,
                thread: self.thread(),
                rule,
                kernel: self.step.kernel,
                stack: &mut self.stack,
                must_stop: || self.checks.must_stop_after(1, &self.step, self.forest),
            };
            match finder.future(node, level) {
                Ok(Some(middle)) => {
                    self.forest.remember(node, MemoisedFuture { middle, step });
                    self.stack.remove(index);
                }
                Ok(None) => {}
                Err(Interruption) => return self.give_up(batch),
            }
        }
        Ok(())
    }

    /// Takes back the claims on a batch.
    fn give_up(&self, batch: Range<usize>) -> Result<(), Interruption> {
        for &node in &self.stack[batch] {
            self.forest.mark(node, MemoisedFuture::UNKNOWN);
        }
        Err(Interruption)
    }

    /// Those of the nodes that do not remember this step. A branch here could not be predicted.
    fn push_unknown(&mut self, nodes: Range<usize>, step: u8) -> Range<usize> {
        let first = self.stack.len();
        let mut count = 0;
        self.stack.extend_from_within(nodes);
        let nodes = &mut self.stack[first..];
        for index in 0..nodes.len() {
            let node = nodes[index];
            nodes[count] = node;
            count += usize::from((self.forest.memo(node).step != step) & !node.is_empty());
        }
        self.stack.truncate(first + count);
        first..first + count
    }

    /// Pushes the batch's futures.
    fn recurse(&mut self, batch: Range<usize>, level: u32) -> Result<Range<usize>, Interruption> {
        if self.step.size >= level - 2 {
            let nines = self.push_nines(batch);
            self.learn(nines.clone(), level - 1)?;
            for nine in self.stack[nines].as_chunks::<9>().0 {
                self.quads.extend_from_slice(&four_of(futures(self.forest, nine)));
            }
        } else {
            let nines = self.push_middles(batch, level - 2);
            self.quads.extend(self.stack.drain(nines).as_slice().as_chunks().0.iter().flat_map(|&nine| four_of(nine)));
        }
        let fours = self.join_quads();
        self.learn(fours.clone(), level - 1)?;
        let fours = self.stack[fours].as_chunks::<4>().0;
        self.quads.extend(fours.iter().map(|four| futures(self.forest, four)));
        Ok(self.join_quads())
    }

    /// Each node's nine overlapping parts, in reading order.
    fn push_nines(&mut self, batch: Range<usize>) -> Range<usize> {
        for &node in &self.stack[batch.clone()] {
            let grid = self.forest.grid(self.forest.children(node));
            let at = |column, row| quad_at(&grid, column, row);
            self.quads.extend_from_slice(&[at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)]);
        }
        let first = self.join_quads().start;
        // Each five become nine in place, so the last go first.
        self.stack.resize(first + 9 * batch.len(), NodeId::EMPTY);
        for (number, index) in batch.enumerate().rev() {
            let [a, b, c, d] = self.forest.children(self.stack[index]);
            let [north, west, middle, east, south] = self.stack[first + 5 * number..].as_chunks().0[0];
            self.stack[first + 9 * number..][..9].copy_from_slice(&[a, north, b, west, middle, east, c, south, d]);
        }
        first..self.stack.len()
    }

    /// The middles of each node's nine parts, which are of this level.
    fn push_middles(&mut self, batch: Range<usize>, level: u32) -> Range<usize> {
        for &node in &self.stack[batch] {
            let grid = self.forest.grid(self.forest.children(node));
            self.quads.extend((0..9).map(|index| quad_at(&grid, index % 3, index / 3)));
        }
        if level > LEAF_LEVEL {
            for quad in self.quads.iter_mut() {
                *quad = quad_at(&self.forest.grid(*quad), 1, 1);
            }
            return self.join_quads();
        }
        match self.step.rule {
            CompiledRule::Planes(_) => {
                self.add_leaves_of_planes(|quad, middle| leaf::cut(quad, LEAF_SIDE / 2, LEAF_SIDE / 2, middle))
            }
            CompiledRule::EachCell(_) => self.add_leaves_of_bytes(leaf::middle_of_bytes),
        }
    }

    /// Pushes the batch's futures.
    fn leap(&mut self, batch: Range<usize>) -> Range<usize> {
        let TreeStep { rule, kernel, size, parity, .. } = self.step;
        let generations = 1 << size.min(LEAF_LEVEL - 1);
        self.quads.extend(self.stack[batch].iter().map(|&node| self.forest.children(node)));
        match rule {
            CompiledRule::Planes(rule) => self.add_leaves_of_planes(|leaves, middle| {
                let output = LeafStepOutput::Middle(middle);
                let generations = generations / rule.range.next_power_of_two();
                kernel.leap(rule, LeafStepJob { leaves, parity, generations, output })
            }),
            CompiledRule::EachCell(rule) => {
                self.add_leaves_of_bytes(|leaves| kernel.leap_bytes(rule, leaves, generations >> MAGNIFICATION))
            }
        }
    }

    /// Turns the waiting quads into nodes on the stack.
    fn join_quads(&mut self) -> Range<usize> {
        let first = self.stack.len();
        self.forest.join_all(self.thread(), &self.quads, &mut self.stack);
        self.quads.clear();
        first..self.stack.len()
    }

    fn add_leaves_of_planes(&mut self, fill: impl Fn([&[LeafPlane]; 4], &mut [LeafPlane])) -> Range<usize> {
        self.add_leaves(|quad, leaf| fill(quad.map(cast_slice), cast_slice_mut(leaf)))
    }

    fn add_leaves_of_bytes(&mut self, make: impl Fn([&ByteLeaf; 4]) -> ByteLeaf) -> Range<usize> {
        self.add_leaves(|quad, leaf| leaf[0] = cast(make(quad.map(|lines| cast_ref(&lines[0])))))
    }

    /// Turns each waiting quad of leaves into one leaf on the stack.
    fn add_leaves(&mut self, fill: impl Fn([&[LeafLine]; 4], &mut [LeafLine])) -> Range<usize> {
        let first = self.stack.len();
        let lines = self.forest.lines_in_a_leaf();
        self.leaves.resize(self.quads.len() * lines, LeafLine::default());
        for (quad, leaf) in self.quads.drain(..).zip(self.leaves.chunks_exact_mut(lines)) {
            if quad == ChildIds::default() {
                leaf.fill(LeafLine::default());
            } else {
                fill(self.forest.leaves(quad), leaf);
            }
        }
        self.forest.add_leaves(self.thread(), &self.leaves, &mut self.stack);
        first..self.stack.len()
    }
}

#[inline(always)]
fn futures<const COUNT: usize>(forest: &SharedForest<'_>, nodes: &[NodeId; COUNT]) -> [NodeId; COUNT] {
    let mut futures = *nodes;
    for id in futures.iter_mut() {
        *id = forest.memo(*id).middle;
    }
    futures
}

/// The four overlapping quads of a square of nine.
#[inline(always)]
fn four_of([a, b, c, d, e, f, g, h, i]: [NodeId; 9]) -> [ChildIds; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
