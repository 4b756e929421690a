//! A file's text as it arrives: unpacked, decoded, and within the size limit.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use encoding_rs::{Decoder, UTF_8};

use super::error::ReadCause;
use super::{gzip, largest_file};
use crate::engine::memory;

/// Servers and browsers sometimes pack a packed file again.
const MOST_PACKINGS: usize = 3;
const PIECE: usize = 1 << 16;

/// How far a reader has come, for another part of the program to show.
#[derive(Clone, Debug, Default)]
pub struct ReadProgress(Arc<AtomicU32>);

impl ReadProgress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

/// Bytes in memory that note how many of them have been read.
pub(super) struct ProgressReader<'a> {
    rest: &'a [u8],
    length: usize,
    progress: ReadProgress,
}

impl<'a> ProgressReader<'a> {
    pub(super) fn new(bytes: &'a [u8], progress: ReadProgress) -> Self {
        Self { rest: bytes, length: bytes.len().max(1), progress }
    }
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let share = 1.0 - self.rest.len() as f32 / self.length as f32;
        self.progress.0.store(share.to_bits(), Ordering::Relaxed);
        self.rest.read(buffer)
    }
}

/// Fails with `cause` once more than `left` bytes have come.
struct LimitedReader<R> {
    bytes: R,
    left: usize,
    cause: ReadCause,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.left = self.left.checked_sub(length).ok_or_else(|| io::Error::other(self.cause.clone()))?;
        Ok(length)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InputCompression {
    Plain,
    Gzip,
}

/// A trait, so that a program whose text is all at hand holds no code to unpack and decode it.
pub(super) trait TextSource: Send {
    /// Adds a little more to `text`, and tells whether the file goes on.
    fn read_into(&mut self, text: &mut String) -> Result<bool, ReadCause>;
}

impl TextSource for &str {
    fn read_into(&mut self, text: &mut String) -> Result<bool, ReadCause> {
        let (piece, rest) = self.split_at(self.floor_char_boundary(PIECE));
        text.push_str(piece);
        *self = rest;
        Ok(!piece.is_empty())
    }
}

/// A file's bytes, with any gzip undone.
pub(super) struct UnpackedInput<'a> {
    bytes: BufReader<Box<dyn Read + Send + 'a>>,
    packing: InputCompression,
}

impl<'a> UnpackedInput<'a> {
    pub(super) fn new(file: impl Read + Send + 'a) -> Result<Self, ReadCause> {
        let left = largest_file(memory::DEFAULT_LIMIT);
        let mut bytes: Box<dyn Read + Send> =
            Box::new(LimitedReader { bytes: file, left, cause: ReadCause::FileTooLarge(left) });
        for packings in 0..=MOST_PACKINGS {
            let packing = if packings > 0 { InputCompression::Gzip } else { InputCompression::Plain };
            let mut start = Vec::new();
            bytes.by_ref().take(2).read_to_end(&mut start).map_err(|error| cause_of(error, packing))?;
            let is_gzip = start == gzip::MAGIC;
            let all =
                BufReader::with_capacity(PIECE, Box::new(Cursor::new(start).chain(bytes)) as Box<dyn Read + Send>);
            if !is_gzip {
                return Ok(Self { bytes: all, packing });
            }
            let members = gzip::GzipReader::new(all);
            bytes = Box::new(LimitedReader { bytes: members, left, cause: ReadCause::UnpackedTooLarge(left) });
        }
        Err(ReadCause::TooManyPackings(MOST_PACKINGS))
    }
}

/// As UTF-8, and nothing else. The tables of [`TextInput`]'s decoder are a large part of any program that has them.
impl TextSource for UnpackedInput<'_> {
    fn read_into(&mut self, text: &mut String) -> Result<bool, ReadCause> {
        let failure = |error| cause_of(error, self.packing);
        let mut piece = Vec::with_capacity(PIECE + 3);
        self.bytes.by_ref().take(PIECE as u64).read_to_end(&mut piece).map_err(failure)?;
        // The rest of a character that has been begun.
        while piece.len() < PIECE + 3
            && let Some(&byte @ 0x80..0xc0) = self.bytes.fill_buf().map_err(failure)?.first()
        {
            piece.push(byte);
            self.bytes.consume(1);
        }
        text.push_str(str::from_utf8(&piece).map_err(|_| ReadCause::Unusual)?);
        Ok(!piece.is_empty())
    }
}

/// In any encoding that is read.
pub(super) struct TextInput<'a> {
    input: UnpackedInput<'a>,
    decoder: Decoder,
    piece: Vec<u8>,
    /// Room for any piece. It is not the end of the text itself, since the decoder touches all the room that it is given.
    decoded: String,
}

impl<'a> TextInput<'a> {
    pub(super) fn new(file: impl Read + Send + 'a) -> Result<Self, ReadCause> {
        let decoded = String::with_capacity(4 * PIECE);
        Ok(Self { input: UnpackedInput::new(file)?, decoder: UTF_8.new_decoder(), piece: vec![0; PIECE], decoded })
    }
}

impl TextSource for TextInput<'_> {
    fn read_into(&mut self, text: &mut String) -> Result<bool, ReadCause> {
        let length = match self.input.bytes.read(&mut self.piece) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            length => length.map_err(|error| cause_of(error, self.input.packing))?,
        };
        self.decoded.clear();
        let _ = self.decoder.decode_to_string(&self.piece[..length], &mut self.decoded, length == 0);
        text.push_str(&self.decoded);
        Ok(length > 0)
    }
}

fn cause_of(error: io::Error, packing: InputCompression) -> ReadCause {
    error.downcast().unwrap_or_else(|error| match error.raw_os_error() {
        None if packing == InputCompression::Gzip => ReadCause::BadGzip,
        _ => ReadCause::Unreadable(error.to_string()),
    })
}
