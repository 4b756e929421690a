//! How far the person has come with a puzzle.

use lifescope_core::format::{Format, Pattern, WriteError};
use lifescope_core::task::YieldTimer;
use lifescope_puzzle::making::Draft;
use lifescope_puzzle::{Answer, Puzzle, PuzzleKey};
use serde::{Deserialize, Serialize};

/// A key that is missing takes its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleProgress {
    pub attempt: Answer,
    pub best: Option<BestAnswer>,
    pub is_skipped: bool,
    pub hints_shown: usize,
    /// In milliseconds since 1970.
    pub changed_at: u64,
    /// For a puzzle that is not built in.
    pub file: Option<PuzzleFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestAnswer {
    pub answer: Answer,
    pub score: u32,
    pub stars: u8,
}

/// It is read only when it is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleFile {
    pub name: String,
    pub text: String,
    /// Whether the person has made it.
    pub is_own: bool,
    /// In milliseconds since 1970. The list is in this order.
    pub added_at: u64,
    /// For one of the person's own, so that it can be edited.
    #[serde(default)]
    pub making: Option<Box<PuzzleMaking>>,
}

/// What a puzzle was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleMaking {
    pub draft: Draft,
    /// With these, the board is the world again.
    pub taken_away: Answer,
}

impl PuzzleFile {
    /// Without any answer that has been handed back.
    pub fn of(puzzle: &Puzzle, added_at: u64) -> Result<Self, WriteError> {
        let text = puzzle.file_to_keep().write(Format::Rle)?;
        Ok(Self { name: puzzle.name().to_owned(), text, is_own: false, added_at, making: None })
    }

    /// Whether taking its place would lose nothing that only it has.
    pub fn gives_way_to(&self, other: &Self) -> bool {
        let has_solution = |file: &Self| file.text.contains("@solution");
        !self.is_own && (has_solution(other) || !has_solution(self))
    }

    /// An error is the cause.
    pub fn read(&self) -> Result<Puzzle, String> {
        let file = Pattern::read_own(&self.text).map_err(|error| error.to_string())?;
        Puzzle::read(&file).map_err(|error| error.to_string())
    }
}

/// One of a set, which may have too many for all to be held as they are played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReceivedPuzzle {
    pub key: PuzzleKey,
    pub file: PuzzleFile,
}

impl ReceivedPuzzle {
    /// An error is the cause.
    pub async fn read(file: &Pattern) -> Result<Self, String> {
        let puzzle = Puzzle::read(file).map_err(|error| error.to_string())?;
        if puzzle.handed_back.is_some() {
            return Err("it holds an answer, which is judged when the file is opened by itself".to_owned());
        }
        let file = PuzzleFile::of(&puzzle, 0).map_err(|error| error.to_string())?;
        YieldTimer::default().spend(usize::MAX).await;
        Ok(Self { key: PuzzleKey::of(&puzzle).await, file })
    }
}

impl PuzzleProgress {
    /// The later attempt, and the better answer. A puzzle of the person's own keeps its words.
    pub fn merged_with(self, other: Self) -> Self {
        let (earlier, later) = if other.changed_at > self.changed_at { (self, other) } else { (other, self) };
        let best = [later.best, earlier.best].into_iter().flatten().min_by_key(|best| best.score);
        let file = [later.file, earlier.file].into_iter().flatten().min_by_key(|file| !file.is_own);
        Self { best, file, hints_shown: later.hints_shown.max(earlier.hints_shown), ..later }
    }
}
