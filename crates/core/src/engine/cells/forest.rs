//! Quadtrees that share their parts: each distinct square is stored once, so equal squares have equal ids.

use bytemuck::cast_slice;

use super::index::SquareIndex;
use super::leaf::{self, LeafForm, LeafLine, LeafPlane};
use super::node::{ChildIds, LargePopulations, MemoisedFuture, NodeId, QuadtreeNode};
use crate::engine::{LimitError, memory};

#[derive(Clone, Debug)]
pub struct Forest {
    form: LeafForm,
    /// The first node and the first leaf are empty, so reading [`NodeId::EMPTY`] needs no branch.
    pub(super) nodes: Vec<QuadtreeNode>,
    pub(super) leaves: Vec<LeafLine>,
    pub(super) node_index: SquareIndex,
    pub(super) leaf_index: SquareIndex,
    large_populations: LargePopulations,
    /// The bytes at which [`Forest::check_room`] fails.
    pub limit: usize,
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// With one branch, where `==` would take four.
#[inline(always)]
pub(super) fn is_same(a: ChildIds, b: ChildIds) -> bool {
    (a[0].0 ^ b[0].0) | (a[1].0 ^ b[1].0) | (a[2].0 ^ b[2].0) | (a[3].0 ^ b[3].0) == 0
}

#[inline(always)]
pub(super) fn hash_of_node([a, b, c, d]: ChildIds) -> u64 {
    mix(pair(a.0, b.0), pair(c.0, d.0))
}

#[inline(always)]
pub(super) fn hash_of_leaf(words: &[u32]) -> u64 {
    let quarters = words.as_chunks().0.iter();
    let sum = quarters.fold(0_u64, |sum, &[a, b, c, d]| sum.rotate_left(23).wrapping_add(mix(pair(a, b), pair(c, d))));
    mix(sum, 0)
}

#[inline(always)]
pub(super) fn is_blank(words: &[u32]) -> bool {
    words.iter().fold(0, |all, word| all | word) == 0
}

/// The children of four squares, by row and column.
#[inline(always)]
pub(super) fn grid_of([a, b, c, d]: [ChildIds; 4]) -> [[NodeId; 4]; 4] {
    [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]], [c[0], c[1], d[0], d[1]], [c[2], c[3], d[2], d[3]]]
}

impl Forest {
    pub fn new(planes: usize, limit: usize) -> Self {
        Self::with_form(LeafForm::Planes(planes), limit)
    }

    pub(crate) fn with_form(form: LeafForm, limit: usize) -> Self {
        Self {
            form,
            nodes: vec![QuadtreeNode::default()],
            leaves: vec![LeafLine::default(); form.lines()],
            node_index: SquareIndex::default(),
            leaf_index: SquareIndex::default(),
            large_populations: LargePopulations::default(),
            limit,
        }
    }

    pub(crate) fn form(&self) -> LeafForm {
        self.form
    }

    /// 0 for leaves of bytes.
    #[inline(always)]
    pub fn planes(&self) -> usize {
        match self.form {
            LeafForm::Planes(planes) => planes,
            LeafForm::Bytes => 0,
        }
    }

    /// The numbers of nodes and of leaves.
    pub fn len(&self) -> (usize, usize) {
        (self.nodes.len(), self.leaf_count())
    }

    pub(crate) fn leaf_count(&self) -> usize {
        self.leaves.len() / self.form.lines()
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_of(self.nodes.len(), self.leaf_count(), self.form.lines())
    }

    pub(super) fn bytes_of(nodes: usize, leaves: usize, lines_in_a_leaf: usize) -> usize {
        nodes * (size_of::<QuadtreeNode>() + SquareIndex::BYTES_PER_ENTRY)
            + leaves * (lines_in_a_leaf * size_of::<LeafLine>() + SquareIndex::BYTES_PER_ENTRY)
    }

    pub(crate) fn check_room(&self) -> Result<(), LimitError> {
        if self.bytes() > self.limit { Err(LimitError::TooLarge) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn children(&self, node: NodeId) -> ChildIds {
        self.nodes[node.0 as usize].children
    }

    /// The sixteen grandchildren of whatever has these children, by row and column.
    #[inline(always)]
    pub(crate) fn grid(&self, [a, b, c, d]: ChildIds) -> [[NodeId; 4]; 4] {
        grid_of([self.children(a), self.children(b), self.children(c), self.children(d)])
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, leaf: NodeId) -> &[LeafPlane] {
        debug_assert!(self.form != LeafForm::Bytes);
        self.words_of_leaf(leaf).as_chunks().0
    }

    /// Of either form.
    #[inline(always)]
    pub(crate) fn words_of_leaf(&self, leaf: NodeId) -> &[u32] {
        let lines = self.form.lines();
        cast_slice(&self.leaves[leaf.number() * lines..][..lines])
    }

    #[inline(always)]
    pub(crate) fn leaves(&self, [a, b, c, d]: ChildIds) -> [&[LeafPlane]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    #[inline(always)]
    pub(crate) fn memo(&self, node: NodeId) -> MemoisedFuture {
        self.nodes[node.0 as usize].memo()
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, node: NodeId, memo: MemoisedFuture) {
        self.nodes[node.0 as usize].remember(memo);
    }

    pub(crate) fn forget_memos(&mut self) {
        self.nodes.iter().for_each(QuadtreeNode::forget_future);
    }

    /// From the same square in another forest.
    pub(crate) fn copy_drifts(&mut self, node: NodeId, other: &Self, theirs: NodeId) {
        if let Some(drifts) = other.nodes[theirs.number()].drifts() {
            self.nodes[node.number()].note_drifts(drifts);
        }
    }

    /// Drops all but this tree, and every memo, and returns the tree's new id. It works in place, since it is needed
    /// when memory is short.
    pub(super) fn keep_only(&mut self, root: NodeId) -> NodeId {
        self.node_index = SquareIndex::default();
        self.leaf_index = SquareIndex::default();
        self.large_populations = LargePopulations::default();
        // For each node and each leaf: empty if it is garbage, and otherwise its id, first the old and then the new.
        let (nodes, leaves) = self.len();
        let mut ids = [nodes, leaves].map(|count| vec![NodeId::EMPTY; count]);
        let table = |id: NodeId| usize::from(id.is_leaf());
        let mut waiting = vec![root];
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut ids[table(id)][id.number()], id) != id && !id.is_leaf() {
                waiting.extend(self.children(id));
            }
        }
        let lines = self.form.lines();
        let mut count = 1;
        for id in ids[1].iter_mut().filter(|id| !id.is_empty()) {
            self.leaves.copy_within(id.number() * lines..(id.number() + 1) * lines, count * lines);
            *id = NodeId(count as u32 | NodeId::LEAF);
            count += 1;
            self.leaf_index.add(hash_of_leaf(self.words_of_leaf(*id)), *id);
        }
        self.leaves.truncate(count * lines);
        self.leaves.shrink_to_fit();
        // A node may come before its children, if another thread made those.
        for (number, id) in (1..).zip(ids[0].iter_mut().filter(|id| !id.is_empty())) {
            *id = NodeId(number);
        }
        count = 1;
        for number in (1..nodes).filter(|&number| !ids[0][number].is_empty()) {
            let children = self.nodes[number].children.map(|child| ids[table(child)][child.number()]);
            self.nodes[count] = QuadtreeNode::new(children);
            self.node_index.add(hash_of_node(children), NodeId(count as u32));
            count += 1;
        }
        self.nodes.truncate(count);
        self.nodes.shrink_to_fit();
        ids[table(root)][root.number()]
    }

    /// The node with these children, which are all of one level.
    #[inline(always)]
    pub(crate) fn join(&mut self, children: ChildIds) -> NodeId {
        if is_same(children, ChildIds::default()) {
            return NodeId::EMPTY;
        }
        let hash = hash_of_node(children);
        self.node_index.find(hash, |id| is_same(self.children(id), children)).unwrap_or_else(|| {
            let id = NodeId(self.nodes.len() as u32);
            memory::reserve(&mut self.nodes, 1, self.limit);
            self.nodes.push(QuadtreeNode::new(children));
            self.node_index.add(hash, id);
            id
        })
    }

    /// The leaf with these cells. Planes beyond the forest's own are ignored.
    #[inline]
    pub(crate) fn add_leaf(&mut self, leaf: &[LeafPlane]) -> NodeId {
        self.add_leaf_of_words(leaf[..self.planes()].as_flattened())
    }

    /// There are as many words as a leaf of this forest has.
    #[inline]
    pub(crate) fn add_leaf_of_words(&mut self, words: &[u32]) -> NodeId {
        if is_blank(words) {
            return NodeId::EMPTY;
        }
        let hash = hash_of_leaf(words);
        self.leaf_index.find(hash, |id| self.words_of_leaf(id) == words).unwrap_or_else(|| {
            let id = NodeId(self.leaf_count() as u32 | NodeId::LEAF);
            memory::reserve(&mut self.leaves, self.form.lines(), self.limit);
            self.leaves.extend(words.as_chunks().0.iter().copied().map(LeafLine));
            self.leaf_index.add(hash, id);
            id
        })
    }

    /// Exact below `u64::MAX`, which stands for that many or more.
    pub(crate) fn population(&self, id: NodeId) -> u64 {
        if id.is_empty() {
            return 0;
        }
        if id.is_leaf() {
            return leaf::population(self.leaf(id)).into();
        }
        let node = &self.nodes[id.number()];
        node.population(id, &self.large_populations).unwrap_or_else(|| {
            let count = node.children.iter().fold(0, |sum: u64, &child| sum.saturating_add(self.population(child)));
            node.note_population(count, id, &self.large_populations);
            count
        })
    }

    /// The node one level up that has this one in its middle.
    pub(crate) fn padded(&mut self, node: NodeId) -> NodeId {
        let [a, b, c, d] = self.children(node);
        let none = NodeId::EMPTY;
        let quads = [[none, none, none, a], [none, none, b, none], [none, c, none, none], [d, none, none, none]];
        let children = quads.map(|quad| self.join(quad));
        self.join(children)
    }
}

/// The four squares from this column and row of a grid on.
#[inline(always)]
pub(crate) fn quad_at<const SIDE: usize>(grid: &[[NodeId; SIDE]; SIDE], column: usize, row: usize) -> ChildIds {
    [grid[row][column], grid[row][column + 1], grid[row + 1][column], grid[row + 1][column + 1]]
}
