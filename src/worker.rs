//! Gets a [`Task`] done: on a thread of its own, or in slices where there are no threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::clock::Instant;
use crate::task::{Deadline, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threading {
    OwnThread,
    /// On the caller's thread, while it waits.
    Slices,
}

impl Default for Threading {
    fn default() -> Self {
        if cfg!(target_arch = "wasm32") { Self::Slices } else { Self::OwnThread }
    }
}

/// Dropping it cancels the task.
pub(crate) struct Worker<T> {
    place: TaskPlace<T>,
    is_dropped: Arc<AtomicBool>,
}

enum TaskPlace<T> {
    Here(Task<T>),
    /// The mutex is never locked: it only makes the worker `Sync`.
    Thread(Mutex<Option<JoinHandle<Option<T>>>>),
}

impl<T: Send + 'static> Worker<T> {
    pub(crate) fn new(threading: Threading, mut task: Task<T>) -> Self {
        let is_dropped = Arc::new(AtomicBool::new(false));
        let seen_by_thread = is_dropped.clone();
        let place = match threading {
            Threading::Slices => TaskPlace::Here(task),
            Threading::OwnThread => TaskPlace::Thread(Mutex::new(Some(std::thread::spawn(move || {
                let while_wanted = std::iter::repeat(()).take_while(|()| !seen_by_thread.load(Ordering::Relaxed));
                while_wanted.filter_map(|()| task.work_until(Some(Instant::now()))).next()
            })))),
        };
        Self { place, is_dropped }
    }

    /// The result, once. A thread is waited for only if there is no deadline.
    pub(crate) fn work_until(&mut self, deadline: Deadline) -> Option<T> {
        match &mut self.place {
            TaskPlace::Here(task) => task.work_until(deadline),
            TaskPlace::Thread(thread) => {
                let thread = thread.get_mut().unwrap_or_else(PoisonError::into_inner);
                let thread = thread.take_if(|thread| deadline.is_none() || thread.is_finished())?;
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::task::Pace;

    #[test]
    fn a_task_gives_its_result_or_is_dropped_with_its_worker() {
        for threading in [Threading::default(), Threading::Slices] {
            assert_eq!(Worker::new(threading, Task::new(async { 7 })).work_until(None), Some(7));
            let (held, watcher) = mpsc::channel::<()>();
            let endless = Task::new(async move {
                let _held = held;
                loop {
                    Pace::default().spend(usize::MAX).await;
                }
            });
            assert!(Worker::<()>::new(threading, endless).work_until(Some(Instant::now())).is_none());
            assert!(watcher.recv().is_err());
        }
    }
}
