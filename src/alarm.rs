//! Wakes the app once, after a while. Bevy's own timer cannot be changed without costing a frame.

use std::time::Duration;

use bevy::prelude::*;

use super::action::Actions;

/// Setting it takes the place of the last setting.
#[derive(Resource)]
pub(super) struct Alarm {
    #[cfg(not(target_arch = "wasm32"))]
    delays: std::sync::mpsc::Sender<Duration>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Alarm {
    pub(super) fn new(actions: Actions) -> Self {
        use std::sync::mpsc::{RecvTimeoutError, channel};

        let (delays, settings) = channel();
        std::thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match settings.recv_timeout(delay) {
                    Ok(new_delay) => new_delay,
                    Err(RecvTimeoutError::Timeout) => {
                        actions.wake();
                        Duration::MAX
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self { delays }
    }

    pub(super) fn set(&self, delay: Duration) {
        self.delays.send(delay).expect("its thread lives as long as it does");
    }
}

#[cfg(target_arch = "wasm32")]
impl Alarm {
    pub(super) fn new(_: Actions) -> Self {
        Self {}
    }

    pub(super) fn set(&self, delay: Duration) {
        #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = lifescopeWorkers)]
        extern "C" {
            #[wasm_bindgen(js_name = wakeAppIn)]
            fn wake_app_in(milliseconds: f64);
        }
        wake_app_in(delay.as_secs_f64() * 1000.0);
    }
}
