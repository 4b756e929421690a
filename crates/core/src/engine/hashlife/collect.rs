//! Collects garbage by copying what is worth keeping to a new forest. The old one can be viewed all the while.

use crate::engine::cells::{Forest, MemoisedFuture, NodeId};
use crate::engine::{Cells, LimitError};
use crate::task::YieldTimer;

pub(super) struct SurvivingNodes {
    pub cells: Cells,
    /// Whether there was room for the work of the interrupted step. If not, that step can never finish.
    pub has_unfinished_work: bool,
}

/// Keeps the world, then `in_use` with their futures, then as many other futures as fit well within `room` bytes.
pub(super) async fn collect(cells: Cells, in_use: Vec<NodeId>, room: usize) -> Result<SurvivingNodes, LimitError> {
    let old = cells.forest();
    let (root, level) = cells.root();
    let (nodes, leaves) = old.len();
    let mut copier = CopyingCollector {
        old,
        new: Forest::with_form(old.form(), room),
        copies: [nodes, leaves].map(|count| vec![NodeId::EMPTY; count]),
        originals: Vec::new(),
        waiting: Vec::new(),
        pace: YieldTimer::default(),
    };
    let root = copier.copy(root).await?;
    let mut has_unfinished_work = true;
    for node in in_use.into_iter().filter(|node| !node.is_empty()) {
        has_unfinished_work = has_unfinished_work && copier.copy_with_future(node).await.is_ok();
    }
    let mut next = 0;
    while let Some(&node) = copier.originals.get(next).filter(|_| copier.new.bytes() < room / 4 * 3) {
        next += 1;
        if copier.copy_with_future(node).await.is_err() {
            break;
        }
    }
    copier.new.limit = old.limit;
    Ok(SurvivingNodes { cells: Cells::from_root(copier.new, root, level)?, has_unfinished_work })
}

struct CopyingCollector<'a> {
    old: &'a Forest,
    new: Forest,
    /// For each old node and each old leaf; empty until it is copied.
    copies: [Vec<NodeId>; 2],
    /// The old nodes that have been copied.
    originals: Vec<NodeId>,
    waiting: Vec<NodeId>,
    pace: YieldTimer,
}

impl CopyingCollector<'_> {
    fn copy_of(&self, id: NodeId) -> NodeId {
        self.copies[usize::from(id.is_leaf())][id.number()]
    }

    fn is_missing(&self, id: NodeId) -> bool {
        !id.is_empty() && self.copy_of(id).is_empty()
    }

    async fn copy(&mut self, root: NodeId) -> Result<NodeId, LimitError> {
        self.waiting.clear();
        if self.is_missing(root) {
            self.waiting.push(root);
        }
        while let Some(&id) = self.waiting.last() {
            let copy = if id.is_leaf() {
                self.new.add_leaf_of_words(self.old.words_of_leaf(id))
            } else if let Some(child) = self.old.children(id).into_iter().find(|&child| self.is_missing(child)) {
                self.waiting.push(child);
                continue;
            } else {
                self.originals.push(id);
                let node = self.new.join(self.old.children(id).map(|child| self.copy_of(child)));
                self.new.copy_drifts(node, self.old, id);
                node
            };
            self.copies[usize::from(id.is_leaf())][id.number()] = copy;
            self.waiting.pop();
            self.new.check_room()?;
            self.pace.spend(200).await;
        }
        Ok(self.copy_of(root))
    }

    async fn copy_with_future(&mut self, node: NodeId) -> Result<(), LimitError> {
        let MemoisedFuture { middle, step } = self.old.memo(node);
        let node = self.copy(node).await?;
        let middle = self.copy(middle).await?;
        self.new.remember(node, MemoisedFuture { middle, step });
        self.pace.spend(100).await;
        Ok(())
    }
}
