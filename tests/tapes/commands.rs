//! `draughts tokenise` and `draughts list`, as a user runs them.

use std::fs;

use super::{case, saved_draughts};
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
    let encodings: [Vec<u8>; 4] = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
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

fn user_with(names: &[&str]) -> User {
    let user = User::new();
    names.iter().for_each(|name| user.write(name, case(name)));
    user
}

#[test]
fn a_conversion_says_what_it_leaves_behind() {
    let user = user_with(&["turbo-block.tzx"]);
    let outcome = user.run(&["tokenise", "turbo-block.tzx", "-o", "a.wav"]);
    assert!(
        outcome
            .stderr
            .contains("left behind: a block of data for another loader"),
        "{outcome:?}"
    );
    outcome.success();
    assert!(
        user.run(&["list", "turbo-block.tzx"])
            .stderr
            .contains("not read: a block of data")
    );

    let program = [vec![0xA6], saved_draughts()].concat();
    user.write("side.p81", [&program, &program, &program[..300]].concat());
    user.write("padded.p", [saved_draughts(), vec![0; 3]].concat());
    let notes = [
        &["tokenise", "side.p81", "-o", "b.p", "--program", "2"][..],
        &["list", "side.p81", "--program", "2"],
        &["tokenise", "padded.p", "-o", "c.tzx"],
    ];
    insta::assert_snapshot!(notes.map(|it| user.run(it).stderr).join("\n"));
}

#[test]
fn whole_tapes_list_however_odd() {
    for (name, note) in [
        ("code-after-last-line.p", "5 bytes follow the last line"),
        ("dfile-set-later.p", "D_FILE holds 0xEC14"),
        ("vars-at-eline.p", "VARS holds"),
        ("container.t81", "name, \"A\""),
        ("draft-block.tzx", "name, \"A\""),
    ] {
        let outcome = user_with(&[name]).run(&["list", name]);
        assert!(outcome.stderr.contains(note), "{outcome:?}");
        assert!(!outcome.success().is_empty());
    }
}

#[test]
fn a_listing_or_a_tape_is_fitted_to_a_small_machine() {
    let user = user_with(&["one-k.bas"]);
    user.run(&["tokenise", "one-k.bas", "-o", "full.p"])
        .success();
    for source in ["one-k.bas", "full.p"] {
        user.run(&[
            "tokenise",
            source,
            "-o",
            "small.p",
            "--ram",
            "1",
            "--autostart",
            "20",
        ])
        .success();
        assert_eq!(
            fs::read(user.path("small.p")).unwrap(),
            case("one-k-collapsed.p")
        );
    }
}

#[test]
fn listings_in_other_tools_notations_run_as_they_were_meant_to() {
    for (name, shown, report) in [
        ("val-keyword.bas", "4", "0/10"),
        ("hex-block.bas", "42", "0/2"),
        ("byte-brackets-small.bas", "8", "0/10"),
        ("start-directive.bas", "B", "0/20"),
        ("labels-mixed.bas", "1", "0/100"),
    ] {
        let screen = user_with(&[name])
            .run(&["run", name, "--headless"])
            .success();
        let words: Vec<&str> = screen.split_whitespace().collect();
        assert_eq!(words, [shown, report], "{name}");
    }
}

#[test]
fn requests_that_cannot_be_met_write_nothing() {
    let user = user_with_hello();
    user.write("game.p", saved_draughts());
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
        ("tokenise hello.bas -o out.t81", ".tzx or .wav"),
        ("tokenise hello.bas -o out.p --ram 4", "1, 2, 16"),
        ("tokenise game.p -o out.p --ram 2", "needs more than 2K"),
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
