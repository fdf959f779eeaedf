//! SAVE sends the signal, and LOAD reads it. Each check is made of both firmwares.

use draughts_harness::basic::{character_code, tokenise};
use draughts_harness::driver::Driver;
use zx81::tape::{Image, Tape};
use zx81::{CLOCK_HZ, Key, Model};

use super::case::{comes_to_rest, start, text};
use super::{builtin, original};

const CDFLAG: u16 = 16443;
const SLOW: u8 = 0x40;

fn image(listing: &str, autostart: Option<u16>) -> Image {
    Image::from_program(tokenise(listing, None).unwrap().bytes(), autostart).unwrap()
}

fn signal(name: &str, image: Image) -> Vec<u32> {
    let name: Vec<_> = name.chars().flat_map(character_code).collect();
    Tape::new(&name, image).pulses()
}

/// A program that starts itself, and prints its own name.
fn announcing(name: &str) -> Vec<u32> {
    signal(name, image(&format!("70 PRINT \"{name}\""), Some(70)))
}

fn played(booted: &Driver, listing: &str, pulses: &[u32]) -> Driver {
    let mut driver = booted.clone();
    start(&mut driver, listing);
    driver.run(CLOCK_HZ);
    driver.machine_mut().play_tape(pulses);
    let length: u64 = pulses.iter().copied().map(u64::from).sum();
    let end = driver.machine().clock() + length;
    while driver.machine().clock() < end {
        driver.run(CLOCK_HZ / 100);
    }
    driver
}

/// The top row and the bottom one.
fn outcome(driver: &mut Driver) -> [String; 2] {
    assert!(comes_to_rest(driver, 10));
    [0, 23].map(|row| text(&driver.screen().0[row]))
}

fn check_names(booted: &Driver) {
    let tape = ["ABC", "A", "AB"].map(announcing).concat();
    for (wanted, found) in [("\"\"", "ABC"), ("\"AB\"", "AB"), ("CHR$ 38", "A")] {
        let mut driver = played(booted, &format!("10 LOAD {wanted}"), &tape);
        assert_eq!(outcome(&mut driver), [found, "0/70"], "{wanted}");
    }
}

fn check_what_follows(booted: &Driver) {
    let still = signal("A", image("70 PRINT 7", None));
    let mut driver = played(booted, "10 LOAD \"\"\n20 STOP", &still);
    assert_eq!(outcome(&mut driver), ["", "0/10"]);

    for (before, saved) in [("FAST", SLOW), ("SLOW", 0)] {
        let mut bytes = image("70 GOTO 70", Some(70)).bytes().to_vec();
        bytes[usize::from(CDFLAG - Image::ORIGIN)] = saved;
        let tape = signal("A", Image::parse(&bytes).unwrap());
        let mut driver = played(booted, &format!("5 {before}\n10 LOAD \"\""), &tape);
        driver.run(CLOCK_HZ);
        assert_eq!(driver.line(), 70);
        assert_eq!(driver.machine().peek(CDFLAG), saved | saved << 1);
    }
}

fn check_faults(booted: &Driver) {
    let whole = announcing("A");
    let mut driver = played(booted, "10 LOAD \"\"", &whole[..whole.len() / 2]);
    assert_eq!(outcome(&mut driver), ["", "[K]"], "half a tape is NEW");

    for statement in ["LOAD \"B\"", "SAVE \"B\""] {
        let mut driver = played(booted, &format!("10 {statement}"), &whole[..200]);
        driver.hold_keys(&[Key::Space]);
        driver.run(CLOCK_HZ / 10);
        driver.hold_keys(&[]);
        assert_eq!(outcome(&mut driver), ["", "D/10"], "{statement}");
    }
    let mut driver = played(booted, "10 SAVE \"\"", &[]);
    assert_eq!(outcome(&mut driver), ["", "F/10"]);
}

fn check_saving(booted: &Driver) {
    let mut driver = booted.clone();
    start(&mut driver, "10 LET A=7\n20 SAVE \"AB\"\n30 PRINT A");
    assert!(comes_to_rest(&mut driver, 60));
    let tape = driver.machine_mut().take_recording().unwrap().unwrap();
    assert_eq!(text(tape.name()), "AB");
    let mut driver = played(booted, "10 LOAD \"AB\"", &tape.pulses());
    assert_eq!(outcome(&mut driver), ["7", "0/30"]);
}

fn check_speeds(booted: &Driver) {
    for percent in [85, 130] {
        let stretch = |length| length * percent / 100;
        let tape: Vec<_> = announcing("A").into_iter().map(stretch).collect();
        let mut driver = played(booted, "10 LOAD \"\"", &tape);
        assert_eq!(outcome(&mut driver), ["A", "0/70"], "{percent}%");
    }
}

#[test]
fn load_takes_the_next_program_or_the_one_with_the_name() {
    check_names(&builtin(Model::Zx81));
}

#[test]
fn the_tape_decides_what_runs_next_and_in_which_mode() {
    check_what_follows(&builtin(Model::Zx81));
}

#[test]
fn half_a_tape_break_and_an_empty_name_each_have_their_ending() {
    check_faults(&builtin(Model::Zx81));
}

#[test]
fn a_save_inside_a_program_makes_a_tape_that_goes_on_from_there() {
    check_saving(&builtin(Model::Zx81));
}

#[test]
fn a_tape_may_run_fast_or_slow() {
    check_speeds(&builtin(Model::Zx81));
}

#[test]
#[ignore = "needs the original ROM"]
fn the_original_loads_and_saves_in_the_same_way() {
    let original = original(Model::Zx81);
    for check in [
        check_names,
        check_what_follows,
        check_faults,
        check_saving,
        check_speeds,
    ] {
        check(&original);
    }
}
