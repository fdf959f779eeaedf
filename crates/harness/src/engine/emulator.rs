//! The listing, running on the emulator, as an [`Engine`].

use std::time::Duration;

use zx81::tape::{Image, Line, Lines};
use zx81::{CLOCK_HZ, Machine, Model, Rom};

use crate::basic::keyword;
use crate::driver::{Chord, Coverage, Driver, Signal, statement};
use crate::{Draft, Engine, Event, EventKind, Fault, Keystroke, Number, View, sysvar};

/// ZX81 seconds with no event before a program is given up. Draughts thinks for a minute at most,
/// and would take six times as long if a change left it in SLOW mode.
const RUNAWAY_SECONDS: u32 = 900;

/// A machine with a listing just about to run, from which any number of games can start.
#[derive(Clone, Debug)]
pub struct LoadedListing {
    driver: Driver,
}

impl LoadedListing {
    /// Boots a machine and loads a tokenised program.
    ///
    /// A program that saves itself starts as its tape would, at the line after its SAVE. Any other
    /// is started by RUN.
    ///
    /// # Errors
    ///
    /// If the program does not fit, or the ROM does not behave as a ZX81's.
    pub fn new(rom: &Rom, model: Model, program: &[u8]) -> Result<Self, Fault> {
        let saves = |line: &Line| statement::holds(line, &[keyword::SAVE]);
        let after_save = Lines::of(program).skip_while(|line| !saves(line)).nth(1);
        let image = Image::from_program(program, after_save.map(|line| line.number()));
        let image = image.map_err(|error| Fault::Machine(error.to_string()))?;
        let mut driver = Driver::boot(rom, model)?;
        driver.start(&image)?;
        Ok(Self { driver })
    }

    /// Makes the games that start from here record their [`EmulatorEngine::coverage`].
    #[must_use]
    pub fn with_coverage(mut self) -> Self {
        self.driver.track_coverage();
        self
    }

    /// A new game, in which SEED will be `seed` just after the first RAND.
    pub fn start(&self, seed: u16) -> EmulatorEngine {
        let mut driver = self.driver.clone();
        driver.set_seed_after_rand(seed);
        EmulatorEngine {
            busy_since: driver.machine().clock(),
            driver,
            draft: Draft::default(),
            stopped: false,
        }
    }
}

/// Runs a listing on the emulator.
#[derive(Clone, Debug)]
pub struct EmulatorEngine {
    driver: Driver,
    /// What the input line will hold once the queued keys have been typed.
    draft: Draft,
    /// The clock at the last event, or when the machine last waited for a key.
    busy_since: u64,
    stopped: bool,
}

impl EmulatorEngine {
    /// One game. For many, start them from one [`LoadedListing`].
    ///
    /// # Errors
    ///
    /// As [`LoadedListing::new`].
    pub fn new(rom: &Rom, model: Model, program: &[u8], seed: u16) -> Result<Self, Fault> {
        Ok(LoadedListing::new(rom, model, program)?.start(seed))
    }

    /// What this game has executed, if it began from [`LoadedListing::with_coverage`].
    pub fn coverage(&self) -> Option<&Coverage> {
        self.driver.coverage()
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        self.driver.machine()
    }

    fn advance(&mut self, t_states: u64) -> Result<Option<Event>, Fault> {
        let signal = self.driver.run(t_states);
        let now = self.machine().clock();
        if signal.is_some() || self.driver.is_idle() {
            self.busy_since = now;
        }
        self.busy_since = self.busy_since.max(self.driver.last_press());
        let (kind, report) = match signal {
            Some(Signal::Pause) => (EventKind::Pause, None),
            Some(Signal::Input) => (EventKind::Input, None),
            Some(Signal::Report(report)) => (EventKind::Stop, Some(report)),
            Some(Signal::Prompt) => {
                self.stop();
                return Err(Fault::Machine("the program reset the machine".into()));
            }
            None if now - self.busy_since < u64::from(RUNAWAY_SECONDS) * CLOCK_HZ => {
                return Ok(None);
            }
            None => {
                return Err(Fault::Runaway {
                    line: self.driver.line(),
                    seconds: RUNAWAY_SECONDS,
                });
            }
        };
        if report.is_some() {
            self.stop();
        }
        let board = self.driver.array('A');
        Ok(Some(Event {
            kind,
            line: report.map_or(self.driver.line(), |report| report.line),
            report: report.map(|report| report.code),
            seed: sysvar::word(self.machine(), sysvar::SEED),
            s: self.driver.number('S').map(Number),
            t: self.driver.number('T').map(Number),
            a: board.map(|cells| cells.into_iter().map(Number).collect()),
            screen: self.driver.screen(),
        }))
    }

    /// From here on a key would be a command, and would wipe the report.
    fn stop(&mut self) {
        self.stopped = true;
        self.driver.stop_typing();
    }
}

impl Engine for EmulatorEngine {
    fn next_event(&mut self) -> Result<Event, Fault> {
        self.driver.machine_mut().set_television(false);
        while !self.stopped && !self.driver.is_idle() {
            if let Some(event) = self.advance(CLOCK_HZ)? {
                return Ok(event);
            }
        }
        Err(Fault::Idle)
    }

    fn run_for(&mut self, time: Duration) -> Result<Option<Event>, Fault> {
        self.driver.machine_mut().set_television(true);
        let seconds = time.as_secs_f64().min(RUNAWAY_SECONDS.into());
        self.advance((seconds * CLOCK_HZ as f64) as u64)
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
        View::Video(self.machine().picture())
    }
}
