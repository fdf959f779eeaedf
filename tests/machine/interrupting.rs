//! BREAK leaves a machine that takes commands, whenever it is pressed and however long it is held.

use draughts_harness::driver::{Driver, Signal};
use fastrand::Rng;
use zx81::tape::{Image, Tape};
use zx81::{CLOCK_HZ, Key, Model, Rom};

use super::{program, run_to_report, text, type_text};

on_both_firmwares!(
    break_during_load,
    break_during_save,
    break_during_list,
    break_during_pause,
    break_during_input,
);

const MOMENTS: usize = 24;
/// T-states for which the key is down: from less than a frame to a second.
const PRESSES: [u64; 4] = [5_000, CLOCK_HZ / 20, CLOCK_HZ / 5, CLOCK_HZ];

fn run_for(driver: &mut Driver, t_states: u64) {
    let end = driver.machine().clock() + t_states;
    while driver.machine().clock() < end {
        driver.run(end - driver.machine().clock());
    }
}

/// The moments lie in the first `tenths` of a second, which reach past the statement's end.
fn interrupt(rom: &Rom, statement: &str, tenths: u64) {
    let image = |listing: &str| Image::from_program(&program(listing), None).unwrap();
    let tape = Tape::new(&[], image("10 PRINT 1"));
    let machines = [Model::Zx81, Model::Ts1000].map(|model| Driver::boot(rom, model).unwrap());
    let mut rng = Rng::with_seed(81);
    for _ in 0..MOMENTS {
        let mut driver = rng.choice(&machines).unwrap().clone();
        let mode = rng.choice(["FAST", "SLOW"]).unwrap();
        let (moment, press) = (
            rng.u64(..tenths * CLOCK_HZ / 10),
            rng.choice(PRESSES).unwrap(),
        );
        let case = format!("{mode}, at T-state {moment} for {press}");
        let listing = format!("1 {mode}\n2 {statement}\n3 REM {}", "X".repeat(200));
        driver.start(&image(&listing)).unwrap();
        driver.machine_mut().cue_tape(&tape);
        run_for(&mut driver, moment);
        driver.hold_keys(&[Key::Space]);
        run_for(&mut driver, press);
        driver.hold_keys(&[]);

        // A short press may go unseen, and then the statement runs to its end.
        for _ in 0..60 {
            if driver.waiting() == Some(Signal::Input) && !driver.is_typing() {
                type_text(&mut driver, "\n");
            } else if driver.is_idle() {
                break;
            }
            run_for(&mut driver, CLOCK_HZ);
        }
        assert!(driver.is_idle(), "{case}: {:?}", text(&driver.screen()));
        type_text(&mut driver, "P6*7\n");
        assert_eq!(run_to_report(&mut driver), "0/0", "{case}");
        assert_eq!(text(&driver.screen())[0], "42", "{case}");
    }
}

fn break_during_load(rom: &Rom) {
    interrupt(rom, "LOAD \"\"", 280);
}

fn break_during_save(rom: &Rom) {
    interrupt(rom, "SAVE \"A\"", 360);
}

fn break_during_list(rom: &Rom) {
    interrupt(rom, "LIST", 12);
}

fn break_during_pause(rom: &Rom) {
    interrupt(rom, "PAUSE 50", 14);
}

fn break_during_input(rom: &Rom) {
    interrupt(rom, "INPUT A$", 5);
}

#[test]
fn a_key_that_comes_just_after_the_report_leaves_a_prompt() {
    let booted = super::start(&super::built_in(), "1 PRINT 1");
    for frames in 0..12 {
        let mut driver = booted.clone();
        run_for(&mut driver, frames * Model::Ts1000.frame());
        driver.hold_keys(&[Key::P]);
        run_for(&mut driver, CLOCK_HZ / 10);
        driver.hold_keys(&[]);
        run_for(&mut driver, CLOCK_HZ);
        assert!(driver.is_idle(), "after {frames} frames");
    }
}
