//! Short messages to the person.

use std::fmt::Display;

use bevy::prelude::*;

use crate::quote::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    /// The first launch's hint.
    Welcome,
    Done(String),
    /// The world has been replaced, and the old one can be brought back.
    Replaced(String),
    Warning(String),
    /// A warning that comes with the offer to save a file instead.
    TooLargeToShare(String),
}

impl Notice {
    pub(super) fn warning(cause: impl Display) -> Self {
        Self::Warning(sentence(&cause))
    }
}

/// The latest notice stays until it is dismissed or replaced, or the world is next worked on.
#[derive(Resource)]
pub(super) struct Notices {
    pub current: Option<Notice>,
}

impl Notices {
    pub(super) fn new(is_welcome: bool) -> Self {
        Self { current: is_welcome.then_some(Notice::Welcome) }
    }

    pub(super) fn warn(&mut self, cause: impl Display) {
        self.current = Some(Notice::warning(cause));
    }
}

/// Errors are written as clauses, for the command line to put a prefix on.
pub(super) fn sentence(clause: &impl Display) -> String {
    let mut text = printable(&clause.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
