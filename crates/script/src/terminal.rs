//! The surroundings of a script that runs with no window.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use lifescope_core::quote::quoted;
use lifescope_core::rule::RuleResolver;

use crate::error::{ScriptError, refused};
use crate::folders::FileRights;
use crate::host::{Question, QuestionKind, Remark, ScriptHost};
use crate::session::ScriptStart;

pub struct Terminal {
    /// One for each prompt and each dialog, in order.
    pub answers: VecDeque<String>,
    pub is_stopped: fn() -> bool,
}

impl Terminal {
    /// An empty world, and all of the person's own rights. The path is absolute.
    pub fn start_of(script: &Path) -> ScriptStart {
        ScriptStart {
            name: script.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            folder: script.parent().map(Path::to_owned),
            rights: FileRights::Full,
            resolver: RuleResolver::on_disk(&[]).beside(script),
            seed: SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64),
            ..ScriptStart::default()
        }
    }
}

impl ScriptHost for Terminal {
    fn tell(&mut self, remark: Remark) {
        // A closed stream is no reason to stop.
        let _ = match remark {
            Remark::Printed(text) => write!(io::stdout(), "{text}"),
            Remark::Status(text) | Remark::Complaint(text) if text.is_empty() => Ok(()),
            Remark::Status(text) | Remark::Complaint(text) => writeln!(io::stderr(), "{text}"),
        };
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        if question.kind == QuestionKind::Message {
            self.tell(Remark::Status(question.prompt));
            return Ok(Some(String::new()));
        }
        let lacks_answer = || refused(format!("the script asks {}; give another --answer", quoted(&question.prompt)));
        self.answers.pop_front().map(Some).ok_or_else(lacks_answer)
    }

    fn is_stopped(&mut self) -> bool {
        (self.is_stopped)()
    }
}
