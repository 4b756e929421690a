//! A tree that is stepped and edited.
//!
//! A step is a power of two of generations. Any count is made of such steps, the smallest first, and the *stride*
//! that caps them doubles as the run goes on. A step that is interrupted loses nothing, since all that it has
//! worked out is remembered.

use std::time::Duration;

use super::batch_sizes::BatchSizes;
use super::collect::{SurvivingNodes, collect};
use super::magnified::MAGNIFICATION;
use super::step::{Interrupted, TreeStep};
use crate::clock::Instant;
use crate::engine::cells::{Forest, LEAF_LEVEL, LeafForm, NodeId};
use crate::engine::kernel::{CompiledRule, Kernel};
use crate::engine::step_request::StepRequest;
use crate::engine::{BlendMode, Cells, LimitError, Pacing, memory};
use crate::rule::Rule;
use crate::task::Task;

/// One call of the kernel. A shorter step saves little.
const FIRST_STRIDE: u32 = LEAF_LEVEL - 1;
const FIRST_STRIDE_FOR_STREAMS: u32 = 16;
/// A memo names its step in a byte.
const LAST_STRIDE: u32 = 126;
/// While watched, the stride grows after a step as quick as this.
const QUICK_STEP: Duration = Duration::from_millis(100);
/// While watched, the stride shrinks during a step as slow as this.
const SLOW_STEP: Duration = Duration::from_millis(600);
/// Edits may leave this many bytes of garbage, and as much again as the world takes, before it is collected.
const GARBAGE_FROM_EDITS: usize = memory::MEGABYTE;

#[derive(Clone, Copy)]
struct UnfinishedStep {
    /// It is `2^size` generations.
    size: u32,
    /// The time that it had before it was last interrupted. `None` on the first try.
    time_so_far: Option<Duration>,
}

pub(super) struct HashLifeDriver {
    pub cells: Cells,
    pub generation: u128,
    /// Whether the rule differs between even and odd generations, as those with B0 do.
    alternates: bool,
    /// The levels by which steps are called larger than they are: since the squares are, or since a change can cross
    /// several cells in a generation.
    magnification: u32,
    /// The base-2 logarithm of the longest step.
    stride: u32,
    /// The step that was interrupted.
    unfinished: Option<UnfinishedStep>,
    batch_sizes: BatchSizes,
    /// Whether the forest holds memos, and all that they refer to.
    has_stepped: bool,
    /// The forest's size when it last held only the world.
    bytes_without_garbage: usize,
    collection: Option<Task<Result<SurvivingNodes, LimitError>>>,
}

impl HashLifeDriver {
    pub(super) fn plain(cells: Cells, generation: u128, rule: &Rule) -> Self {
        let magnification = rule.range().unsigned_abs().next_power_of_two().ilog2();
        Self { alternates: rule.alternates(), magnification, ..Self::new(cells, generation) }
    }

    /// An empty one, for a rule that goes cell by cell; see `magnified.rs`.
    pub(super) fn magnified() -> Self {
        let cells = Cells::empty_in(Forest::with_form(LeafForm::Bytes, memory::DEFAULT_LIMIT));
        Self { magnification: MAGNIFICATION, ..Self::new(cells, 0) }
    }

    fn new(cells: Cells, generation: u128) -> Self {
        Self {
            bytes_without_garbage: cells.forest().bytes(),
            cells,
            generation,
            alternates: false,
            magnification: 0,
            stride: FIRST_STRIDE,
            unfinished: None,
            batch_sizes: BatchSizes::default(),
            has_stepped: false,
            collection: None,
        }
    }

    /// The cells without what is remembered.
    pub(super) fn snapshot(&self) -> impl Future<Output = Cells> + use<> {
        // After a few edits, sharing the forest is quicker and wastes little.
        let is_worth_copying = self.has_stepped || self.bytes() > self.bytes_without_garbage / 8 * 9;
        let cells = self.cells.clone();
        async move { if is_worth_copying { cells.compacted().await } else { cells } }
    }

    pub(super) fn may_hold_garbage(&self) -> bool {
        self.has_stepped || self.garbage() > 0
    }

    /// Keeps only the world, and nothing that it has learnt.
    pub(super) fn collect_garbage(&mut self) {
        self.collection = None;
        self.unfinished = None;
        self.has_stepped = false;
        self.cells.collect_garbage();
        self.bytes_without_garbage = self.bytes();
    }

    /// Becomes another world under the same rule, and keeps what it has learnt. On an error it is left empty.
    pub(super) fn replace_cells(&mut self, cells: &Cells, generation: u128, memory: usize) -> Result<(), LimitError> {
        self.collection = None;
        self.unfinished = None;
        self.generation = generation;
        self.cells.set_root(NodeId::EMPTY, LEAF_LEVEL + 1)?;
        if self.has_stepped {
            return self.paint(cells, BlendMode::Over, memory);
        }
        self.cells = cells.clone();
        self.bytes_without_garbage = cells.forest().bytes();
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.forest().bytes()
    }

    /// The bytes that the forest has gained since it last held only the world.
    pub(super) fn garbage(&self) -> usize {
        self.bytes().saturating_sub(self.bytes_without_garbage)
    }

    /// Whether the forest is about to be replaced, and its ids with it.
    pub(super) fn is_collecting(&self) -> bool {
        self.collection.is_some()
    }

    /// Becomes another world that is in its forest already.
    pub(super) fn restart_from(&mut self, root: NodeId, level: u32, generation: u128) -> Result<(), LimitError> {
        self.collection = None;
        self.unfinished = None;
        self.stride = FIRST_STRIDE;
        self.generation = generation;
        self.cells.set_root(root, level)
    }

    pub(super) fn paint(&mut self, brush: &Cells, blend: BlendMode, memory: usize) -> Result<(), LimitError> {
        self.collection = None;
        self.unfinished = None;
        self.stride = FIRST_STRIDE;
        self.cells.forest_mut().limit = memory;
        if !self.has_stepped && self.bytes() > 2 * self.bytes_without_garbage + GARBAGE_FROM_EDITS {
            self.collect_garbage();
        }
        self.cells.paint(brush, blend)
    }

    /// Takes at most one step.
    pub(super) fn advance(
        &mut self,
        rule: &CompiledRule,
        kernel: Kernel,
        request: StepRequest,
    ) -> Result<(), LimitError> {
        if self.collection.is_some() {
            return self.go_on_collecting(request);
        }
        let remaining = request.goal - self.generation;
        if remaining == 0 || self.cells.is_empty() {
            self.generation = request.goal;
            return Ok(());
        }
        let unfinished = self.unfinished.take().filter(|step| step.size <= remaining.ilog2());
        let is_watched = request.pacing == Pacing::Watched;
        // A watched world's goal keeps moving, so its low bits are never worth a step of their own.
        let longest = if is_watched { remaining.ilog2() } else { remaining.trailing_zeros() };
        // Each size of step passes over all of a large tree once, which for streams of gliders is most of the work.
        if !is_watched && !self.has_stepped && self.cells.is_made_of_streams() {
            self.stride = FIRST_STRIDE_FOR_STREAMS;
        }
        let step = unfinished.unwrap_or(UnfinishedStep { size: self.stride.min(longest), time_so_far: None });
        let size = step.size;
        let start = Instant::now();
        let result = self.step(rule, kernel, step, request);
        let time = step.time_so_far.unwrap_or_default() + start.elapsed();
        match result {
            Ok((root, level)) => match self.cells.set_root(root, level) {
                Ok(()) => {
                    self.generation += 1 << size;
                    let may_grow = size == self.stride && size + self.magnification < LAST_STRIDE;
                    self.stride += u32::from(may_grow && (!is_watched || time < QUICK_STEP));
                    // A short step never looks at the memory itself.
                    self.collect_if_full(Vec::new(), request.memory);
                }
                // Shorter steps get as near to the limit as can be.
                Err(limit) => self.stride = size.checked_sub(1).ok_or(limit)?,
            },
            Err(_) if is_watched && time > SLOW_STEP && size > FIRST_STRIDE => {
                self.stride = (size - 1).min(FIRST_STRIDE + 3 * (size - FIRST_STRIDE) / 4);
            }
            Err(Interrupted { in_use }) => {
                self.unfinished = Some(UnfinishedStep { size, time_so_far: Some(time) });
                self.collect_if_full(in_use, request.memory);
            }
        }
        Ok(())
    }

    fn collect_if_full(&mut self, in_use: Vec<NodeId>, memory: usize) {
        if self.bytes() > full_at(memory) {
            self.collection = Some(Task::new(collect(self.cells.clone(), in_use, memory / 5 * 2)));
        }
    }

    /// Gives the world after the step, as a root and its level.
    fn step(
        &mut self,
        rule: &CompiledRule,
        kernel: Kernel,
        step: UnfinishedStep,
        request: StepRequest,
    ) -> Result<(NodeId, u32), Interrupted> {
        let size = step.size + self.magnification;
        // The result is the middle half, and there must be room in that to grow by a cell each generation.
        let level = (self.cells.root().1 + 2).max(size + 3);
        let root = self.cells.root_at(level);
        let forest = self.cells.forest_mut();
        forest.limit = request.memory;
        // A forest that came from elsewhere may remember another rule's futures.
        if !self.has_stepped {
            self.has_stepped = true;
            forest.forget_memos();
        }
        let parity = usize::from(self.alternates && self.generation % 2 == 1);
        let step = TreeStep {
            rule,
            kernel,
            size,
            parity,
            deadline: request.deadline,
            full_at: full_at(request.memory),
            is_large: step.time_so_far.is_some(),
        };
        Ok((step.future(forest, &mut self.batch_sizes, root, level)?, level - 1))
    }

    fn go_on_collecting(&mut self, request: StepRequest) -> Result<(), LimitError> {
        let Some(result) = self.collection.as_mut().and_then(|task| task.work_until(request.deadline)) else {
            return Ok(());
        };
        self.collection = None;
        let SurvivingNodes { cells, has_unfinished_work } = result?;
        let bytes = self.bytes();
        memory::discard(std::mem::replace(&mut self.cells, cells), bytes);
        if !has_unfinished_work && let Some(UnfinishedStep { size, .. }) = self.unfinished.take() {
            self.stride = size.checked_sub(1).ok_or(LimitError::TooLarge)?;
        }
        Ok(())
    }
}

/// Leaves room for the survivors to be copied.
fn full_at(memory: usize) -> usize {
    memory / 4 * 3
}
