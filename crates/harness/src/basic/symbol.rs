//! Reads the characters of a line as ZX81 codes, before any keyword is looked for.

use std::collections::HashMap;

use super::charset::{SPACE, ZERO};
use super::dialect::{Dialect, Spelling};
use super::insert::{self, Insert};
use super::remark::Remark;
use super::source::{Place, SourceLine};

/// The most that a listing's `[!block=N]` may add up to: all of a Z80's memory.
const MOST_SPACES: usize = 0x1_0000;
/// A line with this many mistakes is read no further, so that junk is refused quickly.
const MOST_MISTAKES: usize = 1000;
pub(super) const LONGEST_LABEL: usize = 64;

/// The line number that each label stands for.
pub(super) type Labels<'a> = HashMap<&'a str, u16>;

/// One ZX81 code, and how and where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol {
    pub(super) code: u8,
    pub(super) spelling: Spelling,
    pub(super) place: Place,
}

impl Symbol {
    pub(super) fn is_raw(&self) -> bool {
        self.spelling == Spelling::Raw
    }

    /// A space that may be there only for the eye.
    pub(super) fn is_layout(&self) -> bool {
        self.code == SPACE && !self.is_raw()
    }
}

/// A form that the dialect reads, but that its writer may have meant otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// zx81-bastop's `[8]` or `[STOP]`, which look like inverse video.
    Bastop,
    /// zx81-bastop's `[#100]`, by which it shows a number's hidden value, and then ignores it.
    Comment,
    /// `\{010}`.
    LeadingZero,
    /// EightyOne's `@C9`, which might be a label or an address.
    AtSign,
}

impl Doubt {
    pub(super) fn note(self, dialect: Dialect) -> &'static str {
        match (self, dialect) {
            (Self::Bastop, _) => {
                "brackets are read as zx81-bastop's: they hold a byte or a keyword, not inverse video"
            }
            (Self::Comment, _) => "this is skipped as a comment, as zx81-bastop skips it",
            (Self::LeadingZero, Dialect::Zmakebas) => {
                "a number that begins with 0 is read as octal, as in zmakebas"
            }
            (Self::LeadingZero, _) => "this is read as decimal; zmakebas would take it for octal",
            (Self::AtSign, _) => "`@` and two hex digits are read as a byte, as in EightyOne",
        }
    }
}

/// Reads the lines of one listing.
pub(super) struct Reader<'a> {
    dialect: Dialect,
    labels: &'a Labels<'a>,
    spaces_left: usize,
    pub(super) errors: Vec<Remark>,
    /// The first of each kind.
    pub(super) doubts: Vec<(Doubt, Place)>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(dialect: Dialect, labels: &'a Labels<'a>) -> Self {
        Self {
            dialect,
            labels,
            spaces_left: MOST_SPACES,
            errors: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Reads `tail`, the last part of `line`. What cannot be read is reported and left out.
    pub(super) fn read(&mut self, line: &SourceLine, mut tail: &str) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        let (mut in_error, mut mistakes): (bool, usize) = (false, 0);
        while let Some(first) = tail.chars().next().filter(|_| mistakes < MOST_MISTAKES) {
            let place = line.place_of(tail);
            let mut push = |codes: &[u8], spelling| {
                symbols.extend(codes.iter().map(|&code| Symbol {
                    code,
                    spelling,
                    place,
                }));
            };
            let (outcome, rest) = if let Some((number, rest)) = self.label(tail) {
                let digits = number.to_string().into_bytes();
                digits
                    .iter()
                    .for_each(|digit| push(&[digit - b'0' + ZERO], Spelling::Ordinary));
                (Ok(None), rest)
            } else if let Some((insert, rest)) = insert::read(tail, self.dialect) {
                (insert.and_then(|it| self.expand(it, push)), rest)
            } else if let Ok((rest, (code, spelling))) = self.dialect.read(tail) {
                push(&[code], spelling);
                (Ok(doubt(&tail[..tail.len() - rest.len()])), rest)
            } else {
                let rest = &tail[length_of_mistake(first, tail)..];
                (Err(unreadable(first, tail, self.dialect)), rest)
            };
            let was_in_error = std::mem::replace(&mut in_error, outcome.is_err());
            mistakes += usize::from(in_error);
            match outcome {
                Ok(Some(doubt)) if self.doubts.iter().all(|it| it.0 != doubt) => {
                    self.doubts.push((doubt, place));
                }
                Err(cause) if !was_in_error => self.errors.push(Remark::new(place, cause)),
                _ => {}
            }
            tail = rest;
        }
        symbols
    }

    /// The number of the longest label that `text` begins with, and what follows it.
    fn label<'t>(&self, text: &'t str) -> Option<(u16, &'t str)> {
        let text = text.strip_prefix('@').filter(|_| !self.labels.is_empty())?;
        let name = text.split_once('@').map_or(text, |it| it.0);
        let ends = name.char_indices().chain([(name.len(), ' ')]);
        let ends = ends
            .take(LONGEST_LABEL + 1)
            .filter(|it| !it.1.is_alphanumeric() && it.1 != '_');
        ends.filter_map(|(end, _)| Some((*self.labels.get(&text[..end])?, &text[end..])))
            .last()
    }

    fn expand(
        &mut self,
        insert: Insert,
        mut push: impl FnMut(&[u8], Spelling),
    ) -> Result<Option<Doubt>, String> {
        let (codes, spelling, doubt) = match insert {
            Insert::Bytes(bytes) => (bytes, Spelling::Raw, None),
            Insert::Byte(byte) => (vec![byte], Spelling::Raw, Some(Doubt::Bastop)),
            Insert::Keyword(code) => (vec![code], Spelling::Bracketed, Some(Doubt::Bastop)),
            Insert::Comment => return Ok(Some(Doubt::Comment)),
            Insert::Spaces(count) => {
                let left = self.spaces_left.checked_sub(count);
                self.spaces_left = left.ok_or("this block makes the program too large for 16K")?;
                (vec![SPACE; count], Spelling::Raw, None)
            }
        };
        push(&codes, spelling);
        Ok(doubt)
    }
}

fn doubt(written: &str) -> Option<Doubt> {
    let padded = written
        .strip_prefix(r"\{0")
        .and_then(|it| it.strip_suffix('}'));
    match (padded.map(str::parse::<u8>), written.as_bytes()) {
        (Some(Ok(8..)), _) => Some(Doubt::LeadingZero),
        (_, [b'@', _, _]) => Some(Doubt::AtSign),
        _ => None,
    }
}

/// One mistake gets one error: a bad `\{..}` or `[..]` is passed over whole.
fn length_of_mistake(first: char, tail: &str) -> usize {
    let closer = match first {
        '[' => Some(']'),
        '\\' if tail.starts_with(r"\{") => Some('}'),
        _ => None,
    };
    let mut nearby = tail.char_indices().take(34);
    let end = nearby.find(|&(_, c)| Some(c) == closer);
    end.map_or(first.len_utf8(), |(at, _)| at + 1)
}

fn unreadable(first: char, tail: &str, dialect: Dialect) -> String {
    let reads_it = |other: &&Dialect| other.read(tail).is_ok();
    let hint = match Dialect::ALL.iter().find(reads_it) {
        Some(other) => format!(" (it has a meaning in {other}, and this is read as {dialect})"),
        None => String::new(),
    };
    match first {
        '\\' if tail.starts_with(r"\{") && dialect != Dialect::Percent => {
            r"a raw byte is written \{0} to \{255}, \{0xFF}, or as a keyword: \{PRINT}".into()
        }
        '\\' => format!("this escape is unknown{hint}"),
        '[' if dialect == Dialect::Bracket => {
            "brackets hold one ZX81 character, to make it inverse: [A][B]".into()
        }
        '@' if tail[1..].starts_with(char::is_alphanumeric) => {
            "no line has this label, and the ZX81 has no character `@`".into()
        }
        '^' => "the ZX81 has no `^`; a power is written **".into(),
        _ if first.is_alphabetic() || matches!(first, '\u{3000}'..='\u{FFFD}') => format!(
            "the ZX81 has no character `{first}`; if the file has another here, save it as UTF-8"
        ),
        _ if first.is_control() => format!("the ZX81 has no character U+{:04X}", first as u32),
        _ => format!("the ZX81 has no character `{first}`{hint}"),
    }
}
