//! Carries out actions, in the order in which they were sent.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Stage;
use super::action::Action;
use super::camera::View;
use super::exchange::Incoming;
use super::grid::Grid;
use super::hand::{Hand, Stroke};
use super::look::Look;
use super::notice::{Notice, Notices};
use super::session::Session;
use super::simulation::Playback;
use super::speed::Speed;
use super::ui::OpenPanel;
use crate::count::counted;
use crate::document::{Document, RuleChange, Soup};
use crate::engine::{Cells, LimitError};
use crate::format::Pattern;
use crate::geometry::{self, Point};
use crate::quote::quoted;
use crate::rule::{Edges, Rule};

/// The longest side of a random fill.
pub(super) const LARGEST_SOUP: u32 = 4096;
/// A stroke that leaps further than any screen is wide has been carried off by the camera.
const LONGEST_STROKE_LEAP: i128 = 10_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply_actions.in_set(Stage::Apply));
}

#[derive(SystemParam)]
struct State<'w> {
    session: ResMut<'w, Session>,
    playback: ResMut<'w, Playback>,
    hand: ResMut<'w, Hand>,
    view: ResMut<'w, View>,
    look: ResMut<'w, Look>,
    grid: ResMut<'w, Grid>,
    notices: ResMut<'w, Notices>,
    panel: ResMut<'w, OpenPanel>,
}

fn apply_actions(mut actions: MessageReader<Action>, mut state: State) {
    for action in actions.read() {
        if let Err(limit) = state.apply(action) {
            state.notices.warn(limit);
        }
    }
}

impl State<'_> {
    fn apply(&mut self, action: &Action) -> Result<(), LimitError> {
        let (is_running, stop) = (self.playback.is_running, self.playback.speed.stop());
        match *action {
            Action::RunOrPause => self.playback.set_running(!is_running),
            Action::Step => self.playback.step(),
            Action::Faster => self.playback.set_speed(Speed::at_stop(stop + 1)),
            Action::Slower => self.playback.set_speed(Speed::at_stop(stop.saturating_sub(1))),
            Action::SetSpeed(speed) => self.playback.set_speed(speed),

            Action::Reset => self.reset()?,
            Action::Clear => self.replace_world(self.pattern_of(Cells::default()), "Cleared.", false)?,
            Action::Fill(soup, side) => self.fill(soup, side)?,
            Action::SetRule(ref rule) => self.set_rule(rule)?,
            Action::AllowCrop(is_allowed) => {
                if let Some(change) = self.session.pending_rule.take().filter(|_| is_allowed) {
                    self.change_rule(&change)?;
                }
            }

            Action::Undo => self.undo(),

            Action::Open(ref incoming) => self.open(incoming)?,
            // These leave the world alone, and are the exchange's to answer.
            Action::PickFile
            | Action::Save(_)
            | Action::Copy
            | Action::Paste
            | Action::Share
            | Action::SetSiteAddress(_) => {}

            Action::ChooseTool(tool) => (self.hand.tool, self.hand.stamp) = (tool, None),
            Action::BeginStroke(cell) => {
                let paints = !self.session.document.universe().is_alive(cell);
                self.extend_stroke(Stroke { last_cell: cell, paints }, cell)?;
            }
            Action::ContinueStroke(cell) => {
                if let Some(stroke) = self.hand.stroke.filter(|stroke| stroke.last_cell != cell) {
                    self.extend_stroke(stroke, cell)?;
                }
            }
            Action::EndStroke => self.hand.stroke = None,
            Action::PickUp(ref stamp) => (self.hand.stamp, self.notices.current) = (Some(stamp.clone()), None),
            Action::TurnStamp(turn) => self.hand.stamp.iter_mut().for_each(|stamp| stamp.turn(turn)),
            Action::PlaceStamp(cell) => self.place_stamp(cell)?,
            Action::Cancel if self.hand.stamp.is_some() => self.hand.stamp = None,
            Action::Cancel => (self.panel.0, self.notices.current) = (None, None),

            Action::Drag(by) => self.view.drag(by),
            Action::Scroll(by) => self.view.scroll(by),
            Action::Zoom { doublings, about } => self.view.zoom(doublings, about),
            Action::Pinch { doublings, about } => self.view.pinch(doublings, about),
            Action::Fit => self.view.fit(),
            Action::ToggleKeepFitting => self.view.keeps_fitting ^= true,

            Action::SetLook(look) => *self.look = look,
            Action::ToggleGridLines => self.look.grid_lines ^= true,
            Action::TogglePanel(panel) => self.panel.0 = (self.panel.0 != Some(panel)).then_some(panel),
            Action::Tell(ref notice) => self.notices.current = Some(notice.clone()),
            Action::DismissNotice => self.notices.current = None,
        }
        Ok(())
    }

    /// Any edit outdates the notice, the offer to undo, and a rule change that was planned on the old cells.
    fn edit(&mut self) -> &mut Session {
        (self.notices.current, self.session.replaced, self.session.pending_rule) = (None, None, None);
        &mut self.session
    }

    fn start_afresh(&mut self, is_running: bool) {
        self.playback.set_running(is_running);
        self.grid.forget_history();
    }

    fn pattern_of(&self, cells: Cells) -> Pattern {
        Pattern { cells, rule: self.session.document.universe().rule().clone(), ..default() }
    }

    fn replace_world(&mut self, pattern: Pattern, what_happened: &str, is_running: bool) -> Result<(), LimitError> {
        let document = Document::new(pattern)?;
        let old = std::mem::replace(&mut self.edit().document, document);
        if old.universe().bounds().is_some() {
            self.session.replaced = Some((old, self.view.viewpoint));
            self.notices.current = Some(Notice::Replaced(what_happened.to_owned()));
        }
        self.start_afresh(is_running);
        Ok(())
    }

    fn undo(&mut self) {
        if let Some((document, viewpoint)) = self.session.replaced.take() {
            self.edit().document = document;
            self.view.jump_to(viewpoint);
            self.start_afresh(false);
        }
    }

    fn open(&mut self, incoming: &Incoming) -> Result<(), LimitError> {
        let (mut pattern, shot) = match incoming.read() {
            Ok(opened) => opened,
            Err(cause) => {
                self.notices.warn(cause);
                return Ok(());
            }
        };
        let warning = pattern.crop_to_edges();
        let what_happened = format!("Opened {}.", pattern.name().map_or("the pattern".to_owned(), quoted));
        self.replace_world(pattern, &what_happened, false)?;
        warning.into_iter().for_each(|warning| self.notices.warn(warning));
        (self.hand.stamp, self.hand.stroke, self.panel.0) = (None, None, None);
        match shot {
            Some(shot) => self.view.show(shot),
            None => self.view.fit(),
        }
        Ok(())
    }

    fn reset(&mut self) -> Result<(), LimitError> {
        let edges = self.edges();
        self.edit().document.reset()?;
        self.start_afresh(false);
        if self.edges() != edges {
            self.notices.warn("the start does not fit the new edges, so its own are back");
        }
        let bounds = self.session.document.universe().bounds();
        if bounds.is_some_and(|bounds| bounds.intersection(self.view.visible_cells()).is_none()) {
            self.view.fit();
        }
        Ok(())
    }

    fn edges(&self) -> Edges {
        self.session.document.universe().rule().edges()
    }

    fn fill(&mut self, soup: Soup, side: Option<u32>) -> Result<(), LimitError> {
        let (edges, in_view) = (self.edges(), self.view.visible_cells());
        let square = |side: u32| geometry::Rect::centred(side.into(), side.into());
        let wanted = side.map(square).or(edges.finite_area()).unwrap_or(in_view);
        let inside = wanted.intersection(edges.area()).unwrap_or(edges.area());
        let area = inside.intersection(square(LARGEST_SOUP).moved(inside.centre())).unwrap_or(inside);
        self.replace_world(self.pattern_of(soup.cells(area)?), "Filled at random.", self.playback.is_running)?;
        if area != in_view {
            self.view.fit();
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), LimitError> {
        let change = self.edit().document.plan_rule(rule.clone())?;
        if change.cropped == 0 {
            return self.change_rule(&change);
        }
        self.session.pending_rule = Some(change);
        Ok(())
    }

    fn change_rule(&mut self, change: &RuleChange) -> Result<(), LimitError> {
        let old_sides = self.edges().sides();
        self.session.document.change_rule(change)?;
        if self.edges().sides() != old_sides && self.edges() != Edges::None {
            self.view.viewpoint = self.view.viewpoint.shifted(change.offset);
            self.view.fit();
            self.grid.forget_history();
        }
        Ok(())
    }

    fn extend_stroke(&mut self, stroke: Stroke, to: Point) -> Result<(), LimitError> {
        let leap = to - stroke.last_cell;
        let from = if leap.x.abs().max(leap.y.abs()) > LONGEST_STROKE_LEAP { to } else { stroke.last_cell };
        self.hand.stroke = Some(Stroke { last_cell: to, ..stroke });
        self.edit().document.draw_line(from, to, stroke.paints)
    }

    fn place_stamp(&mut self, cell: Point) -> Result<(), LimitError> {
        let Some(stamp) = self.hand.stamp.clone() else { return Ok(()) };
        let outside = self.edit().document.place(&stamp, cell)?;
        if outside > 0 {
            self.notices.warn(format!("{} fell outside the edges", counted(outside, "cell")));
        }
        Ok(())
    }
}
