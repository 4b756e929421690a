//! Quadtrees that share their parts: each distinct square is stored once, so equal squares have equal ids.

use super::index::Index;
use super::leaf::{self, EMPTY_PLANE, LEAF_SIDE, LeafPlane};
use super::node::{Id, LargePopulations, Memo, Node, Quad};
use crate::engine::{LimitError, memory};

/// Lookups that are started before the first is waited for.
const LEAD: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Forest {
    planes: usize,
    /// The first node and the first leaf are empty, so reading [`Id::EMPTY`] needs no branch.
    nodes: Vec<Node>,
    leaves: Vec<LeafPlane>,
    node_index: Index,
    leaf_index: Index,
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
        let (node_index, leaf_index, large_populations) = Default::default();
        Self { planes, nodes, leaves, node_index, leaf_index, large_populations, limit }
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
        self.nodes[node.0 as usize].memo()
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, node: Id, memo: Memo) {
        self.nodes[node.0 as usize].remember(memo);
    }

    pub(crate) fn forget(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.remember(Memo::default()));
    }

    /// Drops all but this tree, and every memo, and returns the tree's new id. It works in place, since it is needed
    /// when memory is short.
    pub(super) fn keep_only(&mut self, root: Id) -> Id {
        (self.node_index, self.leaf_index, self.large_populations) = Default::default();
        // For each node and each leaf: empty if it is garbage, and otherwise its id, first the old and then the new.
        let (nodes, leaves) = self.len();
        let mut ids = [nodes, leaves].map(|count| vec![Id::EMPTY; count]);
        let table = |id: Id| usize::from(id.is_leaf());
        ids[table(root)][root.number()] = root;
        // A node always comes after its children.
        for number in (1..nodes).rev() {
            if !ids[0][number].is_empty() {
                self.nodes[number].children.into_iter().for_each(|child| ids[table(child)][child.number()] = child);
            }
        }
        let mut count = 1;
        for id in ids[1].iter_mut().filter(|id| !id.is_empty()) {
            self.leaves.copy_within(id.number() * self.planes..(id.number() + 1) * self.planes, count * self.planes);
            (*id, count) = (Id(count as u32 | Id::LEAF), count + 1);
            self.leaf_index.add(hash_of_leaf(self.leaf(*id)), *id);
        }
        self.leaves.truncate(count * self.planes);
        self.leaves.shrink_to_fit();
        count = 1;
        for number in 1..nodes {
            if !ids[0][number].is_empty() {
                let children = self.nodes[number].children.map(|child| ids[table(child)][child.number()]);
                (self.nodes[count], ids[0][number]) = (Node::new(children), Id(count as u32));
                self.node_index.add(hash_of_node(children), Id(count as u32));
                count += 1;
            }
        }
        self.nodes.truncate(count);
        self.nodes.shrink_to_fit();
        ids[table(root)][root.number()]
    }

    /// The node with these children, which are all of one level.
    #[inline(always)]
    pub(crate) fn join(&mut self, children: Quad) -> Id {
        self.join_hashed(children, hash_of_node(children))
    }

    /// Pushes the [`Forest::join`] of each. The lookups wait for memory side by side, not one after another.
    pub(crate) fn join_all(&mut self, quads: &[Quad], nodes: &mut Vec<Id>) {
        let first = nodes.len();
        nodes.resize(first + quads.len(), Id::EMPTY);
        let (nodes, mut hashes) = (&mut nodes[first..], [0; 2 * LEAD]);
        // Each lookup goes through three stages, `LEAD` turns apart.
        for turn in 0..quads.len() + 2 * LEAD {
            let index = turn.wrapping_sub(2 * LEAD);
            if let Some(&quad) = quads.get(index)
                && self.nodes.get(nodes[index].number()).is_none_or(|guess| !is_same(guess.children, quad))
            {
                nodes[index] = self.join_hashed(quad, hashes[index % (2 * LEAD)]);
            }
            let index = turn.wrapping_sub(LEAD);
            if let Some(guess) = nodes.get_mut(index) {
                *guess = self.node_index.guess(hashes[index % (2 * LEAD)]);
                self.prefetch_node(*guess);
            }
            if let Some(&quad) = quads.get(turn) {
                hashes[turn % (2 * LEAD)] = hash_of_node(quad);
                self.node_index.prefetch(hashes[turn % (2 * LEAD)]);
            }
        }
    }

    /// As [`Forest::join_all`], for [`Forest::add_leaf`].
    pub(crate) fn add_leaves(&mut self, planes: &[LeafPlane], leaves: &mut Vec<Id>) {
        let mut hashes = [0; LEAD];
        for planes in planes.chunks(LEAD * self.planes) {
            let each = planes.chunks_exact(self.planes);
            for (hash, leaf) in hashes.iter_mut().zip(each.clone()) {
                *hash = hash_of_leaf(leaf);
                self.leaf_index.prefetch(*hash);
            }
            hashes[..each.len()].iter().for_each(|&hash| self.prefetch_leaf(self.leaf_index.guess(hash)));
            leaves.extend(each.zip(hashes).map(|(leaf, hash)| self.add_hashed_leaf(leaf, hash)));
        }
    }

    #[inline(always)]
    fn prefetch_node(&self, node: Id) {
        let words = self.nodes.as_ptr().wrapping_add(node.number()).cast::<u64>();
        // It may straddle two cache lines.
        [0, 2].into_iter().for_each(|word| memory::prefetch(words.wrapping_add(word)));
    }

    #[inline(always)]
    fn prefetch_leaf(&self, leaf: Id) {
        let words = self.leaves.as_ptr().wrapping_add(leaf.number() * self.planes).cast::<u32>();
        [0, LEAF_SIDE / 2, LEAF_SIDE - 1].into_iter().for_each(|row| memory::prefetch(words.wrapping_add(row)));
    }

    #[inline(always)]
    pub(crate) fn prefetch_children(&self, node: Id) {
        let children = self.children(node);
        if children.into_iter().fold(false, |any, child| any | child.is_leaf()) {
            children.into_iter().for_each(|leaf| self.prefetch_leaf(leaf));
        } else {
            children.into_iter().for_each(|node| self.prefetch_node(node));
        }
    }

    #[inline(always)]
    fn join_hashed(&mut self, children: Quad, hash: u64) -> Id {
        if is_same(children, Quad::default()) {
            return Id::EMPTY;
        }
        self.node_index.find(hash, |id| is_same(self.children(id), children)).unwrap_or_else(|| {
            let id = Id(self.nodes.len() as u32);
            memory::reserve(&mut self.nodes, 1, self.limit);
            self.nodes.push(Node::new(children));
            self.node_index.add(hash, id);
            id
        })
    }

    /// The leaf with these cells. Planes beyond the forest's own are ignored.
    #[inline]
    pub(crate) fn add_leaf(&mut self, leaf: &[LeafPlane]) -> Id {
        let leaf = &leaf[..self.planes];
        self.add_hashed_leaf(leaf, hash_of_leaf(leaf))
    }

    #[inline(always)]
    fn add_hashed_leaf(&mut self, leaf: &[LeafPlane], hash: u64) -> Id {
        if leaf.as_flattened().iter().fold(0, |all, row| all | row) == 0 {
            return Id::EMPTY;
        }
        self.leaf_index.find(hash, |id| self.leaf(id) == leaf).unwrap_or_else(|| {
            let id = Id(self.len().1 as u32 | Id::LEAF);
            memory::reserve(&mut self.leaves, leaf.len(), self.limit);
            self.leaves.extend_from_slice(leaf);
            self.leaf_index.add(hash, id);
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
        node.population(id, &self.large_populations).unwrap_or_else(|| {
            let count = node.children.iter().fold(0, |sum: u64, &child| sum.saturating_add(self.population(child)));
            node.note_population(count, id, &self.large_populations);
            count
        })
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
