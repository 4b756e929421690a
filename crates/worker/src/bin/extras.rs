//! The module for pictures, films, scripts and the less usual formats, which a page fetches when it first needs one.

fn main() {
    #[cfg(target_arch = "wasm32")]
    lifescope_worker::set_up(lifescope_host::job::Job::run_if_extra_is::<true>);
}

/// web/lua.js is the other side.
#[cfg(target_arch = "wasm32")]
mod script {
    use lifescope_host::script::ServedScript;
    use lifescope_worker::send;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Script {
        link: u32,
        served: ServedScript,
    }

    #[wasm_bindgen]
    impl Script {
        /// Gives nothing if it cannot start. The window has then been told why.
        pub fn start(link: u32, request: &[u8]) -> Option<Self> {
            let served = ServedScript::new(request).inspect_err(|ending| send(link, ending)).ok()?;
            Some(Self { link, served })
        }

        pub fn program(&self) -> String {
            self.served.program()
        }

        #[wasm_bindgen(js_name = memoryForLanguage)]
        pub fn memory_for_language(&self) -> usize {
            self.served.memory_for_language()
        }

        pub fn call(&mut self, number: usize, json: &str) -> String {
            self.served.call(number, json, |news| send(self.link, news))
        }

        #[wasm_bindgen(js_name = takeAnswer)]
        pub fn take_answer(&mut self, message: &[u8]) {
            self.served.take_answer(message);
        }

        pub fn end(&mut self, ending: &str) {
            send(self.link, &self.served.end(ending));
        }
    }
}
