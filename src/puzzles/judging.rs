//! Has each answer judged as soon as it is made. A solution runs by itself up to its win, and a failure is told when
//! the player tries it out.

use std::time::Duration;

use bevy::prelude::*;
use lifescope_host::job::JudgeAnswer;
use lifescope_host::owner::DocumentCommand;
use lifescope_puzzle::{Answer, Goal, Verdict};
use lifescope_world::store::BestAnswer;

use super::actions::AnswerAction;
use super::board::ShowAnswer;
use super::progress;
use super::session::{Message, PuzzleSession, Win};
use crate::FrameStage;
use crate::editing::ToolState;
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::playback::{Playback, PlaybackAction, PlaybackSpeed};
use crate::preferences::Preferences;
use crate::storage::Storage;
use crate::tab::{OfActiveTab, Tab, TabShown};

/// A run waits this long for the verdict, so that it can stop where the answer fails.
const WAIT_FOR_VERDICT: Duration = Duration::from_millis(400);
/// The run that shows a win is sped up to take no longer. If it still does, the win is told before it ends.
const LONGEST_RUN_TO_A_WIN: Duration = Duration::from_secs(6);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_verdict)
        .add_observer(|_: On<TabShown>, mut jobs: ResMut<Jobs>| jobs.cancel(JobKind::Judge))
        .add_systems(
            Update,
            (
                ask_judge.after(ShowAnswer).before(FrameStage::RunJobs),
                (tell_failure, pause_at_end, celebrate).chain().in_set(FrameStage::React),
            ),
        );
}

#[derive(Event, Clone)]
struct AnswerJudged {
    tab: Entity,
    answer: Answer,
    verdict: Verdict,
}

fn ask_judge(active: OfActiveTab<(&mut Tab, &mut PuzzleSession)>, mut jobs: ResMut<Jobs>, time: Res<Time<Real>>) {
    let (mut tab, mut session) = active.into_inner();
    if session.verdict.is_some() {
        return;
    }
    match session.judged_since {
        None if session.is_stroke_under_way => jobs.cancel(JobKind::Judge),
        None => {
            session.judged_since = Some(time.elapsed());
            let answer = session.answer().clone();
            let job = JudgeAnswer { puzzle: session.puzzle.clone(), answer: answer.clone() };
            let entity = tab.entity;
            jobs.start(JobKind::Judge, JobStep::job(job, move |verdict| AnswerJudged { tab: entity, answer, verdict }));
        }
        Some(since) if time.elapsed() - since < WAIT_FOR_VERDICT => tab.hold_for_a_frame(),
        Some(_) => {}
    }
}

fn take_verdict(
    judged: On<AnswerJudged>,
    active: OfActiveTab<(&Tab, &Playback, &mut PuzzleSession)>,
    tools: Res<ToolState>,
    preferences: Res<Preferences>,
    time: Res<Time<Real>>,
    mut storage: ResMut<Storage>,
    mut commands: Commands,
) {
    let (tab, playback, mut session) = active.into_inner();
    if judged.tab != tab.entity || judged.answer != *session.answer() {
        return;
    }
    session.verdict = Some(judged.verdict.clone());
    let Some(score) = session.solved_with() else { return };
    let best = storage.store.puzzle(&session.key).and_then(|progress| progress.best.as_ref());
    let is_best = best.is_none_or(|best| score < best.score);
    if is_best && !session.is_review() {
        session.is_first_win = best.is_none();
        let best = BestAnswer { answer: judged.answer.clone(), score, stars: session.puzzle.stars(score) };
        progress::update(&mut storage.store, &session.key, |progress| progress.best = Some(best));
    }
    // Coming back to a solved puzzle is no new win, and nor is lifting a part that was not needed.
    let is_fresh = is_best || session.can_undo() || session.is_review();
    if !is_fresh || tools.is_in_use() {
        session.win = Win::Old;
        return;
    }
    session.win = Win::Approaching { since: time.elapsed() };
    session.message = None;
    if !preferences.reduces_flashing() {
        let needed = f64::from(judged.verdict.shown_by) / LONGEST_RUN_TO_A_WIN.as_secs_f64();
        if needed > playback.speed.per_second() {
            commands.trigger(PlaybackAction::SetSpeed(PlaybackSpeed::nearest(needed)));
        }
        session.has_win_started_run = !tab.is_running();
        commands.trigger(PlaybackAction::Run);
    }
}

fn celebrate(active: OfActiveTab<(&Tab, &mut PuzzleSession)>, time: Res<Time<Real>>) {
    let (tab, mut session) = active.into_inner();
    let (Win::Approaching { since }, Some(verdict)) = (session.win, &session.verdict) else { return };
    let has_shown = tab.view().generation >= u128::from(verdict.shown_by) && tab.is_current();
    if has_shown || !tab.is_running() || time.elapsed() - since > 2 * LONGEST_RUN_TO_A_WIN {
        session.win = Win::Celebrated { at: time.elapsed() };
    }
}

/// Once the player has run the answer, or has nothing left to add to it.
fn tell_failure(active: OfActiveTab<(&Tab, &mut PuzzleSession)>, mut commands: Commands) {
    let (tab, mut session) = active.into_inner();
    let Some(failure) = session.failure().filter(|_| tab.is_current() && !session.is_board_stale) else { return };
    // How long a pattern lives is found out by watching it.
    let is_worth_watching = session.puzzle.goals.iter().any(|goal| matches!(goal, Goal::Live(_)));
    let is_complete = session.cost() >= session.puzzle.budget.most && !is_worth_watching || session.is_review();
    if tab.view().generation > 0 && !session.has_told_failure_in_run {
        // A run of a case that comes out right would show nothing.
        if let Some(case) = failure.case.filter(|_| tab.is_running() && !session.answer().is_empty()) {
            commands.trigger(AnswerAction::ShowCase(case));
        }
        session.has_told_failure_in_run = true;
    } else if !is_complete || session.has_told_failure || session.message.is_some() {
        return;
    }
    session.has_told_failure = true;
    session.message = Some(Message::Failure);
}

/// Where the answer fails, or where it has filled the rings. Run goes on from there.
fn pause_at_end(active: OfActiveTab<(&mut Tab, &mut PuzzleSession)>, mut commands: Commands) {
    let (mut tab, mut session) = active.into_inner();
    let Some(end) = end_of_run(&session).filter(|&end| end > 0).map(u128::from) else { return };
    let now = tab.view().generation;
    if !tab.is_current() || session.is_board_stale {
        return;
    }
    if now < end && session.has_paused_at_end {
        session.has_paused_at_end = false;
    }
    if now >= end && !session.has_paused_at_end {
        session.has_paused_at_end = true;
        if tab.is_running() {
            tab.send(if now == end { DocumentCommand::Pause } else { DocumentCommand::GoTo(end.into()) });
        }
    } else if now < end && tab.is_running() {
        commands.trigger(PlaybackAction::RunThrough(end));
    }
}

fn end_of_run(session: &PuzzleSession) -> Option<u32> {
    match session.failure() {
        Some(failure) if failure.case == session.case_index() => failure.generation,
        _ => session.puzzle.goals.iter().find_map(|goal| match goal {
            Goal::Reach(generation) => Some(*generation),
            _ => None,
        }),
    }
}
