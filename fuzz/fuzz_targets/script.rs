//! Any calls of Golly's functions must be carried out or refused. A line is a function's name and its arguments as JSON.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lifescope_script::{Question, Remark, ScriptError, ScriptHost, ScriptStart, Session, function_names, page};

/// Stops any long call.
struct Impatient;

impl ScriptHost for Impatient {
    fn tell(&mut self, _: Remark) {}

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        Ok(Some(question.suggestion))
    }

    fn is_stopped(&mut self) -> bool {
        true
    }
}

fuzz_target!(|calls: &str| {
    let mut session =
        Session::new(ScriptStart { memory: 32 << 20, ..ScriptStart::default() }, Box::new(Impatient)).unwrap();
    for (name, arguments) in calls.lines().filter_map(|line| line.split_once(' ')) {
        if let Some(number) = function_names().position(|known| known == name) {
            page::call(&mut session, number, arguments);
        }
    }
    let _ = session.outcome();
});
