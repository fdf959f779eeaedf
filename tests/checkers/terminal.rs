//! Playing, saving and reviewing, through the terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::{game_in, written};
use crate::support::User;

const SAVED: &str = "data/games/checkers.pdn";

/// Black's only moves are 12-16 and then 16-19 or 16-20; Red's reply is forced too.
const NARROW: &str = "B:W29:B12";

#[track_caller]
fn play(user: &User, args: &[&str], input: &str) -> String {
    user.pipe(&[&["checkers", "--terminal"], args].concat(), input)
        .success()
}

/// What is said of the bad line that ends a piped game.
#[track_caller]
fn refusal(user: &User, args: &[&str], input: &str) -> String {
    user.pipe(&[&["checkers", "--terminal"], args].concat(), input)
        .trouble()
}

#[track_caller]
fn assert_says(output: &str, words: &[&str]) {
    let mut rest = output;
    for it in words {
        rest = rest
            .split_once(it)
            .unwrap_or_else(|| panic!("no {it:?} in its place:\n{output}"))
            .1;
    }
}

fn moves_in(user: &User, file: &str) -> String {
    written(game_in(&user.read(file)).moves())
}

#[test]
fn a_move_is_answered_and_saved() {
    let user = User::new();
    let output = play(&user, &["--fen", NARROW], "12 16\n");
    assert_says(
        &output,
        &[
            "Move 1.",
            "Move 2.",
            "Red played 29-25. Your move, as Black.",
        ],
    );
    assert_eq!(moves_in(&user, SAVED), "12-16 29-25");
}

#[test]
#[cfg_attr(
    any(windows, target_os = "macos"),
    ignore = "there is always a display"
)]
fn with_no_display_the_terminal_is_used_and_a_glance_leaves_no_file() {
    let user = User::new();
    let outcome = user.run(&["checkers"]);
    assert!(
        outcome.stderr.contains("playing in the terminal"),
        "{outcome:?}"
    );
    assert_says(&outcome.success(), &["Your move"]);
    assert!(!user.path("data").exists());
}

#[test]
fn the_players_side_is_at_the_bottom() {
    let user = User::new();
    assert_says(
        &play(&user, &[], ""),
        &["r |      32  31  30  29", "b   |     4   3   2   1"],
    );
    let as_red = play(&user, &["--side", "red", "--level", "1980s"], "");
    assert_says(
        &as_red,
        &[
            "b |       1   2   3   4",
            "29  30  31  32",
            "Black played",
            "as Red",
        ],
    );
}

#[test]
fn refusals_say_why_and_change_nothing() {
    let user = User::new();
    for (line, why) in [
        ("12-16", "capturing is compulsory"),
        ("9-40", "not a square"),
        ("castle", "type help"),
        ("undo", "no move to take back"),
        ("level 9", "the levels are"),
    ] {
        let input = format!("moves\n{line}\n9x18\n");
        assert_says(
            &refusal(&user, &["--fen", "B:W14,32:B9,12"], &input),
            &["line 2: ", why],
        );
    }
    assert!(!user.path(SAVED).exists());
}

#[test]
fn an_ambiguous_capture_is_asked_about() {
    for answer in ["10x19x26", "19\n26", "19\n19 26"] {
        let user = User::new();
        let output = play(
            &user,
            &["--fen", "B:W14,15,22,23:B10"],
            &format!("10x26\n{answer}\n"),
        );
        assert_says(&output, &["Which way: 10x17x26 or 10x19x26?"]);
        assert!(moves_in(&user, SAVED).starts_with("10x19x26 "));
    }
}

#[test]
fn a_jump_cut_short_is_told_where_it_starts() {
    assert_says(
        &refusal(&User::new(), &["--fen", "B:W14,15,22,23:BK10"], "10x26\n"),
        &["the piece on 10 must jump to 17 or 19"],
    );
}

#[test]
fn a_jump_is_finished_landing_by_landing_or_named_by_its_ends() {
    for input in ["18x11\n2\n", "18x2\n", "18\n2\n"] {
        assert_says(
            &play(&User::new(), &["--fen", "W:W18:B7,15"], input),
            &["You win: Black has no pieces left."],
        );
    }
}

#[test]
fn undo_takes_back_the_move_and_the_reply_also_after_the_end() {
    let user = User::new();
    play(
        &user,
        &["--fen", NARROW, "--pdn", "a.pdn"],
        "12-16\n16-20\nundo\n",
    );
    assert_eq!(moves_in(&user, "a.pdn"), "12-16 29-25");

    let output = play(&user, &["--fen", "B:W5:BK6"], "6-1\nundo\n");
    assert_says(&output, &["You win: Red has no move left.", "Your move"]);
    let output = play(&user, &["--fen", "B:W24:B15"], "15-19\nundo\n");
    assert_says(&output, &["24x15. The computer wins", "Your move"]);
}

#[test]
fn the_draw_is_counted_down_and_comes() {
    let user = User::new();
    let shuffle = "32-28 1-5 28-32 5-1 ".repeat(19);
    user.write(
        "slow.pdn",
        format!("[FEN \"B:WK1:BK32\"] {shuffle} 32-28 1-5 *"),
    );
    assert_says(
        &play(&user, &["--pdn", "slow.pdn"], "28-32\n"),
        &["Move 40.", "Draw in 1,", "The game is drawn"],
    );
}

#[test]
fn a_saved_game_resumes_in_its_own_file_with_its_side_and_level() {
    let user = User::new();
    play(
        &user,
        &[
            "--fen", "B:W29:B4", "--side", "red", "--level", "easy", "--pdn", "a.pdn",
        ],
        "",
    );
    assert_says(
        &play(&user, &["--pdn", "a.pdn"], "29-25\n"),
        &["Level easy", "as Red"],
    );
    assert!(moves_in(&user, "a.pdn").starts_with("4-8 29-25 8-"));
    assert!(!user.path("data").exists());
}

#[test]
fn resume_takes_the_latest_unfinished_game_and_dates_are_kept() {
    let user = User::new();
    assert_says(&refusal(&user, &["--resume"], ""), &["no unfinished game"]);
    play(&user, &["--fen", NARROW], "12-16\n");
    assert_says(&user.read(SAVED), &["[Date \"20"]);
    play(&user, &[], "resign\n");
    play(&user, &["--resume"], "16-20\n");
    assert!(moves_in(&user, SAVED).starts_with("12-16 29-25 16-20"));
    assert_says(
        &refusal(&user, &["--resume", "no.pdn"], ""),
        &["cannot read no.pdn"],
    );
}

#[test]
fn a_hint_a_draw_and_a_resignation_are_typed() {
    let user = User::new();
    let output = play(
        &user,
        &["--fen", "B:WK1:BK32"],
        "hint\nresign\nundo\ndraw\n",
    );
    assert_says(
        &output,
        &[
            "Hint: 32-2",
            "The game is level.",
            "Black resigned",
            "Your move",
            "drawn by agreement",
        ],
    );
    assert_says(&user.read(SAVED), &["[Result \"0-1\"]"]);
    let second = user.read("data/games/checkers-2.pdn");
    assert_says(&second, &["[Result \"1/2-1/2\"]"]);
}

#[test]
fn two_players_enter_a_game_and_list_it() {
    let user = User::new();
    let input = "11-15\n22-18\n15x22\nback\nlist\nlast\nturn\nresign\n";
    assert_says(
        &play(&user, &["--side", "both"], input),
        &[
            "Black to move.",
            "Red to move.",
            "1. 11-15 [22-18]\n  2. 15x22",
            "1   2   3   4",
            "Black wins: Red resigned.",
        ],
    );
    assert_says(
        &user.read(SAVED),
        &["[White \"Human\"]", "[Result \"1-0\"]"],
    );
}

#[test]
fn comments_are_shown_as_plain_text_and_the_next_record_follows_a_try() {
    let user = User::new();
    user.write(
        "a.pdn",
        "11-15 {Old\r\n  \x1b[2JFaithful} 22-18 *\n[Event \"Second\"] 9-13 *",
    );
    assert_says(
        &play(
            &user,
            &["--pdn", "a.pdn"],
            "next\nplay\n23-19\nrecord next\nrecord back\n",
        ),
        &[
            "{Old [2JFaithful}",
            "Black played",
            "Record 2 of 2: Second",
            "Record 1 of 2",
        ],
    );
}

#[test]
fn a_file_with_anything_else_in_it_is_never_written() {
    let ours = |user: &User| {
        play(user, &["--fen", NARROW, "--pdn", "a.pdn"], "12-16\n");
        user.read("a.pdn")
    };
    for edit in [
        |it: String| it.replace("29-25", "29-25 {forced} (29-25)"),
        |it: String| format!("[Annotator \"Me\"]\n{it}"),
        |it: String| format!("% mine\n{it}"),
        |it: String| it + "\n[Event \"Another\"] 11-15 *",
        |it: String| it + "\n[Event \"Illegal\"] 11-19 *",
    ] {
        let user = User::new();
        let text = edit(ours(&user));
        user.write("a.pdn", &text);
        play(&user, &["--pdn", "a.pdn"], "last\nplay\n16-20\n");
        assert_eq!(user.read("a.pdn"), text);
        assert!(moves_in(&user, SAVED).starts_with("12-16 29-25 16-20"));
    }
}

#[test]
fn a_file_edited_during_the_game_is_left_as_edited() {
    let user = User::new();
    let mut command = user.command(&["checkers", "--terminal", "--fen", NARROW, "--pdn", "a.pdn"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().contains("Your move"));
    user.write("a.pdn", "{my notes}");
    child.stdin.take().unwrap().write_all(b"12-16\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(
        (user.read("a.pdn"), moves_in(&user, SAVED)),
        ("{my notes}".into(), "12-16 29-25".into())
    );
}

#[test]
fn a_new_line_or_a_new_game_leaves_the_old_one_saved() {
    for input in ["first\nplay\n12-16\n", "new\n11-15\n"] {
        let user = User::new();
        play(
            &user,
            &["--fen", NARROW, "--pdn", "a.pdn"],
            &format!("12-16\n16-20\n{input}"),
        );
        assert!(moves_in(&user, "a.pdn").starts_with("12-16 29-25 16-20"));
        assert_eq!(game_in(&user.read(SAVED)).moves().len(), 2);
    }
}

#[test]
fn a_collection_is_stepped_through_past_its_bad_records() {
    let user = User::new();
    user.write(
        "club.pdn",
        "11-19 *\n[Event \"Final\"] 11-15 22-18 1-0\n9-13 *",
    );
    let input = "\nnext\nback\nrecord 3\n";
    let outcome = user.pipe(&["checkers", "--terminal", "--pdn", "club.pdn"], input);
    assert!(
        outcome
            .stderr
            .contains("club.pdn: record 1, line 1, move 1 (11-19)"),
        "{outcome:?}"
    );
    assert_says(
        &outcome.success(),
        &[
            "Record 2 of 3: Final. Ply 0 of 2.",
            "Ply 2 of 2: 22-18.",
            "Ply 1 of 2",
            "Record 3 of 3",
        ],
    );
    assert_says(
        &play(&user, &["--pdn", "club.pdn", "--game", "3"], ""),
        &["Record 3 of 3"],
    );
    for (line, why) in [
        ("11-15", "this is a review"),
        ("record 1", "record 1, line 1"),
        ("record 4", "are 1 to 3"),
    ] {
        assert_says(
            &refusal(&user, &["--pdn", "club.pdn"], line),
            &["standard input: line 1", why],
        );
    }
}

#[test]
fn what_cannot_be_opened_or_saved_is_trouble_at_once() {
    let user = User::new();
    user.write("bad.pdn", "11-19 *");
    let trouble = |args: &[&str]| {
        user.run(&[&["checkers", "--terminal"], args].concat())
            .trouble()
    };
    assert!(trouble(&["--pdn", "bad.pdn"]).contains("no legal record"));
    assert!(trouble(&["--pdn", "bad.pdn", "--fen", NARROW]).contains("already exists"));
    assert!(trouble(&["--pdn", "nowhere/a.pdn"]).contains("cannot write nowhere/a.pdn"));
    assert_eq!(user.read("bad.pdn"), "11-19 *");
}

#[test]
fn a_failed_save_is_reported_and_play_goes_on() {
    let user = User::new();
    user.write("data", "a file where the folder should be");
    let outcome = user.pipe(&["checkers", "--terminal", "--fen", NARROW], "12-16\n");
    assert_says(&outcome.stdout, &["played 29-25"]);
    assert_says(&outcome.trouble(), &["error: the game is not saved"]);
}

#[test]
fn resume_comes_back_to_the_record_and_ply_or_to_the_result() {
    let user = User::new();
    play(&user, &["--level", "easy"], "9-13\nresign\n");
    assert_says(
        &play(&user, &["--resume"], ""),
        &["Level easy", "Black resigned"],
    );
    user.write("two.pdn", "11-15 1-0\n\n9-13 22-18 0-1");
    play(&user, &["--pdn", "two.pdn"], "record 2\nnext\n");
    // A glance at a new game is not playing one.
    play(&user, &["--side", "red"], "");
    for args in [&["--resume"][..], &["--resume", "two.pdn"]] {
        assert_says(&play(&user, args, ""), &["Record 2 of 2", "Ply 1 of 2"]);
    }
    play(&user, &["--fen", NARROW], "12-16\n");
    assert_says(&play(&user, &["--resume"], ""), &["Red played 29-25"]);
    assert_says(
        &play(&user, &["--resume", "two.pdn"], ""),
        &["Record 2 of 2"],
    );
}
