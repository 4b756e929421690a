//! The folders that a script is told of, and which files it may reach.

use std::path::{Path, PathBuf};

use lifescope_core::quote::quoted;
use serde::{Deserialize, Serialize};

use crate::error::{Result, refused};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileRights {
    /// Whatever the person may do, as on the command line.
    Full,
    /// Its own folder, those of `getdir` but `app`, and what the person picks. Never the folder of the store.
    Confined { store: PathBuf },
    /// As in a page.
    #[default]
    None,
}

pub(crate) struct ScriptFolders {
    pub rights: FileRights,
    /// `None` for a script that is no file.
    own: Option<PathBuf>,
    /// Holds `data` and `rules`.
    lasting: PathBuf,
    #[cfg(not(target_arch = "wasm32"))]
    temporary: Option<tempfile::TempDir>,
    /// With links followed.
    allowed: Vec<PathBuf>,
}

impl ScriptFolders {
    /// `lasting` is the usual place if it is `None`.
    pub(crate) fn new(rights: FileRights, own: Option<PathBuf>, lasting: Option<PathBuf>) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        let lasting = lasting.or_else(|| Some(dirs::data_dir()?.join("lifescope-scripts")));
        let mut folders = Self {
            rights,
            own: own.clone(),
            lasting: lasting.unwrap_or_default(),
            #[cfg(not(target_arch = "wasm32"))]
            temporary: None,
            allowed: Vec::new(),
        };
        if let Some(own) = own {
            folders.allow(&own);
        }
        folders
    }

    pub(crate) fn allow(&mut self, path: &Path) {
        self.allowed.extend(with_links_followed(path).filter(|path| !self.allowed.contains(path)));
    }

    pub(crate) fn check_there_are_files(&self) -> Result<()> {
        if self.rights == FileRights::None { Err(refused("a script in a page has no files")) } else { Ok(()) }
    }

    pub(crate) fn rules(&self) -> PathBuf {
        self.lasting.join("rules")
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.lasting.join("data")
    }

    /// Makes one of the two above, if it is not there yet.
    pub(crate) fn made(&mut self, folder: PathBuf) -> Result<PathBuf> {
        self.check_there_are_files()?;
        std::fs::create_dir_all(&folder)
            .map_err(|error| refused(format!("cannot make {}: {error}", folder.display())))?;
        self.allow(&folder);
        Ok(folder)
    }

    /// It is removed when the script ends.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn temporary(&mut self) -> Result<PathBuf> {
        self.check_there_are_files()?;
        let folder = match self.temporary.take() {
            Some(folder) => folder,
            None => tempfile::tempdir().map_err(|error| refused(format!("cannot make a temporary folder: {error}")))?,
        };
        let path = self.temporary.insert(folder).path().to_owned();
        self.allow(&path);
        Ok(path)
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn temporary(&mut self) -> Result<PathBuf> {
        self.check_there_are_files().map(|()| PathBuf::new())
    }

    /// Where relative paths start.
    pub(crate) fn own(&mut self) -> Result<PathBuf> {
        self.own.clone().map_or_else(|| self.made(self.data()), Ok)
    }

    /// The whole path, if the script may reach it.
    pub(crate) fn reach(&mut self, written: &str) -> Result<PathBuf> {
        self.check_there_are_files()?;
        let path = if Path::new(written).is_absolute() { written.into() } else { self.own()?.join(written) };
        let FileRights::Confined { store } = &self.rights else { return Ok(path) };
        let store = with_links_followed(store).unwrap_or_else(|| store.clone());
        let is_allowed = |path: &PathBuf| {
            // Renaming a folder around the store would bring the store within reach.
            let touches_store = path.starts_with(&store) || store.starts_with(path);
            !touches_store && self.allowed.iter().any(|allowed| path.starts_with(allowed))
        };
        with_links_followed(&path).filter(is_allowed).ok_or_else(|| {
            refused(format!(
                "in the window a script reaches only its own folder, those of getdir and what you pick in a dialog, \
                 and {} is in none of them",
                quoted(written)
            ))
        })
    }
}

/// The end of the path need not exist yet. `None` for a link that leads nowhere, since writing would follow it.
fn with_links_followed(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        Ok(real) => Some(real),
        // Among those faults is a NUL, at which C would cut the path short.
        Err(error) if error.kind() != std::io::ErrorKind::NotFound || path.is_symlink() => None,
        Err(_) => Some(with_links_followed(path.parent()?)?.join(path.file_name()?)),
    }
}
