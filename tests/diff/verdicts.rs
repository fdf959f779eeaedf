//! When the diff may say "agree", and what it must add.

use serde_json::{Value, json};

use super::{
    changed, difference, different, json, listing, renumbered, run, user_who_changed, user_with,
};
use crate::support::User;

const SHORT: &str = "seed: 1234\nY\nF3 E4\n";

fn result(user: &User, flags: &str) -> Value {
    user.write("short.game", SHORT);
    json(&run(user, &format!("diff --listing changed.bas --json {flags}")).success())
}

#[test]
fn the_seed_is_supplied_only_where_the_frame_counter_would_be() {
    for own_seed in ["20 RAND 1", "20 RAND 2-1", "20 RAND \n  21 RAND 7"] {
        let found = difference(&user_who_changed("20 RAND ", own_seed), "--games 1");
        assert_eq!(found["fields"], json!(["seed"]), "{own_seed}");
    }
    for from_frames in [
        "20 RAND 0",
        "20 RAND PI-PI",
        "19 RAND 5\n  20 RAND",
        "19 SLOW\n  20 RAND\n  21 FAST",
    ] {
        result(&user_who_changed("20 RAND ", from_frames), "short.game");
    }
}

#[test]
fn a_tape_starts_at_its_autostart_with_its_variables() {
    use zx81::tape::Image;

    let user = user_with(listing("draughts.bas"));
    user.write("short.game", SHORT);
    let program = super::load(&super::builtin(), &listing("draughts.bas"));
    // T, which holds 5.
    let variables = [0x79, 0x83, 0x20, 0, 0, 0];
    let screen = Image::from_program(&[], None).unwrap();
    let image = Image::from_parts(program.program(), screen.screen(), &variables).unwrap();
    user.write("good.p", image.clone().starting_at(9420).unwrap().bytes());
    user.write("late.p", image.starting_at(9300).unwrap().bytes());
    run(&user, "diff short.game --listing good.p").success();

    let found = json(&different(run(
        &user,
        "diff short.game --listing late.p --json",
    )));
    let found = &found["difference"];
    assert_eq!(
        (&found["emulator"]["t"], &found["emulator"]["a"]),
        (&json!(5), &Value::Null)
    );
    assert_eq!(found["culprits"], json!([]));
    let trace = run(&user, "replay short.game --listing late.p --json").success();
    let last = json(trace.lines().last().unwrap());
    assert_eq!(
        (&last["report"], &last["line"]),
        (&json!("7"), &json!(9330))
    );
}

#[test]
fn deleted_lines_that_no_game_would_have_run_are_untested() {
    let number = |line: &&str| {
        line.split_whitespace()
            .next()
            .unwrap()
            .parse::<u16>()
            .unwrap()
    };
    let whole = listing("draughts.bas");
    let (gone, kept): (Vec<_>, Vec<_>) = whole
        .lines()
        .partition(|it| (2000..2500).contains(&number(it)));
    let user = user_with(kept.join("\n"));
    user.write("opening.game", "seed: 1\nN");
    let reachable: Vec<_> = gone
        .iter()
        .map(number)
        .filter(|it| ![2235, 2347].contains(it))
        .collect();
    assert_eq!(reachable.len(), 63);
    assert_eq!(result(&user, "opening.game")["untested"], json!(reachable));

    let text = different(run(
        &user,
        "diff opening.game --listing changed.bas --strict",
    ));
    assert!(
        text.starts_with("63 changed lines went untested") && text.contains("2490"),
        "{text}"
    );
}

#[test]
fn an_if_is_untested_until_it_has_gone_both_ways() {
    let user = user_who_changed("1030 ", "1025 IF B$=\"ZQ\" THEN STOP\n1030 ");
    assert_eq!(result(&user, "--games 1")["untested"], json!([1025]));

    // The same goes for one that was taken out, or whose line was.
    let line = "1090 IF Z(U)=410 THEN LET B(U)=72\n";
    for instead in ["1090 REM\n", ""] {
        assert_eq!(
            result(&user_who_changed(line, instead), "short.game")["untested"],
            json!([1090])
        );
    }
}

#[test]
fn changes_that_ran_or_never_could_are_not_untested() {
    let edits = [
        ("9005 LET Y=0\n", ""),
        ("9400 CLEAR", "9400 REM"),
        ("2235 REM ", "2235 REM AN "),
        ("IF Z(U)=461", "IF 461=Z(U)"),
    ];
    assert_eq!(
        result(&user_with(changed(&edits)), "short.game --strict")["untested"],
        json!([])
    );
}

#[test]
fn an_ignored_field_hides_itself_and_nothing_else() {
    let wording = ("YOUR LAST MOVE WAS TO ", "YOU LAST WENT TO ");
    let user = user_with(changed(&[wording]));
    assert_eq!(
        result(&user, "short.game --ignore screen")["ignored"],
        json!(["screen"])
    );
    let text = run(
        &user,
        "diff short.game --listing changed.bas --ignore screen",
    )
    .success();
    assert!(
        text.lines().next().unwrap().contains("ignoring screen"),
        "{text}"
    );
    let found = difference(&user, "short.game --ignore seed --ignore line");
    assert_eq!(found["fields"], json!(["screen"]));
    assert!(
        found["replay"]
            .as_str()
            .unwrap()
            .contains("--ignore seed --ignore line")
    );

    let user = user_with(changed(&[wording, ("LET B(U)=45", "LET B(U)=44")]));
    user.write("short.game", SHORT);
    assert_eq!(
        difference(&user, "short.game --ignore screen")["fields"],
        json!(["a"])
    );
}

#[test]
fn a_renumbering_agrees_even_in_its_reports() {
    let user = user_with(renumbered(&listing("draughts.bas")));
    user.write("report.game", "seed: 1\nY\nJ1 J2\n");
    let agreed = result(&user, "short.game report.game --ignore line --strict");
    assert_eq!(agreed["untested"], json!([]));
    assert_eq!(difference(&user, "short.game")["fields"], json!(["line"]));
}

#[test]
fn a_second_listing_takes_the_ports_place() {
    let wording = ("YOUR LAST MOVE WAS TO ", "YOU LAST WENT TO ");
    let user = user_with(changed(&[wording, ("LET N=N-1", "LET N=-1+N")]));
    user.write("old.bas", changed(&[wording]));
    assert_eq!(
        result(&user, "short.game --against old.bas --strict")["against"],
        "old.bas"
    );

    user.write(
        "changed.bas",
        changed(&[wording, ("LET B(U)=45", "LET B(U)=44")]),
    );
    let found = difference(&user, "short.game --against old.bas");
    assert_eq!(
        (&found["changed_lines"], &found["culprits"]),
        (&json!([1260]), &json!([1260]))
    );
    assert_eq!(found["values"][1]["port_written_by"], 1430);
    insta::assert_snapshot!(different(run(
        &user,
        "diff short.game --listing changed.bas --against old.bas"
    )));
}

#[test]
fn two_listings_that_never_ask_cannot_be_compared() {
    let user = user_with("10 PAUSE 1\n20 GOTO 10".into());
    user.write("short.game", SHORT);
    for words in [
        "diff short.game --listing changed.bas --against changed.bas",
        "replay short.game --listing changed.bas",
    ] {
        assert!(run(&user, words).trouble().contains("paused 1000 times"));
    }

    let endless = ("7007 PAUSE 250", "7007 PAUSE 30000\n7008 GOTO 7007");
    let user = user_with(changed(&[endless]));
    let words = "diff --listing changed.bas --against changed.bas --jobs 1";
    let complaint = run(&user, words).trouble();
    assert!(
        complaint.contains("neither side") && complaint.contains("1800 ZX81 seconds"),
        "{complaint}"
    );
}

#[test]
fn another_program_needs_records() {
    let look = |value| {
        format!("10 LET V={value}\n20 INPUT A$\n30 IF A$=\"LOOK\" THEN PRINT V\n40 GOTO 20")
    };
    let user = user_with(look(2));
    user.write("old.bas", look(1));
    for flags in ["", " --against old.bas", " --against old.bas --games 1"] {
        let complaint = run(&user, &format!("diff --listing changed.bas{flags}")).trouble();
        assert!(complaint.contains("not Draughts") && complaint.contains("give records"));
    }
    user.write("look.game", "seed: 1\nLOOK");
    assert_eq!(
        difference(&user, "look.game --against old.bas")["culprits"],
        json!([10])
    );

    // Draughts with other letters for its pieces can play games, but cannot be given a board.
    let user = user_who_changed("LET H=189", "LET H=173");
    let words = "diff --listing changed.bas --against changed.bas";
    assert!(
        run(&user, words)
            .trouble()
            .contains("cannot set up positions")
    );
    run(&user, &format!("{words} --games 1")).success();
}

#[test]
fn each_if_of_a_line_must_go_both_ways() {
    let user = user_who_changed(
        "1060 ",
        "1055 IF B$=\"F3\" THEN IF C$=\"E2\" THEN REM\n1060 ",
    );
    user.write("other.game", "seed: 1\nY\nF1 E2");
    user.write("both.game", "seed: 1\nY\nF3 E2");
    for (games, untested) in [
        ("short.game other.game", json!([1055])),
        ("both.game other.game", json!([1055])),
        ("short.game both.game", json!([1055])),
        ("short.game other.game both.game", json!([])),
    ] {
        assert_eq!(result(&user, games)["untested"], untested, "{games}");
    }
}

#[test]
fn reach_is_worked_out_on_the_changed_listing() {
    let stop = (
        "2235 REM [I][N][T][E][L][L][I][G][E][N][T]█[M][O][V][E]",
        "2235 STOP",
    );
    for (jump, untested) in [
        ("2120 GOTO 2240", json!([])),
        ("2120 GOTO 2240-5*(B$=\"H7\")", json!([2235])),
        (
            "2119 IF B$=\"H7\" THEN GOTO 2235\n2120 GOTO 2240",
            json!([2119, 2235]),
        ),
    ] {
        let user = user_with(changed(&[stop, ("2120 GOTO 2240", jump)]));
        assert_eq!(result(&user, "short.game")["untested"], untested, "{jump}");
    }
}

#[test]
fn only_the_json_names_the_generated_player() {
    let user = user_who_changed("LET S=0", "LET S=1");
    assert_eq!(difference(&user, "--games 1")["player"], "explorer");
    let text = different(run(&user, "diff --listing changed.bas"));
    assert!(
        text.contains("differ in game 1 (original edition)."),
        "{text}"
    );
}
