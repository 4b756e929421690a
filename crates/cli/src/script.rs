//! `lifescope script`: runs a Lua script that was written for Golly.

use std::path::PathBuf;

use lifescope_script::{ScriptStart, Session, Terminal, lua};

use super::CliError;
use super::memory::MemoryArgument;
use super::source::IMPORTED_RULES;

#[derive(clap::Args)]
pub(super) struct ScriptArguments {
    /// A .lua file. It has all of your rights, as any program does
    file: PathBuf,
    /// What the script's next prompt gets; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    memory: MemoryArgument,
}

pub(super) fn script(arguments: &ScriptArguments) -> Result<(), CliError> {
    let refuse = |cause: &dyn std::fmt::Display| CliError::Refused(format!("{}: {cause}", arguments.file.display()));
    if arguments.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py")) {
        return Err(refuse(&"a Python script is run by `python3 -m lifescope`"));
    }
    let path = std::path::absolute(&arguments.file).map_err(|error| refuse(&error))?;
    let source = std::fs::read(&path).map_err(|error| refuse(&error))?;
    let mut start = ScriptStart { memory: arguments.memory.bytes(), ..Terminal::start_of(&path) };
    if let Some(&fetch) = IMPORTED_RULES.get() {
        start.resolver = start.resolver.then_fetched(fetch);
    }
    // Lua's own functions look there for relative paths.
    start.folder.as_ref().map(std::env::set_current_dir).transpose().map_err(|error| refuse(&error))?;
    let terminal = Terminal { answers: arguments.answer.iter().cloned().collect(), is_stopped: || false };
    let ending = Session::new(start, Box::new(terminal)).and_then(|session| lua::run(session, &source, None));
    ending.map(drop).map_err(|error| CliError::Refused(error.to_string()))
}
