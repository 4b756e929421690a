//! The command line: a file for each subcommand, and what they share.

// A page has no command line, and `cargo clippy --target wasm32-unknown-unknown` goes through every crate.
#![cfg(not(target_arch = "wasm32"))]

mod advance;
mod census;
mod completions;
mod identify;
mod list;
mod memory;
mod output;
mod populations;
mod progress;
mod puzzle;
mod render;
mod run;
mod script;
mod search;
mod source;
mod threads;
mod watch;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use lifescope_core::engine::LimitError;

pub use self::window::{WindowLauncher, WindowRequest};

/// Conway's Game of Life. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "lifescope", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    window: window::WindowArguments,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Advance a pattern, report on it, and optionally save it
    Run(run::RunArguments),
    /// Play a pattern in the terminal
    Watch(watch::WatchArguments),
    /// Say what a pattern is: a still life, oscillator, spaceship, gun, puffer or rake, or when it settles or dies
    Identify(identify::IdentifyArguments),
    /// Count the objects that a pattern ends as
    Census(census::CensusArguments),
    /// Run random soups under a rule, and count the objects that they leave
    Search(search::SearchArguments),
    /// Draw a pattern as a PNG, an animated GIF or an MP4 film
    Render(render::RenderArguments),
    /// List the puzzles, save the board of one, or judge an answer
    Puzzle(puzzle::PuzzleArguments),
    /// Run a Lua script that was written for Golly, with no window
    Script(script::ScriptArguments),
    /// Search the built-in patterns
    List(list::ListArguments),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArguments),
}

#[derive(Debug, thiserror::Error)]
enum CliError {
    /// A bad input or a limit, in words for the user.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// With how far it had got.
    #[error("interrupted {0}")]
    Interrupted(String),
    /// The report has said why.
    #[error("not solved")]
    Unsolved,
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl CliError {
    fn stopped_at(generation: u128, limit: LimitError) -> Self {
        Self::Refused(format!(
            "stopped at generation {}: {}",
            lifescope_core::count::grouped(generation),
            with_advice(&limit)
        ))
    }
}

fn with_advice(limit: &LimitError) -> String {
    format!("{limit}{}", if *limit == LimitError::TooLarge { "; --memory raises it" } else { "" })
}

/// Runs the `lifescope` program on this process's arguments.
///
/// The status is 0 on success, 1 on a bad input or a limit, 2 on bad usage, and 130 after Ctrl+C.
pub fn main(window: Option<WindowLauncher>) -> ExitCode {
    if let Some(window) = window {
        source::IMPORTED_RULES.get_or_init(|| window.imported_rules);
    }
    let arguments = Arguments::parse();
    lifescope_core::engine::memory::return_large_blocks_at_once();
    let result = match arguments.command {
        Some(Subcommand::Run(arguments)) => run::run(&arguments),
        Some(Subcommand::Watch(arguments)) => watch::watch(&arguments),
        Some(Subcommand::Identify(arguments)) => identify::identify(&arguments),
        Some(Subcommand::Census(arguments)) => census::census(&arguments),
        Some(Subcommand::Search(arguments)) => search::search(&arguments),
        Some(Subcommand::Render(arguments)) => render::render(&arguments),
        Some(Subcommand::Puzzle(arguments)) => puzzle::puzzle(&arguments),
        Some(Subcommand::Script(arguments)) => script::script(&arguments),
        Some(Subcommand::List(arguments)) => list::list(&arguments),
        Some(Subcommand::Completions(arguments)) => completions::completions(&arguments),
        None => window::open(&arguments.window, window),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, `head` say, has all that it wants.
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(CliError::Unsolved) => ExitCode::FAILURE,
        Err(failure) => {
            print_error(&failure);
            if matches!(failure, CliError::Interrupted(_)) { ExitCode::from(130) } else { ExitCode::FAILURE }
        }
    }
}

fn print_error(failure: &CliError) {
    print_message("error", &failure.to_string());
}

fn print_warning(message: &str) {
    print_message("warning", message);
}

/// Unlike `eprintln!`, does not panic when standard error is closed.
fn print_message(level: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{level}: {}", lifescope_core::quote::printable(message));
}
