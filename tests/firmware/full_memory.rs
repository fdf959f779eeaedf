//! A program that fills memory stops where it does on the original, or the emulator is told.

use std::ops::Range;

use draughts_harness::driver::Driver;
use zx81::{Lack, Model};

use super::case::{comes_to_rest, start, text};
use super::programs::{Author, DECLARATIONS};
use super::{builtin, original, paced, recording, seeds};

const RECORDING: &str = "full-memory.txt";
const RECORDED: Range<u64> = 0..120;

/// Repeats a statement with two bytes less each time, and counts the times in N.
fn listing(seed: u64) -> String {
    let mut author = Author::new(seed);
    let (statement, spare) = (author.statement(3), author.rng.u16(400..402));
    // A jump could make a loop that takes no memory.
    let statement = statement.replace("GOTO", "LET Z=");
    let mode = ["SLOW", "FAST", "FAST", "FAST"][seed as usize % 4];
    let declarations = (10..).zip(DECLARATIONS);
    let declarations: String = declarations
        .map(|(at, line)| format!("{at} {line}\n"))
        .collect();
    format!(
        "1 FAST\n2 RAND 7\n3 DIM W$(PEEK 16386-PEEK 16412+256*(PEEK 16387-PEEK 16413)-{spare})\n\
         4 LET N=0\n{declarations}30 {mode}\n40 LET N=N+1\n50 PRINT AT 0,0;\n60 {statement}\n\
         70 GOSUB 40\n"
    )
}

/// The report and N, and whether the emulator was told that they may differ.
fn outcome(booted: &Driver, seed: u64) -> (String, bool) {
    let mut driver = booted.clone();
    start(&mut driver, &listing(seed));
    assert!(comes_to_rest(&mut driver, 3000), "{}", listing(seed));
    let (report, count) = (
        text(&driver.screen().0[23]),
        driver.number('N').unwrap_or(0.0),
    );
    let was_told = driver.machine().lacks().contains(&Lack::Room);
    (format!("{seed}: {report} after {count}"), was_told)
}

fn on_the_original(seeds: Range<u64>) -> Vec<String> {
    let booted = original(Model::Zx81);
    seeds.map(|seed| outcome(&booted, seed).0).collect()
}

fn assert_same_or_told(seeds: Range<u64>, theirs: &[String]) {
    let machines = [builtin, paced, builtin].map(|boot| boot(Model::Zx81));
    let (mut full, mut told) = (0, 0);
    for (seed, theirs) in seeds.zip(theirs) {
        let (ours, was_told) = outcome(&machines[seed as usize % 3], seed);
        assert!(
            was_told || ours == *theirs,
            "{}{ours}, {theirs}",
            listing(seed)
        );
        full += usize::from(theirs.contains(": 4/"));
        told += usize::from(ours != *theirs);
    }
    eprintln!(
        "{full} of {} fill memory; {told} differ, with a note",
        theirs.len()
    );
    assert!(full * 4 > theirs.len() * 3 && told * 50 <= theirs.len());
}

#[test]
fn report_4_comes_as_recorded() {
    assert_same_or_told(RECORDED, &recording::read(RECORDING));
}

#[test]
#[ignore = "needs the original ROM"]
fn report_4_comes_as_on_the_original() {
    recording::check_or_renew(RECORDING, &on_the_original(RECORDED));
    let seeds = seeds(1000..1500);
    assert_same_or_told(seeds.clone(), &on_the_original(seeds));
}
