//! The two ways to advance a world.

use super::LimitError;
use super::kernel::CompiledRule;
use crate::rule::{Edges, Rule};

/// A way to compute generations. Both give the same cells; which is faster depends on the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Engine {
    /// Steps every restless part of the world. Best for chaos, and the only one for a world with edges or a wide neighbourhood.
    Tiles,
    /// Remembers what became of each distinct square. Best for patterns that repeat in space or time.
    HashLife,
}

impl Engine {
    /// As the command line spells it.
    #[doc(hidden)]
    pub fn key(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }

    /// As the window spells it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "Tiles",
            Self::HashLife => "HashLife",
        }
    }

    /// Why it cannot run a world under this rule, if it cannot.
    #[doc(hidden)]
    pub fn objection_to(self, rule: &Rule) -> Option<LimitError> {
        match self {
            Self::Tiles => None,
            _ if rule.edges() != Edges::NONE => Some(LimitError::HashLifeWithEdges),
            _ if !CompiledRule::exists_for(rule) => Some(LimitError::HashLifeWithRange),
            _ => None,
        }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Tiles { Self::HashLife } else { Self::Tiles }
    }
}
