//! Runs in which the port and the emulator agree.

use serde_json::json;

use super::{json, run};
use crate::support::{User, original_rom, repo};

#[test]
fn a_bare_diff_gives_a_verdict_and_names_its_firmware() {
    let verdict = User::new().run(&["diff"]).success();
    assert!(
        verdict.starts_with("The port and the emulator agree: 21 games, ")
            && verdict.contains(" positions, "),
        "{verdict}"
    );
    assert!(verdict.contains("built-in firmware"), "{verdict}");
}

#[test]
fn a_record_has_as_many_events_as_its_trace() {
    let user = User::new();
    let game = repo("tests/games/repaired-04.game");
    let game = game.to_str().unwrap();
    let events = user
        .run(&["replay", game, "--json"])
        .success()
        .lines()
        .count();
    let result = json(
        &user
            .run(&["diff", game, game, "--json", "--model", "zx81"])
            .success(),
    );
    assert_eq!(result["verdict"], "agree");
    assert_eq!(result["firmware"], "built-in firmware");
    assert_eq!(result["model"], "zx81");
    assert_eq!(result["editions"], json!(["repaired"]));
    assert_eq!(
        (&result["games"], &result["events"]),
        (&json!(2), &json!(2 * events))
    );
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_jobs() {
    let user = User::new();
    let result = |flags| {
        let mut result =
            json(&run(&user, &format!("diff --games 3 --coverage --json {flags}")).success());
        result["seed"].take();
        result
    };
    let alone = result("--seed 5 --jobs 1");
    assert_eq!(alone, result("--seed 5 --jobs 7"));
    assert_ne!(alone, result("--seed 6"));
}

fn reaches_all_that_can_be_reached(rom: &str) {
    let args = [
        "diff",
        "--games",
        "20",
        "--seed",
        "77",
        "--coverage",
        "--json",
        "--rom",
        rom,
    ];
    let coverage = &json(&User::new().run(&args).success())["coverage"];
    assert_eq!(coverage["lines"]["missed"], json!([2235, 2347, 9400, 9410]));
    assert_eq!(coverage["outcomes"]["missed"], json!([]));
    let ifs = super::listing("draughts.bas").matches(" IF ").count();
    assert_eq!(
        coverage["outcomes"]["executed"].as_array().unwrap().len(),
        2 * ifs
    );
}

#[test]
fn a_campaign_reaches_every_reachable_line_and_outcome() {
    reaches_all_that_can_be_reached("builtin");
}

#[test]
#[ignore = "needs the original ROM in DRAUGHTS_ROM"]
fn a_campaign_agrees_on_the_original_rom() {
    reaches_all_that_can_be_reached(original_rom().to_str().unwrap());
}

#[test]
fn coverage_lists_what_was_missed() {
    let user = User::new();
    user.write("short.game", "seed: 1\nY\nF3 E4\n");
    let text = run(&user, "diff short.game --coverage").success();
    let section = |title: &str| text.split("\n\n").find(|it| it.starts_with(title)).unwrap();
    assert!(section("Lines never executed").contains("9350 LET Z=57+INT (RND*3)"));
    assert!(!section("Lines never executed").contains("9330"));
    assert!(section("IFs never false").contains("9330 IF Y$=\"Y\" THEN RETURN"));
    assert!(!section("IFs never true").contains("9330"));
}

#[test]
fn bad_input_is_trouble() {
    let user = User::new();
    user.write("good.game", "seed: 1\n");
    user.write("bad.game", "seed: 1\nY \"F3\n");
    user.write("bad.bas", "10 PRINT (1\n");
    user.write("blank.rom", [0; 8192]);
    for (words, complaint) in [
        ("diff good.game bad.game", "bad.game: line 2"),
        ("diff gone.game", "cannot read gone.game"),
        ("diff --listing bad.bas", "bad.bas:1:10"),
        (
            "diff --rom blank.rom",
            "cannot start the listing on blank.rom",
        ),
        ("diff --games 0", "--games"),
        ("diff --jobs 0", "--jobs"),
        ("diff good.game --games 2", "cannot be used with"),
        ("diff --save-failure gone/short.game", "does not exist"),
        (
            "diff good.game --save-failure ./good.game",
            "would be overwritten",
        ),
        ("diff good.game --save-games games", "cannot be used with"),
        (
            "diff --games 1 --save-games good.game",
            "cannot make the folder",
        ),
        ("diff --expect 1180", "--listing"),
        ("diff --listing bad.bas --expect 20-10", "comes first"),
        ("diff --listing bad.bas --expect 10,x", "such as 1180"),
        ("diff --port 'open", "not closed"),
        ("diff --port x --against bad.bas", "cannot be used with"),
        ("diff --window good.game good.game", "one game"),
        ("diff --window --seed 65536", "0 to 65535"),
    ] {
        let stderr = run(&user, words).trouble();
        assert!(stderr.contains(complaint), "{words}: {stderr}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_prints_the_result_so_far() {
    use std::process::{Command, Stdio};

    let user = User::new();
    let mut campaign = user.command(&["diff", "--games", "500", "--jobs", "1", "--json"]);
    let campaign = campaign.stdout(Stdio::piped()).spawn().unwrap();
    // The handler's thread, beside the main one.
    let threads = format!("/proc/{}/task", campaign.id());
    crate::support::eventually("the campaign to start", || {
        std::fs::read_dir(&threads).unwrap().count() >= 2
    });
    let mut interrupt = Command::new("sh");
    interrupt.args(["-c", &format!("kill -INT {}", campaign.id())]);
    assert!(interrupt.status().unwrap().success());

    let output = campaign.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let result = json(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(result["verdict"], "interrupted");
    assert!(result["games"].as_u64().unwrap() < 500);
}

#[test]
#[ignore = "takes ten seconds, so it is left to .ci/run"]
fn slow_a_long_run_prints_its_progress_into_a_pipe() {
    use std::io::{BufRead, BufReader};

    let user = User::new();
    let mut command = user.command(&["diff", "--games", "1000000", "--jobs", "1"]);
    let mut campaign = command
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(campaign.stderr.take().unwrap())
        .lines()
        .next();
    campaign.kill().and_then(|()| campaign.wait()).unwrap();
    let line = line.unwrap().unwrap();
    assert!(line.contains("% played. No difference so far"), "{line}");
}

#[test]
fn saved_games_are_those_that_were_played_and_overwrite_nothing() {
    let user = User::new();
    let save = || json(&run(&user, "diff --games 2 --json --save-games a/b").success());
    let played = save();
    let again = json(&run(&user, "diff a/b/game-0001.game a/b/game-0002.game --json").success());
    assert_eq!(again["events"], played["events"]);

    user.write("a/b/game-0001.game", "mine");
    for _ in 0..2 {
        save();
        assert_eq!(user.read("a/b/game-0001.game"), "mine");
        assert_eq!(std::fs::read_dir(user.path("a/b")).unwrap().count(), 3);
    }
}
