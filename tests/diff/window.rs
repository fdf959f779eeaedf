//! `diff --window`, on an X server.

use super::user_who_changed;
use crate::support::{Desk, eventually};

const MARK: u32 = 0xE0281E;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_differing_cell_is_marked_on_both_screens_in_a_window() {
    let user = user_who_changed("CHR$ A(45)", "CHR$ A(44)");
    let words =
        "diff --window --seed 1234 --scale 1 --listing changed.bas --save-failure short.game";
    let mut desk = Desk::open(user, &words.split(' ').collect::<Vec<_>>());
    desk.xdotool("key y Return f 3 Return e 4 Return");

    // The frame around E4, which is at row 9 and column 13 of each screen.
    let (x, y) = (
        zx81::Picture::TEXT_LEFT + 8 * 13 - 1,
        zx81::Picture::TEXT_TOP + 8 * 9 - 1,
    );
    eventually("the marks", || {
        let pixels = desk.pixels(640, 240);
        let marked = pixels
            .concat()
            .iter()
            .filter(|&&pixel| pixel == MARK)
            .count();
        pixels[y][x] == MARK && pixels[y][x + 320] == MARK && marked == 2 * 36
    });
    desk.xdotool("key Escape");
    assert_eq!(desk.status(), Some(1));
    assert!(desk.user.read("short.game").contains("seed: "));
}
