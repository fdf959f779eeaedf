//! Listings and tapes.

mod recordings;

use std::fmt::Write;

use draughts_harness::basic::tokenise;

use crate::support::repo;

fn fixture(path: &str) -> String {
    std::fs::read_to_string(repo(path)).unwrap()
}

#[track_caller]
fn program(text: &str) -> Vec<u8> {
    match tokenise(text, None) {
        Ok(program) => program.bytes().to_vec(),
        Err(errors) => panic!("{text}\n{errors}"),
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        write!(text, "{byte:02x}").unwrap();
        text
    })
}
