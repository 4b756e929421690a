//! Finds the pattern that the command line names.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lifescope_core::engine::Universe;
use lifescope_core::format::{Pattern, PatternDescription, PatternReader, apgcode};
use lifescope_core::library;
use lifescope_core::quote::quoted;
use lifescope_core::rule::{Rule, RuleFileFetcher, RuleResolver};
use lifescope_core::task;

use super::memory::MemoryArgument;
use super::{CliError, print_warning};

/// Set at the start, in a build that has a window.
pub(super) static IMPORTED_RULES: OnceLock<RuleFileFetcher> = OnceLock::new();

pub(super) const PATTERN_HELP: &str =
    "A file, - for standard input, a built-in pattern such as gosper-glider-gun, or an apgcode such as xq4_153/b3s23";
const RULE_HELP: &str = "Use this rule instead of the pattern's: B3/S23, 345/2/4, HighLife, WireWorld or a .rule file; \
    add :P30,20 for dead edges or :T30,20 to wrap";

/// How to read a pattern.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ReadOptions {
    #[arg(long, help = RULE_HELP)]
    rule: Option<String>,
    /// A folder to look in for rule files, after the pattern's own; may be repeated
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,
    /// Which pattern of a zip or a 5S list to open
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct PatternArguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    #[command(flatten)]
    options: ReadOptions,
    #[command(flatten)]
    pub memory: MemoryArgument,
}

impl PatternArguments {
    /// Warns of cells that do not fit the rule's edges, and drops them.
    pub(super) fn load(&self) -> Result<Pattern, CliError> {
        let mut pattern = self.options.read(&self.pattern, self.memory.bytes())?;
        if let Some(warning) = pattern.crop_to_edges()? {
            print_warning(&warning);
        }
        Ok(pattern)
    }

    pub(super) fn open(&self) -> Result<(Universe, PatternDescription), CliError> {
        let pattern = self.load()?;
        let mut universe = pattern.to_universe()?;
        universe.set_memory_share(self.memory.beside(&pattern.rule));
        Ok((universe, pattern.description))
    }
}

/// For a subcommand that takes a rule and no pattern.
pub(super) fn resolve_rule(rule: &str, folders: &[PathBuf], memory: usize) -> Result<Rule, CliError> {
    let options = ReadOptions { rule: Some(rule.to_owned()), rules: folders.to_vec(), entry: None };
    Ok(options.rule(None, memory)?.unwrap_or_default())
}

impl ReadOptions {
    /// The pattern's own rule, with rule files looked for in these folders too.
    pub(super) fn with_rule_folders(rules: &[PathBuf]) -> Self {
        Self { rule: None, rules: rules.to_vec(), entry: None }
    }

    fn resolver(&self, pattern: Option<&Path>, memory: usize) -> Result<RuleResolver, CliError> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(CliError::Refused(format!("--rules {}: there is no such folder", folder.display())));
        }
        let mut resolver = RuleResolver::on_disk(&self.rules).within(memory);
        if let Some(&fetch) = IMPORTED_RULES.get() {
            resolver = resolver.then_fetched(fetch);
        }
        Ok(match pattern.filter(|path| path.is_file()) {
            Some(path) => resolver.beside(path),
            None => resolver,
        })
    }

    /// Not left to clap, since a bad rule is a bad input and not bad usage. Prints what is doubtful about it.
    pub(super) fn rule(&self, pattern: Option<&Path>, memory: usize) -> Result<Option<Rule>, CliError> {
        let resolver = self.resolver(pattern, memory)?;
        let Some(text) = &self.rule else { return Ok(None) };
        let rule = resolver.resolve_or_load(text).map_err(CliError::Refused)?;
        for warning in rule.warnings() {
            print_warning(&warning);
        }
        Ok(Some(rule))
    }

    /// Prints what the reader skipped or guessed.
    pub(super) fn read(&self, path: &Path, memory: usize) -> Result<Pattern, CliError> {
        let pattern = self.read_quietly(path, memory)?;
        for warning in pattern.warnings() {
            print_warning(&format!("{}: {warning}", name_of(path)));
        }
        Ok(pattern)
    }

    pub(super) fn read_quietly(&self, path: &Path, memory: usize) -> Result<Pattern, CliError> {
        let rule = self.rule(Some(path), memory)?;
        let is_stdin = path == Path::new("-");
        let name = name_of(path);
        let refuse = |cause: &dyn std::fmt::Display| CliError::Refused(format!("{name}: {cause}"));
        if !path.is_file()
            && let Some(preset) = library::find(&name)
        {
            // Where a preset's file puts it is an accident.
            let pattern = Pattern { has_position: false, ..preset.pattern.clone() };
            return pattern.under(rule.as_ref().unwrap_or(&preset.pattern.rule)).map_err(|limit| refuse(&limit));
        }
        let input: Box<dyn Read + Send> = if is_stdin {
            Box::new(io::stdin())
        } else if apgcode::is_code(name.as_bytes()) && (name.contains('/') || !name.contains('.')) && !path.is_file() {
            Box::new(name.as_bytes())
        } else if (name.starts_with('#') || name.contains("://")) && !path.is_file() {
            let advice = "paste a link into the window to open it, and download a file from the web first";
            return Err(CliError::Refused(format!("{} is a link, not a file; {advice}", quoted(&name))));
        } else {
            Box::new(File::open(path).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound if path.extension().is_none() => {
                    refuse(&"no such file or built-in pattern; `lifescope list` shows the built-in ones")
                }
                _ => refuse(&error),
            })?)
        };
        let length = if is_stdin { 0 } else { path.metadata().map_or(0, |file| file.len()) };
        let memory = memory.saturating_sub(rule.as_ref().map_or(0, Rule::bytes));
        let resolver = self.resolver(Some(path), memory)?;
        let reader = PatternReader::new(rule, memory).with_rules(resolver).with_entry(self.entry.clone());
        task::finish(reader.read_from(input, length)).map_err(|error| refuse(&error))
    }
}

/// For messages.
fn name_of(path: &Path) -> Cow<'_, str> {
    if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() }
}
