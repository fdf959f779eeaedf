//! Times perft and the search on one core.
//!
//! `PERFT_PEER` may name another program that counts the leaves at depth 12 from the start and
//! prints their number. It is then timed in the same run.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use draughts_checkers::{Engine, Game, Position};

const PERFT_DEPTH: u8 = 12;
const SEARCH_NODES: f64 = 5e6;
const RUNS: usize = 3;

const POSITIONS: [(&str, &str); 3] = [
    ("opening", "B:W21-32:B1-12"),
    (
        "middle game",
        "B:W18,19,21,23,24,26,30,31,32:B1,2,3,6,7,9,11,12,16",
    ),
    ("ending", "B:WK10,20,21,26,28:B4,12,13,15,K27"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let (leaves, ours) = fastest(|| black_box(Position::START).perft(PERFT_DEPTH));
    let rate = |count: u64, seconds: f64| count as f64 / seconds / 1e6;
    println!(
        "perft {PERFT_DEPTH}: {leaves} leaves, {:.0} million a second",
        rate(leaves, ours)
    );

    if let Some(peer) = std::env::var_os("PERFT_PEER") {
        let (output, theirs) = fastest(|| Command::new(&peer).output());
        if !String::from_utf8_lossy(&output?.stdout).contains(&leaves.to_string()) {
            return Err("the peer did not print the same count".into());
        }
        println!(
            "the peer: {:.0} million a second; we are {:.2} times as fast",
            rate(leaves, theirs),
            theirs / ours
        );
    }

    for (name, fen) in POSITIONS {
        let game = Game::new(fen.parse()?);
        let search = || {
            Engine::new(Duration::from_secs(1)).search(&game, |nodes| nodes as f64 / SEARCH_NODES)
        };
        let (found, seconds) = fastest(search);
        let found = found.ok_or("the game is over")?;
        println!(
            "search, {name}: depth {} in {seconds:.2} s, {:.1} million nodes a second",
            found.depth,
            rate(found.nodes, seconds)
        );
    }
    Ok(())
}

/// A job's result, and the seconds of its quickest run.
fn fastest<T>(mut job: impl FnMut() -> T) -> (T, f64) {
    let run = |_| {
        let (start, used) = (Instant::now(), processor_seconds());
        let result = job();
        let spent = processor_seconds()
            .zip(used)
            .map(|(now, before)| now - before);
        (result, spent.unwrap_or(start.elapsed().as_secs_f64()))
    };
    (0..RUNS)
        .map(run)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("there are runs")
}

/// On Linux, the time that this process and its children have run, which other load disturbs less.
fn processor_seconds() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    let hundredths = status
        .rsplit_once(')')?
        .1
        .split_whitespace()
        .skip(11)
        .take(4);
    hundredths
        .map(|it| Some(it.parse::<f64>().ok()? / 100.0))
        .sum()
}
