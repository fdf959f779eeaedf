//! Loading, typing and watching, which must go the same way on either firmware.

use draughts_harness::driver::{Driver, Signal};
use zx81::tape::Image;
use zx81::{CLOCK_HZ, Model, Picture, Rom};

use super::{next_signal, run_to_report, start, text, type_text};

on_both_firmwares!(
    every_character_is_typed_and_none_is_dropped,
    typing_ahead_neither_ends_a_pause_nor_breaks,
    variables_are_found_among_all_kinds,
    a_collapsed_display_file_is_read,
    an_autostart_keeps_the_saved_screen_and_variables,
    fast_blanks_the_picture_and_slow_is_slow,
);

fn every_character_is_typed_and_none_is_dropped(rom: &Rom) {
    let rows = [
        "AAABCDEFGHIJKLMNOPQRSTUVWXYZ0011",
        "23456789   £$:?()><=+-**/;,..",
    ];
    for mode in ["SLOW", "FAST"] {
        let mut driver = start(rom, &format!("1 {mode}\n2 INPUT A$\n3 PRINT A$"));
        type_text(&mut driver, &format!("{}\n", rows.concat().to_lowercase()));
        run_to_report(&mut driver);
        assert_eq!(text(&driver.screen()), [rows[0], rows[1], "0/3"]);
    }
}

fn typing_ahead_neither_ends_a_pause_nor_breaks(rom: &Rom) {
    let mut driver = start(rom, "1 INPUT A$\n2 PAUSE 120\n3 INPUT B$\n4 PRINT A$;B$");
    type_text(&mut driver, "A \n B\n");
    assert_eq!(
        [(); 2].map(|()| next_signal(&mut driver)),
        [Signal::Input, Signal::Pause]
    );
    let paused = driver.machine().clock();
    assert_eq!(next_signal(&mut driver), Signal::Input);
    assert!(driver.machine().clock() - paused >= 120 * Model::Ts1000.frame());
    run_to_report(&mut driver);
    assert_eq!(text(&driver.screen()), ["A  B", "0/4"]);
}

fn variables_are_found_among_all_kinds(rom: &Rom) {
    let listing = "1 LET A$=\"S\"\n2 LET SS=1\n3 DIM S$(2,3)\n4 DIM S(2,2)\n5 LET S(2,1)=-3/4\n\
                   6 FOR T=7 TO 9\n7 LET S=65536*65536*4";
    let mut driver = start(rom, listing);
    assert_eq!(run_to_report(&mut driver), "0/7");
    assert_eq!(
        ['S', 'T', 'A'].map(|name| driver.number(name)),
        [Some(2f64.powi(34)), Some(7.0), None]
    );
    assert_eq!(
        ['S', 'A'].map(|name| driver.array(name)),
        [Some(vec![0.0, 0.0, -0.75, 0.0]), None]
    );
}

fn a_collapsed_display_file_is_read(rom: &Rom) {
    let mut driver = start(rom, "1 POKE 16389,76\n2 CLS\n3 PRINT AT 3,2;\"X\"\n4 STOP");
    assert_eq!(run_to_report(&mut driver), "9/4");
    let word = |at| u16::from_le_bytes([at, at + 1].map(|at| driver.machine().peek(at)));
    assert!(
        word(16400) - word(16396) < 100,
        "the display file is not collapsed"
    );
    assert_eq!(driver.screen().0[3][..4], [0, 0, 61, 0]);
}

fn an_autostart_keeps_the_saved_screen_and_variables(rom: &Rom) {
    let mut saving = start(
        rom,
        "1 LET A=81\n2 PRINT \"SAVED\"\n3 FAST\n4 PAUSE 9\n5 PRINT A,PEEK 16443",
    );
    assert_eq!(next_signal(&mut saving), Signal::Pause);
    let image = Image::parse(&saving.machine().ram()[9..]).unwrap();
    assert_eq!(image.autostart(), Some(5));

    let mut driver = Driver::boot(rom, Model::Zx81).unwrap();
    driver.start(&image).unwrap();
    run_to_report(&mut driver);
    run_to_report(&mut saving);
    assert_eq!(text(&driver.screen())[0], "SAVED");
    assert_eq!(text(&driver.screen()), text(&saving.screen()));
}

fn fast_blanks_the_picture_and_slow_is_slow(rom: &Rom) {
    let [slow, fast] = ["SLOW", "FAST"].map(|mode| {
        let mut driver = start(
            rom,
            &format!("1 {mode}\n2 PRINT 1\n3 PAUSE 1\n4 LET N=0\n5 LET N=N+1\n6 GOTO 5"),
        );
        assert_eq!(next_signal(&mut driver), Signal::Pause);
        driver.machine_mut().set_television(true);
        assert_eq!(driver.run(5 * CLOCK_HZ), None);
        assert_eq!(driver.machine().tube().is_locked(), mode == "SLOW");
        (driver.number('N').unwrap(), driver.machine().picture())
    });
    assert!(
        (4.0..8.0).contains(&(fast.0 / slow.0)),
        "{} to {}",
        fast.0,
        slow.0
    );
    assert_eq!(fast.1, Picture::blank());
    assert_ne!(slow.1, Picture::blank());
}

#[test]
fn a_rom_that_never_shows_a_cursor_is_an_error() {
    let error = Driver::boot(&Rom::new(&[0x76; 8192]).unwrap(), Model::Zx81).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the ROM did not show its cursor, as a ZX81's does"
    );
}
