//! A record that is being read: takes its tokens, and feeds its main line to the replay.

use super::replay::Replay;
use super::token::{self, Token};
use super::{Error, Record, Score};
use crate::square::Side;

/// More than any record has, and few enough to search.
const MOST_TAGS: usize = 1000;

#[derive(Default)]
pub(super) struct Draft<'a> {
    /// Whether there has been a tag, a move or a setup.
    pub(super) is_record: bool,
    tags: Vec<(&'a str, String)>,
    replay: Replay<'a>,
    past_tags: bool,
    /// The main line's moves since the last setup, legal or not.
    moves_written: usize,
    last_move_starred: bool,
    /// The line of a `GameType` that has White start, unless a position has been set up.
    white_starts: Option<usize>,
    /// How `GameType` says that squares are named, if that is not a way that we read.
    foreign_notation: Option<String>,
    score: Score,
    comments: Vec<(usize, &'a str)>,
    notes: Vec<Error>,
    /// How deep in variations the reader is, and the line on which the outermost opened.
    variations: (usize, usize),
    /// The first thing wrong. The rest of the record is only passed over.
    error: Option<Error>,
}

impl<'a> Draft<'a> {
    /// Whether this token is the next record's, as when a record lacks its closing result.
    pub(super) fn ends_before(&self, token: Token, rest: &str, after_empty_line: bool) -> bool {
        match token {
            Token::Tag(..) if self.past_tags || !self.is_record => true,
            Token::Tag(name, _) if name.eq_ignore_ascii_case("FEN") => self.has_tag(name),
            // One header may name its event twice. It takes more than that to show a second header.
            Token::Tag(name, _) if name.eq_ignore_ascii_case("Event") && self.has_tag(name) => {
                let following = token::next(rest.trim_start_matches(token::is_blank));
                after_empty_line
                    || self.has_tag("FEN")
                    || matches!(following, Some((_, Token::Tag(next, _))) if self.has_tag(next))
            }
            Token::FirstNumber => {
                self.variations.0 == 0 && (self.moves_written > 1 || self.last_move_starred)
            }
            _ => false,
        }
    }

    fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|it| it.0.eq_ignore_ascii_case(name))
    }

    /// Says whether the token ends the record.
    pub(super) fn take(&mut self, token: Token<'a>, line: usize) -> bool {
        let in_main_line = self.variations.0 == 0;
        let is_move = matches!(token, Token::Move(_) | Token::StarredMove(_));
        let is_play = is_move || matches!(token, Token::Setup(_));
        self.is_record |= is_play || matches!(token, Token::Tag(..) | Token::BrokenTag);
        self.past_tags |= is_play || token == Token::UnclosedComment;
        if is_play && in_main_line {
            self.moves_written = if is_move { self.moves_written + 1 } else { 0 };
            self.last_move_starred = matches!(token, Token::StarredMove(_));
        }
        let fault = |cause: &str| Err(Error::new(line, cause));
        let result = match token {
            Token::End(score) if in_main_line => {
                if self.score == Score::Open {
                    self.score = score;
                }
                return true;
            }
            Token::OpenVariation if in_main_line => {
                self.variations = (1, line);
                Ok(())
            }
            Token::OpenVariation => {
                self.variations.0 += 1;
                Ok(())
            }
            Token::CloseVariation if in_main_line => fault("this ) closes no variation"),
            Token::CloseVariation => {
                self.variations.0 -= 1;
                Ok(())
            }
            Token::Tag(name, value) => self.tag(name, value, line),
            Token::UnclosedComment => fault("this comment has no closing }"),
            _ if !in_main_line || self.error.is_some() => Ok(()),
            Token::BrokenTag => fault("a tag is written [Name \"value\"]"),
            Token::Move(text) | Token::StarredMove(text) => self.replay.play(text, line),
            Token::Setup(fen) => self.set_up(fen, line),
            Token::Comment(text) | Token::LineComment(text) => {
                if token == Token::LineComment(text) && token::opens_with_move(text) {
                    self.note(line, "the moves after ; were taken for a comment");
                }
                self.comments
                    .push((self.replay.plies_in_game(), text.trim()));
                Ok(())
            }
            Token::Stray(text) => Err(self.replay.error(text, line, "this is not a move")),
            Token::Remark | Token::FirstNumber | Token::End(_) => Ok(()),
        };
        self.error = self.error.take().or(result.err());
        false
    }

    /// Notes each kind of doubt once, where it first arises.
    fn note(&mut self, line: usize, cause: &str) {
        if self.notes.iter().all(|it| it.cause != cause) {
            self.notes.push(Error::new(line, cause));
        }
    }

    fn set_up(&mut self, fen: &str, line: usize) -> Result<(), Error> {
        if self.replay.plies_in_game() > 0 {
            self.comments.clear();
        }
        self.white_starts = None;
        self.replay.set_up(fen, line)
    }

    fn tag(&mut self, name: &'a str, value: &str, line: usize) -> Result<(), Error> {
        if self.tags.len() == MOST_TAGS {
            return Err(Error::new(
                line,
                format_args!("a record may have {MOST_TAGS} tags at most"),
            ));
        }
        let unescaped: Vec<_> = value
            .split("\\\\")
            .map(|part| part.replace("\\\"", "\""))
            .collect();
        self.tags.push((name, unescaped.join("\\")));
        let value = value.trim();
        match name.to_ascii_lowercase().as_str() {
            "fen" if !value.is_empty() => self.set_up(value, line)?,
            "gametype" => self.game_type(value, line)?,
            "result" => {
                if let Some((_, Token::End(score))) = token::next(value) {
                    self.score = score;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn game_type(&mut self, value: &str, line: usize) -> Result<(), Error> {
        let mut fields = value.split(',').map(str::trim);
        if !matches!(fields.next(), Some("21" | "" | "?")) {
            let cause = format!("GameType {value:?} is another game; American checkers is 21");
            return Err(Error::new(line, cause));
        }
        let is_white_first = matches!(fields.next(), Some("W" | "w"));
        // The digit says in which corner the first square lies, as the side that starts sees it.
        let letters = if is_white_first { "A0" } else { "A3" };
        let notation = fields.nth(2).map(str::to_ascii_uppercase);
        self.foreign_notation = notation.filter(|name| !["", "N1", letters].contains(&&name[..]));
        if is_white_first && !self.replay.is_set_up() {
            self.white_starts = Some(line);
            self.replay.let_white_start();
        }
        Ok(())
    }

    pub(super) fn finish(mut self, text: &'a str) -> Result<Record<'a>, Error> {
        if let Some(mut error) = self.error {
            if let (Some(notation), Some(_)) = (self.foreign_notation, &error.at_move) {
                error.cause = format!(
                    "GameType gives the notation {notation:?}, which is not read: squares must be \
                     numbered 1 to 32 from Black's side, or lettered with a1 on White's. \
                     Read that way, {}",
                    error.cause
                );
            }
            return Err(error);
        }
        if let (1.., line) = self.variations {
            return Err(Error::new(line, "this variation has no closing )"));
        }
        let game = self.replay.game()?;
        if let Some(line) = self.white_starts
            && game.positions()[0].turn() == Side::Black
        {
            self.note(
                line,
                "White starts from squares 1 to 12, so is shown as Black",
            );
        }
        Ok(Record {
            text,
            game,
            plies: self.replay.plies(),
            tags: self.tags,
            score: self.score,
            comments: self.comments,
            notes: self.notes,
        })
    }
}
