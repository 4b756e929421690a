//! Short messages to the person.

use std::fmt::Display;

use bevy::prelude::*;

use super::action::{Action, TourAction};
use crate::quote::printable;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Notice {
    pub kind: Kind,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Box<Action>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The first launch's hint, whose words depend on the device.
    Welcome,
    Done,
    Warning,
}

impl Notice {
    pub(super) fn welcome(offers_tour: bool) -> Self {
        let offer = offers_tour.then(|| ("Tour", Box::new(TourAction::Show(0).into())));
        Self { kind: Kind::Welcome, text: String::new(), offer }
    }

    pub(super) fn done(text: impl Into<String>) -> Self {
        Self { kind: Kind::Done, text: text.into(), offer: None }
    }

    pub(super) fn warning(cause: impl Display) -> Self {
        Self { kind: Kind::Warning, text: sentence(&cause), offer: None }
    }

    pub(super) fn offering(self, label: &'static str, action: impl Into<Action>) -> Self {
        Self { offer: Some((label, Box::new(action.into()))), ..self }
    }
}

/// The latest notice stays until it is dismissed or replaced, or the world is next worked on.
#[derive(Resource)]
pub(super) struct Notices {
    pub current: Option<Notice>,
}

impl Notices {
    pub(super) fn tell(&mut self, notice: Notice) {
        self.current = Some(notice);
    }

    pub(super) fn warn(&mut self, cause: impl Display) {
        self.tell(Notice::warning(cause));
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
