//! Long work: it lets Python's other threads run, answers Ctrl+C, and keeps within the memory limit.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_core::engine::memory::DEFAULT_LIMIT;
use lifescope_core::task::{Deadline, Task};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Ctrl+C is looked for so often.
pub const SLICE: Duration = Duration::from_millis(50);

static MEMORY_LIMIT: AtomicUsize = AtomicUsize::new(DEFAULT_LIMIT);
static FIRST_PROCESS: AtomicU32 = AtomicU32::new(0);
/// With the process that it was made in.
static POOL_AFTER_FORK: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);

#[pyfunction]
pub fn memory_limit() -> usize {
    MEMORY_LIMIT.load(Ordering::Relaxed)
}

#[pyfunction]
pub fn set_memory_limit(bytes: usize) {
    MEMORY_LIMIT.store(bytes, Ordering::Relaxed);
}

pub fn note_first_process() {
    FIRST_PROCESS.store(std::process::id(), Ordering::Relaxed);
}

/// `multiprocessing` forks, and the child has rayon's pool without its threads. So it gets a pool of its own.
pub fn with_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let process = std::process::id();
    if process == FIRST_PROCESS.load(Ordering::Relaxed) {
        return work();
    }
    let pool = {
        let mut kept = POOL_AFTER_FORK.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(maker, _)| *maker != process);
        let new_pool = || Box::new(ThreadPoolBuilder::new().build().expect("a new process can start threads"));
        kept.get_or_insert_with(|| (process, Box::leak(new_pool()))).1
    };
    pool.install(work)
}

/// Calls `work` until it has its result.
pub fn in_slices<T: Send>(python: Python<'_>, mut work: impl FnMut(Deadline) -> Option<T> + Send) -> PyResult<T> {
    loop {
        if let Some(result) = python.detach(|| with_threads(|| work(Some(Instant::now() + SLICE)))) {
            return Ok(result);
        }
        python.check_signals()?;
    }
}

pub fn finish<T: Send>(python: Python<'_>, work: impl Future<Output = T> + Send + 'static) -> PyResult<T> {
    let mut task = Task::new(work);
    in_slices(python, |deadline| task.work_until(deadline))
}
