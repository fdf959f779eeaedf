//! The three ways of writing the ZX81's characters in a text file.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while_m_n};
use nom::character::complete::{anychar, char, digit1, one_of};
use nom::combinator::eof;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::charset::{
    INVERSE, POUND, QUOTE, QUOTE_IMAGE, SPACE, ZERO, character_code, character_text, glyph,
    is_character, is_letter,
};
use super::keyword::Keyword;

/// A convention for graphics, inverse video and raw bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Unicode blocks and `[A]`, as p2txt prints.
    #[default]
    Bracket,
    /// Backslash escapes, and lower case for inverse letters.
    Zmakebas,
    /// Backslash escapes and `%A`, as in zxtext2p, EightyOne and zx81-bastop.
    Percent,
}

/// How a code was written, where that bears on its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// As itself, or as the dialect's way to write that character.
    Ordinary,
    LowerCase,
    /// As a Unicode character for which this dialect has an escape.
    Borrowed,
    /// As a keyword between brackets, which has no space after it for the eye.
    Bracketed,
    /// As a raw byte, which is never part of a keyword and never dropped.
    Raw,
}

/// The left and right halves of the block graphics 0 to 7, and of their inverses.
const BLOCKS: [[&str; 8]; 2] = [
    ["  ", "' ", " '", "''", ". ", ": ", ".'", ":'"],
    ["::", ".:", ":.", "..", "':", " :", "'.", " ."],
];

type Parsed<'a, T> = IResult<&'a str, T, ()>;

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Bracket, Self::Zmakebas, Self::Percent];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bracket => "bracket",
            Self::Zmakebas => "zmakebas",
            Self::Percent => "percent",
        }
    }

    /// The dialect of that name.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    /// Reads the code that `input` begins with.
    pub(super) fn read(self, input: &str) -> Parsed<'_, (u8, Spelling)> {
        let raw = (|input| self.raw(input)).map(|code| (code, Spelling::Raw));
        // A space is written as an escape only where it is to be stored.
        let special = (|input| self.special(input)).map(|code| match code {
            SPACE if input.starts_with('\\') => (code, Spelling::Raw),
            _ => (code, Spelling::Ordinary),
        });
        let itself = anychar.map_opt(|c| Some((character_code(c)?, self.spelling_of(c))));
        alt((raw, special, itself)).parse(input)
    }

    fn spelling_of(self, character: char) -> Spelling {
        match (self, character) {
            (_, 'a'..='z') => Spelling::LowerCase,
            (_, ..='~') | (Self::Bracket, _) | (Self::Percent, '£') => Spelling::Ordinary,
            _ => Spelling::Borrowed,
        }
    }

    fn raw(self, input: &str) -> Parsed<'_, u8> {
        let hex = |least| {
            take_while_m_n(least, 2, |c: char| c.is_ascii_hexdigit())
                .map_opt(|digits| u8::from_str_radix(digits, 16).ok())
        };
        if self == Self::Percent {
            return preceded(one_of(r"\@"), hex(2)).parse(input);
        }
        let keyword =
            take_while_m_n(2, 6, |c| c != '}').map_opt(|name| Some(Keyword::named(name)?.code));
        let number = digit1.map_opt(|digits: &str| {
            let is_octal = self == Self::Zmakebas && digits.starts_with('0');
            u8::from_str_radix(digits, if is_octal { 8 } else { 10 }).ok()
        });
        let byte = alt((preceded(tag_no_case("0x"), hex(1)), number, keyword));
        delimited(tag(r"\{"), byte, char('}')).parse(input)
    }

    fn special(self, input: &str) -> Parsed<'_, u8> {
        let plain = || anychar.map_opt(character_code);
        let inverse = || plain().map(|code| code ^ INVERSE);
        let graphic = |input| self.graphic(input);
        match self {
            Self::Bracket => alt((
                preceded(char('\\'), graphic),
                tag("[,,]").map(|_| 137),
                tag("[~~]").map(|_| 138),
                delimited(char('['), inverse(), char(']')),
            ))
            .parse(input),
            Self::Zmakebas => {
                let escaped = alt((
                    graphic,
                    char('\\').map(|_| POUND),
                    char('@').map(|_| POUND | INVERSE),
                    plain().map_opt(|code| {
                        (QUOTE..ZERO + 10).contains(&code).then_some(code | INVERSE)
                    }),
                ));
                alt((
                    preceded(char('\\'), escaped),
                    char('`').map(|_| QUOTE_IMAGE),
                ))
                .parse(input)
            }
            Self::Percent => {
                let escaped = alt((graphic, char('"').map(|_| QUOTE_IMAGE)));
                let inverted = alt((
                    char('#').map(|_| POUND | INVERSE),
                    inverse(),
                    // An editor has trimmed the space of a last `% `.
                    eof.map(|_| INVERSE),
                ));
                alt((
                    preceded(char('\\'), escaped),
                    preceded(char('%'), inverted),
                    char('#').map(|_| POUND),
                    // zx81-bastop leaves out this one backslash.
                    tag("@@").map(|_| 136),
                ))
                .parse(input)
            }
        }
    }

    /// The two characters after a backslash.
    fn graphic(self, input: &str) -> Parsed<'_, u8> {
        let mut graphics = (0..=10).chain(INVERSE..=INVERSE + 10);
        let found = graphics.find_map(|code| {
            let escape = self.graphic_escape(code)?;
            // At the end of a line, an editor may have trimmed the escape's own space.
            let trimmed = (!input.is_empty() && input == escape.trim_end()).then_some("");
            Some((input.strip_prefix(escape).or(trimmed)?, code))
        });
        found.ok_or(nom::Err::Error(()))
    }

    fn graphic_escape(self, code: u8) -> Option<&'static str> {
        let (video, shape) = (usize::from(code >> 7), usize::from(code & !INVERSE));
        let greys = match self {
            Self::Bracket => {
                return [(9, ",,"), (10, "~~")]
                    .into_iter()
                    .find(|it| it.0 == code)
                    .map(|it| it.1);
            }
            Self::Zmakebas => [["!:", "!.", "!'"], ["|:", "|.", "|'"]],
            Self::Percent => [["##", ",,", "~~"], ["@@", ";;", "!!"]],
        };
        BLOCKS[video]
            .iter()
            .chain(&greys[video])
            .nth(shape)
            .copied()
    }

    /// A character as this dialect writes it, and any other code as a raw byte.
    pub(super) fn write(self, code: u8) -> String {
        if !is_character(code) {
            return self.write_raw(code);
        }
        let plain = glyph(code & !INVERSE).unwrap_or_default();
        match (self, self.graphic_escape(code), code >= INVERSE, plain) {
            (Self::Bracket, ..) => character_text(code).into_owned(),
            (_, _, false, ' ') => " ".into(),
            (_, Some(escape), ..) => format!(r"\{escape}"),
            (Self::Zmakebas, _, false, '£') => r"\\".into(),
            (Self::Zmakebas, _, true, '£') => r"\@".into(),
            (Self::Percent, _, false, '£') => "#".into(),
            (Self::Percent, _, true, '£') => "%#".into(),
            (_, _, false, _) => plain.into(),
            (Self::Percent, ..) => format!("%{plain}"),
            _ if is_letter(code & !INVERSE) => plain.to_ascii_lowercase().into(),
            // `\:` or `\.` would join with the next character to make a block graphic.
            (.., ':' | '.') => self.write_raw(code),
            _ => format!(r"\{plain}"),
        }
    }

    /// A keyword in a string or a REM. Only the bracket dialect names it, so that the other two
    /// stay fit for their tools.
    pub(super) fn write_keyword(self, keyword: Keyword) -> String {
        match self {
            Self::Bracket => format!(r"\{{{}}}", keyword.text),
            _ => self.write_raw(keyword.code),
        }
    }

    pub(super) fn write_raw(self, code: u8) -> String {
        match self {
            Self::Bracket | Self::Zmakebas => format!(r"\{{{code}}}"),
            Self::Percent => format!(r"\{code:02X}"),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
