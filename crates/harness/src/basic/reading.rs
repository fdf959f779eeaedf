//! Reads a whole listing in one dialect.

use std::collections::HashSet;

use zx81::tape::Image;

use super::charset::{NEWLINE, SPACE};
use super::dialect::{Dialect, Spelling};
use super::keyword::REM;
use super::lexer::{Names, skip_layout};
use super::outline::{Frame, Item, Outline};
use super::remark::Remark;
use super::source::Place;
use super::symbol::{Doubt, Reader, Symbol};
use super::{evaluated, machine_code, statement};

/// A line of the listing as symbols, with no spaces round them.
struct Entry {
    frame: Frame,
    symbols: Vec<Symbol>,
    start: Place,
    end: Place,
    trailing_spaces: usize,
    /// Whether every character of it could be read.
    legible: bool,
}

impl Entry {
    fn read(item: &Item, reader: &mut Reader) -> Self {
        let before = reader.errors.len();
        let mut symbols = reader.read(item.line, item.body);
        let mut end = item.line.end();
        let untrimmed = symbols.len();
        while let Some(space) = symbols.pop_if(|it| it.is_layout()) {
            end = space.place;
        }
        Self {
            frame: item.frame,
            symbols: skip_layout(&symbols).to_vec(),
            start: item.line.start(),
            end,
            trailing_spaces: untrimmed - symbols.len(),
            legible: reader.errors.len() == before,
        }
    }
}

/// What the whole program does with its variables, which bears on how each line is read.
#[derive(Default)]
struct Variables {
    assigned: Names,
    /// The letters of the strings that VAL is given.
    evaluated: HashSet<u8>,
}

/// What a listing means in one dialect.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) dialect: Dialect,
    /// The bytes of each sound line, by where it begins.
    pub(super) lines: Vec<(Place, Vec<u8>)>,
    pub(super) errors: Vec<Remark>,
    pub(super) notes: Vec<Remark>,
    pub(super) doubts: Vec<(Doubt, Place)>,
    /// How many of the errors are characters or escapes that the dialect lacks.
    pub(super) illegible: usize,
    /// Whether the listing does what the dialect allows but its users do not.
    unidiomatic: bool,
}

impl Reading {
    pub(super) fn of(outline: &Outline, dialect: Dialect) -> Self {
        let mut reader = Reader::new(dialect, &outline.labels);
        let entries = outline.items.iter().map(|it| Entry::read(it, &mut reader));
        let entries: Vec<Entry> = entries.collect();
        let mut reading = Self {
            dialect,
            illegible: reader.errors.len(),
            errors: reader.errors,
            unidiomatic: reader.doubts.iter().any(|(doubt, _)| {
                *doubt == Doubt::Bastop
                    || (*doubt, dialect) == (Doubt::LeadingZero, Dialect::Bracket)
            }),
            doubts: reader.doubts,
            ..Self::default()
        };
        let variables = reading.survey(&entries);
        let mut written = Vec::new();
        for entry in &entries {
            let bytes = match entry.frame {
                Frame::Bare => Some(statement::verbatim(&entry.symbols, dialect)),
                Frame::Line { number, forced } => {
                    let statement = reading.statement(entry, &variables, forced);
                    let line = number.zip(statement);
                    line.map(|(number, statement)| stored_line(number, &statement))
                }
            };
            if let Some(bytes) = bytes {
                reading.lines.push((entry.start, bytes));
                written.push(&entry.symbols[..]);
            }
        }
        let stored = reading.lines.iter().map(|it| &it.1[..]);
        let lines: Vec<_> = written.into_iter().zip(stored).collect();
        reading.notes.extend(machine_code::notes(&lines, dialect));
        reading.check_size();
        reading
    }

    /// The lower, the likelier that the listing was written in this dialect.
    pub(super) fn misfit(&self) -> impl Ord + use<> {
        (self.errors.len(), self.unidiomatic)
    }

    /// Whether the listing might just as well be in the dialect of `other`, which fits no better.
    pub(super) fn is_rivalled_by(&self, other: &Self) -> bool {
        // Lower case alone does not suggest zmakebas, but it does among backslash escapes.
        let may_be_meant = other.unidiomatic == self.unidiomatic
            || ![self.dialect, other.dialect].contains(&Dialect::Bracket);
        may_be_meant && self.is_as_sound_as(other)
    }

    pub(super) fn is_as_sound_as(&self, other: &Self) -> bool {
        (other.illegible, other.errors.len()) == (self.illegible, self.errors.len())
    }

    fn survey(&mut self, entries: &[Entry]) -> Variables {
        let mut variables = Variables::default();
        for entry in entries {
            let survey = statement::survey(&entry.symbols, self.dialect);
            variables
                .evaluated
                .extend(evaluated::variables(&survey.codes));
            variables.assigned.extend(survey.assigned);
            let is_borrowed = |it: &Symbol| it.spelling == Spelling::Borrowed;
            self.unidiomatic |= (survey.lower_case && self.dialect == Dialect::Zmakebas)
                || entry.symbols.iter().any(is_borrowed);
        }
        variables
    }

    fn statement(&mut self, entry: &Entry, variables: &Variables, forced: bool) -> Option<Vec<u8>> {
        if !entry.legible {
            return None;
        }
        let (dialect, names) = (self.dialect, &variables.assigned);
        let symbols = match &entry.symbols[..] {
            all @ [first, ..] if first.is_raw() => all.to_vec(),
            all => {
                evaluated::with_keywords(all, dialect, names, &variables.evaluated, &mut self.notes)
            }
        };
        let stored = statement::store(&symbols, entry.end, dialect, names, forced);
        let stored = stored.map_err(|error| self.errors.push(error)).ok()?;
        self.notes.extend(stored.note);
        self.note_dropped_spaces(entry, &stored.bytes);
        Some(stored.bytes)
    }

    /// They may have been room for machine code. One after a bare REM is only LIST's.
    fn note_dropped_spaces(&mut self, entry: &Entry, statement: &[u8]) {
        if let ([REM, _, ..], 1..) | ([REM], 2..) = (statement, entry.trailing_spaces) {
            let space = self.dialect.write_raw(SPACE);
            let note = format!(
                "the spaces that end this REM are dropped; to keep them, write the last as {space}"
            );
            self.notes.push(Remark::new(entry.end, note));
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
