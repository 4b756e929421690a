//! `lifescope search`: runs random soups, and counts what they leave.

mod folder;
mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use lifescope_analysis::{Search, SearchTally, SoupSymmetry};
use lifescope_core::clock::Instant;
use lifescope_core::count::{counted, grouped, parse_count};

use super::memory::MemoryArgument;
use super::progress::{QUIET_START, WorkOutcome, interruptibly, progress_bar};
use super::source::resolve_rule;
use super::threads::ThreadsArgument;
use super::{CliError, print_warning, with_advice};

const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
/// So that soups can be numbered and objects counted in 64 bits.
const MOST_SOUPS: u64 = 1 << 48;

#[derive(clap::Args)]
pub(super) struct SearchArguments {
    /// The rule: B36/S23, 345/2/4, HighLife or a .rule file
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// A folder to look in for rule files; may be repeated
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// How many soups to run: 1000, 1,000, 1e6 or 2^20
    #[arg(long, value_name = "N", default_value = "10,000", value_parser = parse_soups)]
    soups: u64,
    /// Picks the soups; the same seed gives the same output. One that is not a number gives Catagolue's: S0, S1, ...
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_seed)]
    seed: Seed,
    /// The soups' symmetry: C1 for none, or such as C2_4, C4_1, D2_+1, D4_x1, D8_1 or, among hexagons, C6 and D12
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: SoupSymmetry,
    #[command(flatten)]
    threads: ThreadsArgument,
    #[command(flatten)]
    memory: MemoryArgument,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    /// Also save each find, its soup and the report in this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

#[derive(Clone)]
enum Seed {
    Number(u64),
    Text(String),
}

fn parse_seed(text: &str) -> Result<Seed, String> {
    match text.parse() {
        Ok(number) => Ok(Seed::Number(number)),
        Err(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err("a seed is a number below 2^64, or a text".to_owned())
        }
        Err(_) => Ok(Seed::Text(text.to_owned())),
    }
}

fn parse_soups(text: &str) -> Result<u64, String> {
    let count = u64::try_from(parse_count(text).map_err(|error| error.to_string())?).ok();
    count.filter(|&count| count <= MOST_SOUPS).ok_or_else(|| "the limit is 2^48 soups".to_owned())
}

pub(super) fn search(arguments: &SearchArguments) -> Result<(), CliError> {
    let rule = resolve_rule(&arguments.rule, &arguments.rules, arguments.memory.bytes())?;
    let (mut search, seed) = match &arguments.seed {
        Seed::Number(number) => (Search::with_symmetry(&rule, *number, arguments.symmetry)?, number.to_string()),
        Seed::Text(text) => (Search::of_text(&rule, text, arguments.symmetry)?, text.clone()),
    };
    if search.soups.rule.edges() != rule.edges() {
        print_warning("soups are run on an endless plane, so the rule's edges are left out");
    }
    if let Some(path) = &arguments.output {
        folder::prepare(path)?;
    }
    arguments.threads.start()?;
    let memory = search.reserve_for_finds(arguments.memory.beside(&rule));
    let WorkOutcome { result: run, was_interrupted } = interruptibly(|stop| {
        let mut due = Instant::now() + QUIET_START;
        let mut bar = None;
        search.run_watched(arguments.soups, memory, stop, |tally: &SearchTally| {
            if Instant::now() >= due {
                due = Instant::now() + BETWEEN_UPDATES;
                let bar = bar.get_or_insert_with(|| progress_bar(arguments.soups));
                bar.set_message(format!("{}, {}", counted(tally.soups, "soup"), counted(tally.kinds(), "kind")));
                bar.set_position(tally.soups);
            }
        })
    });
    let json = report::SearchReport::new(&search, seed, arguments.symmetry);
    let progress = format!("after {} of {}", grouped(search.soups_run()), counted(arguments.soups, "soup"));
    // A search that has failed must not replace the results of an earlier one.
    let folder = arguments.output.as_deref().filter(|_| run.is_ok());
    // Both are tried before either may fail, so that a full disk still leaves the report, and a closed pipe the files.
    let saved = folder.map(|path| folder::save(path, &search, &json)).transpose();
    let printed = if arguments.json { print_json(&json) } else { writeln!(io::stdout(), "{}", report::plain(&search)) };
    saved?;
    if let Err(limit) = run {
        let unsaved = if arguments.output.is_some() { ", and saved nothing" } else { "" };
        return Err(CliError::Refused(format!("stopped {progress}{unsaved}: {}", with_advice(&limit))));
    }
    printed?;
    if was_interrupted { Err(CliError::Interrupted(progress)) } else { Ok(()) }
}

fn print_json(report: &report::SearchReport<'_>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout());
    serde_json::to_writer(&mut output, report)?;
    writeln!(output)?;
    output.flush()
}
