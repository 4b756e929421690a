//! A pattern held in the hand, to be turned and put down.

use lifescope_core::engine::{Cells, LimitError, Universe};
use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::notes::Annotation;
use lifescope_core::rule::{Alignment, Edges, Repetition, Rule};
use serde::{Deserialize, Serialize};

use super::annotating::turned;
use super::turn::TurnGeometry;
use super::{EditError, TurnOrFlip};

/// The cells a generation on, left to themselves. A rule that alternates takes two, so that they still suit the world.
pub(super) fn advanced(cells: &Cells, rule: Rule, generation: u128) -> Result<Cells, LimitError> {
    let steps = if rule.alternates() { 2 } else { 1 };
    let mut universe = Universe::with_cells(rule, generation, cells)?;
    universe.advance(steps)?;
    Ok(universe.cells())
}

/// How a stamp meets the cells that are already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PasteMode {
    /// Adds its cells.
    #[default]
    Or,
    /// Replaces everything in its rectangle.
    Copy,
    /// Adds its cells where there are none, and removes those that it meets.
    Xor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    rule: Rule,
    /// With the cell that it is held by, at first the middle of `area`, at (0, 0).
    cells: Cells,
    area: Rect,
    /// Which of its cells point up, or begin a Margolus block.
    alignment: Alignment,
    /// They lie as `cells` do.
    annotations: Vec<Annotation>,
}

impl Stamp {
    pub fn new(pattern: &Pattern) -> Result<Self, LimitError> {
        let bounds = pattern.cells.bounds().unwrap_or(Rect::centred(1, 1));
        let notes = &pattern.description.notes;
        let seen = notes.annotations.iter().map(|annotation| notes.seen_at(annotation, pattern.generation));
        Ok(Self {
            annotations: seen.map(|seen| seen.with_points(|point| point.moved(-bounds.centre()))).collect(),
            cells: pattern.cells.moved(-bounds.centre())?,
            area: bounds.moved(-bounds.centre()),
            alignment: pattern
                .rule
                .alignment()
                .moved(pattern.rule.shift_of_blocks(pattern.generation) - bounds.centre()),
            rule: pattern.rule.clone(),
        })
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// For a world at this generation, on which it depends where Margolus blocks lie.
    pub fn at_generation(&self, rule: &Rule, generation: u128) -> Self {
        let shift = self.rule_in(rule).shift_of_blocks(generation);
        Self { alignment: self.alignment.moved(shift), ..self.clone() }
    }

    /// Where its middle lands when it is aimed at a cell: there, unless that would flip its triangles or cut its blocks.
    pub fn landing(&self, rule: &Rule, aim: Point) -> Point {
        self.rule_in(rule).nearest_shift(self.alignment, self.area, aim)
    }

    /// A world of plain squares is offered the stamp's own rule once it has landed.
    fn rule_in(&self, world: &Rule) -> Rule {
        let takes_own = world.repetition() == Repetition::EveryCell && self.rule.repetition() != Repetition::EveryCell;
        if takes_own { self.rule.with_edges(world.edges()) } else { world.clone() }
    }

    /// The rectangle that it covers in a world of this rule.
    pub(super) fn area(&self, rule: &Rule, aim: Point) -> Rect {
        self.area.moved(self.landing(rule, aim))
    }

    /// Its cells as a world of this rule would get them.
    pub fn brush(&self, rule: &Rule, aim: Point) -> Result<Cells, LimitError> {
        self.cells.converted(self.rule.states(), rule.states()).moved(self.landing(rule, aim))
    }

    /// Its annotations as a world of this rule would get them.
    pub fn annotations(&self, rule: &Rule, aim: Point) -> Vec<Annotation> {
        let landing = self.landing(rule, aim);
        self.annotations.iter().map(|annotation| annotation.with_points(|point| point.moved(landing))).collect()
    }

    /// Runs it for a generation, under the rule of the document that it is meant for.
    pub fn advance(&mut self, rule: &Rule) -> Result<(), EditError> {
        if rule.needs_edges() {
            return Err(EditError::NeedsEdges);
        }
        let endless = rule.with_edges(Edges::NONE);
        let landing = self.landing(&endless, Point::default());
        self.cells = advanced(&self.brush(&endless, landing)?, endless, 0)?.moved(-landing)?;
        self.rule = rule.clone();
        self.area = self.cells.bounds().unwrap_or(self.area);
        Ok(())
    }

    /// Turns it as squares, hexagons or triangles, whichever `rule` has.
    pub fn turn(&mut self, turn: TurnOrFlip, rule: &Rule) -> Result<(), EditError> {
        let placement = TurnGeometry { area: self.area, pivot: Point::default(), alignment: self.alignment };
        let (cells, area) = turn.apply_to_states(&self.cells, placement, rule)?;
        let turn_cells = |cells: &Cells| Ok(turn.apply(cells, placement, rule)?.0);
        self.annotations =
            self.annotations.iter().map(|annotation| turned(annotation, turn_cells)).collect::<Result<_, _>>()?;
        self.cells = cells;
        self.area = area;
        Ok(())
    }
}
