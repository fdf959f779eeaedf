//! The port's explanations of a game that another engine plays.

use draughts_port::{Game, Moment};

use super::{Engine, PortEngine};
use crate::{Event, Keystroke, Record};

/// A port that follows another engine's game, and knows why the computer moved and which bugs struck.
///
/// Its explanations are used while the events and boards match. After the first that does not, it
/// has none. The default has none from the start, for a program that is known to be different.
#[derive(Clone, Debug, Default)]
pub struct Explainer(Option<PortEngine>);

impl Explainer {
    /// At the start of a record's game.
    pub fn new(record: &Record) -> Self {
        Self(Some(PortEngine::for_record(record)))
    }

    /// Takes the other engine's next event, and gives the port's account of it.
    pub fn follow(&mut self, event: &Event) -> Option<&Moment> {
        let matches = |ports: Event| ports.kind == event.kind && ports.a == event.a;
        self.0.take_if(|port| !port.next_event().is_ok_and(matches));
        self.moment()
    }

    /// Takes a key that the other engine has been given.
    pub fn press(&mut self, key: Keystroke) {
        self.0.iter_mut().for_each(|port| port.press(key));
    }

    /// The port's account of the latest event.
    pub fn moment(&self) -> Option<&Moment> {
        self.0.as_ref()?.moment()
    }

    /// The port's game, unless it no longer matches.
    pub fn game(&self) -> Option<&Game> {
        self.0.as_ref().map(PortEngine::game)
    }
}
