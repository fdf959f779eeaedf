//! An answer while it is being typed.

use std::mem;

use draughts_port::{Answer, AnswerError};

/// A key that means something at an INPUT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keystroke {
    /// A character that an [`Answer`] may hold, in upper case.
    Character(char),
    /// The cursor goes back.
    Left,
    /// The cursor goes forwards.
    Right,
    /// The character before the cursor is deleted.
    Rubout,
    /// The answer is given.
    Enter,
}

impl Keystroke {
    /// The keys that give an answer: its characters, and Enter.
    pub fn spell(answer: &Answer) -> impl Iterator<Item = Self> {
        answer
            .as_str()
            .chars()
            .map(Self::Character)
            .chain([Self::Enter])
    }
}

/// The input line: the text between the quotes, and the cursor in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    text: Answer,
    cursor: usize,
}

impl Draft {
    /// What has been typed so far.
    pub fn text(&self) -> &Answer {
        &self.text
    }

    /// How many characters stand before the cursor.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Whether the key stays between the quotes.
    ///
    /// A ZX81 lets the cursor leave them, and then reads the line as an expression. A record could
    /// not hold that, so such keys must be kept from the emulator.
    pub fn allows(&self, key: Keystroke) -> bool {
        match key {
            Keystroke::Left | Keystroke::Rubout => self.cursor > 0,
            Keystroke::Right => self.cursor < self.text.as_str().chars().count(),
            Keystroke::Character(_) | Keystroke::Enter => true,
        }
    }

    /// Takes a key, and gives the finished answer if it was Enter.
    ///
    /// # Errors
    ///
    /// If the text would no longer be an [`Answer`]. It is then left as it was.
    pub fn press(&mut self, key: Keystroke) -> Result<Option<Answer>, AnswerError> {
        match key {
            _ if !self.allows(key) => {}
            Keystroke::Character(character) => self.splice(self.cursor, Some(character))?,
            Keystroke::Rubout => self.splice(self.cursor - 1, None)?,
            Keystroke::Left => self.cursor -= 1,
            Keystroke::Right => self.cursor += 1,
            Keystroke::Enter => return Ok(Some(mem::take(self).text)),
        }
        Ok(None)
    }

    /// Replaces what lies between `start` and the cursor.
    fn splice(&mut self, start: usize, insert: Option<char>) -> Result<(), AnswerError> {
        let old = self.text.as_str().chars();
        let new: String = old
            .clone()
            .take(start)
            .chain(insert)
            .chain(old.skip(self.cursor))
            .collect();
        self.text = new.parse()?;
        self.cursor = start + usize::from(insert.is_some());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Keystroke::{Character, Enter, Left, Right, Rubout};
    use super::*;

    #[test]
    fn editing_stays_between_the_quotes() {
        let mut draft = Draft::default();
        for key in [
            Rubout,
            Left,
            Character('£'),
            Character('3'),
            Right,
            Left,
            Rubout,
            Rubout,
            Character('f'),
        ] {
            assert_eq!(draft.press(key), Ok(None));
        }
        assert_eq!(draft.press(Character('"')), Err(AnswerError::Quote));
        assert_eq!(draft.press(Enter).unwrap().unwrap().as_str(), "F3");
        assert_eq!(draft, Draft::default());
    }
}
