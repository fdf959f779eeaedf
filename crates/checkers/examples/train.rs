//! Trains the evaluation by self-play, and writes its weights after each round.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [rounds, path] = arguments.as_slice() else {
        return Err("usage: train ROUNDS WEIGHTS.bin".into());
    };
    for (number, round) in (1..).zip(draughts_checkers::training::train(rounds.parse()?)) {
        std::fs::write(path, &round.weights)?;
        println!(
            "round {number}: {} positions, error {:.5}",
            round.samples, round.error
        );
    }
    Ok(())
}
