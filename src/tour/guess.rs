//! The prediction game.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_host::owner::DocumentCommand;
use lifescope_world::document::{Brush, DrawnShape};

use super::TourPage;
use crate::commands::icon;
use crate::editing::PointerAction;
use crate::playback::PlaybackAction;
use crate::tab::{LockedTab, OfActiveTab, Tab};
use crate::view::CellMarkPainter;
use crate::view::spoken::SpokenCell;
use crate::widgets::style;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(mark).add_observer(check);
}

#[derive(Component, Default)]
pub(crate) struct NextGenerationGuess {
    cells: BTreeSet<Point>,
    /// The cells that really are alive next, once the guess has been checked.
    answer: Option<BTreeSet<Point>>,
    stroke: Option<GuessStroke>,
}

/// A drag marks cells, unless it begins on one that is marked.
#[derive(Clone, Copy)]
struct GuessStroke {
    last: Point,
    is_marking: bool,
}

impl NextGenerationGuess {
    pub(super) fn is_checked(&self) -> bool {
        self.answer.is_some()
    }

    /// What to say once the guess has been checked.
    pub(super) fn score(&self) -> Option<String> {
        let answer = self.answer.as_ref()?;
        let right = self.cells.intersection(answer).count();
        let wrong = self.cells.difference(answer).count();
        let all = answer.len();
        Some(match (all - right, wrong) {
            (0, 0) => format!("All {right} right. You can now work out any pattern."),
            (_, 0) => format!("You found {right} of the {all}. The live cells without a tick are the others."),
            _ => format!("You found {right} of the {all}. A cross marks a cell that you chose and that is not alive."),
        })
    }
}

fn mark(action: On<PointerAction>, mut guess: OfActiveTab<&mut NextGenerationGuess>) {
    let (from, to, is_marking) = match (*action, guess.stroke) {
        _ if guess.is_checked() => return,
        (PointerAction::Press(cell), _) => (cell, cell, !guess.cells.contains(&cell)),
        (PointerAction::DragTo(cell), Some(stroke)) => (stroke.last, cell, stroke.is_marking),
        _ => return,
    };
    guess.stroke = Some(GuessStroke { last: to, is_marking });
    for cell in Brush::default().touches(DrawnShape::Line, from, to) {
        if is_marking {
            guess.cells.insert(cell);
        } else {
            guess.cells.remove(&cell);
        }
    }
}

/// Step and Run check the guess.
fn check(
    action: On<PlaybackAction>,
    active: OfActiveTab<(&mut Tab, &mut NextGenerationGuess, &TourPage)>,
    mut commands: Commands,
) {
    let (mut tab, mut guess, page) = active.into_inner();
    if guess.is_checked() || !matches!(*action, PlaybackAction::Step | PlaybackAction::RunOrPause) {
        return;
    }
    let Ok(mut next) = page.page().pattern().under(&tab.view().rule).and_then(|start| start.to_universe()) else {
        return;
    };
    if next.advance(1).is_ok() {
        guess.answer = Some(Pattern::from(&next).live_cells().collect());
    }
    tab.send(DocumentCommand::GoTo(1.into()));
    commands.entity(tab.entity).remove::<LockedTab>();
}

pub(crate) fn describe_cell(InMut(spoken): InMut<SpokenCell>, guess: OfActiveTab<Option<&NextGenerationGuess>>) {
    if guess.is_some_and(|guess| guess.cells.contains(&spoken.cell)) {
        spoken.remarks.push("marked".to_owned());
    }
}

pub(crate) fn marks(marks: InRef<CellMarkPainter>, guess: OfActiveTab<Option<&NextGenerationGuess>>) {
    let Some(guess) = *guess else { return };
    let background = style::colour(marks.theme.background);
    for cell in &guess.cells {
        let rect = marks.cell(*cell);
        match guess.answer.as_ref().map(|answer| answer.contains(cell)) {
            None => {
                marks.painter.circle(rect.center(), 0.22 * rect.width(), marks.visuals.text_color(), (2.0, background));
            }
            Some(true) => {
                let font = FontId::proportional((0.6 * rect.width()).round().clamp(8.0, 48.0));
                marks.painter.text(rect.center(), Align2::CENTER_CENTER, icon::CHECK, font, background);
            }
            Some(false) => marks.cross(rect, style::colour(marks.theme.mark)),
        }
    }
}
