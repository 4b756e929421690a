//! The tools, the stamp and the selection.

use super::world::any_soup;
use super::{Applied, State};
use crate::app::action::{FileAction, HandAction, WorldAction};
use crate::app::hand::{Gesture, GestureKind, Tool};
use crate::app::keeper::new_id;
use crate::app::notice::Notice;
use crate::count::counted;
use crate::document::{Brush, EditError, Selection, SelectionEdit, Shape, Stamp};
use crate::engine::Population;
use crate::format::Pattern;
use crate::geometry::{Point, Rect};
use crate::rule::Edges;
use crate::store::ShelfItem;

const LONGEST_LASSO: usize = 20_000;

impl State<'_> {
    pub(super) fn on_hand(&mut self, action: &HandAction) -> Applied {
        match *action {
            HandAction::ChooseTool(tool) => {
                (self.hand.tool, self.hand.stamp, self.hand.gesture) = (tool, None, None);
                if !matches!(tool, Tool::Select | Tool::Lasso | Tool::Pan) {
                    self.session.document.select(None);
                }
            }
            HandAction::ChooseState(state) => self.hand.brush.state = state,
            HandAction::ChooseSymmetry(symmetry) => {
                self.hand.brush = Brush { symmetry, centre: self.view.middle_cell(), ..self.hand.brush };
            }
            HandAction::ChoosePasteMode(mode) => self.hand.paste_mode = mode,
            HandAction::Press(cell) => self.press(cell)?,
            HandAction::DragTo(cell) => self.drag_to(cell)?,
            HandAction::Release => self.release()?,
            HandAction::SelectObject(cell) => {
                self.hand.gesture = None;
                self.session.document.select_object(cell)?;
            }
            HandAction::SelectAll => {
                (self.hand.tool, self.hand.stamp) = (Tool::Select, None);
                self.session.document.select_all()?;
            }
            HandAction::Edit(edit) => self.edit_selection(edit)?,
            HandAction::FillSelection => self.edit_selection(SelectionEdit::Fill(any_soup(35)))?,
            HandAction::Duplicate => {
                let pattern = self.selected()?;
                self.pick_up(pattern)?;
            }
            HandAction::PickUp(ref pattern) => self.pick_up((**pattern).clone())?,
            HandAction::Turn(turn) => match &mut self.hand.stamp {
                Some(stamp) => stamp.turn(turn)?,
                None => self.edit_selection(SelectionEdit::Turn(turn))?,
            },
            HandAction::OpenStamp => {
                if let Some(stamp) = self.hand.stamp.take() {
                    self.on_file(&FileAction::OpenPattern(Box::new(stamp.original().clone())))?;
                }
            }
            HandAction::Shelve => self.shelve()?,
            HandAction::Unshelve(ref id) => {
                let item = self
                    .keeper
                    .store
                    .shelf()
                    .iter()
                    .find(|(known, _)| known == id)
                    .map(|(_, item)| item.pattern().clone());
                self.keeper.store.unshelve(id);
                let notice = |pattern| {
                    Notice::done("Taken off the shelf.").offering("Pick up", HandAction::PickUp(Box::new(pattern)))
                };
                self.notices.current = item.map(notice);
            }
        }
        Ok(())
    }

    fn selected(&mut self) -> Result<Pattern, EditError> {
        self.session.document.selection().ok_or(EditError::NothingSelected)?;
        Ok(self.session.document.selected_or_all()?)
    }

    fn shelve(&mut self) -> Applied {
        let mut pattern = self.selected()?;
        let known = pattern.cells.bounds().and_then(|bounds| {
            let cell = pattern.states().next()?.0;
            crate::analysis::object_at(&pattern.to_universe().ok()?, cell)
                .filter(|object| object.bounds == bounds)?
                .identity
                .name
        });
        let name = known.map_or_else(|| counted(pattern.cells.population(), "cell"), str::to_owned);
        (pattern.description.name, pattern.generation) = (Some(name), pattern.generation % 2);
        match ShelfItem::new(pattern) {
            Ok(item) => {
                self.keeper.store.shelve(new_id(), item);
                self.tell("Saved to your shelf, under Patterns.");
            }
            Err(error) => self.notices.warn(error),
        }
        Ok(())
    }

    pub(super) fn pick_up(&mut self, pattern: Pattern) -> Applied {
        (self.hand.stamp, self.hand.gesture) = (Some(Stamp::new(pattern)?), None);
        self.edit().select(None);
        self.offer_the_stamps_rule();
        Ok(())
    }

    fn offer_the_stamps_rule(&mut self) {
        let world = self.session.document.rule();
        if let Some(rule) =
            self.hand.stamp.as_ref().map(|stamp| stamp.rule().with_edges(world.edges())).filter(|rule| rule != world)
        {
            let name = rule.name().map_or_else(|| rule.with_edges(Edges::NONE).to_string(), str::to_owned);
            let notice = Notice::done(format!("This pattern is made for another rule: {name:.40}."));
            self.notices.tell(notice.offering("Switch", WorldAction::SetRule(rule)));
        }
    }

    pub(super) fn edit_selection(&mut self, edit: SelectionEdit) -> Applied {
        let outside = self.edit().edit_selection(edit)?;
        self.warn_of_cells_outside(outside);
        Ok(())
    }

    fn warn_of_cells_outside(&mut self, outside: Population) {
        if outside != 0 {
            self.notices.warn(format!("{} fell outside the edges", counted(outside, "cell")));
        }
    }

    fn press(&mut self, cell: Point) -> Applied {
        if self.tour.is_guessing() {
            self.tour.guess = &self.tour.guess ^ &[cell].into();
            return Ok(());
        }
        if let Some(stamp) = self.hand.stamp.clone() {
            let mode = self.hand.paste_mode;
            let outside = self.edit().place(&stamp, cell, mode)?;
            self.offer_the_stamps_rule();
            self.warn_of_cells_outside(outside);
            return Ok(());
        }
        let document = &self.session.document;
        let brush = Brush {
            state: Some(self.hand.brush.state).filter(|&state| state <= document.rule().states().last()).unwrap_or(1),
            ..self.hand.brush
        };
        // On a cell that already has the brush's state, the pencil and the fill erase.
        let state = if self.hand.tool == Tool::Eraser || document.universe().state(cell) == brush.state {
            0
        } else {
            brush.state
        };
        let kind = match self.hand.tool {
            Tool::Pencil | Tool::Eraser => {
                self.edit().draw(Shape::Line, cell, cell, Brush { state, ..brush })?;
                GestureKind::Stroke(state)
            }
            Tool::Shape(shape) => GestureKind::Shape(shape, brush.outline(shape, cell, cell)?),
            Tool::Fill => return self.edit().flood(cell, state),
            Tool::Select | Tool::Lasso if document.selection().is_some_and(|selection| selection.contains(cell)) => {
                GestureKind::Move(self.selected()?.cells)
            }
            Tool::Select => GestureKind::Marquee,
            Tool::Lasso => GestureKind::Lasso(vec![cell]),
            Tool::Pan => return Ok(()),
        };
        if matches!(kind, GestureKind::Marquee | GestureKind::Lasso(_)) {
            self.session.document.select(None);
        }
        self.hand.gesture = Some(Gesture { from: cell, to: cell, kind });
        Ok(())
    }

    fn drag_to(&mut self, cell: Point) -> Applied {
        let brush = self.hand.brush;
        let Some(Gesture { from, to, kind }) = self.hand.gesture.as_mut().filter(|gesture| gesture.to != cell) else {
            return Ok(());
        };
        let last = std::mem::replace(to, cell);
        match kind {
            &mut GestureKind::Stroke(state) => {
                self.session.document.draw_on(Shape::Line, cell, last, Brush { state, ..brush })?
            }
            GestureKind::Shape(shape, cells) => *cells = brush.outline(*shape, *from, cell)?,
            GestureKind::Lasso(path) if path.len() < LONGEST_LASSO => path.push(cell),
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self) -> Applied {
        let Some(Gesture { from, to, kind }) = self.hand.gesture.take() else { return Ok(()) };
        let brush = self.hand.brush;
        match kind {
            GestureKind::Shape(shape, _) => self.edit().draw(shape, from, to, brush)?,
            GestureKind::Lasso(path) => {
                self.session.document.select(Selection::lasso(&path, self.grid.tones.frame().shift)?)
            }
            GestureKind::Marquee if from != to => {
                self.session.document.select(Some(Selection::rectangle(Rect::spanning(from, to))?))
            }
            GestureKind::Move(_) if from != to => self.edit_selection(SelectionEdit::Move(to - from))?,
            _ => {}
        }
        Ok(())
    }
}
