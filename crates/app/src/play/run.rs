//! The engine on show, and the port's explanations of what it does.

use draughts_harness::{Event, EventKind, Explainer, Keystroke, Record};
use draughts_port::{Game, Moment, Prompt};

use super::engines::AnyEngine;
use super::turn::Turn;

/// A clone is a snapshot.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) engine: AnyEngine,
    explainer: Explainer,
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
            explainer: Explainer::new(record),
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
        self.explainer.game().is_some()
    }

    /// The latest event, as the port tells it.
    pub(super) fn moment(&self) -> Option<&Moment> {
        self.explainer.moment()
    }

    /// Whether the engine asks a question that undo can come back to.
    pub(super) fn is_at_the_start_of_a_move(&self) -> bool {
        let prompt = self.explainer.game().and_then(Game::prompt);
        self.is_at(EventKind::Input) && prompt != Some(Prompt::To)
    }

    pub(super) fn reach(&mut self, event: Event) {
        match self.explainer.follow(&event) {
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
        if let (Keystroke::Enter, Some(game)) = (key, self.explainer.game())
            && game.prompt() == Some(Prompt::To)
        {
            self.turn = Turn::on(game.board());
        }
        self.explainer.press(key);
    }
}
