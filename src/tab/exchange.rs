//! Sends each owner the frame's commands, and turns its answer into a new view and events.

use std::time::Duration;

use bevy::prelude::*;
use lifescope_core::count::counted;
use lifescope_core::engine::LimitError;
use lifescope_host::Threading;
use lifescope_host::owner::{
    DocumentCommand, DocumentContents, OwnerFailed, OwnerReport, OwnerRequest, OwnerUpdate, ReportedChange, ViewRequest,
};
use lifescope_world::document::Revision;

use super::events::{DocumentChanged, DocumentClosed, DocumentOpened, ObjectNamed, OwnerLost};
use super::framing::CameraFraming;
use super::opening::OpenDocument;
use super::origin::DocumentOrigin;
use super::ownership::DocumentRecord;
use super::tabs::ClosingTab;
use super::{ActiveTabMarker, NextViewRequest, RequestOptions, Tab};
use crate::budget::{FrameBudget, OwnerWait};
use crate::commands::Command;
use crate::notice::{Notice, NoticeAction};
use crate::preferences::Preferences;
use crate::{StayAwake, WakeIn};

/// However much the hidden tabs hold, the one that is shown may use this share of the memory limit.
const LEAST_SHARE: usize = 4;

pub(super) fn exchange(
    mut tabs: Query<(&mut Tab, Has<ActiveTabMarker>, Has<ClosingTab>)>,
    next_view: Res<NextViewRequest>,
    preferences: Res<Preferences>,
    budget: Res<FrameBudget>,
    mut commands: Commands,
) {
    let hidden = tabs.iter().filter(|&(_, is_active, _)| !is_active);
    let hidden_bytes: usize = hidden.map(|(tab, ..)| tab.view.bytes).sum();
    for (mut tab, is_active, is_closing) in &mut tabs {
        let mut view = ViewRequest::default();
        let mut settings = preferences.engine_settings();
        if is_active {
            view = next_view.0.clone();
            settings.memory = settings.memory.saturating_sub(hidden_bytes).max(settings.memory / LEAST_SHARE);
        }
        let options = RequestOptions { view, is_held: tab.is_held, settings: Some(settings) };
        if options == tab.sent && !tab.is_held && !tab.is_busy() && !tab.handle.has_failed() {
            continue;
        }
        let has_news =
            options.view.is_urgent_after(&tab.sent.view) || tab.commands.iter().any(DocumentCommand::is_urgent);
        let is_behind = tab.view.has_work || tab.is_awaiting_view;
        let wait = if is_active && has_news {
            OwnerWait::ForCommand
        } else if is_active && !is_behind {
            OwnerWait::ForStep
        } else {
            OwnerWait::NotAtAll
        };
        let is_only_a_run = tab.is_running() && options == tab.sent && !has_news && !tab.is_held && tab.is_current();
        tab.send_request(options);
        match tab.handle.update_by(budget.for_owner(wait)) {
            Ok(mut update) => {
                // The empty document that a closing tab is left with concerns nobody.
                update.reports.retain(|report| !is_closing || !matches!(report, OwnerReport::Opened(_)));
                let is_routine = |report: &OwnerReport| matches!(report, OwnerReport::Object { .. });
                if !is_only_a_run || !update.reports.iter().all(is_routine) {
                    commands.write_message(StayAwake);
                }
                tab.take_update(update, &mut commands);
                // A worker's answer wakes a page by itself.
                if tab.is_busy() && (tab.view.has_work || !cfg!(target_arch = "wasm32")) {
                    commands.write_message(WakeIn(Duration::ZERO));
                }
            }
            Err(OwnerFailed) => {
                commands.trigger(OwnerLost { entity: tab.entity, document: tab.view.revision.document });
                tab.replace_owner(budget.threading);
                commands.write_message(StayAwake);
            }
        }
    }
}

/// For commands that features give after this frame's exchange.
pub(super) fn stay_awake_for_commands(tabs: Query<&Tab>, mut awake: MessageWriter<StayAwake>) {
    if tabs.iter().any(|tab| !tab.commands.is_empty()) {
        awake.write(StayAwake);
    }
}

impl Tab {
    /// Sends nothing if there is nothing to say, and no need to ask for another view.
    fn send_request(&mut self, options: RequestOptions) {
        self.is_held = false;
        if options == self.sent && self.commands.is_empty() && (self.is_awaiting_view || !self.view.has_work) {
            return;
        }
        let new_settings = options.settings.filter(|_| options.settings != self.sent.settings);
        let mut commands = Vec::from_iter(new_settings.map(DocumentCommand::Configure));
        commands.append(&mut self.commands);
        self.handle.send(OwnerRequest { commands, view_request: options.view.clone(), is_held: options.is_held });
        self.sent = options;
        self.is_awaiting_view = true;
    }

    fn take_update(&mut self, update: OwnerUpdate, commands: &mut Commands) {
        if let Some(state) = update.state {
            self.view = state.view;
            self.requests_done = state.requests_done;
            self.is_awaiting_view = false;
        }
        for report in update.reports {
            self.announce(report, commands);
        }
        self.note_edit_status(self.view.edit_status);
    }

    /// All that the old owner held or had been asked goes with it.
    fn replace_owner(&mut self, threading: Threading) {
        let document = self.new_document_id();
        *self = Self { interruptions: self.interruptions + 1, ..Self::with_document(self.entity, threading, document) };
    }

    fn announce(&mut self, report: OwnerReport, commands: &mut Commands) {
        let entity = self.entity;
        match report {
            OwnerReport::Changed(change) => {
                if change != ReportedChange::StrokeWentOn {
                    commands.trigger(NoticeAction::Dismiss);
                }
                commands.trigger(DocumentChanged { entity, change });
                if let Some(warning) = warning_of(change) {
                    commands.trigger(Notice::warning(warning));
                }
            }
            OwnerReport::Dropped(count) => {
                let notice = Notice::warning(format!(
                    "this edit has removed {} from the timeline",
                    counted(count, "later edit")
                ));
                commands.trigger(while_shown(entity, notice.offering("Undo", Command::Undo)));
            }
            OwnerReport::Forgot(count) => commands.trigger(Notice::warning(format!(
                "the timeline has dropped {} to stay within the memory limit, which Settings can raise",
                counted(count, "early edit")
            ))),
            OwnerReport::Closed(last, edit_status) => {
                self.note_edit_status(edit_status);
                commands.trigger(DocumentClosed { entity, last: *last, edit_status });
            }
            OwnerReport::Opened(revision) => self.announce_opened(revision, commands),
            OwnerReport::Answer { question, revision, answer } => {
                self.questions.take_answer(question, *answer, revision)
            }
            OwnerReport::Object { cell, revision, object } => commands.trigger(ObjectNamed { cell, revision, object }),
            OwnerReport::Stopped(limit) => {
                self.send(DocumentCommand::Pause);
                let advice = if limit == LimitError::TooLarge { ", which Settings can raise" } else { "" };
                let generation = self.view.signed_generation.grouped();
                commands.trigger(Notice::warning(format!("stopped at generation {generation}: {limit}{advice}")));
            }
            OwnerReport::Failed(error) => commands.trigger(Notice::warning(error)),
            OwnerReport::Outdated => {
                commands.trigger(Notice::warning("the world has changed meanwhile, so it stays as it is"))
            }
        }
    }

    fn announce_opened(&mut self, revision: Revision, commands: &mut Commands) {
        let entity = self.entity;
        // Any openings before this one have failed.
        let count = self.openings.iter().position(|(id, _)| *id == revision.document).map_or(0, |index| index + 1);
        let asked_for = self.openings.drain(..count).next_back().map(|(_, open)| open);
        // Undo and redo bring back a document that nobody has asked to open.
        let retraced = || OpenDocument {
            origin: DocumentOrigin::Retraced,
            ..OpenDocument::made(DocumentContents::Empty, CameraFraming::Fit)
        };
        let OpenDocument { origin, framing, notice, runs_at, is_show, .. } = asked_for.unwrap_or_else(retraced);
        self.records.entry(revision.document).or_insert_with(|| DocumentRecord::new(origin.clone()));
        // The first opening of a visit may come behind a warning about the store.
        if self.view.to_undo.is_some() || self.view.to_redo.is_some() {
            commands.trigger(NoticeAction::Dismiss);
        }
        commands.trigger(DocumentOpened { entity, revision, origin, framing, runs_at, is_show });
        if let Some(notice) = notice {
            commands.trigger(while_shown(entity, notice));
        }
    }
}

/// A notice's button acts on whichever tab is shown, so such a notice goes when its own tab is hidden.
fn while_shown(tab: Entity, notice: Notice) -> Notice {
    match notice.offer {
        Some(_) => notice.lasting_while(move |app| app.get::<ActiveTabMarker>(tab).is_some()),
        None => notice,
    }
}

fn warning_of(change: ReportedChange) -> Option<String> {
    match change {
        ReportedChange::Edited { outside } | ReportedChange::Placed { outside } if outside != 0 => {
            Some(format!("{} fell outside the edges", counted(outside, "cell")))
        }
        ReportedChange::Rule { emptied, .. } if emptied != 0 => {
            Some(format!("emptied {} in states that the new rule lacks", counted(emptied, "cell")))
        }
        ReportedChange::Reset { has_old_edges: true } => {
            Some("the start does not fit the new edges, so its own are back".to_owned())
        }
        _ => None,
    }
}
