//! What a player types at an INPUT statement.

use std::fmt;
use std::str::FromStr;

use crate::charset;

/// The text between the quotes of an INPUT: upper case, and all of it on the ZX81's keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer(String);

/// Why a text cannot be an [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerError {
    /// The ZX81 has no such character.
    NoSuchCharacter(char),
    /// A quote would end the string, and the ZX81 would read the rest as an expression.
    Quote,
    /// There are more than [`Answer::MAX_LENGTH`] characters.
    TooLong,
}

impl Answer {
    /// The most characters in an answer. The program looks at two; from about 160 on, the ZX81's
    /// input line grows over the board, which the port does not model.
    pub const MAX_LENGTH: usize = 128;

    /// The text, without quotes.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Lines 7310 and 9330: only exactly `Y` agrees.
    pub(crate) fn is_yes(&self) -> bool {
        self.0 == "Y"
    }

    /// `YES`, ` Y` and the like, which the program takes for no.
    pub(crate) fn is_misread_yes(&self) -> bool {
        !self.is_yes() && self.0.trim_start().starts_with('Y')
    }
}

impl FromStr for Answer {
    type Err = AnswerError;

    fn from_str(text: &str) -> Result<Self, AnswerError> {
        for (count, character) in text.chars().enumerate() {
            match charset::code(character.to_ascii_uppercase()) {
                None => return Err(AnswerError::NoSuchCharacter(character)),
                Some(charset::QUOTE) => return Err(AnswerError::Quote),
                Some(_) if count == Self::MAX_LENGTH => return Err(AnswerError::TooLong),
                Some(_) => {}
            }
        }
        Ok(Self(text.to_ascii_uppercase()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Display for AnswerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchCharacter(character) => {
                write!(
                    f,
                    "the ZX81 has no character {character:?} (U+{:04X})",
                    u32::from(*character)
                )
            }
            Self::Quote => write!(f, "an answer cannot contain a quote"),
            Self::TooLong => write!(
                f,
                "an answer is limited to {} characters",
                Answer::MAX_LENGTH
            ),
        }
    }
}

impl std::error::Error for AnswerError {}
