//! Jobs that open, judge, make and share puzzles.

use std::sync::Arc;

use lifescope_core::format::Pattern;
use lifescope_puzzle::making::{self, Draft};
use lifescope_puzzle::{Answer, Puzzle, PuzzleKey, Verdict, judge};
use lifescope_world::link::TooLargeForLink;
use lifescope_world::puzzle_link::{self, PuzzleLink};
use lifescope_world::store::{PuzzleFile, ReceivedPuzzle};
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};

/// Where a puzzle is to be had.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PuzzleSource {
    BuiltIn(PuzzleKey),
    Kept(PuzzleKey, PuzzleFile),
    File(Box<Pattern>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeyedPuzzle {
    pub key: PuzzleKey,
    /// If the key is that of a built-in puzzle, this is the built-in one, with its solution for the last hints.
    pub puzzle: Arc<Puzzle>,
    pub handed_back: Option<Answer>,
}

impl KeyedPuzzle {
    async fn of(mut puzzle: Puzzle) -> Self {
        let key = PuzzleKey::of(&puzzle).await;
        let handed_back = puzzle.handed_back.take();
        let puzzle = key.built_in().await.unwrap_or_else(|| Arc::new(puzzle));
        Self { key, puzzle, handed_back }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadPuzzleSet {
    pub files: Vec<Pattern>,
}

impl RunnableJob for ReadPuzzleSet {
    type Output = Vec<ReceivedPuzzle>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        let mut puzzles = Vec::new();
        for file in self.files {
            puzzles.push(ReceivedPuzzle::read(&file).await.map_err(JobError::new)?);
        }
        Ok(puzzles)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadPuzzle {
    pub source: PuzzleSource,
}

impl RunnableJob for ReadPuzzle {
    /// An error is the cause.
    type Output = Result<KeyedPuzzle, String>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(read(self.source).await)
    }
}

async fn read(source: PuzzleSource) -> Result<KeyedPuzzle, String> {
    Ok(match source {
        PuzzleSource::BuiltIn(key) => {
            let puzzle = key.built_in().await.ok_or(format!("this Lifescope has no puzzle \"{key}\""))?;
            KeyedPuzzle { key, puzzle, handed_back: None }
        }
        PuzzleSource::Kept(key, file) => KeyedPuzzle { key, puzzle: Arc::new(file.read()?), handed_back: None },
        PuzzleSource::File(file) => KeyedPuzzle::of(Puzzle::read(&file).map_err(|error| error.to_string())?).await,
    })
}

#[derive(Serialize, Deserialize)]
pub struct JudgeAnswer {
    pub puzzle: Arc<Puzzle>,
    pub answer: Answer,
}

impl RunnableJob for JudgeAnswer {
    type Output = Verdict;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Verdict, JobError> {
        Ok(judge(&self.puzzle, &self.answer).await)
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakePuzzle {
    pub world: Pattern,
    pub draft: Draft,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MadePuzzle {
    pub keyed: KeyedPuzzle,
    /// The world's cells that the player has to find.
    pub taken_away: Answer,
}

impl RunnableJob for MakePuzzle {
    type Output = MadePuzzle;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<MadePuzzle, JobError> {
        let (puzzle, taken_away) = making::make(&self.world, &self.draft).await?;
        if judge(&puzzle, &Answer::default()).await.is_solved() {
            return Err(JobError::new(
                "the board meets that goal with nothing added; take some cells away, or choose another goal",
            ));
        }
        Ok(MadePuzzle { keyed: KeyedPuzzle::of(puzzle).await, taken_away })
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakePuzzleLink {
    pub link: PuzzleLink,
    pub site: String,
}

impl RunnableJob for MakePuzzleLink {
    type Output = Result<String, TooLargeForLink>;

    const IS_EXTRA: bool = true;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(puzzle_link::write(&self.site, &self.link))
    }
}
