//! What is done to a program without the user.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result};
use draughts_harness::Record;
use draughts_harness::driver::{Chord, Driver};
use draughts_port::Answer;

use crate::host::Host;
use crate::play::RECORD_LIMIT;
use crate::text;

/// The answers to type, the seed to set and the time to allow.
#[derive(Clone, Default)]
pub struct Script {
    answers: VecDeque<Answer>,
    pub(super) seed: Option<u16>,
    /// How long the program may run, on the ZX81's clock.
    pub seconds: Option<f64>,
    was_answered: bool,
}

impl Script {
    /// The answers in a file, and the seed if it is a whole game record.
    pub fn read(host: &dyn Host, path: &Path) -> Result<Self> {
        let text = text::read(host, path, RECORD_LIMIT)?;
        let answers = Record::parse_answers(&text).with_context(|| path.display().to_string())?;
        Ok(Self {
            answers: answers.into(),
            seed: text.parse().ok().map(|record: Record| record.seed),
            ..Self::default()
        })
    }

    /// Whether an answer was typed for the latest INPUT.
    pub fn was_answered(&self) -> bool {
        self.was_answered
    }

    /// How many answers have not been asked for.
    pub fn answers_left(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn answer(&mut self, driver: &mut Driver) {
        self.was_answered = !self.answers.is_empty();
        if let Some(answer) = self.answers.pop_front() {
            let typed = answer.as_str().chars().filter_map(Chord::typing);
            driver.type_keys(typed.chain([Chord::NEWLINE]));
        }
    }
}
