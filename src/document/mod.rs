//! A world as a person works on it: edits, a selection, undo, and a timeline that goes backwards.
//!
//! All of it rests on snapshots. An edit is a function from one snapshot's cells to the next; undo goes back to the
//! one before; and an earlier generation is found by replaying from the last snapshot before it.

mod drawing;
mod editing;
mod flood;
mod log;
mod rule_change;
mod selecting;
mod selection;
mod shapes;
mod snapshot;
mod soup;
mod stamp;
#[cfg(test)]
mod tests;
mod time;
mod timeline;
mod undo;
mod welcome;

use std::sync::atomic::{AtomicU32, Ordering};

pub(crate) use drawing::{Brush, Symmetry};
pub(crate) use editing::EditError;
pub(crate) use log::{PopulationLog, Survey};
pub(crate) use rule_change::RuleChange;
pub(crate) use selecting::SelectionEdit;
pub(crate) use selection::Selection;
pub(crate) use shapes::Shape;
pub(crate) use soup::{LARGEST_SOUP, Soup};
pub(crate) use stamp::{PasteMode, Stamp, Turn};
pub(crate) use welcome::Opening;

use self::snapshot::{Snapshot, Tally};
use self::time::Clock;
use self::timeline::Timeline;
use self::undo::UndoStack;
use crate::engine::{Cells, Engine, LimitError, Universe, memory};
use crate::format::{Description, Pattern};
use crate::rule::Rule;

/// Every method that returns an error leaves the document as it was, unless it says otherwise.
pub(crate) struct Document {
    universe: Universe,
    description: Description,
    selection: Option<Selection>,
    timeline: Timeline,
    undo: UndoStack,
    /// The world as it is now, if a snapshot of that has been taken.
    present: Option<Snapshot>,
    /// Whether a stroke has changed the world since the timeline last heard of it.
    is_mid_stroke: bool,
    clock: Clock,
    pub log: PopulationLog,
    tally: Tally,
    limits: Limits,
    revision: u64,
    lineage: Lineage,
}

/// Stays the same through steps and edits, and differs for a world that has been opened or made anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lineage(u32);

impl Lineage {
    fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The person's settings for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    /// Passed over for a world that it cannot run.
    pub engine: Option<Engine>,
    /// In bytes, for the world and its history together.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { engine: None, memory: memory::DEFAULT_LIMIT }
    }
}

impl Document {
    /// Cells outside the rule's edges are left out.
    pub(crate) fn new(mut pattern: Pattern) -> Result<Self, LimitError> {
        pattern.crop_to_edges()?;
        let (universe, tally) = (pattern.to_universe()?, Tally::default());
        let start = tally.snapshot(pattern.cells, pattern.rule, pattern.generation);
        Ok(Self {
            universe,
            description: pattern.description,
            selection: None,
            timeline: Timeline::new(start.clone()),
            undo: UndoStack::default(),
            present: Some(start),
            is_mid_stroke: false,
            clock: Clock::default(),
            log: PopulationLog::default(),
            tally,
            limits: Limits::default(),
            revision: 0,
            lineage: Lineage::new(),
        })
    }

    pub(crate) fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.universe.rule()
    }

    pub(crate) fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub(crate) fn description(&self) -> &Description {
        &self.description
    }

    /// Changes whenever the cells, the generation, the rule or the description may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn lineage(&self) -> Lineage {
        self.lineage
    }

    /// The memory that the world and its history take.
    pub(crate) fn bytes(&self) -> usize {
        self.universe.bytes() + self.tally.bytes()
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        if std::mem::replace(&mut self.limits, limits) != limits {
            self.trim_history();
            self.choose_engine();
        }
    }

    fn choose_engine(&mut self) {
        let _ = self.universe.force_engine(self.limits.engine).or_else(|_| self.universe.force_engine(None));
    }

    pub(crate) fn pattern(&mut self) -> Pattern {
        let present = self.snapshot();
        self.pattern_of(&present)
    }

    fn pattern_of(&self, snapshot: &Snapshot) -> Pattern {
        let (cells, rule) = (snapshot.cells.clone(), snapshot.rule.clone());
        Pattern {
            cells,
            rule,
            generation: snapshot.generation,
            description: self.description.clone(),
            has_position: true,
            warnings: Vec::new(),
        }
    }

    /// The world as it is now. This ends any stroke.
    fn snapshot(&mut self) -> Snapshot {
        self.snapshot_by(None).expect("with no deadline the work gets done")
    }

    /// Makes the world be this snapshot, without touching the timeline.
    fn show(&mut self, snapshot: Snapshot) {
        self.clock.forget_capture();
        if snapshot.rule != *self.rule() {
            self.universe = Universe::new(snapshot.rule.clone());
            self.choose_engine();
        }
        self.universe.replace(&snapshot.cells, snapshot.generation);
        self.note_change();
        self.present = Some(snapshot);
    }

    fn note_change(&mut self) {
        self.present = None;
        self.revision += 1;
        self.selection.iter_mut().for_each(Selection::put_down);
    }

    /// Starts a new future from this generation, with these cells, which are inside the rule's edges.
    fn branch(&mut self, cells: Cells, rule: Rule) {
        let snapshot = self.tally.snapshot(cells, rule, self.generation());
        self.show(snapshot.clone());
        self.note_edit(snapshot);
    }

    fn note_edit(&mut self, snapshot: Snapshot) {
        self.log.forget_from(snapshot.generation);
        self.timeline.branch(snapshot);
        self.trim_history();
    }

    /// Keeps history within a quarter of the memory, letting go first of what can be worked out again.
    fn trim_history(&mut self) {
        let (tally, now) = (&self.tally, self.universe.generation());
        let is_over = || tally.bytes() > self.limits.memory / 4;
        if is_over() {
            self.undo.forget_checkpoints();
        }
        while (is_over() || self.timeline.is_crowded()) && self.timeline.forget_a_checkpoint(now) {}
        while is_over() && self.undo.forget_oldest() {}
        while is_over() && self.timeline.forget_oldest(now) {}
    }
}
