//! The record that is open for study, until the player plays on from it.

use std::fmt;

use draughts_checkers::pdn::Record;

use super::save::Pairing;

/// It displays as `Record 2 of 3: Final, Smith v Jones, 1-0`.
pub(super) struct Study {
    pub(super) number: usize,
    /// Whether the record says which side was the human's.
    pub(super) paired: bool,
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
            number,
            paired: Pairing::of(record).is_some(),
            records,
            title: parts.join(", ").replace(char::is_control, " "),
        }
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record {} of {}", self.number, self.records)?;
        if !self.title.is_empty() {
            write!(f, ": {:.90}", self.title)?;
        }
        Ok(())
    }
}
