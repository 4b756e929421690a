//! A universe as a person works on it: edits, a selection, undo, and a timeline that goes backwards.
//!
//! All of it rests on snapshots. An edit is a function from one snapshot's cells to the next; undo goes back to the
//! one before; and an earlier generation is found by replaying from the last snapshot before it.

mod annotating;
mod copy;
mod drawing;
mod editing;
mod error;
mod flood;
mod history;
mod log;
mod revision;
mod rewind;
mod rule_change;
mod selecting;
mod selection;
mod shapes;
mod signed_generation;
mod snapshot;
mod soup;
mod stamp;
#[cfg(test)]
mod tests;
mod time;
mod timeline;
mod transaction;
mod turn;
mod undo;
mod welcome;

pub use annotating::NoteEdit;
pub use copy::DocumentCopy;
pub use drawing::{Brush, DrawingSymmetry};
pub use error::EditError;
pub use history::{DocumentHistory, EditStatus};
use lifescope_core::engine::{Cells, Engine, LimitError, Universe, memory};
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::rule::Rule;
pub use log::{PopulationLog, PopulationReplay, PopulationSamples};
pub use revision::{DocumentId, Revision};
pub use rule_change::PlannedRuleChange;
pub use selecting::SelectionEdit;
pub use selection::Selection;
use serde::{Deserialize, Serialize};
pub use shapes::DrawnShape;
pub use signed_generation::SignedGeneration;
pub(crate) use snapshot::Snapshot;
pub use soup::{LARGEST_SOUP, symmetric_soup};
pub use stamp::{PasteMode, Stamp};
pub use time::JumpProgress;
pub use turn::TurnOrFlip;
pub use undo::EditKind;
pub use welcome::StartupContents;

use self::rewind::Detour;
use self::snapshot::{SharedSnapshot, SnapshotLedger};
use self::time::{CheckpointSchedule, Jump};
use self::timeline::Timeline;
use self::undo::UndoStack;

/// Every method that returns an error leaves the document as it was, unless it says otherwise.
pub struct Document {
    universe: Universe,
    description: PatternDescription,
    selection: Option<Selection>,
    timeline: Timeline,
    undo: UndoStack,
    /// The universe as it is now, if a snapshot of that has been taken.
    present: Option<SharedSnapshot>,
    /// Whether a stroke has changed the world since the timeline last heard of it.
    is_mid_stroke: bool,
    /// Whether the latest stroke has changed a cell, and so has its step of undo.
    has_stroke_begun: bool,
    is_in_transaction: bool,
    /// How many edits the timeline has given up for lack of memory, since that was last asked.
    forgotten_edits: usize,
    jump: Option<Jump>,
    detour: Option<Detour>,
    /// The present under the reversed rule. It is kept for the next step back, since HashLife learns as it goes.
    reversed: Option<Universe>,
    /// All that have ever been run backwards. It may wrap.
    generations_rewound: u128,
    checkpoint_schedule: CheckpointSchedule,
    pub log: PopulationLog,
    snapshots: SnapshotLedger,
    settings: EngineSettings,
    revision: Revision,
}

/// The person's settings for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineSettings {
    /// Passed over for a world that it cannot run.
    pub engine: Option<Engine>,
    /// In bytes, for the world and its history together.
    pub memory: usize,
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self { engine: None, memory: memory::DEFAULT_LIMIT }
    }
}

impl Document {
    /// Cells outside the rule's edges are left out.
    pub fn new(id: DocumentId, mut pattern: Pattern) -> Result<Self, LimitError> {
        pattern.crop_to_edges()?;
        let universe = pattern.to_universe()?;
        let mut snapshots = SnapshotLedger::default();
        let start = snapshots.take(pattern.cells, pattern.rule, pattern.generation);
        Ok(Self {
            universe,
            description: pattern.description,
            selection: None,
            timeline: Timeline::new(start.clone()),
            undo: UndoStack::default(),
            present: Some(start),
            is_mid_stroke: false,
            has_stroke_begun: false,
            is_in_transaction: false,
            forgotten_edits: 0,
            jump: None,
            detour: None,
            reversed: None,
            generations_rewound: 0,
            checkpoint_schedule: CheckpointSchedule::default(),
            log: PopulationLog::default(),
            snapshots,
            settings: EngineSettings::default(),
            revision: Revision::first_of(id),
        })
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn rule(&self) -> &Rule {
        self.universe.rule()
    }

    /// Below 0, this is only whether the generation is odd. See [`Document::signed_generation`].
    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub fn description(&self) -> &PatternDescription {
        &self.description
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn engine_settings(&self) -> EngineSettings {
        self.settings
    }

    /// The memory that the world and its history take.
    pub fn bytes(&self) -> usize {
        self.universe.bytes() + self.reversed.as_ref().map_or(0, Universe::bytes) + self.snapshots.bytes()
    }

    pub fn set_engine_settings(&mut self, settings: EngineSettings) {
        if self.settings != settings {
            self.settings = settings;
            self.trim_history();
            self.choose_engine();
        }
    }

    fn choose_engine(&mut self) {
        if self.universe.force_engine(self.settings.engine).is_err() {
            // That engine cannot run this rule, so the universe chooses.
            let _ = self.universe.force_engine(None);
        }
    }

    pub fn pattern(&mut self) -> Pattern {
        let present = self.snapshot();
        self.pattern_of(&present)
    }

    fn pattern_of(&self, snapshot: &SharedSnapshot) -> Pattern {
        snapshot.pattern(self.description.clone())
    }

    /// The universe as it is now. This ends any stroke.
    fn snapshot(&mut self) -> SharedSnapshot {
        self.snapshot_by(None).expect("with no deadline the work gets done")
    }

    /// Makes the universe be this snapshot, without touching the timeline.
    fn show(&mut self, snapshot: SharedSnapshot) {
        self.checkpoint_schedule.forget_capture();
        if snapshot.rule != *self.rule() {
            self.universe = Universe::new(snapshot.rule.clone());
            self.choose_engine();
        }
        self.universe.replace(&snapshot.cells, snapshot.generation);
        self.note_change(self.revision.after_edit());
        self.present = Some(snapshot);
        self.has_stroke_begun = false;
        self.detour = None;
    }

    fn note_change(&mut self, revision: Revision) {
        self.present = None;
        self.reversed = None;
        self.revision = revision;
        self.selection = self.selection.take().map(Selection::set_down);
    }

    /// Starts a new future from this generation, with these cells, which are inside the rule's edges.
    fn branch(&mut self, cells: Cells, rule: Rule) {
        let snapshot = self.snapshots.take(cells, rule, self.generation());
        self.end_detour_here();
        self.show(snapshot.clone());
        self.note_edit(snapshot);
    }

    /// Only a new edit pushes old ones off the timeline, and only if the edits alone pass history's limit.
    fn note_edit(&mut self, snapshot: SharedSnapshot) {
        self.log.forget_from(snapshot.generation);
        self.timeline.branch(snapshot);
        while self.timeline.bytes_of_edits() > self.history_limit() && self.timeline.forget_earliest_edit() {
            self.forgotten_edits += 1;
        }
    }

    /// How many of the earliest edits have gone from the timeline since the last call. The person must be told.
    pub fn take_forgotten_edits(&mut self) -> usize {
        std::mem::take(&mut self.forgotten_edits)
    }

    fn history_limit(&self) -> usize {
        self.settings.memory / 4
    }

    /// Lets go of what can be worked out again, and then of the oldest steps of undo, until history is within its limit.
    fn trim_history(&mut self) {
        let limit = self.history_limit();
        let now = self.generation();
        let is_over = || self.snapshots.bytes() > limit;
        if is_over() {
            self.undo.forget_checkpoints();
        }
        while (is_over() || self.timeline.is_crowded()) && self.timeline.forget_a_checkpoint(now) {}
        // A transaction that fails must leave undo as it was.
        while !self.is_in_transaction && is_over() && self.undo.forget_oldest() {}
    }
}
