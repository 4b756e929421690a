//! Hints, cases, starting again, and the other things that a player asks of an open puzzle.

use bevy::prelude::*;
use lifescope_host::owner::DocumentCommand;
use lifescope_puzzle::Answer;

use super::actions::{AnswerAction, PartAction};
use super::board::start_over;
use super::progress;
use super::session::{Message, PuzzleSession, ShownHint, Win};
use crate::storage::Storage;
use crate::tab::{OfActiveTab, Tab};
use crate::view::ViewAction;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

fn act(
    action: On<AnswerAction>,
    active: OfActiveTab<(&mut Tab, &mut PuzzleSession)>,
    mut storage: ResMut<Storage>,
    mut commands: Commands,
) {
    let (mut tab, mut session) = active.into_inner();
    match *action {
        AnswerAction::StartAgain | AnswerAction::BringBackBest | AnswerAction::FollowHint if session.is_review() => {}
        AnswerAction::StartAgain => {
            commands.trigger(PartAction::Remove);
            tab.send(DocumentCommand::Pause);
            session.resumes_run = false;
            session.edit(Answer::default());
        }
        AnswerAction::BringBackBest => {
            if let Some(best) = storage.store.puzzle(&session.key).and_then(|progress| progress.best.clone()) {
                commands.trigger(PartAction::Remove);
                session.edit(best.answer);
            }
        }
        AnswerAction::Improve => {
            session.win = Win::SetAside;
            tab.send(DocumentCommand::Reset);
        }
        AnswerAction::Hint if session.hint_count() == 0 => {}
        AnswerAction::Hint => {
            if session.message == Some(Message::Hint) {
                session.hint = (session.hint + 1).min(session.hint_count() - 1);
            }
            // Hints speak of the board as it is built.
            if session.message != Some(Message::Hint) {
                tab.send(DocumentCommand::Reset);
            }
            session.message = Some(Message::Hint);
            session.hints_shown = session.hints_shown.max(session.hint + 1);
            if !session.is_review() {
                progress::update(&mut storage.store, &session.key, |progress| {
                    progress.hints_shown = session.hints_shown
                });
            }
        }
        AnswerAction::PreviousHint => session.hint = session.hint.saturating_sub(1),
        AnswerAction::FollowHint => {
            if let Some(ShownHint::Step(_)) = session.shown_hint() {
                let steps = &session.puzzle.solution[..=session.hint - session.puzzle.hints.len()];
                let answer = steps.iter().fold(Answer::default(), Answer::and);
                commands.trigger(PartAction::Remove);
                session.edit(answer);
            }
        }
        AnswerAction::CloseMessage => session.message = None,
        AnswerAction::ShowCase(case) => session.show_case(case),
        AnswerAction::ShowFailure => {
            let Some(failure) = session.failure().cloned() else { return };
            if let Some(case) = failure.case {
                session.show_case(case);
            }
            start_over(&mut tab, &mut session);
            session.resumes_run = false;
            tab.send(DocumentCommand::GoTo(u128::from(failure.generation.unwrap_or(0)).into()));
        }
        AnswerAction::Frame => commands.trigger(ViewAction::Frame(session.puzzle.extent().grown(1))),
    }
}
