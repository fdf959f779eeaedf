//! One game on two engines, compared at every event.

use std::time::Duration;

use draughts_port::Answer;

use super::difference::Ignored;
use super::reference::Reference;
use super::rules::Umpire;
use super::{ComputerMove, Difference, Field};
use crate::driver::EmulatorEngine;
use crate::{Draft, Engine, Event, EventKind, Fault, Keystroke, Record, View};

/// A game that is played on the port and on the emulator at once. It needs no thread or clock.
///
/// It comes from [`Referee::start`](super::Referee::start). A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Lockstep {
    reference: Reference,
    pub(super) emulator: EmulatorEngine,
    ignored: Ignored,
    /// Whether the port's explanation is held to the lines that the emulator executes.
    compares_moves: bool,
    umpire: Umpire,
    /// Whether every answer so far has kept the rules, on the reference's board.
    pub(super) is_legal: bool,
    /// Whether [`Self::play`] stops at an answer that breaks them.
    pub(super) plays_legal_only: bool,
    /// Whether it has done so.
    pub(super) was_cut_short: bool,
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
        reference: Reference,
        emulator: EmulatorEngine,
        ignored: Ignored,
        compares_moves: bool,
        played: Record,
    ) -> Self {
        Self {
            reference,
            emulator,
            ignored,
            compares_moves,
            umpire: Umpire::default(),
            is_legal: true,
            plays_legal_only: false,
            was_cut_short: false,
            is_from_snapshot: false,
            state: State::Running,
            draft: Draft::default(),
            played,
            events: 0,
            difference: None,
            views: [(); 2].map(|()| View::Text(Box::default())),
        }
    }

    /// Takes both sides to have had their first answer, the emulator in a snapshot.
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

    /// The port's screen and the emulator's, as of the latest event or of the typing since.
    pub fn views(&self) -> &[View; 2] {
        &self.views
    }

    /// Types a key on both sides, if they are [`State::Asking`].
    pub fn press(&mut self, key: Keystroke) {
        if self.state == State::Asking
            && self.draft.allows(key)
            && let Ok(finished) = self.draft.press(key)
        {
            self.reference.engine().press(key);
            self.emulator.press(key);
            if let Some(answer) = finished {
                self.is_legal &= self.umpire.allows(&answer);
                self.played.answers.push(answer);
                self.state = State::Running;
            }
        }
    }

    /// Types a whole answer, and Enter.
    pub fn answer(&mut self, answer: &Answer) {
        Keystroke::spell(answer).for_each(|key| self.press(key));
    }

    /// Runs both sides to their next event with nobody watching, and compares them. Says whether
    /// it did, which it does whenever they are [`State::Running`].
    pub fn next_event(&mut self) -> bool {
        if self.state != State::Running {
            return false;
        }
        let (found, made) = if self.compares_moves {
            let (found, made) = self.emulator.next_event_and_move();
            (found, Some(made))
        } else {
            (self.ignored.next_event_of(&mut self.emulator), None)
        };
        self.compare(found, made);
        true
    }

    /// Runs for someone who is watching: for `time` on the emulator's clock, or to its next event.
    /// Says whether an event was compared. While an answer is typed, this is what shows it.
    pub fn run_for(&mut self, time: Duration) -> bool {
        let settle = |engine: &mut dyn Engine, time| {
            // At an INPUT or a report nothing can happen but the typing.
            let _ = engine.run_for(time);
            engine.view()
        };
        if self.state == State::Asking {
            self.views = [self.reference.engine(), &mut self.emulator].map(|it| settle(it, time));
        } else if self.state == State::Running
            && let Some(found) = self.emulator.run_for(time).transpose()
            && !(found.as_ref()).is_ok_and(|event| self.ignored.skips(event.kind))
        {
            let kinds = self.compare(found, None);
            let engines = [self.reference.engine(), &mut self.emulator];
            for ((view, engine), kind) in self.views.iter_mut().zip(engines).zip(kinds) {
                // A pause may end before the television has a picture, so it stays as text.
                if matches!(kind, Some(EventKind::Input | EventKind::Stop)) {
                    *view = settle(engine, zx81::LOCKING_TIME);
                }
            }
            return true;
        }
        false
    }

    /// Plays the answers, up to the first difference. Gives up, and says so, once `is_wanted` fails.
    pub(super) fn play(&mut self, answers: &[Answer], is_wanted: impl Fn(&Self) -> bool) -> bool {
        while self.difference.is_none() {
            match (self.state, answers.get(self.played.answers.len())) {
                (State::Running, _) if !is_wanted(self) => return false,
                (State::Running, _) => drop(self.next_event()),
                (State::Asking, Some(answer)) if self.refuses(answer) => {
                    self.was_cut_short = true;
                    break;
                }
                (State::Asking, Some(answer)) => self.answer(answer),
                _ if self.reference.has_more(self.ignored) => {
                    let cause = "the game was over, so the port's trace has an event too many";
                    self.compare(Err(Fault::Machine(cause.into())), None);
                }
                _ => break,
            }
        }
        true
    }

    fn refuses(&self, answer: &Answer) -> bool {
        self.plays_legal_only && !self.umpire.clone().allows(answer)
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
            found.as_ref().ok().map(|it| it.kind),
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
        let mut ignored: Ignored = self.ignored.union(self.reference.left_out_of_latest());
        // That board stays for the questions "from" and "to", and the pause before the next drawing.
        let is_stale = matches!(
            (self.events, expected.kind),
            (1 | 2, _) | (3, EventKind::Pause)
        );
        if self.is_from_snapshot && is_stale {
            ignored = ignored.and(Field::Screen);
        }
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
        self.difference = difference.filter(|it| !it.fields().is_empty());
        kinds
    }
}
