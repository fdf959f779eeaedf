//! What is done to a program without the user.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use draughts_harness::Record;
use draughts_harness::driver::{Chord, Driver};
use draughts_port::Answer;

use crate::document::Document;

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
    pub fn read(file: &Document) -> Result<Self> {
        let (name, text) = (&file.name, file.text());
        let answers = Record::parse_answers(&text).with_context(|| name.clone())?;
        let is_set_up = |line: &str| {
            let header = line
                .split_once(':')
                .map(|(header, _)| header.trim().to_ascii_lowercase());
            matches!(header.as_deref(), Some("board" | "score"))
        };
        ensure!(
            !text.split(['\n', '\r']).any(is_set_up),
            "{name} sets a board or a score, which typing its answers cannot do; replay it instead"
        );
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
