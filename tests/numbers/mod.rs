//! The built-in firmware's arithmetic, against the original ROM's.
//!
//! `recorded/` holds what ROM edition 3 gave for a spread of cases. To record them afresh:
//!
//! ```text
//! DRAUGHTS_RECORD=1 DRAUGHTS_ROM=zx81.edition3.rom cargo test numbers::the_recordings -- --ignored
//! ```
//!
//! `DRAUGHTS_SEED` gives `fresh_cases_agree_with_the_original` other cases to try.

mod calculator;
mod case;
mod number;
mod topics;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;

use crate::firmware::{edition_3, paced_rom, unpaced_rom};
use crate::support::repo;
use calculator::Calculator;
use case::{Answer, Case};
use topics::Topic;

/// How many times larger than a recording the fresh sample is.
const FRESH_SAMPLES: usize = 41;

fn recording_path(topic: &Topic) -> PathBuf {
    repo(&format!("tests/numbers/recorded/{}.tsv", topic.name))
}

fn recording(topic: &Topic) -> Vec<(Case, Answer)> {
    let text = fs::read_to_string(recording_path(topic)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(case::parse_row).collect()
}

fn record(topic: &Topic, original: &mut Calculator) {
    let mut text = String::from("# BASIC\toperands\twhat ROM edition 3 gives\n");
    for case in (topic.cases)(&mut Rng::with_seed(81)) {
        writeln!(text, "{case}\t{}", original.answer(&case)).unwrap();
    }
    fs::write(recording_path(topic), text).unwrap();
}

#[track_caller]
fn assert_answers(calculator: &mut Calculator, expected: &[(Case, Answer)]) {
    assert!(!expected.is_empty());
    let wrong: Vec<String> = expected
        .iter()
        .filter_map(|(case, expected)| {
            let answer = calculator.answer(case);
            (answer != *expected).then(|| format!("{case}\tgave {answer}, not {expected}"))
        })
        .collect();
    assert!(
        wrong.is_empty(),
        "{} of {} cases differ, among them:\n{}",
        wrong.len(),
        expected.len(),
        wrong[..wrong.len().min(20)].join("\n")
    );
}

/// With pace kept, the arithmetic takes none of its short cuts.
#[track_caller]
fn assert_as_recorded(topic: &Topic) {
    for rom in [unpaced_rom(), paced_rom()] {
        assert_answers(&mut Calculator::new(&rom), &recording(topic));
    }
}

#[test]
fn the_four_operations_give_the_originals_bits() {
    assert_as_recorded(&topics::ARITHMETIC);
}

#[test]
fn comparisons_come_out_as_the_originals_do() {
    assert_as_recorded(&topics::COMPARISONS);
}

#[test]
fn int_rounding_and_rnd_give_the_originals_bits() {
    assert_as_recorded(&topics::WHOLE_NUMBERS);
}

#[test]
fn text_is_read_to_the_originals_bits() {
    assert_as_recorded(&topics::READING);
}

#[test]
fn numbers_print_as_the_originals_do() {
    assert_as_recorded(&topics::PRINTING);
}

#[test]
fn functions_give_the_originals_bits() {
    assert_as_recorded(&topics::FUNCTIONS);
    assert_as_recorded(&topics::FUNCTION_EDGES);
}

#[test]
fn everyday_and_refused_arguments_print_as_the_originals_do() {
    assert_as_recorded(&topics::EVERYDAY);
}

#[test]
#[ignore = "needs ROM edition 3 in DRAUGHTS_ROM"]
fn the_recordings_are_what_the_original_gives() {
    let mut original = Calculator::new(&edition_3());
    for topic in topics::ALL {
        if std::env::var_os("DRAUGHTS_RECORD").is_some() {
            record(topic, &mut original);
        }
        assert_answers(&mut original, &recording(topic));
    }
}

#[test]
#[ignore = "needs ROM edition 3 in DRAUGHTS_ROM"]
fn fresh_cases_agree_with_the_original() {
    let seed = std::env::var("DRAUGHTS_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let (mut original, mut builtin) = (
        Calculator::new(&edition_3()),
        Calculator::new(&unpaced_rom()),
    );
    for topic in topics::ALL {
        let expected: Vec<_> = (0..FRESH_SAMPLES)
            .flat_map(|_| (topic.cases)(&mut rng))
            .map(|case| {
                let answer = original.answer(&case);
                (case, answer)
            })
            .collect();
        assert_answers(&mut builtin, &expected);
        eprintln!("{}: {} cases agree", topic.name, expected.len());
    }
}
