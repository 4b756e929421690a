//! Explaining, identifying, following and counting.

use super::{Applied, State};
use crate::analysis::{self, Kind, Object};
use crate::app::action::StudyAction;
use crate::app::camera::Flight;
use crate::app::chores::Outcome;
use crate::app::ui::Panel;
use crate::document::Document;
use crate::geometry::Point;

/// The zoom at which neighbour counts are easy to read.
const EXPLAINING_ZOOM: f64 = 5.0;

impl State<'_> {
    pub(super) fn on_study(&mut self, action: &StudyAction) -> Applied {
        let memory = self.preferences.limits().memory;
        match *action {
            StudyAction::ToggleExplain => {
                self.study.explains ^= true;
                let doublings = EXPLAINING_ZOOM - self.view.viewpoint.zoom();
                if self.study.explains && doublings > 0.5 {
                    self.view.zoom(doublings as f32, self.pointer.over_world);
                }
            }
            StudyAction::Identify => {
                let pattern = self.session.document.selected_or_all()?;
                (self.open.panel, self.study.identity) = (Some(Panel::Identify), None);
                self.chores.start("Identifying", None, async move {
                    analysis::identify(pattern, memory).await.map_or_else(Outcome::failure, Outcome::Identified)
                });
            }
            StudyAction::Follow if self.view.is_following() => self.view.stop_following(),
            StudyAction::Follow => self.follow()?,
            StudyAction::Census => {
                self.playback.set_running(false);
                let (pattern, revision) = (self.session.document.selected_or_all()?, self.session.document.revision());
                self.open.panel = Some(Panel::Census);
                self.chores.start("Counting", None, async move {
                    analysis::census(pattern, memory)
                        .await
                        .map_or_else(Outcome::failure, |census| Outcome::Counted(census, revision))
                });
            }
            StudyAction::SettleAndCensus => {
                self.playback.set_running(false);
                let pattern = self.session.document.pattern();
                self.chores.start("Waiting for it to settle", None, async move {
                    match analysis::run_until_settled(pattern, memory).await {
                        Ok((world, ending)) => match ending.trouble(world.generation) {
                            None => Outcome::SettlesBy(world.generation),
                            Some(trouble) => Outcome::failure(format!("{trouble}; Count now takes it as it is")),
                        },
                        Err(error) => Outcome::failure(error),
                    }
                });
            }
            StudyAction::Highlight(row) => self.study.highlighted_row = row,
        }
        Ok(())
    }

    /// A jump or a fast run shows few generations, so the graph has the others worked out again.
    pub(super) fn plot_the_gaps(&mut self) {
        let is_still =
            !self.playback.is_running && self.session.document.jump().is_none() && self.hand.gesture.is_none();
        if self.open.panel == Some(Panel::Graph)
            && is_still
            && self.chores.current().is_none()
            && let Some(survey) = self.session.document.survey()
        {
            self.chores.start("Plotting", None, async { Outcome::Surveyed(survey.await) });
        }
    }

    fn follow(&mut self) -> Applied {
        let pointed = self.pointer.over_world.map(|position| self.view.cell_at(position));
        let is_spaceship = |object: &Object| matches!(object.identity.kind, Kind::Spaceship { .. });
        let at = |document: &Document, cell| analysis::object_at(document.universe(), cell).filter(is_spaceship);
        let mut ship = pointed.and_then(|cell| at(&self.session.document, cell));
        if ship.is_none() {
            let first_cell = self.session.document.selected_or_all()?.states().next().map(|(cell, _)| cell);
            ship = first_cell.and_then(|cell| at(&self.session.document, cell));
        }
        // One that is too large to make out by pointing may have been identified.
        let identified = || Some((self.study.identity.as_ref()?.kind, self.view.middle_cell()));
        match ship.map(|ship| (ship.identity.kind, ship.bounds.centre())).or_else(identified) {
            Some((Kind::Spaceship { period, dx, dy }, cell)) => {
                let generation = self.session.document.generation();
                self.view.follow(cell, Flight { period, offset: Point::new(dx, dy), generation });
                self.session.document.select(None);
            }
            _ => self.notices.warn("there is no spaceship to follow; point at one or select it"),
        }
        Ok(())
    }
}
