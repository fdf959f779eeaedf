//! What is played, and in what order: the user's records, generated games, and the sweep.

mod answers;
mod check;
mod dice;
mod games;
mod grid;
mod kinds;
mod sweep;
mod turn;
mod typing;

use std::iter;

pub(super) use dice::Dice;
pub use games::{Games, Player};
pub(super) use games::{Situation, Surveyed, any_move, named_square};
pub use sweep::sweep;
pub(super) use typing::{played, typed, yes_or_no};

use super::plan::Plan;
use crate::Record;

/// The games of the default check. The last of them is the long one.
const USUAL_GAMES: usize = games::LONG_GAME + 1;
/// The default check goes on to this many while a changed line is untested.
const MOST_GAMES: usize = 40;

/// Where an input comes from. Each kind is counted from 0.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Record(usize),
    Game(usize, Player),
    Position(usize),
}

pub(super) struct Input {
    pub(super) origin: Origin,
    pub(super) record: Record,
}

impl Plan {
    /// The inputs that are always played. Each is generated only when it is wanted.
    pub(super) fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        let inputs = |records: Vec<Record>, origin: fn(usize) -> Origin| {
            (0..)
                .map(origin)
                .zip(records)
                .map(|(origin, record)| Input { origin, record })
        };
        let records = self.records.iter().map(|(_, record)| record.clone());
        let (own, is_legal) = (self.positions.clone(), self.is_legal_only);
        let swept = self.campaign.filter(|_| self.has_sweep());
        let positions = move || {
            let sweep = swept.map_or_else(Vec::new, |campaign| sweep(campaign.edition, is_legal));
            inputs([own, sweep].concat(), Origin::Position)
        };
        inputs(records.collect(), Origin::Record)
            .chain(self.games().take(self.games_planned()))
            .chain(iter::once_with(positions).flatten())
    }

    /// The games with which the default check goes on while a changed line is untested.
    pub(super) fn extra_games(&self) -> impl Iterator<Item = Input> + use<> {
        let is_open_ended = self.campaign.is_some_and(|it| it.games.is_none());
        let most = if is_open_ended { MOST_GAMES } else { 0 };
        self.games().take(most).skip(USUAL_GAMES)
    }

    pub(super) fn games_planned(&self) -> usize {
        (self.campaign).map_or(0, |campaign| campaign.games.unwrap_or(USUAL_GAMES))
    }

    fn games(&self) -> impl Iterator<Item = Input> + use<> {
        let games = (self.campaign).map(|it| Games::new(it.seed, it.edition, self.is_legal_only));
        let games = games.into_iter().flatten().enumerate();
        games.map(|(index, (player, record))| Input {
            origin: Origin::Game(index, player),
            record,
        })
    }

    /// Such as `in game 3 (original edition)`.
    pub(super) fn place(&self, origin: Origin, record: &Record) -> String {
        let input = match origin {
            Origin::Record(index) => return format!("in {}", self.records[index].0.shown),
            Origin::Game(index, _) => format!("game {}", index + 1),
            Origin::Position(index) => format!("position {} of the sweep", index + 1),
        };
        format!("in {input} ({} edition)", record.edition)
    }
}
