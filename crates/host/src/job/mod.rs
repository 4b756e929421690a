//! Long work. A job is a value that says what to do, and a [`JobHandle`] gets it done away from the frame.
//!
//! To add one, write a struct that implements [`RunnableJob`], and name it in `list.rs`.

mod analysis;
mod building;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod exporting;
mod handle;
mod in_worker;
mod list;
mod nearest;
#[cfg(not(target_arch = "wasm32"))]
mod on_thread;
#[cfg(target_arch = "wasm32")]
mod page_film;
mod puzzles;
mod reading;
mod running;
mod soups;
mod storing;
mod work;

pub use self::analysis::{FindSettlingTime, FindShip, IdentifiedPattern, IdentifyPattern, TakeCensus, TraceAncestry};
pub use self::building::{
    CopySelection, FindUsefulPlacements, PieceToPlace, PlacementPrediction, PredictPlacement, RefinePrediction,
    StampAsPattern, StudyStamp,
};
#[cfg(not(target_arch = "wasm32"))]
pub use self::disk::{FileContents, FilePreview, ListFolder, LoadFiles, PatternFileList, PreviewFile, SaveFile};
pub use self::exporting::{ClipboardText, ImageKind, MakeImage, MakeLink, WriteFile, WriteForClipboard};
pub use self::handle::JobHandle;
pub(crate) use self::in_worker::ServedJob;
pub use self::list::{Job, JobOutput, JobRunner, ListedJob};
pub use self::nearest::{FindNearestObject, WantedObject};
pub use self::puzzles::{
    JudgeAnswer, KeyedPuzzle, MadePuzzle, MakePuzzle, MakePuzzleLink, PuzzleSource, ReadPuzzle, ReadPuzzleSet,
};
pub use self::reading::{IncomingData, ReadIncomingData, ReadResult, ReadUsualData};
pub use self::running::JobReport;
pub use self::soups::{FindRuleProfile, PickSurpriseRule, RestoreFinds, RestoredFinds};
pub use self::storing::{
    ImportArchive, ImportedArchive, MakeShelfItem, PackWorld, UnpackFailure, UnpackWorld, WorldInMemory, WriteBackup,
};
pub use self::work::JobError;
