//! The desktop's store: a file for each entry.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::transaction::{Entries, Outcome, StoreChange, Transaction};
use crate::format::file;

/// Held by whichever window is reading or changing entries.
const TURN_LOCK: &str = "turn.lock";
/// Held, shared, by every window that is open.
const PRESENCE_LOCK: &str = "presence.lock";

pub(crate) struct Folder {
    path: PathBuf,
    presence: Option<File>,
}

impl Folder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, presence: None }
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.is_dir()
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        File::options().append(true).create(true).open(self.path.join(name))
    }

    /// Where there are no locks, there are still the conditions.
    fn take_turn(&self) -> Option<File> {
        self.lock_file(TURN_LOCK).ok().filter(|turn| turn.lock().is_ok())
    }

    /// Also makes this window known to later ones.
    pub(crate) fn has_other_windows(&mut self) -> bool {
        let _turn = self.take_turn();
        self.presence = None;
        let is_taken = |file: File| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        let has_others = self.lock_file(PRESENCE_LOCK).is_ok_and(is_taken);
        self.presence = self.lock_file(PRESENCE_LOCK).ok().filter(|file| file.lock_shared().is_ok());
        has_others
    }

    /// Those whose names start and end so.
    pub(crate) fn read(&self, prefix: &str, suffix: &str) -> io::Result<Entries> {
        let (_turn, mut entries) = (self.take_turn(), Vec::new());
        for file in fs::read_dir(&self.path)? {
            let Ok(name) = file?.file_name().into_string() else { continue };
            if name.starts_with(prefix) && name.ends_with(suffix) && !name.ends_with(".lock") {
                // One that cannot be read counts as damaged.
                let bytes = fs::read(self.path.join(&name)).unwrap_or_default();
                entries.push((name, Arc::new(bytes)));
            }
        }
        entries.sort();
        Ok(entries)
    }

    pub(crate) fn carry_out(&self, transaction: &Transaction) -> Outcome {
        self.try_to_carry_out(transaction)
            .unwrap_or_else(|error| Outcome::Failed(format!("cannot write to {}: {error}", self.path.display())))
    }

    fn try_to_carry_out(&self, Transaction { condition, changes, .. }: &Transaction) -> io::Result<Outcome> {
        fs::create_dir_all(&self.path)?;
        let _turn = self.take_turn();
        if let Some((name, expected)) = condition
            && unless_gone(fs::read(self.path.join(name)))?.as_ref() != expected.as_deref()
        {
            return Ok(Outcome::Conflict);
        }
        for change in changes {
            match change {
                StoreChange::Write { name, bytes } => {
                    file::save(&self.path.join(name), |output| output.write_all(bytes))?
                }
                StoreChange::Remove { name } => drop(fs::remove_file(self.path.join(name))),
                StoreChange::Rename { name, to } => {
                    unless_gone(fs::rename(self.path.join(name), self.path.join(to))).map(drop)?
                }
            }
        }
        Ok(Outcome::Done)
    }
}

fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(None) } else { Err(error) })
}
