//! Game records: the `.game` format, read and written.

mod listing;
mod position;

use std::fmt;
use std::str::FromStr;

use draughts_port::{Answer, Board, Edition, Game, Prompt, Score};
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while, take_while_m_n};
use nom::character::complete::char;
use nom::combinator::{eof, peek, verify};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

pub use self::listing::ChangedListing;

const HEADERS: [&str; 5] = ["edition", "seed", "listing", "board", "score"];

/// Everything that decides a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The listing that was played.
    pub edition: Edition,
    /// SEED, just after the program's RAND has read the frame counter.
    pub seed: u16,
    /// The program that was played in place of the edition's, if any.
    pub listing: Option<ChangedListing>,
    /// The 32 squares at the first question, if the game does not start from the usual board.
    pub board: Option<Board>,
    /// S and T at the first question, if the record gives them.
    pub score: Option<Score>,
    /// The answers to the program's INPUT statements, in order.
    pub answers: Vec<Answer>,
}

/// Where and why a text is not a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    /// The line of the text, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl Record {
    /// A game with no answers yet.
    pub fn new(edition: Edition, seed: u16) -> Self {
        Self {
            edition,
            seed,
            listing: None,
            board: None,
            score: None,
            answers: Vec::new(),
        }
    }

    /// The same headers, with no answers yet.
    #[must_use]
    pub fn without_answers(&self) -> Self {
        Self {
            listing: self.listing.clone(),
            board: self.board.clone(),
            score: self.score,
            ..Self::new(self.edition, self.seed)
        }
    }

    /// The port at the first question of this game. The answers are not given to it.
    pub fn new_game(&self) -> Game {
        let score = self.score.unwrap_or_default();
        Game::from_position(self.edition, self.seed, self.board.as_ref(), score)
    }

    /// Reads answers written as in a record, with or without its headers.
    ///
    /// # Errors
    ///
    /// At the first line that is malformed.
    pub fn parse_answers(text: &str) -> Result<Vec<Answer>, RecordError> {
        Ok(Reader::default().read(text)?.answers)
    }

    /// How an answer is written in a record, with the white space that separates it from the one
    /// before: each turn starts a line. Appended to a record's text, it extends the game.
    pub fn entry(prompt: Option<Prompt>, answer: &Answer) -> String {
        let gap = if matches!(prompt, Some(Prompt::To | Prompt::JumpAgain)) {
            ' '
        } else {
            '\n'
        };
        let text = answer.as_str();
        let looks_like_a_header = text.contains(':') || after_header(text).is_some();
        if text.is_empty() || text.contains(' ') || looks_like_a_header {
            format!("{gap}\"{answer}\"")
        } else {
            format!("{gap}{answer}")
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "edition: {}\nseed: {}", self.edition, self.seed)?;
        if let Some(listing) = &self.listing {
            writeln!(f, "listing: {listing}")?;
        }
        if let Some(board) = &self.board {
            writeln!(f, "board: {}", position::write_board(board))?;
        }
        if let Some(Score { computer, human }) = self.score {
            writeln!(f, "score: {computer}-{human}")?;
        }
        let mut game = self.new_game();
        for answer in &self.answers {
            f.write_str(&Self::entry(game.prompt(), answer))?;
            game.answer(answer);
        }
        writeln!(f)
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let reader = Reader {
            needs_seed: true,
            ..Reader::default()
        }
        .read(text)?;
        let seed = reader.seed.ok_or_else(|| RecordError {
            line: reader.line.max(1),
            cause: NO_SEED.into(),
        })?;
        Ok(Self {
            edition: reader.edition.unwrap_or_default(),
            seed,
            listing: reader.listing,
            board: reader.board,
            score: reader.score,
            answers: reader.answers,
        })
    }
}

const NO_SEED: &str = "a header such as `seed: 1234` must come before the answers";

#[derive(Default)]
struct Reader {
    needs_seed: bool,
    line: usize,
    edition: Option<Edition>,
    seed: Option<u16>,
    listing: Option<ChangedListing>,
    board: Option<Board>,
    score: Option<Score>,
    answers: Vec<Answer>,
}

impl Reader {
    fn read(mut self, text: &str) -> Result<Self, RecordError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for line in text.split_terminator(['\n', '\r']) {
            self.line += 1;
            self.read_line(line.trim()).map_err(|cause| RecordError {
                line: self.line,
                cause,
            })?;
        }
        Ok(self)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let Ok((rest, name)) = header_name(line) else {
            return match self.header_without_colon(line) {
                Some(name) => Err(format!(
                    "the header `{name}` needs a colon after it; if this is an answer, quote it"
                )),
                None => self.read_answers(line),
            };
        };
        let name = name.to_ascii_lowercase();
        match (HEADERS.contains(&name.as_str()), self.answers.is_empty()) {
            (true, true) if self.set(&name, without_comment(rest))? => {
                Err(format!("the header `{name}` is given twice"))
            }
            (true, true) => Ok(()),
            (true, false) => Err(format!("the header `{name}` must come before the answers")),
            (false, true) => Err(format!(
                "unknown header `{name}`; the headers are `{}`",
                HEADERS.join("`, `")
            )),
            (false, false) => self.read_answers(line),
        }
    }

    /// Takes the value of one of the headers, and says whether it had one already.
    fn set(&mut self, name: &str, value: &str) -> Result<bool, String> {
        Ok(match name {
            "edition" => (self.edition)
                .replace(value.parse().map_err(|error| format!("{error}"))?)
                .is_some(),
            "seed" => self.seed.replace(seed(value)?).is_some(),
            "listing" => self.listing.replace(value.parse()?).is_some(),
            "board" => self.board.replace(position::read_board(value)?).is_some(),
            _ => self.score.replace(position::read_score(value)?).is_some(),
        })
    }

    /// The header that a line was meant to be. A player can type any word, so a header's name
    /// is not enough: it needs a value too or, where headers belong, more than letters after it.
    fn header_without_colon(&self, line: &str) -> Option<&'static str> {
        let (name, rest) = after_header(without_comment(line))?;
        let value = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.');
        let is_one_word = rest.chars().all(char::is_alphabetic);
        let has_value = Self::default().set(name, value).is_ok();
        (has_value || (self.answers.is_empty() && !is_one_word)).then_some(name)
    }

    fn read_answers(&mut self, mut line: &str) -> Result<(), String> {
        while !line.is_empty() && !line.starts_with('#') {
            if self.needs_seed && self.seed.is_none() {
                let found: String = line.chars().take(20).collect();
                return Err(format!("{NO_SEED}; found {found:?}"));
            }
            let (rest, text) = answer(line).map_err(|_| misplaced_quote(line))?;
            self.answers
                .push(text.parse().map_err(|error| format!("{error}"))?);
            line = rest.trim_start();
        }
        Ok(())
    }
}

/// The header's name that a text begins with, and the rest of the text.
fn after_header(text: &str) -> Option<(&'static str, &str)> {
    HEADERS.into_iter().find_map(|name| {
        let (start, rest) = text.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some((name, rest))
    })
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// Three letters or more, because `H:` is an answer that the program takes for a square.
fn header_name(line: &str) -> IResult<&str, &str> {
    let name = take_while_m_n(3, 40, |character: char| {
        character.is_ascii_alphabetic() || "_-".contains(character)
    });
    terminated(name, (take_while(char::is_whitespace), char(':'))).parse(line)
}

fn answer(line: &str) -> IResult<&str, &str> {
    let quoted = delimited(
        char('"'),
        take_till(|character| character == '"'),
        char('"'),
    );
    let bare = take_till1(|character: char| character.is_whitespace() || character == '"');
    let space = verify(take_while(char::is_whitespace), |space: &str| {
        !space.is_empty()
    });
    terminated(alt((quoted, bare)), peek(alt((space, eof)))).parse(line)
}

fn misplaced_quote(line: &str) -> &'static str {
    if line.matches('"').count() == 1 {
        "a quote is left open"
    } else {
        "a quote is left open or stands inside an answer; answers are separated by white space"
    }
}

fn seed(value: &str) -> Result<u16, String> {
    value.parse().map_err(|_| {
        let shown = shortened(value);
        format!("the seed must be a whole number from 0 to 65535, not {shown:?}")
    })
}

/// As much of a header's value as an error quotes.
fn shortened(value: &str) -> String {
    value.chars().take(40).collect()
}
