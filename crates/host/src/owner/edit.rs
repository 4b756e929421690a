//! Makes one edit.

use lifescope_core::engine::{LimitError, Population};
use lifescope_world::document::{Document, DrawnShape, EditError, EditKind, Selection};

use super::command::{DocumentEdit, SelectionRequest};
use super::report::ReportedChange;
use super::stamp::StampCache;

/// Gives what to report if any cell has changed. Selecting, describing and notes change none.
pub(super) fn make_edit(
    edit: DocumentEdit,
    document: &mut Document,
    stamps: &mut StampCache,
) -> Result<Option<ReportedChange>, EditError> {
    let all_inside = ReportedChange::Edited { outside: Population::default() };
    let change = match edit {
        DocumentEdit::Draw { shape, from, to, brush } => {
            document.draw(shape, from, to, brush)?;
            all_inside
        }
        DocumentEdit::DrawOn { from, to, brush } => {
            let had_begun = document.has_stroke_begun();
            document.draw_on(DrawnShape::Line, from, to, brush)?;
            if had_begun { ReportedChange::StrokeWentOn } else { all_inside }
        }
        DocumentEdit::Flood { cell, state } => {
            document.flood(cell, state)?;
            all_inside
        }
        DocumentEdit::Place { stamp, centre, mode } => {
            let stamp = stamps.get(&stamp, document.rule())?;
            ReportedChange::Placed { outside: document.place(stamp, centre, mode)? }
        }
        DocumentEdit::ChangeSelected(edit) => ReportedChange::Edited { outside: document.edit_selection(edit)? },
        DocumentEdit::ReplaceSelected(cells) => ReportedChange::Edited { outside: document.replace_selected(cells)? },
        DocumentEdit::StartOver(cells) => {
            document.start_over(cells)?;
            all_inside
        }
        DocumentEdit::Restart(pattern) => {
            document.restart(EditKind::Script, *pattern)?;
            all_inside
        }
        DocumentEdit::Adopt(pattern) => {
            document.adopt(*pattern)?;
            all_inside
        }
        DocumentEdit::AdoptRun(pattern) => {
            document.adopt_run(*pattern);
            all_inside
        }
        DocumentEdit::Erase(part) => {
            document.erase(&part)?;
            all_inside
        }
        DocumentEdit::Select(selecting) => {
            select(document, selecting)?;
            return Ok(None);
        }
        DocumentEdit::Describe(description) => {
            document.describe(description);
            return Ok(None);
        }
        DocumentEdit::EditNotes(edit) => {
            document.edit_notes(*edit)?;
            return Ok(None);
        }
    };
    Ok(Some(change))
}

fn select(document: &mut Document, selecting: SelectionRequest) -> Result<(), LimitError> {
    match selecting {
        SelectionRequest::Nothing => document.select(None),
        SelectionRequest::All => document.select_all()?,
        SelectionRequest::Rectangle(area) => document.select(Some(Selection::rectangle(area)?)),
        SelectionRequest::Lasso(path, shift) => document.select(Selection::lasso(&path, shift)?),
        SelectionRequest::ObjectAt(cell) => document.select_object(cell)?,
    }
    Ok(())
}
