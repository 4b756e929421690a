//! Where a document came from.

use std::sync::Arc;

use lifescope_core::format::Pattern;
use lifescope_core::library::{self, Preset};
use lifescope_world::store::{StoredWorld, WorldDrafts};

#[derive(Clone, Debug, Default)]
pub(crate) enum DocumentOrigin {
    /// The scene that greets a newcomer, or a page of the tour.
    #[default]
    Welcome,
    /// A built-in pattern, or a link.
    Preset,
    /// By a search or a surprise.
    Found,
    /// A file, a paste, or the command line. Only a file that the desktop's window has opened has a path.
    File { path: Option<String> },
    /// If it `is_borrowed`, the entry is left as it is and any change goes to a new one.
    Stored { stored: Arc<StoredWorld>, is_borrowed: bool },
    /// A copy of another document, or of the pattern in hand.
    Copy,
    /// A copy of another tab, with what had been typed for it.
    Duplicate(WorldDrafts),
    /// Cleared, or in a new tab.
    Empty,
    /// Filled at random.
    Soup,
    /// Undo or redo has brought it back.
    Retraced,
}

impl DocumentOrigin {
    /// Where the pattern that a launch is given came from.
    pub(crate) fn at_launch(pattern: &Pattern) -> Self {
        if *pattern == Pattern::default() {
            Self::Empty
        } else if preset_of(pattern).is_some() {
            Self::Preset
        } else {
            Self::File { path: None }
        }
    }
}

pub(super) fn preset_of(pattern: &Pattern) -> Option<&'static Preset> {
    library::presets().iter().find(|preset| {
        let own = &preset.pattern;
        own.description == pattern.description && own.rule == pattern.rule && own.cells == pattern.cells
    })
}
