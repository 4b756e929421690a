//! The open world.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::document::{Document, RuleChange};
use crate::picture::Viewpoint;
use crate::quote::printable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, name_the_window);
}

#[derive(Resource)]
pub(super) struct Session {
    pub document: Document,
    /// The world that this one replaced, until this one is edited.
    pub replaced: Option<(Document, Viewpoint)>,
    /// A change that would crop cells, waiting for a yes or no. The world holds still meanwhile.
    pub pending_rule: Option<RuleChange>,
}

impl Session {
    pub(super) fn new(document: Document) -> Self {
        Self { document, replaced: None, pending_rule: None }
    }
}

fn name_the_window(session: Res<Session>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = session.document.name().map_or("Lifescope".to_owned(), |name| format!("{name:.80} - Lifescope"));
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(printable(&title));
}
