//! The reference programs, and what only the built-in firmware has to do.

use serde_json::Value;
use zx81::{CLOCK_HZ, Key, Model};

use super::builtin;
use super::case::{comes_to_rest, start, text};
use super::keyboard::{chords, keystrokes};
use crate::support::{User, repo};

fn bottom_row(listing: &str) -> String {
    let mut driver = builtin(Model::Zx81);
    start(&mut driver, listing);
    assert!(comes_to_rest(&mut driver, 60), "{listing}");
    text(&driver.screen().0[23])
}

/// Line 20 runs this machine code.
fn calling(code: &[u8]) -> String {
    let code: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("10 REM {code}\n20 RAND USR 16514\n")
}

#[test]
fn the_reference_programs_give_their_screens() {
    let user = User::new();
    let files = std::fs::read_dir(repo("tests/basic")).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let listings: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it == "bas"))
        .collect();
    assert_eq!(listings.len(), 14);
    for listing in listings {
        let output = user.run(&["run", "--headless", "--json", listing.to_str().unwrap()]);
        let ours: Value = serde_json::from_str(&output.success()).unwrap();
        let recorded = std::fs::read(listing.with_extension("json")).unwrap();
        let recorded: Value = serde_json::from_slice(&recorded).unwrap();
        for field in ["report", "screen"] {
            assert_eq!(ours[field], recorded[field], "{}", listing.display());
        }
    }
}

const NEEDS_ORIGINAL: &str = "R/20 NEEDS THE ORIGINAL ROM";

#[test]
fn usr_into_the_rom_asks_for_the_original() {
    for statement in ["RAND USR 2602", "PRINT USR 56", "RAND USR 8192"] {
        assert_eq!(bottom_row(&format!("20 {statement}")), NEEDS_ORIGINAL);
    }
}

#[test]
fn machine_code_that_calls_the_rom_asks_for_the_original() {
    const CALL: u8 = 0xCD;
    const RET: u8 = 0xC9;
    for restart in [0xCF, 0xD7, 0xDF, 0xE7, 0xEF, 0xF7] {
        assert_eq!(bottom_row(&calling(&[restart, RET])), NEEDS_ORIGINAL);
    }
    for address in [
        0x0207_u16, 0x02BB, 0x07BD, 0x0A2A, 0x0F23, 0x1215, 0x15DB, 0x199D,
    ] {
        let [low, high] = address.to_le_bytes();
        assert_eq!(
            bottom_row(&calling(&[CALL, low, high, RET])),
            NEEDS_ORIGINAL
        );
    }
}

#[test]
fn a_display_routine_that_ends_in_the_rom_asks_for_the_original() {
    // LD IX,16520; JR $; and at 16520: LD A,8; LD I,A; JP 02A4h
    let code = [
        0xDD, 0x21, 0x88, 0x40, 0x18, 0xFA, 0x3E, 8, 0xED, 0x47, 0xC3, 0xA4, 2,
    ];
    assert_eq!(bottom_row(&calling(&code)), NEEDS_ORIGINAL);
}

#[test]
fn where_the_original_has_routines_there_are_only_traps() {
    const TRAP: u8 = 0xEF;
    let rom = std::fs::read(repo("roms/builtin.rom")).unwrap();
    // LD B,r and LD C,B: the table of priorities, which falls through to a trap.
    let harmless = |byte: &u8| *byte == TRAP || (0x40..=0x48).contains(byte);
    assert!(rom[0x01FC..0x1600].iter().all(harmless));
}

#[test]
fn break_stops_before_the_next_line_and_cont_goes_on_from_it() {
    for mode in ["SLOW", "FAST"] {
        let mut driver = builtin(Model::Zx81);
        start(&mut driver, &format!("10 {mode}\n20 PAUSE 4E4\n30 PRINT 7"));
        for keys in [&[][..], &[Key::Space], &[]] {
            driver.hold_keys(keys);
            driver.run(CLOCK_HZ / 2);
        }
        assert!(comes_to_rest(&mut driver, 1));
        assert_eq!(text(&driver.screen().0[23]), "D/30");

        driver.type_keys(chords(&keystrokes("CONT\n").concat()));
        assert!(comes_to_rest(&mut driver, 5));
        let screen = driver.screen().0;
        assert_eq!([text(&screen[0]), text(&screen[23])], ["7", "0/30"]);
    }
}

#[test]
fn inkey_reads_one_key_plain_or_shifted() {
    let cases: [(&[Key], &str); 6] = [
        (&[Key::Z], "1 63"),
        (&[Key::Shift, Key::B], "1 23"),
        (&[Key::Newline], "1 118"),
        (&[Key::Shift], "0 0"),
        (&[Key::Q, Key::W], "0 0"),
        (&[Key::Q, Key::A], "0 0"),
    ];
    for (keys, expected) in cases {
        let mut driver = builtin(Model::Zx81);
        let listing = "10 PRINT AT 0,0;LEN INKEY$;\" \";CODE INKEY$;\"   \"\n20 GOTO 10";
        start(&mut driver, listing);
        driver.run(CLOCK_HZ / 2);
        driver.hold_keys(keys);
        driver.run(CLOCK_HZ / 2);
        assert_eq!(text(&driver.screen().0[0]), expected, "{keys:?}");
    }
}

#[test]
fn running_out_of_memory_is_report_4_and_leaves_room_to_recover() {
    let programs = [
        "20 GOSUB 20",
        "10 LET A$=\"X\"\n20 LET A$=A$+A$\n30 GOTO 20",
        "10 LET A$=CHR$ 197+\"A$\"\n20 PRINT VAL A$",
        "10 LET N=14000\n20 DIM A$(N)\n30 LET N=N+7\n40 GOTO 20",
    ];
    for listing in programs {
        let mut driver = builtin(Model::Zx81);
        start(&mut driver, &format!("5 FAST\n{listing}"));
        assert!(comes_to_rest(&mut driver, 200), "{listing}");
        assert_eq!(text(&driver.screen().0[23]), "4/20", "{listing}");

        driver.type_keys(chords(&keystrokes("NEW\nPRINT 6*7\n").concat()));
        assert!(comes_to_rest(&mut driver, 10), "{listing}");
        assert_eq!(text(&driver.screen().0[0]), "42", "{listing}");
    }
}
