//! Portable Draughts Notation: PDN 3.0, and the looser forms found in real collections.
//!
//! ```
//! use draughts_checkers::pdn;
//!
//! let text = "[Event \"Club night\"] 1. 11-15 {Old Faithful} 22-18 (23-19) 2. 15x22! *";
//! let record = pdn::read(text).next().unwrap()?;
//! assert_eq!(record.tag("Event"), Some("Club night"));
//! assert_eq!(record.game().moves().len(), 3);
//! # Ok::<(), pdn::Error>(())
//! ```

mod draft;
mod reader;
mod replay;
mod token;
mod writer;

use std::fmt;

pub use self::writer::write;
use crate::game::{Game, Outcome};

/// The records of a file, in order. A bad record is an error in its place, and the rest still come.
pub fn read(text: &str) -> impl Iterator<Item = Result<Record<'_>, Error>> {
    reader::Reader::new(text)
}

/// Whether some text is meant as PDN, legal or not: one of its lines begins as a record does.
pub fn is_pdn(text: &str) -> bool {
    text.split(['\n', '\r']).any(token::opens_a_record)
}

/// One game or problem, with its main line replayed. Variations are passed over.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    text: &'a str,
    tags: Vec<(&'a str, String)>,
    game: Game,
    plies: usize,
    score: Score,
    /// Each with the number of plies before it.
    comments: Vec<(usize, &'a str)>,
    notes: Vec<Error>,
}

impl<'a> Record<'a> {
    /// The record as the file has it.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self
            .tags
            .iter()
            .find(|(it, _)| it.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The main line, from the last position that the record sets up.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The length of the main line, counting any moves before a position set up in the middle.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// Whether the game is over, on the board or because the record gives a result.
    pub fn is_finished(&self) -> bool {
        self.score != Score::Open || self.game.outcome().is_some()
    }

    /// The result that the record gives, which need not have come about on the board.
    pub fn result(&self) -> Option<Outcome> {
        match self.score {
            Score::Decided(outcome) => Some(outcome),
            Score::Open | Score::BothLose => None,
        }
    }

    /// The main line's comments, in order, each with the number of the game's plies that precede it.
    pub fn comments(&self) -> &[(usize, &'a str)] {
        &self.comments
    }

    /// Where the record, though legal, may not have been read as its writer meant.
    pub fn notes(&self) -> &[Error] {
        &self.notes
    }
}

/// What a record says of its result.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
enum Score {
    #[default]
    Open,
    Decided(Outcome),
    BothLose,
}

/// What is wrong with a record. It displays as `line 7, move 3 (10-14): 14 is occupied`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Error {
    line: usize,
    /// The move's number and its text.
    at_move: Option<(usize, String)>,
    cause: String,
}

impl Error {
    fn new(line: usize, cause: impl ToString) -> Self {
        Self {
            line,
            at_move: None,
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some((number, text)) = &self.at_move {
            write!(f, ", move {number} ({text})")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Error {}
