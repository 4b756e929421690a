//! Patterns coming in: from files, the clipboard, links and the store.

use std::sync::Arc;

use super::FileAction;
use crate::app::action::Action;
use crate::app::jobs::JobResult;
use crate::app::world::{Framing, Open, Origin};
use crate::format::{Pattern, Reader};
use crate::link;
use crate::picture::SavedView;
use crate::quote::quoted;
use crate::store::EntryId;

/// Something that may hold a pattern.
#[derive(Clone, Debug)]
pub(crate) enum Incoming {
    /// The browser knows no paths.
    File {
        name: String,
        path: Option<String>,
        bytes: Arc<Vec<u8>>,
    },
    /// A pattern or a link.
    Pasted(Arc<String>),
    /// What follows the `#` in the page's address.
    Fragment(String),
    Stored {
        id: EntryId,
        bytes: Arc<Vec<u8>>,
    },
}

impl Incoming {
    /// `stored_view` is how a stored world was last seen.
    pub(super) async fn read(self, reader: Reader, stored_view: Option<SavedView>) -> JobResult {
        let incoming = match self {
            Self::Pasted(text) => {
                link::fragment_in(&text).map(str::to_owned).map_or(Self::Pasted(text), Self::Fragment)
            }
            other => other,
        };
        match incoming {
            Self::File { name, path, bytes } => {
                let read = reader.read(&bytes).await;
                let mut pattern = read.map_err(|error| format!("cannot open {}: {error}", quoted(&name)))?;
                pattern.name_after_file(&name);
                Ok(opening(pattern, Origin::File { path }, None))
            }
            Self::Pasted(text) => {
                let read = reader.read(text.as_bytes()).await;
                Ok(FileAction::TakePasted(Arc::new(read.map_err(|error| format!("cannot paste that: {error}"))?))
                    .into())
            }
            Self::Fragment(fragment) => {
                let (pattern, view) = link::read(&fragment)?;
                Ok(opening(ours(pattern), Origin::File { path: None }, view))
            }
            Self::Stored { id, bytes } => match reader.read(&bytes).await {
                Ok(pattern) => Ok(opening(ours(pattern), Origin::Stored(id), stored_view)),
                Err(error) if error.is_about_a_limit() => Err(format!("cannot bring back the world: {error}").into()),
                Err(_) => Ok(FileAction::SetAside(id).into()),
            },
        }
    }
}

/// An empty world is no cause for a warning in what we wrote ourselves.
fn ours(pattern: Pattern) -> Pattern {
    Pattern { warnings: Vec::new(), ..pattern }
}

fn opening(pattern: Pattern, origin: Origin, view: Option<SavedView>) -> Action {
    Open { framing: view.map_or(Framing::Fit, Framing::Saved), ..Open::pattern(pattern, origin) }.into()
}
