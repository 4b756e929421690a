//! A script on a thread of its own.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifescope_core::geometry::Point;
use lifescope_script::{LayerCopy, Question, Remark, ScriptError, ScriptHost, Session, lua};

use super::messages::{ScriptInput, ScriptNews, ScriptRequest};

/// In bytes. Lua allows 200 calls within calls that pass through C, and those must all fit.
const STACK: usize = 16 << 20;

#[derive(Clone, Default)]
struct SharedScriptState {
    news: Arc<Mutex<ScriptNews>>,
    stop: Arc<AtomicBool>,
}

impl SharedScriptState {
    fn news(&self) -> MutexGuard<'_, ScriptNews> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window's end. Dropping it stops the script.
pub(super) struct ScriptThread {
    shared: SharedScriptState,
    inputs: Sender<ScriptInput>,
}

impl ScriptThread {
    pub(super) fn start(ScriptRequest { start, source }: ScriptRequest) -> Self {
        let shared = SharedScriptState::default();
        let (sender, inputs) = mpsc::channel();
        let own = shared.clone();
        let window = ThreadHost {
            shared: shared.clone(),
            inputs,
            events: VecDeque::new(),
            pointer: None,
            is_interrupted: false,
        };
        let run = move || {
            let run = || lua::run(Session::new(start, Box::new(window))?, source.as_bytes(), Some(own.stop.clone()));
            let failure = |_| Err(ScriptError::Refused("the script has met a fault in Lifescope".to_owned()));
            let ending = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(failure);
            own.news().ending = Some(ending);
        };
        if let Err(error) = std::thread::Builder::new().stack_size(STACK).spawn(run) {
            *shared.news() = ScriptNews::of_failure(&error.to_string());
        }
        Self { shared, inputs: sender }
    }

    pub(super) fn send(&self, input: ScriptInput) {
        // Nobody is listening if the script has just ended.
        let _ = self.inputs.send(input);
    }

    pub(super) fn take_news(&self) -> ScriptNews {
        std::mem::take(&mut self.shared.news())
    }
}

impl Drop for ScriptThread {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }
}

/// The script's end.
struct ThreadHost {
    shared: SharedScriptState,
    inputs: Receiver<ScriptInput>,
    events: VecDeque<String>,
    pointer: Option<Point>,
    is_interrupted: bool,
}

impl ThreadHost {
    fn take(&mut self, input: ScriptInput) {
        match input {
            ScriptInput::Event(event) => self.events.push_back(event),
            ScriptInput::Pointer(cell) => self.pointer = cell,
            ScriptInput::Interrupt => self.is_interrupted = true,
            ScriptInput::Answer(_) => {}
        }
    }

    fn catch_up(&mut self) {
        while let Ok(input) = self.inputs.try_recv() {
            self.take(input);
        }
    }
}

impl ScriptHost for ThreadHost {
    fn tell(&mut self, remark: Remark) {
        self.shared.news().note(remark);
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        self.shared.news().question = Some(question);
        loop {
            match self.inputs.recv().map_err(|_| ScriptError::Stopped)? {
                ScriptInput::Answer(answer) => return Ok(answer),
                other => self.take(other),
            }
        }
    }

    fn is_stopped(&mut self) -> bool {
        self.catch_up();
        std::mem::take(&mut self.is_interrupted) || self.shared.stop.load(Ordering::Relaxed)
    }

    fn has_screen(&self) -> bool {
        true
    }

    fn show(&mut self, layer: LayerCopy) {
        self.shared.news().picture = Some(layer);
    }

    fn listen(&mut self, is_listening: bool) {
        self.shared.news().is_listening = Some(is_listening);
    }

    fn next_event(&mut self) -> Option<String> {
        self.catch_up();
        self.events.pop_front()
    }

    fn hand_back(&mut self, event: String) {
        self.shared.news().handed_back = Some(event);
    }

    fn cell_under_pointer(&mut self) -> Option<Point> {
        self.catch_up();
        self.pointer
    }
}
