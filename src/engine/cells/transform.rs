//! Makes a new tree out of another: a copy, the same cells elsewhere, or the same cells in other states.

use rustc_hash::FxHashMap;

use super::canvas::assemble;
use super::leaf::{self, EMPTY_LEAF};
use super::{Cells, Forest, Id, LEAF_LEVEL, LEAF_SIDE, LeafPlane, ORIGIN, Quad, quad_at, quarter_offset};
use crate::engine::{LimitError, memory};
use crate::geometry::Point;
use crate::rule::States;
use crate::task;

impl Cells {
    /// The same cells, without whatever else their forest holds.
    pub(crate) fn compacted(&self) -> Self {
        self.with_leaves(self.planes(), |leaf, copy| copy.copy_from_slice(leaf))
    }

    /// For a change of rule; see [`States::convert`].
    pub(crate) fn converted(&self, from: States, to: States) -> Self {
        if from == to && self.planes() == to.planes() {
            return self.clone();
        }
        self.with_states(to.planes(), |state| from.convert(state, to))
    }

    /// Gives each cell that is not in state 0 a new state.
    pub(crate) fn with_states(&self, planes: usize, new_state: impl Fn(u8) -> u8) -> Self {
        self.with_leaves(planes, |leaf, changed| {
            for (row, mut left) in leaf::occupied(leaf).into_iter().enumerate() {
                while left != 0 {
                    let state = leaf::state(leaf, left.trailing_zeros() as usize, row);
                    let alike = leaf::cells_in_state(leaf, row, state);
                    leaf::add(changed, alike, row, new_state(state));
                    left &= !alike;
                }
            }
        })
    }

    fn with_leaves(&self, planes: usize, change: impl Fn(&[LeafPlane], &mut [LeafPlane])) -> Self {
        let mut forest = Forest::new(planes, self.forest.limit);
        let root = self.rebuild(self.root, &mut forest, &change, &mut FxHashMap::default());
        Self::from_root(forest, root, self.level).expect("no cell has moved")
    }

    fn rebuild(
        &self,
        id: Id,
        forest: &mut Forest,
        change: &impl Fn(&[LeafPlane], &mut [LeafPlane]),
        done: &mut FxHashMap<Id, Id>,
    ) -> Id {
        if let Some(&known) = done.get(&id).or(id.is_empty().then_some(&id)) {
            return known;
        }
        let rebuilt = if id.is_leaf() {
            let mut leaf = EMPTY_LEAF;
            change(self.forest.leaf(id), &mut leaf[..forest.planes()]);
            forest.add_leaf(&leaf)
        } else {
            let children = self.forest.children(id).map(|child| self.rebuild(child, forest, change, done));
            forest.join(children)
        };
        done.insert(id, rebuilt);
        rebuilt
    }

    pub(crate) fn moved(&self, offset: Point) -> Result<Self, LimitError> {
        if offset == Point::default() || self.is_empty() {
            return Ok(self.clone());
        }
        if !(offset >> 2).is_within_limit() {
            return Err(LimitError::TooFar);
        }
        // The moved root overlaps four squares of its own size. Each is cut from the root and empty space beside it.
        let corner = self.extent().corner() + offset - ORIGIN;
        let cut_at = Point::new(-corner.x & ((1 << self.level) - 1), -corner.y & ((1 << self.level) - 1));
        let first_square = ((corner + cut_at) >> self.level) - Point::new(1, 1);
        let forest = Forest::new(self.planes(), self.forest.limit);
        let mut cutter = Cutter { from: &self.forest, forest, cut_at, done: FxHashMap::default() };
        let mut squares = Vec::new();
        for quarter in 0..4 {
            let mut around = Quad::default();
            around[3 - quarter] = self.root;
            squares.push((first_square + quarter_offset(quarter), cutter.cut(around, self.level)?));
        }
        task::finish(assemble(cutter.forest, squares, self.level))
    }
}

struct Cutter<'a> {
    from: &'a Forest,
    forest: Forest,
    /// At each level, the bits below it say where in four squares the one that is cut from them begins.
    cut_at: Point,
    done: FxHashMap<Quad, Id>,
}

impl Cutter<'_> {
    fn cut(&mut self, mut around: Quad, level: u32) -> Result<Id, LimitError> {
        // Squares that the cut does not reach would only make equal cuts look different.
        if self.cut_at.x.trailing_zeros() >= level {
            (around[1], around[3]) = (Id::EMPTY, Id::EMPTY);
        }
        if self.cut_at.y.trailing_zeros() >= level {
            (around[2], around[3]) = (Id::EMPTY, Id::EMPTY);
        }
        if let Some(&known) = self.done.get(&around).or((around == Quad::default()).then_some(&Id::EMPTY)) {
            return Ok(known);
        }
        let id = if level == LEAF_LEVEL {
            let (column, row) = (self.cut_at.x as usize % LEAF_SIDE, self.cut_at.y as usize % LEAF_SIDE);
            let mut part = EMPTY_LEAF;
            leaf::cut(self.from.leaves(around), column, row, &mut part[..self.from.planes()]);
            self.forest.add_leaf(&part)
        } else {
            let (grid, half) = (self.from.grid(around), self.cut_at >> (level - 1));
            let mut children = Quad::default();
            for (quarter, child) in children.iter_mut().enumerate() {
                let (column, row) = ((half.x & 1) as usize + quarter % 2, (half.y & 1) as usize + quarter / 2);
                *child = self.cut(quad_at(&grid, column, row), level - 1)?;
            }
            self.forest.join(children)
        };
        self.done.insert(around, id);
        memory::check(self.forest.bytes() + self.done.len() * 48, self.forest.limit).map(|()| id)
    }
}
