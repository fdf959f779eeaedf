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

pub(super) use moves::any_move;
pub(super) use situation::Situation;
pub(super) use survey::Surveyed;

use crate::Record;
use crate::diff::dice::Dice;
use search::Search;
use set_piece::SET_PIECES;
use situation::Tally;

/// How many games are searched for with full effort.
const THOROUGH_GAMES: usize = 200;

/// The endless games of one seed. A longer campaign begins with the games of a shorter one.
#[derive(Clone, Debug)]
pub struct Games {
    random: Dice,
    edition: Option<Edition>,
    made: usize,
    rehearsed: usize,
    tally: Tally,
    keeps_rules: bool,
}

impl Games {
    /// Games of one edition or, given none, of both by turns.
    pub fn new(seed: u64, edition: Option<Edition>) -> Self {
        Self {
            random: Dice::with_seed(seed),
            edition,
            made: 0,
            rehearsed: 0,
            tally: Tally::default(),
            keeps_rules: false,
        }
    }

    /// Makes other games, in which the player keeps the rules and captures whenever it must.
    #[must_use]
    pub fn legal(mut self) -> Self {
        self.keeps_rules = true;
        self
    }

    /// Who plays the game that has `index` games before it.
    pub fn player(&self, index: usize) -> Player {
        // The number is odd, so that each plays both editions.
        const LAWFUL: [Player; 3] = [Player::Champion, Player::Legal, Player::Besieger];
        match self.keeps_rules {
            true => LAWFUL[index % LAWFUL.len()],
            false => Player::of_game(index),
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
        let player = self.player(self.made);
        let by_turns = [Edition::Original, Edition::Repaired][self.made % 2];
        let edition = self.edition.unwrap_or(by_turns);
        let (record, met) = self.rehearse(player, edition).unwrap_or_else(|| {
            let effort = player.effort();
            let mut search = Search {
                player,
                effort: if self.made < THOROUGH_GAMES {
                    effort
                } else {
                    effort.relaxed()
                },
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

#[cfg(test)]
mod tests {
    use draughts_port::{Cell, Ending, Game, Moment, Quirk, Square, Wait};

    use super::*;

    fn moments(record: &Record) -> Vec<Moment> {
        let mut game = Game::new(record.edition, record.seed);
        let answer = |answer| {
            game.answer(answer);
            game.moments().cloned().collect::<Vec<_>>()
        };
        record.answers.iter().flat_map(answer).collect()
    }

    #[test]
    fn the_first_games_of_any_seed_name_every_square_and_end_in_every_way() {
        for seed in [0, 2, 1982, u64::MAX] {
            let mut games = Games::new(seed, None);
            games.nth(19);
            let endings = [
                Ending::Conceded,
                Ending::ComputerWon,
                Ending::HumanWon,
                Ending::SubscriptWrong,
            ];
            let squares = Square::all().map(Situation::Named);
            let quirks = Quirk::ALL.iter().copied().map(Situation::Quirk);
            for wanted in squares.chain(quirks).chain(endings.map(Situation::Ending)) {
                let is_met = games.tally.worth(wanted) < Tally::default().worth(wanted);
                assert!(is_met, "seed {seed} lacks {wanted:?}");
            }
        }
    }

    #[test]
    fn the_lawful_players_keep_the_rules_and_the_strong_ones_win() {
        let (mut has_crowned, mut endings) = (false, Vec::new());
        for (index, record) in Games::new(1, Some(Edition::Repaired)).take(56).enumerate() {
            let player = Player::of_game(index);
            if matches!(player.conduct(), player::Conduct::Lawless(_)) {
                continue;
            }
            for moment in moments(&record) {
                assert!(!moment.quirks.contains(Quirk::Unchecked), "{record}");
                has_crowned |= moment.board.cells().contains(&Cell::HumanKing);
                if let Wait::Stop(ending) = moment.wait {
                    endings.push((player, ending));
                }
            }
        }
        assert!(has_crowned);
        assert!(endings.contains(&(Player::Champion, Ending::HumanWon)));
        assert!(endings.contains(&(Player::Besieger, Ending::Conceded)));
    }
}
