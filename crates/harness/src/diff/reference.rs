//! The side that the emulator is held to.

use draughts_port::Answer;

use super::difference::Ignored;
use super::other_port::Trace;
use super::{ComputerMove, Field};
use crate::driver::EmulatorEngine;
use crate::{Engine, Event, EventKind, Fault, PortEngine};

#[derive(Clone, Debug)]
pub(super) enum Reference {
    Port(Box<PortEngine>),
    Listing(Box<EmulatorEngine>),
    /// What another port printed.
    Trace(Trace),
}

impl Reference {
    pub(super) fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Port(port) => &mut **port,
            Self::Listing(listing) => &mut **listing,
            Self::Trace(trace) => trace,
        }
    }

    /// The next event or, if there is none, the state that this side was left in and the reason.
    pub(super) fn next_event(&mut self, ignored: Ignored) -> (Event, Option<Fault>) {
        match (ignored.next_event_of(self.engine()), self) {
            (Ok(event), _) => (event, None),
            (Err(fault), Self::Listing(listing)) => {
                (listing.state_as(EventKind::Stop, None), Some(fault))
            }
            (Err(fault), Self::Trace(trace)) => (trace.latest().event.clone(), Some(fault)),
            (Err(_), Self::Port(_)) => unreachable!("the port runs on to a question or its end"),
        }
    }

    /// Answers a port's first question, and passes over the pause that follows.
    pub(super) fn pass_first_question(&mut self, answer: &Answer, ignored: Ignored) -> Option<()> {
        let engine: &mut dyn Engine = self.engine();
        (engine.next_event().ok()?.kind == EventKind::Input).then(|| engine.answer(answer))?;
        (ignored.has(Field::Pause) || engine.next_event().ok()?.kind == EventKind::Pause)
            .then_some(())
    }

    /// Whether a trace has events that have not been compared.
    pub(super) fn has_more(&self, ignored: Ignored) -> bool {
        matches!(self, Self::Trace(trace) if trace.rest().any(|kind| !ignored.skips(kind)))
    }

    /// The fields that the latest event came without.
    pub(super) fn left_out_of_latest(&self) -> Ignored {
        match self {
            Self::Trace(trace) => trace.latest().left_out,
            _ => Ignored::default(),
        }
    }

    /// The fields that any event comes without.
    pub(super) fn left_out(&self, ignored: Ignored) -> Ignored {
        match self {
            Self::Trace(trace) => trace.left_out(ignored),
            _ => Ignored::default(),
        }
    }

    pub(super) fn latest_move(&self) -> Option<ComputerMove> {
        let Self::Port(port) = self else { return None };
        port.moment()?.decision.as_ref().map(ComputerMove::from)
    }
}
