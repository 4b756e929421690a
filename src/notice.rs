//! Short messages to the person.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use lifescope_core::quote::printable;

use super::action::Action;
use super::preferences::Preferences;

/// How long word of something done stays, if it offers nothing.
const TIME_TO_READ: Duration = Duration::from_secs(6);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LatestNotice>()
        .add_observer(|notice: On<Notice>, mut latest: ResMut<LatestNotice>| latest.0 = Some(notice.event().clone()))
        .add_observer(act)
        .add_systems(PostUpdate, drop_outlived);
}

/// Sending it as an action shows it.
#[derive(Event, Clone)]
pub(crate) struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Action)>,
    /// A quieter one beside it.
    pub second_offer: Option<(&'static str, Action)>,
    /// Whether its cause is still there.
    cause: Option<Arc<CauseCheck>>,
}

type CauseCheck = dyn Fn(&World) -> bool + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoticeKind {
    /// The first launch's hint, whose words depend on the device.
    Welcome,
    Done,
    Warning,
}

impl Notice {
    pub(crate) fn welcome() -> Self {
        Self { kind: NoticeKind::Welcome, text: String::new(), offer: None, second_offer: None, cause: None }
    }

    pub(crate) fn done(text: impl Into<String>) -> Self {
        Self { kind: NoticeKind::Done, text: text.into(), offer: None, second_offer: None, cause: None }
    }

    pub(crate) fn warning(cause: impl Display) -> Self {
        Self { kind: NoticeKind::Warning, text: sentence(&cause), offer: None, second_offer: None, cause: None }
    }

    /// For text that is not to be made into a sentence.
    pub(crate) fn in_own_words(kind: NoticeKind, text: String) -> Self {
        Self { kind, ..Self::done(text) }
    }

    pub(crate) fn warnings(causes: &[String]) -> Option<Self> {
        (!causes.is_empty()).then(|| Self::warning(causes.join("; ")))
    }

    pub(crate) fn offering(self, label: &'static str, action: impl Into<Action>) -> Self {
        Self { offer: Some((label, action.into())), ..self }
    }

    pub(crate) fn also_offering(self, label: &'static str, action: impl Into<Action>) -> Self {
        Self { second_offer: Some((label, action.into())), ..self }
    }

    pub(crate) fn lasting_while(self, cause: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        Self { cause: Some(Arc::new(cause)), ..self }
    }

    pub(super) fn goes_by_itself(&self) -> bool {
        self.kind == NoticeKind::Done && self.offer.is_none()
    }
}

/// The latest notice stays until it is dismissed or replaced, its cause is gone, or the world is next worked on.
#[derive(Resource, Default, Deref)]
pub(crate) struct LatestNotice(Option<Notice>);

#[derive(Event, Clone, Copy)]
pub(crate) enum NoticeAction {
    Dismiss,
    /// Only a warning that has no button.
    DismissWarning,
}

fn act(action: On<NoticeAction>, mut latest: ResMut<LatestNotice>, mut preferences: ResMut<Preferences>) {
    let is_meant = |notice: &Notice| match *action {
        NoticeAction::Dismiss => true,
        NoticeAction::DismissWarning => notice.kind == NoticeKind::Warning && notice.offer.is_none(),
    };
    let Some(notice) = latest.0.as_ref().filter(|notice| is_meant(notice)) else { return };
    if notice.kind == NoticeKind::Welcome {
        preferences.tour_was_offered = true;
    }
    latest.0 = None;
}

fn drop_outlived(app: &mut World, mut shown_at: Local<Duration>) {
    let now = app.resource::<Time<Real>>().elapsed();
    let latest = app.resource_ref::<LatestNotice>();
    if latest.is_changed() {
        *shown_at = now;
    }
    let is_outlived = |notice: &Notice| {
        notice.cause.as_ref().is_some_and(|cause| !cause(app))
            || notice.goes_by_itself() && now - *shown_at > TIME_TO_READ
    };
    if latest.0.as_ref().is_some_and(is_outlived) {
        app.trigger(NoticeAction::Dismiss);
        app.write_message(super::StayAwake);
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
