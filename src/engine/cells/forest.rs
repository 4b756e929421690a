//! Quadtrees that share their parts: each distinct square is stored once, so equal squares have equal ids.

use std::sync::atomic::{AtomicU64, Ordering};

use super::index::Index;
use super::leaf::{self, EMPTY_PLANE, LeafPlane};
use crate::engine::{LimitError, memory};

/// A leaf, or a node with four children. The top bit marks leaves, so an id that is not empty implies its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    /// At every level.
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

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
pub(crate) type Quad = [Id; 4];

/// What HashLife remembers of a node's future.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memo {
    pub middle: Id,
    /// Which step it is the result of; 0 for none.
    pub step: u32,
}

/// Aligned so that none straddles two cache lines.
#[derive(Debug, Default)]
#[repr(align(32))]
struct Node {
    children: Quad,
    memo: Memo,
    /// 0 until it is asked for. Atomic only so that counting needs no exclusive access.
    population: AtomicU64,
}

impl Clone for Node {
    fn clone(&self) -> Self {
        Self { population: self.population.load(Ordering::Relaxed).into(), ..*self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Forest {
    planes: usize,
    /// The first node and the first leaf are empty, so reading [`Id::EMPTY`] needs no branch.
    nodes: Vec<Node>,
    leaves: Vec<LeafPlane>,
    node_index: Index,
    leaf_index: Index,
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
fn is_same(a: Quad, b: Quad) -> bool {
    (a[0].0 ^ b[0].0) | (a[1].0 ^ b[1].0) | (a[2].0 ^ b[2].0) | (a[3].0 ^ b[3].0) == 0
}

#[inline(always)]
fn hash_of_node([a, b, c, d]: Quad) -> u64 {
    mix(mix(pair(a.0, b.0), pair(c.0, d.0)), 0)
}

#[inline(always)]
fn hash_of_leaf(leaf: &[LeafPlane]) -> u64 {
    let quarters = leaf.as_flattened().as_chunks().0.iter();
    let sum = quarters.fold(0_u64, |sum, &[a, b, c, d]| sum.rotate_left(23).wrapping_add(mix(pair(a, b), pair(c, d))));
    mix(sum, 0)
}

impl Forest {
    pub(crate) fn new(planes: usize, limit: usize) -> Self {
        let (nodes, leaves) = (vec![Node::default()], vec![EMPTY_PLANE; planes]);
        Self { planes, nodes, leaves, node_index: Index::default(), leaf_index: Index::default(), limit }
    }

    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    /// The numbers of nodes and of leaves.
    pub(crate) fn len(&self) -> (usize, usize) {
        (self.nodes.len(), self.leaves.len() / self.planes)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + Index::BYTES_PER_ENTRY)
            + self.leaves.len() * (size_of::<LeafPlane>() + Index::BYTES_PER_ENTRY)
    }

    pub(crate) fn check_room(&self) -> Result<(), LimitError> {
        if self.bytes() > self.limit { Err(LimitError::TooLarge) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn children(&self, node: Id) -> Quad {
        self.nodes[node.0 as usize].children
    }

    /// The sixteen grandchildren of whatever has these children, by row and column.
    #[inline(always)]
    pub(crate) fn grid(&self, quad: Quad) -> [[Id; 4]; 4] {
        let (a, b) = (self.children(quad[0]), self.children(quad[1]));
        let (c, d) = (self.children(quad[2]), self.children(quad[3]));
        [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]], [c[0], c[1], d[0], d[1]], [c[2], c[3], d[2], d[3]]]
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[leaf.number() * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub(crate) fn leaves(&self, [a, b, c, d]: Quad) -> [&[LeafPlane]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    #[inline(always)]
    pub(crate) fn memo(&self, node: Id) -> Memo {
        self.nodes[node.0 as usize].memo
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, node: Id, memo: Memo) {
        self.nodes[node.0 as usize].memo = memo;
    }

    pub(crate) fn forget(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.memo = Memo::default());
    }

    /// The node with these children, which are all of one level.
    #[inline(always)]
    pub(crate) fn join(&mut self, children: Quad) -> Id {
        self.join_hashed(children, hash_of_node(children))
    }

    /// As [`Forest::join`] on each. The lookups wait for memory side by side, not one after another.
    #[inline(always)]
    pub(crate) fn join_all<const COUNT: usize>(&mut self, quads: &[Quad; COUNT]) -> [Id; COUNT] {
        let (mut hashes, mut nodes) = ([0; COUNT], [Id::EMPTY; COUNT]);
        for (hash, &quad) in hashes.iter_mut().zip(quads) {
            *hash = hash_of_node(quad);
            self.node_index.prefetch(*hash);
        }
        for (node, &hash) in nodes.iter_mut().zip(&hashes) {
            *node = self.node_index.guess(hash);
            memory::prefetch(self.nodes.as_ptr().wrapping_add(node.number()));
        }
        for index in 0..COUNT {
            if !is_same(self.children(nodes[index]), quads[index]) {
                nodes[index] = self.join_hashed(quads[index], hashes[index]);
            }
        }
        nodes
    }

    #[inline(always)]
    fn join_hashed(&mut self, children: Quad, hash: u64) -> Id {
        if is_same(children, Quad::default()) {
            return Id::EMPTY;
        }
        self.node_index.find(hash, |id| is_same(self.children(id), children)).unwrap_or_else(|vacancy| {
            let id = Id(self.nodes.len() as u32);
            memory::reserve(&mut self.nodes, 1, self.limit);
            self.nodes.push(Node { children, ..Node::default() });
            self.node_index.fill(vacancy, id);
            id
        })
    }

    /// The leaf with these cells. Planes beyond the forest's own are ignored.
    #[inline]
    pub(crate) fn add_leaf(&mut self, leaf: &[LeafPlane]) -> Id {
        let leaf = &leaf[..self.planes];
        if leaf.as_flattened().iter().fold(0, |all, row| all | row) == 0 {
            return Id::EMPTY;
        }
        self.leaf_index.find(hash_of_leaf(leaf), |id| self.leaf(id) == leaf).unwrap_or_else(|vacancy| {
            let id = Id(self.len().1 as u32 | Id::LEAF);
            memory::reserve(&mut self.leaves, leaf.len(), self.limit);
            self.leaves.extend_from_slice(leaf);
            self.leaf_index.fill(vacancy, id);
            id
        })
    }

    /// Exact below `u64::MAX`, which stands for that many or more.
    pub(crate) fn population(&self, id: Id) -> u64 {
        if id.is_empty() {
            return 0;
        }
        if id.is_leaf() {
            return leaf::population(self.leaf(id)).into();
        }
        let node = &self.nodes[id.number()];
        let mut count = node.population.load(Ordering::Relaxed);
        if count == 0 {
            count = node.children.iter().fold(0, |sum: u64, &child| sum.saturating_add(self.population(child)));
            node.population.store(count, Ordering::Relaxed);
        }
        count
    }

    /// The node one level up that has this one in its middle.
    pub(crate) fn padded(&mut self, node: Id) -> Id {
        let ([a, b, c, d], none) = (self.children(node), Id::EMPTY);
        let quads = [[none, none, none, a], [none, none, b, none], [none, c, none, none], [d, none, none, none]];
        let children = quads.map(|quad| self.join(quad));
        self.join(children)
    }
}

/// The four squares from this column and row of a grid on.
#[inline(always)]
pub(crate) fn quad_at<const SIDE: usize>(grid: &[[Id; SIDE]; SIDE], column: usize, row: usize) -> Quad {
    [grid[row][column], grid[row][column + 1], grid[row + 1][column], grid[row + 1][column + 1]]
}
