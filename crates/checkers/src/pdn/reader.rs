//! Finds where each record starts and ends, and feeds its main line to the replay.

use super::replay::Replay;
use super::token::{self, Token};
use super::{Error, Record};

/// More than any record has, and few enough to search.
const MOST_TAGS: usize = 1000;

pub(super) struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
        }
    }

    fn advance_to(&mut self, rest: &'a str) {
        let passed = &self.rest[..self.rest.len() - rest.len()];
        let ends = passed.match_indices(['\r', '\n']);
        self.line += ends
            .filter(|&(at, _)| !self.rest[at..].starts_with("\r\n"))
            .count();
        self.rest = rest;
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut start = self.rest;
        let mut draft = Draft::default();
        loop {
            self.advance_to(self.rest.trim_start_matches(token::is_blank));
            let Some((rest, token)) = token::next(self.rest) else {
                break;
            };
            if draft.ends_before(token) {
                if draft.is_record {
                    break;
                }
                // Text between records, such as a title, belongs to none of them.
                (start, draft) = (self.rest, Draft::default());
            }
            let ended = draft.take(token, self.line);
            self.advance_to(rest);
            if ended && draft.is_record {
                break;
            } else if ended {
                (start, draft) = (self.rest, Draft::default());
            }
        }
        let text = start[..start.len() - self.rest.len()].trim();
        draft.is_record.then(|| draft.finish(text))
    }
}

#[derive(Default)]
struct Draft<'a> {
    tags: Vec<(&'a str, String)>,
    replay: Replay<'a>,
    /// Whether there has been a tag, a move or a setup.
    is_record: bool,
    past_tags: bool,
    has_result: bool,
    /// How deep in variations the reader is, and the line on which the outermost opened.
    variations: (usize, usize),
    /// The first thing wrong. The rest of the record is only passed over.
    error: Option<Error>,
}

impl<'a> Draft<'a> {
    /// Whether this token is the next record's, as when a record lacks its closing result.
    fn ends_before(&self, token: Token) -> bool {
        // Other tags, such as an annotator's, may well come twice in one record.
        let repeats = |name: &str| {
            ["Event", "FEN"].contains(&name) && self.tags.iter().any(|(it, _)| *it == name)
        };
        match token {
            Token::Tag(name, _) => self.past_tags || !self.is_record || repeats(name),
            _ => false,
        }
    }

    /// Says whether the token ends the record.
    fn take(&mut self, token: Token<'a>, line: usize) -> bool {
        let in_main_line = self.variations.0 == 0;
        let is_play = matches!(token, Token::Move(_) | Token::Setup(_));
        self.is_record |= is_play || matches!(token, Token::Tag(..) | Token::BrokenTag);
        self.past_tags |= is_play || token == Token::UnclosedComment;
        let fault = |cause: &str| Err(Error::new(line, cause));
        let result = match token {
            Token::End { has_result } if in_main_line => {
                self.has_result |= has_result;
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
            Token::Move(text) => self.replay.play(text, line),
            Token::Setup(fen) => self.replay.set_up(fen, line),
            Token::Stray(text) => Err(self.replay.error(text, line, "this is not a move")),
            Token::Remark | Token::End { .. } => Ok(()),
        };
        self.error = self.error.take().or(result.err());
        false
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
            "fen" if !value.is_empty() => self.replay.set_up(value, line)?,
            "result" => {
                self.has_result = matches!(
                    token::next(value),
                    Some((_, Token::End { has_result: true }))
                )
            }
            "gametype"
                if !matches!(
                    value.split(',').next().map(str::trim),
                    Some("21" | "" | "?")
                ) =>
            {
                let cause = format!("GameType {value:?} is another game; American checkers is 21");
                return Err(Error::new(line, cause));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self, text: &'a str) -> Result<Record<'a>, Error> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if let (1.., line) = self.variations {
            return Err(Error::new(line, "this variation has no closing )"));
        }
        Ok(Record {
            text,
            game: self.replay.game()?,
            plies: self.replay.plies(),
            tags: self.tags,
            has_result: self.has_result,
        })
    }
}
