//! A short cut for streams of gliders and other spaceships.
//!
//! A node *drifts* if four generations only move all of its cells, by the same amount. It then goes on drifting, as far
//! inside as its future is known, so that future is a part of the node itself. The recursion would instead work it out at
//! sixteen positions on each level below.
//!
//! Drifting is a matter of small windows, so a node drifts if its nine overlapping parts all do, the same way.

use bytemuck::cast_slice;

use crate::engine::cells::{ChildIds, LEAF_LEVEL, LeafPlane, NodeId, SharedForest, quad_at};
use crate::engine::kernel::{Kernel, LeafStepJob, LeafStepOutput, PlaneRule, window_of_leaves};
use crate::engine::tile::{WINDOW_SIDE, WindowPlane, bit_run};
use crate::rule::MAX_PLANES;

/// Below this, asking whether a node drifts costs more than it saves.
pub(super) const LOWEST_LEVEL_TO_ASK: u32 = 14;

/// In generations.
const PERIOD: usize = 4;
/// The side of the part of a window that a period cannot reach from outside.
const INTERIOR: usize = WINDOW_SIDE - 2 * PERIOD;

/// The cells moved in a period.
#[derive(Clone, Copy)]
struct Drift {
    across: isize,
    down: isize,
}

/// Those of the glider, and of the light, middle and heavy spaceships. A set of them is a byte, with a bit for each.
const DRIFTS: [Drift; 8] = [
    Drift { across: -1, down: -1 },
    Drift { across: 1, down: -1 },
    Drift { across: -1, down: 1 },
    Drift { across: 1, down: 1 },
    Drift { across: -2, down: 0 },
    Drift { across: 2, down: 0 },
    Drift { across: 0, down: -2 },
    Drift { across: 0, down: 2 },
];
const ALL_DRIFTS: u8 = u8::MAX;

/// Time or memory ran out.
pub(super) struct Interruption;

pub(super) struct DriftFinder<'a, F> {
    pub forest: &'a SharedForest<'a>,
    pub thread: usize,
    /// It sees 3 x 3 cells, and is the same at every cell. The generation is even.
    pub rule: &'a PlaneRule,
    pub kernel: Kernel,
    /// After an interruption, the nodes that the unfinished work is made of are on top.
    pub stack: &'a mut Vec<NodeId>,
    /// Asked after each node's work.
    pub must_stop: F,
}

impl<F: FnMut() -> bool> DriftFinder<'_, F> {
    /// A quarter of the node's side in generations on, if it drifts.
    pub(super) fn future(&mut self, node: NodeId, level: u32) -> Result<Option<NodeId>, Interruption> {
        let drifts = self.drifts(node, level)?;
        let Some(drift) = DRIFTS.get(drifts.trailing_zeros() as usize) else { return Ok(None) };
        if self.forest.must_stop() {
            return Err(Interruption);
        }
        // In that time, a cell for each period comes to an eighth of a child's side.
        let column = (4 - drift.across) as usize;
        let row = (4 - drift.down) as usize;
        Ok(Some(self.cut(self.forest.children(node), column, row, 8)))
    }

    fn drifts(&mut self, node: NodeId, level: u32) -> Result<u8, Interruption> {
        if node.is_empty() {
            return Ok(ALL_DRIFTS);
        }
        if let Some(known) = self.forest.drifts(node) {
            return Ok(known);
        }
        let children = self.forest.children(node);
        let drifts = if level == LEAF_LEVEL + 1 {
            self.drifts_of_leaves(self.forest.leaves(children).map(cast_slice))
        } else {
            self.drifts_of_nine(children, level - 1)?
        };
        self.forest.note_drifts(node, drifts);
        if (self.must_stop)() { Err(Interruption) } else { Ok(drifts) }
    }

    /// Most nodes do not drift, so what is cheapest to ask comes first.
    fn drifts_of_nine(&mut self, children: ChildIds, level: u32) -> Result<u8, Interruption> {
        let known = children.iter().filter_map(|&child| self.forest.drifts(child));
        let mut drifts = known.fold(ALL_DRIFTS, |all, own| all & own);
        for child in children {
            if drifts != 0 {
                drifts &= self.drifts(child, level)?;
            }
        }
        if drifts == 0 {
            return Ok(0);
        }
        if self.forest.must_stop() {
            return Err(Interruption);
        }
        let grid = self.forest.grid(children);
        let overlaps = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].map(|(column, row)| quad_at(&grid, column, row));
        let first = self.stack.len();
        self.forest.join_all(self.thread, &overlaps, self.stack);
        for index in first..self.stack.len() {
            if drifts != 0 {
                drifts &= self.drifts(self.stack[index], level)?;
            }
        }
        self.stack.truncate(first);
        Ok(drifts)
    }

    fn drifts_of_leaves(&self, leaves: [&[LeafPlane]; 4]) -> u8 {
        let later = &mut [[0; WINDOW_SIDE]; MAX_PLANES][..leaves[0].len()];
        let output = LeafStepOutput::Window(later);
        self.kernel.leap(self.rule, LeafStepJob { leaves, parity: 0, generations: PERIOD, output });
        let mut drifts = ALL_DRIFTS;
        for (plane, later) in later.iter().enumerate() {
            let earlier = window_of_leaves(leaves, plane);
            for (bit, &drift) in DRIFTS.iter().enumerate() {
                if !has_drifted(&earlier, later, drift) {
                    drifts &= !(1 << bit);
                }
            }
        }
        drifts
    }

    /// The square as large as each of four, whose corner is so many `parts` of a side into them.
    fn cut(&mut self, quad: ChildIds, column: usize, row: usize, parts: usize) -> NodeId {
        if (column, row) == (0, 0) || quad == ChildIds::default() {
            return quad[0];
        }
        let grid = self.forest.grid(quad);
        let half = parts / 2;
        let children = [0, 1, 2, 3].map(|quarter| {
            let around = quad_at(&grid, column / half + quarter % 2, row / half + quarter / 2);
            self.cut(around, column % half, row % half, half)
        });
        self.forest.join_all(self.thread, &[children], self.stack);
        self.stack.pop().expect("it has just been pushed")
    }
}

fn has_drifted(earlier: &WindowPlane, later: &WindowPlane, drift: Drift) -> bool {
    let sources = &earlier[PERIOD.wrapping_add_signed(-drift.down)..][..INTERIOR];
    let mut differences = 0;
    for (source, row) in sources.iter().zip(&later[PERIOD..]) {
        differences |= source.rotate_left(drift.across as u32) ^ row;
    }
    differences & bit_run(PERIOD, INTERIOR) == 0
}
