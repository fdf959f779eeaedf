//! Takes the number and the label off the front of a line.

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, digit1, space0, u16 as decimal};
use nom::combinator::{eof, opt, peek};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::keyword::Keyword;
use super::source::SourceLine;

/// A line with its head taken apart: `!100+5 @label: body`.
#[derive(Clone, Copy)]
pub(super) struct Headed<'a> {
    pub(super) line: &'a SourceLine,
    pub(super) forced: bool,
    pub(super) number: Option<u16>,
    pub(super) step: Option<u16>,
    pub(super) label: Option<&'a str>,
    pub(super) body: &'a str,
}

impl<'a> Headed<'a> {
    fn of(line: &'a SourceLine) -> Self {
        let text = line.text.trim_start();
        let bytes = peek(alt((char('\\').map(drop), eof.map(drop))));
        let mark = terminated(char('!'), alt((peek(digit1).map(drop), bytes)));
        let number = (digit1, opt(preceded(char('+'), decimal)));
        let name = take_while1(|c| !matches!(c, ':' | ' ' | '@'));
        let label = delimited((space0, char('@')), name, char(':'));
        let head: IResult<_, _, ()> = (opt(mark), opt(number), opt(label)).parse(text);
        let (body, (mark, number, label)) = head.unwrap_or((text, Default::default()));
        Self {
            line,
            forced: mark.is_some(),
            number: number.map(|(digits, _)| digits.parse().unwrap_or(u16::MAX)),
            step: number.and_then(|(_, step)| step),
            label,
            body,
        }
    }

    /// All but the comments.
    pub(super) fn all(source: &'a [SourceLine]) -> Vec<Self> {
        let lines = source.iter().filter(|line| line.comment().is_none());
        lines.map(Self::of).collect()
    }

    /// The body, with no spaces round it.
    pub(super) fn text(&self) -> &'a str {
        self.body.trim()
    }

    /// The head and the body.
    pub(super) fn whole(&self) -> &'a str {
        self.line.text.trim()
    }

    pub(super) fn has_head(&self) -> bool {
        self.forced || self.number.is_some() || self.label.is_some()
    }

    /// "16K", "3D" and "1." are no line numbers.
    pub(super) fn is_numbered(&self) -> bool {
        self.number.is_some() && self.label.is_none() && self.body.starts_with(' ')
    }

    /// How many lines of the file lie between this and a later one.
    pub(super) fn gap_to(&self, later: &Headed) -> usize {
        later.line.start().line - self.line.end().line - 1
    }

    /// "@author: me" has no label, and "1+2 players" no step.
    pub(super) fn has_label_or_step(&self) -> bool {
        (self.label.is_some() || self.step.is_some())
            && (self.text().is_empty() || Keyword::command(self.text()).is_some())
    }
}
