//! Checking a deliberate fix: `--expect`, `--legal` and `--ignore pause`.

use draughts_port::Edition;
use serde_json::{Value, json};

use super::{
    changed, difference, different, json, listing, listing_of, renumbered, run, user_with,
};
use crate::support::User;

const MENDED_C4: (&str, &str) = ("=432 THEN LET B(U)=56", "=432 THEN LET B(U)=58");
const HARMLESS: (&str, &str) = ("LET N=N-1", "LET N=-1+N");
const NO_CROWN: (&str, &str) = ("THEN LET A(Z)=W", "THEN LET A(Z)=H");

/// The repaired edition, with lines that refuse illegal moves.
fn referee() -> String {
    const CHECKS: &str = "\
1411 IF B(1)=0 OR B(2)=0 THEN GOTO 1015
1412 IF A(B(1))<>H AND A(B(1))<>W THEN GOTO 1015
1413 IF A(B(2))<>B THEN GOTO 1015
1414 LET V=B(2)-B(1)
1415 IF A(B(1))=H AND V<0 THEN GOTO 1015
1416 IF ABS V=6 OR ABS V=7 THEN GOTO 1420
1417 IF ABS V<>12 AND ABS V<>14 THEN GOTO 1015
1418 IF A(B(1)+V/2)<>C AND A(B(1)+V/2)<>K THEN GOTO 1015
1420 LET";
    let listing = listing_of(Edition::Repaired).replace("1420 LET", CHECKS);
    listing.replace("1080 FOR", "1075 DIM B(2)\n1080 FOR")
}

/// A user whose `c4.game` moves to C4, and whose `crown.game` crowns a man.
fn maintainer(listing: String) -> User {
    let user = user_with(listing);
    user.write("c4.game", "seed: 1\nY F1 E2\nF3 C4 N\nH1 H1");
    let board = "O.../...X/..../..../..../..../..../....";
    user.write("crown.game", format!("seed: 1\nboard: {board}\nY B7 A8"));
    user
}

fn agreed(user: &User, flags: &str) -> Value {
    json(&run(user, &format!("diff --listing changed.bas --json {flags}")).success())
}

#[test]
fn the_effect_of_expected_lines_is_shown() {
    let user = maintainer(changed(&[MENDED_C4, HARMLESS]));
    let result = agreed(&user, "c4.game crown.game --expect 1100-1200 --strict");
    assert_eq!(result["expected"], json!([1180]));
    assert_eq!(result["effect"]["example"]["culprits"], json!([1180]));
    let words = "diff c4.game --listing changed.bas --expect 1180";
    insta::assert_snapshot!(run(&user, words).success());

    let words = "diff crown.game --listing changed.bas --expect 1180,2433";
    let text = run(&user, words).success();
    assert!(text.contains("Untested (expected)"), "{text}");
    for wrong in ["1190", "1180,1", "1181-2432"] {
        let words = format!("diff c4.game --listing changed.bas --expect {wrong}");
        assert!(
            run(&user, &words)
                .trouble()
                .contains("names no changed line")
        );
    }
}

#[test]
fn the_report_gives_the_command_that_finds_a_fault_behind_the_fix() {
    let user = maintainer(changed(&[MENDED_C4, NO_CROWN]));
    let first = difference(&user, "c4.game crown.game");
    assert_eq!(first["culprits"], json!([1180]));
    let command = first["check_rest"].as_str().unwrap();
    let words = command.strip_prefix("draughts ").unwrap();
    let second = &json(&different(run(&user, &format!("{words} --json"))))["difference"];
    assert_eq!(second["culprits"], json!([2005]));
    assert_eq!(second["check_rest"], Value::Null);
}

#[test]
fn lines_are_taken_back_from_a_renumbered_listing() {
    let listing = renumbered(&changed(&[MENDED_C4, ("2470 LET A(Z)=B\n", "")]));
    let mended = listing.lines().find(|it| it.contains("=432")).unwrap();
    let expect = format!("--expect {},2470", mended.split(' ').next().unwrap());
    let user = maintainer(listing.clone());
    let result = agreed(&user, &format!("c4.game --ignore line {expect} --strict"));
    assert!(result["effect"]["example"].is_object());
}

#[test]
fn a_line_that_only_an_expected_line_leads_to_is_untested() {
    let call = ("2240 FOR", "2236 IF S=5 THEN GOSUB 9500\n2240 FOR");
    let listing = changed(&[("GOTO 2240", "GOTO 2236"), call]) + "9500 RETURN\n";
    let result = agreed(&maintainer(listing), "c4.game --expect 2236");
    assert_eq!(result["untested"], json!([2236, 9500]));
}

#[test]
fn a_listing_that_refuses_illegal_moves_agrees_on_legal_games() {
    let user = maintainer(referee());
    let text = different(run(&user, "diff --listing changed.bas --games 1"));
    assert!(text.contains("try --edition repaired"), "{text}");
    let words = "diff --listing changed.bas --games 2 --edition repaired --legal";
    assert!(
        run(&user, words)
            .success()
            .contains("left out illegal moves")
    );
    let result = agreed(&user, "c4.game crown.game --edition repaired --legal");
    assert_eq!(result["cut_short"], 1);

    user.write("changed.bas", referee().replace(NO_CROWN.0, NO_CROWN.1));
    let found = difference(&user, "--edition repaired --legal --games 1");
    assert_eq!(
        (&found["culprits"], &found["legal"]),
        (&json!([2005]), &json!(true))
    );
}

#[test]
fn legal_games_keep_the_rules_to_their_end() {
    let result = json(&run(&User::new(), "diff --legal --games 3 --seed 3 --json").success());
    assert_eq!([&result["games"], &result["cut_short"]], [3, 0]);
}

#[test]
#[ignore = "takes several seconds, so it is left to .ci/run"]
fn slow_legality_is_judged_on_the_references_board() {
    let user = user_with(referee());
    user.write("old.bas", listing("draughts-repaired.bas"));
    assert_eq!(
        difference(&user, "--against old.bas --games 1")["edition"],
        "repaired"
    );

    // The reference has a man on E4, where the port has an empty square.
    let crowded = ("9170 LET E$", "9165 LET A(45)=C\n9170 LET E$");
    user.write("old.bas", changed(&[crowded]));
    user.write(
        "changed.bas",
        changed(&[crowded, ("LET B(U)=45", "LET B(U)=44")]),
    );
    user.write("onto.game", "seed: 1\nY F3 E4");
    let words = "diff onto.game --listing changed.bas --against old.bas --legal";
    assert!(run(&user, words).trouble().contains("illegal move"));
    user.write("over.game", "seed: 1\nY F3 D5 N");
    assert_eq!(
        agreed(&user, "over.game --against old.bas --legal")["cut_short"],
        0
    );
}

#[test]
fn a_listing_without_its_waits_is_compared_at_inputs_and_reports() {
    let no_wait = ("7007 PAUSE 250\n", "");
    let user = maintainer(changed(&[no_wait]));
    assert!(
        difference(&user, "c4.game")["fields"]
            .as_array()
            .unwrap()
            .contains(&json!("event"))
    );
    let result = agreed(&user, "c4.game crown.game --ignore pause --strict");
    assert_eq!(
        (&result["ignored"], &result["events"]),
        (&json!(["pause"]), &json!(13))
    );

    // Pauses are passed over on either side, and in looking for the cause.
    for edits in [&[no_wait, NO_CROWN][..], &[NO_CROWN]] {
        user.write("changed.bas", changed(edits));
        let found = difference(&user, "crown.game --ignore pause");
        assert_eq!(
            (&found["event"], &found["culprits"]),
            (&json!(4), &json!([2005]))
        );
        assert_eq!(found["values"][0]["written_by"], 2005);
    }
}
