//! `lifescope [PATTERN]`: opens the window.

use std::path::PathBuf;

use super::{Failure, source};
use crate::document::Opening;

const SUBCOMMANDS_WORK: &str = "`lifescope run` and `lifescope watch` work without one (see --help)";

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(help = source::PATTERN_HELP)]
    pattern: Option<PathBuf>,
    #[arg(long, help = source::RULE_HELP)]
    rule: Option<String>,
}

pub(super) fn open(arguments: &Arguments) -> Result<(), Failure> {
    let rule = source::parse_rule(arguments.rule.as_deref())?;
    let opening = match &arguments.pattern {
        Some(path) => {
            let mut pattern = source::read(path, rule.as_ref(), crate::engine::memory::DEFAULT_LIMIT)?;
            if let Some(name) = path.file_name().filter(|name| *name != "-") {
                pattern.name_after_file(&name.to_string_lossy());
            }
            Opening::Pattern(pattern)
        }
        None => rule.map_or(Opening::Resume, Opening::Welcome),
    };
    show(opening).map_err(|reason| Failure::Refused(format!("cannot open a window: {reason}; {SUBCOMMANDS_WORK}")))
}

#[cfg(feature = "app")]
use crate::app::run as show;

#[cfg(not(feature = "app"))]
fn show(_: Opening) -> Result<(), String> {
    Err("this build lacks the `app` feature".to_owned())
}
