//! The store's entries for puzzles. Two windows never lose each other's best answer.

use lifescope_puzzle::PuzzleKey;

use super::Store;
use super::entry::{EntryDecodeError, encode};
use super::guarded::ChangedEntry;
use super::names::puzzle_entry;
use super::progress::PuzzleProgress;
use super::transaction::EntryBytes;

impl Store {
    pub fn puzzle(&self, key: &PuzzleKey) -> Option<&PuzzleProgress> {
        self.puzzles.get(key)
    }

    pub fn puzzles(&self) -> impl Iterator<Item = (&PuzzleKey, &PuzzleProgress)> {
        self.puzzles.iter()
    }

    /// `None` removes it.
    pub fn keep_puzzle(&mut self, key: PuzzleKey, progress: Option<PuzzleProgress>) {
        if self.puzzle(&key) == progress.as_ref() {
            return;
        }
        self.keep_guarded(puzzle_entry(&key), progress.as_ref().map(encode));
        match progress {
            Some(progress) => self.puzzles.insert(key, progress),
            None => self.puzzles.remove(&key),
        };
    }

    /// Adds to what is known of a puzzle, and returns whether that is a change.
    pub fn merge_puzzle(&mut self, key: PuzzleKey, progress: PuzzleProgress) -> bool {
        let merged = match self.puzzle(&key) {
            Some(known) => known.clone().merged_with(progress),
            None => progress,
        };
        let is_change = self.puzzle(&key) != Some(&merged);
        self.keep_puzzle(key, Some(merged));
        is_change
    }

    pub(super) fn take_puzzle(&mut self, key: PuzzleKey, bytes: EntryBytes) -> Result<(), EntryDecodeError> {
        let changed = self.take_guarded::<PuzzleProgress>(&puzzle_entry(&key), bytes)?;
        let Some(ChangedEntry { theirs, unsaved, .. }) = changed else { return Ok(()) };
        let own = self.puzzles.insert(key.clone(), theirs.clone());
        if let Some(own) = own.filter(|_| unsaved.is_some()) {
            self.keep_puzzle(key, Some(own.merged_with(theirs)));
        }
        Ok(())
    }
}
