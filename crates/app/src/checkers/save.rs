//! Who plays whom, as the tags of a saved game keep it.

use draughts_checkers::pdn::{self, Record};
use draughts_checkers::{Game, Level, Side};

/// Who plays whom. The tags keep it, so that a resumed game goes on as it was.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub(super) human: Side,
    pub(super) level: Level,
}

impl Pairing {
    /// The pairing of a game that was played here.
    pub(super) fn of(record: &Record) -> Option<Self> {
        [("White", Side::Black), ("Black", Side::White)]
            .into_iter()
            .find_map(|(tag, human)| {
                let level = record
                    .tag(tag)?
                    .strip_prefix("Computer (")?
                    .strip_suffix(')')?;
                Some(Self {
                    human,
                    level: level.parse().ok()?,
                })
            })
    }

    pub(super) fn pdn(self, game: &Game) -> String {
        let computer = format!("Computer ({})", self.level);
        let player = |side| {
            if side == self.human {
                "Human"
            } else {
                &computer
            }
        };
        let tags = [
            ("Event", "ZX81 Draughts"),
            ("Black", player(Side::Black)),
            ("White", player(Side::White)),
        ];
        pdn::write(game, &tags)
    }
}
