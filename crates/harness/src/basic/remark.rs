//! Errors and notes about a listing.

use std::fmt;

use super::Dialect;
use super::source::file_lines;

/// How many characters of a long line are shown on each side of the mark.
const CONTEXT: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: usize,
}

/// An error or a note, with the place that it concerns.
///
/// It prints as `LINE:COLUMN: message`, and with `{:#}` the marked source follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    place: Place,
    message: String,
    excerpt: String,
    /// The dialects that it asks the user to choose among.
    dialects: Vec<Dialect>,
}

impl Remark {
    pub(super) fn new(place: Place, message: impl fmt::Display) -> Self {
        Self {
            place,
            message: message.to_string(),
            excerpt: String::new(),
            dialects: Vec::new(),
        }
    }

    pub(super) fn suggesting(self, dialects: Vec<Dialect>) -> Self {
        Self { dialects, ..self }
    }

    /// Takes out any dialects that it suggests, so that it prints with no advice on `--dialect`.
    pub fn take_dialects(&mut self) -> Vec<Dialect> {
        std::mem::take(&mut self.dialects)
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    fn quote(&mut self, row: &[char]) {
        let mark = (self.place.column - 1).min(row.len());
        let (start, end) = (mark.saturating_sub(CONTEXT), row.len().min(mark + CONTEXT));
        let cut = |is_cut| if is_cut { "..." } else { "" };
        let (before, after) = (cut(start > 0), cut(end < row.len()));
        let visible = |&c: &char| if c.is_control() { ' ' } else { c };
        let shown: String = row[start..end].iter().map(visible).collect();
        let indent = before.len() + mark - start;
        self.excerpt = format!("    {before}{shown}{after}\n    {:indent$}^", "");
    }
}

/// Puts remarks in the order of the file, and gives each its marked source.
pub(super) fn finish(mut remarks: Vec<Remark>, text: &str) -> Vec<Remark> {
    remarks.sort_by_key(|remark| remark.place);
    let rows: Vec<&str> = file_lines(text).collect();
    for same_line in remarks.chunk_by_mut(|a, b| a.line() == b.line()) {
        let row: Vec<char> = rows[same_line[0].line() - 1].chars().collect();
        same_line.iter_mut().for_each(|remark| remark.quote(&row));
    }
    remarks
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message)?;
        for (joint, dialect) in ["; choose with", " or"].iter().zip(&self.dialects) {
            write!(f, "{joint} --dialect {dialect}")?;
        }
        if f.alternate() {
            write!(f, "\n{}", self.excerpt)?;
        }
        Ok(())
    }
}

/// Everything that is wrong with a listing, in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(pub(super) Vec<Remark>);

impl Errors {
    /// The errors: at least one.
    pub fn all(&self) -> &[Remark] {
        &self.0
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Remark::to_string).collect();
        f.write_str(&each.join("\n"))
    }
}

impl std::error::Error for Errors {}
