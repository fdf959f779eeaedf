//! The desktop host, on a real X server. The scenes are tested without one, in `crates/app`.

mod desk;

use draughts_harness::Record;

use crate::play::Bitmap;
use crate::support::{eventually, repo};
use desk::Desk;

const SCREEN: &str = "1400x1000x24";

#[track_caller]
fn expect_answers(desk: &Desk, answers: &str) {
    let expected = Record::parse_answers(answers);
    eventually(answers, || {
        Record::parse_answers(&desk.user.read("my.game")) == expected
    });
}

/// Waits for the original's picture, less the marks on its board, and gives the row of its top.
#[track_caller]
fn expect_the_recorded_pixels(desk: &Desk, scale: usize) -> usize {
    let expected = Bitmap::midgame(scale).0;
    let mut top = 0;
    eventually("the original's pixels", || {
        let screen = desk.pixels(1400, 1000);
        top = screen
            .iter()
            .position(|row| row[0] == 0xFFFFFF)
            .unwrap_or(0);
        let pairs = screen[top..]
            .iter()
            .zip(&expected)
            .flat_map(|(found, expected)| found.iter().zip(expected));
        let wrong =
            pairs.filter(|&(&found, &is_black)| found != if is_black { 0 } else { 0xFFFFFF });
        let marks: Vec<u32> = wrong.map(|(&found, _)| found).collect();
        marks.len() < 200 * scale * scale && !marks.iter().any(|it| [0, 0xFFFFFF].contains(it))
    });
    top
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_clicks_and_resizing_reach_the_game_in_a_window() {
    let text = std::fs::read_to_string(repo("tests/screen/midgame.game")).unwrap();
    let record: Record = text.parse().unwrap();
    let mut desk = Desk::new(SCREEN);
    desk.open(&format!(
        "--record my.game --engine emulator --look crisp --scale 3 --seed {}",
        record.seed
    ));

    let keys: String = record
        .answers
        .iter()
        .map(|it| format!("{it}\r").to_lowercase())
        .collect();
    desk.xdotool(&format!("type --delay 0 {keys}"));
    expect_answers(&desk, &text);
    desk.xdotool("keydown Tab");
    let top = expect_the_recorded_pixels(&desk, 3);
    desk.xdotool("keyup Tab");

    let [from, to] = [(11, 11), (10, 10)].map(|(row, column)| {
        format!(
            "mousemove {} {}",
            3 * (32 + 8 * column + 4),
            top + 3 * (24 + 8 * row + 4)
        )
    });
    // No button is held: each press arrives with its release, as a trackpad's tap does.
    let taps = format!("{from} mousedown 1 mouseup 1 {to} mousedown 1 mouseup 1");
    let drag = format!("{from} mousedown 1 {to} mouseup 1");
    for gesture in [taps, drag] {
        desk.xdotool(&gesture);
        expect_answers(&desk, &format!("{text} G2 F1"));
        desk.xdotool("key ctrl+z");
        expect_answers(&desk, &text);
        expect_the_recorded_pixels(&desk, 3);
    }

    desk.xdotool(&format!("windowsize --sync {} 640 740", desk.window));
    expect_the_recorded_pixels(&desk, 2);
    desk.xdotool("key ctrl+n n Return Escape");
    assert_eq!(desk.outcome().0, Some(0));
    assert!(desk.user.read("my-2.game").ends_with("\nN\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_small_screen_holds_it_whole_and_a_lost_one_is_trouble_in_a_window() {
    let mut desk = Desk::new("1024x600x24");
    desk.open("diff --window");
    let geometry = desk.xdotool(&format!("getwindowgeometry {}", desk.window));
    assert!(geometry.ends_with("1008x520"), "{geometry}");
    desk.lose_the_display();
    let (status, errors) = desk.outcome();
    assert!(
        status == Some(2) && errors.contains("the display has gone"),
        "{status:?} {errors}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_large_screen_is_used_and_alt_f4_closes_in_a_window() {
    let mut desk = Desk::new("2560x1440x24");
    desk.open("--record my.game");
    let geometry = desk.xdotool(&format!("getwindowgeometry {}", desk.window));
    let height: u32 = geometry.rsplit('x').next().unwrap().parse().unwrap();
    assert!((1080..1440).contains(&height), "{geometry}");
    desk.xdotool("key y Return alt+F4");
    assert_eq!(desk.outcome().0, Some(0));
    expect_answers(&desk, "Y");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn shift_alone_reaches_a_program_in_a_window() {
    let mut desk = Desk::new(SCREEN);
    let listing = std::fs::read(repo("tests/machine/cases/shift-alone.bas")).unwrap();
    desk.user.write("it.bas", listing);
    desk.open("run it.bas --look crisp");
    let ink = |desk: &Desk| {
        desk.pixels(1400, 1000)[..300]
            .concat()
            .iter()
            .filter(|&&pixel| pixel == 0)
            .count()
    };
    eventually("a white picture", || {
        desk.pixels(1400, 1000)[200][500] == 0xFFFFFF
    });
    let before = ink(&desk);
    desk.xdotool("keydown Shift_L");
    eventually("the key's number", || ink(&desk) > before + 300);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_of_few_colours_means_the_terminal_and_not_a_crash_in_a_window() {
    let output = Desk::new("800x600x16").command("").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("playing in the terminal"));
    assert!(output.status.success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_russian_layout_types_the_letters_of_its_keys_in_a_window() {
    let mut desk = Desk::new(SCREEN);
    desk.tool("setxkbmap", "ru");
    desk.open("--record my.game");
    // By key code: Y, Enter, F, 3, Enter, and then Ctrl-Z.
    desk.xdotool("key 29 36 41 12 36");
    expect_answers(&desk, "Y F3");
    desk.xdotool("keydown 37 key 52 keyup 37");
    expect_answers(&desk, "Y");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn an_azerty_digit_is_held_until_the_focus_leaves_in_a_window() {
    let mut desk = Desk::new(SCREEN);
    desk.tool("setxkbmap", "fr");
    let listing = "20 IF INKEY$<>\"2\" THEN GOTO 20\n30 FOR I=1 TO 150\n40 IF INKEY$<>\"2\" THEN STOP\n\
                   50 NEXT I\n80 PRINT \"████████\"\n90 IF INKEY$<>\"\" THEN GOTO 90\n100 CLS\n110 GOTO 110";
    desk.user.write("it.bas", listing);
    desk.open("run it.bas --look crisp");
    let has_a_bar = |desk: &Desk| {
        let is_bar = |run: &[u32]| run.len() >= 64 && run[0] == 0;
        let rows = desk.pixels(1400, 1000);
        rows[..300]
            .iter()
            .any(|row| row[..1100].chunk_by(|a, b| a == b).any(is_bar))
    };
    desk.xdotool("sleep 1 keydown 50 keydown 11");
    eventually("a long hold", || has_a_bar(&desk));
    let root = desk.xdotool("search --maxdepth 0 --name .*");
    desk.xdotool(&format!("windowfocus {root}"));
    eventually("the key to come up", || !has_a_bar(&desk));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn ctrl_c_after_a_difference_still_gives_the_verdict_in_a_window() {
    let mut desk = Desk::new(SCREEN);
    let listing = std::fs::read_to_string(repo("listings/draughts.bas")).unwrap();
    desk.user
        .write("it.bas", listing.replace("[W][A][N][T]", "[N][E][E][D]"));
    desk.open("diff --window --listing it.bas --save-failure found.game");
    eventually("a marked difference", || {
        desk.pixels(1400, 1000).concat().contains(&0xE0281E)
    });
    desk.signal("INT");
    assert_eq!(desk.outcome().0, Some(1));
    assert!(desk.user.read("found.game").contains("seed:"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_typed_line_is_on_disk_while_the_program_is_still_in_a_window() {
    let mut desk = Desk::new(SCREEN);
    desk.open("run");
    desk.xdotool("type 10p7\r");
    eventually("the working copy", || {
        desk.user.path("data/tapes/UNSAVED.p").exists()
    });
    desk.signal("KILL");
    assert_eq!(
        desk.user
            .run(&["list", "data/tapes/UNSAVED.p"])
            .success()
            .trim(),
        "10 PRINT 7"
    );
}
