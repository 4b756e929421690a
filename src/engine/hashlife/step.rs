//! The recursion at the heart of HashLife.
//!
//! A node's *future* is its middle half, some generations on: at most a quarter of its side, since nothing from
//! outside can reach the middle sooner. It is made from nine overlapping nodes of half the size, whose futures join
//! into four, whose futures join into the answer. For a step shorter than the most, the nine are only cut to their
//! middles. The nodes just above the leaves go to the vector kernel.

use crate::engine::cells::{Forest, Id, LEAF_LEVEL, LEAF_SIDE, LeafPlane, Memo, Quad, leaf, quad_at};
use crate::engine::kernel::{CompiledRule, Kernel, Leap};
use crate::rule::MAX_PLANES;
use crate::task::{Deadline, has_passed};

/// Futures worked out between looks at the clock and the memory.
const WORK_PER_CHECK: u32 = 256;

/// Time or memory ran out.
#[derive(Default)]
pub(super) struct Interrupted {
    /// The nodes whose futures the unfinished work is made of.
    pub in_use: Vec<Id>,
}

/// Boxed so that the usual result fits in registers.
type Outcome<T> = Result<T, Box<Interrupted>>;

pub(super) struct Stepper<'a> {
    pub forest: &'a mut Forest,
    pub rule: &'a CompiledRule,
    pub kernel: Kernel,
    /// The step is `2^size` generations.
    pub size: u32,
    /// Of the present generation, if the rule cares. Only the last part of a step can be odd, so all parts share it.
    pub parity: usize,
    pub deadline: Deadline,
    pub full_at: usize,
    pub work: u32,
}

impl Stepper<'_> {
    #[inline(always)]
    pub(super) fn future(&mut self, node: Id, level: u32) -> Outcome<Id> {
        let step = 2 * self.size.min(level - 2) + self.parity as u32 + 1;
        let memo = self.forest.memo(node);
        if memo.step == step || node.is_empty() {
            return Ok(memo.middle);
        }
        let middle = if level == LEAF_LEVEL + 1 { self.leap(node) } else { self.recurse(node, level)? };
        self.forest.remember(node, Memo { middle, step });
        Ok(middle)
    }

    #[inline(never)]
    fn recurse(&mut self, node: Id, level: u32) -> Outcome<Id> {
        let children = self.forest.children(node);
        let grid = self.forest.grid(children);
        let mut nine = [Id::EMPTY; 9];
        let mut middles = [[Id::EMPTY; 3]; 3];
        if self.size >= level - 2 {
            let quads = [
                quad_at(&grid, 1, 0),
                quad_at(&grid, 0, 1),
                quad_at(&grid, 1, 1),
                quad_at(&grid, 2, 1),
                quad_at(&grid, 1, 2),
            ];
            let [north, west, middle, east, south] = self.forest.join_all(&quads);
            nine = [children[0], north, children[1], west, middle, east, children[2], south, children[3]];
            self.futures(&nine, level - 1, middles.as_flattened_mut())?;
        } else {
            for (index, middle) in middles.as_flattened_mut().iter_mut().enumerate() {
                *middle = self.middle_of(quad_at(&grid, index % 3, index / 3), level - 2);
            }
        }
        let quads =
            [quad_at(&middles, 0, 0), quad_at(&middles, 1, 0), quad_at(&middles, 0, 1), quad_at(&middles, 1, 1)];
        let (four, mut quarters) = (self.forest.join_all(&quads), Quad::default());
        if let Err(mut stop) = self.futures(&four, level - 1, &mut quarters) {
            stop.in_use.extend(nine);
            return Err(stop);
        }
        Ok(self.forest.join(quarters))
    }

    #[inline(always)]
    fn futures(&mut self, nodes: &[Id], level: u32, futures: &mut [Id]) -> Outcome<()> {
        let interrupted = |mut stop: Box<Interrupted>| {
            stop.in_use.extend(nodes);
            stop
        };
        for (future, &node) in futures.iter_mut().zip(nodes) {
            *future = self.future(node, level).map_err(interrupted)?;
        }
        // Checked after the work, so that every call gets some done.
        self.work += 1;
        if self.work.is_multiple_of(WORK_PER_CHECK) && self.must_stop() {
            return Err(interrupted(Box::default()));
        }
        Ok(())
    }

    #[cold]
    fn must_stop(&self) -> bool {
        self.work > WORK_PER_CHECK && (self.forest.bytes() > self.full_at || has_passed(self.deadline))
    }

    /// `level` is that of the four squares, and of their middle.
    fn middle_of(&mut self, quad: Quad, level: u32) -> Id {
        if level > LEAF_LEVEL {
            let middle = quad_at(&self.forest.grid(quad), 1, 1);
            return self.forest.join(middle);
        }
        if quad == Quad::default() {
            return Id::EMPTY;
        }
        self.new_leaf(|stepper, middle| leaf::cut(stepper.forest.leaves(quad), LEAF_SIDE / 2, LEAF_SIDE / 2, middle))
    }

    #[inline(never)]
    fn leap(&mut self, node: Id) -> Id {
        self.new_leaf(|&Self { ref forest, rule, kernel, size, parity, .. }, middle| {
            let (leaves, generations) = (forest.leaves(forest.children(node)), 1 << size.min(LEAF_LEVEL - 1));
            kernel.leap(rule, Leap { leaves, parity, generations, middle });
        })
    }

    #[inline(always)]
    fn new_leaf(&mut self, fill: impl FnOnce(&Self, &mut [LeafPlane])) -> Id {
        let (mut one, mut many);
        // Clearing room for eight planes would be felt.
        let leaf = if self.forest.planes() == 1 {
            one = [leaf::EMPTY_PLANE];
            &mut one[..]
        } else {
            many = [leaf::EMPTY_PLANE; MAX_PLANES];
            &mut many[..self.forest.planes()]
        };
        fill(self, leaf);
        self.forest.add_leaf(leaf)
    }
}
