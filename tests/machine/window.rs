//! `draughts run` in a real window.

use draughts_harness::basic::character_code;
use zx81::Picture;

use super::built_in;
use crate::support::{Desk, User, eventually};

fn open(listing: &str) -> Desk {
    let user = User::new();
    user.write("it.bas", listing);
    Desk::open(user, &["run", "it.bas", "--scale", "1"])
}

/// Waits for a row of the picture to read so.
#[track_caller]
fn expect_row(desk: &Desk, row: usize, text: &str) {
    let mut screen = [[0; 32]; 24];
    for (cell, character) in screen[row].iter_mut().zip(text.chars()) {
        *cell = character_code(character).unwrap();
    }
    let expected = Picture::from_text(&screen, built_in().bytes()[0x1E00..].first_chunk().unwrap());
    let top = Picture::TEXT_TOP + 8 * row;
    eventually(text, || {
        let pixels = desk.pixels(Picture::WIDTH, Picture::HEIGHT);
        (top..top + 8)
            .all(|y| (0..Picture::WIDTH).all(|x| (pixels[y][x] == 0) == expected.is_black(x, y)))
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn typing_ahead_keywords_and_break_work_in_a_window() {
    let mut desk = open("10 INPUT A$\n20 INPUT N\n30 PRINT A$;N\n40 INPUT A$\n50 GOTO 50");
    desk.xdotool("type --delay 0 Aa,,(x\u{8})\r6*7\r");
    expect_row(&desk, 0, "AA,,()42");
    desk.xdotool("sleep 1 key F3");
    expect_row(&desk, 23, "D/40");

    // IF N THEN PRINT LEN A$
    desk.xdotool("key u n F2 3 p F2 Return k a dollar Return");
    expect_row(&desk, 0, "6");
    desk.xdotool("key g 5 0 Return sleep 3 key F3");
    expect_row(&desk, 23, "D/50");

    desk.xdotool("key ctrl+n b Return 1 Return");
    expect_row(&desk, 0, "B1");
    desk.xdotool("key Escape");
    assert_eq!(desk.status(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_sees_taps_and_held_keys_in_a_window() {
    let desk = open(
        "10 PRINT \"GO\"\n20 IF INKEY$<>\"Q\" THEN GOTO 20\n30 PRINT \"TAPPED\"\n\
         40 FOR I=1 TO 200\n50 IF INKEY$<>\"8\" THEN GOTO 40\n60 NEXT I\n70 PRINT \"HELD\"\n\
         80 IF INKEY$<>\"\" THEN GOTO 80\n90 PAUSE 30000",
    );
    expect_row(&desk, 0, "GO");
    desk.xdotool("key --delay 0 q");
    expect_row(&desk, 1, "TAPPED");
    desk.xdotool("keydown Right");
    expect_row(&desk, 2, "HELD");
    // Eight minutes, but for full speed.
    desk.xdotool("keyup Right keydown Tab");
    expect_row(&desk, 23, "0/90");
}
