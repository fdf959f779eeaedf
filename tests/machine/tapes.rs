//! `draughts run` with tapes: which program starts and how, and where SAVE and LOAD go.

use std::fs;

use draughts_harness::basic::character_code;
use zx81::Rom;
use zx81::tape::{Format, Image, Tape};

use super::{built_in, case, draughts, program, run_headless};
use crate::support::{User, repo};

on_both_firmwares!(
    save_never_overwrites_and_load_takes_the_latest,
    line_9410_of_draughts_makes_a_tape_that_starts_itself,
    load_plays_the_next_program_or_the_named_one,
    with_nothing_to_load_the_wait_ends,
    saved_variables_survive_the_start,
    a_tape_with_odd_pointers_starts,
    no_file_is_an_empty_machine,
);

fn run_listing(user: &User, rom: &Rom, listing: &str, args: &[&str]) -> (Vec<String>, String) {
    user.write("it.bas", listing);
    run_headless(user, rom, &[&["it.bas"], args].concat())
}

/// A `.p81` of programs that start themselves at line 1.
fn tape(programs: &[(&str, &str)]) -> Vec<u8> {
    let recorded = |&(name, listing): &(&str, &str)| {
        let name: Vec<u8> = name.chars().filter_map(character_code).collect();
        let image = Image::from_program(&program(listing), Some(1)).unwrap();
        Format::P81.write(&Tape::new(&name, image))
    };
    programs.iter().flat_map(recorded).collect()
}

fn files(user: &User, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(user.path(folder)).unwrap();
    let mut names: Vec<_> =
        (entries.map(|it| it.unwrap().file_name().into_string().unwrap())).collect();
    names.sort();
    names
}

fn save_never_overwrites_and_load_takes_the_latest(rom: &Rom) {
    let user = User::new();
    // The tape takes far longer than this, and its time is not counted.
    let (screen, notes) = run_headless(&user, rom, &[&case("save.bas"), "--max-seconds", "3"]);
    assert_eq!(screen, ["0/10"]);
    assert!(
        notes.contains("saved \"A\" as") && notes.ends_with("A.p\n"),
        "{notes}"
    );
    let first = fs::read(user.path("data/tapes/A.p")).unwrap();

    let (_, notes) = run_listing(&user, rom, "1 LET X=2\n2 SAVE \"A\"\n3 PRINT X", &[]);
    assert!(notes.ends_with("A_2.p\n"), "{notes}");
    run_listing(&user, rom, "1 SAVE \"A-3\"", &[]);
    assert_eq!(files(&user, "data/tapes"), ["A-3.p", "A.p", "A_2.p"]);
    assert_eq!(fs::read(user.path("data/tapes/A.p")).unwrap(), first);

    let (screen, notes) = run_listing(&user, rom, "1 LOAD \"A\"", &["--max-seconds", "4"]);
    assert_eq!(screen, ["2", "0/3"]);
    assert!(notes.ends_with("A_2.p\n"), "{notes}");
}

fn line_9410_of_draughts_makes_a_tape_that_starts_itself(rom: &Rom) {
    let user = User::new();
    let listing = repo("listings/draughts.bas").display().to_string();
    let (saved, _) = run_headless(
        &user,
        rom,
        &[&listing, "--start", "9410", "--save-to", "a/b"],
    );
    let [file] = &files(&user, "a/b")[..] else {
        panic!("there is not just one tape");
    };
    let file = format!("a/b/{file}");
    let image = Image::parse(&fs::read(user.path(&file)).unwrap()).unwrap();
    assert_eq!(image.autostart(), Some(9420));
    // SAVE inverts the last character of its name.
    let changes = image.program().iter().zip(draughts()).map(|(a, b)| a ^ b);
    assert!(changes.filter(|&bits| bits != 0).all(|bits| bits == 0x80));
    assert_eq!(image.program().len(), draughts().len());
    assert_eq!(run_headless(&user, rom, &[&file]).0, saved);
}

fn load_plays_the_next_program_or_the_named_one(rom: &Rom) {
    let user = User::new();
    assert_eq!(
        run_headless(&user, rom, &[&case("two-parts.p81")]).0,
        ["TWO", "0/10"]
    );

    let programs = [
        ("A", "1 LOAD \"C\""),
        ("B", "1 PRINT \"B\""),
        ("C", "1 LOAD \"\""),
        ("D", "1 LOAD \"B\""),
    ];
    user.write("four.p81", tape(&programs));
    for (first, played) in [("1", "342"), ("3", "42"), ("2", "")] {
        let (screen, notes) = run_headless(&user, rom, &["four.p81", "--program", first]);
        assert_eq!(screen, ["B", "0/1"]);
        assert_eq!(notes.replace(|it: char| !it.is_ascii_digit(), ""), played);
    }
}

fn with_nothing_to_load_the_wait_ends(rom: &Rom) {
    let user = User::new();
    user.write("one.p81", tape(&[("A", "1 LOAD \"\"")]));
    user.write("none.bas", "1 LOAD \"\"");
    user.write("named.bas", "1 LOAD \"GONE\"");
    user.write("BAD.p", [0; 50]);
    user.write("bad.bas", "1 LOAD \"BAD\"");
    for (file, cause) in [
        ("one.p81", "no more programs"),
        ("none.bas", "no tape"),
        ("named.bas", "GONE.p"),
        ("bad.bas", "BAD.p"),
    ] {
        let (screen, notes) = run_headless(&user, rom, &[file, "--save-to", "."]);
        assert_eq!(screen, ["D/1"]);
        assert!(
            notes.contains("nothing to load") && notes.contains(cause),
            "{notes}"
        );
        assert_eq!(notes.lines().count(), 1, "{notes}");
    }
}

fn saved_variables_survive_the_start(rom: &Rom) {
    let (user, tape) = (User::new(), case("saved-variable.p"));
    let (screen, notes) = run_headless(&user, rom, &[&tape]);
    assert_eq!(screen, ["7", "0/10"]);
    assert!(notes.contains("GOTO 1"), "{notes}");
    for (start, expected) in [("10", &["7", "0/10"][..]), ("none", &["0/0"])] {
        let (screen, notes) = run_headless(&user, rom, &[&tape, "--start", start]);
        assert_eq!(
            (screen, notes),
            (
                expected.iter().map(|&it| it.into()).collect(),
                String::new()
            )
        );
    }
}

fn a_tape_with_odd_pointers_starts(rom: &Rom) {
    for name in ["dfile-set-later.p", "vars-at-eline.p"] {
        let tape = repo("tests/tapes/fixtures")
            .join(name)
            .display()
            .to_string();
        let (screen, _) = run_headless(&User::new(), rom, &[&tape, "--max-seconds", "2"]);
        assert_eq!(screen, ["A"]);
    }
}

fn no_file_is_an_empty_machine(rom: &Rom) {
    assert_eq!(
        run_headless(&User::new(), rom, &[]),
        (vec!["K".into()], String::new())
    );
}

#[test]
fn any_name_makes_a_safe_file_that_loads_by_that_name() {
    let long = "?".repeat(127);
    for (name, file) in [
        ("\"MY GAME 2.1\"", "MY GAME 2.1.p"),
        ("\"../A\"", "%1B.%18A.p"),
        ("\"-C:*\"", "%16C%0E%17.p"),
        ("\"COM1\"", "%28OM1.p"),
        ("CHR$ 118+CHR$ 1", "%76%01.p"),
        (&format!("\"{long}\""), &format!("{}%0.p", "%0F".repeat(66))),
    ] {
        let user = User::new();
        run_listing(
            &user,
            &built_in(),
            &format!("1 SAVE {name}\n2 PRINT 2"),
            &[],
        );
        assert_eq!(files(&user, "data/tapes"), [file]);
        let (screen, _) = run_listing(&user, &built_in(), &format!("1 LOAD {name}"), &[]);
        assert_eq!(screen, ["2", "0/2"]);
    }
}

#[test]
fn a_save_that_cannot_be_written_is_trouble() {
    let user = User::new();
    user.write("data", "not a folder");
    let trouble = user
        .run(&["run", &case("save.bas"), "--headless"])
        .trouble();
    assert!(trouble.contains("\"A\" is not saved"), "{trouble}");
    let trouble = user
        .run(&["run", "--headless", "--save-to", "data"])
        .trouble();
    assert!(trouble.contains("cannot make the folder data"), "{trouble}");
}

#[test]
fn a_bad_choice_of_start_is_trouble() {
    let tape = case("two-parts.p81");
    for (args, cause) in [
        (&[&tape, "--program", "3"][..], "has no program 3"),
        (&[&tape, "--start", "20000"], "expected a line number"),
        (&["--start", "1"], "<FILE>"),
    ] {
        let trouble = User::new()
            .run(&[&["run", "--headless"], args].concat())
            .trouble();
        assert!(trouble.contains(cause), "{trouble}");
    }
}
