//! A program on the machine, with its answers and its time limit.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result};
use draughts_harness::Record;
use draughts_harness::driver::{Chord, Driver, Signal};
use draughts_port::Answer;
use zx81::CLOCK_HZ;

use super::Args;
use crate::commands::tokenise;
use crate::{console, files, records};

/// So that a script never hangs on a program that does not end.
const HEADLESS_SECONDS: f64 = 3600.0;

pub(super) const NEEDS_ORIGINAL: &str = "this program needs the original ROM";

#[derive(Clone)]
pub(super) struct Session {
    pub(super) driver: Driver,
    /// Whether an answer was typed for the latest INPUT.
    pub(super) was_answered: bool,
    answers: VecDeque<Answer>,
    /// The machine's clock when time is up.
    deadline: u64,
}

impl Session {
    pub(super) fn start(args: &Args) -> Result<Self> {
        let image = tokenise::load_image(&args.file, args.dialect)?;
        let script = args.answers.as_deref().map(read_answers).transpose()?;
        let (answers, seed) = script.unwrap_or_default();
        let firmware = args.machine.firmware()?;
        let cannot_run = || format!("cannot run {} on the {firmware}", args.file.display());
        let mut driver =
            Driver::boot(&firmware.rom, args.machine.model()).with_context(cannot_run)?;
        driver.start(&image).with_context(cannot_run)?;
        if let Some(seed) = seed {
            driver.set_seed_after_rand(seed);
        }
        let seconds = args
            .max_seconds
            .or(args.headless.then_some(HEADLESS_SECONDS));
        let allowed = seconds.map_or(u64::MAX, |it| (it * CLOCK_HZ as f64) as u64);
        Ok(Self {
            deadline: driver.machine().clock().saturating_add(allowed),
            driver,
            was_answered: false,
            answers: answers.into(),
        })
    }

    /// T-states until time is up.
    pub(super) fn time_left(&self) -> u64 {
        self.deadline.saturating_sub(self.driver.machine().clock())
    }

    /// Runs for `t_states`, or until the next signal or the time limit.
    pub(super) fn run(&mut self, t_states: u64) {
        let Some(signal) = self.driver.run(t_states.min(self.time_left())) else {
            return;
        };
        match signal {
            Signal::Input => {
                self.was_answered = !self.answers.is_empty();
                if let Some(answer) = self.answers.pop_front() {
                    let typed = answer.as_str().chars().filter_map(Chord::typing);
                    self.driver.type_keys(typed.chain([Chord::NEWLINE]));
                }
            }
            Signal::Report(report) if report.needs_original_rom() => console::note(format_args!(
                "{NEEDS_ORIGINAL}: line {} uses LOAD or calls one of its routines; see `draughts rom`",
                report.line
            )),
            _ => {}
        }
    }

    pub(super) fn answers_left(&self) -> usize {
        self.answers.len()
    }
}

/// The answers in a file, and the seed if it is a whole game record.
fn read_answers(path: &Path) -> Result<(Vec<Answer>, Option<u16>)> {
    let text = files::read_text(path, records::LIMIT)?;
    let answers = Record::parse_answers(&text).with_context(|| path.display().to_string())?;
    Ok((answers, text.parse().ok().map(|record: Record| record.seed)))
}
