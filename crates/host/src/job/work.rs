//! What every job has in common.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A value that says what to do.
pub trait RunnableJob: Sized {
    type Output;

    /// Whether few people need it, so that a page fetches its code only when it is first run.
    const IS_EXTRA: bool = false;

    /// It awaits nothing but a [`lifescope_core::task::YieldTimer`], so it can be held or dropped at any of them.
    fn run(self, report: ProgressCallback<'_>) -> impl Future<Output = Result<Self::Output, JobError>> + Send;
}

/// Where a job tells how far it has come, from 0 to 1.
pub(super) type ProgressCallback<'a> = &'a mut (dyn FnMut(f32) + Send);

/// Why a job has no result, as a clause for the person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobError(String);

impl JobError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}

impl<E: std::error::Error> From<E> for JobError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
