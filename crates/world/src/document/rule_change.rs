//! Changing the rule or the edges, and going back to the start under them.

use std::sync::Arc;

use lifescope_core::engine::{Cells, LimitError, Population};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::rule::{Edges, Rule};

use super::snapshot::SharedSnapshot;
use super::{Document, EditKind};

/// A change that is worked out but not yet made, so that the person can be asked first if it would crop cells.
#[derive(Debug)]
pub struct PlannedRuleChange {
    cells: Cells,
    rule: Rule,
    /// How far the cells move, to be centred in a new grid and to keep their triangles or blocks as they are.
    pub offset: Point,
    pub cropped: Population,
    /// The cells whose states the new rule has no counterpart for.
    pub emptied: Population,
}

impl PlannedRuleChange {
    /// Cells that pastes are aimed at are not centred.
    fn new(snapshot: &SharedSnapshot, rule: Rule, has_pastes: bool) -> Result<Self, LimitError> {
        let mut cells = snapshot.cells.converted(snapshot.rule.states(), rule.states());
        let edges = rule.edges();
        let mut offset = Point::default();
        let mut cropped = 0.into();
        // Switching between dead and joined edges is no new grid.
        if edges.sides() != snapshot.rule.edges().sides()
            && let Some(bounds) = cells.bounds()
        {
            let centring = if edges == Edges::NONE || has_pastes { Point::default() } else { -bounds.centre() };
            offset = rule.nearest_shift(snapshot.rule.alignment(), bounds, centring);
            cells = cells.moved(offset)?;
            cropped = cells.crop(edges.area())?;
        }
        let emptied = snapshot.cells.emptied_by_conversion(snapshot.rule.states(), rule.states());
        Ok(Self { cells, rule, offset, cropped, emptied })
    }
}

impl Document {
    pub fn plan_rule(&mut self, rule: Rule) -> Result<PlannedRuleChange, LimitError> {
        let change = PlannedRuleChange::new(&self.snapshot(), rule, self.has_pastes())?;
        self.cancel_jump();
        Ok(change)
    }

    /// The world must not have changed since the plan was made.
    pub fn change_rule(&mut self, change: PlannedRuleChange) {
        self.change(EditKind::Rule, |document| {
            if change.offset != Point::default() {
                document.selection = None;
            }
            document.shift_notes(change.offset);
            document.branch(change.cells, change.rule);
        });
    }

    fn has_pastes(&self) -> bool {
        !self.description.notes.pastes.is_empty()
    }

    /// The pastes that have landed stay where they are, since the past is replayed with them.
    fn shift_notes(&mut self, offset: Point) {
        let now = self.generation();
        let before = self.description.notes.pastes.clone();
        self.description.shift_notes(offset);
        if offset != Point::default() && self.has_pastes() {
            let notes = Arc::make_mut(&mut self.description.notes);
            let landed = before.iter().filter_map(|paste| paste.until(now));
            notes.pastes = landed.chain(notes.pastes.iter().filter_map(|paste| paste.after(now))).collect();
        }
    }

    /// Goes back to the start, with the timeline ahead. Under another rule than the start's it begins a new run, so that
    /// one pattern can be tried under several. The start's own edges come back if it does not fit the present ones.
    pub fn reset(&mut self) -> Result<(), LimitError> {
        if self.is_at_start() {
            self.cancel_jump();
            return Ok(());
        }
        let start = self.timeline.start().clone();
        if start.rule == *self.rule() && *self.span().start() == start.generation {
            self.change(EditKind::Reset, |document| {
                document.selection = None;
                document.show(start);
            });
            return Ok(());
        }
        let mut change = PlannedRuleChange::new(&start, self.rule().clone(), self.has_pastes())?;
        if change.cropped != 0 {
            change = PlannedRuleChange::new(&start, self.rule().with_edges(start.rule.edges()), self.has_pastes())?;
        }
        self.restart(EditKind::Reset, Pattern { cells: change.cells, rule: change.rule, ..self.pattern_of(&start) })
    }
}
