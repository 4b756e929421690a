//! Changes to the whole world: its cells, its rule, and undo.

use bevy::prelude::*;

use super::{Applied, State};
use crate::app::action::{TourAction, WorldAction};
use crate::app::keeper::since_1970;
use crate::app::notice::Notice;
use crate::document::{Document, LARGEST_SOUP, RuleChange, Soup};
use crate::engine::Cells;
use crate::format::Pattern;
use crate::geometry::{self, Point};
use crate::rule::{Edges, Rule, named_rules};

const CLEARING: &str = "clearing the world";
const FILLING: &str = "the random world";

/// A soup that nobody will ask for again.
pub(super) fn any_soup(percent: u8) -> Soup {
    Soup { percent, seed: since_1970().as_millis() as u64 }
}

impl State<'_> {
    pub(super) fn on_world(&mut self, action: &WorldAction) -> Applied {
        match *action {
            WorldAction::Reset => self.reset()?,
            WorldAction::Clear => {
                self.replace_world(CLEARING, self.pattern_of(Cells::default()), "Cleared.")?;
                self.playback.set_running(false);
            }
            WorldAction::Fill(soup, side) => self.fill(soup, side)?,
            WorldAction::TryRule => {
                let name = self.session.document.rule().name();
                let percent =
                    named_rules().iter().find(|named| Some(named.name) == name).map_or(35, |named| named.soup_percent);
                self.fill(any_soup(percent), self.edges().finite_area().is_none().then_some(128))?;
                self.playback.set_running(true);
            }
            WorldAction::SetRule(ref rule) => self.set_rule(rule)?,
            WorldAction::AllowCrop(is_allowed) => {
                if let Some(change) = self.session.pending_rule.take().filter(|_| is_allowed) {
                    self.change_rule(change);
                }
            }
            WorldAction::Describe(ref description) => self.session.document.describe(description.clone()),
            WorldAction::Undo => self.retrace(Document::undo),
            WorldAction::Redo => self.retrace(Document::redo),
        }
        Ok(())
    }

    fn edges(&self) -> Edges {
        self.session.document.rule().edges()
    }

    fn pattern_of(&self, cells: Cells) -> Pattern {
        Pattern { cells, rule: self.session.document.rule().clone(), ..default() }
    }

    /// Begins to store the world, for when it is about to give way to another.
    pub(super) fn keep_world(&mut self) {
        if self.tour.page().is_none() {
            self.keeper.save(&mut self.session.document, self.view.shot(), None);
        }
    }

    /// `what` names it for undo, and `done` is what to say.
    pub(super) fn replace_world(&mut self, what: &'static str, pattern: Pattern, done: &str) -> Applied {
        self.on_tour(&TourAction::End)?;
        let document = &self.session.document;
        let (old, had_cells) = (document.lineage(), document.universe().bounds().is_some());
        let is_throwaway = matches!(document.undoable().0, Some(CLEARING | FILLING));
        if !had_cells && document.undoable() == (None, None) {
            *self.edit() = Document::new(pattern)?;
        } else {
            if !is_throwaway {
                self.keep_world();
            }
            self.edit().replace(what, pattern)?;
        }
        if is_throwaway {
            self.keeper.hand_on(old, self.session.document.lineage());
        }
        if had_cells {
            self.notices.tell(Notice::done(done).offering("Undo", WorldAction::Undo));
        }
        self.forget_the_old_world();
        Ok(())
    }

    pub(super) fn forget_the_old_world(&mut self) {
        (self.hand.gesture, self.study.identity, self.study.census) = (None, None, None);
        self.view.stop_following();
        self.grid.forget_history();
    }

    fn retrace(&mut self, step: fn(&mut Document)) {
        let lineage = self.session.document.lineage();
        self.keep_world();
        step(self.edit());
        self.playback.set_running(false);
        self.forget_the_old_world();
        if self.session.document.lineage() == lineage { self.bring_into_view() } else { self.view.fit() }
    }

    fn bring_into_view(&mut self) {
        let bounds = self.session.document.universe().bounds();
        if bounds.is_some_and(|bounds| bounds.intersection(self.view.visible_cells()).is_none()) {
            self.view.fit();
        }
    }

    fn reset(&mut self) -> Applied {
        let edges = self.edges();
        self.edit().reset()?;
        self.playback.set_running(false);
        self.forget_the_old_world();
        if self.edges() != edges {
            self.notices.warn("the start does not fit the new edges, so its own are back");
        }
        self.bring_into_view();
        Ok(())
    }

    fn fill(&mut self, soup: Soup, side: Option<u32>) -> Applied {
        let (edges, in_view) = (self.edges(), self.view.visible_cells());
        let square = |side: u32| geometry::Rect::centred(side.into(), side.into());
        let wanted = side.map(square).or(edges.finite_area()).unwrap_or(in_view);
        let inside = wanted.intersection(edges.area()).unwrap_or(edges.area());
        let area = inside.intersection(square(LARGEST_SOUP).moved(inside.centre())).unwrap_or(inside);
        self.replace_world(FILLING, self.pattern_of(soup.cells(area)?), "Filled at random.")?;
        if area != in_view {
            self.view.fit();
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: &Rule) -> Applied {
        match self.edit().plan_rule(rule.clone())? {
            change if change.cropped == 0 => self.change_rule(change),
            change => self.session.pending_rule = Some(change),
        }
        Ok(())
    }

    fn change_rule(&mut self, change: RuleChange) {
        let (old_sides, offset) = (self.edges().sides(), change.offset);
        self.session.document.change_rule(change);
        self.view.stop_following();
        if self.edges().sides() != old_sides && self.edges() != Edges::NONE {
            self.view.viewpoint = self.view.viewpoint.shifted(offset);
            self.view.fit();
        }
        if offset != Point::default() {
            self.grid.forget_history();
        }
    }
}
