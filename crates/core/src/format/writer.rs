//! Writes a pattern in any format.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::sink::LimitedWriter;
use super::{
    FileType, Format, MOST_LEAVES_TO_SPELL_OUT, Pattern, WriteError, largest_file, life, macrocell, plaintext, rle,
};
use crate::engine::memory;
use crate::geometry::Rect;
use crate::task;

impl Pattern {
    /// The text of a file that holds this pattern.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        self.write_within(format, largest_file(memory::DEFAULT_LIMIT))
    }

    /// As [`Pattern::write`], giving up beyond `limit` bytes.
    pub fn write_within(&self, format: Format, limit: usize) -> Result<String, WriteError> {
        let mut bytes = Vec::new();
        task::finish(self.write_text(format, limit, &mut bytes))?;
        Ok(String::from_utf8(bytes).expect("the writers write only text"))
    }

    /// RLE with no comments and no position, whose header has the size of `area`. That holds all of the cells.
    #[doc(hidden)]
    pub fn write_bare_rle(&self, area: Rect) -> Result<String, WriteError> {
        let mut bytes = Vec::new();
        let mut sink = LimitedWriter::new(&mut bytes, Format::Rle, largest_file(memory::DEFAULT_LIMIT));
        if self.cells.has_more_leaves_than(MOST_LEAVES_TO_SPELL_OUT) {
            return Err(sink.too_large());
        }
        rle::write_area(self, area, &mut sink)?;
        sink.drain()?;
        Ok(String::from_utf8(bytes).expect("the writers write only text"))
    }

    /// Macrocell is written in slices, and the other formats at once.
    pub async fn write_file(&self, file_type: FileType, output: &mut (dyn Write + Send)) -> Result<(), WriteError> {
        let limit = largest_file(memory::DEFAULT_LIMIT);
        if !file_type.is_gzipped {
            return self.write_text(file_type.format, limit, output).await;
        }
        let mut packer = GzEncoder::new(output, Compression::new(3));
        self.write_text(file_type.format, limit, &mut packer).await?;
        Ok(packer.try_finish()?)
    }

    async fn write_text(
        &self,
        format: Format,
        limit: usize,
        output: &mut (dyn Write + Send),
    ) -> Result<(), WriteError> {
        let mut sink = LimitedWriter::new(output, format, limit);
        if format != Format::Macrocell && self.cells.has_more_leaves_than(MOST_LEAVES_TO_SPELL_OUT.min(limit)) {
            return Err(sink.too_large());
        }
        match format {
            Format::Rle => rle::write(self, &mut sink),
            Format::Macrocell => macrocell::write(self, &mut sink).await,
            Format::Plaintext => plaintext::write(self, &mut sink),
            Format::Life106 => life::write(self, &mut sink),
        }?;
        sink.drain()
    }
}
