//! Who plays whom, as the tags of a saved game keep it.

use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Level, Side};
use serde::{Deserialize, Serialize};

use crate::action::Seat;
use crate::host::Host;
use crate::settings;

const HUMAN: &str = "Human";
const COMPUTER: &str = "Computer";
/// The tag that says when each level took over, such as `2 easy, 8 hard`, if the name does not tell all.
const LEVELS: &str = "LevelFromPly";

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

    pub(super) fn or(self, other: Pairing) -> Pairing {
        Pairing {
            seat: self.side.unwrap_or(other.seat),
            level: self.level.unwrap_or(other.level),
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

/// The side and the level that the controls set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pairing {
    pub(super) seat: Seat,
    pub(super) level: Level,
}

/// Who has played a game that was played here.
#[derive(Clone)]
pub(super) struct Players {
    pub(super) seat: Seat,
    /// Each level that has moved, after the number of plies that came before it took over.
    levels: Vec<(usize, Level)>,
}

impl Players {
    pub(super) fn new(seat: Seat) -> Self {
        let levels = Vec::new();
        Self { seat, levels }
    }

    pub(super) fn of(record: &Record) -> Option<Self> {
        let (seat, opponent) = match (record.tag("Black")?, record.tag("White")?) {
            (HUMAN, HUMAN) => (Seat::Both, ""),
            (HUMAN, white) => (Seat::One(Side::Black), white.strip_prefix(COMPUTER)?),
            (black, HUMAN) => (Seat::One(Side::White), black.strip_prefix(COMPUTER)?),
            _ => return None,
        };
        let change = |text: &str| {
            let (ply, level) = text.split_once(' ')?;
            Some((
                ply.parse::<usize>().ok()?.checked_sub(1)?,
                level.parse().ok()?,
            ))
        };
        let named = opponent.trim_matches([' ', '(', ')']).parse().ok();
        let levels = match record.tag(LEVELS) {
            Some(changes) => changes.split(", ").filter_map(change).collect(),
            None => one_level_throughout(seat, named, record.game()),
        };
        Some(Self { seat, levels })
    }

    /// The level that moved last.
    pub(super) fn level(&self) -> Option<Level> {
        self.levels.last().map(|&(_, level)| level)
    }

    /// Records that a level has moved, after so many plies.
    pub(super) fn add_move_by(&mut self, level: Level, plies: usize) {
        self.cut_to(plies);
        if self.level() != Some(level) {
            self.levels.push((plies, level));
        }
    }

    pub(super) fn cut_to(&mut self, plies: usize) {
        self.levels.retain(|&(before, _)| before < plies);
    }

    /// `Computer`, with the level that moved last.
    pub(super) fn computer(&self) -> String {
        (self.level()).map_or(COMPUTER.into(), |level| format!("{COMPUTER} ({level})"))
    }

    pub(super) fn pdn(&self, game: &Game, date: &str) -> String {
        let computer = self.computer();
        let player = |side| {
            if self.seat.has(side) {
                HUMAN
            } else {
                &computer
            }
        };
        let changes = self
            .levels
            .iter()
            .map(|(before, level)| format!("{} {level}", before + 1));
        let changes = Vec::from_iter(changes).join(", ");
        let mut tags = vec![
            ("Event", "ZX81 Draughts"),
            ("Date", date),
            ("Black", player(Side::Black)),
            ("White", player(Side::White)),
        ];
        if self.levels != one_level_throughout(self.seat, self.level(), game) {
            tags.push((LEVELS, &changes));
        }
        pdn::write(game, &tags)
    }
}

/// What the players' names alone say of the levels.
fn one_level_throughout(seat: Seat, level: Option<Level>, game: &Game) -> Vec<(usize, Level)> {
    let first_move = usize::from(seat.has(game.positions()[0].turn()));
    Vec::from_iter(
        level
            .filter(|_| seat != Seat::Both)
            .map(|level| (first_move, level)),
    )
}
