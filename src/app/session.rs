//! The open world.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::Stage;
use super::preferences::Preferences;
use crate::document::{Document, RuleChange};
use crate::quote::printable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, keep_to_limits.after(Stage::Apply)).add_systems(Update, name_the_window);
}

#[derive(Resource)]
pub(super) struct Session {
    pub document: Document,
    /// A change that would crop cells, waiting for a yes or no. The world holds still meanwhile.
    pub pending_rule: Option<RuleChange>,
}

impl Session {
    pub(super) fn new(document: Document) -> Self {
        Self { document, pending_rule: None }
    }
}

fn keep_to_limits(preferences: Res<Preferences>, mut session: ResMut<Session>) {
    session.document.set_limits(preferences.limits());
}

fn name_the_window(session: Res<Session>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let name = session.document.description().name.as_ref();
    let title = name.map_or("Lifescope".to_owned(), |name| format!("{name:.80} - Lifescope"));
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(printable(&title));
}
