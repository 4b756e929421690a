//! Reads a file, the clipboard or a link, and says what it holds.

use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use lifescope_core::format::{Pattern, PatternReader, ReadError, ShipList, bundle};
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

#[derive(Serialize, Deserialize)]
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

impl RunnableJob for ReadIncomingData {
    type Output = ReadResult;

    async fn run(self, report: ProgressCallback<'_>) -> Result<ReadResult, JobError> {
        let reader = PatternReader::new(None, self.memory).with_rules(self.resolver);
        let result = match self.incoming {
            IncomingData::Fragment(fragment) => read_link(&fragment),
            IncomingData::Pasted(text) => read_pasted(&text, reader.pasting_into(self.shown_rule), report).await,
            IncomingData::File { name, path, bytes } => read_file(&name, path, bytes, reader, report).await,
        };
        Ok(match result? {
            ReadResult::File { pattern, .. } | ReadResult::Pasted(pattern) | ReadResult::Link { pattern, .. }
                if is_puzzle(&pattern) =>
            {
                ReadResult::Puzzles(PuzzleLink { puzzles: LinkedPuzzles::Files(vec![pattern]), score_to_beat: None })
            }
            other => other,
        })
    }
}

fn read_link(fragment: &str) -> Result<ReadResult, JobError> {
    if puzzle_link::is_to_puzzles(fragment) {
        return Ok(ReadResult::Puzzles(puzzle_link::read(fragment)?));
    }
    let (mut pattern, view) = link::read(fragment)?;
    // An empty world is no cause for a warning in what we wrote ourselves.
    pattern.warnings.clear();
    crop(&mut pattern);
    Ok(ReadResult::Link { pattern, view, is_show: link::is_show(fragment) })
}

async fn read_pasted(text: &str, reader: PatternReader, report: ProgressCallback<'_>) -> Result<ReadResult, JobError> {
    const REFUSAL: &str = "cannot paste that";
    if let Some(fragment) = link::fragment_in(text) {
        return read_link(fragment);
    }
    if is_rule_file("", text.as_bytes()) {
        return read_rule("", text.as_bytes(), REFUSAL);
    }
    match read_pattern(reader, text.as_bytes(), report).await {
        Ok(pattern) => Ok(ReadResult::Pasted(pattern)),
        Err(error) => refuse(REFUSAL, &error),
    }
}

async fn read_file(
    name: &str,
    path: Option<String>,
    bytes: Bytes,
    reader: PatternReader,
    report: ProgressCallback<'_>,
) -> Result<ReadResult, JobError> {
    let refusal = format!("cannot open {}", quoted(name));
    if bundle::is_zip(&bytes) && archive::is_backup(&bytes) {
        return Ok(ReadResult::Archive(bytes));
    }
    if is_rule_file(name, &bytes) {
        return read_rule(name, &bytes, &refusal);
    }
    match read_pattern(reader, &bytes, report).await {
        Ok(mut pattern) => {
            pattern.name_after_file(name);
            crop(&mut pattern);
            Ok(ReadResult::File { pattern, path })
        }
        Err(error) if error.is_collection() => Ok(ReadResult::Archive(bytes)),
        Err(error) => refuse(&refusal, &error),
    }
}

/// Opening would crop it too, but on the frame's thread. That also reports any failure.
fn crop(pattern: &mut Pattern) {
    if let Ok(Some(warning)) = pattern.crop_to_edges() {
        pattern.warnings.push(warning);
    }
}

fn read_rule(name: &str, bytes: &[u8], refusal: &str) -> Result<ReadResult, JobError> {
    let rule = RuleResolver::read_file(name, bytes).map_err(|cause| JobError::new(format!("{refusal}: {cause}")))?;
    Ok(ReadResult::Rule(rule))
}

/// Reports how far the reader has come after each slice.
async fn read_pattern(reader: PatternReader, bytes: &[u8], report: ProgressCallback<'_>) -> Result<Pattern, ReadError> {
    let progress = reader.progress();
    let mut reading = pin!(reader.read(bytes));
    let slice = |context: &mut std::task::Context<'_>| {
        let state = reading.as_mut().poll(context);
        report(progress.share());
        state
    };
    std::future::poll_fn(slice).await
}

fn refuse(refusal: &str, error: &ReadError) -> Result<ReadResult, JobError> {
    if let Some(list) = error.ship_list() {
        return Ok(ReadResult::Ships(list.clone()));
    }
    let Some(name) = error.missing_rule() else { return Err(JobError::new(format!("{refusal}: {error}"))) };
    let message = format!("{refusal}: it needs the rule file {name:.60}.rule, and opens as soon as that does");
    Ok(ReadResult::LacksRule { name: name.to_owned(), message })
}
