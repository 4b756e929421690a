//! Both ends of the link to a script in a worker. The first message is the request, and each later one is an answer.
//!
//! A worker hears nothing while it runs Lua, so a script there has no events.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use lifescope_core::clock::Instant;
use lifescope_script::{LayerCopy, Question, Remark, ScriptError, ScriptHost, Session, page};

use super::messages::{ScriptInput, ScriptNews, ScriptRequest};
use crate::link::{LinkLoss, NOT_FETCHED, OpenLink, WorkKind, WorkerLink, decode, encode};

const DIED: &str = "the script's worker has stopped, perhaps for lack of memory";
/// On average, news goes only so often. A burst may go at once, since the script may then be silent for long.
const TIME_FOR_A_MESSAGE: Duration = Duration::from_millis(20);
const LONGEST_BURST: Duration = Duration::from_secs(1);

/// The window's end.
pub(super) struct LinkToScript(Box<dyn WorkerLink>);

impl LinkToScript {
    pub(super) fn open(open_link: OpenLink, request: &ScriptRequest) -> Self {
        let mut link = open_link(WorkKind::Script);
        link.send(&encode(request));
        Self(link)
    }

    pub(super) fn send(&mut self, input: ScriptInput) {
        if let ScriptInput::Answer(answer) = input {
            self.0.send(&encode(&answer));
        }
    }

    pub(super) fn take_news(&mut self) -> ScriptNews {
        let mut news = ScriptNews::default();
        while let Some(message) = self.0.receive() {
            news.add(decode(&message).unwrap_or_else(|| ScriptNews::of_failure(DIED)));
        }
        if let Some(loss) = self.0.loss().filter(|_| news.ending.is_none()) {
            news.add(ScriptNews::of_failure(if loss == LinkLoss::NotFetched { NOT_FETCHED } else { DIED }));
        }
        news
    }
}

#[derive(Default)]
struct Mailbox {
    unsent: Option<ScriptNews>,
    /// Holds `None` for Cancel.
    answer: Option<Option<String>>,
}

#[derive(Clone, Default)]
struct WorkerHost(Arc<Mutex<Mailbox>>);

impl WorkerHost {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_news(&self, change: impl FnOnce(&mut ScriptNews)) {
        change(self.mailbox().unsent.get_or_insert_default());
    }
}

impl ScriptHost for WorkerHost {
    fn tell(&mut self, remark: Remark) {
        self.add_news(|news| news.note(remark));
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        let answer = self.mailbox().answer.take();
        answer.ok_or_else(|| {
            self.add_news(|news| news.question = Some(question));
            ScriptError::Waiting
        })
    }

    fn is_stopped(&mut self) -> bool {
        false
    }

    fn has_screen(&self) -> bool {
        true
    }

    fn show(&mut self, layer: LayerCopy) {
        self.add_news(|news| news.picture = Some(layer));
    }

    fn next_event(&mut self) -> Option<String> {
        self.tell(Remark::Complaint("In a page a script gets no keys or clicks.".to_owned()));
        None
    }
}

/// The worker's end. web/lua.js runs the interpreter around it.
pub struct ServedScript {
    session: Session,
    source: String,
    page: WorkerHost,
    /// When all that has been sent would have gone, at the average rate.
    paid_until: Instant,
}

impl ServedScript {
    /// An error is the last message to send.
    pub fn new(first_message: &[u8]) -> Result<Self, Vec<u8>> {
        let ScriptRequest { start, source } = decode(first_message).expect("a link to a script begins with a request");
        let page = WorkerHost::default();
        let session = Session::new(start, Box::new(page.clone()));
        let session = session.map_err(|error| encode(&ScriptNews::of_failure(&error.to_string())))?;
        Ok(Self { session, source, page, paid_until: Instant::now() })
    }

    /// See [`page::program`].
    pub fn program(&self) -> String {
        page::program(&self.session, &self.source)
    }

    pub fn memory_for_language(&self) -> usize {
        self.session.memory_for_language()
    }

    /// See [`page::call`].
    pub fn call(&mut self, number: usize, json: &str, send: impl FnOnce(&[u8])) -> String {
        let reply = page::call(&mut self.session, number, json);
        let mut mailbox = self.page.mailbox();
        let is_due =
            |news: &mut ScriptNews| news.question.is_some() || self.paid_until < Instant::now() + LONGEST_BURST;
        if let Some(news) = mailbox.unsent.take_if(is_due) {
            self.paid_until = self.paid_until.max(Instant::now()) + TIME_FOR_A_MESSAGE;
            send(&encode(&news));
        }
        reply
    }

    pub fn take_answer(&mut self, message: &[u8]) {
        self.page.mailbox().answer = Some(decode(message).expect("a script is only sent answers"));
    }

    /// Gives the last message, from what the script has ended with.
    pub fn end(&mut self, ending: &str) -> Vec<u8> {
        let ending = ScriptError::of_ending(ending).map_or_else(|| self.session.outcome(), Err);
        encode(&ScriptNews { ending: Some(ending), ..self.page.mailbox().unsent.take().unwrap_or_default() })
    }
}
