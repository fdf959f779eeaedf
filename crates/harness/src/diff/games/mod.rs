//! Generates the games of a campaign.
//!
//! A game costs the emulator thousands of times what it costs the port, so each is picked out on
//! the port first, for the [`Situation`]s that the games before it have met least.

mod grid;
mod moves;
mod player;
mod search;
mod set_piece;
mod situation;
mod survey;

use draughts_port::Edition;
use fastrand::Rng;
use rustc_hash::FxHashSet;

pub use player::Player;

pub(super) use grid::square_at;
pub(super) use moves::{any_move, typed};
pub(super) use situation::Situation;
pub(super) use survey::Surveyed;

use crate::Record;
use search::Search;
use set_piece::SET_PIECES;
use situation::Tally;

/// The endless games of one seed. A longer campaign begins with the games of a shorter one.
#[derive(Clone, Debug)]
pub struct Games {
    random: Rng,
    edition: Option<Edition>,
    made: usize,
    rehearsed: usize,
    tally: Tally,
}

impl Games {
    /// Games of one edition or, given none, of both by turns.
    pub fn new(seed: u64, edition: Option<Edition>) -> Self {
        Self {
            random: Rng::with_seed(seed),
            edition,
            made: 0,
            rehearsed: 0,
            tally: Tally::default(),
        }
    }

    /// The next set piece, if it is the actor's turn and the port still allows it.
    fn rehearse(
        &mut self,
        player: Player,
        edition: Edition,
    ) -> Option<(Record, FxHashSet<Situation>)> {
        if player != Player::Actor {
            return None;
        }
        let piece = &SET_PIECES[self.rehearsed % SET_PIECES.len()];
        self.rehearsed += 1;
        piece.stage(edition, self.random.u16(..))
    }
}

impl Iterator for Games {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let player = Player::of_game(self.made);
        let by_turns = [Edition::Original, Edition::Repaired][self.made % 2];
        let edition = self.edition.unwrap_or(by_turns);
        let (record, met) = self.rehearse(player, edition).unwrap_or_else(|| {
            let mut search = Search {
                player,
                edition,
                tally: &self.tally,
                random: &mut self.random,
            };
            let line = search.run();
            (line.record, line.met)
        });
        self.made += 1;
        self.tally.add(met);
        Some(record)
    }
}
