//! The reference's side of one game.

use std::vec;

use draughts_port::Answer;

use super::ignored::Ignored;
use super::other_port::TraceLine;
use crate::{ComputerMove, EmulatorEngine, Engine, Event, EventKind, Fault, PortEngine};

#[derive(Clone, Debug)]
pub(super) enum Witness {
    Port(Box<PortEngine>),
    Listing(Box<EmulatorEngine>),
    /// What another port printed: the last event, and those that are yet to be compared.
    Trace(Box<Event>, vec::IntoIter<Event>),
}

impl Witness {
    /// `None` if the trace is empty.
    pub(super) fn of_trace(lines: Vec<TraceLine>, ignored: Ignored) -> Option<Self> {
        let last = Box::new(lines.last()?.event.clone());
        let events = lines.into_iter().map(|line| line.event);
        let compared = Vec::from_iter(events.filter(|event| !ignored.skips(event.kind)));
        Some(Self::Trace(last, compared.into_iter()))
    }

    /// A trace has none, since it takes no notice of answers.
    pub(super) fn engine(&mut self) -> Option<&mut dyn Engine> {
        match self {
            Self::Port(port) => Some(&mut **port),
            Self::Listing(listing) => Some(&mut **listing),
            Self::Trace(..) => None,
        }
    }

    pub(super) fn answer(&mut self, answer: &Answer) {
        self.engine()
            .into_iter()
            .for_each(|engine| engine.answer(answer));
    }

    /// The next event or, if there is none, the state that this side was left in and the reason.
    pub(super) fn next_event(&mut self, ignored: Ignored) -> (Event, Option<Fault>) {
        match self {
            Self::Port(port) => {
                let event = ignored.next_event_of(&mut **port);
                (
                    event.expect("the port runs on to a question or its end"),
                    None,
                )
            }
            Self::Listing(listing) => match ignored.next_event_of(&mut **listing) {
                Ok(event) => (event, None),
                Err(fault) => (listing.state_as(EventKind::Stop, None), Some(fault)),
            },
            Self::Trace(last, rest) => match rest.next() {
                Some(event) => (event, None),
                None => (
                    (**last).clone(),
                    Some(Fault::Machine("its trace ends early".into())),
                ),
            },
        }
    }

    /// Answers a port's first question, and passes over the pause that follows.
    pub(super) fn pass_first_question(mut self, answer: &Answer, ignored: Ignored) -> Option<Self> {
        let comes_to = |this: &mut Self, kind| matches!(this.next_event(ignored), (event, None) if event.kind == kind);
        comes_to(&mut self, EventKind::Input).then(|| self.answer(answer))?;
        (ignored.pause || comes_to(&mut self, EventKind::Pause)).then_some(self)
    }

    /// Whether a trace has events that have not been compared.
    pub(super) fn has_more(&self) -> bool {
        matches!(self, Self::Trace(_, rest) if rest.len() > 0)
    }

    pub(super) fn latest_move(&self) -> Option<ComputerMove> {
        let Self::Port(port) = self else { return None };
        port.moment()?.decision.as_ref().map(ComputerMove::from)
    }
}
