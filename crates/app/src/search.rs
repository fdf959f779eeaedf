//! The computer's thinking, as questions and replies that can cross to a thread or a worker.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use draughts_checkers::{Game, Level, Move, Opponent, pdn};
use serde::{Deserialize, Serialize};

/// Which move to make in a game, or how it stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    /// The level that is to move. With none, the game is assessed at full strength.
    level: Option<String>,
    seed: u32,
    pdn: String,
}

/// The answer to a [`Question`]. The default has no move, and means that the search failed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reply {
    /// The move, by its place among the legal ones.
    choice: Option<usize>,
    /// Of an assessment: the worth of the position to the side to move, where a man is about 100.
    pub(crate) score: i32,
    pub(crate) plies_to_end: Option<u32>,
}

impl Question {
    pub(crate) fn new(level: Option<Level>, seed: u64, game: &Game) -> Self {
        Self {
            level: level.map(|level| level.to_string()),
            seed: seed as u32,
            pdn: pdn::write(game, &[]),
        }
    }
}

impl Reply {
    pub(crate) fn chosen(&self, game: &Game) -> Option<Move> {
        game.position().legal_moves().get(self.choice?).copied()
    }
}

/// Puts questions to a [`Search`] that runs elsewhere, one at a time.
pub trait Searcher {
    /// Asks a question, in place of any that is open.
    fn ask(&mut self, question: Question);

    /// The reply, if it has come. It is given once.
    fn poll(&mut self) -> Option<Reply>;

    /// Waits for the reply. Only a terminal does, so a host that cannot block need not.
    fn wait(&mut self) -> Option<Reply> {
        self.poll()
    }

    /// Drops the open question, if there is one.
    fn cancel(&mut self);
}

/// Answers questions, and keeps what it has learned from one to the next.
#[derive(Default)]
pub struct Search {
    /// One for each level that has been wanted. Only Hard's takes much memory.
    opponents: HashMap<Level, Opponent>,
}

impl Search {
    /// Thinks for up to a second. Setting `hurry` ends that at once.
    pub fn answer(&mut self, question: &Question, hurry: &AtomicBool) -> Reply {
        self.think(question, hurry).unwrap_or_default()
    }

    fn think(&mut self, question: &Question, hurry: &AtomicBool) -> Option<Reply> {
        let record = pdn::read(&question.pdn).next()?.ok()?;
        let game = record.game();
        let level = match &question.level {
            Some(name) => name.parse().ok()?,
            None => Level::Hard,
        };
        let new_opponent = || Opponent::new(level, question.seed.into());
        let opponent = self.opponents.entry(level).or_insert_with(new_opponent);
        let (chosen, score, plies_to_end) = if question.level.is_some() {
            (opponent.choose(game, hurry)?, 0, None)
        } else {
            let found = opponent.assess(game, hurry)?;
            (found.best, found.score, found.plies_to_end())
        };
        let moves = game.position().legal_moves();
        Some(Reply {
            choice: moves.iter().position(|&legal| legal == chosen),
            score,
            plies_to_end,
        })
    }
}
