//! The record being read. It knows nothing of saving, so reading cannot change a file.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, bail};
use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Position};

use super::pairing::Players;
use crate::document::Document;

pub(super) const UNKNOWN_DATE: &str = "????.??.??";
/// In characters, for each move: about forty lines of a book.
const LONGEST_COMMENT: usize = 4000;
/// In plies. A longer record that starts from a set position is a game, not a problem.
const LONGEST_SOLUTION: usize = 60;

/// How far a saved game has got, from the most worth resuming to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    UnderWay,
    /// Only the computer has moved.
    Opened,
    Finished,
    NotBegun,
}

/// It displays as `Record 2 of 3: Final, Smith v Jones, 1-0`.
#[derive(Clone)]
pub(super) struct Study {
    pub(super) game: Game,
    /// What the record says after each number of plies.
    pub(super) comments: BTreeMap<usize, String>,
    /// The record as its file has it.
    pub(super) text: String,
    pub(super) date: String,
    /// Who played it, if it was played here.
    pub(super) players: Option<Players>,
    is_finished: bool,
    /// Where the record may have been misread.
    pub(super) doubt: Option<String>,
    pub(super) number: usize,
    records: usize,
    pub(super) title: String,
}

impl Study {
    pub(super) fn of(record: &Record, number: usize, records: usize) -> Self {
        let tag = |name| {
            record
                .tag(name)
                .map(str::trim)
                .filter(|value| !matches!(*value, "" | "?" | "*"))
        };
        let names = tag("Black")
            .zip(tag("White"))
            .map(|(black, white)| format!("{black} v {white}"));
        let parts = [tag("Event"), names.as_deref(), tag("Result")];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let (mut game, players) = (record.game().clone(), Players::of(record));
        // In other people's records a result may only say how a problem should come out.
        if let Some(outcome) = players.as_ref().and(record.result()) {
            game.conclude(outcome);
        }
        Self {
            game,
            comments: comments(record),
            text: format!("{}\n", record.text()),
            date: record.tag("Date").unwrap_or(UNKNOWN_DATE).into(),
            players,
            is_finished: record.is_finished(),
            doubt: record
                .notes()
                .first()
                .map(|note| format!("In this record, {note}.")),
            number,
            records,
            title: one_line(&parts.join(", "), 90),
        }
    }

    /// The record in a file that should be one saved game.
    pub(super) fn only_one_in(file: &Document) -> Result<Self> {
        match &Vec::from_iter(pdn::read(&file.text()).take(2))[..] {
            [Ok(record)] => Ok(Self::of(record, 1, 1)),
            _ => bail!("{} is no longer one legal game", file.name),
        }
    }

    pub(super) fn progress(&self) -> Progress {
        let first = self.game.positions()[0].turn();
        match (self.is_finished, self.game.moves().len(), &self.players) {
            (true, ..) => Progress::Finished,
            (_, 0, _) => Progress::NotBegun,
            (_, 1, Some(players)) if !players.seat.has(first) => Progress::Opened,
            _ => Progress::UnderWay,
        }
    }

    /// Whether it is somebody else's position, with or without a solution.
    pub(super) fn is_set_up(&self) -> bool {
        self.players.is_none() && self.game.positions()[0] != Position::START
    }

    /// Whether its moves are the solution of a problem, which must not be shown unasked.
    pub(super) fn is_problem(&self) -> bool {
        self.is_set_up() && (1..=LONGEST_SOLUTION).contains(&self.game.moves().len())
    }

    /// Whether it is an unfinished game. One that may be misread is shown first, with the doubt.
    pub(super) fn can_be_resumed(&self) -> bool {
        !self.is_finished && !self.is_problem() && self.doubt.is_none()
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

fn comments(record: &Record) -> BTreeMap<usize, String> {
    let joined = |run: &[(usize, &str)]| {
        let parts: Vec<_> = run.iter().map(|&(_, text)| text).collect();
        (run[0].0, one_line(&parts.join(" "), LONGEST_COMMENT))
    };
    let runs = record.comments().chunk_by(|a, b| a.0 == b.0);
    runs.map(joined)
        .filter(|(_, text)| !text.is_empty())
        .collect()
}

/// A file's words on one line, without any control codes.
fn one_line(text: &str, longest: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    match line.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}
