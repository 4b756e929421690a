//! What a pattern file holds.

use super::error::Cause;
use super::{Format, MAX_FILE_BYTES, ReadError, WriteError, detect, plaintext, rle, text};
use crate::engine::{Cells, LimitError, Universe};
use crate::geometry::Point;
use crate::rule::{Edges, Rule};

/// What a file says about its pattern. Each string is a single line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Description {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

/// Cells at rest, with their rule, generation and comments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) generation: u128,
    pub(crate) description: Description,
    /// Whether the cells' place was stated, and so must be kept.
    pub(crate) has_position: bool,
}

impl Pattern {
    /// Reads RLE or plaintext, told apart by content.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read_under(bytes, None)
    }

    /// As [`Pattern::read`], but `rule` replaces the file's own, which then need not be a supported one.
    pub(crate) fn read_under(bytes: &[u8], rule: Option<&Rule>) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Cause::FileTooLarge.in_file());
        }
        let text = text::decode(bytes);
        let pattern = match detect::detect(&text).map_err(Cause::in_file)? {
            Format::Rle => rle::read(&text, rule)?,
            Format::Plaintext => plaintext::read(&text)?,
        };
        match rule {
            Some(rule) => pattern.under(rule).map_err(|limit| Cause::from(limit).in_file()),
            None => Ok(pattern),
        }
    }

    /// Changes the rule. If it has edges, a pattern with no position of its own is centred in them.
    pub(crate) fn under(mut self, rule: &Rule) -> Result<Self, LimitError> {
        if let Some(bounds) = self.cells.bounds().filter(|_| rule.edges() != Edges::None && !self.has_position) {
            self.cells = self.cells.moved(-bounds.centre())?;
        }
        Ok(Self { rule: rule.clone(), ..self })
    }

    /// The text of a file that holds this pattern.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        match format {
            Format::Rle => Ok(rle::write(self)),
            Format::Plaintext => plaintext::write(self),
        }
    }

    /// A world that starts from this pattern. Cells outside the rule's edges are left out.
    pub fn to_universe(&self) -> Result<Universe, LimitError> {
        Universe::with_cells(self.rule.clone(), self.generation, &self.cells)
    }

    /// The live cells, row by row from the top.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.cells.points()
    }

    /// The name that the file gives the pattern.
    pub fn name(&self) -> Option<&str> {
        self.description.name.as_deref()
    }

    /// Gives a pattern that has no name of its own the name of its file.
    pub(crate) fn name_after_file(&mut self, file_name: &str) {
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        self.description.name.get_or_insert_with(|| crate::quote::printable(stem));
    }

    /// Drops the cells outside the rule's edges. If there were any, returns a warning that counts them.
    pub(crate) fn crop_to_edges(&mut self) -> Option<String> {
        let dropped = self.cells.crop(self.rule.edges().area());
        let cells = crate::count::counted(dropped, "cell");
        (dropped > 0).then(|| format!("{cells} did not fit inside the edges of {}", self.rule))
    }

    /// A warning, if writing in this format would change how the pattern runs.
    pub(crate) fn loss_in(&self, format: Format) -> Option<String> {
        (format == Format::Plaintext && self.rule != Rule::CONWAY)
            .then(|| format!("plaintext has no place for the rule {}; RLE keeps it", self.rule))
    }
}

impl From<&Universe> for Pattern {
    fn from(universe: &Universe) -> Self {
        Self {
            cells: universe.cells(),
            rule: universe.rule().clone(),
            generation: universe.generation(),
            description: Description::default(),
            has_position: true,
        }
    }
}
