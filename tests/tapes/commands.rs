//! `draughts tokenise` and `draughts list`, as a user runs them.

use std::fs;

use super::saved_draughts;
use crate::support::User;

const HELLO: &str = "  10 PRINT \"£[H]I\"\n  20 GOTO 10\n";

fn user_with_hello() -> User {
    let user = User::new();
    user.write("hello.bas", HELLO);
    user
}

#[test]
fn a_listing_goes_to_every_format_and_back() {
    let user = user_with_hello();
    for (tape, is_named) in [
        ("hi.p", false),
        ("hi.81", false),
        ("HI.P81", true),
        ("hi.tzx", true),
        ("hi.wav", true),
    ] {
        user.run(&["tokenise", "hello.bas", "-o", tape, "--autostart", "20"])
            .success();
        let listed = user.run(&["list", tape]);
        assert!(listed.stderr.contains("--autostart 20"), "{listed:?}");
        assert_eq!(listed.stderr.contains("\"HI\""), is_named, "{listed:?}");
        assert_eq!(listed.success(), HELLO);
    }
    let percent = user
        .run(&["list", "hi.p", "--dialect", "percent"])
        .success();
    assert_eq!(percent, "  10 PRINT \"#%HI\"\n  20 GOTO 10\n");
}

#[test]
fn every_usual_encoding_reads_the_same() {
    let user = User::new();
    let marked = format!("\u{FEFF}{HELLO}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let encodings: [Vec<u8>; 6] = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(HELLO, u16::to_le_bytes),
        utf16(HELLO, u16::to_be_bytes),
        HELLO.chars().map(|latin| latin as u8).collect(),
    ];
    for bytes in encodings {
        user.write("hello.txt", bytes);
        user.run(&["tokenise", "hello.txt", "-o", "hello.p"])
            .success();
        assert_eq!(user.run(&["list", "hello.p"]).success(), HELLO);
    }
}

#[test]
fn a_tape_converts_whole() {
    let user = User::new();
    user.write("saved.p", saved_draughts());
    user.run(&["tokenise", "saved.p", "-o", "a.tzx", "--name", "Game 1"])
        .success();
    user.run(&["tokenise", "a.tzx", "-o", "b.p81"]).success();
    let name = [44, 38, 50, 42, 0, 29 | 0x80];
    assert_eq!(
        fs::read(user.path("b.p81")).unwrap(),
        [&name, &saved_draughts()[..]].concat()
    );
}

#[test]
fn one_program_of_several_can_be_chosen() {
    let user = user_with_hello();
    user.run(&["tokenise", "hello.bas", "-o", "hi.p81"])
        .success();
    user.write(
        "side.p81",
        [
            vec![0xA6],
            saved_draughts(),
            fs::read(user.path("hi.p81")).unwrap(),
        ]
        .concat(),
    );
    assert!(
        user.run(&["list", "side.p81"])
            .stderr
            .contains("holds 2 programs")
    );
    assert_eq!(
        user.run(&["list", "side.p81", "--program", "2"]).success(),
        HELLO
    );
    assert!(
        user.run(&["list", "side.p81", "--program", "3"])
            .trouble()
            .contains("no program 3")
    );
}

#[test]
fn list_says_what_text_does_not_carry() {
    let user = User::new();
    let mut file = saved_draughts();
    file[6200] = 38;
    file.splice(file.len() - 1.., [0x66, 0x81, 0, 0, 0, 0, 0x80]);
    file[11] += 6;
    user.write("saved.p", file);
    let notes = user.run(&["list", "saved.p"]).stderr;
    for loss in ["variables (6 bytes)", "screen", "--autostart 9420"] {
        assert!(notes.contains(loss), "{notes}");
    }
}

#[test]
fn list_prints_what_it_can_of_a_damaged_tape() {
    let user = User::new();
    let mut overlong = saved_draughts();
    overlong[143] = 0x70;
    user.write("cut.p", &saved_draughts()[..144]);
    user.write("overlong.p", overlong);
    for (tape, place) in [
        ("cut.p", "cut.p: offset 144"),
        ("overlong.p", "overlong.p: offset 140"),
    ] {
        let outcome = user.run(&["list", tape]);
        assert!(
            outcome
                .stdout
                .starts_with("   5 REM DRAUGHTS-16K\n  10 FAST\n")
        );
        assert!(outcome.trouble().contains(place));
    }
}

#[test]
fn requests_that_cannot_be_met_write_nothing() {
    let user = user_with_hello();
    user.write("huge.bas", vec![b' '; (1 << 20) + 1]);
    for (arguments, cause) in [
        ("tokenise hello.bas -o out.tap", ".tzx or .wav"),
        ("tokenise hello.bas -o hello.bas", ".tzx or .wav"),
        ("tokenise hello.bas -o out.p --autostart 15", "no line 15"),
        ("tokenise hello.bas -o out.p --name A!", "cannot hold `!`"),
        ("tokenise hello.bas -o out.p --program 2", "is a listing"),
        (
            "tokenise hello.bas -o out.p --dialect zmakebas",
            "hello.bas:1:14",
        ),
        ("tokenise absent.bas -o out.p", "absent.bas"),
        ("tokenise huge.bas -o out.p", "larger than 1 MiB"),
        ("list hello.bas", "not named as a tape"),
    ] {
        let error = user
            .run(&arguments.split(' ').collect::<Vec<_>>())
            .trouble();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(user.read("hello.bas"), HELLO);
    assert!(!user.path("out.p").exists() && !user.path("out.tap").exists());
}
