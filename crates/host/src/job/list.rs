//! Every job that there is, as one type that can be sent anywhere.

use std::pin::Pin;

use lifescope_analysis::SoupBatch;
use lifescope_world::document::PopulationReplay;
use serde::{Deserialize, Serialize};

use super::analysis::{FindSettlingTime, FindShip, IdentifyPattern, TakeCensus, TraceAncestry};
use super::building::{
    CopySelection, FindUsefulPlacements, PredictPlacement, RefinePrediction, StampAsPattern, StudyStamp,
};
#[cfg(not(target_arch = "wasm32"))]
use super::disk::{ListFolder, LoadFiles, PreviewFile, SaveFile};
use super::exporting::{MakeImage, MakeLink, WriteFile, WriteForClipboard};
use super::nearest::FindNearestObject;
use super::puzzles::{JudgeAnswer, MakePuzzle, MakePuzzleLink, ReadPuzzle, ReadPuzzleSet};
use super::reading::{ReadIncomingData, ReadUsualData};
use super::soups::{FindRuleProfile, PickSurpriseRule, RestoreFinds};
use super::storing::{ImportArchive, MakeShelfItem, PackWorld, UnpackWorld, WriteBackup};
use super::work::{JobError, ProgressCallback, RunnableJob};

pub type JobFuture<'a> = Pin<Box<dyn Future<Output = Result<JobOutput, JobError>> + Send + 'a>>;
/// [`Job::run`], or one half of it.
pub type JobRunner = for<'a> fn(Job, ProgressCallback<'a>) -> JobFuture<'a>;

/// A job that is in the list below.
pub trait ListedJob: RunnableJob + Into<Job> {
    /// Takes the job's own output out of what its worker has sent.
    fn output(output: JobOutput) -> Self::Output;
}

/// Gives [`Job`] and [`JobOutput`] a variant for each job, of the job's own name.
macro_rules! jobs {
    ($($(#[$platform:meta])? $name:ident,)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum Job {
            $($(#[$platform])? $name(Box<$name>),)*
        }

        #[derive(Serialize, Deserialize)]
        pub enum JobOutput {
            $($(#[$platform])? $name(Box<<$name as RunnableJob>::Output>),)*
        }

        impl Job {
            #[cfg(test)]
            pub(crate) const COUNT: usize = [$(stringify!($name)),*].len();

            pub(super) fn is_extra(&self) -> bool {
                match self {
                    $($(#[$platform])? Self::$name(_) => $name::IS_EXTRA,)*
                }
            }

            /// As [`Job::run`], for only the extra jobs, or only the others. The linker leaves out the rest.
            pub fn run_if_extra_is<const IS_EXTRA: bool>(self, report: ProgressCallback<'_>) -> JobFuture<'_> {
                match self {
                    $($(#[$platform])? Self::$name(job) if const { $name::IS_EXTRA == IS_EXTRA } => Box::pin(async {
                        let output = RunnableJob::run(*job, report).await?;
                        Ok(JobOutput::$name(Box::new(output)))
                    }),)*
                    _ => unreachable!("a worker is sent only the jobs that its module holds"),
                }
            }
        }

        $(
            $(#[$platform])?
            impl From<$name> for Job {
                fn from(job: $name) -> Self {
                    Self::$name(Box::new(job))
                }
            }

            $(#[$platform])?
            impl ListedJob for $name {
                fn output(output: JobOutput) -> Self::Output {
                    let JobOutput::$name(output) = output else { unreachable!("a job ends in its own output") };
                    *output
                }
            }
        )*
    };
}

jobs! {
    IdentifyPattern,
    FindShip,
    FindNearestObject,
    TakeCensus,
    FindSettlingTime,
    TraceAncestry,
    PopulationReplay,

    PredictPlacement,
    RefinePrediction,
    FindUsefulPlacements,
    CopySelection,
    StampAsPattern,
    StudyStamp,

    ReadUsualData,
    ReadIncomingData,
    WriteForClipboard,
    WriteFile,
    MakeLink,
    MakeImage,

    PackWorld,
    UnpackWorld,
    ImportArchive,
    WriteBackup,
    MakeShelfItem,

    ReadPuzzle,
    ReadPuzzleSet,
    JudgeAnswer,
    MakePuzzle,
    MakePuzzleLink,

    FindRuleProfile,
    PickSurpriseRule,
    RestoreFinds,
    SoupBatch,

    #[cfg(not(target_arch = "wasm32"))]
    LoadFiles,
    #[cfg(not(target_arch = "wasm32"))]
    SaveFile,
    #[cfg(not(target_arch = "wasm32"))]
    ListFolder,
    #[cfg(not(target_arch = "wasm32"))]
    PreviewFile,
}

impl Job {
    /// The one way to do any job.
    pub fn run(self, report: ProgressCallback<'_>) -> JobFuture<'_> {
        if self.is_extra() { self.run_if_extra_is::<true>(report) } else { self.run_if_extra_is::<false>(report) }
    }
}
