//! `lifescope [PATTERN]`: opens the window.

use std::path::PathBuf;

use super::{Failure, source};
use crate::format::Pattern;
use crate::rule::Rule;

const SUBCOMMANDS_WORK: &str = "`lifescope run` and `lifescope watch` work without one (see --help)";

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(help = source::PATTERN_HELP)]
    pattern: Option<PathBuf>,
    #[command(flatten)]
    options: source::Options,
}

pub(super) fn open(arguments: &Arguments) -> Result<(), Failure> {
    let rule = arguments.options.rule(arguments.pattern.as_deref())?;
    let read = |path: &PathBuf| {
        let mut pattern = arguments.options.read(path, crate::engine::memory::DEFAULT_LIMIT)?;
        if let Some(name) = path.file_name().filter(|name| *name != "-") {
            pattern.name_after_file(&name.to_string_lossy());
        }
        Ok::<_, Failure>(pattern)
    };
    let shown = show(arguments.pattern.as_ref().map(read).transpose()?, rule, arguments.options.rules.clone());
    shown.map_err(|reason| Failure::Refused(format!("cannot open a window: {reason}; {SUBCOMMANDS_WORK}")))
}

#[cfg(feature = "app")]
fn show(pattern: Option<Pattern>, rule: Option<Rule>, rule_folders: Vec<PathBuf>) -> Result<(), String> {
    use crate::document::Opening;
    crate::app::run(
        pattern.map(Opening::Pattern).or(rule.map(Opening::Welcome)).unwrap_or(Opening::Resume),
        rule_folders,
    )
}

#[cfg(not(feature = "app"))]
fn show(_: Option<Pattern>, _: Option<Rule>, _: Vec<PathBuf>) -> Result<(), String> {
    Err("this build lacks the `app` feature".to_owned())
}
