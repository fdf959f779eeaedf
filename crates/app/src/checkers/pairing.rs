//! Who plays whom, as the tags of a saved game keep it.

use std::str::FromStr;

use anyhow::{Result, bail};
use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Level, Side};

const HUMAN: &str = "Human";

/// The pieces that people move. It parses from `black`, `red` or `both`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Seat {
    /// One side, against the computer.
    One(Side),
    /// Two players.
    Both,
}

impl Seat {
    pub(super) fn has(self, side: Side) -> bool {
        self != Self::One(side.opponent())
    }
}

impl FromStr for Seat {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "black" => Ok(Self::One(Side::Black)),
            "red" | "white" => Ok(Self::One(Side::White)),
            "both" => Ok(Self::Both),
            _ => bail!("the sides are black and red, or both"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub(super) seat: Seat,
    pub(super) level: Level,
}

impl Pairing {
    /// The pairing of a game that was played here.
    pub(super) fn of(record: &Record) -> Option<Self> {
        let level = |tag| {
            let name = record.tag(tag)?.strip_prefix("Computer (")?;
            name.strip_suffix(')')?.parse().ok()
        };
        let is_human = |tag| record.tag(tag) == Some(HUMAN);
        let (seat, level) = match (level("Black"), level("White")) {
            (_, Some(level)) => (Seat::One(Side::Black), level),
            (Some(level), _) => (Seat::One(Side::White), level),
            _ if is_human("Black") && is_human("White") => (Seat::Both, Level::default()),
            _ => return None,
        };
        Some(Self { seat, level })
    }

    pub(super) fn pdn(self, game: &Game, date: &str) -> String {
        self.with_tags(Some(date), |tags| pdn::write(game, tags))
    }

    /// Whether a text holds this game as it was saved and nothing more. The first release gave no date.
    pub(super) fn wrote(self, text: &str, game: &Game, date: Option<&str>) -> bool {
        self.with_tags(date, |tags| pdn::is_written(text, game, tags))
    }

    fn with_tags<T>(self, date: Option<&str>, then: impl FnOnce(&[(&str, &str)]) -> T) -> T {
        let computer = format!("Computer ({})", self.level);
        let player = |side| {
            if self.seat.has(side) {
                HUMAN
            } else {
                &computer
            }
        };
        let mut tags = vec![("Event", "ZX81 Draughts")];
        tags.extend(date.map(|date| ("Date", date)));
        tags.extend([
            ("Black", player(Side::Black)),
            ("White", player(Side::White)),
        ]);
        then(&tags)
    }
}
