//! What an owner can be told.

use lifescope_core::engine::Cells;
use lifescope_core::format::{Pattern, PatternDescription};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::rule::Rule;
use lifescope_core::soup::Soup;
use lifescope_world::document::{
    Brush, DocumentHistory, DocumentId, DrawingSymmetry, DrawnShape, EditKind, EngineSettings, NoteEdit, PasteMode,
    PopulationSamples, Revision, Selection, SelectionEdit, SignedGeneration,
};
use serde::{Deserialize, Serialize};

use super::stamp::HeldStamp;

#[derive(Serialize, Deserialize)]
pub enum DocumentCommand {
    /// Adds to the generations owed, of which any past `most_owed` are forgiven. HashLife runs multiples of `grain`.
    Run {
        generations: u128,
        most_owed: u128,
        grain: u128,
    },
    /// Owes one more.
    Step,
    /// What is owed from now on is run backwards, until the run is ended or the rule cannot be reversed.
    TurnBackwards,
    /// Jumps so many further than any jump that is under way.
    StepBy(u128),
    /// The run goes no further than the first of these generations that lies ahead. That holds until the run is ended.
    StopAtFirstOf(Vec<u128>),
    /// Forgives all that is owed.
    Pause,
    GoTo(SignedGeneration),
    StepBack,
    CancelJump,

    Edit(DocumentEdit),
    /// The edits are one step of undo. If any fails, none is made.
    Transaction {
        kind: EditKind,
        edits: Vec<DocumentEdit>,
    },
    /// Waits for `AllowCrop` or `RefuseCrop` if the new edges would crop cells.
    SetRule(Rule),
    AllowCrop,
    RefuseCrop,
    /// Opens another document in this one's place.
    Replace(DocumentId, DocumentContents),
    Reset,
    Undo,
    Redo,

    Configure(EngineSettings),
    /// The document is going out of sight, and lets go of what it can work out again.
    Rest,
    /// The answer is a report with the same number.
    Ask(QuestionId, DocumentQuestion),
    /// Fills gaps in the log of the population.
    AddSamples(PopulationSamples),
    NameObject(Point),
    /// For what follows from a job: the command is dropped unless the document is still at this revision.
    IfStill(Revision, Box<DocumentCommand>),
    /// Stands for any fault.
    #[cfg(feature = "testing")]
    Panic,
}

/// What can be a part of a transaction.
#[derive(Serialize, Deserialize)]
pub enum DocumentEdit {
    /// The start of a stroke, or a whole shape.
    Draw {
        shape: DrawnShape,
        from: Point,
        to: Point,
        brush: Brush,
    },
    /// More of the stroke.
    DrawOn {
        from: Point,
        to: Point,
        brush: Brush,
    },
    Flood {
        cell: Point,
        state: u8,
    },
    Place {
        stamp: HeldStamp,
        centre: Point,
        mode: PasteMode,
    },
    Select(SelectionRequest),
    ChangeSelected(SelectionEdit),
    ReplaceSelected(Cells),
    /// Begins a new run from these cells, at generation 0.
    StartOver(Cells),
    /// The same from a whole pattern.
    Restart(Box<Pattern>),
    /// Becomes what a script has made of it.
    Adopt(Box<Pattern>),
    /// The same for a later generation that the rule alone leads to, which is no edit.
    AdoptRun(Box<Pattern>),
    /// Removes the cells that a copy of this selection holds, whatever is selected now.
    Erase(Box<Selection>),
    /// The notes stay as they are.
    Describe(PatternDescription),
    EditNotes(Box<NoteEdit>),
}

impl From<DocumentEdit> for DocumentCommand {
    fn from(edit: DocumentEdit) -> Self {
        Self::Edit(edit)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SelectionRequest {
    Nothing,
    All,
    Rectangle(Rect),
    /// A closed path, and the level of the blocks that it was drawn among.
    Lasso(Vec<Point>, u32),
    ObjectAt(Point),
}

/// What a new document holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DocumentContents {
    Pattern(Box<Pattern>),
    /// It must pass [`DocumentHistory::is_in_order`].
    History(Box<DocumentHistory>),
    /// These two keep the rule.
    Empty,
    Soup(Soup, Rect, DrawingSymmetry),
}

/// Chosen by whoever asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct QuestionId(pub u64);

/// Each has the [`super::DocumentAnswer`] of its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DocumentQuestion {
    Copy,
    CopyWithPast,
    DocumentHistory,
    /// Its answer is the history, less the cells of the snapshots with these ids, which the store has.
    HistoryToSave(Vec<u64>),
    /// What a job needs to fill the gaps in the log of the population.
    PopulationReplay,
}

impl DocumentContents {
    pub(super) fn kind(&self) -> EditKind {
        match self {
            Self::Pattern(_) | Self::History(_) => EditKind::Opening,
            Self::Empty => EditKind::EmptyWorld,
            Self::Soup(..) => EditKind::RandomWorld,
        }
    }
}

impl DocumentCommand {
    /// Whether someone is waiting to see what it does.
    pub fn is_urgent(&self) -> bool {
        match self {
            Self::Run { .. } | Self::Ask(..) | Self::NameObject(_) | Self::Configure(_) => false,
            Self::StopAtFirstOf(_) | Self::TurnBackwards => true,
            Self::Step | Self::StepBy(_) | Self::Pause | Self::GoTo(_) | Self::StepBack | Self::CancelJump => true,
            Self::Edit(_) | Self::Transaction { .. } | Self::SetRule(_) | Self::AllowCrop | Self::RefuseCrop => true,
            Self::Replace(..) | Self::Reset | Self::Undo | Self::Redo => true,
            Self::Rest | Self::AddSamples(_) | Self::IfStill(..) => true,
            #[cfg(feature = "testing")]
            Self::Panic => true,
        }
    }

    /// Whether it does more than run the document, or ask about it.
    pub fn is_a_change(&self) -> bool {
        match self {
            Self::Edit(_) | Self::Transaction { .. } | Self::SetRule(_) | Self::AllowCrop | Self::RefuseCrop => true,
            Self::Replace(..) | Self::Undo | Self::Redo => true,
            Self::IfStill(_, command) => command.is_a_change(),
            Self::Run { .. } | Self::StopAtFirstOf(_) | Self::Step | Self::StepBy(_) | Self::Pause => false,
            Self::GoTo(_) | Self::StepBack | Self::CancelJump | Self::Reset | Self::Rest | Self::TurnBackwards => false,
            Self::Configure(_) | Self::Ask(..) | Self::AddSamples(_) | Self::NameObject(_) => false,
            #[cfg(feature = "testing")]
            Self::Panic => false,
        }
    }

    /// Whether it changes what is saved of the document that is there.
    pub fn is_an_edit(&self) -> bool {
        self.is_a_change() && !matches!(self, Self::Replace(..) | Self::Edit(DocumentEdit::Select(_)))
    }

    pub fn ends_the_run(&self) -> bool {
        match self {
            Self::Pause | Self::Rest | Self::Reset | Self::Undo | Self::Redo => true,
            Self::GoTo(_) | Self::StepBy(_) | Self::StepBack | Self::TurnBackwards => true,
            Self::Replace(_, contents) => !matches!(contents, DocumentContents::Soup(..)),
            Self::Run { .. } | Self::StopAtFirstOf(_) | Self::Step | Self::CancelJump => false,
            Self::Edit(_) | Self::Transaction { .. } | Self::SetRule(_) | Self::AllowCrop | Self::RefuseCrop => false,
            Self::Configure(_) | Self::Ask(..) | Self::AddSamples(_) | Self::NameObject(_) | Self::IfStill(..) => false,
            #[cfg(feature = "testing")]
            Self::Panic => false,
        }
    }

    /// Whether it begins with a snapshot. The owner takes that first, in slices, so that views keep coming.
    pub(super) fn needs_snapshot(&self) -> bool {
        match self {
            Self::Edit(edit) => {
                !matches!(edit, DocumentEdit::DrawOn { .. } | DocumentEdit::Select(_) | DocumentEdit::Describe(_))
            }
            Self::Transaction { .. } | Self::SetRule(_) | Self::Replace(..) => true,
            Self::Reset | Self::Undo | Self::Redo | Self::Rest => true,
            Self::Ask(_, question) => !matches!(question, DocumentQuestion::PopulationReplay),
            Self::IfStill(_, command) => command.needs_snapshot(),
            Self::Run { .. } | Self::StopAtFirstOf(_) | Self::Step | Self::StepBy(_) | Self::Pause => false,
            Self::GoTo(_) | Self::StepBack | Self::CancelJump | Self::TurnBackwards => false,
            Self::AllowCrop | Self::RefuseCrop | Self::Configure(_) | Self::AddSamples(_) | Self::NameObject(_) => {
                false
            }
            #[cfg(feature = "testing")]
            Self::Panic => false,
        }
    }
}
