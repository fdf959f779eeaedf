//! The mouse and the keys, in a real window.

use draughts_checkers::Square;

use super::{game_in, written};
use crate::support::{Desk, User, eventually};

const GOLD: u32 = 0xF2B93B;

fn open(fen: &str) -> Desk {
    Desk::open(User::new(), &["checkers", "--fen", fen, "--pdn", "a.pdn"])
}

/// In ZX81 pixels, with Black at the bottom.
fn centre(number: u8) -> (usize, usize) {
    let square = Square::new(number).unwrap();
    let along = |place: u8| 29 + 26 * usize::from(7 - place);
    (along(square.column()), along(square.row()))
}

fn click(desk: &Desk, number: u8) {
    let (x, y) = centre(number);
    desk.click(x, y);
}

fn is_ringed(desk: &Desk, number: u8) -> bool {
    let (x, y) = centre(number);
    desk.pixels(960, 720)[3 * y][3 * (x - 13)..3 * (x + 13)].contains(&GOLD)
}

#[track_caller]
fn comes_to(desk: &Desk, moves: &str) {
    eventually(moves, || {
        written(game_in(&desk.user.read("a.pdn")).moves()) == moves
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_king_is_clicked_round_a_circle_in_a_window() {
    let desk = open("B:W14,15,22,23,29:BK10,4");
    eventually("the gold ring", || is_ringed(&desk, 10));
    assert!(!is_ringed(&desk, 4));
    for square in [4, 10, 19, 26, 17, 10] {
        click(&desk, square);
    }
    comes_to(&desk, "10x19x26x17x10 29-25");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dragging_keys_typing_and_undo_all_work_in_a_window() {
    let mut desk = open("B:W29:B4,12");
    let [from, to] = [12, 16]
        .map(centre)
        .map(|(x, y)| format!("mousemove {} {} sleep 0.3", 3 * x, 3 * y));
    desk.xdotool(&format!("{from} mousedown 1 sleep 0.3 {to} mouseup 1"));
    comes_to(&desk, "12-16 29-25");
    for keys in ["Tab Down Return Return", "4 minus 9 BackSpace 8 Return"] {
        desk.xdotool("key ctrl+z");
        comes_to(&desk, "");
        desk.xdotool(&format!("key {keys}"));
        comes_to(&desk, "4-8 29-25");
    }
    desk.xdotool("key Escape");
    assert_eq!(desk.status(), Some(0));
}
