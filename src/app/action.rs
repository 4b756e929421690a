//! Everything that a person can ask for. Keys, buttons, gestures and tests all send these.

use bevy::prelude::*;

use super::exchange::Incoming;
use super::hand::Tool;
use super::notice::Notice;
use super::speed::Speed;
use super::ui::Panel;
use crate::document::{PasteMode, SelectionEdit, Soup, Symmetry, Turn};
use crate::format::{Description, FileType, Pattern};
use crate::geometry::Point;
use crate::rule::Rule;
use crate::store::{Id, Settings};

/// Positions on screen are in points from the window's top left corner.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Action {
    Time(TimeAction),
    World(WorldAction),
    Hand(HandAction),
    File(FileAction),
    View(ViewAction),
    Study(StudyAction),
    Tour(TourAction),

    /// Calls off the first of these that there is: long work, a stamp, a selection, a panel.
    Cancel,
    Set(Box<Settings>),
    ToggleGridLines,
    TogglePanel(Panel),
    SearchCommands,
    Tell(Notice),
    DismissNotice,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TimeAction {
    RunOrPause,
    Step,
    StepBack,
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Opens or closes the dialog.
    AskGeneration(bool),
    GoTo(u128),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum WorldAction {
    Reset,
    Clear,
    /// A square of this side, or with `None` the bounded world or else the view.
    Fill(Soup, Option<u32>),
    /// Runs the rule on a fresh soup that suits it.
    TryRule,
    SetRule(Rule),
    /// Answers the question whether a new grid may crop cells.
    AllowCrop(bool),
    Describe(Description),
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum HandAction {
    ChooseTool(Tool),
    ChooseState(u8),
    /// About the middle of the view.
    ChooseSymmetry(Symmetry),
    ChoosePasteMode(PasteMode),
    /// The tool or the stamp goes down on a cell, moves to another, and lifts.
    Press(Point),
    DragTo(Point),
    Release,
    SelectObject(Point),
    SelectAll,
    Edit(SelectionEdit),
    FillSelection,
    Duplicate,
    PickUp(Box<Pattern>),
    /// Of the stamp, or else the selection.
    Turn(Turn),
    OpenStamp,
    Shelve,
    Unshelve(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum FileAction {
    Pick,
    OpenPath(String),
    /// A world that was stored.
    Reopen(Id),
    Open(Incoming),
    OpenPattern(Box<Pattern>),
    Save(FileType),
    /// The selection, or else the world.
    Copy,
    Cut,
    /// Asks for the clipboard's text, which comes back as `Open`.
    Paste,
    Share,
    /// Of the selection, or else the view.
    ExportPng,
    /// Of the selection, or else the world.
    ExportGif,
    ExportGraph,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ViewAction {
    /// Drags the world by this much, at once.
    Drag(Vec2),
    /// Slides the view by this much, smoothly.
    Scroll(Vec2),
    /// Smoothly, about a position or else the middle of the view.
    Zoom {
        doublings: f32,
        about: Option<Vec2>,
    },
    /// At once, so that the world stays under the fingers.
    Pinch {
        doublings: f32,
        about: Vec2,
    },
    CentreOn(Point),
    Fit,
    ToggleKeepFitting,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum StudyAction {
    ToggleExplain,
    /// The selection, or else the world.
    Identify,
    /// The spaceship under the pointer or in the selection; or stops following.
    Follow,
    Census,
    SettleAndCensus,
    /// A row of the census.
    Highlight(Option<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TourAction {
    Show(usize),
    CheckGuess,
    End,
}

macro_rules! groups {
    ($($group:ident($kind:ty)),+) => {
        $(impl From<$kind> for Action {
            fn from(action: $kind) -> Self {
                Self::$group(action)
            }
        })+
    };
}

groups!(
    Time(TimeAction),
    World(WorldAction),
    Hand(HandAction),
    File(FileAction),
    View(ViewAction),
    Study(StudyAction),
    Tour(TourAction)
);
