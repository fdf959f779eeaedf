//! A game: its moves so far, and how it ends.

use crate::moves::Move;
use crate::position::Position;
use crate::square::Side;

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    /// This side won: the other had no legal move on its turn, or resigned.
    Won(Side),
    /// Each side made 40 moves with no capture and no man moved, or the players agreed.
    Drawn,
}

/// A move that [`Game::play`] would not make.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0} cannot be played here")]
pub struct IllegalMove(Move);

/// A starting position and the legal moves played from it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The result that the players came to, in a position that could have been played on.
    conclusion: Option<Outcome>,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Game {
    /// The value of [`quiet_plies`](Self::quiet_plies) that draws the game.
    pub const DRAW_PLIES: usize = 80;

    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
            conclusion: None,
        }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The starting position, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves of both sides, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of the move at a ply. It starts at 1, and rises when White has moved.
    pub(crate) fn number_of(&self, ply: usize) -> usize {
        (ply + usize::from(self.positions[0].turn == Side::White)) / 2 + 1
    }

    /// How many moves, of either side, have passed since a capture or a man's move.
    pub fn quiet_plies(&self) -> usize {
        let played = self.positions.iter().zip(&self.moves);
        played
            .rev()
            .take_while(|(position, it)| !position.is_progress(**it))
            .count()
    }

    /// How the game ended, if it has. A move that wins does so even if it is the fortieth.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if !position.can_step() && !position.must_capture() {
            Some(Outcome::Won(position.turn.opponent()))
        } else if self.quiet_plies() >= Self::DRAW_PLIES {
            Some(Outcome::Drawn)
        } else {
            self.conclusion
        }
    }

    /// Ends the game by resignation or by agreement. A game that is over keeps its result.
    pub fn conclude(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.conclusion = Some(outcome);
        }
    }

    /// Whether the players ended the game, and not the rules.
    pub fn is_concluded(&self) -> bool {
        self.conclusion.is_some()
    }

    /// Makes a move, unless it is illegal or the game is over.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        if self.outcome().is_some() || !self.position().legal_moves().contains(&chosen) {
            return Err(IllegalMove(chosen));
        }
        self.push(chosen);
        Ok(())
    }

    /// Makes a legal move, even after a draw: recorded games were played under other draw rules.
    pub(crate) fn push(&mut self, legal: Move) {
        self.positions.push(self.position().after(legal));
        self.moves.push(legal);
    }

    /// The game as it stood after its first `plies` moves, which undoes the rest and any conclusion.
    pub fn up_to(&self, plies: usize) -> Self {
        let plies = plies.min(self.moves.len());
        Self {
            positions: self.positions[..=plies].to_vec(),
            moves: self.moves[..plies].to_vec(),
            conclusion: None,
        }
    }
}
