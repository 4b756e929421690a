//! A copy of a document's present, for a job to work on.

use lifescope_core::engine::{BlendMode, Cells, LimitError};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::Point;
use lifescope_core::notes::Notes;
use lifescope_core::rule::Edges;
use lifescope_core::task;
use serde::{Deserialize, Serialize};

use super::{Document, EditError, PasteMode, Revision, Selection, Stamp};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DocumentCopy {
    pub pattern: Pattern,
    pub selection: Option<Selection>,
    pub revision: Revision,
}

impl DocumentCopy {
    /// What is selected, as a pattern on an endless plane, where triangles may lie one cell along; or with no
    /// selection, the world.
    pub fn selected_or_all(&self) -> Result<Pattern, LimitError> {
        let world = self.pattern.clone();
        let Some(selection) = &self.selection else { return Ok(world) };
        let cells = task::finish(selection.cells_of(&world.cells)?.compacted()).moved(world.rule.shift_onto_plane())?;
        let all = &world.description.notes;
        let inside = selection.annotations_of(all, world.generation, &world.cells);
        let annotations = Vec::from_iter(inside.into_iter().map(|index| all.annotations[index].clone()));
        let mut description = PatternDescription::default();
        if !annotations.is_empty() {
            description.notes = Notes { generation: all.generation, annotations, ..Notes::default() }.into();
            description.shift_notes(world.rule.shift_onto_plane());
        }
        Ok(Pattern { cells, rule: world.rule.with_edges(Edges::NONE), description, ..world })
    }

    /// What placing a stamp would keep of the world, and what it would add.
    pub fn beside_stamp(&self, stamp: &Stamp, centre: Point, mode: PasteMode) -> Result<(Pattern, Cells), EditError> {
        let mut world = self.pattern.clone();
        let stamp = stamp.at_generation(&world.rule, world.generation);
        let mut piece = stamp.brush(&world.rule, centre)?;
        match mode {
            PasteMode::Or => {}
            PasteMode::Copy => world.cells.paint(&Cells::filled(stamp.area(&world.rule, centre))?, BlendMode::Erase)?,
            PasteMode::Xor => {
                world.cells.paint(&piece, BlendMode::Erase)?;
                piece.paint(&self.pattern.cells, BlendMode::Erase)?;
            }
        }
        Ok((world, piece))
    }

    /// The rest of the world, and the selected cells once they have been moved.
    pub fn beside_selection(&self, offset: Point) -> Result<(Pattern, Cells), EditError> {
        let (inside, cells) = self.selection.as_ref().ok_or(EditError::NothingSelected)?.split(&self.pattern.cells)?;
        Ok((Pattern { cells, ..self.pattern.clone() }, inside.moved(self.pattern.rule.nearest_move(offset))?))
    }
}

impl Document {
    /// This ends any stroke.
    pub fn copy(&mut self) -> DocumentCopy {
        DocumentCopy { pattern: self.pattern(), selection: self.selection.clone(), revision: self.revision }
    }
}
