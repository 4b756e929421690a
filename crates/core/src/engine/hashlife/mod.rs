//! HashLife: the world as a tree in which each distinct square's future is worked out once.

mod batch_sizes;
mod collect;
mod drift;
mod magnified;
mod step;
mod tree;

use self::magnified::{CopyCache, MAGNIFICATION};
use self::tree::HashLifeDriver;
use super::cells::LEAF_LEVEL;
use super::kernel::{CompiledRule, Kernel};
use super::step_request::StepRequest;
use super::{BlendMode, Cells, LimitError, Population, Raster, memory};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// Copying back may leave this many bytes of garbage, and as much again as the world takes, before it is collected.
const GARBAGE_FROM_COPIES: usize = 2 * memory::MEGABYTE;

pub(super) struct HashLife {
    tree: HashLifeDriver,
    /// `None` if HashLife cannot run it, and only holds the cells.
    rule: Option<CompiledRule>,
    kernel: Kernel,
    /// What is stepped in the tree's place, for a rule that needs it.
    magnified: Option<Box<MagnifiedTree>>,
}

struct MagnifiedTree {
    tree: HashLifeDriver,
    /// Whether it holds the plain tree's world, or a later generation of it.
    is_filled: bool,
    /// The squares copied to this tree while it is being filled, and back from it afterwards.
    copies: CopyCache,
}

impl HashLife {
    pub(super) fn new(cells: Cells, rule: &Rule, kernel: Kernel, generation: u128) -> Self {
        let tree = HashLifeDriver::plain(cells, generation, rule);
        Self { tree, rule: kernel.compile(rule), kernel, magnified: None }
    }

    pub(super) fn generation(&self) -> u128 {
        self.tree.generation
    }

    /// Shares the forest, with all that is remembered in it.
    pub(super) fn cells(&self) -> &Cells {
        &self.tree.cells
    }

    pub(super) fn into_cells(self) -> Cells {
        self.tree.cells
    }

    /// The cells without what is remembered.
    pub(super) fn snapshot(&self) -> impl Future<Output = Cells> + use<> {
        self.tree.snapshot()
    }

    pub(super) fn may_hold_garbage(&self) -> bool {
        self.tree.may_hold_garbage() || self.magnified.is_some()
    }

    /// Keeps only the world, and nothing that it has learnt.
    pub(super) fn collect_garbage(&mut self) {
        self.magnified = None;
        self.tree.collect_garbage();
    }

    /// Becomes another world under the same rule, and keeps what it has learnt. On an error it is left empty.
    pub(super) fn replace_cells(&mut self, cells: &Cells, generation: u128, memory: usize) -> Result<(), LimitError> {
        if let Some(magnified) = &mut self.magnified {
            magnified.mark_out_of_date();
        }
        self.tree.replace_cells(cells, generation, memory)
    }

    pub(super) fn bytes(&self) -> usize {
        self.tree.bytes()
            + self.magnified.as_ref().map_or(0, |magnified| magnified.tree.bytes() + magnified.copies.bytes())
    }

    pub(super) fn population(&self) -> Population {
        self.cells().population()
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.cells().bounds()
    }

    pub(super) fn state(&self, cell: Point) -> u8 {
        self.cells().state(cell)
    }

    pub(super) fn sample(&self, raster: &mut Raster) {
        raster.add_tree(self.cells());
    }

    pub(super) fn paint(&mut self, brush: &Cells, blend: BlendMode, memory: usize) -> Result<(), LimitError> {
        self.magnified.take_if(|magnified| magnified.tree.bytes() > memory / 2);
        if let Some(magnified) = &mut self.magnified {
            magnified.mark_out_of_date();
        }
        self.tree.paint(brush, blend, memory)
    }

    /// Takes at most one step.
    pub(super) fn advance(&mut self, request: StepRequest) -> Result<(), LimitError> {
        let rule = self.rule.as_ref().ok_or(LimitError::HashLifeWithRange)?;
        if matches!(rule, CompiledRule::Planes(_)) {
            return self.tree.advance(rule, self.kernel, request);
        }
        let magnified = self.magnified.get_or_insert_with(|| Box::new(MagnifiedTree::new()));
        magnified.advance(&mut self.tree, rule, self.kernel, request)
    }
}

impl MagnifiedTree {
    fn new() -> Self {
        Self { tree: HashLifeDriver::magnified(), is_filled: false, copies: CopyCache::default() }
    }

    fn mark_out_of_date(&mut self) {
        self.is_filled = false;
        self.copies = CopyCache::default();
    }

    fn advance(
        &mut self,
        plain: &mut HashLifeDriver,
        rule: &CompiledRule,
        kernel: Kernel,
        request: StepRequest,
    ) -> Result<(), LimitError> {
        if self.is_filled && self.tree.generation > request.goal {
            self.mark_out_of_date();
        }
        if !self.is_filled {
            return self.fill(plain, request);
        }
        if self.tree.generation == plain.generation {
            let memory = request.memory.saturating_sub(plain.bytes() + self.copies.bytes());
            let result = self.tree.advance(rule, kernel, StepRequest { memory, ..request });
            if self.tree.is_collecting() || plain.garbage() > plain.bytes() / 2 + GARBAGE_FROM_COPIES {
                self.copies = CopyCache::default();
                plain.collect_garbage();
            }
            result?;
        }
        if self.tree.generation > plain.generation {
            let level = self.tree.cells.root().1.max(LEAF_LEVEL + 1 + MAGNIFICATION);
            let root = self.tree.cells.root_at(level);
            let level = level - MAGNIFICATION;
            let (from, to) = (self.tree.cells.forest(), plain.cells.forest_mut());
            if let Some(root) = self.copies.reduce(from, to, root, level, request.deadline) {
                plain.cells.set_root(root, level)?;
                plain.generation = self.tree.generation;
            }
        }
        Ok(())
    }

    fn fill(&mut self, plain: &HashLifeDriver, request: StepRequest) -> Result<(), LimitError> {
        let (root, level) = plain.cells.root();
        let to = self.tree.cells.forest_mut();
        to.limit = request.memory;
        if let Some(root) = self.copies.magnify(plain.cells.forest(), to, root, level, request.deadline) {
            self.tree.restart_from(root, level + MAGNIFICATION, plain.generation)?;
            self.is_filled = true;
            self.copies = CopyCache::default();
        } else if self.tree.bytes() + plain.bytes() > request.memory {
            *self = Self::new();
            return Err(LimitError::TooLarge);
        }
        Ok(())
    }
}
