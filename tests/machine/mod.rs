//! The emulator, its driver and `draughts run`.

/// Makes each function that takes a [`Rom`] a test on the built-in firmware, and an ignored test
/// on the original.
macro_rules! on_both_firmwares {
    ($($test:ident),* $(,)?) => {
        mod built_in {
            $(#[test]
            fn $test() {
                super::$test(&crate::machine::built_in());
            })*
        }
        mod original {
            $(#[test]
            #[ignore = "needs the original ROM, named by DRAUGHTS_ROM"]
            fn $test() {
                super::$test(&crate::machine::original());
            })*
        }
    };
}

mod cassette;
mod driver;
mod engine;
mod interrupting;
mod lacks;
mod run;
mod shortcuts;
mod tapes;

use std::fs;

use draughts_harness::Screen;
use draughts_harness::basic::{character_text, tokenise};
use draughts_harness::driver::{Chord, Driver, Signal};
use zx81::tape::Image;
use zx81::{CLOCK_HZ, Model, Rom};

use crate::support::{User, original_rom, repo};

fn built_in() -> Rom {
    Rom::new(&fs::read(repo("roms/builtin.rom")).unwrap()).unwrap()
}

fn original() -> Rom {
    Rom::new(&fs::read(original_rom()).unwrap()).unwrap()
}

fn program(text: &str) -> Vec<u8> {
    tokenise(text, None).unwrap().bytes().to_vec()
}

fn draughts() -> Vec<u8> {
    program(&fs::read_to_string(repo("listings/draughts.bas")).unwrap())
}

/// The rows that are not blank.
fn text(screen: &Screen) -> Vec<String> {
    let rows = screen
        .0
        .iter()
        .map(|row| row.map(character_text).concat().trim_end().to_owned());
    rows.filter(|row| !row.is_empty()).collect()
}

fn start(rom: &Rom, listing: &str) -> Driver {
    let mut driver = Driver::boot(rom, Model::Ts1000).unwrap();
    driver
        .start(&Image::from_program(&program(listing), None).unwrap())
        .unwrap();
    driver
}

fn type_text(driver: &mut Driver, text: &str) {
    driver.type_keys(
        text.chars()
            .map(|character| Chord::typing(character).unwrap()),
    );
}

#[track_caller]
fn next_signal(driver: &mut Driver) -> Signal {
    driver.run(300 * CLOCK_HZ).expect("a signal")
}

#[track_caller]
fn run_to_report(driver: &mut Driver) -> String {
    loop {
        if let Signal::Report(report) = next_signal(driver) {
            return report.to_string();
        }
    }
}

/// `draughts run --headless` on a firmware: the rows that are not blank, and the notes.
#[track_caller]
fn run_headless(user: &User, rom: &Rom, args: &[&str]) -> (Vec<String>, String) {
    user.write("it.rom", rom.bytes());
    let outcome = user.run(&[&["run", "--headless", "--rom", "it.rom"], args].concat());
    let notes = outcome.stderr.clone();
    let screen = outcome.success();
    let rows = screen.lines().map(str::trim).filter(|row| !row.is_empty());
    (rows.map(str::to_owned).collect(), notes)
}

/// The path of a small program that once went wrong.
fn case(name: &str) -> String {
    repo("tests/machine/cases").join(name).display().to_string()
}
