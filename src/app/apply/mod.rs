//! Carries out actions, in the order in which they were sent, and then what finished chores lead to.

mod files;
mod hand;
mod study;
mod time;
mod tour;
mod world;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Stage;
use super::action::{Action, StudyAction, ViewAction};
use super::camera::View;
use super::chores::{Chores, Outcome};
use super::exchange::Request;
use super::grid::Grid;
use super::hand::Hand;
use super::input::Pointer;
use super::keeper::Keeper;
use super::notice::{Kind, Notice, Notices};
use super::preferences::Preferences;
use super::session::Session;
use super::simulation::{Budget, Playback};
use super::study::Study;
use super::tour::Tour;
use super::ui::{Open, Panel};
use crate::document::{Document, EditError};
use crate::store::Unreadable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply_actions.in_set(Stage::Apply));
}

#[derive(SystemParam)]
struct State<'w> {
    session: ResMut<'w, Session>,
    playback: ResMut<'w, Playback>,
    budget: ResMut<'w, Budget>,
    hand: ResMut<'w, Hand>,
    pointer: Res<'w, Pointer>,
    view: ResMut<'w, View>,
    preferences: ResMut<'w, Preferences>,
    grid: ResMut<'w, Grid>,
    notices: ResMut<'w, Notices>,
    open: ResMut<'w, Open>,
    chores: ResMut<'w, Chores>,
    keeper: ResMut<'w, Keeper>,
    study: ResMut<'w, Study>,
    tour: ResMut<'w, Tour>,
    requests: MessageWriter<'w, Request>,
}

type Applied = Result<(), EditError>;

fn apply_actions(mut actions: MessageReader<Action>, mut state: State) {
    for action in actions.read() {
        state.apply(action).unwrap_or_else(|error| state.notices.warn(error));
    }
    state.do_chores().unwrap_or_else(|error| state.notices.warn(error));
}

impl State<'_> {
    fn apply(&mut self, action: &Action) -> Applied {
        match action {
            Action::Time(action) => self.on_time(action)?,
            Action::World(action) => self.on_world(action)?,
            Action::Hand(action) => self.on_hand(action)?,
            Action::File(action) => self.on_file(action)?,
            Action::Study(action) => self.on_study(action)?,
            Action::Tour(action) => self.on_tour(action)?,
            Action::View(action) => self.on_view(action),
            Action::Cancel => self.cancel(),
            Action::Set(settings) => self.preferences.settings = (**settings).clone(),
            Action::ToggleGridLines => self.preferences.grid_lines ^= true,
            &Action::TogglePanel(panel) => self.open.panel = (self.open.panel != Some(panel)).then_some(panel),
            Action::SearchCommands => (self.open.panel, self.open.wants_search) = (Some(Panel::Help), true),
            Action::Tell(notice) => self.notices.tell(notice.clone()),
            Action::DismissNotice => self.dismiss_notice(),
        }
        Ok(())
    }

    fn on_view(&mut self, action: &ViewAction) {
        match *action {
            ViewAction::Drag(by) => self.view.drag(by),
            ViewAction::Scroll(by) => self.view.scroll(by),
            ViewAction::Zoom { doublings, about } => self.view.zoom(doublings, about),
            ViewAction::Pinch { doublings, about } => self.view.pinch(doublings, about),
            ViewAction::CentreOn(cell) => self.view.centre_on(cell),
            ViewAction::Fit => self.view.fit(),
            ViewAction::ToggleKeepFitting => self.view.toggle_keep_fitting(),
        }
    }

    fn cancel(&mut self) {
        let document = &mut self.session.document;
        if document.jump().is_some() {
            document.cancel_jump();
            self.study.awaits_settling = false;
        } else if self.chores.cancel() || self.hand.gesture.take().is_some() || self.hand.stamp.take().is_some() {
        } else if document.selection().is_some() {
            document.select(None);
        } else {
            self.open.panel = None;
            self.dismiss_notice();
        }
    }

    /// Any framing then waits for the new layout.
    fn close_panel(&mut self) {
        (self.open.panel, self.view.free_area) = (None, None);
    }

    fn dismiss_notice(&mut self) {
        if self.notices.current.take().is_some_and(|notice| notice.kind == Kind::Welcome) {
            self.preferences.tour_was_offered = true;
        }
    }

    /// The document, for a change. Any change outdates the notice, and a rule change that was planned on the old cells.
    fn edit(&mut self) -> &mut Document {
        self.dismiss_notice();
        self.session.pending_rule = None;
        &mut self.session.document
    }

    fn do_chores(&mut self) -> Applied {
        if self.study.awaits_settling && self.session.document.jump().is_none() {
            self.study.awaits_settling = false;
            self.on_study(&StudyAction::Census)?;
        }
        self.plot_the_gaps();
        let deadline = self.chores.current().map(|_| self.budget.share_for_chores());
        match self.chores.work_until(deadline) {
            None => {}
            Some(Outcome::Opened(opened)) => self.receive(*opened)?,
            Some(Outcome::StoredWorldIsDamaged(id)) => {
                let Keeper { store, visit, .. } = &mut *self.keeper;
                store.set_world_aside(&id, visit);
                self.notices.warn(Unreadable::Damaged);
            }
            Some(Outcome::Identified(identity)) => self.study.identity = Some(identity),
            Some(Outcome::Counted(census, revision)) => {
                (self.study.census, self.study.highlighted_row) = (Some((census, revision)), None);
            }
            Some(Outcome::SettlesBy(generation)) => {
                self.go_to(generation)?;
                self.study.awaits_settling = true;
            }
            Some(Outcome::Surveyed(survey)) => self.session.document.log.add(survey),
            Some(Outcome::Ask(request)) => drop(self.requests.write(request)),
            Some(Outcome::Tell(notice)) => self.notices.tell(notice),
        }
        Ok(())
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notices.tell(Notice::done(text));
    }
}
