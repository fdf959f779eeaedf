//! The one question that a session has put to its host's searcher.

use crate::search::{Question, Reply, Searcher};

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Hint,
    DrawOffer,
}

pub(super) struct Thinker {
    searcher: Box<dyn Searcher>,
    purpose: Option<Purpose>,
    reply: Option<Reply>,
}

impl Thinker {
    pub(super) fn new(searcher: Box<dyn Searcher>) -> Self {
        Self {
            searcher,
            purpose: None,
            reply: None,
        }
    }

    /// What the open question is for, if there is one.
    pub(super) fn purpose(&self) -> Option<Purpose> {
        self.purpose
    }

    pub(super) fn ask(&mut self, purpose: Purpose, question: Question) {
        self.searcher.ask(question);
        (self.purpose, self.reply) = (Some(purpose), None);
    }

    pub(super) fn is_ready(&mut self) -> bool {
        if self.purpose.is_some() && self.reply.is_none() {
            self.reply = self.searcher.poll();
        }
        self.reply.is_some()
    }

    /// Waits for the reply to the open question.
    pub(super) fn answer(&mut self) -> Option<(Purpose, Reply)> {
        let purpose = self.purpose.take()?;
        let reply = self.reply.take().or_else(|| self.searcher.wait());
        Some((purpose, reply.unwrap_or_default()))
    }

    pub(super) fn cancel(&mut self) {
        if self.purpose.take().is_some() {
            self.searcher.cancel();
        }
        self.reply = None;
    }
}
