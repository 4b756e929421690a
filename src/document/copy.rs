//! A world at one moment, for work that goes on away from its document.

use super::{Document, Revision, Selection};
use crate::engine::LimitError;
use crate::format::Pattern;
use crate::rule::Edges;
use crate::task;

#[derive(Clone, Debug)]
pub(crate) struct WorldCopy {
    pub pattern: Pattern,
    pub selection: Option<Selection>,
    pub revision: Revision,
}

impl WorldCopy {
    /// What is selected, as a pattern on an endless plane; or with no selection, the world.
    pub(crate) fn selected_or_all(&self) -> Result<Pattern, LimitError> {
        let world = self.pattern.clone();
        let Some(selection) = &self.selection else { return Ok(world) };
        let cells = task::finish(selection.cells_of(&world.cells)?.compacted());
        Ok(Pattern { cells, rule: world.rule.with_edges(Edges::NONE), description: Default::default(), ..world })
    }
}

impl Document {
    /// This ends any stroke.
    pub(crate) fn copy(&mut self) -> WorldCopy {
        WorldCopy { pattern: self.pattern(), selection: self.selection.clone(), revision: self.revision }
    }
}
