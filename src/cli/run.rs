//! `lifescope run`: advances a pattern and reports on it.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::advance::advance;
use super::source::Source;
use super::{Failure, tell};
use crate::count::{grouped, parse_count};
use crate::engine::{Engine, Universe};
use crate::format::{FileType, Pattern, file};
use crate::geometry::Rect;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Generations to run, counted from the file's own: 1000, 1,000, 1e9 or 2^40
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    gens: u128,
    /// Save the result; the extension picks the format: .rle, .mc, .cells or .lif, each with .gz if wanted
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
    /// How to compute the generations
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineChoice,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    /// Whichever proves faster as the run goes on
    Auto,
    /// Best for chaos, and the only one for a world with edges
    Tiles,
    /// Best for patterns that repeat
    Hashlife,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    // Checked first, so that a long run is not wasted.
    let output = arguments.output.as_ref().map(Output::check).transpose()?;
    if let Some(threads) = arguments.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| Failure::Refused(format!("cannot start {threads} threads: {error}")))?;
    }
    let (mut universe, description) = arguments.source.open()?;
    universe.force_engine(match arguments.engine {
        EngineChoice::Auto => None,
        EngineChoice::Tiles => Some(Engine::Tiles),
        EngineChoice::Hashlife => Some(Engine::HashLife),
    })?;
    let result = advance(&mut universe, arguments.gens);
    // A world that has met a limit is saved as far as it got.
    if let Some(output) = output.filter(|_| !matches!(result, Err(Failure::Interrupted(_)))) {
        let saved = output.save(&Pattern::lent_by(&universe, description));
        match (&result, saved) {
            (Ok(()), saved) => saved?,
            (Err(_), Err(failure)) => tell("error", &failure.to_string()),
            (Err(_), Ok(())) => {
                tell(
                    "warning",
                    &format!("{} holds only generation {}", output.path.display(), grouped(universe.generation())),
                );
            }
        }
    }
    result?;
    let report = if arguments.json { json_report(&universe)? } else { plain_report(&universe) };
    // The process is about to end, which frees a large world much sooner.
    std::mem::forget(universe);
    Ok(writeln!(io::stdout(), "{report}")?)
}

struct Output<'a> {
    path: &'a PathBuf,
    file_type: FileType,
}

impl<'a> Output<'a> {
    fn check(path: &'a PathBuf) -> Result<Self, Failure> {
        let refuse = |cause: &str| Failure::Refused(format!("{}: {cause}", path.display()));
        let file_type = FileType::of_file_name(&path.to_string_lossy()).ok_or_else(|| {
            refuse("the extension picks the format; use .rle, .mc, .cells or .lif, with .gz if wanted")
        })?;
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(refuse("its folder does not exist"));
        }
        Ok(Self { path, file_type })
    }

    fn save(&self, pattern: &Pattern) -> Result<(), Failure> {
        let refuse = |cause: &dyn std::fmt::Display| Failure::Refused(format!("{}: {cause}", self.path.display()));
        file::save(self.path, |output| crate::task::finish(pattern.write_file(self.file_type, output)))
            .map_err(|error| refuse(&error))?;
        if let Some(warning) = pattern.loss_in(self.file_type.format) {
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
        "generation  {}\npopulation  {}\nbounds      {bounds}\nrule        {}\nengine      {} ({})",
        grouped(universe.generation()),
        grouped(universe.population()),
        universe.rule(),
        universe.engine().key(),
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
        engine: universe.engine().key(),
        bounds,
    })?)
}
