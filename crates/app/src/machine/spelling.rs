//! Notices a keyword that is typed letter by letter, which on a ZX81 gives `PRINT RINT`.

use crate::notice::{Notice, Remedy};
use crate::ui::keyboard::key_for_keyword;
use crate::ui::{Input, Key};

/// More than a line number, some spaces and the longest keyword.
const LONGEST: usize = 20;

#[derive(Default)]
pub(super) struct Spelling {
    /// The start of the line being typed.
    line: String,
    /// The keyword that was spelled out in this line or the last, and its key.
    spelled: Option<(String, &'static str)>,
    is_in_this_line: bool,
}

impl Spelling {
    pub(super) fn follow(&mut self, input: Input, is_at_editor: bool) {
        match input {
            Input::Character(typed) if is_at_editor && self.line.len() < LONGEST => {
                self.line.push(typed.to_ascii_uppercase());
                let word = self
                    .line
                    .trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
                // I and then F is also how INPUT F is typed.
                if let Some(key) = key_for_keyword(word).filter(|_| word != "IF") {
                    (self.spelled, self.is_in_this_line) = (Some((word.into(), key)), true);
                }
            }
            Input::Key(Key::Backspace) => drop(self.line.pop()),
            Input::Key(Key::Enter) => {
                self.line.clear();
                self.spelled
                    .take_if(|_| !std::mem::take(&mut self.is_in_this_line));
            }
            _ => {}
        }
    }

    pub(super) fn notice(&self) -> Option<Notice> {
        let (word, key) = self.spelled.as_ref()?;
        let text = format!("a ZX81's keywords are not spelled out: for {word}, press only {key}");
        Some(Notice::note(text).with(Remedy::GiveListing))
    }
}
