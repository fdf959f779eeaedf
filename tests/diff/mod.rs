//! `draughts diff`, and the proof that it can fail.

mod campaigns;
mod causes;
mod changes;
mod differences;
mod eighties;
mod explain;
mod fixes;
mod inputs;
mod local_mutants;
mod mutants;
mod mutator;
mod proofs;
mod slips;
mod sweep;
mod thinking;
mod verdicts;
mod watching;

use std::collections::BTreeMap;

use draughts_harness::basic::{Dialect, tokenise};
use draughts_harness::diff::{Name, Plan, Runner};
use draughts_harness::{LoadedListing, Record};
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

/// The port against the published listings, with no inputs yet.
fn plan(rom: &Rom) -> Plan {
    let [original, repaired] = [Edition::Original, Edition::Repaired].map(listing_of);
    Plan::new("ROM".into(), rom, Model::Ts1000, [&original, &repaired]).unwrap()
}

fn unnamed(records: impl IntoIterator<Item = Record>) -> Vec<(Name, Record)> {
    let with_name = |record| (Name::default(), record);
    records.into_iter().map(with_name).collect()
}

/// Plays a plan only as far as its first difference, and says whether it has one.
fn differs(plan: Plan) -> bool {
    let mut runner = Runner::new(plan, 1, Default::default()).unwrap();
    loop {
        let progress = runner.step().unwrap();
        if progress.has_differed || progress.is_over {
            return progress.has_differed;
        }
    }
}

/// The original listing with some lines typed in. A number alone deletes its line.
fn typed_in(lines: &[&str]) -> String {
    let original = listing("draughts.bas");
    let mut all = BTreeMap::new();
    for line in original.lines().map(str::trim).chain(lines.iter().copied()) {
        let (number, statement) = line.split_once(' ').unwrap_or((line, ""));
        all.insert(number.parse::<u16>().unwrap(), statement);
    }
    all.retain(|_, statement| !statement.is_empty());
    let line = |(number, statement)| format!("{number} {statement}\n");
    all.into_iter().map(line).collect()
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
