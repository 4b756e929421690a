//! What a script's surroundings do for it.

use lifescope_core::format::Pattern;
use lifescope_core::geometry::{Point, Rect};
use serde::{Deserialize, Serialize};

use crate::error::ScriptError;

/// A terminal, a window or a page. Only a window has a screen and events.
pub trait ScriptHost: Send {
    fn tell(&mut self, remark: Remark);

    /// `None` if the person cancels.
    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError>;

    /// Asked now and then during long calls.
    fn is_stopped(&mut self) -> bool;

    fn has_screen(&self) -> bool {
        false
    }

    fn show(&mut self, _layer: LayerCopy) {}

    /// Whether keys and clicks are for the script.
    fn listen(&mut self, _is_listening: bool) {}

    /// Such as `key a none`.
    fn next_event(&mut self) -> Option<String> {
        None
    }

    /// The script has no use for this event.
    fn hand_back(&mut self, _event: String) {}

    fn cell_under_pointer(&mut self) -> Option<Point> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// With its own line ends.
    Printed(String),
    /// Takes the place of the last.
    Status(String),
    /// The script goes on.
    Complaint(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub kind: QuestionKind,
    pub title: String,
    pub prompt: String,
    /// What the answer begins as: a text, or a file's name.
    pub suggestion: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestionKind {
    Text,
    /// Any answer will do.
    Message,
    FileToOpen,
    FileToSave,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptCamera {
    pub centre: Point,
    /// A cell is 2 to this power pixels wide.
    pub magnification: i32,
    /// In pixels.
    pub size: [u32; 2],
}

impl Default for ScriptCamera {
    fn default() -> Self {
        Self { centre: Point::default(), magnification: Self::CLOSEST, size: [1000, 700] }
    }
}

impl ScriptCamera {
    pub const CLOSEST: i32 = 5;
    pub const FURTHEST: i32 = -100;

    pub fn visible_cells(self) -> Rect {
        let cells =
            |pixels: u32| (i128::from(pixels) << (-self.magnification).max(0) >> self.magnification.max(0)).max(1);
        Rect::centred(cells(self.size[0]), cells(self.size[1])).moved(self.centre)
    }

    pub(crate) fn fitting(self, area: Rect) -> Self {
        let at = |magnification| Self { centre: area.centre(), magnification, ..self };
        let mut closest_first = (Self::FURTHEST..=Self::CLOSEST).rev().map(at);
        closest_first.find(|camera| camera.visible_cells().encloses(area)).unwrap_or(at(Self::FURTHEST))
    }
}

/// A layer as it is at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LayerCopy {
    pub pattern: Pattern,
    /// As it was when the script first ran it. Only a script's outcome has this.
    pub before_run: Option<Pattern>,
    /// Whether it has come from `before_run` by the rule alone.
    pub is_only_run: bool,
    /// Whether the script has edited or run it.
    pub is_changed: bool,
    pub selection: Option<Rect>,
    /// If the script has set it.
    pub camera: Option<ScriptCamera>,
    /// Whether it is the world that the script began with, and not one from `new`, `open` or a new layer.
    pub is_original: bool,
}
