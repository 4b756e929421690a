//! Everything that a person can ask for. Keys, buttons, gestures and tests all send these.

use bevy::prelude::*;

use super::exchange::Incoming;
use super::hand::Tool;
use super::look::Look;
use super::notice::Notice;
use super::speed::Speed;
use super::ui::Panel;
use crate::document::{Soup, Stamp, Turn};
use crate::format::Format;
use crate::geometry::Point;
use crate::rule::Rule;

/// Positions on screen are in points from the window's top left corner.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Action {
    RunOrPause,
    Step,
    Faster,
    Slower,
    SetSpeed(Speed),

    Reset,
    Clear,
    /// A square of this side, or with `None` the bounded world or else the view.
    Fill(Soup, Option<u32>),
    SetRule(Rule),
    /// Answers the question whether a new grid may crop cells.
    AllowCrop(bool),
    /// Brings back the world that was last replaced.
    Undo,

    PickFile,
    Save(Format),
    Copy,
    /// Asks for the clipboard's text, which comes back as `Open`.
    Paste,
    Share,
    SetSiteAddress(String),
    Open(Incoming),

    ChooseTool(Tool),
    BeginStroke(Point),
    ContinueStroke(Point),
    EndStroke,
    PickUp(Stamp),
    TurnStamp(Turn),
    PlaceStamp(Point),
    /// Puts the stamp away, or else closes the panel.
    Cancel,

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
    Fit,
    ToggleKeepFitting,

    SetLook(Look),
    ToggleGridLines,
    TogglePanel(Panel),
    Tell(Notice),
    DismissNotice,
}
