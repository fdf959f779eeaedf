//! The computer's thinking, as questions and replies that can cross to a thread or a worker.

use std::sync::atomic::AtomicBool;

use draughts_checkers::{Game, Level, Move, Opponent, pdn};
use serde::{Deserialize, Serialize};

/// Which move to make in a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    level: String,
    seed: u32,
    pdn: String,
}

/// The move, by its place among the legal ones.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reply(Option<usize>);

impl Question {
    pub(super) fn new(level: Level, seed: u64, game: &Game) -> Self {
        Self {
            level: level.to_string(),
            seed: seed as u32,
            pdn: pdn::write(game, &[]),
        }
    }
}

impl Reply {
    pub(super) fn chosen(&self, game: &Game) -> Option<Move> {
        game.position().legal_moves().get(self.0?).copied()
    }
}

/// Answers questions, and keeps what it has learned from one to the next.
#[derive(Default)]
pub struct Search {
    opponent: Option<(Level, Opponent)>,
}

impl Search {
    /// Thinks for up to a second. Setting `hurry` ends that at once.
    pub fn answer(&mut self, question: &Question, hurry: &AtomicBool) -> Reply {
        Reply(self.choose(question, hurry))
    }

    fn choose(&mut self, question: &Question, hurry: &AtomicBool) -> Option<usize> {
        let level = question.level.parse().ok()?;
        let record = pdn::read(&question.pdn).next()?.ok()?;
        self.opponent.take_if(|(known, _)| *known != level);
        let new = || (level, Opponent::new(level, question.seed.into()));
        let chosen = self
            .opponent
            .get_or_insert_with(new)
            .1
            .choose(record.game(), hurry)?;
        record
            .game()
            .position()
            .legal_moves()
            .iter()
            .position(|&it| it == chosen)
    }
}
