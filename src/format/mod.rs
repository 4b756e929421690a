//! Pattern files: bytes to a [`Pattern`] and back.

pub(crate) mod apgcode;
mod description;
mod detect;
mod error;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod file;
mod gzip;
mod life;
mod lines;
mod macrocell;
mod mcell;
mod pattern;
mod plaintext;
mod reader;
mod rle;
mod sink;
mod text;

pub(crate) use description::Description;
pub use error::{ReadError, WriteError};
pub use pattern::Pattern;
pub(crate) use reader::{Progress, Reader};

use crate::engine::memory::MEGABYTE;

/// The most bytes that a pattern file may have, packed or unpacked, under a memory limit.
pub(crate) fn largest_file(memory: usize) -> usize {
    (memory / 2 + 16 * MEGABYTE).min(512 * MEGABYTE)
}

/// A way to write a pattern. Reading needs none: the content tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`. Keeps everything.
    Rle,
    /// Golly's quadtree, `.mc`. Keeps everything, and is small for a pattern that repeats, however large.
    Macrocell,
    /// A picture in `.` and `O`, `.cells`. Keeps only the live cells' shape, and the description.
    Plaintext,
    /// A list of the live cells' coordinates, `.lif`. Also keeps the rule and the description.
    Life106,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Rle, Self::Macrocell, Self::Plaintext, Self::Life106];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE",
            Self::Macrocell => "macrocell",
            Self::Plaintext => "plaintext",
            Self::Life106 => "Life 1.06",
        }
    }

    /// The usual one first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle"],
            Self::Macrocell => &["mc"],
            Self::Plaintext => &["cells", "txt"],
            Self::Life106 => &["lif", "life"],
        }
    }
}

/// A format, gzipped or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileType {
    pub format: Format,
    pub is_gzipped: bool,
}

impl FileType {
    pub(crate) const RLE: Self = Self { format: Format::Rle, is_gzipped: false };

    pub(crate) fn extension(self) -> String {
        format!("{}{}", self.format.extensions()[0], if self.is_gzipped { ".gz" } else { "" })
    }

    /// What a file's name asks for.
    pub(crate) fn of_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let extension = unpacked.unwrap_or(&name).rsplit_once('.')?.1;
        let format = Format::ALL.into_iter().find(|format| format.extensions().contains(&extension))?;
        Some(Self { format, is_gzipped: unpacked.is_some() })
    }
}
