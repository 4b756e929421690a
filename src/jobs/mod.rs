//! Looks after long work: waits for what a job needs, starts it, and turns its output into an action.
//!
//! A job on a document works on a copy. It is dropped when that document closes, unless it makes something to keep or
//! to paste.

mod kind;

use std::sync::mpsc::{Receiver, TryRecvError};

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use lifescope_host::job::{Job, JobError, JobHandle, JobOutput, JobReport, ListedJob};
use lifescope_world::document::Revision;

pub(crate) use self::kind::JobKind;
use super::action::Action;
use super::budget::FrameBudget;
use super::notice::{LatestNotice, Notice, NoticeKind, sentence};
use super::tab::{AnswerFromOwner, OwnerLost, Tab};
use super::{FrameStage, StayAwake};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Jobs>()
        .add_observer(drop_jobs_of_lost_document)
        .add_systems(Update, (work.in_set(FrameStage::RunJobs), hold_tabs.in_set(FrameStage::Ask)));
}

/// What comes next in a piece of work. A job that fails ends it with a warning, unless it says otherwise.
pub(crate) enum JobStep {
    Job(Job, Box<AfterJob>),
    End(Action),
}

type AfterJob = dyn FnOnce(Result<JobOutput, JobError>) -> JobStep + Send;

impl JobStep {
    /// A job, and then the action that its output calls for.
    pub(crate) fn job<J: ListedJob, A: Into<Action>>(
        job: J,
        then: impl FnOnce(J::Output) -> A + Send + 'static,
    ) -> Self {
        Self::job_and_more(job, |output| Self::end(then(output)))
    }

    pub(crate) fn job_and_more<J: ListedJob>(job: J, then: impl FnOnce(J::Output) -> Self + Send + 'static) -> Self {
        let after = |result| match result {
            Ok(output) => then(J::output(output)),
            Err(cause) => Self::end(Notice::warning(cause)),
        };
        Self::Job(job.into(), Box::new(after))
    }

    /// For a job that something waits for. Any job fails if its worker dies.
    pub(crate) fn job_or_failure<J: ListedJob, A: Into<Action>>(
        job: J,
        then: impl FnOnce(Result<J::Output, JobError>) -> A + Send + 'static,
    ) -> Self {
        Self::Job(job.into(), Box::new(|result| Self::end(then(result.map(J::output)))))
    }

    pub(crate) fn end(action: impl Into<Action>) -> Self {
        Self::End(action.into())
    }
}

/// The first step, once its input is there, and the revision that this is of.
struct FirstJobStep {
    step: JobStep,
    revision: Option<Revision>,
}

type PollForInput = dyn FnMut() -> Result<FirstJobStep, TryRecvError> + Send;

enum PendingJobPhase {
    Waiting(SyncCell<Box<PollForInput>>),
    Working(JobHandle, SyncCell<Box<AfterJob>>),
}

/// A piece of work that is under way.
pub(crate) struct PendingJob {
    pub kind: JobKind,
    /// From 0 to 1, if the job tells.
    pub progress: Option<f32>,
    tab: Option<Entity>,
    /// Once the owner has answered.
    revision: Option<Revision>,
    /// If so, the person has not meant that world to call it off, and is told if it does.
    was_asked_while_opening: bool,
    phase: PendingJobPhase,
}

#[derive(Resource, Default)]
pub(crate) struct Jobs(Vec<PendingJob>);

impl Jobs {
    /// Work that waits for nothing.
    pub(crate) fn start(&mut self, kind: JobKind, step: JobStep) {
        self.start_when(kind, || Ok(()), |()| step);
    }

    /// Work on what the tab's owner gives, once the commands so far have been carried out.
    pub(crate) fn start_on<T: AnswerFromOwner>(
        &mut self,
        tab: &mut Tab,
        kind: JobKind,
        begin: impl FnOnce(T) -> JobStep + Send + 'static,
    ) {
        let answer = tab.ask();
        self.start_after(tab.entity, kind, answer, begin);
    }

    /// Work on a tab that waits for a message, and is dropped if none can come any more.
    pub(crate) fn start_after<T: Send + 'static>(
        &mut self,
        tab: Entity,
        kind: JobKind,
        input: Receiver<(T, Revision)>,
        begin: impl FnOnce(T) -> JobStep + Send + 'static,
    ) {
        let begin = |(input, revision)| FirstJobStep { step: begin(input), revision: Some(revision) };
        self.add(kind, Some(tab), move || input.try_recv(), begin);
    }

    /// Work on what the platform reads.
    pub(crate) fn start_with<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        input: Receiver<T>,
        begin: impl FnOnce(T) -> JobStep + Send + 'static,
    ) {
        self.start_when(kind, move || input.try_recv(), begin);
    }

    /// Work that waits until `poll` gives what it needs.
    pub(crate) fn start_when<T>(
        &mut self,
        kind: JobKind,
        poll: impl FnMut() -> Result<T, TryRecvError> + Send + 'static,
        begin: impl FnOnce(T) -> JobStep + Send + 'static,
    ) {
        self.add(kind, None, poll, |input| FirstJobStep { step: begin(input), revision: None });
    }

    fn add<T>(
        &mut self,
        kind: JobKind,
        tab: Option<Entity>,
        mut poll: impl FnMut() -> Result<T, TryRecvError> + Send + 'static,
        begin: impl FnOnce(T) -> FirstJobStep + Send + 'static,
    ) {
        if kind.gives_way_to_a_later_one() {
            self.0.retain(|earlier| earlier.kind != kind || earlier.tab != tab);
        }
        let mut begin = Some(begin);
        let poll = move || {
            let input = poll()?;
            let begin = begin.take().expect("work that has begun is not polled again");
            Ok(begin(input))
        };
        let phase = PendingJobPhase::Waiting(SyncCell::new(Box::new(poll)));
        let was_asked_while_opening = self.is_opening_a_world();
        self.0.push(PendingJob { kind, progress: None, tab, revision: None, was_asked_while_opening, phase });
    }

    pub(crate) fn is_opening_a_world(&self) -> bool {
        self.0.iter().any(|job| job.kind.opens_a_world())
    }

    /// Whether quitting now would lose something that was asked for.
    pub(crate) fn has_any_that_must_finish(&self) -> bool {
        self.0.iter().any(|job| job.kind.must_finish())
    }

    pub(crate) fn has(&self, kind: JobKind) -> bool {
        self.0.iter().any(|job| job.kind == kind)
    }

    pub(crate) fn cancel(&mut self, kind: JobKind) {
        self.0.retain(|job| job.kind != kind);
    }

    fn shown_index(&self, tab: Entity) -> Option<usize> {
        let concerns_tab = |job: &PendingJob| job.kind.must_finish() || job.tab.is_none_or(|own| own == tab);
        self.0.iter().rposition(|job| job.kind.label().is_some() && concerns_tab(job))
    }

    /// The latest job, of those that are shown with this tab.
    pub(crate) fn shown(&self, tab: Entity) -> Option<&PendingJob> {
        self.shown_index(tab).map(|index| &self.0[index])
    }

    pub(crate) fn cancel_shown(&mut self, tab: Entity) {
        if let Some(index) = self.shown_index(tab) {
            self.0.remove(index);
        }
    }
}

impl PendingJob {
    fn has_lost_its_document(&self, tabs: &Query<&Tab>) -> bool {
        let is_replaced = |tab: &Tab| self.revision.is_some_and(|own| tab.view().revision.has_replaced(own));
        !self.kind.outlasts_its_document() && self.tab.is_some_and(|tab| tabs.get(tab).map_or(true, is_replaced))
    }

    fn tell_of_lost_document(&self, commands: &mut Commands) {
        let Some(label) = self.kind.label().filter(|_| self.was_asked_while_opening) else { return };
        let words = sentence(&format!("\"{label}\" was called off, since another world has opened"));
        commands.queue(move |app: &mut World| {
            // What reading that world has warned of must stay in sight.
            let warning =
                Option::as_ref(app.resource::<LatestNotice>()).filter(|notice| notice.kind == NoticeKind::Warning);
            let text = warning.map_or(words.clone(), |warning| format!("{} {words}", warning.text));
            app.trigger(Notice::in_own_words(NoticeKind::Warning, text));
        });
    }

    /// Goes as far as it can in this frame, and gives the work back unless it is over.
    fn advance(mut self, tabs: &Query<&Tab>, budget: &FrameBudget, commands: &mut Commands) -> Option<Self> {
        if self.has_lost_its_document(tabs) {
            self.tell_of_lost_document(commands);
            return None;
        }
        let step = match self.phase {
            PendingJobPhase::Waiting(ref mut poll) => match poll.get()() {
                Ok(FirstJobStep { step, revision }) => {
                    self.revision = revision;
                    if self.has_lost_its_document(tabs) {
                        self.tell_of_lost_document(commands);
                        return None;
                    }
                    step
                }
                Err(TryRecvError::Empty) => return Some(self),
                Err(TryRecvError::Disconnected) => return None,
            },
            PendingJobPhase::Working(mut handle, then) => match handle.take_report() {
                Some(JobReport::Ended(result)) => SyncCell::to_inner(then)(result),
                Some(JobReport::Progress(progress)) => {
                    return Some(Self {
                        progress: Some(progress),
                        phase: PendingJobPhase::Working(handle, then),
                        ..self
                    });
                }
                None => return Some(Self { phase: PendingJobPhase::Working(handle, then), ..self }),
            },
        };
        match step {
            JobStep::Job(job, then) => {
                self.phase = PendingJobPhase::Working(JobHandle::new(budget.threading, job), SyncCell::new(then));
                self.advance(tabs, budget, commands)
            }
            JobStep::End(action) => {
                commands.queue(action);
                None
            }
        }
    }
}

/// Of a kind that must finish, each waits for the one before it.
fn work(mut jobs: ResMut<Jobs>, tabs: Query<&Tab>, budget: Res<FrameBudget>, mut commands: Commands) {
    for index in (0..jobs.0.len()).rev() {
        commands.write_message(StayAwake);
        let kind = jobs.0[index].kind;
        if kind.must_finish() && jobs.0[..index].iter().any(|earlier| earlier.kind == kind) {
            continue;
        }
        if let Some(unfinished) = jobs.0.remove(index).advance(&tabs, &budget, &mut commands) {
            jobs.0.insert(index, unfinished);
        }
    }
}

fn drop_jobs_of_lost_document(lost: On<OwnerLost>, mut jobs: ResMut<Jobs>) {
    jobs.0.retain(|job| job.tab != Some(lost.entity) || job.kind.must_finish());
}

fn hold_tabs(jobs: Res<Jobs>, mut tabs: Query<&mut Tab>) {
    for entity in jobs.0.iter().filter(|job| job.kind == JobKind::Cut).filter_map(|job| job.tab) {
        if let Ok(mut tab) = tabs.get_mut(entity) {
            tab.hold_for_a_frame();
        }
    }
}
