//! Finds the pattern that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Failure, tell};
use crate::engine::Universe;
use crate::engine::memory::{self, MEGABYTE};
use crate::format::{Description, Pattern, Reader, apgcode};
use crate::rule::Rule;
use crate::{library, task};

pub(super) const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in pattern such as gosper-glider-gun, or an apgcode such as xq4_153";
pub(super) const RULE_HELP: &str = "Use this rule instead of the pattern's: B3/S23, 345/2/4 or HighLife; add :P30,20 for dead edges or :T30,20 to wrap";

#[derive(clap::Args)]
pub(super) struct Source {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    #[arg(long, help = RULE_HELP)]
    rule: Option<String>,
    /// The most memory to use, in megabytes
    #[arg(long, value_name = "MB", default_value_t = (memory::DEFAULT_LIMIT / MEGABYTE) as u64, value_parser = megabytes())]
    memory: u64,
}

fn megabytes() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64)
        .range((memory::LIMITS.start() / MEGABYTE) as u64..=(memory::LIMITS.end() / MEGABYTE) as u64)
}

impl Source {
    /// In bytes.
    pub(super) fn memory(&self) -> usize {
        self.memory as usize * MEGABYTE
    }

    /// Warns of cells that do not fit the rule's edges, and drops them.
    pub(super) fn load(&self) -> Result<Pattern, Failure> {
        let mut pattern = read(&self.pattern, parse_rule(self.rule.as_deref())?.as_ref(), self.memory())?;
        if let Some(warning) = pattern.crop_to_edges()? {
            tell("warning", &warning);
        }
        Ok(pattern)
    }

    pub(super) fn open(&self) -> Result<(Universe, Description), Failure> {
        let pattern = self.load()?;
        let mut universe = pattern.to_universe()?;
        universe.set_memory_limit(self.memory());
        Ok((universe, pattern.description))
    }
}

/// Not left to clap, since a bad rule is a bad input and not bad usage.
pub(super) fn parse_rule(text: Option<&str>) -> Result<Option<Rule>, Failure> {
    text.map(str::parse::<Rule>).transpose().map_err(|error| Failure::Refused(error.to_string()))
}

/// Prints what the reader skipped or guessed.
pub(super) fn read(path: &Path, rule: Option<&Rule>, memory: usize) -> Result<Pattern, Failure> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
    let refuse = |cause: &dyn std::fmt::Display| Failure::Refused(format!("{name}: {cause}"));
    if let Some(preset) = (!path.is_file()).then(|| library::find(&name)).flatten() {
        // Where a preset's file puts it is an accident.
        let pattern = Pattern { has_position: false, ..preset.pattern.clone() };
        return pattern.under(rule.unwrap_or(&preset.pattern.rule)).map_err(|limit| refuse(&limit));
    }
    let input: Box<dyn Read + Send> = if is_stdin {
        Box::new(io::stdin())
    } else if apgcode::is_code(name.as_bytes()) && !name.contains('.') && !path.is_file() {
        Box::new(name.as_bytes())
    } else {
        Box::new(File::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if path.extension().is_none() => {
                refuse(&"no such file or built-in pattern; `lifescope list` shows the built-in ones")
            }
            _ => refuse(&error),
        })?)
    };
    let length = if is_stdin { 0 } else { path.metadata().map_or(0, |file| file.len()) };
    let pattern = task::finish(Reader::new(rule.cloned(), memory).read_from(input, length));
    let pattern = pattern.map_err(|error| refuse(&error))?;
    pattern.warnings().iter().for_each(|warning| tell("warning", &format!("{name}: {warning}")));
    Ok(pattern)
}
