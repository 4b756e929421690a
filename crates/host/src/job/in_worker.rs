//! Both ends of the link to a job in a worker. The first message is the job, and each later one says whether it is held.

use std::time::Duration;

use lifescope_core::clock::Instant;

use super::list::{Job, JobRunner};
use super::running::{JobReport, RunningJob};
use super::work::JobError;
use crate::link::{LinkLoss, NOT_FETCHED, OpenLink, WorkKind, WorkerLink, decode, encode};

/// How long a job works before the worker looks for messages.
const TURN: Duration = Duration::from_millis(10);
/// A hidden page takes no reports, and they would pile up.
const LEAST_PROGRESS_REPORTED: f32 = 0.005;

/// The window's end.
pub(super) struct LinkToJob(Box<dyn WorkerLink>);

impl LinkToJob {
    pub(super) fn open(open_link: OpenLink, job: &Job) -> Self {
        let mut link = open_link(match job {
            Job::SoupBatch(_) => WorkKind::Search,
            _ if job.is_extra() => WorkKind::Extra,
            _ => WorkKind::Job,
        });
        link.send(&encode(job));
        Self(link)
    }

    pub(super) fn set_held(&mut self, is_held: bool) {
        self.0.send(&encode(&is_held));
    }

    pub(super) fn take_report(&mut self) -> Option<JobReport> {
        match std::iter::from_fn(|| self.0.receive()).last() {
            Some(message) => Some(decode(&message).unwrap_or_else(JobReport::of_failure)),
            None => Some(match self.0.loss()? {
                LinkLoss::WorkerDied => JobReport::of_failure(),
                LinkLoss::NotFetched => JobReport::Ended(Err(JobError::new(NOT_FETCHED))),
            }),
        }
    }
}

/// The worker's end.
pub(crate) struct ServedJob {
    /// `None` once it has ended.
    job: Option<RunningJob>,
    is_held: bool,
    reported_progress: f32,
}

impl ServedJob {
    pub(crate) fn new(first_message: &[u8], run: JobRunner) -> Self {
        let job = decode(first_message).expect("a link to a job begins with the job");
        Self { job: Some(RunningJob::new(job, run)), is_held: false, reported_progress: f32::MIN }
    }

    pub(crate) fn receive(&mut self, message: &[u8]) {
        self.is_held = decode(message).expect("a job is only told whether it is held");
    }

    /// Returns how long there is nothing more to do, unless a message comes.
    pub(crate) fn take_turn(&mut self, send: impl FnOnce(&[u8])) -> Duration {
        let Some(job) = self.job.as_mut().filter(|_| !self.is_held) else { return Duration::MAX };
        let Some(report) = job.work_until(Some(Instant::now() + TURN)) else { return Duration::ZERO };
        match report {
            JobReport::Progress(share) if (share - self.reported_progress).abs() < LEAST_PROGRESS_REPORTED => {
                return Duration::ZERO;
            }
            JobReport::Progress(share) => self.reported_progress = share,
            JobReport::Ended(_) => self.job = None,
        }
        send(&encode(&report));
        Duration::ZERO
    }
}
