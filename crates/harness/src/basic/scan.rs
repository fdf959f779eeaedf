//! Parsers for single codes. Like the ROM, they skip spaces everywhere.

use nom::bytes::complete::take_while;
use nom::combinator::verify;
use nom::error::{ErrorKind, ParseError};
use nom::number::complete::u8 as any;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::charset::{SPACE, character_text};
use super::keyword::Keyword;

/// Why the editor would refuse a statement.
#[derive(Debug)]
pub(super) struct Refusal {
    /// How many codes lie from the fault to the end of the statement.
    pub(super) from_end: usize,
    pub(super) cause: String,
}

impl ParseError<&[u8]> for Refusal {
    fn from_error_kind(input: &[u8], _: ErrorKind) -> Self {
        Self {
            from_end: input.len(),
            cause: "the line ends too soon".into(),
        }
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Parsed<'a, T = ()> = IResult<&'a [u8], T, Refusal>;

/// The next code that is not a space, if it passes the test.
pub(super) fn next<'a>(
    test: impl Fn(u8) -> bool,
) -> impl Parser<&'a [u8], Output = u8, Error = Refusal> {
    let spaces = take_while(|code| code == SPACE);
    preceded(spaces, verify(any, move |&code| test(code)))
}

pub(super) fn skip_spaces(input: &[u8]) -> &[u8] {
    &input[input.iter().take_while(|&&code| code == SPACE).count()..]
}

pub(super) fn peek(input: &[u8]) -> Option<u8> {
    skip_spaces(input).first().copied()
}

/// What follows `code`, if that comes next.
pub(super) fn after(code: u8, input: &[u8]) -> Option<&[u8]> {
    skip_spaces(input).strip_prefix(&[code])
}

pub(super) fn need(code: u8, input: &[u8]) -> Parsed<'_> {
    after(code, input).map_or_else(|| expected(input, &shown(code)), |rest| Ok((rest, ())))
}

pub(super) fn expected<'a, T>(input: &'a [u8], what: &str) -> Parsed<'a, T> {
    match peek(input) {
        Some(found) => refuse(input, format!("expected {what}, not {}", shown(found))),
        None => refuse(input, format!("{what} is missing at the end of the line")),
    }
}

pub(super) fn refuse<'a, T>(input: &'a [u8], cause: impl Into<String>) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Refusal {
        from_end: skip_spaces(input).len(),
        cause: cause.into(),
    }))
}

pub(super) fn shown(code: u8) -> String {
    match Keyword::of(code) {
        Some(keyword) => format!("`{}`", keyword.text),
        None => format!("`{}`", character_text(code)),
    }
}
