//! The listing, running on the emulator, as an [`Engine`].

use std::mem;
use std::time::Duration;

use zx81::{CLOCK_HZ, Machine};

use super::key_wait::KeyWait;
use super::starting_position::StartingPosition;
use crate::driver::{Chord, Coverage, Driver, Report, Signal};
use crate::{Draft, Engine, Event, EventKind, Fault, Keystroke, Number, View, sysvar, trace};

/// ZX81 seconds with no event before a program is given up. Draughts thinks for a minute at most,
/// and would take six times as long if a change left it in SLOW mode.
const RUNAWAY_SECONDS: u32 = 900;
/// PAUSEs on end before a program that nobody watches is given up. Draughts makes 14 at most.
const MOST_PAUSES: u32 = 1000;
/// ZX81 seconds that such PAUSEs may fill.
const LONGEST_TURN: u64 = 1800;

/// Runs a listing on the emulator.
#[derive(Clone, Debug)]
pub struct EmulatorEngine {
    driver: Driver,
    /// What the input line will hold once the queued keys have been typed.
    draft: Draft,
    /// The clock at the last event, or when the machine last waited for a key.
    busy_since: u64,
    /// ZX81 seconds that the program may take from one event to the next.
    patience: u32,
    /// How many there have been since the last INPUT.
    pauses: u32,
    /// The clock at the first of those.
    first_pause: u64,
    /// Whether the machine already waits at an INPUT that has yet to be given as an event.
    holds_input: bool,
    stopped: bool,
    /// What is yet to be written into the program's variables, at its first INPUT.
    position: StartingPosition,
    key_wait: KeyWait,
}

/// Where [`EmulatorEngine::run_to_line`] stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// This BASIC line is about to run.
    Line(u16),
    /// An event came first.
    Event(Box<Event>),
}

impl EmulatorEngine {
    /// A game on a machine that is about to run the listing, or to load it.
    pub(crate) fn from_driver(mut driver: Driver, seed: u16) -> Self {
        driver.supply_seed(seed);
        Self {
            busy_since: driver.machine().clock(),
            key_wait: KeyWait::new(&driver),
            driver,
            draft: Draft::default(),
            patience: RUNAWAY_SECONDS,
            pauses: 0,
            first_pause: 0,
            holds_input: false,
            stopped: false,
            position: StartingPosition::default(),
        }
    }

    pub(super) fn start_from(&mut self, position: StartingPosition) {
        self.position = position;
    }

    /// Takes the first move, and runs to the question that follows. `None` unless a game with any
    /// seed can go on from there, which it can if SEED is still as RAND left it.
    pub(super) fn at_first_move(mut self, seed: u16) -> Option<Self> {
        let event: Event = trace(&mut self, &["Y".parse().ok()?]).last()?.ok()?;
        self.holds_input = true;
        (event.kind == EventKind::Input && event.seed == seed).then_some(self)
    }

    pub(super) fn set_seed(&mut self, seed: u16) {
        sysvar::set_word(self.driver.machine_mut(), sysvar::SEED, seed);
    }

    /// Records from now on which lines run, and which way their IFs go.
    pub fn track_coverage(&mut self) {
        self.driver.track_coverage();
    }

    /// What has run since [`Self::track_coverage`].
    pub fn coverage(&self) -> Option<&Coverage> {
        self.driver.coverage()
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        self.driver.machine()
    }

    /// The driver, which can tell the running line and the variables.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    pub(crate) fn driver_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }

    /// Gives the program up sooner than usual.
    pub(crate) fn limit_patience(&mut self, seconds: u64) {
        self.patience = seconds.min(self.patience.into()) as u32;
    }

    /// As [`Engine::run_for`], but it also stops where the next line of the program begins.
    ///
    /// # Errors
    ///
    /// If the program has run for too long without an event.
    pub fn run_to_line(&mut self, time: Duration) -> Result<Option<Progress>, Fault> {
        self.driver.machine_mut().set_television(true);
        let signal = self.driver.run_to_line(t_states(time));
        Ok(match (signal, self.take_in(signal)?) {
            (Some(Signal::Line(line)), _) => Some(Progress::Line(line)),
            (_, event) => event.map(|event| Progress::Event(Box::new(event))),
        })
    }

    /// As [`Engine::next_event`]. `observer` sees each write to a watched address.
    pub(crate) fn next_event_observed(
        &mut self,
        mut observer: impl FnMut(&mut Machine, u16),
    ) -> Result<Event, Fault> {
        self.driver.machine_mut().set_television(false);
        if self.pauses >= MOST_PAUSES {
            let cause = format!("the program paused {MOST_PAUSES} times with no INPUT or report");
            return Err(Fault::Machine(cause));
        }
        if self.pauses > 0 && self.machine().clock() - self.first_pause > LONGEST_TURN * CLOCK_HZ {
            return Err(Fault::Machine(format!(
                "the program went on pausing for {LONGEST_TURN} ZX81 seconds with no INPUT or report"
            )));
        }
        if mem::take(&mut self.holds_input) {
            return self.take_in(Some(Signal::Input))?.ok_or(Fault::Idle);
        }
        while !self.stopped && !self.driver.is_idle() {
            let signal = self.key_wait.run(&mut self.driver, CLOCK_HZ, &mut observer);
            if let Some(event) = self.take_in(signal)? {
                return Ok(event);
            }
        }
        Err(Fault::Idle)
    }

    /// The event, if any, with which a run of the driver ended.
    fn take_in(&mut self, signal: Option<Signal>) -> Result<Option<Event>, Fault> {
        let signal = signal.filter(|signal| !matches!(signal, Signal::Line(_)));
        let now = self.machine().clock();
        if signal.is_some() || self.driver.is_idle() {
            self.busy_since = now;
        }
        self.busy_since = self.busy_since.max(self.driver.last_press());
        match signal {
            Some(Signal::Pause) => {
                if self.pauses == 0 {
                    self.first_pause = now;
                }
                self.pauses = self.pauses.saturating_add(1);
                Ok(Some(self.state_as(EventKind::Pause, None)))
            }
            Some(Signal::Input) => {
                self.pauses = 0;
                mem::take(&mut self.position).write(self.driver.machine_mut());
                Ok(Some(self.state_as(EventKind::Input, None)))
            }
            Some(Signal::Report(report)) => {
                self.stop();
                Ok(Some(self.state_as(EventKind::Stop, Some(report))))
            }
            Some(Signal::Prompt) => {
                self.stop();
                Err(Fault::Machine("the program reset the machine".into()))
            }
            _ if now - self.busy_since < u64::from(self.patience) * CLOCK_HZ => Ok(None),
            _ => Err(Fault::Runaway {
                line: self.driver.line(),
                seconds: self.patience,
            }),
        }
    }

    /// The machine as it stands, told as an event.
    pub(crate) fn state_as(&self, kind: EventKind, report: Option<Report>) -> Event {
        let board = self.driver.array('A');
        Event {
            kind,
            line: report.map_or(self.driver.line(), |report| report.line),
            report: report.map(|report| report.code),
            seed: sysvar::word(self.machine(), sysvar::SEED),
            s: self.driver.number('S').map(Number),
            t: self.driver.number('T').map(Number),
            a: board.map(|cells| cells.into_iter().map(Number).collect()),
            screen: self.driver.screen(),
        }
    }

    /// From here on a key would be a command, and would wipe the report.
    fn stop(&mut self) {
        self.stopped = true;
        self.driver.stop_typing();
    }
}

fn t_states(time: Duration) -> u64 {
    (time.as_secs_f64().min(RUNAWAY_SECONDS.into()) * CLOCK_HZ as f64) as u64
}

impl Engine for EmulatorEngine {
    fn next_event(&mut self) -> Result<Event, Fault> {
        self.next_event_observed(|_, _| {})
    }

    fn run_for(&mut self, time: Duration) -> Result<Option<Event>, Fault> {
        self.driver.machine_mut().set_television(true);
        let signal = (self.key_wait).run(&mut self.driver, t_states(time), |_, _| {});
        self.take_in(signal)
    }

    fn press(&mut self, key: Keystroke) {
        if self.stopped || !self.draft.allows(key) || self.draft.press(key).is_err() {
            return;
        }
        self.driver.type_keys(match key {
            Keystroke::Character(character) => Chord::typing(character),
            Keystroke::Left => Some(Chord::LEFT),
            Keystroke::Right => Some(Chord::RIGHT),
            Keystroke::Rubout => Some(Chord::RUBOUT),
            Keystroke::Enter => Some(Chord::NEWLINE),
        });
    }

    fn view(&self) -> View {
        View::Video(self.machine().tube())
    }
}
