//! Finds where each record starts and ends.

use super::draft::Draft;
use super::token::{self, Token};
use super::{Error, Record};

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

    /// Takes a comment that follows the result on its line, as in `1-0 {on time}`.
    fn take_last_word(&mut self, draft: &mut Draft<'a>) {
        let onward = self.rest.trim_start_matches([' ', '\t']);
        if onward.starts_with('{')
            && let Some((rest, comment @ Token::Comment(_))) = token::next(onward)
        {
            draft.take(comment, self.line);
            self.advance_to(rest);
        }
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut start = self.rest;
        let mut draft = Draft::default();
        loop {
            let last_line = self.line;
            self.advance_to(self.rest.trim_start_matches(token::is_blank));
            let Some((rest, token)) = token::next(self.rest) else {
                break;
            };
            if draft.ends_before(token, rest, self.line > last_line + 1) {
                if draft.is_record {
                    break;
                }
                // Text between records, such as a title, belongs to none of them.
                (start, draft) = (self.rest, Draft::default());
            }
            let ended = draft.take(token, self.line);
            self.advance_to(rest);
            if ended && draft.is_record {
                self.take_last_word(&mut draft);
                break;
            } else if ended {
                (start, draft) = (self.rest, Draft::default());
            }
        }
        let text = start[..start.len() - self.rest.len()].trim();
        draft.is_record.then(|| draft.finish(text))
    }
}
