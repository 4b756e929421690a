//! What the platform is asked to carry.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use bevy::prelude::*;
use bytes::Bytes;
use lifescope_core::format::{Pattern, file_stem};
use lifescope_world::document::{DocumentId, Revision};

use crate::tab::SavedFile;

pub(crate) const BACKUP_NAME: &str = "lifescope-worlds.zip";

/// The platform answers, if at all, with an action.
#[derive(Message, Clone, Debug)]
pub(crate) enum PlatformRequest {
    PickFile,
    #[cfg(not(target_arch = "wasm32"))]
    OpenPath(String),
    /// The answer is the folder that the person chooses.
    #[cfg(not(target_arch = "wasm32"))]
    PickFolder,
    /// A file or a folder for the script that is running.
    #[cfg(not(target_arch = "wasm32"))]
    PickForScript(lifescope_script::Question),
    SavePattern(Box<PatternSave>),
    SaveBytes {
        name: String,
        bytes: Bytes,
    },
    /// `loss` says what it lacks, and is told once it is saved.
    SaveBackup {
        bytes: Bytes,
        loss: Option<String>,
    },
    Copy {
        text: Arc<String>,
        receipt: ClipboardReceipt,
    },
    Paste,
    /// In the browser. It starts with `http://` or `https://`.
    OpenAddress(String),
}

/// For the platform to sign once the text is on the clipboard. If it cannot be put there, the platform says why.
#[derive(Clone, Debug)]
pub(crate) struct ClipboardReceipt {
    pub(super) sender: Sender<((), Revision)>,
    pub(super) revision: Revision,
}

impl ClipboardReceipt {
    pub(crate) fn sign(self) {
        // Nobody is waiting if the copy has been called off.
        let _ = self.sender.send(((), self.revision));
    }
}

/// A name for a file that holds the pattern.
pub(crate) fn file_name(pattern_name: Option<&str>, extension: &str) -> String {
    format!("{}.{extension}", file_stem(pattern_name))
}

/// A pattern on its way to a file. The platform asks for a path if there is none, and sends it back once it is written.
#[derive(Event, Clone, Debug)]
pub(crate) struct PatternSave {
    pub pattern: Pattern,
    pub file: SavedFile,
    pub(super) tab: Entity,
    pub(super) document: DocumentId,
    /// The files that it was opened from and last saved to.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page is told of no paths"))]
    pub(super) earlier_paths: Vec<String>,
    /// Whether the pattern has taken its file's name.
    pub(super) is_renamed: bool,
}

impl PatternSave {
    pub(crate) fn suggested_name(&self) -> String {
        file_name(self.pattern.name(), &self.file.file_type.extension())
    }

    /// An extension that was typed decides the format, and a name that was typed names a world that has none of its own.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn choose(&mut self, path: &std::path::Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let file_type = lifescope_core::format::FileType::of_file_name(&name).unwrap_or(self.file.file_type);
        self.file = SavedFile { path: path.to_str().map(str::to_owned), file_type };
        let is_of_file = |own: &str, path: &String| {
            let mut named = Pattern::default();
            named.name_after_file(&std::path::Path::new(path).file_name().unwrap_or_default().to_string_lossy());
            named.name() == Some(own)
        };
        let is_borrowed = |own: &str| {
            lifescope_core::library::find(own).is_some() || self.earlier_paths.iter().any(|path| is_of_file(own, path))
        };
        if self.pattern.name().is_none_or(|own| is_borrowed(own) && name != self.suggested_name()) {
            self.is_renamed = true;
            self.pattern.description.name = None;
            self.pattern.name_after_file(&name);
        }
    }
}
