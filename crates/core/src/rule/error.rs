//! Why a rule string was refused.

use super::file_error::RuleFileError;
use crate::count::grouped;
use crate::quote::quoted;

/// Why a rule string was refused. The message quotes the rule and names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule {rule} {cause}")]
pub struct RuleError {
    rule: String,
    cause: RuleFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum RuleFault {
    #[error("is empty; Conway's is B3/S23")]
    Empty,
    #[error("is longer than the limit of {} bytes", grouped(.0))]
    TooLong(usize),
    #[error("is in no known notation; Conway's is written B3/S23")]
    Unknown,
    #[error("has {stray} where it does not belong; did you mean {meant}?")]
    Slip { stray: String, meant: String },
    #[error("is only a number; if that is its totalistic code, write {meant}")]
    TotalisticCode { meant: String },
    #[error("{}", missing(.name, *.nearest))]
    Missing { name: String, nearest: Option<&'static str> },
    #[error("cannot be read from {}: {}", quoted(.0), .1)]
    InFile(String, RuleFileError),
    /// Follows the rule's name.
    #[error("{0}")]
    Invalid(String),
    #[error("counts {count} neighbours, but a cell has only {most}")]
    TooManyNeighbours { count: u8, most: u8 },
    #[error("has the shape {0}{1}, which does not exist")]
    NoSuchShape(u8, char),
    #[error("has a minus sign with no shape letters after it")]
    DanglingMinus,
    #[error("has shape letters, which cannot go with V")]
    LettersWithFourNeighbours,
    #[error("gives its {0} counts twice")]
    Repeated(&'static str),
    #[error("needs a number of states from 2 to 256")]
    BadStates,
    #[error("has birth with no neighbours (B0), which only works with two states")]
    BirthOnZeroWithStates,
    #[error("needs 86, 22 or 6 base64 characters after MAP")]
    BadMap,
    #[error("needs a number from 0 to 255 after W")]
    BadWolfram,
    #[error("has its four numbers out of order; they are die below, fewest for a birth, most for a birth, die above")]
    BackwardRange,
    #[error("has edges that cannot be read; write :P30,20 for dead edges or :T30,20 to wrap around")]
    BadEdges,
    #[error("has edges that cannot be joined: {0}")]
    BadJoin(&'static str),
    #[error("has a side longer than the limit of 2,000,000,000 cells")]
    SideTooLong,
}

impl RuleError {
    /// The name of the rule, if it only lacks its file.
    #[doc(hidden)]
    pub fn missing_rule(&self) -> Option<&str> {
        if let RuleFault::Missing { name, .. } = &self.cause { Some(name) } else { None }
    }
}

impl RuleFault {
    pub(super) fn invalid(cause: &str) -> Self {
        Self::Invalid(cause.to_owned())
    }

    pub(super) fn in_rule(self, rule: &str) -> RuleError {
        RuleError { rule: quoted(rule.trim()), cause: self }
    }
}

fn missing(name: &str, nearest: Option<&str>) -> String {
    let advice = if cfg!(target_arch = "wasm32") {
        "open that first"
    } else {
        "put that beside the pattern, name its folder with --rules, or open it in the window"
    };
    match nearest {
        Some(nearest) => format!("is not known, nor is there a file {name:.80}.rule; did you mean {nearest}?"),
        None => {
            format!("is neither a notation such as B3/S23 nor a known name; if it has a file {name:.80}.rule, {advice}")
        }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
