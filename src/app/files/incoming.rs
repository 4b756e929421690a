//! Patterns coming in: from files, the clipboard and links.

use std::sync::Arc;

use super::FileAction;
use crate::app::jobs::JobResult;
use crate::app::world::{Framing, Open, Origin, Place};
use crate::format::{Pattern, Reader};
use crate::link;
use crate::quote::quoted;
use crate::store::archive;

/// Something that may hold a pattern.
#[derive(Clone, Debug)]
pub(crate) enum Incoming {
    /// The browser knows no paths.
    File { name: String, path: Option<String>, bytes: Arc<Vec<u8>> },
    /// A pattern or a link.
    Pasted(Arc<String>),
    /// What follows the `#` in the page's address.
    Fragment(String),
}

/// The file is a zip, which is for the gallery.
#[derive(bevy::prelude::Event, Clone)]
pub(crate) struct ArchiveOpened(pub Arc<Vec<u8>>);

impl Incoming {
    pub(super) async fn read(self, reader: Reader, place: Place) -> JobResult {
        let incoming = match self {
            Self::Pasted(text) => {
                link::fragment_in(&text).map(str::to_owned).map_or(Self::Pasted(text), Self::Fragment)
            }
            other => other,
        };
        match incoming {
            Self::File { bytes, .. } if archive::is_archive(&bytes) => Ok(ArchiveOpened(bytes).into()),
            Self::File { name, path, bytes } => {
                let read = reader.read(&bytes).await;
                let mut pattern = read.map_err(|error| format!("cannot open {}: {error}", quoted(&name)))?;
                pattern.name_after_file(&name);
                Ok(Open { place, ..Open::pattern(pattern, Origin::File { path }) }.into())
            }
            Self::Pasted(text) => {
                let read = reader.read(text.as_bytes()).await;
                Ok(FileAction::TakePasted(Arc::new(read.map_err(|error| format!("cannot paste that: {error}"))?))
                    .into())
            }
            Self::Fragment(fragment) => {
                let (pattern, view) = link::read(&fragment)?;
                // An empty world is no cause for a warning in what we wrote ourselves.
                let open = Open::pattern(Pattern { warnings: Vec::new(), ..pattern }, Origin::Preset);
                Ok(Open { place, framing: view.map_or(Framing::Fit, Framing::Saved), ..open }.into())
            }
        }
    }
}
