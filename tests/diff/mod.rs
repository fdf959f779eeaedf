//! `draughts diff`, and the proof that it can fail.

mod campaigns;
mod differences;
mod eighties;
mod mutants;
mod mutator;
mod proofs;
mod thinking;
mod watching;

use draughts_harness::basic::{Dialect, tokenise};
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use serde_json::Value;
use zx81::{Model, Rom};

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

/// The built-in firmware, with the byte cleared that makes it keep the original's pace.
fn builtin() -> Rom {
    let mut image = *include_bytes!("../../roms/builtin.rom");
    image[0x3FFF] = 0;
    Rom::new(&image).unwrap()
}

fn original() -> Rom {
    Rom::new(&std::fs::read(crate::support::original_rom()).unwrap()).unwrap()
}

fn load(rom: &Rom, listing: &str) -> LoadedListing {
    let program = tokenise(listing, Some(Dialect::Bracket)).unwrap();
    LoadedListing::new(rom, Model::Ts1000, program.bytes()).unwrap()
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
