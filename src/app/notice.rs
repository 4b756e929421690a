//! Short messages to the person.

use std::fmt::Display;

use bevy::prelude::*;

use super::action::Action;
use super::commands::Command;
use super::preferences::Preferences;
use crate::quote::printable;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_observer(|notice: On<Notice>, mut notices: ResMut<Notices>| notices.0 = Some(notice.event().clone()))
        .add_observer(act);
}

/// As an action, it is shown.
#[derive(Event, Clone)]
pub(crate) struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Action)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoticeKind {
    /// The first launch's hint, whose words depend on the device.
    Welcome,
    Done,
    Warning,
}

impl Notice {
    pub(crate) fn welcome(offers_tour: bool) -> Self {
        let offer = offers_tour.then(|| ("Tour", Command::Tour.into()));
        Self { kind: NoticeKind::Welcome, text: String::new(), offer }
    }

    pub(crate) fn done(text: impl Into<String>) -> Self {
        Self { kind: NoticeKind::Done, text: text.into(), offer: None }
    }

    pub(crate) fn warning(cause: impl Display) -> Self {
        Self { kind: NoticeKind::Warning, text: sentence(&cause), offer: None }
    }

    pub(crate) fn warnings(causes: &[String]) -> Option<Self> {
        (!causes.is_empty()).then(|| Self::warning(causes.join("; ")))
    }

    pub(crate) fn offering(self, label: &'static str, action: impl Into<Action>) -> Self {
        Self { offer: Some((label, action.into())), ..self }
    }
}

/// The latest notice stays until it is dismissed or replaced, or the world is next worked on.
#[derive(Resource, Default, Deref)]
pub(crate) struct Notices(Option<Notice>);

#[derive(Event, Clone, Copy)]
pub(crate) enum NoticeAction {
    Dismiss,
}

fn act(_: On<NoticeAction>, mut notices: ResMut<Notices>, mut preferences: ResMut<Preferences>) {
    if notices.is_some() && notices.0.take().is_some_and(|notice| notice.kind == NoticeKind::Welcome) {
        preferences.tour_was_offered = true;
    }
}

/// Errors are written as clauses, for the command line to put a prefix on.
pub(crate) fn sentence(clause: &impl Display) -> String {
    let mut text = printable(&clause.to_string());
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
