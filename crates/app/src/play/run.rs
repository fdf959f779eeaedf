//! The engine on show, and a port that follows it key for key.
//!
//! The emulator cannot know which bugs have struck or why the computer moved. The port can, and
//! its explanations are used while the events and boards of the two match.

use draughts_harness::{Engine, Event, EventKind, Keystroke, PortEngine, Record};
use draughts_port::{Moment, Prompt};

use super::engines::AnyEngine;
use super::turn::Turn;

/// A clone is a snapshot.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) engine: AnyEngine,
    /// `None` once a changed listing has behaved differently.
    port: Option<PortEngine>,
    /// How many answers the engine has been given.
    pub(super) answered: usize,
    /// The latest event.
    pub(super) event: Option<Event>,
    is_halted: bool,
    pub(super) turn: Turn,
}

impl Run {
    pub(super) fn new(engine: AnyEngine, record: &Record) -> Self {
        Self {
            engine,
            port: Some(PortEngine::for_record(record)),
            answered: 0,
            event: None,
            is_halted: false,
            turn: Turn::default(),
        }
    }

    /// The `input` or `stop` that the engine has reached, unless it is running.
    pub(super) fn halted(&self) -> Option<&Event> {
        self.event.as_ref().filter(|_| self.is_halted)
    }

    pub(super) fn is_at(&self, kind: EventKind) -> bool {
        self.halted().is_some_and(|event| event.kind == kind)
    }

    pub(super) fn follows_the_port(&self) -> bool {
        self.port.is_some()
    }

    /// The latest event, as the port tells it.
    pub(super) fn moment(&self) -> Option<&Moment> {
        self.port.as_ref()?.moment()
    }

    /// Whether the engine asks a question that undo can come back to.
    pub(super) fn is_at_the_start_of_a_move(&self) -> bool {
        let prompt = self.port.as_ref().and_then(|port| port.game().prompt());
        self.is_at(EventKind::Input) && prompt != Some(Prompt::To)
    }

    pub(super) fn reach(&mut self, event: Event) {
        let agrees = |port: &mut PortEngine| {
            port.next_event()
                .is_ok_and(|ports| ports.kind == event.kind && ports.a == event.a)
        };
        self.port.take_if(|port| !agrees(port));
        match self.port.as_ref().and_then(PortEngine::moment) {
            Some(moment) => self.turn.follow(moment),
            None => self.turn = Turn::default(),
        }
        self.is_halted = event.kind != EventKind::Pause;
        self.event = Some(event);
    }

    pub(super) fn press(&mut self, key: Keystroke) {
        if key == Keystroke::Enter {
            (self.is_halted, self.answered) = (false, self.answered + 1);
        }
        self.engine.get_mut().press(key);
        if let Some(port) = &mut self.port {
            if key == Keystroke::Enter && port.game().prompt() == Some(Prompt::To) {
                self.turn = Turn::on(port.game().board());
            }
            port.press(key);
        }
    }
}
