//! The measurements in docs/performance.md.

mod analysis;
mod engine;
mod timeline;

use std::time::Instant;

use crate::document::Soup;
use crate::format::Pattern;
use crate::geometry::Rect;

/// Where Debian's golly package puts its patterns, unless `GOLLY_PATTERNS` says otherwise.
const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

pub fn run(word: &str) {
    crate::engine::memory::return_large_blocks_at_once();
    let all: &[(&str, fn())] = &[
        ("scaling", engine::scaling),
        ("interrupting", engine::interrupting),
        ("timeline", timeline::stepping_back),
        ("analysis", analysis::identifying_and_counting),
        #[cfg(feature = "app")]
        ("window-grid", crate::app::bench::filling_the_grid),
        #[cfg(feature = "app")]
        ("window-frame", crate::app::bench::frames_and_top_speed),
    ];
    for (name, measure) in all.iter().filter(|(name, _)| name.contains(word)) {
        println!("\n{name}");
        measure();
    }
}

/// Half full.
pub(crate) fn soup(side: i128) -> Pattern {
    let cells = Soup { percent: 50, seed: 1 }.cells(Rect::centred(side, side)).expect("it fits in memory");
    Pattern { cells, ..Pattern::default() }
}

pub(crate) fn metapixel_galaxy() -> Option<Pattern> {
    let folder = std::env::var("GOLLY_PATTERNS").unwrap_or(GOLLY_PATTERNS.to_owned());
    let bytes = std::fs::read(format!("{folder}/HashLife/metapixel-galaxy.mc.gz"));
    Pattern::read(&bytes.inspect_err(|error| println!("  no metapixel-galaxy: {error}")).ok()?).ok()
}

pub(crate) fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    1000.0 * start.elapsed().as_secs_f64()
}

/// 0.5 is the median, and 1 the largest.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
