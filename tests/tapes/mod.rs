//! Listings and tapes.

mod commands;
mod crackles;
mod editor;
mod formats;
mod generate;
mod keywords;
mod listings;
mod memory;
mod mistakes;
mod notations;
mod numbering;
mod odd_files;
mod pages;
mod printed;
mod recordings;
mod round_trip;
mod sound;
mod typist;

use std::fmt::Write;

use draughts_harness::basic::tokenise;
use zx81::tape::{Error, Format, Tape};

use crate::support::repo;

fn fixture(path: &str) -> String {
    std::fs::read_to_string(repo(path)).unwrap()
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(repo("tests/tapes/fixtures").join(name)).unwrap()
}

fn case_text(name: &str) -> String {
    String::from_utf8(case(name)).unwrap()
}

/// Draughts as the original ROM saved it.
fn saved_draughts() -> Vec<u8> {
    std::fs::read(repo("listings/draughts.p")).unwrap()
}

/// A tape of three lines, which plays for four seconds.
fn three() -> Tape {
    only_recording(Format::P81, &case("three.p81")).unwrap()
}

#[track_caller]
fn program(text: &str) -> Vec<u8> {
    match tokenise(text, None) {
        Ok(program) => program.bytes().to_vec(),
        Err(errors) => panic!("{text}\n{errors}"),
    }
}

#[track_caller]
fn notes(text: &str) -> Vec<String> {
    let program = tokenise(text, None).unwrap();
    program.notes().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn errors(text: &str) -> String {
    tokenise(text, None).unwrap_err().to_string()
}

#[track_caller]
fn only_recording(format: Format, file: &[u8]) -> Result<Tape, Error> {
    let mut recordings = format.read(file);
    assert_eq!(recordings.len(), 1);
    recordings.remove(0)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        write!(text, "{byte:02x}").unwrap();
        text
    })
}
