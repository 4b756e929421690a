//! A script that runs beside the window. It differs from a job in that the person can answer it while it runs.

mod in_worker;
mod messages;
#[cfg(not(target_arch = "wasm32"))]
mod on_thread;
#[cfg(test)]
mod tests;

use self::in_worker::LinkToScript;
pub use self::in_worker::ServedScript;
pub use self::messages::{ScriptInput, ScriptNews, ScriptRequest, keep_last_printed};
#[cfg(not(target_arch = "wasm32"))]
use self::on_thread::ScriptThread;
use crate::Threading;

/// Dropping it stops the script.
pub struct ScriptHandle(ScriptPlace);

enum ScriptPlace {
    #[cfg(not(target_arch = "wasm32"))]
    Thread(ScriptThread),
    Worker(LinkToScript),
}

impl ScriptHandle {
    pub fn new(threading: Threading, request: ScriptRequest) -> Self {
        Self(match threading {
            Threading::Workers(open_link) if cfg!(target_arch = "wasm32") => {
                ScriptPlace::Worker(LinkToScript::open(open_link, &request))
            }
            // A script waits for the person, so even a test must give it a thread.
            #[cfg(not(target_arch = "wasm32"))]
            _ => ScriptPlace::Thread(ScriptThread::start(request)),
            #[cfg(target_arch = "wasm32")]
            _ => unreachable!("a page has only workers"),
        })
    }

    pub fn send(&mut self, input: ScriptInput) {
        match &mut self.0 {
            #[cfg(not(target_arch = "wasm32"))]
            ScriptPlace::Thread(thread) => thread.send(input),
            ScriptPlace::Worker(link) => link.send(input),
        }
    }

    /// All since the last call. After the ending, the handle must be dropped.
    pub fn take_news(&mut self) -> ScriptNews {
        match &mut self.0 {
            #[cfg(not(target_arch = "wasm32"))]
            ScriptPlace::Thread(thread) => thread.take_news(),
            ScriptPlace::Worker(link) => link.take_news(),
        }
    }
}
