//! SAVE and LOAD by their signals, and the ways of starting a tape, on either firmware.

use draughts_harness::basic::character_code;
use draughts_harness::driver::{Driver, Signal};
use zx81::tape::{Image, Tape};
use zx81::{CLOCK_HZ, Cassette, Key, Model, Picture, Rom};

use super::{draughts, next_signal, program, run_to_report, start, text, type_text};

on_both_firmwares!(
    save_is_recorded_with_its_name_and_starts_itself,
    a_save_that_is_cut_short_is_no_tape,
    load_tells_the_name_that_it_waits_for,
    a_load_that_is_given_up_stops_its_tape,
    a_load_tells_how_far_it_has_got,
    both_show_stripes,
    polling_the_keys_in_fast_is_not_a_load,
    a_tape_is_loaded_and_left_or_begun_at_a_line,
    the_largest_program_runs,
    a_tape_that_is_played_by_hand_loads,
);

fn codes(text: &str) -> Vec<u8> {
    text.chars().map(|it| character_code(it).unwrap()).collect()
}

fn image(listing: &str, autostart: Option<u16>) -> Image {
    Image::from_program(&program(listing), autostart).unwrap()
}

fn load(driver: &mut Driver, image: &Image) {
    driver
        .machine_mut()
        .cue_tape(&Tape::new(&[], image.clone()));
    type_text(driver, "J\"\"\n");
}

fn run_for(driver: &mut Driver, seconds: u64) {
    assert_eq!(driver.run(seconds * CLOCK_HZ), None);
}

fn save_is_recorded_with_its_name_and_starts_itself(rom: &Rom) {
    for mode in ["SLOW", "FAST"] {
        let listing = format!("1 {mode}\n2 LET A=81\n3 SAVE \"MY \"+\"GAME\"\n4 PRINT A");
        let mut driver = start(rom, &listing);
        run_for(&mut driver, 3);
        assert!(driver.is_saving());
        assert_eq!(driver.machine().cassette(), Cassette::Idle);
        run_for(&mut driver, 5);
        assert_eq!(driver.machine().cassette(), Cassette::Saving);
        assert_eq!(run_to_report(&mut driver), "0/4");
        assert!(!driver.is_saving());

        let tape = driver.machine_mut().take_recording().unwrap().unwrap();
        assert_eq!(tape.name(), codes("MY GAME"));
        assert_eq!(tape.image().program(), program(&listing));
        assert_eq!(tape.image().autostart(), Some(4));
        assert!(driver.machine_mut().take_recording().is_none());

        let mut other = Driver::boot(rom, Model::Zx81).unwrap();
        load(&mut other, tape.image());
        assert_eq!(run_to_report(&mut other), "0/4");
        assert_eq!(text(&other.screen()), ["81", "0/4"]);
    }
}

fn a_save_that_is_cut_short_is_no_tape(rom: &Rom) {
    let mut driver = start(rom, "1 SAVE \"A\"");
    run_for(&mut driver, 12);
    driver.hold_keys(&[Key::Space]);
    driver.run(CLOCK_HZ / 10);
    driver.hold_keys(&[]);
    assert_eq!(run_to_report(&mut driver), "D/1");
    assert!(driver.machine_mut().take_recording().unwrap().is_err());
}

fn load_tells_the_name_that_it_waits_for(rom: &Rom) {
    for (operand, name) in [
        ("\"\"", None),
        ("\"A\"", Some("A")),
        ("A$+\" 2\"", Some("PART 2")),
    ] {
        let mut driver = start(rom, &format!("1 LET A$=\"PART\"\n2 LOAD {operand}"));
        run_for(&mut driver, 2);
        for _ in 0..50 {
            assert_eq!(driver.machine().cassette(), Cassette::Awaited);
            assert_eq!(driver.machine().awaited_name(), name.map(codes));
            driver.run(997);
        }
        let tape = Tape::new(&codes(name.unwrap_or("ANY")), image("7 PRINT 7", Some(7)));
        driver.machine_mut().cue_tape(&tape);
        run_for(&mut driver, 5);
        assert_eq!(driver.machine().cassette(), Cassette::Loading);
        assert_eq!(run_to_report(&mut driver), "0/7");
        assert_eq!(driver.machine().cassette(), Cassette::Idle);
        assert!(driver.machine_mut().take_recording().is_none());
    }
}

fn a_load_that_is_given_up_stops_its_tape(rom: &Rom) {
    let mut driver = Driver::boot(rom, Model::Ts1000).unwrap();
    load(&mut driver, &image("1 STOP", None));
    run_for(&mut driver, 10);
    driver.hold_keys(&[Key::Space]);
    driver.run(CLOCK_HZ / 10);
    driver.hold_keys(&[]);
    next_signal(&mut driver);
    type_text(&mut driver, "J\"\"\n");
    run_for(&mut driver, 3);
    assert_eq!(driver.machine().cassette(), Cassette::Awaited);
}

fn a_load_tells_how_far_it_has_got(rom: &Rom) {
    let mut driver = Driver::boot(rom, Model::Zx81).unwrap();
    load(&mut driver, &image("1 STOP", Some(1)));
    assert_eq!(driver.machine().percent_loaded(), None);
    let mut percentages = Vec::new();
    while driver.run(CLOCK_HZ / 50).is_none() {
        percentages.extend(driver.machine().percent_loaded());
    }
    percentages.dedup();
    assert_eq!(percentages, Vec::from_iter(0..100));
    assert_eq!(driver.machine().percent_loaded(), None);
}

fn both_show_stripes(rom: &Rom) {
    let mut loading = Driver::boot(rom, Model::Ts1000).unwrap();
    load(&mut loading, &image("1 STOP", None));
    for mut driver in [loading, start(rom, "1 SAVE \"A\"")] {
        driver.machine_mut().set_television(true);
        run_for(&mut driver, 10);
        let tube = driver.machine().tube();
        let is_dark =
            |y: &usize| (0..Picture::WIDTH).filter(|&x| tube.is_sync(x, *y)).count() > 200;
        let dark_rows = (0..Picture::HEIGHT).filter(is_dark).count();
        assert!(
            !tube.is_locked() && (20..220).contains(&dark_rows),
            "{tube:?}"
        );
        assert_eq!(driver.machine().picture(), Picture::blank());
    }
}

fn polling_the_keys_in_fast_is_not_a_load(rom: &Rom) {
    // IN A,(FE); JR back
    for listing in [
        "1 FAST\n2 IF INKEY$=\"S\" THEN SAVE \"A\"\n3 GOTO 2",
        "1 REM \\{219}\\{254}\\{24}\\{252}\n2 FAST\n3 RAND USR 16514",
    ] {
        let mut driver = start(rom, listing);
        for _ in 0..100 {
            driver.run(CLOCK_HZ / 33);
            assert!(driver.machine().cassette() == Cassette::Idle && !driver.is_saving());
        }
    }
}

fn a_tape_is_loaded_and_left_or_begun_at_a_line(rom: &Rom) {
    let image = image("1 PRINT 1\n2 PRINT 2\n300 PRINT 3", Some(2));
    let screen = |begin: &dyn Fn(&mut Driver)| {
        let mut driver = Driver::boot(rom, Model::Ts1000).unwrap();
        begin(&mut driver);
        run_to_report(&mut driver);
        text(&driver.screen())
    };
    assert_eq!(screen(&|it| it.load(&image).unwrap()), ["0/0"]);
    assert_eq!(screen(&|it| it.start(&image).unwrap()), ["2", "3", "0/300"]);
    assert_eq!(
        screen(&|it| it.start_at(&image, 250).unwrap()),
        ["3", "0/300"]
    );
}

fn the_largest_program_runs(rom: &Rom) {
    let padded = |padding| program(&format!("1 REM {}\n2 PRINT \"A\"", "X".repeat(padding)));
    let largest = padded(Image::MAX_PROGRAM - padded(1).len() + 1);
    assert_eq!(largest.len(), Image::MAX_PROGRAM);
    for autostart in [None, Some(1)] {
        let mut driver = Driver::boot(rom, Model::Ts1000).unwrap();
        let image = Image::from_program(&largest, autostart).unwrap();
        driver.start(&image).unwrap();
        assert!(matches!(next_signal(&mut driver), Signal::Report(_)));
        assert_eq!(text(&driver.screen()), ["A", "0/2"]);
    }
}

fn a_tape_that_is_played_by_hand_loads(rom: &Rom) {
    let image = Image::from_program(&draughts(), Some(9420)).unwrap();
    let mut driver = Driver::boot(rom, Model::Zx81).unwrap();
    type_text(&mut driver, "J\"D\"\n");
    run_for(&mut driver, 5);
    let pulses = Tape::new(&codes("D"), image).pulses();
    driver.machine_mut().play_tape(&pulses);
    assert_eq!(
        (next_signal(&mut driver), driver.line()),
        (Signal::Input, 9310)
    );
    assert!(driver.machine().ram()[0x7D..].starts_with(&draughts()));
    assert_eq!(text(&driver.screen())[1].trim(), "[Y]█[O][R]█[N][?]");
}
