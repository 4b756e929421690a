//! Pattern files on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::largest_file;

/// Stops just past the size limit, which the pattern reader then reports, so an endless stream cannot fill memory.
pub(crate) fn read_limited(source: impl Read, memory: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(largest_file(memory) as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Goes through a temporary file, so that a failed save leaves the old file whole.
pub(crate) fn save<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>,
) -> Result<(), E> {
    // Saving through a link should replace its target, not the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old_permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if old_permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only").into());
    }
    let temporary = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut file = File::create_new(&temporary)?;
    let written = old_permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .map_err(E::from)
        .and_then(|()| write(&mut file))
        .and_then(|()| Ok(file.sync_all()?));
    drop(file);
    written.and_then(|()| Ok(fs::rename(&temporary, &path)?)).inspect_err(|_| drop(fs::remove_file(&temporary)))
}
