//! Patterns coming in and going out: files, the clipboard and links. The platform does the carrying.

use std::sync::Arc;

use bevy::prelude::*;

use super::chores::Outcome;
use super::notice::Notice;
use crate::format::{FileType, Pattern, Reader};
use crate::link;
use crate::picture::SavedView;
use crate::quote::quoted;
use crate::store::Id;

/// Something for the platform to do. It answers, if at all, with an action.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Request {
    PickFile,
    OpenPath(String),
    /// A stored world's cells.
    Fetch(Id),
    SavePattern {
        pattern: Box<Pattern>,
        file_type: FileType,
    },
    SaveBytes {
        name: String,
        bytes: Vec<u8>,
    },
    /// `done` is what to tell the person afterwards.
    Copy {
        text: String,
        done: &'static str,
    },
    Paste,
}

/// Something that may hold a pattern.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Incoming {
    /// The browser knows no paths.
    File {
        name: String,
        path: Option<String>,
        bytes: Arc<Vec<u8>>,
    },
    /// A pattern or a link.
    Pasted(String),
    /// What follows the `#` in the page's address.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Fragment(String),
    Stored {
        id: Id,
        bytes: Arc<Vec<u8>>,
    },
}

pub(super) struct Opened {
    pub pattern: Pattern,
    pub origin: Origin,
}

pub(super) enum Origin {
    File { path: Option<String> },
    Clipboard,
    Link(Option<SavedView>),
    Store(Id),
}

impl Incoming {
    pub(super) async fn read(self, reader: Reader) -> Outcome {
        let opened = |pattern, origin| Outcome::Opened(Box::new(Opened { pattern, origin }));
        let of_link = |fragment: &str| {
            link::read(fragment).map_or_else(Outcome::failure, |(pattern, shot)| opened(pattern, Origin::Link(shot)))
        };
        match self {
            Self::File { name, path, bytes } => match reader.read(&bytes).await {
                Ok(mut pattern) => {
                    pattern.name_after_file(&name);
                    opened(pattern, Origin::File { path })
                }
                Err(error) => Outcome::failure(format!("cannot open {}: {error}", quoted(&name))),
            },
            Self::Pasted(text) => match link::fragment_in(&text) {
                Some(fragment) => of_link(fragment),
                None => match reader.read(text.as_bytes()).await {
                    Ok(pattern) => opened(pattern, Origin::Clipboard),
                    Err(error) => Outcome::failure(format!("cannot paste that: {error}")),
                },
            },
            Self::Fragment(fragment) => of_link(&fragment),
            Self::Stored { id, bytes } => match reader.read(&bytes).await {
                Ok(pattern) => opened(pattern, Origin::Store(id)),
                Err(error) if error.is_about_a_limit() => {
                    Outcome::failure(format!("cannot bring back the world: {error}"))
                }
                Err(_) => Outcome::StoredWorldIsDamaged(id),
            },
        }
    }
}

/// A name for a file that holds the pattern.
pub(super) fn file_name(pattern_name: Option<&str>, extension: &str) -> String {
    let words = pattern_name.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "pattern" } else { &stem })
}

/// What to say once a pattern has been saved.
pub(super) fn saved_notice(pattern: &Pattern, file_type: FileType) -> Notice {
    pattern
        .loss_in(file_type.format)
        .map_or(Notice::done("Saved."), |loss| Notice::warning(format!("saved, but {loss}")))
}
