//! How the engines scale, and how soon they hand control back.

use std::time::{Duration, Instant};

use super::{milliseconds, quantile, soup};
use crate::document::{Document, Limits};
use crate::engine::{Engine, Pacing, memory};
use crate::format::{Format, Reader};
use crate::task::Task;

pub(super) fn scaling() {
    const GENERATIONS: u128 = 1024;
    for side in [4096, 16_384] {
        let (pattern, cells, mut bytes) = (soup(side), (side * side) as f64, 0);
        let run = |_| {
            let mut universe = pattern.to_universe().expect("it fits");
            let time = milliseconds(|| universe.advance(GENERATIONS).expect("it fits"));
            bytes = universe.bytes();
            time
        };
        let picoseconds = 1e9 * quantile((0..3).map(run), 0.0) / cells / GENERATIONS as f64;
        println!(
            "  {side}² soup: {picoseconds:.1} ps for a cell and generation, {:.2} bytes a cell",
            bytes as f64 / cells
        );
    }
}

/// The longest that a frame's slice takes, which is how long Pause may have to wait.
pub(super) fn interrupting() {
    let slice = || Some(Instant::now() + Duration::from_millis(12));
    for (side, engine) in [(16_384, Engine::Tiles), (16_384, Engine::HashLife), (4096, Engine::HashLife)] {
        let mut document = Document::new(soup(side)).expect("it fits");
        document.set_limits(Limits { engine: Some(engine), ..Limits::default() });
        let times = (0..1500).map(|_| milliseconds(|| drop(document.advance_until(1 << 40, slice(), Pacing::Watched))));
        println!("  {side}² soup on {}: longest of 1,500 slices {:.0} ms", engine.key(), quantile(times, 1.0));
    }
    let text = soup(11_600).write(Format::Rle).expect("it fits");
    let (megabytes, mut times, mut is_read) = (text.len() / 1_000_000, Vec::new(), false);
    let mut loading = Task::new(async move { Reader::new(None, memory::DEFAULT_LIMIT).read(text.as_bytes()).await });
    while !is_read {
        times.push(milliseconds(|| is_read = loading.work_until(slice()).is_some()));
    }
    println!(
        "  reading {megabytes} MB of RLE: {:.0} ms, longest slice {:.0} ms",
        times.iter().sum::<f64>(),
        quantile(times.clone(), 1.0)
    );
}
