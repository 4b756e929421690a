//! Reads a pattern in any format, in slices and within a memory limit.

use std::io::Read;

use super::detect::{Syntax, detect};
use super::error::{Cause, in_file};
use super::input::{Input, Progress, Watched};
use super::pages::Pages;
use super::reading::Reading;
use super::{Pattern, ReadError, apgcode, grid, largest_file, life, macrocell, mcell, plaintext, rle, script};
use crate::engine::memory;
use crate::rule::Rule;
use crate::task;

impl Pattern {
    /// Reads RLE, macrocell, plaintext, Life 1.05 or 1.06, XLife, MCell, an apgcode, a grid or a list of coordinates,
    /// gzipped or not, told apart by content. What it skipped or guessed is in [`Pattern::warnings`].
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        task::finish(Reader::new(None, memory::DEFAULT_LIMIT).read(bytes))
    }
}

pub(crate) struct Reader {
    reading: Reading,
    progress: Progress,
}

impl Reader {
    /// With a `replacement`, the file's own rule need not be a supported one. `memory` is in bytes.
    pub(crate) fn new(replacement: Option<Rule>, memory: usize) -> Self {
        Self { reading: Reading::new(replacement, memory), progress: Progress::default() }
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub(crate) async fn read(self, bytes: &[u8]) -> Result<Pattern, ReadError> {
        let file = Watched::new(bytes, self.progress());
        self.read_from(file, bytes.len() as u64).await
    }

    /// Holds only a little of the file at a time, in the formats that are also written. `length` is 0 if it is unknown.
    pub(crate) async fn read_from(mut self, file: impl Read + Send, length: u64) -> Result<Pattern, ReadError> {
        let limit = largest_file(memory::DEFAULT_LIMIT);
        if length > limit as u64 {
            return Err(Cause::FileTooLarge(limit).in_file());
        }
        let reading = &mut self.reading;
        let mut pages = Pages::open(Input::new(file).map_err(in_file)?, largest_file(reading.memory)).await?;
        let kind;
        (kind, pages.first_line) = loop {
            match detect(pages.text(), pages.is_last())? {
                Some(found) => break found,
                None => pages.lengthen().await?,
            }
        };
        reading.hold(pages.text().len());
        let mut pattern = match kind {
            Syntax::Rle => rle::read(&mut pages, reading).await,
            Syntax::Macrocell => macrocell::read(&mut pages, reading).await,
            Syntax::Life => life::read(&mut pages, reading).await,
            Syntax::Plaintext => plaintext::read(&mut pages, reading).await,
            Syntax::MCell => mcell::read(pages.whole("an MCell file").await?, reading).await,
            Syntax::Apgcode => apgcode::read(pages.current(), reading).await,
            Syntax::Grid => grid::read(pages.whole("a grid or a bare list of coordinates").await?, reading).await,
        }?;
        pattern.warnings = pages.finish().await?;
        pattern.warnings.append(&mut reading.warnings);
        pattern.warnings.extend(script::viewer_warning(&pattern.description.comments));
        if pattern.cells.is_empty() {
            pattern.warnings.push("it holds no cells, so the world is empty".to_owned());
        }
        match &reading.replacement {
            Some(rule) => pattern.under(rule).map_err(in_file),
            None => Ok(pattern),
        }
    }
}
