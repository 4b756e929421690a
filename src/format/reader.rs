//! Reads a pattern in any format, in slices and within a memory limit.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::detect::{Kind, detect};
use super::error::{Cause, in_file, on_line};
use super::lines::{Line, Lines};
use super::{Pattern, ReadError, apgcode, gzip, largest_file, life, macrocell, mcell, plaintext, rle, text};
use crate::engine::Canvas;
use crate::rule::{Rule, States};
use crate::task::Pace;

/// Servers and browsers sometimes pack a packed file again.
const MOST_PACKINGS: usize = 3;

/// How far a reader has come, for another part of the program to show.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<AtomicU32>);

impl Progress {
    /// From 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

pub(crate) struct Reader {
    /// Replaces the file's own rule, which then need not be a supported one.
    replacement: Option<Rule>,
    /// In bytes: at first for everything, and then for the cells.
    pub(super) memory: usize,
    progress: Progress,
    pace: Pace,
    length: usize,
}

impl Reader {
    pub(crate) fn new(replacement: Option<Rule>, memory: usize) -> Self {
        Self { replacement, memory, progress: Progress::default(), pace: Pace::default(), length: 0 }
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub(crate) async fn read(mut self, bytes: &[u8]) -> Result<Pattern, ReadError> {
        let (limit, mut unpacked) = (largest_file(self.memory), Cow::Borrowed(bytes));
        if bytes.len() > limit {
            return Err(Cause::FileTooLarge(limit).in_file());
        }
        for _ in 0..MOST_PACKINGS {
            if gzip::is_gzip(&unpacked) {
                unpacked = Cow::Owned(gzip::unpack(&unpacked, limit, &mut self).await.map_err(in_file)?);
            }
        }
        let text = text::decode(&unpacked);
        self.memory = self.memory.saturating_sub(text.len()).max(self.memory / 2);
        self.begin(text.len());
        let (kind, first_line) = detect(&text).map_err(in_file)?;
        let lines = Lines::of_pattern(&text, first_line);
        let pattern = match kind {
            Kind::Rle => rle::read(lines, &mut self).await,
            Kind::Macrocell => macrocell::read(lines, &mut self).await,
            Kind::MCell => mcell::read(lines, &mut self).await,
            Kind::Life => life::read(lines, &mut self).await,
            Kind::Plaintext => plaintext::read(lines, &mut self).await,
            Kind::Apgcode => apgcode::read(lines, &mut self).await,
        }?;
        match &self.replacement {
            Some(rule) => pattern.under(rule).map_err(in_file),
            None => Ok(pattern),
        }
    }

    /// Starts the progress again, for going through this many bytes.
    pub(super) fn begin(&mut self, length: usize) {
        self.length = length.max(1);
    }

    /// Notes that some more bytes have been read, and how many are left.
    #[inline]
    pub(super) fn keep_pace(&mut self, bytes: usize, left: usize) -> impl Future<Output = ()> + use<> {
        self.progress.0.store((1.0 - left as f32 / self.length as f32).to_bits(), Ordering::Relaxed);
        self.pace.spend(30 + 4 * bytes)
    }

    pub(super) fn passed(&mut self, line: Line<'_>, lines: &Lines<'_>) -> impl Future<Output = ()> + use<> {
        self.keep_pace(line.text.len(), lines.bytes_left())
    }

    /// The rule to read the cells under, given the file's own as it is written, with its line.
    pub(super) fn rule(&self, written: Option<&(usize, String)>) -> Result<Rule, ReadError> {
        let own = written.map(|(line, rule)| rule.parse::<Rule>().map_err(on_line(*line))).transpose();
        self.rule_or_replacement(own.map(Option::unwrap_or_default))
    }

    pub(super) fn rule_or_replacement(&self, own: Result<Rule, ReadError>) -> Result<Rule, ReadError> {
        match (own, &self.replacement) {
            // Only the file's own rule can say what its states mean.
            (Ok(own), Some(_)) if own.states() != States::Two => Ok(own),
            (_, Some(replacement)) => Ok(replacement.clone()),
            (own, None) => own,
        }
    }

    pub(super) fn canvas(&self, states: States) -> Canvas {
        Canvas::new(states.planes(), self.memory)
    }
}

/// Checks a state that a file gives.
pub(super) fn state_under(rule: &Rule, state: u32) -> Result<u8, Cause> {
    let last = rule.states().last();
    if state <= last.into() { Ok(state as u8) } else { Err(Cause::NoSuchState { state, last, rule: rule.to_string() }) }
}
