//! Errors and notes about a listing.

use std::fmt;

use super::dialect::Dialect;
use super::source::{Place, SourceLine, file_lines};

/// How many characters of a long line are shown on each side of the mark.
const CONTEXT: usize = 50;
/// How many characters an error quotes in its message.
const QUOTED: usize = 20;

/// An error or a note, with the place that it concerns.
///
/// It prints as `LINE:COLUMN: message`, and with `{:#}` the marked source follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub(super) place: Place,
    message: String,
    excerpt: Box<str>,
    /// If it is a question, the two answers.
    pub choices: Option<[Choice; 2]>,
}

/// One way to read a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What it means, in a few words that suit a button.
    pub label: String,
    /// The dialect that reads the listing so.
    pub dialect: Dialect,
}

impl Remark {
    pub(super) fn new(place: Place, message: impl fmt::Display) -> Self {
        Self {
            place,
            message: message.to_string(),
            excerpt: Box::default(),
            choices: None,
        }
    }

    /// Adds the line's number and the text at fault, for a reader who cannot see the mark.
    fn name_the_text(&mut self, row: &[char], source: &[SourceLine]) {
        let mark = (self.place.column - 1).min(row.len());
        let quoted = String::from_iter(row[mark..].iter().take(QUOTED));
        let more = if row.len() > mark + QUOTED { "..." } else { "" };
        let text = match quoted.trim() {
            "" => "at the end".into(),
            quoted => format!("at `{quoted}{more}`"),
        };
        let earlier = &source[..source.partition_point(|line| line.start() < self.place)];
        let line = earlier.last().filter(|line| line.end() >= self.place);
        let head = line.map_or("", |line| line.text.trim_start_matches([' ', '!']));
        let digits = head.split(|c: char| !c.is_ascii_digit()).next();
        match digits.and_then(|digits| digits.parse::<u16>().ok()) {
            Some(number) => self.message += &format!(" (line {number}, {text})"),
            None if !row.is_empty() => self.message += &format!(" ({text})"),
            None => {}
        }
    }

    fn mark_the_source(&mut self, row: &[char]) {
        let mark = (self.place.column - 1).min(row.len());
        let (start, end) = (mark.saturating_sub(CONTEXT), row.len().min(mark + CONTEXT));
        let cut = |is_cut| if is_cut { "..." } else { "" };
        let (before, after) = (cut(start > 0), cut(end < row.len()));
        let shown = String::from_iter(&row[start..end]);
        let indent = before.len() + mark - start;
        self.excerpt = format!("    {before}{shown}{after}\n    {:indent$}^", "").into();
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { line, column } = self.place;
        write!(f, "{line}:{column}: {}", self.message)?;
        if f.alternate() {
            write!(f, "\n{}", self.excerpt)?;
        }
        Ok(())
    }
}

/// Everything that is wrong with a listing, in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errors(Vec<Remark>);

impl Errors {
    pub(super) fn new(mut errors: Vec<Remark>, text: &str, source: &[SourceLine]) -> Self {
        errors.sort_by_key(|error| error.place);
        let rows = Vec::from_iter(file_lines(text));
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        for same_line in errors.chunk_by_mut(|a, b| a.place.line == b.place.line) {
            let row = Vec::from_iter(rows[same_line[0].place.line - 1].chars().map(visible));
            for error in same_line {
                error.mark_the_source(&row);
                if error.choices.is_none() {
                    error.name_the_text(&row, source);
                }
            }
        }
        Self(errors)
    }

    /// The errors: at least one.
    pub fn all(&self) -> &[Remark] {
        &self.0
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Remark::to_string)).join("\n"))
    }
}

impl std::error::Error for Errors {}
