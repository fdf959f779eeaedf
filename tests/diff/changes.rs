//! The table of changes, and the verdicts and advice that follow from it.

use draughts_harness::Record;
use serde_json::{Value, json};

use super::{different, json, listing, renumbered, run, typed_in, user_with};
use crate::support::{User, repo};

const OPENING: &str = "seed: 1234\nY\nF3 E4\nF1 E2\n";
const MENDED_C4: &str = "1180 IF Z(U)=432 THEN LET B(U)=58";
const HARMLESS: &str = "2433 LET N=-1+N";
const RARE: &str = "7255 IF S=7 AND T=11 AND A(45)=W AND A(30)=K THEN LET S=0";
const LOG: [&str; 4] = [
    "1055 LET NM=NM+1",
    "1056 LET M$(NM)=B$+C$",
    "9250 DIM M$(30,4)",
    "9260 LET NM=0",
];

/// A user whose `changed.bas` has these lines typed in, and who has some short games.
fn who_typed(lines: &[&str]) -> User {
    let user = user_with(typed_in(lines));
    user.write("opening.game", OPENING);
    user.write("c4.game", "seed: 1\nY F1 E2\nF3 C4 N\nH1 H1");
    user
}

/// The same, with copies of the files in `listings`.
fn who_has(files: &[&str]) -> User {
    let user = who_typed(&[]);
    for name in files {
        user.write(
            name,
            std::fs::read(repo("tests/diff/listings").join(name)).unwrap(),
        );
    }
    user
}

#[track_caller]
fn result(user: &User, flags: &str, status: i32) -> Value {
    let outcome = run(user, &format!("diff --json --listing {flags}"));
    assert_eq!(outcome.status, status, "{outcome:#?}");
    json(&outcome.stdout)
}

/// Such as `1445 9106 play`, for each change.
fn table(result: &Value) -> Vec<String> {
    let row = |change: &Value| {
        let lines = change["lines"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| format!("{line} "));
        String::from_iter(lines) + change["effect"].as_str().unwrap()
    };
    result["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

fn record(text: &Value) -> Record {
    text.as_str().unwrap().parse().unwrap()
}

#[test]
fn one_run_tells_what_each_change_does() {
    let (wording, slip) = (
        "1005 PRINT AT 16,3;\"YOU WENT TO \";C$",
        "1210 IF Z(U)=439 THEN LET B(V)=53",
    );
    let user = who_typed(&[wording, MENDED_C4, slip, HARMLESS, RARE]);
    user.write("d1.game", "seed: 1\nY F1 D1");
    let flags = "changed.bas opening.game c4.game d1.game";
    let found = result(&user, flags, 1);
    assert_eq!(
        table(&found),
        [
            "1005 screen",
            "1180 play",
            "1210 crash",
            "2433 none",
            "7255 untested"
        ]
    );
    assert_eq!(found["difference"]["culprits"], json!([1005]));
    for change in found["changes"].as_array().unwrap() {
        let has_effect = !["none", "untested"].contains(&change["effect"].as_str().unwrap());
        assert_eq!(change["record"].is_string(), has_effect, "{change}");
    }
    let text = different(run(&user, &format!("diff --listing {flags}")));
    insta::assert_snapshot!(text[text.find("What each change").unwrap()..]);
}

#[test]
fn changes_that_show_at_one_event_are_told_apart() {
    let user = who_typed(&["9180 LET S=1", "9300 PRINT \"FIRST?\""]);
    let found = result(&user, "changed.bas opening.game", 1);
    assert_eq!(found["difference"]["culprits"], json!([9180, 9300]));
    assert_eq!(table(&found), ["9180 play", "9300 screen"]);
}

#[test]
fn a_change_that_first_shows_on_the_screen_may_turn_out_to_do_worse() {
    let user = who_typed(&["1045 PRINT AT 0,0;1/(C$<>\"C4\")"]);
    let found = result(&user, "changed.bas opening.game c4.game", 1);
    assert_eq!(found["difference"]["fields"], json!(["screen"]));
    assert_eq!(table(&found), ["1045 crash"]);
}

#[test]
fn a_formula_that_forgets_the_light_squares_differs() {
    let found = result(&who_has(&["formula.bas"]), "formula.bas", 1);
    assert_eq!(record(&found["difference"]["record"]).answers.len(), 3);
    assert_eq!(found["difference"]["port"]["report"], "3");
    // The lines of the table that it replaces are part of it, and do not crash on their own.
    let changes = table(&found);
    assert!(
        matches!(&changes[..], [only] if only.ends_with("1400 play")),
        "{changes:?}"
    );
}

#[test]
fn a_log_that_overflows_crashes_even_if_it_is_expected() {
    let found = result(&who_typed(&LOG), "changed.bas --expect 1055-9260", 1);
    assert_eq!(table(&found), ["1055 1056 9250 9260 crash"]);
    let stop = &found["difference"]["emulator"];
    assert_eq!(
        (&stop["report"], &stop["line"]),
        (&json!("3"), &json!(1056))
    );
    let game = record(&found["difference"]["record"]);
    let squares = game.answers.iter().filter(|it| it.as_str().len() == 2);
    assert_eq!(squares.count(), 2 * 31);
}

#[test]
fn an_expected_change_is_played_on_after_it_differs() {
    let extra_draw = "2349 LET IT=0*RND";
    let user = who_typed(&[extra_draw]);
    assert_eq!(
        table(&result(&user, "changed.bas --games 2 --expect 2349", 0)),
        ["2349 play"]
    );

    for later in ["LET IT=1/0", "GOTO 2351"] {
        let user = who_typed(&[extra_draw, &format!("2351 IF C$=\"E2\" THEN {later}")]);
        let found = result(&user, "changed.bas opening.game --expect 2349-2351", 1);
        assert_eq!(table(&found), ["2349 play", "2351 crash"], "{later}");
    }
    // The reference stops with this error too.
    user.write("error.game", "seed: 1\nY J1 J2");
    result(
        &user,
        "changed.bas opening.game error.game --expect 2349",
        0,
    );
}

#[test]
#[ignore = "takes half a minute, so it is left to .ci/run"]
fn slow_an_untested_change_fails_the_default_check_until_it_is_expected() {
    let user = who_typed(&[RARE]);
    let text = different(run(&user, "diff --listing changed.bas"));
    assert!(
        text.starts_with("1 changed line went untested.") && !text.contains("agree"),
        "{text}"
    );
    assert!(
        text.contains("40 games") && text.contains("write a\nrecord"),
        "{text}"
    );
    let command = text
        .lines()
        .last()
        .unwrap()
        .trim()
        .strip_prefix("draughts ")
        .unwrap();
    assert_eq!(
        table(&json(&run(&user, &format!("{command} --json")).success())),
        ["7255 untested"]
    );
}

#[test]
fn a_narrowed_check_fails_for_an_untested_change_only_if_it_is_strict() {
    let user = who_typed(&[RARE]);
    let text = run(&user, "diff opening.game --listing changed.bas").success();
    assert!(
        text.starts_with("1 changed line went untested.") && !text.contains("agree"),
        "{text}"
    );
    let found = result(&user, "changed.bas opening.game --strict", 1);
    assert_eq!(
        (&found["verdict"], &found["untested"]),
        (&json!("untested"), &json!([7255]))
    );
}

#[test]
#[ignore = "takes half a minute, so it is left to .ci/run"]
fn slow_each_expected_change_gets_its_example() {
    let user = who_has(&["crown-at-once.bas"]);
    let found = result(&user, "crown-at-once.bas --expect 1445-2465", 0);
    // No shield can end on row H, since the piece that fills the gap would start off the board.
    assert_eq!(
        table(&found),
        [
            "1445 play",
            "2004 2005 2007 play",
            "2030 play",
            "2127 play",
            "2325 untested",
            "2465 play"
        ]
    );
    user.write(
        "example.game",
        found["changes"][5]["record"].as_str().unwrap(),
    );
    let shown = result(&user, "crown-at-once.bas example.game", 1);
    let value = &shown["difference"]["values"][0];
    assert_eq!(
        (&value["emulator"], &value["written_by"]),
        (&json!("188"), &json!(2465))
    );
}

#[test]
fn a_line_that_an_expected_one_needs_must_be_named_too() {
    let user = who_typed(&[
        "1445 IF B(2)>FR AND A(B(2))=H THEN LET A(B(2))=W",
        "9106 LET FR=58",
    ]);
    let text = different(run(
        &user,
        "diff --listing changed.bas --expect 1445 --games 2",
    ));
    assert!(
        text.contains("The change to line 1445 includes line 9106"),
        "{text}"
    );
    let found = result(&user, "changed.bas --games 2 --expect 1445,9106", 0);
    assert_eq!(table(&found), ["1445 9106 play"]);
    assert_eq!(found["changes"][0]["expected"], true);
}

#[test]
fn a_subroutine_belongs_to_the_change_that_calls_it() {
    let user = who_typed(&[
        "7195 GOSUB 9500",
        "9500 REM TITLE",
        "9510 PRINT AT 0,0;\"DRAUGHTS\"",
        "9520 RETURN",
    ]);
    assert_eq!(
        table(&result(&user, "changed.bas opening.game", 1)),
        ["7195 9500 9510 9520 screen"]
    );
}

#[test]
fn an_agreement_lists_the_changes_and_what_was_not_compared() {
    let user = who_has(&["three-bad-lines.p"]);
    let text = run(&user, "diff opening.game --listing three-bad-lines.p").success();
    let lines = "No effect:\n  - 5 REM DRAUGHTS-16K\n  + 5 REM DQAUGHTS-16K\n  - 9400 CLEAR\n";
    assert!(
        text.contains(lines) && text.contains("  + 9410 SAVE"),
        "{text}"
    );

    let user = who_typed(&["7007 PAUSE 25", "70", "7005"]);
    let text = run(&user, "diff opening.game --listing changed.bas").success();
    for part in [
        "agree on the games that were given",
        "Not compared: the time",
        "- 70 SLOW",
        "- 7005 SLOW",
        "+ 7007 PAUSE 25",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn advice_fits_the_cause() {
    let user = who_has(&["renamed.bas", "guess-1.bas"]);
    user.write("renumbered.bas", renumbered(&listing("draughts.bas")));
    for (words, advice) in [
        ("--listing renumbered.bas", "renumbered. Add --ignore line"),
        (
            "--listing renamed.bas --games 1",
            "the board in A() and the scores in S and T, by those names",
        ),
        ("--listing guess-1.bas opening.game", "not Draughts"),
    ] {
        let text = different(run(&user, &format!("diff {words}")));
        assert!(text.contains(advice), "{text}");
        assert!(
            !text.contains("--expect") && !text.contains("Crashes") || words.contains("guess"),
            "{text}"
        );
    }
    result(&user, "renumbered.bas --expect 1-9999", 1);
}

#[test]
fn a_title_page_is_given_its_key() {
    for wait in ["12 PAUSE 4E4", "13 IF INKEY$=\"\" THEN GOTO 13"] {
        let user = who_typed(&["11 PRINT \"DRAUGHTS\"", wait, "14 CLS"]);
        let found = result(&user, "changed.bas --games 2 --ignore pause", 0);
        assert_eq!(
            (&found["verdict"], &found["untested"]),
            (&json!("agree"), &json!([]))
        );
        let found = result(&user, "changed.bas opening.game", 1);
        assert_eq!(found["difference"]["emulator"]["event"], "pause");
    }
}

#[test]
fn another_programs_record_is_shrunk_by_cutting_its_own_answers() {
    let user = who_has(&["guess-1.bas", "guess-2.bas", "guess.game"]);
    let found = result(&user, "guess-2.bas --against guess-1.bas guess.game", 1);
    assert_eq!(
        record(&found["difference"]["record"]),
        "seed: 1\n1".parse().unwrap()
    );
}

#[test]
fn a_run_that_compares_no_move_is_trouble() {
    let user = User::new();
    user.write("illegal.game", "seed: 1\nY F3 A2\nF1 E2");
    user.write("second.game", "seed: 1\nN F3 A2");
    user.write("empty.game", "seed: 1\nY");
    for (words, cause) in [
        ("illegal.game second.game --legal", "illegal move"),
        ("empty.game", "no move"),
    ] {
        let text = run(&user, &format!("diff {words}")).trouble();
        assert!(
            text.contains("nothing was compared") && text.contains(cause),
            "{text}"
        );
    }
}
