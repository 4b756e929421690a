//! Choosing a selection, and what can be done to it.

use super::editing::toggle;
use super::{Document, EditError, EditKind, LARGEST_SOUP, Selection, Soup, Turn, flood};
use crate::engine::{Blend, Cells, LimitError, Population};
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SelectionEdit {
    Move(Point),
    Turn(Turn),
    Invert,
    Fill(Soup),
    ClearInside,
    ClearOutside,
}

impl Document {
    pub(crate) fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub(crate) fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
    }

    pub(crate) fn select_all(&mut self) -> Result<(), LimitError> {
        self.selection = self.universe.bounds().map(Selection::rectangle).transpose()?;
        Ok(())
    }

    /// Selects the object at or beside a cell, or else nothing.
    pub(crate) fn select_object(&mut self, cell: Point) -> Result<(), LimitError> {
        self.selection = Selection::of_mask(flood::object(&self.universe, cell)?);
        Ok(())
    }

    /// Returns how many cells fell outside the edges.
    pub(crate) fn edit_selection(&mut self, edit: SelectionEdit) -> Result<Population, EditError> {
        let selection = self.selection.clone().ok_or(EditError::NothingSelected)?;
        let (mask, bounds, lattice) = (selection.mask(), selection.bounds(), self.rule().lattice());
        match edit {
            SelectionEdit::Move(offset) => {
                self.carry(EditKind::Move, &selection, selection.moved(offset)?, |cells| Ok(cells.moved(offset)?))
            }
            SelectionEdit::Turn(turn) => {
                self.carry(EditKind::Turn, &selection, selection.turned(turn, lattice)?, |cells| {
                    Ok(turn.apply(cells, (bounds, selection.pivot), lattice)?.0)
                })
            }
            SelectionEdit::Invert => self.edit(EditKind::Inverting, |cells| Ok(toggle(cells, mask)?)).map(|_| 0.into()),
            SelectionEdit::Fill(_) if bounds.width.max(bounds.height) > i128::from(LARGEST_SOUP) => {
                Err(EditError::SoupTooLarge(LARGEST_SOUP))
            }
            SelectionEdit::Fill(soup) => {
                let mut noise = soup.cells_in(bounds, self.rule().states())?;
                noise.keep_under(mask)?;
                let fill =
                    |cells: &mut Cells| cells.paint(mask, Blend::Erase).and_then(|()| cells.paint(&noise, Blend::Over));
                self.edit(EditKind::RandomFill, |cells| Ok(fill(cells)?)).map(|_| 0.into())
            }
            SelectionEdit::ClearInside => self.edit(EditKind::Clearing, |cells| Ok(cells.paint(mask, Blend::Erase)?)),
            SelectionEdit::ClearOutside => self.edit(EditKind::Clearing, |cells| Ok(cells.keep_under(mask)?)),
        }
    }

    /// Lifts the selected cells, changes them, and puts them down as `to`.
    fn carry(
        &mut self,
        kind: EditKind,
        from: &Selection,
        mut to: Selection,
        change: impl FnOnce(&Cells) -> Result<Cells, EditError>,
    ) -> Result<Population, EditError> {
        let outside = self.edit(kind, |cells| {
            let (inside, rest) = from.split(cells)?;
            let carried = change(&inside)?;
            *cells = rest.clone();
            cells.paint(&carried, Blend::Over)?;
            to.lifted = Some((carried, rest));
            Ok(())
        })?;
        self.selection = Some(to);
        Ok(outside)
    }
}
