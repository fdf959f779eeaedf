//! The game being played. Only this is ever saved.

use std::collections::BTreeMap;

use draughts_checkers::Game;

use super::pairing::Pairing;
use crate::host::Host;

pub(super) const UNKNOWN_DATE: &str = "????.??.??";

pub(super) struct Played {
    pub(super) game: Game,
    /// Who plays it. Once the game is over, this no longer follows the controls.
    pub(super) pairing: Pairing,
    /// The day on which it began, as PDN writes it.
    pub(super) date: String,
    /// The comments of the record that it came from, by the number of plies before each.
    pub(super) comments: BTreeMap<usize, String>,
    /// That record's text, until the game is changed.
    pub(super) record: Option<String>,
    /// Whether it is over, and has since been reviewed or brought back. Its file then never changes.
    pub(super) is_final: bool,
}

impl Played {
    /// A game that begins today.
    pub(super) fn new(host: &dyn Host, game: Game, pairing: Pairing) -> Self {
        let written = |(year, month, day)| format!("{year:04}.{month:02}.{day:02}");
        Self {
            game,
            pairing,
            date: host.today().map_or(UNKNOWN_DATE.into(), written),
            comments: BTreeMap::new(),
            record: None,
            is_final: false,
        }
    }

    /// Goes back to the position after so many plies, which also undoes a resignation or a draw.
    pub(super) fn cut_to(&mut self, plies: usize) {
        self.game = self.game.up_to(plies);
        self.comments.retain(|&ply, _| ply <= plies);
    }

    /// The game as it is saved.
    pub(super) fn pdn(&self) -> String {
        self.pairing.pdn(&self.game, &self.date)
    }

    /// The game as it is shared: with its comments and, while unchanged, exactly as it came.
    pub(super) fn pdn_with_comments(&self) -> String {
        if let Some(record) = &self.record {
            return record.clone();
        }
        let pdn = self.pdn();
        let (tags, moves) = pdn.split_at(pdn.find("\n\n").map_or(0, |end| end + 2));
        let comment = |ply| {
            self.comments
                .get(&ply)
                .map(|text| format!("{{{}}} ", text.replace('}', ")")))
        };
        let (mut text, mut ply) = (tags.to_owned() + &comment(0).unwrap_or_default(), 0);
        for word in moves.split_inclusive([' ', '\n']) {
            text += word;
            if word.contains(['-', 'x']) {
                ply += 1;
                text.extend(comment(ply));
            }
        }
        text
    }
}
