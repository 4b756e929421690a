//! Messages, questions, events and the clock.

use std::time::Duration;

use lifescope_core::clock::Instant;

use super::reply::{Function, NOTHING, Reply, ignored, text};
use crate::error::{Result, ScriptError};
use crate::host::{Question, QuestionKind, Remark};
use crate::session::Session;
use crate::value::{Arguments, Value};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("show", |session, arguments| tell(session, Remark::Status(arguments.text()?))),
    ("error", |session, arguments| tell(session, Remark::Complaint(arguments.text()?))),
    ("_print", |session, arguments| tell(session, Remark::Printed(arguments.text()?))),
    ("help", ignored),
    ("note", |session, arguments| message(session, arguments, "Note")),
    ("warn", |session, arguments| message(session, arguments, "Warning")),
    ("getstring", get_string),
    ("exit", exit),
    ("check", ignored),
    ("getevent", get_event),
    ("doevent", hand_back),
    ("getkey", get_key),
    ("dokey", ignored),
    ("getxy", get_pointer),
    ("millisecs", |session, _| Ok(vec![Value::Number(session.started_at.elapsed().as_secs_f64() * 1000.0)])),
    ("sleep", sleep),
    ("os", |_, _| text(SYSTEM)),
];

const SYSTEM: &str = if cfg!(target_os = "macos") {
    "Mac"
} else if cfg!(windows) {
    "Windows"
} else {
    "Linux"
};

fn tell(session: &mut Session, remark: Remark) -> Reply {
    session.host.tell(remark);
    NOTHING
}

/// The person sees what the question is about.
pub(super) fn ask(session: &mut Session, question: Question) -> Result<Option<String>> {
    session.show_now_if_owed()?;
    session.host.ask(question)
}

fn message(session: &mut Session, arguments: &mut Arguments, title: &str) -> Reply {
    let prompt = arguments.text()?;
    let question = Question { kind: QuestionKind::Message, title: title.to_owned(), prompt, suggestion: String::new() };
    let can_cancel = arguments.truth_or(true);
    if ask(session, question)?.is_none() && can_cancel { Err(ScriptError::Stopped) } else { NOTHING }
}

fn get_string(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let prompt = arguments.text()?;
    let suggestion = arguments.text_or("")?;
    let question = Question { kind: QuestionKind::Text, prompt, suggestion, title: arguments.text_or("")? };
    text(ask(session, question)?.ok_or(ScriptError::Stopped)?)
}

fn exit(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let words = arguments.text_or("")?;
    if !words.is_empty() {
        session.host.tell(Remark::Complaint(words));
    }
    Err(ScriptError::Exit)
}

fn next_event(session: &mut Session) -> Result<Option<String>> {
    session.host.listen(true);
    session.has_listened |= session.host.has_screen();
    session.show_if_due()?;
    if session.host.is_stopped() { Err(ScriptError::Stopped) } else { Ok(session.host.next_event()) }
}

fn get_event(session: &mut Session, arguments: &mut Arguments) -> Reply {
    if !arguments.truth_or(true) {
        session.host.listen(false);
        return text("");
    }
    text(next_event(session)?.unwrap_or_default())
}

fn hand_back(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let event = arguments.text()?;
    if !event.is_empty() {
        session.host.hand_back(event);
    }
    NOTHING
}

fn get_key(session: &mut Session, _: &mut Arguments) -> Reply {
    let event = next_event(session)?.unwrap_or_default();
    text(match event.split(' ').collect::<Vec<_>>()[..] {
        ["key", "space", _] => " ".to_owned(),
        ["key", "return", _] => "\r".to_owned(),
        ["key", key, "shift"] if key.len() == 1 => key.to_uppercase(),
        ["key", key, _] if key.len() == 1 => key.to_owned(),
        _ => String::new(),
    })
}

fn get_pointer(session: &mut Session, _: &mut Arguments) -> Reply {
    text(session.host.cell_under_pointer().map_or_else(String::new, |cell| format!("{} {}", cell.x, cell.y)))
}

fn sleep(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let length = Duration::from_millis(arguments.integer()?.max(0) as u64);
    let start = Instant::now();
    while start.elapsed() < length {
        session.show_if_due()?;
        if session.host.is_stopped() {
            return Err(ScriptError::Stopped);
        }
        // A page's worker cannot sleep.
        #[cfg(not(target_arch = "wasm32"))]
        std::thread::sleep(length.saturating_sub(start.elapsed()).min(Duration::from_millis(10)));
    }
    NOTHING
}
