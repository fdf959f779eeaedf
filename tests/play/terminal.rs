//! Playing from a pipe, and the record that a game leaves.

use std::io::Write;
use std::process::Stdio;

use crate::support::{User, eventually, repo};

const NEW: &[&str] = &[
    "play",
    "--terminal",
    "--seed",
    "1234",
    "--record",
    "my.game",
];
const RESUME: &[&str] = &["play", "--terminal", "--resume", "my.game"];
const HEADERS: &str = "edition: original\nseed: 1234\n\n";

#[test]
fn a_short_game() {
    insta::assert_snapshot!(User::new().pipe(NEW, "y\nf3 c4\nn\nquit\n").success());
}

#[test]
fn a_line_is_one_answer_or_a_line_of_a_record() {
    let user = User::new();
    user.pipe(NEW, "\nF3\r\nE4\n F1\nE2\nG2 \"F3 \" # a comment\n")
        .success();
    assert_eq!(
        user.read("my.game"),
        format!("{HEADERS}\"\"\nF3 E4\n\" F1\" E2\nG2 \"F3 \"\n")
    );
}

#[test]
fn a_bad_line_ends_a_piped_game_and_keeps_the_rest() {
    let user = User::new();
    let error = user.pipe(NEW, "Y\nF3\nE!\nE4\n").trouble();
    assert!(
        error.contains("line 3: the ZX81 has no character '!'"),
        "{error}"
    );
    assert_eq!(user.read("my.game"), format!("{HEADERS}Y\nF3\n"));
}

#[test]
#[cfg_attr(
    any(windows, target_os = "macos"),
    ignore = "there is always a display"
)]
fn with_no_display_it_says_so_and_uses_the_terminal() {
    let outcome = User::new().pipe(&[], "Y\n");
    assert!(outcome.stderr.contains("no display"), "{outcome:?}");
    assert!(outcome.success().contains("THIS MOVE ?"));
}

#[test]
fn both_engines_play_alike() {
    let play = |engine| {
        User::new()
            .pipe(
                &[NEW, &["--engine", engine]].concat(),
                "N\nF3 C4\nN\nundo\nF1 E2\n",
            )
            .success()
    };
    assert_eq!(play("port"), play("emulator"));
}

#[test]
fn a_kill_loses_nothing() {
    let user = User::new();
    let mut game = user
        .command(NEW)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    game.stdin.as_mut().unwrap().write_all(b"Y\nF3\n").unwrap();
    eventually("the record", || {
        user.path("my.game").exists() && user.read("my.game").contains("F3")
    });
    game.kill().unwrap();
    game.wait().unwrap();
    user.pipe(RESUME, "E4\n").success();
    assert_eq!(user.read("my.game"), format!("{HEADERS}Y\nF3 E4\n"));
}

#[test]
fn undo_leaves_a_stopped_game_and_shortens_an_unfinished_one() {
    let user = User::new();
    let said = user
        .pipe(NEW, "Y\nF3 E3\nundo\nredo\nundo\nF3 E4\nF1\nundo\n")
        .success();
    assert_eq!(said.matches("3/1430").count(), 2);
    assert_eq!(user.read("my.game"), format!("{HEADERS}Y\nF3 E3\n"));
    assert_eq!(user.read("my-2.game"), format!("{HEADERS}Y\nF3 E4\n"));
    let resume = ["--terminal", "--resume", "my-2.game"];
    user.pipe(&resume, "undo\nundo\nundo\nredo\n").success();
    assert_eq!(user.read("my-2.game"), format!("{HEADERS}Y\n"));
}

#[test]
fn a_game_that_is_typed_on_with_no_legal_move_stays_one_record() {
    let (user, record) = (
        User::new(),
        "seed: 1\nboard: O.../X.../..../..../..../..../.O../....\nY\n",
    );
    user.write("my.game", record);
    user.pipe(RESUME, "undo\nredo\n").success();
    user.pipe(RESUME, "B1 C2\n").success();
    assert_eq!(user.read("my.game"), format!("{record}B1 C2\n"));
}

#[test]
fn a_game_on_a_changed_listing_comes_back_only_on_that_listing_unless_told() {
    let user = User::new();
    let listing = |name| std::fs::read_to_string(repo(&format!("listings/{name}.bas"))).unwrap();
    user.write("mine #1.bas", listing("draughts-repaired"));
    user.write(
        "renamed.bas",
        listing("draughts-repaired").replace('\n', "\r\n"),
    );
    user.write("same.bas", listing("draughts"));
    user.pipe(&[NEW, &["--listing", "mine #1.bas"]].concat(), "Y\nF3 C4\n")
        .success();
    for args in [RESUME, &["replay", "my.game"]] {
        let outcome = user.run(args);
        assert_eq!(outcome.stdout, "");
        assert!(outcome.trouble().contains("changed listing, mine ?1.bas"));
    }
    user.pipe(&[RESUME, &["--listing", "renamed.bas"]].concat(), "N\n")
        .success();
    let record = user.read("my.game");
    assert!(record.ends_with("F3 C4 N\n"), "{record}");

    user.run(&["replay", "my.game", "--engine", "port"])
        .success();
    for (flags, copy) in [
        (["--engine", "port"], "draughts"),
        (["--listing", "same.bas"], "draughts-2"),
    ] {
        user.pipe(&[RESUME, &flags].concat(), "F1\n").success();
        assert_eq!(
            user.read(&format!("data/games/{copy}.game")),
            format!("{HEADERS}Y\nF3 C4 N\nF1\n")
        );
    }
    assert_eq!(user.read("my.game"), record);
}

#[test]
fn resuming_and_undoing_keep_comments_and_line_endings() {
    let user = User::new();
    user.write("my.game", "# mine\r\nseed: 5\r\ny f3 e4 f1 # half a move");
    user.pipe(RESUME, "E2\n").success();
    assert_eq!(
        user.read("my.game"),
        "# mine\r\nseed: 5\r\ny f3 e4 f1 # half a move\r\nE2\r\n"
    );
    user.pipe(RESUME, "undo\n").success();
    assert_eq!(
        user.read("my.game"),
        "# mine\r\nseed: 5\r\n# half a move\r\n\r\nY\r\nF3 E4\r\n"
    );
}

#[test]
fn a_new_game_never_overwrites_an_old_one() {
    let user = User::new();
    user.pipe(NEW, "Y\nnew\nN\n").success();
    assert!(user.read("my-2.game").ends_with("\nN\n"));
    assert!(user.pipe(NEW, "N\n").trouble().contains("--resume my.game"));
    assert_eq!(user.read("my.game"), format!("{HEADERS}Y\n"));
}

#[test]
fn resume_alone_takes_the_latest_game_in_the_data_folder() {
    let user = User::new();
    assert!(
        user.run(&["--terminal", "--resume"])
            .trouble()
            .contains("no game to resume")
    );
    for input in ["Y\n", "N\n", "quit\n"] {
        user.pipe(&["--terminal"], input).success();
    }
    user.pipe(&["--terminal", "--resume"], "F3\n").success();
    assert!(user.read("data/games/draughts.game").ends_with("\nY\n"));
    assert!(
        user.read("data/games/draughts-2.game")
            .ends_with("\nN\nF3\n")
    );
}

#[test]
fn a_record_that_cannot_be_written_is_refused_before_the_game() {
    let outcome = User::new().pipe(&["--terminal", "--record", "absent/my.game"], "Y\n");
    assert_eq!(outcome.stdout, "");
    assert!(outcome.trouble().contains("cannot write absent/my.game"));
}

#[test]
fn a_record_with_a_board_is_resumed_and_undone_on_either_engine() {
    const RECORD: &str = "seed: 2\nboard: O.../..../..../..../.X../..../..../....\nscore: 3-4\nY\n";
    for engine in ["port", "emulator"] {
        let user = User::new();
        user.write("my.game", RECORD);
        let said = user
            .pipe(&[RESUME, &["--engine", engine]].concat(), "E4 D3\nundo\n")
            .success();
        assert!(
            said.contains("COMPUTER 3    HUMAN 4") && said.contains("played A2"),
            "{said}"
        );
        assert_eq!(user.read("my.game"), RECORD);
    }
}
