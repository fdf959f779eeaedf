//! Generates the games of a campaign.
//!
//! A game costs the emulator thousands of times what it costs the port, so each is picked out on
//! the port first, for the [`Situation`]s that the games before it have met least.

mod moves;
mod player;
mod search;
mod set_piece;
mod situation;
mod survey;

use draughts_port::Edition;
use rustc_hash::FxHashSet;

pub use player::Player;

pub(crate) use moves::{any_move, named_square};
pub(crate) use player::LONG_GAME;
pub(crate) use situation::Situation;
pub(crate) use survey::Surveyed;

use crate::Record;
use crate::diff::inputs::dice::Dice;
use crate::diff::plan::EDITIONS;
use player::LONG_GAME_MOVES;
use search::Beam;
use set_piece::SET_PIECES;
use situation::Seen;

/// How many games are searched for with full effort.
const THOROUGH_GAMES: usize = 200;

/// The endless games of one seed. A longer campaign begins with the games of a shorter one.
pub struct Games {
    random: Dice,
    edition: Option<Edition>,
    is_legal: bool,
    made: usize,
    set_pieces_made: usize,
    seen: Seen,
}

impl Games {
    /// Games of one edition or, given none, of both by turns. In legal games the player keeps the
    /// rules, and captures whenever it must.
    pub fn new(seed: u64, edition: Option<Edition>, is_legal: bool) -> Self {
        Self {
            random: Dice::with_seed(seed),
            edition,
            is_legal,
            made: 0,
            set_pieces_made: 0,
            seen: Seen::default(),
        }
    }

    fn next_set_piece(&mut self, edition: Edition) -> Option<(Record, FxHashSet<Situation>)> {
        let piece = &SET_PIECES[self.set_pieces_made % SET_PIECES.len()];
        self.set_pieces_made += 1;
        piece.stage(edition, self.random.u16(..))
    }

    fn search(&mut self, player: Player, edition: Edition) -> (Record, FxHashSet<Situation>) {
        let effort = match self.made {
            ..THOROUGH_GAMES => player.effort(),
            _ => player.effort().relaxed(),
        };
        let mut beam = Beam {
            player,
            effort,
            edition,
            seen: &self.seen,
            random: &mut self.random,
        };
        loop {
            let best = beam.run();
            // The survivor is sometimes trapped, and then starts again.
            if player != Player::Survivor || best.record.answers.len() > 2 * LONG_GAME_MOVES {
                return (best.record, best.met);
            }
        }
    }
}

impl Iterator for Games {
    type Item = (Player, Record);

    fn next(&mut self) -> Option<Self::Item> {
        let player = Player::of_game(self.made, self.is_legal);
        let edition = self.edition.unwrap_or(EDITIONS[self.made % 2]);
        let staged = (player == Player::Actor).then(|| self.next_set_piece(edition));
        let (record, met) = (staged.flatten()).unwrap_or_else(|| self.search(player, edition));
        self.made += 1;
        self.seen.add(met);
        Some((player, record))
    }
}
