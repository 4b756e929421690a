//! What goes to a script, and what comes back.

use lifescope_core::geometry::Point;
use lifescope_script::{LayerCopy, Question, Remark, ScriptError, ScriptOutcome, ScriptStart};
use serde::{Deserialize, Serialize};

/// In bytes.
const LONGEST_PRINTED: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct ScriptRequest {
    pub start: ScriptStart,
    /// In Lua.
    pub source: String,
}

pub enum ScriptInput {
    /// To the question that is open. `None` is Cancel.
    Answer(Option<String>),
    /// In Golly's words, such as `key a none`.
    Event(String),
    Pointer(Option<Point>),
    /// Its next wait for an event fails, so that it can tidy up and end.
    Interrupt,
}

/// However fast a script talks, this stays small: what is new takes the place of what is old.
#[derive(Default, Serialize, Deserialize)]
pub struct ScriptNews {
    pub printed: String,
    pub status: Option<String>,
    /// Whether the status is about something that has gone wrong.
    pub is_complaint: bool,
    pub picture: Option<LayerCopy>,
    pub is_listening: Option<bool>,
    /// An event that the script has no use for.
    pub handed_back: Option<String>,
    pub question: Option<Question>,
    pub ending: Option<Result<ScriptOutcome, ScriptError>>,
}

impl ScriptNews {
    pub(super) fn of_failure(cause: &str) -> Self {
        Self { ending: Some(Err(ScriptError::Refused(cause.to_owned()))), ..Self::default() }
    }

    pub(super) fn note(&mut self, remark: Remark) {
        match remark {
            Remark::Printed(text) => keep_last_printed(&mut self.printed, &text),
            Remark::Status(text) => {
                self.status = Some(text);
                self.is_complaint = false;
            }
            Remark::Complaint(text) => {
                self.status = Some(text);
                self.is_complaint = true;
            }
        }
    }

    pub(super) fn add(&mut self, later: Self) {
        keep_last_printed(&mut self.printed, &later.printed);
        if later.status.is_some() {
            self.status = later.status;
            self.is_complaint = later.is_complaint;
        }
        self.picture = later.picture.or(self.picture.take());
        self.is_listening = later.is_listening.or(self.is_listening);
        self.handed_back = later.handed_back.or(self.handed_back.take());
        self.question = later.question.or(self.question.take());
        self.ending = later.ending.or(self.ending.take());
    }
}

/// Adds to what has been printed, of which only the end is kept.
pub fn keep_last_printed(printed: &mut String, more: &str) {
    printed.push_str(more);
    // Cutting it only now and then keeps each call cheap.
    if printed.len() > 2 * LONGEST_PRINTED {
        printed.replace_range(..printed.ceil_char_boundary(printed.len() - LONGEST_PRINTED), "…");
    }
}
