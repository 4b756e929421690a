//! What runs in a page's Web Workers. It has no Bevy. web/engine-worker.js is the other side.

#![cfg(target_arch = "wasm32")]

use std::sync::OnceLock;

use lifescope_core::format::Pattern;
use lifescope_host::job::JobRunner;
use lifescope_host::{WorkKind, WorkerState};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = lifescopeEngine)]
extern "C" {
    pub fn send(link: u32, message: &[u8]);
    fn fail(cause: &str);
}

static RUN_JOB: OnceLock<JobRunner> = OnceLock::new();

/// Each module calls it as it starts, with the jobs that it holds.
pub fn set_up(run_job: JobRunner) {
    RUN_JOB.get_or_init(|| run_job);
    std::panic::set_hook(Box::new(|bug| fail(&bug.to_string())));
}

#[wasm_bindgen]
pub struct Engine(WorkerState);

#[wasm_bindgen]
impl Engine {
    pub fn start() -> Self {
        Self(WorkerState::new(*RUN_JOB.get().expect("the module has been set up")))
    }

    #[wasm_bindgen(js_name = receiveForOwner)]
    pub fn receive_for_owner(&mut self, link: u32, message: &[u8]) {
        self.0.receive(link, WorkKind::Owner, message);
    }

    #[wasm_bindgen(js_name = receiveForJob)]
    pub fn receive_for_job(&mut self, link: u32, message: &[u8]) {
        self.0.receive(link, WorkKind::Job, message);
    }

    pub fn close(&mut self, link: u32) {
        self.0.close(link);
    }

    /// Returns for how many milliseconds there is nothing more to do, unless a message comes.
    pub fn work(&mut self) -> f64 {
        self.0.work(send).as_secs_f64() * 1000.0
    }
}

/// For benchmarks of the engine alone: does what `lifescope run` does, and gives the population.
#[wasm_bindgen]
pub fn run(file: &str, generations: u32) -> Result<String, JsError> {
    let mut universe = Pattern::read_own(file)?.to_universe()?;
    universe.advance(generations.into())?;
    Ok(universe.population().to_string())
}
