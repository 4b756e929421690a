//! Why a pattern could not be read or written.

use super::ShipList;
use crate::count::grouped;
use crate::engine::LimitError;
use crate::engine::memory::MEGABYTE;
use crate::quote::printable;
use crate::rule::RuleError;

/// Why some bytes are not a pattern that can be opened. The message names the cause and, if there is one, the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: ReadCause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ReadCause {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of {} MB", .0 / MEGABYTE)]
    FileTooLarge(usize),
    #[error("unpacked, it is larger than the limit of {} MB", .0 / MEGABYTE)]
    UnpackedTooLarge(usize),
    #[error("{} is larger than the limit of {} MB, which grows with the memory limit", .0, .1 / MEGABYTE)]
    TooLargeToHold(&'static str, usize),
    #[error("{0}")]
    Unreadable(String),
    #[error("it is not RLE, macrocell, plaintext or an apgcode in UTF-8")]
    Unusual,
    #[error("it is gzip inside gzip, deeper than the limit of {0} layers")]
    TooManyPackings(usize),
    #[error("its gzip data is damaged or cut short")]
    BadGzip,
    #[error("it is a zip inside another zip or gzip; unpack it first")]
    InnerZip,
    #[error("the zip cannot be read, since it is damaged or cut short")]
    BadZip,
    #[error("the zip cannot be read, since it has a password or is packed in an unusual way; unpack it first")]
    UnusualZip,
    #[error("the zip has more than the limit of {} files", grouped(.0))]
    TooManyEntries(usize),
    #[error("the zip holds no pattern")]
    NoEntry,
    #[error("the zip holds no pattern, only a script; unpack that to run it")]
    OnlyScript,
    #[error("the zip holds {} patterns; choose one with --entry: {}", .0.len(), listed(.0))]
    SeveralEntries(Vec<String>),
    #[error("the zip has no {}; it holds {}", .0, listed(.1))]
    NoSuchEntry(String, Vec<String>),
    #[error("{0} in the zip: {1}")]
    InEntry(String, Box<ReadError>),
    #[error("the list holds {} patterns; choose one with --entry, by its number or its name: {}", .0.ships.len(), listed(&.0.names()))]
    SeveralShips(ShipList),
    #[error("the list has no {}; it holds {}", .0, listed(.1))]
    NoSuchShip(String, Vec<String>),
    #[error("--entry chooses from a zip or a 5S list, and this is neither")]
    EntryWithoutCollection,
    #[error("it is a rule file and holds no pattern; name it with --rule, or open it in the window")]
    RuleFile,
    #[error("the picture cannot be read: {0}")]
    BadImage(String),
    #[error("the picture has more than the limit of {} pixels", grouped(.0))]
    ImageTooLarge(usize),
    #[error("it is a {0} picture; only PNG and GIF pictures open as cells")]
    OtherImage(&'static str),
    #[error("it is full of zero bytes, so it is in no pattern format; if it is text, save it as UTF-8")]
    NotText,
    #[error(
        "it is a script, and not a pattern; Lua runs in Scripts or by `lifescope script`, and Python by `python3 -m lifescope`"
    )]
    Script,
    #[error(
        "no pattern found; the formats are RLE, macrocell, plaintext, Life 1.05 and 1.06, XLife, MCell, apgcode, \
         grids, lists of coordinates, CSV, JSON, 5S lists, PNG, GIF and zips of these"
    )]
    NoPattern,
    #[error("no pattern found within the limit of {0} lines above it")]
    TooManyTitles(usize),
    #[error("{0} is the apgcode of a pattern that grows or is too large, and such a code holds no cells")]
    CodeWithoutCells(String),
    #[error("{0} is not a cell of this grid, which is drawn in {1}")]
    StraySymbol(String, String),
    #[error("state {0} needs a rule with more than two states, and the file names no rule")]
    StateWithoutRule(u32),
    #[error("it is not valid JSON: {0}")]
    BadJson(String),
    #[error("no pattern found: the JSON has no array of cells, and no x and y")]
    NoCellsInJson,
    #[error("#I {0}")]
    BadInclude(String),
    #[error("it defines {0} patterns with #B and places none of them with #I")]
    OnlyBlocks(usize),
    #[error("its #B blocks and #I lines come to more than the limit of {} cells and includes", grouped(.0))]
    BlocksTooLarge(usize),
    #[error("{0} is not a cell of {1} pattern")]
    NotACell(String, &'static str),
    #[error("state {state} is too high: the rule {rule} has states 0 to {last}")]
    NoSuchState { state: u32, last: u8, rule: String },
    #[error("a count of 0 makes no sense")]
    ZeroCount,
    #[error("a count has no cell after it; the pattern may have been cut short")]
    DanglingCount,
    #[error("a count is too large; the limit is 2^121")]
    CountTooLarge,
    #[error("{0} is not a valid {1}")]
    BadField(String, &'static str),
    #[error("the rule {0} is of the family {1}, which is not supported")]
    UnsupportedGame(String, String),
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 100;
    let shown = Vec::from_iter(names.iter().take(MOST).map(|name| format!("\"{:.200}\"", printable(name))));
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}

impl ReadError {
    /// Whether the file is something else than a pattern, and not a pattern with a fault.
    pub(super) fn is_about_its_kind(&self) -> bool {
        matches!(
            self.cause,
            ReadCause::Empty
                | ReadCause::NotText
                | ReadCause::Script
                | ReadCause::NoPattern
                | ReadCause::NoCellsInJson
                | ReadCause::RuleFile
                | ReadCause::OtherImage(_)
        )
    }

    /// The name of the rule whose file it needs, if that is the trouble.
    #[doc(hidden)]
    pub fn missing_rule(&self) -> Option<&str> {
        match &self.cause {
            ReadCause::Rule(error) => error.missing_rule(),
            ReadCause::InEntry(_, error) => error.missing_rule(),
            _ => None,
        }
    }

    /// Whether it is a zip that does not hold just one pattern.
    #[doc(hidden)]
    pub fn is_collection(&self) -> bool {
        matches!(self.cause, ReadCause::SeveralEntries(_) | ReadCause::NoEntry | ReadCause::OnlyScript)
    }

    /// Whether [`PatternReader::read`](super::PatternReader::read) may open what `read_usual` has refused.
    #[doc(hidden)]
    pub fn needs_every_reader(&self) -> bool {
        matches!(self.cause, ReadCause::Unusual | ReadCause::NotText | ReadCause::InnerZip)
    }

    /// The list, if the file is a 5S list of several patterns.
    #[doc(hidden)]
    pub fn ship_list(&self) -> Option<&ShipList> {
        if let ReadCause::SeveralShips(list) = &self.cause { Some(list) } else { None }
    }

    pub(super) fn moved_to_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Whether the file may be sound, and only too large.
    #[doc(hidden)]
    pub fn is_about_a_limit(&self) -> bool {
        matches!(
            self.cause,
            ReadCause::FileTooLarge(_)
                | ReadCause::UnpackedTooLarge(_)
                | ReadCause::TooLargeToHold(..)
                | ReadCause::Limit(_)
        )
    }
}

impl ReadCause {
    pub(super) fn on_line(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    pub(super) fn in_file(self) -> ReadError {
        ReadError { line: None, cause: self }
    }
}

/// For `map_err`.
pub(super) fn on_line<E: Into<ReadCause>>(line: usize) -> impl Fn(E) -> ReadError {
    move |cause| cause.into().on_line(line)
}

pub(super) fn in_file(cause: impl Into<ReadCause>) -> ReadError {
    cause.into().in_file()
}

/// Why a pattern cannot be written in some format. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(pub(super) WriteCause);

#[derive(Debug, thiserror::Error)]
pub(super) enum WriteCause {
    #[error("as {0} the pattern would be too large; save it as macrocell (.mc)")]
    TooLarge(&'static str),
    #[error("the file would be larger than {} MB, and could not be opened again", .0 / MEGABYTE)]
    TooLargeForAny(usize),
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

impl From<std::io::Error> for WriteError {
    fn from(error: std::io::Error) -> Self {
        Self(error.into())
    }
}
