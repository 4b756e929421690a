//! The two ways to advance a world.

/// A way to compute generations. Both give the same cells; which is faster depends on the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Steps every restless part of the world. Best for chaos, and the only one for a world with edges.
    Tiles,
    /// Remembers what became of each distinct square. Best for patterns that repeat in space or time.
    HashLife,
}

impl Engine {
    /// As the command line spells it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Tiles { Self::HashLife } else { Self::Tiles }
    }
}
