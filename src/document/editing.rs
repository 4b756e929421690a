//! Changes to the whole world.

use super::timeline::Timeline;
use super::{Document, Lineage, PasteMode, Stamp};
use crate::count::grouped;
use crate::engine::{Blend, Cells, LimitError, Population};
use crate::format::{Description, Pattern};
use crate::geometry::Point;
use crate::rule::Edges;
use crate::task;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error("nothing is selected")]
    NothingSelected,
    #[error("that area is open, or more than {} cells across; enclose it to fill it", grouped(.0))]
    OpenArea(i128),
    #[error("a random fill can be at most {0} x {0} cells")]
    SoupTooLarge(u32),
    #[error("this run goes back no further than generation {}", grouped(.0))]
    BeforeTheStart(u128),
}

impl Document {
    /// Changes the cells as one step of undo, and returns how many fell outside the edges.
    pub(super) fn edit(
        &mut self,
        what: &'static str,
        change: impl FnOnce(&mut Cells) -> Result<(), EditError>,
    ) -> Result<Population, EditError> {
        self.cancel_jump();
        let before = self.snapshot();
        let mut cells = before.cells.converted(before.rule.states(), before.rule.states());
        cells.forest_mut().limit = self.limits.memory / 2;
        change(&mut cells)?;
        let edges = before.rule.edges();
        let outside = if edges == Edges::NONE { 0.into() } else { cells.crop(edges.area())? };
        self.remember_before(what);
        self.branch(task::finish(cells.compacted()), before.rule.clone());
        Ok(outside)
    }

    /// Becomes another world. Cells outside its edges are left out.
    pub(crate) fn replace(&mut self, what: &'static str, pattern: Pattern) -> Result<(), LimitError> {
        self.restart(what, pattern).map(|()| self.lineage = Lineage::new())
    }

    pub(super) fn restart(&mut self, what: &'static str, mut pattern: Pattern) -> Result<(), LimitError> {
        pattern.crop_to_edges()?;
        self.remember_before(what);
        let start = self.tally.snapshot(pattern.cells, pattern.rule, pattern.generation);
        (self.timeline, self.description, self.selection) = (Timeline::new(start.clone()), pattern.description, None);
        self.log.forget_from(0);
        self.show(start);
        self.trim_history();
        Ok(())
    }

    /// Puts a stamp down with its middle at `centre`, and returns how many of its cells fell outside the edges.
    pub(crate) fn place(&mut self, stamp: &Stamp, centre: Point, mode: PasteMode) -> Result<Population, EditError> {
        let brush = stamp.cells().converted(stamp.rule().states(), self.rule().states()).moved(centre)?;
        self.edit("placing", |cells| {
            match mode {
                PasteMode::Or => cells.paint(&brush, Blend::Over)?,
                PasteMode::Xor => toggle(cells, &brush)?,
                PasteMode::Copy => {
                    cells.paint(&Cells::filled(stamp.area().moved(centre))?, Blend::Erase)?;
                    cells.paint(&brush, Blend::Over)?;
                }
            }
            Ok(())
        })
    }

    pub(crate) fn describe(&mut self, description: Description) {
        const DESCRIBING: &str = "the description";
        if description != self.description {
            // A run of typing is one step.
            if self.undoable() != (Some(DESCRIBING), None) {
                self.remember_before(DESCRIBING);
            }
            self.description = description;
            self.revision += 1;
        }
    }
}

/// Where the brush has a cell, an empty place takes it and a taken one is emptied.
pub(super) fn toggle(cells: &mut Cells, brush: &Cells) -> Result<(), LimitError> {
    let mut shared = cells.clone();
    shared.keep_under(brush)?;
    cells.paint(brush, Blend::Over)?;
    cells.paint(&shared, Blend::Erase)
}
