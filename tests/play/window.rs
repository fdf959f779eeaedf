//! A game in a real window.

use draughts_harness::Record;

use super::Bitmap;
use crate::support::{Desk, User, eventually, repo};

#[track_caller]
fn expect_answers(desk: &Desk, answers: &str) {
    let expected = Record::parse_answers(answers);
    eventually(answers, || {
        Record::parse_answers(&desk.user.read("my.game")) == expected
    });
}

#[track_caller]
fn expect_the_recorded_pixels(desk: &Desk, scale: usize) {
    let expected = Bitmap::midgame(scale);
    let row = |row: Vec<u32>| row.into_iter().map(|colour| colour == 0).collect();
    eventually("the original's pixels", || {
        Bitmap(
            desk.pixels(320 * scale, 240 * scale)
                .into_iter()
                .map(row)
                .collect(),
        ) == expected
    });
}

fn play_to_the_middle_game(engine: &str) {
    let text = std::fs::read_to_string(repo("tests/screen/midgame.game")).unwrap();
    let record: Record = text.parse().unwrap();
    let seed = record.seed.to_string();
    let mut desk = Desk::open(
        User::new(),
        &[
            "play", "--record", "my.game", "--engine", engine, "--seed", &seed,
        ],
    );

    let keys: String = record
        .answers
        .iter()
        .map(|answer| format!("{answer}\r").to_lowercase())
        .collect();
    desk.xdotool(&format!("type --delay 0 {keys}"));
    expect_answers(&desk, &text);
    desk.xdotool("keydown Tab");
    expect_the_recorded_pixels(&desk, 3);
    desk.xdotool("keyup Tab");

    // G2 is in row 11 and column 11 of the screen.
    desk.click(32 + 8 * 11 + 4, 24 + 8 * 11 + 4);
    desk.xdotool("key Return 3 x BackSpace Left f Return");
    expect_answers(&desk, &format!("{text} G2 F3"));
    desk.xdotool("key ctrl+z");
    expect_answers(&desk, &text);

    desk.xdotool(&format!("windowsize --sync {} 640 534", desk.window));
    expect_the_recorded_pixels(&desk, 2);

    desk.xdotool("key ctrl+n n Return Escape");
    assert_eq!(desk.status(), Some(0));
    assert!(desk.user.read("my-2.game").ends_with("\nN\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_port_plays_in_a_window() {
    play_to_the_middle_game("port");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_emulator_plays_in_a_window() {
    play_to_the_middle_game("emulator");
}
