//! Makes the evaluation's weights from nothing but the rules.
//!
//! Each round the engine plays itself with the weights so far. The network then learns to predict
//! at a glance what the searches later in those games found out.

mod learner;
mod self_play;

use std::sync::Arc;

use self::learner::Learner;
use crate::search::Engine;
use crate::search::network::{Inputs, Network};

const GAMES_A_ROUND: usize = 1000;
const LESSONS_A_ROUND: usize = 1_500_000;

/// A position, and the share of a point that the side to move can expect from it.
#[derive(Clone, Copy)]
struct Sample {
    inputs: Inputs,
    expectation: f32,
}

/// How a round went.
pub struct Round {
    /// The positions collected in all rounds so far.
    pub samples: usize,
    /// The mean squared error on this round's positions, before learning from them.
    pub error: f32,
    /// The content of `weights.bin`.
    pub weights: Vec<u8>,
}

/// Trains for a number of rounds, yielding each as it ends.
pub fn train(rounds: usize) -> impl Iterator<Item = Round> {
    let mut random = fastrand::Rng::with_seed(1981);
    let mut learner = Learner::new(&mut random);
    let mut samples = Vec::new();
    (0..rounds).map(move |round| {
        let progress = round as f32 / rounds as f32;
        let network = Arc::new(Network::from_bytes(&learner.to_bytes()));
        let mut engine = Engine::with_network(1 << 18, network);
        // Early weights are too poor to be worth searching deeply with.
        let nodes = 500.0 + 1500.0 * f64::from(progress);
        let known = samples.len();
        for _ in 0..GAMES_A_ROUND {
            self_play::play(&mut engine, nodes, &mut random, &mut samples);
        }
        let error = learner.error(&samples[known..]);

        let recent = &samples[samples.len() / 3..];
        let lessons = LESSONS_A_ROUND.min(recent.len() * 8);
        let rate = 0.002 * (1.02 - progress);
        learner.learn(
            (0..lessons).map(|_| recent[random.usize(..recent.len())]),
            rate,
        );
        Round {
            samples: samples.len(),
            error,
            weights: learner.to_bytes(),
        }
    })
}

/// The share of a point that a score, in the network's units, stands for.
fn expectation(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}
