//! The tabs. Each is an entity, with the way to its owner and the latest view from there.
//!
//! A feature keeps what it knows of a tab in a component on that entity, and learns what happens from the events.

mod events;
mod exchange;
mod framing;
mod opening;
mod origin;
mod ownership;
mod questions;
mod tabs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use lifescope_core::quote::printable;
use lifescope_host::Threading;
use lifescope_host::owner::{DocumentCommand, DocumentView, OwnerHandle, ViewRequest};
use lifescope_puzzle::{Puzzle, PuzzleKey};
use lifescope_world::document::{DocumentId, EditStatus, EngineSettings};
use lifescope_world::store::{Ownership, WorldDrafts};
use rustc_hash::FxHashMap;

pub(crate) use self::events::{DocumentChanged, DocumentClosed, DocumentOpened, ObjectNamed, OwnerLost, TabShown};
pub(crate) use self::framing::CameraFraming;
pub(crate) use self::opening::{OpenDocument, TargetTab};
pub(crate) use self::origin::DocumentOrigin;
use self::ownership::DocumentRecord;
pub(crate) use self::ownership::{SavedFile, holds_nothing};
pub(crate) use self::questions::AnswerFromOwner;
use self::questions::PendingQuestions;
pub(crate) use self::tabs::{MOST_TABS, Tabs, active, add, close, show, shown_tab};
use super::FrameStage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextViewRequest>()
        .init_resource::<Tabs>()
        .add_observer(opening::open)
        .add_systems(PostUpdate, exchange::stay_awake_for_commands)
        .add_systems(
            Update,
            (
                exchange::exchange.in_set(FrameStage::Exchange),
                (name_the_window, tabs::remove_closed).in_set(FrameStage::React),
            ),
        );
}

/// On the tab that is on the screen. There is always exactly one.
#[derive(Component)]
pub(crate) struct ActiveTabMarker;

/// On a tab that is not in the bar and is never saved, such as the tour's. It names the tab to go back to.
#[derive(Component)]
pub(crate) struct ScratchTab(pub Entity);

/// On a scratch tab that shows what its own tab is about to become. To the person the two are one.
#[derive(Component)]
pub(crate) struct PreviewTab;

/// On the scratch tab in which a puzzle is played.
#[derive(Component)]
pub(crate) struct PuzzleTab {
    /// What a later visit comes back to. `None` for an answer that has been handed back.
    pub key: Option<PuzzleKey>,
    pub puzzle: Arc<Puzzle>,
}

/// On a tab that the person's tools and Run leave alone.
#[derive(Component)]
pub(crate) struct LockedTab;

/// A feature's component of the active tab.
pub(crate) type OfActiveTab<'w, 's, T> = Single<'w, 's, T, With<ActiveTabMarker>>;
pub(crate) type ActiveTab<'w, 's> = OfActiveTab<'w, 's, &'static Tab>;
pub(crate) type ActiveTabMut<'w, 's> = OfActiveTab<'w, 's, &'static mut Tab>;

/// What the features want to see of the active tab. Each sets its own fields, in [`FrameStage::Ask`].
#[derive(Resource, Default, Deref)]
pub(crate) struct NextViewRequest(ViewRequest);

pub(crate) fn want<T: PartialEq>(
    wanted: &mut ResMut<NextViewRequest>,
    field: impl FnOnce(&mut ViewRequest) -> &mut T,
    value: T,
) {
    wanted.reborrow().map_unchanged(|wanted| field(&mut wanted.0)).set_if_neq(value);
}

/// What an owner is told with each request, beside the commands.
#[derive(Default, PartialEq)]
struct RequestOptions {
    view: ViewRequest,
    is_held: bool,
    settings: Option<EngineSettings>,
}

#[derive(Component)]
pub(crate) struct Tab {
    pub entity: Entity,
    handle: OwnerHandle,
    view: DocumentView,
    is_running: bool,
    /// Counts the commands that take the document elsewhere, such as undo or a jump. A drag ends at one.
    pub interruptions: u64,
    /// For the next request.
    commands: Vec<DocumentCommand>,
    /// If there is such a list, changes go there and not to the owner.
    diverted: Option<Vec<DocumentCommand>>,
    is_held: bool,
    openings: Vec<(DocumentId, OpenDocument)>,
    /// One for each document that it has held, since undo can bring any of them back.
    records: FxHashMap<DocumentId, DocumentRecord>,
    /// As the owner last heard.
    sent: RequestOptions,
    questions: PendingQuestions,
    /// The last id that has been given to a document.
    last_document: DocumentId,
    is_awaiting_view: bool,
    /// Requests are numbered from 1: the last that held an urgent command, and the last that the view shows.
    last_urgent_request: u64,
    requests_done: u64,
    /// The last that held work of the person's own.
    last_edit_request: u64,
    /// The last that opened a document.
    last_opening_request: u64,
}

impl Tab {
    fn new(entity: Entity, threading: Threading) -> Self {
        Self::with_document(entity, threading, DocumentId::first_in(entity.to_bits()))
    }

    fn with_document(entity: Entity, threading: Threading, document: DocumentId) -> Self {
        let (handle, view) = OwnerHandle::new(threading, document);
        Self {
            entity,
            handle,
            view,
            is_running: false,
            interruptions: 0,
            commands: Vec::new(),
            diverted: None,
            is_held: false,
            openings: Vec::new(),
            records: default(),
            sent: default(),
            questions: default(),
            last_document: document,
            is_awaiting_view: false,
            last_urgent_request: 0,
            requests_done: 0,
            last_edit_request: 0,
            last_opening_request: 0,
        }
    }

    fn new_document_id(&mut self) -> DocumentId {
        self.last_document = self.last_document.next();
        self.last_document
    }

    pub(crate) fn origin(&self, document: DocumentId) -> &DocumentOrigin {
        self.records.get(&document).map_or(&DocumentOrigin::Welcome, |record| &record.origin)
    }

    /// How far the document that `edit_status` describes is the person's own.
    pub(crate) fn ownership(&self, edit_status: EditStatus) -> Ownership {
        self.records.get(&edit_status.revision.document).unwrap_or(&DocumentRecord::default()).ownership(edit_status)
    }

    pub(crate) fn file(&self, document: DocumentId) -> Option<&SavedFile> {
        self.records.get(&document)?.file.as_ref()
    }

    pub(crate) fn set_file(&mut self, document: DocumentId, file: SavedFile) {
        self.records.entry(document).or_default().file = Some(file);
    }

    pub(crate) fn drafts(&self, document: DocumentId) -> Option<&WorldDrafts> {
        Some(&self.records.get(&document)?.drafts)
    }

    pub(crate) fn drafts_mut(&mut self, document: DocumentId) -> &mut WorldDrafts {
        &mut self.records.entry(document).or_default().drafts
    }

    fn note_edit_status(&mut self, edit_status: EditStatus) {
        self.records.entry(edit_status.revision.document).or_default().note(edit_status);
    }

    pub(crate) fn view(&self) -> &DocumentView {
        &self.view
    }

    pub(crate) fn send(&mut self, command: impl Into<DocumentCommand>) {
        let command = command.into();
        match &mut self.diverted {
            Some(diverted) if command.is_a_change() => diverted.push(command),
            _ => self.send_undiverted(command),
        }
    }

    /// From now on no feature can change the document, except by way of whoever takes the changes.
    pub(crate) fn divert_changes(&mut self) {
        self.diverted = Some(Vec::new());
    }

    pub(crate) fn take_diverted(&mut self) -> Vec<DocumentCommand> {
        self.diverted.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn send_undiverted(&mut self, command: DocumentCommand) {
        self.is_running &= !command.ends_the_run();
        self.interruptions += u64::from(command.ends_the_run() || matches!(command, DocumentCommand::Replace(..)));
        if command.is_urgent() {
            self.last_urgent_request = self.next_request();
        }
        if command.is_an_edit() {
            self.last_edit_request = self.next_request();
        }
        self.commands.push(command);
    }

    /// The number of the request that this frame's commands go in.
    pub(crate) fn next_request(&self) -> u64 {
        self.handle.requests_sent() + 1
    }

    /// Whether the view shows the result of a request.
    pub(crate) fn shows(&self, request: u64) -> bool {
        request <= self.requests_done
    }

    /// Whether the view shows all that the person has done.
    pub(crate) fn is_current(&self) -> bool {
        self.shows(self.last_urgent_request)
    }

    /// Whether an edit is on its way to the owner, or is being made.
    pub(crate) fn has_unanswered_edit(&self) -> bool {
        !self.shows(self.last_edit_request)
    }

    pub(crate) fn requests_done(&self) -> u64 {
        self.requests_done
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.commands.is_empty() || !self.shows(self.handle.requests_sent()) || self.view.has_work
    }

    /// Whether the owner has more to do than it can keep up with.
    pub(crate) fn is_behind(&self) -> bool {
        self.view.has_work || !self.is_current()
    }

    /// A command that ends the run does so at once, so no steps are asked for behind it.
    pub(crate) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(crate) fn start_running(&mut self) {
        self.is_running = true;
    }

    /// Keeps the document from stepping. Call it in [`FrameStage::Ask`], for as long as there is a reason.
    pub(crate) fn hold_for_a_frame(&mut self) {
        self.is_held = true;
    }

    pub(crate) fn is_held(&self) -> bool {
        self.sent.is_held || self.view.would_crop.is_some()
    }

    /// Whether it is held in the frame that is under way.
    pub(crate) fn will_be_held(&self) -> bool {
        self.is_held
    }

    #[cfg(test)]
    pub(crate) fn document(&self) -> &lifescope_world::document::Document {
        self.handle.document()
    }
}

fn name_the_window(tab: ActiveTab, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let name = tab.view.description.name.as_ref();
    let title = name.map_or("Lifescope".to_owned(), |name| format!("{name:.80} - Lifescope"));
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(printable(&title));
}
