//! Writes one stored statement as text.

use super::charset::{
    NUMBER, POINT, QUOTE, QUOTE_IMAGE, SPACE, glyph, is_alphanumeric, is_character, is_digit,
    is_letter,
};
use super::dialect::Dialect;
use super::keyword::{Keyword, POWER, REM, Role};
use super::number::{self, Literal};

/// How the letters in a string are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strings {
    Plain,
    /// So that none can be read as a keyword.
    Lettered,
}

/// A statement as LIST shows it, and a word on each literal whose value is not its text.
pub(super) fn statement(
    mut codes: &[u8],
    dialect: Dialect,
    strings: Strings,
) -> (String, Vec<String>) {
    let mut speller = Speller {
        dialect,
        strings,
        text: String::new(),
        disguised: Vec::new(),
    };
    while let [first, rest @ ..] = codes {
        codes = match (*first, Keyword::of(*first)) {
            (REM, Some(keyword)) => {
                speller.keyword(keyword, rest);
                speller.text += &remark(rest, dialect);
                &[]
            }
            (_, Some(keyword)) => {
                speller.keyword(keyword, rest);
                rest
            }
            (QUOTE, _) => speller.string(rest),
            _ if is_letter(*first) => speller.name(codes),
            _ if is_digit(*first) || *first == POINT => speller.literal(codes),
            // A space that was typed, which must not be taken for layout.
            (SPACE, _) => {
                speller.typed_space(rest);
                rest
            }
            _ => {
                speller.text += &dialect.write(*first);
                rest
            }
        };
    }
    (speller.text, speller.disguised)
}

/// Any bytes, beginning with a raw one: the sign that they are to be taken as they are.
pub(super) fn verbatim(codes: &[u8], dialect: Dialect) -> String {
    match codes {
        [first, rest @ ..] => quoted_raw(*first, dialect) + &remark(rest, dialect),
        [] => String::new(),
    }
}

fn remark(codes: &[u8], dialect: Dialect) -> String {
    let is_prose = codes
        .iter()
        .all(|&it| is_character(it) || Keyword::of(it).is_some());
    let written = codes.iter().enumerate().map(|(at, &code)| match code {
        SPACE if at + 1 == codes.len() => dialect.write_raw(code),
        _ if is_prose => quoted(code, dialect),
        _ => dialect.write(code),
    });
    written.collect()
}

fn quoted(code: u8, dialect: Dialect) -> String {
    if is_character(code) {
        dialect.write(code)
    } else {
        quoted_raw(code, dialect)
    }
}

fn quoted_raw(code: u8, dialect: Dialect) -> String {
    Keyword::of(code).map_or_else(|| dialect.write_raw(code), |it| dialect.write_keyword(it))
}

/// Whether `codes` begin with the letters of a keyword, spaces apart.
fn spells_keyword(codes: &[u8]) -> bool {
    Keyword::beginning_with(codes[0]).any(|keyword| {
        let mut glyphs = codes.iter().filter(|&&it| it != SPACE).map(|&it| glyph(it));
        let mut letters = keyword.text.chars().filter(|&it| it != ' ');
        letters.all(|letter| glyphs.next() == Some(Some(letter)))
    })
}

struct Speller {
    dialect: Dialect,
    strings: Strings,
    text: String,
    disguised: Vec<String>,
}

/// Each method that takes `codes` writes what they begin with, and returns the rest.
impl Speller {
    fn keyword(&mut self, keyword: Keyword, rest: &[u8]) {
        let (before, after) = match keyword.role {
            // zmakebas and zxtext2p miss a `**` that touches a letter.
            Role::Infix if keyword.code == POWER && self.dialect != Dialect::Bracket => {
                let touches = self.text.ends_with(char::is_alphabetic)
                    || rest
                        .first()
                        .is_some_and(|&it| is_letter(it) || !is_character(it));
                (touches, touches)
            }
            Role::Infix => (keyword.is_word(), keyword.is_word()),
            Role::Value(_) => (false, false),
            _ => (false, true),
        };
        let space = |wanted| if wanted { " " } else { "" };
        self.text.extend([
            space(before),
            keyword.text,
            space(after && !rest.is_empty()),
        ]);
    }

    /// zxtext2p has no raw bytes, but has a blank graphic. An editor would trim that from a line's end.
    fn typed_space(&mut self, rest: &[u8]) {
        match (self.dialect, rest) {
            (Dialect::Percent, [next, ..]) if *next != NUMBER || rest.len() > 6 => {
                self.text += r"\  "
            }
            _ => self.text += &self.dialect.write_raw(SPACE),
        }
    }

    fn string<'a>(&mut self, codes: &'a [u8]) -> &'a [u8] {
        let length = codes.iter().take_while(|&&code| code != QUOTE).count();
        self.text.push('"');
        for (at, &code) in codes[..length].iter().enumerate() {
            match (code, self.dialect) {
                (QUOTE_IMAGE, Dialect::Zmakebas) => self.text.push('`'),
                (QUOTE_IMAGE, Dialect::Percent) => self.text += "\\\"",
                (QUOTE_IMAGE, _) => self.text += "\"\"",
                _ if self.strings == Strings::Lettered && spells_keyword(&codes[at..length]) => {
                    self.text += &self.dialect.write_raw(code);
                }
                _ => self.text += &quoted(code, self.dialect),
            }
        }
        self.text.push('"');
        codes.get(length + 1..).unwrap_or_default()
    }

    fn name<'a>(&mut self, codes: &'a [u8]) -> &'a [u8] {
        let run = codes
            .iter()
            .take_while(|&&it| is_alphanumeric(it) || it == SPACE);
        let last = codes[..run.count()].iter().rposition(|&it| it != SPACE);
        let (name, rest) = codes.split_at(last.map_or(1, |last| last + 1));
        self.text
            .extend(name.iter().map(|&it| self.dialect.write(it)));
        rest
    }

    fn literal<'a>(&mut self, codes: &'a [u8]) -> &'a [u8] {
        let Ok((rest, literal)) = Literal::parse(codes) else {
            return &[];
        };
        let digits = &codes[..codes.len() - rest.len()];
        let digits: String = digits.iter().map(|&it| self.dialect.write(it)).collect();
        let spaces = rest.iter().take_while(|&&it| it == SPACE).count();
        self.text += &digits;
        (1..=spaces).for_each(|at| self.typed_space(&rest[at..]));
        let Some((hidden @ [NUMBER, stored @ ..], rest)) = rest[spaces..].split_first_chunk::<6>()
        else {
            return &rest[spaces..];
        };
        if literal.stored() != Ok(*stored) {
            let value = number::value(*stored);
            self.text
                .extend(hidden.map(|it| self.dialect.write_raw(it)));
            self.disguised
                .push(match literal.stored().map(number::value) {
                    Ok(typed) if (typed - value).abs() <= typed * 1e-8 => {
                        format!(
                            "the stored value of {digits} differs from the ROM's in its last bits"
                        )
                    }
                    _ => format!(
                        "the number {digits} has the stored value {}",
                        nine_digits(value)
                    ),
                });
        }
        rest
    }
}

/// As many digits as five bytes hold, without the noise of the conversion to binary.
fn nine_digits(value: f64) -> String {
    let rounded = format!("{value:.8e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-5..1e13).contains(&f64::abs(rounded)) {
        format!("{rounded}")
    } else {
        format!("{rounded:E}")
    }
}
