//! The desktop's store: a file for each entry.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use lifescope_core::format::file;

use super::retrieval::{EntryFilter, RetrievedEntries, UnreadEntry};
use super::transaction::{StoreChange, StoreTransaction, TransactionOutcome};

/// Held by whichever window is reading or changing entries. It holds a count of the changes that concern others.
const TURN_LOCK: &str = "turn.lock";
/// Held, shared, by every window that is open.
const PRESENCE_LOCK: &str = "presence.lock";

pub struct StoreFolder {
    path: PathBuf,
    presence: Option<File>,
    /// The count when the index was last read, and this window's own changes since.
    changes_seen: u64,
}

impl StoreFolder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, presence: None, changes_seen: 0 }
    }

    pub fn exists(&self) -> bool {
        self.path.is_dir()
    }

    /// Windows cannot lock a file that is open only to append.
    fn lock_file(&self, name: &str) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        File::options().read(true).write(true).create(true).truncate(false).open(self.path.join(name))
    }

    /// Waits until no other window is at work. On a file system with no locks, the transactions' conditions still guard.
    fn take_turn(&self) -> Option<File> {
        let turn = self.lock_file(TURN_LOCK).ok()?;
        let _ = turn.lock();
        Some(turn)
    }

    /// Also makes this window known to later ones.
    pub fn has_other_windows(&mut self) -> bool {
        let _turn = self.take_turn();
        self.presence = None;
        let is_taken = |file: File| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        let has_others = self.lock_file(PRESENCE_LOCK).is_ok_and(is_taken);
        self.presence = self.lock_file(PRESENCE_LOCK).ok().filter(|file| file.lock_shared().is_ok());
        has_others
    }

    /// Whether another window has changed anything since this one last read the index.
    pub fn has_news(&self) -> bool {
        self.take_turn().is_some_and(|turn| changes_counted(&turn) != self.changes_seen)
    }

    pub fn read(&mut self, filter: &EntryFilter) -> RetrievedEntries {
        let turn = self.take_turn();
        if matches!(filter, EntryFilter::Index | EntryFilter::IndexWith(_)) {
            self.changes_seen = turn.as_ref().map_or(0, changes_counted);
        }
        let names = match unless_gone(self.names()) {
            Ok(names) => names.unwrap_or_default(),
            Err(error) => return RetrievedEntries::failed(format!("{}: {error}", self.path.display())),
        };
        let mut retrieved = RetrievedEntries::default();
        for name in names.into_iter().filter(|name| filter.includes(name)) {
            let path = self.path.join(&name);
            match fs::read(&path) {
                Ok(bytes) => retrieved.entries.push((name, bytes.into())),
                Err(error) => {
                    retrieved.unread.push(UnreadEntry { name, cause: format!("{}: {error}", path.display()) })
                }
            }
        }
        retrieved
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for file in fs::read_dir(&self.path)? {
            names.extend(file?.file_name().into_string());
        }
        names.retain(|name| !name.ends_with(".lock"));
        names.sort();
        Ok(names)
    }

    pub fn carry_out(&mut self, transaction: &StoreTransaction) -> TransactionOutcome {
        self.try_to_carry_out(transaction).unwrap_or_else(|error| {
            TransactionOutcome::Failed(format!("cannot write to {}: {error}", self.path.display()))
        })
    }

    fn try_to_carry_out(&mut self, transaction: &StoreTransaction) -> io::Result<TransactionOutcome> {
        fs::create_dir_all(&self.path)?;
        let turn = self.take_turn();
        if let Some(expected) = &transaction.condition
            && unless_gone(fs::read(self.path.join(&expected.name)))?.as_deref() != expected.bytes.as_deref()
        {
            return Ok(TransactionOutcome::Conflict);
        }
        for change in &transaction.changes {
            let path = self.path.join(change.name());
            match change {
                StoreChange::Write { bytes, .. } => file::save(&path, |output| output.write_all(bytes))?,
                StoreChange::Remove { .. } => {
                    unless_gone(fs::remove_file(path))?;
                }
                StoreChange::RemoveUnused { .. } => {
                    let _ = fs::remove_file(path);
                }
                StoreChange::Rename { to, .. } => {
                    unless_gone(fs::rename(path, self.path.join(to)))?;
                }
            }
        }
        if let Some(turn) = turn
            && transaction.concerns_other_windows()
        {
            self.count_change(turn);
        }
        Ok(TransactionOutcome::Done)
    }

    /// If this fails, other windows still learn of the change once one of their conditions does not hold.
    fn count_change(&mut self, mut turn: File) {
        let count = changes_counted(&turn).wrapping_add(1);
        if turn.rewind().and_then(|()| turn.write_all(&count.to_le_bytes())).is_ok() {
            self.changes_seen = self.changes_seen.wrapping_add(1);
        }
    }
}

fn changes_counted(mut turn: &File) -> u64 {
    let mut bytes = [0; 8];
    if turn.read_exact(&mut bytes).is_ok() { u64::from_le_bytes(bytes) } else { 0 }
}

fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Windows locks only a file that is open to read or to write, and appending counts as neither.
    #[test]
    fn a_lock_file_is_open_to_read_and_to_write() {
        let place = tempfile::tempdir().unwrap();
        let mut file = StoreFolder::new(place.path().to_owned()).lock_file(TURN_LOCK).unwrap();
        let mut text = String::new();
        for bytes in [b"first", b"later"] {
            file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
        }
        file.read_to_string(&mut text).unwrap();
        assert_eq!(text, "later");
    }
}
