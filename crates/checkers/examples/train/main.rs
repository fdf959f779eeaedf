//! Makes the evaluation's weights from nothing but the rules.
//!
//! Each round the engine plays itself with the weights so far. The network then learns to predict
//! at a glance what the searches later in those games found out.
//!
//! `train ROUNDS WEIGHTS.bin` writes the weights after each round.

mod learner;
mod self_play;

/// The trainer needs the engine's private parts, so it compiles the library's files as its own.
#[path = "../../src"]
#[allow(dead_code, unreachable_pub)]
mod library {
    pub mod endings;
    pub mod fen;
    pub mod game;
    pub mod kings;
    pub mod moves;
    pub mod notation;
    pub mod position;
    pub mod search;
    pub mod square;
}

use std::error::Error;

use learner::Learner;
// Those files name each other from the crate's root.
use library::{endings, game, kings, moves, notation, position, search, square};

const GAMES_A_ROUND: usize = 1000;
const LESSONS_A_ROUND: usize = 1_500_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [rounds, path] = arguments.as_slice() else {
        return Err("usage: train ROUNDS WEIGHTS.bin".into());
    };
    let rounds: usize = rounds.parse()?;
    let mut random = fastrand::Rng::with_seed(1981);
    let mut learner = Learner::new(&mut random);
    let mut samples = Vec::new();
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let mut engine = search::Engine::with_weights(1 << 18, &learner.to_bytes());
        // Early weights are too poor to be worth searching deeply with.
        let nodes = 500.0 + 1500.0 * f64::from(progress);
        let known = samples.len();
        for _ in 0..GAMES_A_ROUND {
            self_play::play(&mut engine, nodes, &mut random, &mut samples);
        }
        // Measured on this round's positions, before learning from them.
        let error = learner.error(&samples[known..]);

        let recent = &samples[samples.len() / 3..];
        let count = LESSONS_A_ROUND.min(recent.len() * 8);
        let lessons = (0..count).map(|_| recent[random.usize(..recent.len())]);
        learner.learn(lessons, 0.002 * (1.02 - progress));
        std::fs::write(path, learner.to_bytes())?;
        let (number, positions) = (round + 1, samples.len());
        println!("round {number}: {positions} positions, error {error:.5}");
    }
    Ok(())
}
