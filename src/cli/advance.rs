//! Runs a world for a subcommand: with a progress bar if it is long, and stopping well at Ctrl+C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::clock::Instant;
use crate::count::grouped;
use crate::engine::{Pacing, Universe};
use crate::format::file;

const QUIET_START: Duration = Duration::from_millis(500);
const SLICE: Duration = Duration::from_millis(50);
const PROGRESS_STEPS: u64 = 1_000_000;

static IS_STEPPING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn advance(universe: &mut Universe, generations: u128) -> Result<(), Failure> {
    IS_STEPPING.store(true, Ordering::Relaxed);
    // If the signal cannot be caught, Ctrl+C still ends the program.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::SeqCst) || !IS_STEPPING.load(Ordering::SeqCst) {
            let _paused = file::pause_saving();
            std::process::exit(130);
        }
    });
    let result = advance_in_slices(universe, generations);
    IS_STEPPING.store(false, Ordering::SeqCst);
    if IS_INTERRUPTED.load(Ordering::SeqCst) { Err(Failure::Interrupted(universe.generation())) } else { result }
}

fn advance_in_slices(universe: &mut Universe, generations: u128) -> Result<(), Failure> {
    let (start, mut done, mut bar) = (Instant::now(), 0, None);
    while done < generations && !IS_INTERRUPTED.load(Ordering::Relaxed) {
        if start.elapsed() > QUIET_START {
            let bar = bar.get_or_insert_with(progress_bar);
            bar.set_message(format!("generation {} on {}", grouped(universe.generation()), universe.engine().key()));
            bar.set_position((done as f64 / generations as f64 * PROGRESS_STEPS as f64) as u64);
        }
        let gained = universe.advance_until(generations - done, Some(Instant::now() + SLICE), Pacing::Jump);
        done += gained.map_err(|limit| Failure::stopped_at(universe.generation(), limit))?;
    }
    Ok(())
}

/// Shows only if standard error is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}  {elapsed}");
    ProgressBar::new(PROGRESS_STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
