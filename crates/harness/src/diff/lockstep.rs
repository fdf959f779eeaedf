//! One game on two engines, compared at every event.

use std::time::Duration;

use draughts_port::Answer;

use super::difference::{Difference, Effect};
use super::ignored::Ignored;
use super::witness::Witness;
use crate::rules::{self, Umpire};
use crate::{
    ComputerMove, Draft, EmulatorEngine, Engine, Event, EventKind, Fault, Keystroke, Record, View,
};

/// A game that is played on the reference and on the emulator at once. It needs no thread or clock.
///
/// It comes from [`Plan::start`](super::Plan::start). A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Lockstep {
    reference: Witness,
    pub(super) emulator: EmulatorEngine,
    ignored: Ignored,
    /// Whether the move that the port names must be that of the lines that the emulator executes.
    pub(super) compares_moves: bool,
    umpire: Umpire,
    /// Whether every answer so far has kept the rules, on the reference's board.
    pub(super) is_legal: bool,
    /// Whether the emulator began in a snapshot, with another board on its screen.
    is_from_snapshot: bool,
    state: State,
    draft: Draft,
    played: Record,
    events: usize,
    difference: Option<Difference>,
    views: [View; 2],
}

/// What a [`Lockstep`] needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// To be run.
    Running,
    /// An answer.
    Asking,
    /// Nothing: the program has stopped, or the two are no longer at the same kind of event.
    Over,
}

impl Lockstep {
    pub(super) fn new(
        reference: Witness,
        emulator: EmulatorEngine,
        ignored: Ignored,
        record: &Record,
    ) -> Self {
        Self {
            reference,
            emulator,
            ignored,
            compares_moves: false,
            umpire: Umpire::default(),
            is_legal: true,
            is_from_snapshot: false,
            state: State::Running,
            draft: Draft::default(),
            played: record.without_answers(),
            events: 0,
            difference: None,
            views: [(); 2].map(|()| View::Text(Box::default())),
        }
    }

    /// Records that both sides have had their first answer, the emulator in a snapshot.
    pub(super) fn skip_first_question(&mut self, answer: &Answer) {
        self.played.answers.push(answer.clone());
        self.umpire = Umpire::after_first_question();
        self.is_from_snapshot = true;
    }

    /// What it needs next.
    pub fn state(&self) -> State {
        self.state
    }

    /// How many events have been compared.
    pub fn events(&self) -> usize {
        self.events
    }

    /// The game so far.
    pub fn played(&self) -> &Record {
        &self.played
    }

    /// How the latest event differed, if it did.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The reference's screen and the emulator's, as of the latest event or of the typing since.
    pub fn views(&self) -> &[View; 2] {
        &self.views
    }

    /// Types a key on both sides, if they are [`State::Asking`].
    pub fn press(&mut self, key: Keystroke) {
        if self.state == State::Asking
            && self.draft.allows(key)
            && let Ok(finished) = self.draft.press(key)
        {
            self.emulator.press(key);
            if let Some(engine) = self.reference.engine() {
                engine.press(key);
            }
            if let Some(answer) = finished {
                self.is_legal &= self.umpire.allows(&answer);
                self.played.answers.push(answer);
                self.state = State::Running;
            }
        }
    }

    /// Runs for someone who is watching: for `time` on the emulator's clock, or to its next event.
    /// Says whether an event was compared. While an answer is typed, this is what shows it.
    pub fn run_for(&mut self, time: Duration) -> bool {
        if self.state == State::Asking {
            self.settle(time, [true; 2]);
        } else if self.state == State::Running
            && let Some(found) = self.emulator.run_for(time).transpose()
            && !(found.as_ref()).is_ok_and(|event| self.ignored.skips(event.kind))
        {
            // A pause may end before the television has a picture, so it stays as text.
            let waits = |kind| matches!(kind, Some(EventKind::Input | EventKind::Stop));
            let kinds = self.compare(found, None);
            self.settle(zx81::LOCKING_TIME, kinds.map(waits));
            return true;
        }
        false
    }

    /// Lets time pass on the sides that wait at an INPUT or a report, and takes their pictures.
    fn settle(&mut self, time: Duration, waits: [bool; 2]) {
        let engines = [self.reference.engine(), Some(&mut self.emulator)];
        for ((view, engine), waits) in self.views.iter_mut().zip(engines).zip(waits) {
            if let (Some(engine), true) = (engine, waits) {
                // Nothing can happen there but the typing.
                let _ = engine.run_for(time);
                *view = engine.view();
            }
        }
    }

    /// Compares the next event, or gives the next of the answers. Says whether there was either.
    pub(super) fn advance(&mut self, answers: &[Answer], is_legal_only: bool) -> bool {
        match (self.state, answers.get(self.played.answers.len())) {
            (State::Running, _) if self.compares_moves => {
                let (found, made) = self.emulator.next_event_and_move();
                self.compare(found, Some(made));
            }
            (State::Running, _) => {
                let found = self.ignored.next_event_of(&mut self.emulator);
                self.compare(found, None);
            }
            (State::Asking, Some(answer)) => {
                if is_legal_only && !self.umpire.clone().allows(answer) {
                    return false;
                }
                Keystroke::spell(answer).for_each(|key| self.press(key));
            }
            _ if self.reference.has_more() => {
                let cause = "the game was over, so the port's trace has an event too many";
                self.compare(Err(Fault::Machine(cause.into())), None);
            }
            _ => return false,
        }
        true
    }

    /// Passes over a difference in the screen, and over all later ones.
    pub(super) fn ignore_screen(&mut self) {
        self.ignored.screen = true;
        self.difference = None;
    }

    /// After a difference in play, gives each side the rest of the answers at its own pace. The
    /// difference is then the emulator's crash, if it has one.
    pub(super) fn play_apart(&mut self, answers: &[Answer], is_wanted: impl Fn() -> bool) {
        let Some(mut last) = self.difference.take() else {
            return;
        };
        let parted_at = self.played.answers.len();
        while let (Ok(Event { kind, .. }), true) = (&last.emulator, is_wanted()) {
            match (kind, answers.get(self.played.answers.len())) {
                (EventKind::Pause, _) => {}
                (EventKind::Input, Some(answer)) => {
                    self.emulator.answer(answer);
                    self.played.answers.push(answer.clone());
                }
                _ => break,
            }
            last.emulator = self.ignored.next_event_of(&mut self.emulator);
            self.events += 1;
        }
        let mut rest = self.played.answers[parted_at..].iter();
        while last.port.kind != EventKind::Stop && last.port_fault.is_none() {
            if last.port.kind == EventKind::Input {
                let Some(answer) = rest.next() else { break };
                self.reference.answer(answer);
            }
            (last.port, last.port_fault) = self.reference.next_event(self.ignored);
        }
        self.is_legal &= rules::legal_moves(&self.played).is_some();
        (last.event, last.moves) = (self.events, [None; 2]);
        self.difference = (last.effect() == Effect::Crash).then_some(last);
    }

    /// Sets the reference's next event beside the emulator's, and gives the kind of each. `made` is
    /// the emulator's move, if that is compared.
    fn compare(
        &mut self,
        found: Result<Event, Fault>,
        made: Option<Option<ComputerMove>>,
    ) -> [Option<EventKind>; 2] {
        let (expected, port_fault) = self.reference.next_event(self.ignored);
        if expected.kind == EventKind::Input {
            self.umpire.see(&expected);
        }
        let kinds = [
            port_fault.is_none().then_some(expected.kind),
            found.as_ref().ok().map(|event| event.kind),
        ];
        self.events += 1;
        self.state = match kinds {
            [Some(EventKind::Pause), Some(EventKind::Pause)] => State::Running,
            [Some(EventKind::Input), Some(EventKind::Input)] => State::Asking,
            _ => State::Over,
        };
        let screen = (found.as_ref())
            .map_or_else(|_| self.emulator.driver().screen(), |it| it.screen.clone());
        self.views = [expected.screen.clone(), screen].map(|it| View::Text(Box::new(it)));

        let moves = made.map_or([None; 2], |made| [self.reference.latest_move(), made]);
        // A snapshot's board stays on the screen for the questions "from" and "to", and then until
        // the next drawing.
        let mut ignored = self.ignored;
        let is_early = self.events < 3 || (self.events, expected.kind) == (3, EventKind::Pause);
        ignored.screen |= self.is_from_snapshot && self.played.board.is_some() && is_early;
        let is_same =
            found.as_ref() == Ok(&expected) && port_fault.is_none() && moves[0] == moves[1];
        let difference = (!is_same).then_some(Difference {
            event: self.events,
            port: expected,
            port_fault,
            emulator: found,
            moves,
            ignored,
        });
        self.difference = difference.filter(|it| it.effect() != Effect::None);
        kinds
    }
}
