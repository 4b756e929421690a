//! Opens a document, in a tab that there is or in a new one.

use std::sync::Arc;

use bevy::prelude::*;
use lifescope_core::format::Pattern;
use lifescope_core::quote::quoted;
use lifescope_host::owner::{DocumentCommand, DocumentContents};
use lifescope_world::document::DocumentHistory;
use lifescope_world::store::{Ownership, UnpackedWorld};

use super::Tab;
use super::framing::CameraFraming;
use super::origin::{DocumentOrigin, preset_of};
use super::tabs::{self, Tabs};
use crate::commands::Command;
use crate::notice::Notice;

#[derive(Event, Clone)]
pub(crate) struct OpenDocument {
    pub contents: DocumentContents,
    pub origin: DocumentOrigin,
    pub place: TargetTab,
    pub framing: CameraFraming,
    /// In place of the usual notice, which offers to undo.
    pub notice: Option<Notice>,
    /// In generations a second, for a scene.
    pub runs_at: Option<f64>,
    /// Whether it is to play at once, with the interface hidden.
    pub is_show: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetTab {
    /// In the tab that is shown, unless its document is the person's own.
    Spare,
    /// In place of the active document, which may be a page of the tour, as a step that can be undone.
    Here,
    /// The same, in a tab that may be hidden by now.
    Tab(Entity),
    NewTab,
}

impl OpenDocument {
    /// With a notice of whatever reading it warned of.
    pub(crate) fn pattern(mut pattern: Pattern, origin: DocumentOrigin) -> Self {
        let cropped = pattern.crop_to_edges().unwrap_or_else(|limit| Some(limit.to_string()));
        let notice = Notice::warnings(&Vec::from_iter(pattern.warnings().iter().cloned().chain(cropped)));
        let is_preset = matches!(origin, DocumentOrigin::Preset);
        Self {
            runs_at: is_preset.then(|| preset_of(&pattern)?.scene_speed()).flatten(),
            framing: pattern.description.notes.opening_view.map_or(CameraFraming::Fit, CameraFraming::View),
            contents: DocumentContents::Pattern(Box::new(pattern)),
            origin,
            place: TargetTab::Spare,
            is_show: false,
            notice,
        }
    }

    pub(crate) fn made(contents: DocumentContents, framing: CameraFraming) -> Self {
        let origin =
            if matches!(contents, DocumentContents::Empty) { DocumentOrigin::Empty } else { DocumentOrigin::Soup };
        Self { contents, origin, place: TargetTab::Here, framing, notice: None, runs_at: None, is_show: false }
    }

    /// `view` is as in a link.
    pub(crate) fn history(history: DocumentHistory, origin: DocumentOrigin, view: &str) -> Self {
        let framing = view.parse().map_or(CameraFraming::Fit, CameraFraming::Saved);
        Self {
            contents: DocumentContents::History(Box::new(history)),
            origin,
            place: TargetTab::Spare,
            framing,
            notice: None,
            runs_at: None,
            is_show: false,
        }
    }

    /// Changes are saved to the world's own entry, unless that is damaged.
    pub(crate) fn stored(world: &UnpackedWorld, view: &str) -> Self {
        let origin = DocumentOrigin::Stored { stored: Arc::new(world.stored.clone()), is_borrowed: !world.is_whole };
        Self::unpacked(world, origin, view)
    }

    /// The world's entry is left as it is, and any change goes to a new one.
    pub(crate) fn borrowed(world: &UnpackedWorld, view: &str) -> Self {
        let origin = DocumentOrigin::Stored { stored: Arc::new(world.stored.clone()), is_borrowed: true };
        Self::unpacked(world, origin, view)
    }

    fn unpacked(world: &UnpackedWorld, origin: DocumentOrigin, view: &str) -> Self {
        let notice = (!world.is_whole)
            .then(|| Notice::warning("the world's timeline is damaged, so only its latest state is back"));
        Self { notice, ..Self::history(world.history.clone(), origin, view) }
    }

    fn usual_notice(&self) -> Notice {
        let opened = |name: Option<&str>| format!("Opened {}.", name.map_or("the pattern".to_owned(), quoted));
        let done = match &self.contents {
            DocumentContents::Pattern(pattern) => opened(pattern.name()),
            DocumentContents::History(history) => opened(history.description.name.as_deref()),
            DocumentContents::Empty => "Cleared.".to_owned(),
            DocumentContents::Soup(..) => "Filled at random.".to_owned(),
        };
        Notice::done(done).offering("Undo", Command::Undo)
    }
}

impl Tab {
    pub(crate) fn open(&mut self, mut open: OpenDocument) {
        if open.notice.is_none() && self.view.bounds.is_some() {
            open.notice = Some(open.usual_notice());
        }
        let id = self.new_document_id();
        let contents = std::mem::replace(&mut open.contents, DocumentContents::Empty);
        self.send(DocumentCommand::Replace(id, contents));
        self.openings.push((id, open));
        self.last_opening_request = self.next_request();
    }

    /// Whether a document has gone to the owner that the view does not show yet.
    pub(crate) fn is_opening(&self) -> bool {
        self.diverted.is_none() && !self.shows(self.last_opening_request)
    }
}

pub(super) fn open(open: On<OpenDocument>, mut commands: Commands) {
    let open = open.event().clone();
    commands.queue(|app: &mut World| {
        let entity = place_for(app, open.place);
        tabs::show(app, entity);
        app.get_mut::<Tab>(entity).expect("it is a tab").open(open);
    });
}

fn place_for(app: &mut World, place: TargetTab) -> Entity {
    let active = tabs::active(app);
    let shown = tabs::shown_tab(app);
    let tab = app.get::<Tab>(shown).expect("it is a tab");
    let ownership = tab.ownership(tab.view.edit_status);
    match place {
        TargetTab::Here => active,
        TargetTab::Tab(entity) if app.resource::<Tabs>().contains(&entity) => entity,
        TargetTab::Spare if ownership == Ownership::Replaceable => shown,
        // Nothing that is done in the tour takes the place of a world that is kept.
        TargetTab::Spare if ownership == Ownership::Unchanged && active == shown => shown,
        // The world that makes way is still in the gallery.
        _ if app.resource::<Tabs>().is_full() => shown,
        TargetTab::Spare | TargetTab::Tab(_) | TargetTab::NewTab => tabs::add(app, ()),
    }
}
