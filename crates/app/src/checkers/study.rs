//! The record that is open for study, until the player plays on from it.

use std::collections::BTreeMap;
use std::fmt;

use draughts_checkers::pdn::Record;

use super::pairing::Pairing;

/// In characters, for each move: some forty lines of a book.
const LONGEST_COMMENT: usize = 4000;

/// It displays as `Record 2 of 3: Final, Smith v Jones, 1-0`.
pub(super) struct Study {
    /// Whether the record is of a game that was played here.
    pub(super) paired: bool,
    /// Where the record may have been misread.
    pub(super) doubt: Option<String>,
    number: usize,
    records: usize,
    title: String,
}

impl Study {
    pub(super) fn of(record: &Record, number: usize, records: usize) -> Self {
        let tag = |name| {
            record
                .tag(name)
                .map(str::trim)
                .filter(|value| !matches!(*value, "" | "?" | "*"))
        };
        let players = tag("Black")
            .zip(tag("White"))
            .map(|(black, white)| format!("{black} v {white}"));
        let parts = [tag("Event"), players.as_deref(), tag("Result")];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        Self {
            paired: Pairing::of(record).is_some(),
            doubt: record
                .notes()
                .first()
                .map(|it| format!("In this record, {it}.")),
            number,
            records,
            title: one_line(&parts.join(", "), 90),
        }
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record {} of {}", self.number, self.records)?;
        if !self.title.is_empty() {
            write!(f, ": {}", self.title)?;
        }
        Ok(())
    }
}

/// What a record says after each number of plies.
pub(super) fn comments(record: &Record) -> BTreeMap<usize, String> {
    let joined = |run: &[(usize, &str)]| {
        let parts: Vec<_> = run.iter().map(|it| it.1).collect();
        (run[0].0, one_line(&parts.join(" "), LONGEST_COMMENT))
    };
    let runs = record.comments().chunk_by(|a, b| a.0 == b.0);
    runs.map(joined).filter(|it| !it.1.is_empty()).collect()
}

/// A file's words, with nothing among them that a terminal would obey.
fn one_line(text: &str, longest: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    match line.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}
