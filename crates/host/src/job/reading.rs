//! Reads a file, the clipboard or a link, and says what it holds.

use std::fmt::Display;
use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use lifescope_core::format::{Pattern, PatternReader, ReadError, ReadProgress, ShipList, bundle};
use lifescope_core::quote::quoted;
use lifescope_core::rule::{Rule, RuleResolver, is_rule_file};
use lifescope_picture::SavedView;
use lifescope_puzzle::is_puzzle;
use lifescope_world::link;
use lifescope_world::puzzle_link::{self, LinkedPuzzles, PuzzleLink};
use lifescope_world::store::archive;
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};

/// What may hold a pattern or a rule.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum IncomingData {
    /// The browser knows no paths.
    File {
        name: String,
        path: Option<String>,
        bytes: Bytes,
    },
    Pasted(Arc<String>),
    /// What follows the `#` in the page's address.
    Fragment(String),
}

impl IncomingData {
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { name, path, .. }, Self::File { name: other_name, path: other_path, .. }) => {
                name == other_name && path == other_path
            }
            (Self::Pasted(text), Self::Pasted(other_text)) => text == other_text,
            _ => false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReadIncomingData {
    pub incoming: IncomingData,
    pub resolver: RuleResolver,
    /// That of the world on the screen, for pasted text that has none of its own.
    pub shown_rule: Rule,
    /// A limit in bytes.
    pub memory: usize,
}

#[derive(Serialize, Deserialize)]
pub enum ReadResult {
    File {
        pattern: Pattern,
        path: Option<String>,
    },
    Pasted(Pattern),
    Link {
        pattern: Pattern,
        view: Option<SavedView>,
        /// Whether it asks to be played with the interface hidden.
        is_show: bool,
    },
    Puzzles(PuzzleLink),
    Rule(Rule),
    /// A zip of more than one pattern.
    Archive(Bytes),
    Ships(ShipList),
    /// The pattern needs the rule file of this name.
    LacksRule {
        name: String,
        message: String,
    },
}

/// Reads links and the usual formats. It gives `None` for what needs [`ReadIncomingData`] itself.
#[derive(Serialize, Deserialize)]
pub struct ReadUsualData(pub ReadIncomingData);

impl RunnableJob for ReadUsualData {
    type Output = Option<ReadResult>;

    async fn run(self, report: ProgressCallback<'_>) -> Result<Option<ReadResult>, JobError> {
        let Self(job) = self;
        let (name, bytes) = match job.contents() {
            IncomingContents::Link(fragment) => return read_link(fragment).map(Some),
            IncomingContents::File { name, bytes } => (name, bytes),
        };
        if is_rule_file(name, bytes) {
            return Ok(None);
        }
        let reader = job.reader();
        match with_progress(reader.progress(), reader.read_usual(bytes), report).await {
            Err(error) if error.needs_every_reader() => Ok(None),
            read => job.result_of(read).map(Some),
        }
    }
}

impl RunnableJob for ReadIncomingData {
    type Output = ReadResult;

    const IS_EXTRA: bool = true;

    async fn run(self, report: ProgressCallback<'_>) -> Result<ReadResult, JobError> {
        let (name, bytes) = match self.contents() {
            IncomingContents::Link(fragment) => return read_link(fragment),
            IncomingContents::File { name, bytes } => (name, bytes),
        };
        if let IncomingData::File { bytes, .. } = &self.incoming
            && bundle::is_zip(bytes)
            && archive::is_backup(bytes)
        {
            return Ok(ReadResult::Archive(bytes.clone()));
        }
        if is_rule_file(name, bytes) {
            return RuleResolver::read_file(name, bytes).map(ReadResult::Rule).map_err(|cause| self.refusal(&cause));
        }
        let reader = self.reader();
        self.result_of(with_progress(reader.progress(), reader.read(bytes), report).await)
    }
}

enum IncomingContents<'a> {
    Link(&'a str),
    /// Pasted text has no name.
    File {
        name: &'a str,
        bytes: &'a [u8],
    },
}

impl ReadIncomingData {
    fn contents(&self) -> IncomingContents<'_> {
        match &self.incoming {
            IncomingData::Fragment(fragment) => IncomingContents::Link(fragment),
            IncomingData::Pasted(text) => link::fragment_in(text)
                .map_or(IncomingContents::File { name: "", bytes: text.as_bytes() }, IncomingContents::Link),
            IncomingData::File { name, bytes, .. } => IncomingContents::File { name, bytes },
        }
    }

    fn reader(&self) -> PatternReader {
        let reader = PatternReader::new(None, self.memory).with_rules(self.resolver.clone());
        if let IncomingData::Pasted(_) = self.incoming { reader.pasting_into(self.shown_rule.clone()) } else { reader }
    }

    fn result_of(&self, read: Result<Pattern, ReadError>) -> Result<ReadResult, JobError> {
        match (read, &self.incoming) {
            (Ok(mut pattern), IncomingData::File { name, path, .. }) => {
                pattern.name_after_file(name);
                crop(&mut pattern);
                Ok(puzzle_or(pattern, |pattern| ReadResult::File { pattern, path: path.clone() }))
            }
            (Ok(pattern), _) => Ok(puzzle_or(pattern, ReadResult::Pasted)),
            (Err(error), IncomingData::File { bytes, .. }) if error.is_collection() => {
                Ok(ReadResult::Archive(bytes.clone()))
            }
            (Err(error), _) => self.result_of_error(&error),
        }
    }

    fn result_of_error(&self, error: &ReadError) -> Result<ReadResult, JobError> {
        if let Some(list) = error.ship_list() {
            return Ok(ReadResult::Ships(list.clone()));
        }
        let Some(name) = error.missing_rule() else { return Err(self.refusal(error)) };
        let refusal = self.failed_to();
        let message = format!("{refusal}: it needs the rule file {name:.60}.rule, and opens as soon as that does");
        Ok(ReadResult::LacksRule { name: name.to_owned(), message })
    }

    fn refusal(&self, cause: &dyn Display) -> JobError {
        JobError::new(format!("{}: {cause}", self.failed_to()))
    }

    fn failed_to(&self) -> String {
        match &self.incoming {
            IncomingData::File { name, .. } => format!("cannot open {}", quoted(name)),
            _ => "cannot paste that".to_owned(),
        }
    }
}

fn puzzle_or(pattern: Pattern, otherwise: impl FnOnce(Pattern) -> ReadResult) -> ReadResult {
    if !is_puzzle(&pattern) {
        return otherwise(pattern);
    }
    ReadResult::Puzzles(PuzzleLink { puzzles: LinkedPuzzles::Files(vec![pattern]), score_to_beat: None })
}

fn read_link(fragment: &str) -> Result<ReadResult, JobError> {
    if puzzle_link::is_to_puzzles(fragment) {
        return Ok(ReadResult::Puzzles(puzzle_link::read(fragment)?));
    }
    let (mut pattern, view) = link::read(fragment)?;
    // An empty world is no cause for a warning in what we wrote ourselves.
    pattern.warnings.clear();
    crop(&mut pattern);
    Ok(puzzle_or(pattern, |pattern| ReadResult::Link { pattern, view, is_show: link::is_show(fragment) }))
}

/// Opening would crop it too, but on the frame's thread. That also reports any failure.
fn crop(pattern: &mut Pattern) {
    if let Ok(Some(warning)) = pattern.crop_to_edges() {
        pattern.warnings.push(warning);
    }
}

/// Reports how far a reader has come after each slice.
async fn with_progress<T>(progress: ReadProgress, reading: impl Future<Output = T>, report: ProgressCallback<'_>) -> T {
    let mut reading = pin!(reading);
    let slice = |context: &mut std::task::Context<'_>| {
        let state = reading.as_mut().poll(context);
        report(progress.share());
        state
    };
    std::future::poll_fn(slice).await
}
