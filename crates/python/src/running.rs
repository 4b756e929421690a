//! Runs patterns.

use std::sync::{Mutex, PoisonError};

use lifescope_core::engine::{LimitError, Pacing, Universe};
use lifescope_core::format;
use lifescope_core::task::{Deadline, has_passed};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::{check_room, past_limit};
use crate::pattern::Pattern;
use crate::work::{in_slices, memory_limit};

/// In bytes.
const LARGEST_SPARE: usize = 64 << 20;

/// From the last run. A loop over small patterns would otherwise spend its time on setting the rule up.
static SPARE_UNIVERSE: Mutex<Option<Universe>> = Mutex::new(None);

fn universe_of(pattern: &format::Pattern) -> Universe {
    let spare = SPARE_UNIVERSE.lock().unwrap_or_else(PoisonError::into_inner).take();
    let spare = spare.filter(|spare| *spare.rule() == pattern.rule);
    let mut universe = spare.unwrap_or_else(|| Universe::new(pattern.rule.clone()));
    universe.set_memory_limit(memory_limit());
    universe.replace(&pattern.cells, pattern.generation);
    universe.pastes = pattern.description.notes.pastes.clone();
    universe
}

/// Whether it has come to `end`.
fn run_to(universe: &mut Universe, end: u128, deadline: Deadline) -> Result<bool, LimitError> {
    universe.advance_until(end - universe.generation(), deadline, Pacing::Jump)?;
    Ok(universe.generation() == end)
}

fn end_of_run(pattern: &format::Pattern, generations: u128) -> PyResult<u128> {
    pattern.generation.checked_add(generations).ok_or_else(|| past_limit(LimitError::TooLate))
}

#[pyfunction]
pub fn advanced(python: Python<'_>, pattern: &Pattern, generations: u128) -> PyResult<Pattern> {
    let generation = end_of_run(&pattern.0, generations)?;
    let mut universe = universe_of(&pattern.0);
    let cells = in_slices(python, |deadline| {
        let has_come = run_to(&mut universe, generation, deadline);
        has_come.map(|has_come| has_come.then(|| universe.cells())).transpose()
    })?;
    let later = format::Pattern { generation, ..pattern.with_cells(cells.map_err(past_limit)?).0 };
    if universe.bytes() <= LARGEST_SPARE {
        *SPARE_UNIVERSE.lock().unwrap_or_else(PoisonError::into_inner) = Some(universe);
    }
    Ok(Pattern(later))
}

/// The bytes of `count` 64-bit integers, from the pattern's own generation on.
#[pyfunction]
pub fn populations<'py>(
    python: Python<'py>,
    pattern: &Pattern,
    count: u128,
    every: u128,
) -> PyResult<Bound<'py, PyByteArray>> {
    let length = check_room(count, 8, "populations")?;
    end_of_run(&pattern.0, every.saturating_mul(count))?;
    let mut universe = universe_of(&pattern.0);
    PyByteArray::new_with(python, length, |bytes| {
        let (counts, _) = bytes.as_chunks_mut::<8>();
        let mut done = 0;
        let mut count_on = |deadline: Deadline| -> PyResult<bool> {
            while done < counts.len() && !has_passed(deadline) {
                if run_to(&mut universe, pattern.0.generation + every * done as u128, deadline).map_err(past_limit)? {
                    let population = universe.population().to_u128().and_then(|count| i64::try_from(count).ok());
                    counts[done] = population.ok_or_else(|| past_limit("a population passes 2^63"))?.to_ne_bytes();
                    done += 1;
                }
            }
            Ok(done == counts.len())
        };
        in_slices(python, |deadline| count_on(deadline).map(|is_done| is_done.then_some(())).transpose())?
    })
}
