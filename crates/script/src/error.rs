//! Why a call does not return.

use lifescope_core::engine::LimitError;

/// Scripts look for Golly's very words. The prelude has them too.
const EXIT: &str = "GOLLY: ABORT SCRIPT";
const STOPPED: &str = "GOLLY: ABORT SCRIPT (stopped)";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum ScriptError {
    #[error("{0}")]
    Refused(String),
    /// The script has called `exit`.
    #[error("the script has ended")]
    Exit,
    /// By Esc, Ctrl+C or Cancel.
    #[error("the script was stopped")]
    Stopped,
    /// The host cannot block. The same call is to be made again once the person has answered.
    #[error("the script is waiting for an answer")]
    Waiting,
}

impl From<LimitError> for ScriptError {
    fn from(limit: LimitError) -> Self {
        refused(limit)
    }
}

impl ScriptError {
    /// As it is raised in Lua.
    pub fn for_lua(&self) -> &str {
        match self {
            Self::Refused(cause) => cause,
            Self::Exit => EXIT,
            Self::Stopped | Self::Waiting => STOPPED,
        }
    }

    /// From what a script in Lua has ended with, which is empty if all went well.
    pub fn of_ending(message: &str) -> Option<Self> {
        match message {
            "" | EXIT => None,
            STOPPED => Some(Self::Stopped),
            cause => Some(refused(cause)),
        }
    }
}

pub(crate) fn refused(cause: impl ToString) -> ScriptError {
    ScriptError::Refused(cause.to_string())
}

pub(crate) type Result<T> = std::result::Result<T, ScriptError>;
