//! The computer's thinking, in a worker so that the page stays alive.

use draughts_app::checkers::search::{Question, Reply};
use draughts_app::host::Searcher;

use crate::browser::Browser;

pub(crate) struct WorkerSearcher {
    browser: Browser,
    /// A worker cannot be interrupted, so the reply to a dropped question is just never collected.
    ticket: Option<u32>,
}

impl WorkerSearcher {
    pub(crate) fn new(browser: Browser) -> Self {
        let ticket = None;
        Self { browser, ticket }
    }
}

impl Searcher for WorkerSearcher {
    fn ask(&mut self, question: Question) {
        let question = serde_json::to_string(&question).ok();
        self.ticket = question.map(|it| self.browser.ask(&it));
    }

    fn poll(&mut self) -> Option<Reply> {
        let reply = self.browser.reply(self.ticket?)?;
        self.ticket = None;
        serde_json::from_str(&reply).ok()
    }

    fn cancel(&mut self) {
        self.ticket = None;
    }
}
