//! Cuts PDN into tokens. Any text can be cut: what means nothing becomes [`Token::Stray`].

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, digit1, one_of, satisfy};
use nom::combinator::{map_opt, not, opt, recognize, value};
use nom::multi::fold_many_m_n;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::Score;
use crate::game::Outcome;
use crate::square::Side;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Token<'a> {
    /// A name, and a value that is still escaped.
    Tag(&'a str, &'a str),
    BrokenTag,
    Move(&'a str),
    /// A move with a star stuck to it, which marks an only move or else ends the record.
    StarredMove(&'a str),
    /// `1.`, but not `1...`.
    FirstNumber,
    /// A position in FEN, by itself or between slashes.
    Setup(&'a str),
    /// A result, or `*` for none.
    End(Score),
    OpenVariation,
    CloseVariation,
    /// The text between braces.
    Comment(&'a str),
    /// The text from a semicolon to the end of its line.
    LineComment(&'a str),
    /// A line after `%`, a move number or a mark such as `!?` or `$3`.
    Remark,
    UnclosedComment,
    Stray(&'a str),
}

const SEPARATORS: &str = "-xX:\u{d7}\u{2013}\u{2014}\u{2212}";

/// The longest that a tag or a setup may be, which bounds the search for its end.
const LONGEST_TAG: usize = 4096;

/// More than any move has. A longer chain of numbers would be read again from each of them.
const MOST_HOPS: usize = 16;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// Includes the byte-order marks and DOS end-of-file marks that joining files leaves in the middle.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | '\u{200b}')
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(is_blank)(input)
}

/// The token that `input` starts with, and what follows it. There is none only at the end.
pub(super) fn next(input: &str) -> Option<(&str, Token<'_>)> {
    alt((
        tag_pair,
        broken_tag,
        comment,
        preceded(char(';'), take_till(is_line_end)).map(Token::LineComment),
        value(Token::FirstNumber, (tag("1."), not((blanks, dots)))),
        value(Token::Remark, remark),
        ending,
        played_move,
        setup,
        bare_setup,
        value(Token::OpenVariation, char('(')),
        value(Token::CloseVariation, char(')')),
        recognize((anychar, take_till(|c| is_blank(c) || "[{()".contains(c)))).map(Token::Stray),
    ))
    .parse(input)
    .ok()
}

fn tag_opening(input: &str) -> Parsed<'_, &str> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    delimited((char('['), blanks), name, (blanks, one_of("\"\u{201c}"))).parse(input)
}

/// The value runs to the first quote that a bracket follows, since few writers escape their quotes.
fn tag_pair(input: &str) -> Parsed<'_, Token<'_>> {
    let (rest, name) = tag_opening(input)?;
    let mut after_backslash = None;
    for (at, c) in rest.char_indices().take(LONGEST_TAG) {
        let closing: Parsed<_> = (one_of("\"\u{201d}"), blanks, char(']')).parse(&rest[at..]);
        match closing {
            Ok((after, _)) if rest[..at].ends_with('\\') => {
                after_backslash = after_backslash.or(Some((after, Token::Tag(name, &rest[..at]))));
            }
            Ok((after, _)) => return Ok((after, Token::Tag(name, &rest[..at]))),
            Err(_) if is_line_end(c) && after_backslash.is_some() => break,
            Err(_) if c == '[' && (tag_opening, not(char(']'))).parse(&rest[at..]).is_ok() => break,
            Err(_) => {}
        }
    }
    // A value such as a Windows folder ends in a backslash that escapes nothing.
    after_backslash.ok_or(nom::Err::Error(()))
}

fn broken_tag(input: &str) -> Parsed<'_, Token<'_>> {
    let inside = take_till(|c| c == ']' || is_line_end(c));
    value(Token::BrokenTag, (char('['), inside, opt(char(']')))).parse(input)
}

/// A comment that reaches a tag, and then another comment or the end, was never closed.
/// It is cut off at that tag, so that it spoils one record only.
fn comment(input: &str) -> Parsed<'_, Token<'_>> {
    let (body, _) = char('{')(input)?;
    let mut first_tag = None;
    for (at, mark) in body.match_indices(['{', '}', '[']) {
        match mark {
            "}" => return Ok((&body[at + 1..], Token::Comment(&body[..at]))),
            "{" if first_tag.is_some() => break,
            "[" if first_tag.is_none() && tag_opening(&body[at..]).is_ok() => first_tag = Some(at),
            _ => {}
        }
    }
    Ok((
        &body[first_tag.unwrap_or(body.len())..],
        Token::UnclosedComment,
    ))
}

fn dots(input: &str) -> Parsed<'_, &str> {
    take_while1(|c| c == '.' || c == '\u{2026}')(input)
}

fn remark(input: &str) -> Parsed<'_, &str> {
    let strength = || take_while1(|c| c == '!' || c == '?');
    alt((
        preceded(char('%'), take_till(is_line_end)),
        preceded(char('$'), digit1),
        preceded(digit1, dots),
        delimited(char('('), strength(), char(')')),
        strength(),
        dots,
        tag(","),
    ))
    .parse(input)
}

fn ending(input: &str) -> Parsed<'_, Token<'_>> {
    let half = || alt((tag("1/2"), tag("\u{bd}")));
    let dash = || (blanks, one_of(SEPARATORS), blanks);
    let drawn = value(
        Score::Decided(Outcome::Drawn),
        (half(), opt((dash(), half()))),
    );
    let points = map_opt((digit1, dash(), digit1), |(black, _, white)| {
        Some(match (black, white) {
            ("1" | "2", "0") => Score::Decided(Outcome::Won(Side::Black)),
            ("0", "1" | "2") => Score::Decided(Outcome::Won(Side::White)),
            ("1", "1") => Score::Decided(Outcome::Drawn),
            ("0", "0") => Score::BothLose,
            _ => return None,
        })
    });
    alt((value(Score::Open, char('*')), drawn, points))
        .map(Token::End)
        .parse(input)
}

/// Whether the first thing in some text, after any move number, is a move.
pub(super) fn opens_with_move(text: &str) -> bool {
    let number = opt((digit1, dots, blanks, opt(dots), blanks));
    (blanks, number, played_move).parse(text).is_ok()
}

pub(super) fn opens_a_record(line: &str) -> bool {
    let line = line.trim_start_matches(is_blank);
    let line = comment(line).map_or(line, |(rest, _)| rest.trim_start());
    opens_with_move(line) || alt((tag_pair, bare_setup)).parse(line).is_ok()
}

fn named_square(input: &str) -> Parsed<'_, &str> {
    recognize((one_of("abcdefgh"), one_of("12345678"))).parse(input)
}

fn played_move(input: &str) -> Parsed<'_, Token<'_>> {
    let square = || alt((digit1, named_square));
    let onward = (blanks, one_of(SEPARATORS), blanks, square());
    let onwards = fold_many_m_n(1, MOST_HOPS, onward, || (), |(), _| ());
    let route = alt((
        recognize((square(), onwards)),
        recognize((named_square, named_square)),
    ));
    // Some old files have lost the braces round a comment.
    let word = (not(one_of("xX")), take_while1(char::is_alphabetic));
    let stuck_on = alt((recognize(char('*')), recognize(word)));
    let clean_end = not(satisfy(|c| c.is_ascii_digit() || SEPARATORS.contains(c)));
    (terminated(route, clean_end), opt(stuck_on))
        .map(|(route, stuck_on)| match stuck_on {
            Some("*") => Token::StarredMove(route),
            _ => Token::Move(route),
        })
        .parse(input)
}

fn setup(input: &str) -> Parsed<'_, Token<'_>> {
    let inside = take_while_m_n(1, LONGEST_TAG, |c| c != '/' && c != '[');
    delimited(char('/'), inside, char('/'))
        .map(|inside: &str| Token::Setup(inside.trim().trim_start_matches("FEN").trim()))
        .parse(input)
}

/// As in `B:W21,22:B1,2`.
fn bare_setup(input: &str) -> Parsed<'_, Token<'_>> {
    let side = || one_of("BWRbwr");
    let fen = recognize((side(), char(':'), side(), take_till(is_line_end)));
    fen.map(Token::Setup).parse(input)
}

/// The names of the squares in a [`Token::Move`].
pub(super) fn square_names(mut route: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let gap = opt(take_till1(|c: char| {
            c.is_ascii_digit() || ('a'..='h').contains(&c)
        }));
        let name;
        (route, name) = preceded(gap, alt((digit1, named_square)))
            .parse(route)
            .ok()?;
        Some(name)
    })
}
