//! The short cuts end in the very state that plain stepping reaches.

use draughts_harness::driver::{Chord, Driver, Signal};
use zx81::tape::Image;
use zx81::{CLOCK_HZ, Lack, Machine, Model, Rom};

use super::{built_in, draughts, program, start};

on_both_firmwares!(short_cuts_change_nothing);

/// Runs both ways side by side, and compares clocks, registers, memory, ULA and television.
#[track_caller]
fn compare(machine: &Machine, t_states: u64, random: &mut fastrand::Rng) {
    let (mut quick, mut plain) = (machine.clone(), machine.clone());
    while quick.clock() < machine.clock() + t_states {
        // Short slices end in the middle of short cuts, and long ones leave room for all of them.
        let longest = [20, 2_000, 400_000, 400_000][random.usize(..4)];
        let slice = random.u64(..longest);
        assert_eq!(quick.run(slice), plain.run_plainly(slice));
        assert_eq!(quick, plain);
    }
}

/// Compares what follows each signal of a short run: typing, FAST, SLOW and PAUSE.
fn compare_run(rom: &Rom, model: Model, program: &[u8], answers: &[&str], seconds: u64) {
    let mut random = fastrand::Rng::with_seed(81);
    let mut driver = Driver::boot(rom, model).unwrap();
    driver
        .start(&Image::from_program(program, None).unwrap())
        .unwrap();
    let mut answers = answers.iter();
    loop {
        let mut machine = driver.machine().clone();
        compare(&machine, seconds * CLOCK_HZ, &mut random);
        // A watch on the stack falls inside the stretches that are rerun.
        machine.watch(0x7FE0 - 2 * random.u16(..8), true);
        compare(&machine, CLOCK_HZ / 10, &mut random);
        machine.set_television(true);
        compare(&machine, CLOCK_HZ / 5, &mut random);
        match (driver.run(600 * CLOCK_HZ).unwrap(), answers.as_slice()) {
            (Signal::Pause, _) => {}
            (Signal::Input, [answer, ..]) => {
                driver.type_keys(
                    answer
                        .chars()
                        .filter_map(Chord::typing)
                        .chain([Chord::NEWLINE]),
                );
                answers.next();
                while driver.waiting().is_some() {
                    assert_eq!(driver.run(100), None);
                }
            }
            _ => return,
        }
    }
}

fn short_cuts_change_nothing(rom: &Rom) {
    // SCROLL and the POKE change the shape of the display file under a picture that is known.
    let restless = program(
        "10 FOR I=1 TO 30\n20 PRINT AT 5,I;I\n30 POKE PEEK 16396+256*PEEK 16397+33+I,118*(I=9)\n\
         40 POKE PEEK 16396+256*PEEK 16397+33+I,118*(I=0)\n50 IF I>20 THEN SCROLL\n60 NEXT I",
    );
    for model in [Model::Ts1000, Model::Zx81] {
        let mut cold = Machine::new(rom, model);
        cold.set_television(false);
        compare(&cold, 3 * CLOCK_HZ, &mut fastrand::Rng::with_seed(1));
        compare_run(rom, model, &draughts(), &["Y", "F3", "E4"], 6);
        compare_run(rom, model, &restless, &[], 6);
    }
}

#[test]
fn a_frame_that_another_clone_recorded_shows_what_it_lacks() {
    // LD A,0Ch; LD I,A; JR $
    let code = "\\{62}\\{12}\\{237}\\{71}\\{24}\\{254}";
    let mut driver = start(&built_in(), &format!("1 REM {code}\n2 RAND USR 16514"));
    driver.run(CLOCK_HZ);
    let mut snapshot = driver.machine().clone();
    snapshot.forget_lacks();
    for _ in 0..2 {
        let mut machine = snapshot.clone();
        compare(&machine, CLOCK_HZ / 5, &mut fastrand::Rng::with_seed(1));
        while machine.clock() < snapshot.clock() + CLOCK_HZ / 5 {
            machine.run(CLOCK_HZ);
        }
        assert_eq!(machine.lacks(), [Lack::Glyphs(0x0C00)]);
    }
}
