//! `draughts run` names what cannot work, and says nothing of what can.

use zx81::Rom;

use super::{built_in, case, run_headless};
use crate::support::{User, repo};

on_both_firmwares!(
    a_write_to_8_to_16k_is_named,
    ordinary_programs_get_no_note,
    well_known_routines_are_there
);

/// The notes on a program, but for the one that says that time is up.
fn notes_on_file(rom: &Rom, path: &str) -> Vec<String> {
    let (_, notes) = run_headless(&User::new(), rom, &[path, "--max-seconds", "5"]);
    let notes = notes.lines().filter(|note| !note.contains("time is up"));
    notes.map(str::to_owned).collect()
}

fn notes(rom: &Rom, listing: &str) -> Vec<String> {
    let user = User::new();
    user.write("it.bas", listing);
    notes_on_file(rom, user.path("it.bas").to_str().unwrap())
}

/// A program that calls these bytes.
fn machine_code(bytes: &[u8]) -> String {
    let remark: String = bytes.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("1 REM {remark}\n2 RAND USR 16514")
}

#[track_caller]
fn assert_one_note(notes: &[String], words: &[&str]) {
    let is_right = |note: &String| words.iter().all(|word| note.contains(word));
    assert!(notes.len() == 1 && is_right(&notes[0]), "{notes:?}");
}

fn a_write_to_8_to_16k_is_named(rom: &Rom) {
    let notes = notes_on_file(rom, &case("low-ram.bas"));
    assert_one_note(&notes, &["RAM at 8-16K", "8192"]);
}

fn ordinary_programs_get_no_note(rom: &Rom) {
    // LD HL,1E00h; LD DE,7000h; LD BC,512; LDIR; RET
    let copies_glyphs = [0x21, 0, 0x1E, 0x11, 0, 0x70, 0x01, 0, 2, 0xED, 0xB0, 0xC9];
    for listing in [
        "1 PRINT PEEK 7680;PEEK 8191;PEEK 126;PEEK 16384\n2 POKE 0,0\n3 PAUSE 9\n4 SCROLL",
        &machine_code(&copies_glyphs),
    ] {
        assert_eq!(notes(rom, listing), [""; 0]);
    }
    assert_eq!(notes_on_file(rom, &case("own-error-handler.bas")), [""; 0]);
    let functions = repo("tests/basic/functions.bas");
    assert_eq!(notes_on_file(rom, functions.to_str().unwrap()), [""; 0]);
}

fn well_known_routines_are_there(rom: &Rom) {
    for name in ["rom-ldir.bas", "make-room.bas"] {
        let (screen, notes) = run_headless(&User::new(), rom, &[&case(name)]);
        assert_eq!((screen.join(" "), notes), ("42 0/10".into(), String::new()));
    }
}

#[test]
fn a_picture_drawn_from_the_originals_bytes_is_named() {
    let glyphs = notes_on_file(&built_in(), &case("glyphs-from-rom.bas"));
    assert_one_note(&glyphs, &["needs the original ROM", "picture", "0x0C00"]);
}

#[test]
fn a_mere_read_of_the_rom_is_mentioned_softly() {
    for (name, place) in [
        ("harmless-read.bas", "0x1520"),
        ("mirror-read.bas", "0x3F20"),
    ] {
        let (screen, notes) = run_headless(&User::new(), &built_in(), &[&case(name)]);
        assert_eq!(screen, ["42", "0/10"]);
        assert_one_note(std::slice::from_ref(&notes), &["reads", place, "harmless"]);
        assert!(!notes.contains("need"), "{notes}");
    }
    assert_one_note(&notes(&built_in(), "1 PRINT PEEK 1024"), &["reads", "1024"]);
}

#[test]
fn a_call_that_the_firmware_lacks_is_named_whatever_err_sp_holds() {
    // LD HL,4090h; PUSH HL; LD (ERR_SP),SP, and at 4090h a handler that spins.
    let with_handler = |call: &[u8]| {
        let mut code = [&[0x21, 0x90, 0x40, 0xE5, 0xED, 0x73, 0x02, 0x40], call].concat();
        code.resize(0x4090 - 16514, 0);
        machine_code(&[&code[..], &[0x18, 0xFE]].concat())
    };
    for (listing, place) in [
        (with_handler(&[0xCD, 0x55, 0x05]), "0x0555"), // CALL
        (with_handler(&[0xEF]), "0x0028"),             // RST, for the calculator
        (with_handler(&[0x21, 0x55, 0x05, 0xE5, 0xC9]), "line 2"), // LD HL; PUSH HL; RET
        ("1 RAND USR 1365".into(), "1365"),
        ("1 RAND USR 8192".into(), "8192"),
    ] {
        let notes = notes(&built_in(), &listing);
        assert_one_note(&notes, &["needs the original ROM", "calls", place]);
    }
}
