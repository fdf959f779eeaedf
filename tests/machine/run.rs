//! `draughts run --headless`.

use serde_json::{Value, json};
use zx81::Rom;

use super::{case, run_headless};
use crate::support::{Outcome, User, repo};

on_both_firmwares!(
    a_tape_has_time_to_set_up_its_display,
    machine_code_that_changes_flagx_is_not_at_an_input,
    start_run_clears_the_saved_variables,
    the_last_bit_of_a_root_finds_the_same_triangles,
    a_display_file_may_end_in_a_jump,
);

fn the_last_bit_of_a_root_finds_the_same_triangles(rom: &Rom) {
    let (screen, notes) = run_headless(&User::new(), rom, &[&case("triples.bas")]);
    assert_eq!([&screen[0], &notes], ["8,15 16,30 21,28", ""]);
}

fn a_display_file_may_end_in_a_jump(rom: &Rom) {
    let args = [&case("jphl.p"), "--max-seconds", "2"];
    assert_eq!(run_headless(&User::new(), rom, &args).0, ["HI", "OK"]);
}

fn a_tape_has_time_to_set_up_its_display(rom: &Rom) {
    let args = [&case("late-dfile.p"), "--model", "zx81"];
    let (screen, notes) = run_headless(&User::new(), rom, &args);
    assert_eq!((screen.join(" "), notes), ("OK 0/20".into(), String::new()));
}

fn machine_code_that_changes_flagx_is_not_at_an_input(rom: &Rom) {
    let args = [&case("false-input.bas"), "--max-seconds", "3"];
    let (screen, notes) = run_headless(&User::new(), rom, &args);
    assert_eq!(screen, ["GAME"]);
    assert!(notes.contains("still running at line 20"), "{notes}");
}

fn start_run_clears_the_saved_variables(rom: &Rom) {
    let tape = case("needs-run.p");
    let (by_goto, _) = run_headless(&User::new(), rom, &[&tape]);
    let (by_run, notes) = run_headless(&User::new(), rom, &[&tape, "--start", "run"]);
    assert_eq!([&by_goto[0], &by_run[0], &notes], ["102", "199", ""]);
}

#[test]
fn report_2_after_a_goto_suggests_run() {
    for (listing, flags, suggests) in [
        ("10 LET A=1\n20 PRINT A", &["--start", "20"][..], true),
        ("10 PRINT A", &[], false),
        ("10 PRINT A", &["--start", "run"], false),
        ("10 PRINT 1/0", &["--start", "10"], false),
    ] {
        let (_, notes) = outline(listing, "", flags);
        assert_eq!(
            notes.contains("--start run"),
            suggests,
            "{listing}: {notes}"
        );
    }
}

fn run(listing: &str, answers: &str, flags: &[&str]) -> Outcome {
    let user = User::new();
    user.write("it.bas", listing);
    user.write("answers", answers);
    user.run(
        &[
            &["run", "it.bas", "--headless", "--answers", "answers"],
            flags,
        ]
        .concat(),
    )
}

/// The report, the top row, and what was noted on standard error.
fn outline(listing: &str, answers: &str, flags: &[&str]) -> (Value, String) {
    let outcome = run(listing, answers, &[flags, &["--json"]].concat());
    let notes = outcome.stderr.clone();
    let printed: Value = serde_json::from_str(&outcome.success()).unwrap();
    assert_eq!(printed["screen"].as_array().unwrap().len(), 24);
    (json!([printed["report"], printed["screen"][0]]), notes)
}

#[test]
fn answers_are_typed_at_each_input() {
    let listing = "10 INPUT A$\n20 INPUT N\n30 PRINT A$;N";
    let screen = run(listing, "\"two by \" 2*21", &[]).success();
    assert_eq!(
        screen
            .lines()
            .filter(|row| !row.is_empty())
            .collect::<Vec<_>>(),
        ["TWO BY 42", "0/30"]
    );
}

#[test]
fn a_run_that_ends_early_says_why() {
    for (listing, answers, note) in [
        ("10 INPUT A", "", "the INPUT at line 10 has no answer"),
        (
            "10 INPUT A",
            "1+",
            "the INPUT at line 10 did not accept its answer",
        ),
        ("10 GOTO 10", "", "still running at line 10"),
        ("10 NEW", "", "the program reset the machine"),
    ] {
        let (outline, notes) = outline(listing, answers, &["--max-seconds", "20"]);
        assert_eq!(outline, json!([null, ""]));
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn max_seconds_is_on_the_zx81s_clock() {
    let listing = "10 PRINT \"A\";\n20 PAUSE 600\n30 GOTO 10";
    let top_row = |model| outline(listing, "", &["--max-seconds", "22.5", "--model", model]).0;
    assert_eq!(
        [top_row("ts1000"), top_row("zx81")],
        [json!([null, "262626"]), json!([null, "2626"])]
    );
}

#[test]
fn a_game_record_serves_as_answers_and_gives_replays_picture() {
    let user = User::new();
    let [game, listing] = ["tests/screen/midgame.game", "listings/draughts.bas"].map(repo);
    let [game, listing] = [&game, &listing].map(|path| path.to_str().unwrap());
    user.run(&["tokenise", listing, "-o", "it.tzx", "--autostart", "9420"])
        .success();
    user.run(&[
        "run",
        "it.tzx",
        "--headless",
        "--answers",
        game,
        "--png",
        "run.png",
    ])
    .success();
    user.run(&["replay", game, "--png", "replay.png"]).success();
    let [ran, replayed] =
        ["run.png", "replay.png"].map(|name| std::fs::read(user.path(name)).unwrap());
    assert!(ran == replayed);
}

#[test]
fn a_program_that_is_cut_off_still_has_a_picture() {
    let user = User::new();
    let picture = |listing, seconds| {
        user.write("it.bas", listing);
        user.run(&[
            "run",
            "it.bas",
            "--headless",
            "--max-seconds",
            seconds,
            "--png",
            "it.png",
        ])
        .success();
        std::fs::read(user.path("it.png")).unwrap()
    };
    let [short, long] = ["2", "30"].map(|seconds| picture("1 PRINT 1\n2 GOTO 2", seconds));
    assert!(short == long && short != picture("2 GOTO 2", "2"));
}

#[test]
fn bad_input_is_trouble() {
    assert!(run("10 PRINT (", "", &[]).trouble().contains("it.bas:1:"));
    assert!(
        run("10 STOP", "Y\n\"open", &[])
            .trouble()
            .contains("answers: line 2")
    );
    assert!(
        run("10 STOP", "", &["--max-seconds", "nan"])
            .trouble()
            .contains("number of seconds")
    );

    let user = User::new();
    user.write("it.bas", "10 STOP");
    user.write("dead.rom", [0x76; 8192]);
    let dead = user
        .run(&["run", "it.bas", "--headless", "--rom", "dead.rom"])
        .trouble();
    assert!(dead.contains("did not show its cursor"), "{dead}");
}

#[test]
#[cfg_attr(
    any(windows, target_os = "macos"),
    ignore = "there is always a display"
)]
fn with_no_display_it_suggests_headless() {
    assert!(User::new().run(&["run"]).trouble().contains("--headless"));
}
