//! Pattern files: bytes to a [`Pattern`] and back.

pub mod apgcode;
pub mod bundle;
mod context;
mod description;
mod detect;
mod drawing;
mod embedded;
mod error;
#[cfg(not(target_arch = "wasm32"))]
pub mod file;
mod grid;
mod gzip;
mod image;
mod input;
mod life;
mod lines;
mod macrocell;
mod markup;
mod mcell;
mod pages;
mod pattern;
mod plaintext;
#[cfg(test)]
mod portability_tests;
mod reader;
mod rle;
mod script;
mod ship_list;
mod sink;
mod skipped;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use description::PatternDescription;
pub use error::{ReadError, WriteError};
pub use input::ReadProgress;
pub use pattern::Pattern;
pub use reader::PatternReader;
pub use ship_list::{ListedShip, ShipList};

use crate::engine::memory::MEGABYTE;

/// The most places that leaves may stand in for a format that goes through them all: 8.6 billion cells of area.
const MOST_LEAVES_TO_SPELL_OUT: usize = 1 << 23;

/// The most bytes of a file that may be held at once under a memory limit. For the default limit, it is also the most
/// that a file may have, packed or unpacked.
pub fn largest_file(memory: usize) -> usize {
    (memory / 2 + 16 * MEGABYTE).min(512 * MEGABYTE)
}

/// A way to write a pattern. Reading needs none: the content tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Rle, Self::Macrocell, Self::Plaintext, Self::Life106];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FileType {
    pub format: Format,
    pub is_gzipped: bool,
}

impl FileType {
    pub const RLE: Self = Self { format: Format::Rle, is_gzipped: false };

    pub fn extension(self) -> String {
        format!("{}{}", self.format.extensions()[0], if self.is_gzipped { ".gz" } else { "" })
    }

    /// What a file's name asks for.
    pub fn of_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let extension = unpacked.unwrap_or(&name).rsplit_once('.')?.1;
        let format = Format::ALL.into_iter().find(|format| format.extensions().contains(&extension))?;
        Some(Self { format, is_gzipped: unpacked.is_some() })
    }
}

/// For the name of a file that holds the pattern.
pub fn file_stem(pattern_name: Option<&str>) -> String {
    let words = pattern_name.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    if stem.is_empty() { "pattern".to_owned() } else { stem }
}
