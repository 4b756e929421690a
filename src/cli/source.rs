//! Finds the pattern that the command line names.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{Failure, tell};
use crate::format::{Pattern, file};
use crate::library;
use crate::rule::Rule;

pub(super) const PATTERN_HELP: &str = "A file, - for standard input, or a built-in pattern such as gosper-glider-gun";
pub(super) const RULE_HELP: &str =
    "Use this rule instead of the pattern's: B3/S23, 2333 or HighLife; add :P30,20 for dead edges or :T30,20 to wrap";

#[derive(clap::Args)]
pub(super) struct Source {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    #[arg(long, help = RULE_HELP)]
    rule: Option<String>,
}

impl Source {
    /// Warns of cells that do not fit the rule's edges, and drops them.
    pub(super) fn load(&self) -> Result<Pattern, Failure> {
        let mut pattern = read(&self.pattern, parse_rule(self.rule.as_deref())?.as_ref())?;
        if let Some(warning) = pattern.crop_to_edges() {
            tell("warning", &warning);
        }
        Ok(pattern)
    }
}

/// Not left to clap, since a bad rule is a bad input and not bad usage.
pub(super) fn parse_rule(text: Option<&str>) -> Result<Option<Rule>, Failure> {
    text.map(str::parse::<Rule>).transpose().map_err(|error| Failure::Refused(error.to_string()))
}

pub(super) fn read(path: &Path, rule: Option<&Rule>) -> Result<Pattern, Failure> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
    let refuse = |cause: &dyn std::fmt::Display| Failure::Refused(format!("{name}: {cause}"));
    if let Some(preset) = library::find(&name).filter(|_| !path.is_file()) {
        // Where a preset's file puts it is an accident.
        let pattern = Pattern { has_position: false, ..preset.pattern.clone() };
        return pattern.under(rule.unwrap_or(&preset.pattern.rule)).map_err(|limit| refuse(&limit));
    }
    let bytes = if is_stdin { file::read_limited(io::stdin()) } else { File::open(path).and_then(file::read_limited) };
    let bytes = bytes.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if path.extension().is_none() => {
            let slugs: Vec<&str> = library::presets().iter().map(|preset| preset.slug).collect();
            refuse(&format!("no such file or built-in pattern; the built-in ones are {}", slugs.join(", ")))
        }
        _ => refuse(&error),
    })?;
    Pattern::read_under(&bytes, rule).map_err(|error| refuse(&error))
}
