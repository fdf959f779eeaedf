//! The reference programs, and what only the built-in firmware has to do.

use draughts_harness::basic::tokenise;
use serde_json::Value;
use zx81::tape::Image;
use zx81::{CLOCK_HZ, Key, Model};

use super::builtin;
use super::case::{comes_to_rest, start, text};
use super::keyboard::{chords, keystrokes};
use crate::support::{User, repo};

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
        "10 FOR N=14000 TO 2E4 STEP 7\n15 DIM A$(N)\n20 NEXT N",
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

#[test]
fn the_largest_program_runs() {
    let image = |length| {
        let listing = format!("1 REM {}\n2 PRINT \"A\"", "X".repeat(length));
        let program = tokenise(&listing, None).unwrap();
        Image::from_program(program.bytes(), None).unwrap()
    };
    let largest = image(Image::MAX_PROGRAM + 1 - image(1).program().len());
    let mut driver = builtin(Model::Zx81);
    driver.start(&largest).unwrap();
    assert!(comes_to_rest(&mut driver, 10));
    let screen = driver.screen().0;
    assert_eq!([text(&screen[0]), text(&screen[23])], ["A", "0/2"]);
}
