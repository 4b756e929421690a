//! Pattern files: bytes to a [`Pattern`] and back.

mod detect;
mod error;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod file;
mod pattern;
mod plaintext;
mod rle;
mod text;

pub use error::{ReadError, WriteError};
pub(crate) use pattern::Description;
pub use pattern::Pattern;

/// The most bytes that a pattern file may have.
pub(crate) const MAX_FILE_BYTES: usize = if usize::BITS > 32 { 512 << 20 } else { 256 << 20 };

/// A way to write a pattern. Reading needs none: the content tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`. Keeps the rule, position and generation.
    Rle,
    /// A picture in `.` and `O`, `.cells`. Keeps only the shape and the comments.
    Plaintext,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
        }
    }

    /// The format that a file name asks for.
    pub(crate) fn of_file_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" | "txt" => Some(Self::Plaintext),
            _ => None,
        }
    }
}
