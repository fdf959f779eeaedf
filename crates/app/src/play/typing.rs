//! The answer being typed, and the keys that wait for an engine to ask for them.
//!
//! Keys must wait for an INPUT, because on a ZX81 any key ends a PAUSE and a space is BREAK.

use std::collections::VecDeque;

use draughts_harness::{Draft, Keystroke};
use draughts_port::{Answer, AnswerError};

use crate::ui::{Input, Key};

#[derive(Clone, Default)]
pub(super) struct Typing {
    draft: Draft,
    backlog: VecDeque<Keystroke>,
    /// How many keys at the front of the backlog come from a record.
    recorded: usize,
}

impl Typing {
    /// Starts with some answers of a record in the backlog.
    pub(super) fn after(recorded: &[Answer]) -> Self {
        let backlog: VecDeque<_> = recorded.iter().flat_map(Keystroke::spell).collect();
        Self {
            draft: Draft::default(),
            recorded: backlog.len(),
            backlog,
        }
    }

    /// Takes a key of the PC's, and gives the answer if it finishes one.
    pub(super) fn edit(&mut self, input: Input) -> Result<Option<Answer>, AnswerError> {
        match input {
            Input::Character(typed) => {
                return self.press(Keystroke::Character(typed.to_ascii_uppercase()));
            }
            Input::Key(Key::Enter) => return self.press(Keystroke::Enter),
            Input::Key(Key::Backspace) => self.repeat(Keystroke::Rubout, 1),
            Input::Key(Key::Delete) if self.draft.allows(Keystroke::Right) => {
                self.repeat(Keystroke::Right, 1);
                self.repeat(Keystroke::Rubout, 1);
            }
            Input::Key(Key::Left) => self.repeat(Keystroke::Left, 1),
            Input::Key(Key::Right) => self.repeat(Keystroke::Right, 1),
            Input::Key(Key::Home) => self.repeat(Keystroke::Left, Answer::MAX_LENGTH),
            Input::Key(Key::End) => self.repeat(Keystroke::Right, Answer::MAX_LENGTH),
            _ => {}
        }
        Ok(None)
    }

    fn press(&mut self, key: Keystroke) -> Result<Option<Answer>, AnswerError> {
        let finished = self.draft.press(key)?;
        self.backlog.push_back(key);
        Ok(finished)
    }

    /// Presses Left, Right or Rubout so many times, or until it has no effect.
    fn repeat(&mut self, key: Keystroke, times: usize) {
        for _ in 0..times {
            if !self.draft.allows(key) || self.press(key).is_err() {
                break;
            }
        }
    }

    /// Rubs out anything half typed.
    pub(super) fn rub_out(&mut self) {
        self.repeat(Keystroke::Right, Answer::MAX_LENGTH);
        self.repeat(Keystroke::Rubout, Answer::MAX_LENGTH);
    }

    /// Types a whole answer, in place of anything half typed.
    pub(super) fn give(&mut self, answer: &Answer) {
        self.rub_out();
        self.backlog.extend(Keystroke::spell(answer));
    }

    pub(super) fn text(&self) -> &Answer {
        self.draft.text()
    }

    pub(super) fn next_key(&mut self) -> Option<Keystroke> {
        self.recorded = self.recorded.saturating_sub(1);
        self.backlog.pop_front()
    }

    pub(super) fn is_ahead(&self) -> bool {
        self.backlog.contains(&Keystroke::Enter)
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.recorded > 0
    }
}
