//! Choosing a selection, and what can be done to it.

use lifescope_core::engine::{BlendMode, Cells, LimitError, Population};
use lifescope_core::geometry::Point;
use lifescope_core::notes::Annotation;
use lifescope_core::rule::Edges;
use lifescope_core::soup::Soup;
use serde::{Deserialize, Serialize};

use super::annotating::turned;
use super::editing::toggle;
use super::stamp::advanced;
use super::{Document, EditError, EditKind, LARGEST_SOUP, Selection, TurnOrFlip, flood};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SelectionEdit {
    /// Among triangles or Margolus blocks, an odd move is made one longer.
    Move(Point),
    Turn(TurnOrFlip),
    /// By a generation, while the rest of the world holds still.
    AdvanceInside,
    AdvanceOutside,
    Invert,
    Fill(Soup),
    ClearInside,
    ClearOutside,
}

impl Document {
    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
    }

    pub fn select_all(&mut self) -> Result<(), LimitError> {
        self.selection = self.universe.bounds().map(Selection::rectangle).transpose()?;
        Ok(())
    }

    /// Selects the object at or beside a cell, or else nothing.
    pub fn select_object(&mut self, cell: Point) -> Result<(), LimitError> {
        self.selection = Selection::of_mask(flood::object(&self.universe, cell)?);
        Ok(())
    }

    /// Returns how many cells fell outside the edges.
    pub fn edit_selection(&mut self, edit: SelectionEdit) -> Result<Population, EditError> {
        let selection = self.selection.clone().ok_or(EditError::NothingSelected)?;
        let mask = selection.mask();
        let bounds = selection.bounds();
        let rule = self.rule().clone();
        match edit {
            SelectionEdit::Move(offset) => {
                let offset = rule.nearest_move(offset);
                let move_note = |annotation: &Annotation| Ok(annotation.with_points(|point| point.moved(offset)));
                self.carry(
                    EditKind::Move,
                    &selection,
                    selection.moved(offset)?,
                    |cells| Ok(cells.moved(offset)?),
                    move_note,
                )
            }
            SelectionEdit::Turn(turn) => {
                let placement = selection.placement(&rule, self.universe.generation());
                let turn_cells = |cells: &Cells| Ok(turn.apply_to_states(cells, placement, &rule)?.0);
                let turn_marks = |cells: &Cells| Ok(turn.apply(cells, placement, &rule)?.0);
                let turn_note = |annotation: &Annotation| turned(annotation, turn_marks);
                self.carry(EditKind::Turn, &selection, selection.turned(turn, placement, &rule)?, turn_cells, turn_note)
            }
            SelectionEdit::AdvanceInside if rule.needs_edges() => Err(EditError::NeedsEdges),
            SelectionEdit::AdvanceInside => {
                let shift = rule.shift_onto_plane();
                let inside = selection.cells_of(&self.snapshot().cells)?.moved(shift)?;
                let later =
                    advanced(&inside, rule.with_edges(Edges::NONE), self.universe.generation())?.moved(-shift)?;
                self.carry(EditKind::Advancing, &selection, selection.taking_in(&later)?, |_| Ok(later), leave_note)
            }
            SelectionEdit::AdvanceOutside => {
                let (inside, rest) = selection.split(&self.snapshot().cells)?;
                let later = advanced(&rest, rule, self.universe.generation())?;
                let annotations = self.annotations_of(&selection);
                self.put_down(EditKind::Advancing, selection.holding(&inside, annotations, &later)?, &inside, &later)
            }
            SelectionEdit::Invert => {
                self.edit(EditKind::Inverting, |cells| Ok(toggle(cells, mask)?))?;
                Ok(0.into())
            }
            SelectionEdit::Fill(_) if bounds.width.max(bounds.height) > i128::from(LARGEST_SOUP) => {
                Err(EditError::SoupTooLarge(LARGEST_SOUP))
            }
            SelectionEdit::Fill(soup) => {
                let mut filling = soup.cells_in(bounds, rule.states())?;
                filling.keep_under(mask)?;
                self.edit(EditKind::RandomFill, |cells| {
                    cells.paint(mask, BlendMode::Erase)?;
                    Ok(cells.paint(&filling, BlendMode::Over)?)
                })?;
                Ok(0.into())
            }
            SelectionEdit::ClearInside => {
                self.erase(&selection)?;
                Ok(0.into())
            }
            SelectionEdit::ClearOutside => self.edit(EditKind::Clearing, |cells| Ok(cells.keep_under(mask)?)),
        }
    }

    /// Removes just the cells and annotations that a copy of `part` holds. It is a selection of the world as it is now.
    pub fn erase(&mut self, part: &Selection) -> Result<(), EditError> {
        let annotations = self.annotations_of(part);
        self.transaction(EditKind::Clearing, |document| {
            document.edit(EditKind::Clearing, |cells| Ok(part.remove_from(cells)?))?;
            document.change_annotations(EditKind::Clearing, &annotations, |_| Ok(None))
        })?;
        // Its cells may have been wholly hidden among others, so that the world has not changed.
        self.selection = self.selection.take().map(Selection::set_down);
        Ok(())
    }

    /// Puts other cells in the place of the selected ones, and selects those.
    pub fn replace_selected(&mut self, cells: Cells) -> Result<Population, EditError> {
        let selection = self.selection.clone().ok_or(EditError::NothingSelected)?;
        let to = Selection::rectangle(cells.bounds().unwrap_or(selection.bounds()))?;
        let offset = to.bounds().centre() - selection.bounds().centre();
        let move_note = |annotation: &Annotation| Ok(annotation.with_points(|point| point.moved(offset)));
        self.carry(EditKind::Move, &selection, to, |_| Ok(cells), move_note)
    }

    fn annotations_of(&mut self, selection: &Selection) -> Vec<usize> {
        let present = self.snapshot();
        selection.annotations_of(&self.description.notes, present.generation, &present.cells)
    }

    /// Lifts the selected cells and annotations, changes them, and puts them down as `to`.
    fn carry(
        &mut self,
        kind: EditKind,
        from: &Selection,
        to: Selection,
        change: impl FnOnce(&Cells) -> Result<Cells, EditError>,
        change_note: impl Fn(&Annotation) -> Result<Annotation, EditError>,
    ) -> Result<Population, EditError> {
        let (inside, rest) = from.split(&self.snapshot().cells)?;
        let inside = change(&inside)?;
        let annotations = self.annotations_of(from);
        self.transaction(kind, |document| {
            document.change_annotations(kind, &annotations, |annotation| change_note(annotation).map(Some))?;
            document.put_down(kind, to.holding(&inside, annotations, &rest)?, &inside, &rest)
        })
    }

    /// `selection` holds the cells `inside`.
    fn put_down(
        &mut self,
        kind: EditKind,
        selection: Selection,
        inside: &Cells,
        rest: &Cells,
    ) -> Result<Population, EditError> {
        let limit = self.settings.memory / 2;
        let outside = self.edit(kind, |cells| {
            *cells = rest.clone();
            cells.forest_mut().limit = limit;
            Ok(cells.paint(inside, BlendMode::Over)?)
        })?;
        self.selection = Some(selection);
        Ok(outside)
    }
}

fn leave_note(annotation: &Annotation) -> Result<Annotation, EditError> {
    Ok(annotation.clone())
}
