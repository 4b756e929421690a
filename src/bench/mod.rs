//! The measurements in docs/performance.md.

mod analysis;
mod engine;
mod families;
mod timeline;
mod window;

use std::time::Instant;

use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;
use lifescope_core::soup::Soup;

/// Where Debian's golly package puts its patterns, unless `GOLLY_PATTERNS` says otherwise.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

/// A name, and what prints its figures.
pub(crate) type Benchmark = (&'static str, fn());

pub(crate) fn all() -> impl Iterator<Item = Benchmark> {
    WITHOUT_A_WINDOW.into_iter().chain(window::ALL)
}

const WITHOUT_A_WINDOW: [Benchmark; 7] = [
    ("scaling", engine::scaling),
    ("families", families::against_plain_loops),
    ("interrupting", engine::interrupting),
    ("sampling", engine::sampling),
    ("timeline", timeline::stepping_back),
    ("analysis", analysis::identifying_and_counting),
    ("building", analysis::building),
];

/// A square of which half the cells are alive.
pub(crate) fn soup(side: i128) -> Pattern {
    let cells = Soup { percent: 50, seed: 1 }.cells(Rect::centred(side, side)).expect("it fits in memory");
    Pattern { cells, ..Pattern::default() }
}

fn metapixel_galaxy() -> Option<Pattern> {
    let folder = std::env::var("GOLLY_PATTERNS").unwrap_or(GOLLY_PATTERNS.to_owned());
    read(&format!("{folder}/HashLife/metapixel-galaxy.mc.gz"))
}

/// A large construction: the file that `GIANT` names.
pub(crate) fn giant() -> Option<Pattern> {
    read(
        &std::env::var("GIANT")
            .inspect_err(|_| println!("  set GIANT to a large pattern's file to measure that too"))
            .ok()?,
    )
}

fn read(path: &str) -> Option<Pattern> {
    Pattern::read(&std::fs::read(path).inspect_err(|error| println!("  no {path}: {error}")).ok()?).ok()
}

pub(crate) fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    1000.0 * start.elapsed().as_secs_f64()
}

/// A `share` of 0.5 is the median, and 1 the largest.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
