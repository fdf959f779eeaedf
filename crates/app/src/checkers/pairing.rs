//! Who plays whom, as the tags of a saved game keep it.

use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Level, Side};
use serde::{Deserialize, Serialize};

use crate::action::Seat;
use crate::host::Host;
use crate::settings;

const HUMAN: &str = "Human";

/// What the player has asked for, which overrides what a record says.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "[String; 2]", into = "[String; 2]")]
pub struct Preferences {
    /// How well the computer plays.
    pub level: Option<Level>,
    /// The pieces that people move.
    pub side: Option<Seat>,
}

impl Preferences {
    /// Fills in what has not been asked for from the last choices made in the window.
    pub fn or_remembered(self, host: &dyn Host) -> Self {
        Self {
            level: self.level.or_else(|| settings::get(host.store(), "level")),
            side: self.side.or_else(|| settings::get(host.store(), "side")),
        }
    }
}

impl From<[String; 2]> for Preferences {
    fn from([level, side]: [String; 2]) -> Self {
        let (level, side) = (level.parse().ok(), side.parse().ok());
        Self { level, side }
    }
}

impl From<Preferences> for [String; 2] {
    fn from(Preferences { level, side }: Preferences) -> Self {
        [
            level.map(|level| level.to_string()),
            side.map(|side| side.to_string()),
        ]
        .map(Option::unwrap_or_default)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// Whether a text is this game as we saved it, and nothing more. The first release wrote no date.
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
