//! What the ZX81 scene tells its user to do next.

use draughts_app::ui::Key;

use crate::support::{Person, TestHost};

fn with_lines(listing: &str) -> Person {
    let mut person = Person::arrives(&TestHost::new());
    person.drops("it.bas", listing);
    person.wait_for("Report");
    person
}

#[test]
fn a_listing_that_fills_the_screen_says_where_to_list_from() {
    // With a long line, the last one on the screen is cut in two.
    for (width, next) in [(1, "LIST 23:"), (60, "LIST 8:")] {
        let line = |number| format!("{number} REM {}\n", "X".repeat(width));
        let mut person = with_lines(&(1..40).map(line).collect::<String>());
        person.types("k\n");
        person.wait_for(next);
    }
    with_lines("10 PRINT 1\n20 GOTO 10").reads("press C (CONT)");
}

#[test]
fn a_refused_line_is_explained() {
    let mut person = with_lines("10 STOP");
    person.types("20p1+\n");
    person.wait_for("inverse S marks a mistake");
    person.press(Key::Backspace);
    person.types("\n");
    person.wait_for("At the K cursor");
}

#[test]
fn a_direct_command_is_at_no_line() {
    let mut person = with_lines("10 STOP");
    person.uses("Inside");
    assert!(person.app.inside_text().unwrap().contains("At line 10."));
    person.types("p1\n");
    person.wait_for("Report 0/0");
    assert!(!person.app.inside_text().unwrap().contains("At line"));
}
