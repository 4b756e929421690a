//! `lifescope run`: advances a pattern and reports on it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::source::Source;
use super::{Failure, tell};
use crate::count::{grouped, parse_count};
use crate::engine::{LimitError, Universe};
use crate::format::{Format, Pattern, file};
use crate::geometry::Rect;

const QUIET_START: Duration = Duration::from_millis(500);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const PROGRESS_STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Generations to run, counted from the file's own: 1000, 1,000, 1e9 or 2^40
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    gens: u128,
    /// Save the result; the extension picks the format, .rle or .cells
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    /// How to compute the generations
    #[arg(long, value_enum, default_value = "auto")]
    engine: Engine,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Auto,
    Tiles,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    // Checked first, so that a long run is not wasted.
    let output = arguments.output.as_ref().map(Output::check).transpose()?;
    if let Some(threads) = arguments.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| Failure::Refused(format!("cannot start {threads} threads: {error}")))?;
    }
    let pattern = arguments.source.load()?;
    let mut universe = pattern.to_universe().map_err(|limit| Failure::Refused(limit.to_string()))?;
    let Pattern { description, .. } = { pattern };
    advance(&mut universe, arguments.gens).map_err(|limit| Failure::stopped_at(universe.generation(), limit))?;
    if let Some(output) = output {
        output.save(&Pattern { description, ..Pattern::from(&universe) })?;
    }
    let report = if arguments.json { json_report(&universe)? } else { plain_report(&universe) };
    Ok(writeln!(io::stdout(), "{report}")?)
}

/// Shows a progress bar if the run is long and standard error is a terminal.
fn advance(universe: &mut Universe, generations: u128) -> Result<(), LimitError> {
    let mut done = universe.advance_until(generations, Some(Instant::now() + QUIET_START))?;
    if done == generations {
        return Ok(());
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  generation {msg}  {eta} left");
    let bar = ProgressBar::new(PROGRESS_STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear);
    while done < generations {
        bar.set_message(grouped(universe.generation()));
        bar.set_position((done as f64 / generations as f64 * PROGRESS_STEPS as f64) as u64);
        done += universe.advance_until(generations - done, Some(Instant::now() + PROGRESS_INTERVAL))?;
    }
    Ok(())
}

struct Output<'a> {
    path: &'a PathBuf,
    format: Format,
}

impl<'a> Output<'a> {
    fn check(path: &'a PathBuf) -> Result<Self, Failure> {
        let refuse = |cause: &str| Failure::Refused(format!("{}: {cause}", path.display()));
        let format = Format::of_file_name(&path.to_string_lossy());
        let format = format.ok_or_else(|| refuse("the extension picks the format; use .rle or .cells"))?;
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(refuse("its folder does not exist"));
        }
        Ok(Self { path, format })
    }

    fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        let refuse = |cause: &dyn std::fmt::Display| Failure::Refused(format!("{}: {cause}", self.path.display()));
        let text = pattern.write(self.format).map_err(|error| refuse(&error))?;
        file::save(self.path, &text).map_err(|error| refuse(&error))?;
        if let Some(warning) = pattern.loss_in(self.format) {
            tell("warning", &warning);
        }
        Ok(())
    }
}

fn plain_report(universe: &Universe) -> String {
    let bounds = universe.bounds().map_or("none".to_owned(), |Rect { x, y, width, height }| {
        format!("{} x {} from ({x}, {y})", grouped(width), grouped(height))
    });
    format!(
        "generation  {}\npopulation  {}\nbounds      {bounds}\nrule        {}\nengine      tiles ({})",
        grouped(universe.generation()),
        grouped(universe.population()),
        universe.rule(),
        universe.kernel_name(),
    )
}

/// Numbers are decimal strings, since they outgrow a double.
#[derive(Serialize)]
struct Report {
    generation: String,
    population: String,
    rule: String,
    engine: &'static str,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: String,
    y: String,
    width: String,
    height: String,
}

fn json_report(universe: &Universe) -> io::Result<String> {
    let bounds = universe.bounds().map(|rect| {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|number| number.to_string());
        Bounds { x, y, width, height }
    });
    Ok(serde_json::to_string(&Report {
        generation: universe.generation().to_string(),
        population: universe.population().to_string(),
        rule: universe.rule().to_string(),
        engine: "tiles",
        bounds,
    })?)
}
