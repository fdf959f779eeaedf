//! `draughts diff`, and the proof that it can fail.

mod campaigns;
mod causes;
mod differences;
mod eighties;
mod explain;
mod fixes;
mod local_mutants;
mod mutants;
mod mutator;
mod ports;
mod proofs;
mod sweep;
mod thinking;
mod verdicts;
mod watching;

use draughts_harness::basic::{Dialect, tokenise};
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use serde_json::Value;
use zx81::{Model, Rom};

use crate::firmware::{edition_3 as original, unpaced_rom as builtin};
use crate::support::{Outcome, User, repo};

fn listing(name: &str) -> String {
    std::fs::read_to_string(repo("listings").join(name)).unwrap()
}

fn listing_of(edition: Edition) -> String {
    listing(match edition {
        Edition::Repaired => "draughts-repaired.bas",
        _ => "draughts.bas",
    })
}

fn load(rom: &Rom, listing: &str) -> LoadedListing {
    let program = tokenise(listing, Some(Dialect::Bracket)).unwrap();
    LoadedListing::new(rom, Model::Ts1000, program.bytes()).unwrap()
}

/// The original listing, with some pieces of its text replaced.
fn changed(edits: &[(&str, &str)]) -> String {
    edits
        .iter()
        .fold(listing("draughts.bas"), |text, (from, to)| {
            assert_eq!(text.matches(from).count(), 1, "{from}");
            text.replace(from, to)
        })
}

/// A listing with its lines numbered in tens, and its jumps to match.
fn renumbered(listing: &str) -> String {
    let lines: Vec<_> = listing
        .lines()
        .map(|it| it.trim().split_once(' ').unwrap())
        .collect();
    let new = |old: &str| 10 * (1 + lines.iter().position(|it| it.0 == old).unwrap());
    let line = |&(number, statement): &(&str, &str)| match statement.rsplit_once(' ') {
        Some((jump, target)) if jump.ends_with("GOTO") || jump.ends_with("GOSUB") => {
            format!("{} {jump} {}\n", new(number), new(target))
        }
        _ => format!("{} {statement}\n", new(number)),
    };
    lines.iter().map(line).collect()
}

/// A user whose `changed.bas` holds a listing.
fn user_with(listing: String) -> User {
    let user = User::new();
    user.write("changed.bas", listing);
    user
}

fn user_who_changed(from: &str, to: &str) -> User {
    user_with(changed(&[(from, to)]))
}

/// What `--json` says of the difference that `changed.bas` makes.
fn difference(user: &User, flags: &str) -> Value {
    let words = format!("diff --listing changed.bas --json {flags}");
    json(&different(run(user, &words)))["difference"].take()
}

/// Runs a command whose words are parted by single spaces.
fn run(user: &User, words: &str) -> Outcome {
    user.run(&words.split(' ').collect::<Vec<_>>())
}

/// Standard output, once the command is known to have found a difference.
#[track_caller]
fn different(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 1, "{outcome:#?}");
    outcome.stdout
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}
