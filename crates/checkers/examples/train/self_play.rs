//! Plays one quick game, and labels its positions by temporal differences.

use fastrand::Rng;

use crate::game::{Game, Outcome};
use crate::learner::{Sample, expectation};
use crate::position::Position;
use crate::search::Engine;
use crate::search::network::{Inputs, SCORE_UNIT};

/// How much of a position's label comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.75;

/// What is left of an advantage for each ply that it takes to cash, so that progress scores.
const PATIENCE: f32 = 0.998;

/// How often a move is random. The search meets far worse positions than good play leads to.
const BLUNDERS: f32 = 0.025;

struct Turn {
    position: Position,
    /// What the search expected for the side to move. A forced move is not searched.
    expected: Option<f32>,
    random: bool,
}

pub(super) fn play(engine: &mut Engine, nodes: f64, random: &mut Rng, samples: &mut Vec<Sample>) {
    let mut game = Game::default();
    for _ in 0..random.usize(2..=9) {
        if let Some(opening) = random.choice(game.position().legal_moves()) {
            game.push(opening);
        }
    }
    let mut turns = Vec::new();
    // What the side to move can expect from the position where the game is left.
    let mut later = loop {
        let Some(found) = engine.search(&game, |visited| visited as f64 / nodes) else {
            break if game.outcome() == Some(Outcome::Drawn) {
                0.5
            } else {
                0.0
            };
        };
        let expected = match found.plies_to_end() {
            Some(plies) => discounted(f32::from(found.score > 0), plies),
            None => expectation(found.score as f32 / SCORE_UNIT),
        };
        let stalled = game.quiet_plies() >= if found.score.abs() < 25 { 10 } else { 40 };
        if found.depth > 0 && (stalled || found.plies_to_end().is_some_and(|plies| plies < 8)) {
            break if stalled && found.plies_to_end().is_none() {
                0.5
            } else {
                expected
            };
        }
        let position = *game.position();
        let blunder = random
            .choice(position.legal_moves())
            .filter(|_| random.f32() < BLUNDERS);
        turns.push(Turn {
            position,
            expected: (found.depth > 0).then_some(expected),
            random: blunder.is_some(),
        });
        game.push(blunder.unwrap_or(found.best));
    };
    for turn in turns.iter().rev() {
        later = discounted(1.0 - later, 1);
        if let Some(expected) = turn.expected {
            let hindsight = if turn.random { 0.0 } else { HINDSIGHT };
            later = hindsight * later + (1.0 - hindsight) * expected;
        }
        if !turn.position.must_capture() {
            samples.push(Sample {
                inputs: Inputs::of(&turn.position),
                expectation: later,
            });
        }
    }
}

fn discounted(expectation: f32, plies: u32) -> f32 {
    0.5 + (expectation - 0.5) * PATIENCE.powi(plies as i32)
}
