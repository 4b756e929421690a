//! A world as a person works on it: edits, rule changes, and the start to go back to.

mod soup;
mod stamp;
mod stroke;
#[cfg(test)]
mod tests;
mod welcome;

use web_time::Instant;

pub(crate) use soup::Soup;
pub(crate) use stamp::{Stamp, Turn};
pub(crate) use welcome::Opening;

use crate::engine::{Blend, Cells, LimitError, Pacing, Population, Universe};
use crate::format::{Description, Pattern};
use crate::geometry::Point;
use crate::rule::{Edges, Rule};

/// Every method that returns an error leaves the document as it was, unless it says otherwise.
pub(crate) struct Document {
    universe: Universe,
    description: Description,
    /// The world just before its first step. `None` until then, so edits up to that point belong to the start.
    start: Option<Pattern>,
    revision: u64,
}

/// A change of rule, worked out but not yet made, so that the person can be asked first if it would crop cells.
#[derive(Debug)]
pub(crate) struct RuleChange {
    pattern: Pattern,
    /// How far the cells move, to be centred in a new grid.
    pub offset: Point,
    pub cropped: Population,
}

impl RuleChange {
    fn new(mut pattern: Pattern, rule: Rule) -> Result<Self, LimitError> {
        let mut offset = Point::default();
        let (old, new) = (pattern.rule.edges().sides(), rule.edges().sides());
        // Switching between dead and wrapped edges is no new grid.
        if let Some(bounds) = pattern.cells.bounds().filter(|_| new != old && rule.edges() != Edges::NONE) {
            offset = -bounds.centre();
            pattern.cells = pattern.cells.moved(offset)?;
        }
        let cropped = pattern.cells.crop(rule.edges().area())?;
        Ok(Self { pattern: Pattern { rule, ..pattern }, offset, cropped })
    }
}

impl Document {
    pub(crate) fn new(pattern: Pattern) -> Result<Self, LimitError> {
        Ok(Self { universe: pattern.to_universe()?, description: pattern.description, start: None, revision: 0 })
    }

    pub(crate) fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.description.name.as_deref()
    }

    /// Changes whenever the cells, the generation or the rule may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_at_start(&self) -> bool {
        self.start.as_ref().is_none_or(|start| start.generation == self.universe.generation())
    }

    pub(crate) fn to_pattern(&self) -> Pattern {
        Pattern { description: self.description.clone(), ..Pattern::from(&self.universe) }
    }

    /// Makes `pattern` the world, and its start.
    fn replace(&mut self, pattern: Pattern) -> Result<(), LimitError> {
        *self = Self { revision: self.revision + 1, ..Self::new(pattern)? };
        Ok(())
    }

    /// See [`Universe::advance_until`]. On an error the world is at the last generation that fitted.
    pub(crate) fn advance_until(&mut self, generations: u128, deadline: Instant) -> Result<u128, LimitError> {
        if self.start.is_none() {
            self.start = Some(self.to_pattern());
        }
        self.revision += 1;
        self.universe.advance_until(generations, Some(deadline), Pacing::Watched)
    }

    /// Goes back to the start, keeping the present rule so that one pattern can be tried under several. The start's
    /// own edges come back if it does not fit the present ones.
    pub(crate) fn reset(&mut self) -> Result<(), LimitError> {
        let Some(start) = &self.start else { return Ok(()) };
        let rule = self.universe.rule();
        let change = RuleChange::new(start.clone(), rule.clone())?;
        let own_edges = || Pattern { rule: rule.with_edges(start.rule.edges()), ..start.clone() };
        self.replace(if change.cropped == 0 { change.pattern } else { own_edges() })
    }

    /// Paints every cell on the line between two, ends included.
    pub(crate) fn draw_line(&mut self, from: Point, to: Point, alive: bool) -> Result<(), LimitError> {
        self.paint(&Cells::from_points(stroke::line(from, to))?, alive)
    }

    /// Adds a stamp's cells, and returns how many fell outside the world.
    pub(crate) fn place(&mut self, stamp: &Stamp, centre: Point) -> Result<Population, LimitError> {
        let mut cells = Cells::from_points(stamp.cells_about(centre))?;
        let outside = cells.crop(self.universe.rule().edges().area())?;
        self.paint(&cells, true).map(|()| outside)
    }

    fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), LimitError> {
        self.universe.paint(cells, if alive { Blend::Over } else { Blend::Erase })?;
        self.revision += 1;
        if self.is_at_start() {
            self.start = None;
        }
        Ok(())
    }

    pub(crate) fn plan_rule(&self, rule: Rule) -> Result<RuleChange, LimitError> {
        RuleChange::new(Pattern::from(&self.universe), rule)
    }

    /// The world must not have changed since the plan was made.
    pub(crate) fn change_rule(&mut self, change: &RuleChange) -> Result<(), LimitError> {
        self.universe = change.pattern.to_universe()?;
        self.revision += 1;
        Ok(())
    }
}
