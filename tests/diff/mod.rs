//! `draughts diff`, and the proof that it can fail.

mod campaigns;
mod differences;
mod mutants;
mod mutator;

use serde_json::Value;

use crate::support::{Outcome, User, repo};

fn listing(name: &str) -> String {
    std::fs::read_to_string(repo("listings").join(name)).unwrap()
}

/// A user whose `changed.bas` is the original listing with one piece of text replaced.
fn user_who_changed(from: &str, to: &str) -> User {
    let original = listing("draughts.bas");
    assert_eq!(original.matches(from).count(), 1, "{from}");
    let user = User::new();
    user.write("changed.bas", original.replace(from, to));
    user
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
