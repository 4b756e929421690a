//! What the platform is asked to carry.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use bevy::prelude::*;

use crate::app::notice::Notice;
use crate::document::Revision;
use crate::format::{FileType, Pattern};
use crate::store::EntryId;

/// The platform answers, if at all, with an action.
#[derive(Message, Clone, Debug)]
pub(crate) enum PlatformRequest {
    PickFile,
    #[cfg(not(target_arch = "wasm32"))]
    OpenPath(String),
    /// A stored world's cells.
    Fetch(EntryId),
    SavePattern {
        pattern: Box<Pattern>,
        file_type: FileType,
    },
    SaveBytes {
        name: String,
        bytes: Arc<Vec<u8>>,
    },
    Copy {
        text: Arc<String>,
        receipt: Receipt,
    },
    Paste,
}

/// For the platform to sign once the text is on the clipboard. If it cannot be put there, the platform says why.
#[derive(Clone, Debug)]
pub(crate) struct Receipt(pub(super) Sender<((), Revision)>, pub(super) Revision);

impl Receipt {
    pub(crate) fn sign(self) {
        // Nobody is waiting if the copy has been called off.
        let _ = self.0.send(((), self.1));
    }
}

/// A name for a file that holds the pattern.
pub(crate) fn file_name(pattern_name: Option<&str>, extension: &str) -> String {
    let words = pattern_name.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "pattern" } else { &stem })
}

/// What to say once a pattern has been saved.
pub(crate) fn saved_notice(pattern: &Pattern, file_type: FileType) -> Notice {
    let loss = pattern.loss_in(file_type.format);
    loss.map_or(Notice::done("Saved."), |loss| Notice::warning(format!("saved, but {loss}")))
}
