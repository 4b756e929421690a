//! Why a pattern could not be read or written.

use crate::engine::LimitError;
use crate::rule::RuleError;

/// Why some bytes are not a pattern that can be opened. The message names the cause and, if there is one, the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<usize>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of {} MB", super::MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("no pattern found; the formats that can be read are RLE and plaintext")]
    NoPattern,
    #[error("the {0} format is not supported; the formats that can be read are RLE and plaintext")]
    UnsupportedFormat(&'static str),
    #[error("{0} is not a cell of {1} pattern")]
    NotACell(String, &'static str),
    #[error("{0} is a state that a two-state rule does not have")]
    NoSuchState(String),
    #[error("a count of 0 makes no sense")]
    ZeroCount,
    #[error("a count has no cell after it; the pattern may have been cut short")]
    DanglingCount,
    #[error("a count is too large; the limit is 2^120")]
    CountTooLarge,
    #[error("{0} is not a valid {1}")]
    BadField(String, &'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Cause {
    pub(super) fn on_line(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    pub(super) fn in_file(self) -> ReadError {
        ReadError { line: None, cause: self }
    }
}

/// Why a pattern cannot be written in some format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Plaintext spells out every dead cell, and the result would be too large to read back.
    #[error("as plaintext the pattern would pass the limit of {} MB; use RLE", super::MAX_FILE_BYTES >> 20)]
    TooLargeForPlaintext,
}
