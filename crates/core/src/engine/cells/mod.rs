//! A set of cells with their states, as a quadtree: what a file holds, what HashLife steps, and what edits are made of.
//!
//! Work on a tree costs what its distinct parts cost, however large an area they cover.

mod bucket;
mod canvas;
mod combine;
mod forest;
mod index;
pub mod leaf;
mod measure;
mod mirror;
mod node;
mod pen;
mod primitives;
mod raw_items;
mod rows;
mod serialise;
mod shared;
mod shared_index;
mod shared_table;
#[cfg_attr(target_arch = "x86_64", path = "tags_sse2.rs")]
mod tags;
#[cfg(test)]
mod tests;
mod transform;
mod walk;

use std::sync::Arc;

pub use canvas::LeafCanvas;
pub use combine::BlendMode;
pub(crate) use forest::{Forest, quad_at};
pub(crate) use leaf::{BYTE_LEAF_SIDE, ByteLeaf, LEAF_LEVEL, LEAF_SIDE, LeafForm, LeafLine, LeafPlane};
pub use mirror::Mirror;
pub(crate) use node::{ChildIds, MemoisedFuture, NodeId};
pub(crate) use pen::RowWriter;
pub(super) use shared::{SharedForest, SpareCapacity};
pub(crate) use walk::CellRun;

use self::serialise::PackedTree;
use super::{LimitError, memory};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::task;

/// Where the four quarters of every tree meet. It is the macrocell format's, so such a file is read as it stands.
pub(crate) const ORIGIN: Point = Point::new(0, 1);

/// A root is never a leaf.
const LOWEST_ROOT: u32 = LEAF_LEVEL + 1;
/// The first level to cover every coordinate.
const HIGHEST_ROOT: u32 = COORDINATE_LIMIT.ilog2() + 2;
const LEAST_NODES_OF_STREAMS: usize = 1 << 14;
const LEAST_NODES_FOR_EACH_LEAF_OF_STREAMS: usize = 6;

/// Cloning is cheap: the forest is copied only when a shared one is changed.
#[derive(Clone)]
pub struct Cells(CellsForm);

#[derive(Clone)]
enum CellsForm {
    Built(Tree),
    /// A large tree that has come in a message. A page passes most of these on without looking into them.
    Packed(Arc<PackedTree>),
}

#[derive(Clone)]
struct Tree {
    forest: Arc<Forest>,
    root: NodeId,
    /// The root is `2^level` cells a side, and no smaller one would do.
    level: u32,
}

impl From<Tree> for Cells {
    fn from(tree: Tree) -> Self {
        Self(CellsForm::Built(tree))
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::empty(1)
    }
}

impl Cells {
    pub fn empty(planes: usize) -> Self {
        Self::empty_in(Forest::new(planes, memory::DEFAULT_LIMIT))
    }

    pub(super) fn empty_in(forest: Forest) -> Self {
        Tree { forest: Arc::new(forest), root: NodeId::EMPTY, level: LOWEST_ROOT }.into()
    }

    /// `root` is a node of `level`, centred on the origin.
    pub(crate) fn from_root(forest: Forest, root: NodeId, level: u32) -> Result<Self, LimitError> {
        let mut cells = Self::empty_in(forest);
        cells.set_root(root, level)?;
        Ok(cells)
    }

    /// All in state 1.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self, LimitError> {
        Self::from_states(1, points.into_iter().map(|point| (point, 1)))
    }

    pub fn from_states(planes: usize, cells: impl IntoIterator<Item = (Point, u8)>) -> Result<Self, LimitError> {
        let mut canvas = LeafCanvas::new(planes, memory::DEFAULT_LIMIT);
        cells.into_iter().try_for_each(|(point, state)| canvas.set(point, state))?;
        task::finish(canvas.into_cells())
    }

    fn tree(&self) -> &Tree {
        match &self.0 {
            CellsForm::Built(tree) => tree,
            CellsForm::Packed(packed) => packed.built().tree(),
        }
    }

    fn tree_mut(&mut self) -> &mut Tree {
        if let CellsForm::Packed(packed) = &self.0 {
            *self = packed.built().clone();
        }
        let CellsForm::Built(tree) = &mut self.0 else { unreachable!("it has just been built") };
        tree
    }

    fn packed(&self) -> Option<&PackedTree> {
        match &self.0 {
            CellsForm::Built(_) => None,
            CellsForm::Packed(packed) => Some(packed),
        }
    }

    pub fn forest(&self) -> &Forest {
        &self.tree().forest
    }

    pub fn forest_mut(&mut self) -> &mut Forest {
        Arc::make_mut(&mut self.tree_mut().forest)
    }

    /// With its level.
    pub(crate) fn root(&self) -> (NodeId, u32) {
        (self.root_id(), self.level())
    }

    fn root_id(&self) -> NodeId {
        self.tree().root
    }

    fn level(&self) -> u32 {
        self.tree().level
    }

    /// On an error the cells stay as they were.
    pub(crate) fn set_root(&mut self, mut root: NodeId, mut level: u32) -> Result<(), LimitError> {
        while level > LOWEST_ROOT {
            let grid = self.forest().grid(self.forest().children(root));
            let middle = quad_at(&grid, 1, 1);
            let count = |ids: &[NodeId]| ids.iter().filter(|id| !id.is_empty()).count();
            if count(grid.as_flattened()) > count(&middle) {
                break;
            }
            root = self.forest_mut().join(middle);
            level -= 1;
        }
        let new = Self::from(Tree { forest: self.tree().forest.clone(), root, level });
        let is_within_limit = |area: Rect| area.corner().is_within_limit() && area.last().is_within_limit();
        if level > HIGHEST_ROOT || level >= HIGHEST_ROOT - 1 && !new.bounds().is_none_or(is_within_limit) {
            return Err(LimitError::TooFar);
        }
        *self = new;
        Ok(())
    }

    /// Frees whatever else the forest holds: what earlier edits left, and what HashLife has learnt.
    pub fn collect_garbage(&mut self) {
        let root = self.root_id();
        self.tree_mut().root = self.forest_mut().keep_only(root);
    }

    /// The root, padded out to a level that is at least its own.
    pub(crate) fn root_at(&mut self, level: u32) -> NodeId {
        (self.level()..level).fold(self.root_id(), |root, _| self.forest_mut().padded(root))
    }

    pub fn planes(&self) -> usize {
        self.forest().planes()
    }

    pub fn is_empty(&self) -> bool {
        self.packed().is_none() && self.root_id().is_empty()
    }

    /// Whether the forest is large and has few kinds of leaf, as when a great construction is made of gliders.
    pub(super) fn is_made_of_streams(&self) -> bool {
        let (nodes, leaves) = self.forest().len();
        nodes >= LEAST_NODES_OF_STREAMS && nodes >= LEAST_NODES_FOR_EACH_LEAF_OF_STREAMS * leaves
    }

    /// The square that the root covers.
    pub fn extent(&self) -> Rect {
        Rect::centred(1 << self.level(), 1 << self.level()).moved(ORIGIN)
    }

    pub fn state(&self, cell: Point) -> u8 {
        if !self.extent().contains(cell) {
            return 0;
        }
        let Point { x, y } = cell - self.extent().corner();
        let quarter = |level: u32| (2 * (y >> level & 1) + (x >> level & 1)) as usize;
        let id = (LEAF_LEVEL..self.level())
            .rev()
            .fold(self.root_id(), |id, level| self.forest().children(id)[quarter(level)]);
        leaf::state(self.forest().leaf(id), x as usize % LEAF_SIDE, y as usize % LEAF_SIDE)
    }
}

/// Where a node's child lies in it, in units of the child's side.
pub(crate) fn quarter_offset(quarter: usize) -> Point {
    Point::new(quarter as i128 % 2, quarter as i128 / 2)
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} cells in {:?}", self.population(), self.bounds())
    }
}
