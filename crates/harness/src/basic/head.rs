//! Takes the number and the label off the front of a line.

use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, digit1, one_of, space0, u16 as decimal};
use nom::combinator::{eof, opt, peek};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::source::SourceLine;
use super::title;

/// A line with its head taken apart: `!100+5 @label: body`.
pub(super) struct Headed<'a> {
    pub(super) line: &'a SourceLine,
    pub(super) forced: bool,
    pub(super) digits: Option<&'a str>,
    pub(super) step: Option<u16>,
    pub(super) label: Option<&'a str>,
    pub(super) body: &'a str,
}

impl<'a> Headed<'a> {
    pub(super) fn of(line: &'a SourceLine) -> Self {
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
            digits: number.map(|(digits, _)| digits),
            step: number.and_then(|(_, step)| step),
            label,
            body,
        }
    }

    pub(super) fn has_head(&self) -> bool {
        self.forced || self.digits.is_some() || self.label.is_some()
    }

    /// "16K DRAUGHTS" and "3D MAZE" begin with digits, but are not lines of BASIC. Nor is
    /// "@author: me".
    pub(super) fn may_be_title(&self) -> bool {
        let mut size_or_depth = (digit1::<_, ()>, one_of("KkDd"), one_of(" -:,"));
        let is_prose = !self.body.trim().is_empty() && title::command(self.body.trim()).is_none();
        (!self.forced && self.digits.is_none() && (self.label.is_none() || is_prose))
            || size_or_depth.parse(self.line.text.trim_start()).is_ok()
    }
}
