//! A program on the machine, with its answers and its time limit.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_harness::Record;
use draughts_harness::driver::{Chord, Driver, Signal};
use draughts_port::Answer;
use zx81::CLOCK_HZ;
use zx81::tape::Image;

use crate::host::Host;
use crate::play::RECORD_LIMIT;
use crate::text;

pub(super) const NEEDS_ORIGINAL: &str = "this program needs the original ROM";

/// The machine, and what it has been given to run.
#[derive(Clone)]
pub struct Session {
    host: Rc<dyn Host>,
    /// The file that it came from, if any.
    pub(super) name: Option<String>,
    /// The machine.
    pub driver: Driver,
    /// Whether an answer was typed for the latest INPUT.
    pub was_answered: bool,
    answers: VecDeque<Answer>,
    /// The machine's clock when time is up.
    deadline: u64,
}

/// What is done to a program without the user.
#[derive(Default)]
pub struct Script {
    answers: Vec<Answer>,
    seed: Option<u16>,
    /// How long it may run, on the ZX81's clock.
    pub seconds: Option<f64>,
}

impl Script {
    /// The answers in a file, and the seed if it is a whole game record.
    pub fn read(host: &dyn Host, path: &Path) -> Result<Self> {
        let text = text::read(host, path, RECORD_LIMIT)?;
        Ok(Self {
            answers: Record::parse_answers(&text).with_context(|| path.display().to_string())?,
            seed: text.parse().ok().map(|record: Record| record.seed),
            seconds: None,
        })
    }
}

impl Session {
    /// A machine at its K cursor.
    pub fn empty(host: &Rc<dyn Host>) -> Result<Self> {
        let computer = host.computer()?;
        let driver = Driver::boot(&computer.firmware.rom, computer.model)
            .with_context(|| format!("cannot start {}", computer.firmware.origin()))?;
        Ok(Self {
            host: Rc::clone(host),
            name: None,
            driver,
            was_answered: false,
            answers: VecDeque::new(),
            deadline: u64::MAX,
        })
    }

    /// A machine that is about to run the program from a file.
    pub fn start(host: &Rc<dyn Host>, path: &Path, image: &Image, script: Script) -> Result<Self> {
        let mut session = Self::empty(host)?;
        let firmware = host.computer()?.firmware;
        (session.driver.start(image))
            .with_context(|| format!("cannot run {} on the {firmware}", path.display()))?;
        if let Some(seed) = script.seed {
            session.driver.set_seed_after_rand(seed);
        }
        let allowed = script
            .seconds
            .map_or(u64::MAX, |it| (it * CLOCK_HZ as f64) as u64);
        Ok(Self {
            name: path.file_name().map(|name| name.display().to_string()),
            deadline: session.driver.machine().clock().saturating_add(allowed),
            answers: script.answers.into(),
            ..session
        })
    }

    /// T-states until time is up.
    pub fn time_left(&self) -> u64 {
        self.deadline.saturating_sub(self.driver.machine().clock())
    }

    /// Runs for `t_states`, or until the next signal or the time limit.
    pub fn run(&mut self, t_states: u64) {
        if let Some(signal) = self.driver.run(t_states.min(self.time_left())) {
            self.notice(signal);
        }
    }

    /// As [`Self::run`], but stops as a BASIC line begins, and says whether one did.
    pub(super) fn run_to_line(&mut self, t_states: u64) -> bool {
        let signal = self.driver.run_to_line(t_states.min(self.time_left()));
        matches!(signal.inspect(|&it| self.notice(it)), Some(Signal::Line(_)))
    }

    fn notice(&mut self, signal: Signal) {
        match signal {
            Signal::Input => {
                self.was_answered = !self.answers.is_empty();
                if let Some(answer) = self.answers.pop_front() {
                    let typed = answer.as_str().chars().filter_map(Chord::typing);
                    self.driver.type_keys(typed.chain([Chord::NEWLINE]));
                }
            }
            Signal::Report(report) if report.needs_original_rom() => self.host.note(&format!(
                "{NEEDS_ORIGINAL}: line {} uses LOAD or calls one of its routines; see `draughts rom`",
                report.line
            )),
            _ => {}
        }
    }

    /// How many of the script's answers have not been asked for.
    pub fn answers_left(&self) -> usize {
        self.answers.len()
    }
}
