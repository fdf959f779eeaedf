//! Reads a whole listing in one dialect.

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{eof, opt, peek};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use zx81::tape::Image;

use super::charset::{NEWLINE, SPACE};
use super::dialect::{Dialect, Spelling};
use super::keyword::REM;
use super::lexer::{Names, skip_layout};
use super::remark::{Place, Remark};
use super::source::SourceLine;
use super::statement;
use super::symbol::{self, Symbol};

pub(super) const LAST_LINE_NUMBER: u16 = 9999;
/// Past this a line's number would read as the end of the program.
const LAST_FORCED_NUMBER: u16 = 0x3FFF;

/// How a line of the listing begins.
#[derive(Clone, Copy)]
enum Head<'a> {
    /// A `!` before the number forces the line in, whatever its number and syntax.
    Number { digits: &'a str, forced: bool },
    /// `!` and raw bytes, which go into the program with no line around them.
    Bytes,
}

fn head(text: &str) -> IResult<&str, Head<'_>, ()> {
    let number = (opt(char('!')), digit1).map(|(mark, digits)| Head::Number {
        digits,
        forced: mark.is_some(),
    });
    let bytes = preceded(char('!'), peek(alt((char('\\').map(drop), eof.map(drop)))));
    alt((number, bytes.map(|()| Head::Bytes))).parse(text)
}

/// "16K DRAUGHTS" and "3D MAZE" begin with digits, but are no lines of BASIC.
fn is_title_with_digits(text: &str) -> bool {
    (digit1::<_, ()>, one_of("KkDd"), one_of(" -:,"))
        .parse(text)
        .is_ok()
}

struct Entry<'a> {
    head: Head<'a>,
    symbols: Vec<Symbol>,
    start: Place,
    end: Place,
    trailing_spaces: usize,
    /// Whether every character of it could be read.
    legible: bool,
}

/// What a listing means in one dialect.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) dialect: Dialect,
    /// The bytes of each sound line, by where it begins.
    pub(super) lines: Vec<(Place, Vec<u8>)>,
    pub(super) errors: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
    /// How many of the errors are characters or escapes that the dialect lacks.
    pub(super) illegible: usize,
    /// Whether the listing does what the dialect allows but its users do not.
    unidiomatic: bool,
}

impl Reading {
    pub(super) fn of(source: &[SourceLine], dialect: Dialect) -> Self {
        let mut reading = Self {
            dialect,
            ..Self::default()
        };
        let entries = reading.entries(source);
        let mut names = Names::new();
        for entry in &entries {
            let survey = statement::survey(&entry.symbols, dialect);
            names.extend(survey.assigned);
            reading.unidiomatic |= (survey.lower_case && dialect == Dialect::Zmakebas)
                || entry
                    .symbols
                    .iter()
                    .any(|it| it.spelling == Spelling::Borrowed);
        }
        let mut previous = None;
        for entry in &entries {
            let bytes = match entry.head {
                Head::Bytes => Some(statement::verbatim(&entry.symbols, dialect)),
                Head::Number { digits, forced } => {
                    let number = line_number(digits, forced, &mut previous)
                        .map_err(|cause| reading.errors.push(Remark::new(entry.start, cause)));
                    let statement = reading.statement(entry, &names, forced);
                    number
                        .ok()
                        .zip(statement)
                        .map(|(number, it)| stored_line(number, &it))
                }
            };
            reading
                .lines
                .extend(bytes.map(|bytes| (entry.start, bytes)));
        }
        reading.check_size();
        if entries.is_empty() {
            let start = Place { line: 1, column: 1 };
            let cause = "there is no BASIC here: no line begins with a line number";
            reading.errors.push(Remark::new(start, cause));
        }
        reading
    }

    /// The lower, the likelier that the listing was written in this dialect.
    pub(super) fn misfit(&self) -> impl Ord + use<> {
        (self.errors.len(), self.unidiomatic)
    }

    /// Whether the listing might just as well be in the dialect of `other`, which fits no better.
    pub(super) fn is_rivalled_by(&self, other: &Self) -> bool {
        // Lower case alone does not suggest zmakebas, but it does among backslash escapes.
        let may_be_meant =
            other.unidiomatic == self.unidiomatic || self.dialect != Dialect::Bracket;
        may_be_meant && (other.illegible, other.errors.len()) == (self.illegible, self.errors.len())
    }

    fn entries<'a>(&mut self, source: &'a [SourceLine]) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        for line in source {
            let text = line.text.trim_start();
            let start = line.place_of(text);
            match head(text) {
                _ if text.starts_with('#') => {}
                Ok((tail, head)) if !(entries.is_empty() && is_title_with_digits(text)) => {
                    let before = self.errors.len();
                    let mut symbols = symbol::read(line, tail, self.dialect, &mut self.errors);
                    self.illegible += self.errors.len() - before;
                    let mut end = line.place_of("");
                    let untrimmed = symbols.len();
                    while let Some(space) = symbols.pop_if(|it| it.is_layout()) {
                        end = space.place;
                    }
                    entries.push(Entry {
                        head,
                        symbols: skip_layout(&symbols).to_vec(),
                        start,
                        end,
                        trailing_spaces: untrimmed - symbols.len(),
                        legible: self.errors.len() == before,
                    });
                }
                _ if entries.is_empty() => {
                    let note = "skipped as a title, since it has no line number";
                    self.notes.push(Remark::new(start, note));
                }
                _ => self
                    .errors
                    .push(Remark::new(start, "this line has no line number")),
            }
        }
        entries
    }

    fn statement(&mut self, entry: &Entry, names: &Names, forced: bool) -> Option<Vec<u8>> {
        if !entry.legible {
            return None;
        }
        match statement::store(&entry.symbols, entry.end, self.dialect, names, forced) {
            Ok(stored) => {
                self.notes.extend(stored.note);
                // They may have been room for machine code. One after a bare REM is only LIST's.
                if let ([REM, _, ..], 1..) | ([REM], 2..) =
                    (&stored.bytes[..], entry.trailing_spaces)
                {
                    let space = self.dialect.write_raw(SPACE);
                    let note = format!(
                        "the spaces that end this REM are dropped; to keep them, write the last as {space}"
                    );
                    self.notes.push(Remark::new(entry.end, note));
                }
                Some(stored.bytes)
            }
            Err(error) => {
                self.errors.push(error);
                None
            }
        }
    }

    fn check_size(&mut self) {
        let mut size = 0;
        let mut first_too_many = None;
        for (place, bytes) in &self.lines {
            size += bytes.len();
            if size > Image::MAX_PROGRAM {
                first_too_many.get_or_insert(*place);
            }
        }
        self.errors.extend(first_too_many.map(|place| {
            let most = Image::MAX_PROGRAM;
            let cause = format!(
                "the program is too large for 16K from this line on: it takes {size} bytes, and {most} fit"
            );
            Remark::new(place, cause)
        }));
    }
}

fn line_number(digits: &str, forced: bool, previous: &mut Option<u16>) -> Result<u16, String> {
    let last = if forced {
        LAST_FORCED_NUMBER
    } else {
        LAST_LINE_NUMBER
    };
    let number = digits.parse().ok().filter(|&number| number <= last);
    let number =
        number.ok_or_else(|| format!("this line number is too big: the last is {last}"))?;
    match previous.replace(number) {
        _ if forced => Ok(number),
        Some(before) if before > number => Err(format!(
            "line {number} is out of order: it comes after line {before}"
        )),
        // Only a POKE makes a line 0, and programs have several.
        Some(before @ 1..) if before == number => Err(format!("line number {number} is repeated")),
        _ => Ok(number),
    }
}

fn stored_line(number: u16, statement: &[u8]) -> Vec<u8> {
    // A longer line cannot pass the check on the program's size.
    let length = u16::try_from(statement.len() + 1).unwrap_or(u16::MAX);
    [
        &number.to_be_bytes(),
        &length.to_le_bytes(),
        statement,
        &[NEWLINE],
    ]
    .concat()
}
