//! Generates the games of a campaign.
//!
//! A game costs the emulator thousands of times what it costs the port, so each is picked out on
//! the port first, for the [`Situation`]s that the games before it have met least.

mod grid;
mod moves;
mod player;
mod search;
mod situation;
mod survey;

use draughts_port::Edition;
use fastrand::Rng;

pub use player::Player;

pub(super) use moves::{any_move, typed};
pub(super) use situation::Situation;
pub(super) use survey::Surveyed;

use crate::Record;
use search::Search;
use situation::Tally;

/// The endless games of one seed. A longer campaign begins with the games of a shorter one.
#[derive(Clone, Debug)]
pub struct Games {
    random: Rng,
    edition: Option<Edition>,
    made: usize,
    tally: Tally,
}

impl Games {
    /// Games of one edition or, given none, of both by turns.
    pub fn new(seed: u64, edition: Option<Edition>) -> Self {
        Self {
            random: Rng::with_seed(seed),
            edition,
            made: 0,
            tally: Tally::default(),
        }
    }
}

impl Iterator for Games {
    type Item = Record;

    fn next(&mut self) -> Option<Self::Item> {
        let player = Player::of_game(self.made);
        let by_turns = [Edition::Original, Edition::Repaired][self.made % 2];
        let line = Search {
            player,
            edition: self.edition.unwrap_or(by_turns),
            tally: &self.tally,
            curiosity: 1.0,
            random: &mut self.random,
        }
        .run();
        self.made += 1;
        self.tally.add(line.met);
        Some(line.record)
    }
}
