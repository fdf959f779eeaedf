//! What the diff says of a listing that is not the port's.

use draughts_harness::Record;
use serde_json::{Value, json};

use super::{difference, different, json, listing, run, user_who_changed};
use crate::support::User;

fn answers(difference: &Value) -> usize {
    let record: Record = difference["record"].as_str().unwrap().parse().unwrap();
    record.answers.len()
}

#[test]
fn a_records_first_difference_is_shown_and_marked() {
    let user = user_who_changed("CHR$ A(45)", "CHR$ A(44)");
    user.write("opening.game", "seed: 1234\nY\nH1 H1\nF3 E4\nF1 E2\n");
    insta::assert_snapshot!(different(run(
        &user,
        "diff opening.game --listing changed.bas"
    )));
}

#[test]
fn a_square_is_marked_before_it_is_drawn() {
    let user = user_who_changed("LET B(U)=45", "LET B(U)=44");
    user.write("opening.game", "seed: 1234\nY\nF3 E4\n");
    insta::assert_snapshot!(different(run(
        &user,
        "diff opening.game --listing changed.bas --save-failure short.game"
    )));
}

#[test]
fn the_saved_game_is_short_and_its_command_shows_the_same_difference() {
    let user = user_who_changed("LET B(U)=31", "LET B(U)=32");
    let found = difference(&user, "--games 5 --save-failure it's.game");
    assert_eq!(found["changed_lines"], json!([1350]));
    assert!(answers(&found) <= 5, "{}", found["record"]);
    assert!(
        user.read("it's.game")
            .contains(found["record"].as_str().unwrap())
    );

    let command = shlex::split(found["replay"].as_str().unwrap()).unwrap();
    let words: Vec<&str> = command[1..]
        .iter()
        .map(String::as_str)
        .chain(["--json"])
        .collect();
    let again = &json(&different(user.run(&words)))["difference"];
    for field in ["event", "line", "fields", "port", "emulator"] {
        assert_eq!(again[field], found[field]);
    }
    user.run(&["diff", "it's.game"]).success();
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_a_rare_difference_is_found_and_shrunk_alike_whatever_the_jobs() {
    let user = user_who_changed("A(Z+13*SGN X(D))<>W", "A(Z+12*SGN X(D))<>W");
    let alone = difference(&user, "--games 20 --seed 3 --jobs 1");
    assert_eq!(alone, difference(&user, "--games 20 --seed 3 --jobs 5"));
    // The player needs a king, which takes legal play a while.
    assert!(
        alone["legal"] == true && answers(&alone) <= 40,
        "{}",
        alone["record"]
    );
}

#[test]
fn the_repaired_listing_is_not_the_original_edition() {
    let user = User::new();
    user.write("changed.bas", listing("draughts-repaired.bas"));
    let text = different(run(&user, "diff --listing changed.bas --games 2"));
    assert!(
        text.contains("lines 1180, 2406") && text.contains("try --edition repaired"),
        "{text}"
    );
    run(
        &user,
        "diff --listing changed.bas --games 1 --edition repaired",
    )
    .success();
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_an_endless_loop_is_a_difference() {
    let found = difference(
        &user_who_changed("2002 LET Q=0", "2002 GOTO 2002"),
        "--games 1",
    );
    assert_eq!(
        (&found["line"], &found["emulator"]),
        (&json!(2002), &Value::Null)
    );
    assert!(found["fault"].as_str().unwrap().contains("ZX81 seconds"));
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_a_listing_that_never_sets_up_its_board_is_a_difference() {
    for (program, kind) in [
        ("10 STOP", "stop"),
        ("10 GOTO 9999", "stop"),
        ("10 GOSUB 10", "stop"),
        ("10 INPUT A", "input"),
        ("10 DIM A(3,3)\n11 PAUSE 9", "pause"),
    ] {
        let user = user_who_changed("10 FAST", program);
        let found = difference(&user, "--games 1");
        assert_eq!(
            (&found["event"], &found["emulator"]["event"]),
            (&json!(1), &json!(kind))
        );
        assert!(found["fields"].as_array().unwrap().contains(&json!("a")));
        assert_eq!(answers(&found), 0);
        different(run(&user, "diff --listing changed.bas"));
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_difference() {
    let user = user_who_changed("LET S=0", "LET S=1");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = user.command(&["diff", "--listing", "changed.bas"]);
    assert_eq!(command.stdout(writer).status().unwrap().code(), Some(1));
}
