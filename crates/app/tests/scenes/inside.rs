//! The Inside panel.

use draughts_app::ui::{Input, Key, Point};

use crate::support::{Person, TestHost};

const INVOLVED: u32 = 0x34383E;
const INVISIBLE: u32 = 0xE0523C;
const GOLD: u32 = 0xF2B93B;
const SQUARE: u32 = 0x44484E;

/// How many rows of pixels the gold bar of the deciding line has.
fn height_of_the_deciding_line(person: &Person) -> usize {
    let gold = person.looks().all(GOLD);
    let rows = gold.chunk_by(|one, next| one.y == next.y);
    rows.filter(|row| row.len() > 100).count()
}

#[test]
fn the_lines_of_a_move_and_an_invisible_square_are_shown() {
    let mut person = Person::resumes("seed: 1234\nY");
    person.uses("Inside");
    assert!(person.looks().all(INVISIBLE).is_empty());
    assert_eq!(height_of_the_deciding_line(&person), 0);
    // Halfway between F7 and E2 lies sentinel 42.
    person.types("f7\ne2\nn\n");
    person.wait_for("The computer played");
    assert!(!person.looks().all(INVOLVED).is_empty() && !person.looks().all(INVISIBLE).is_empty());
    assert!(height_of_the_deciding_line(&person) > 0);
    person.press(Key::Escape);
    assert!(!person.app.is_quitting() && person.looks().all(SQUARE).is_empty());
}

#[test]
fn the_reason_begins_with_the_move_and_its_line_grows_with_the_view() {
    let mut person = Person::resumes("seed: 9\nY\nF3 E4");
    person.uses("Inside");
    let text = person.app.inside_text().unwrap();
    let reason = text.lines().nth(1).unwrap();
    assert!(
        reason.starts_with("Its man steps from") && reason.contains("line 2406"),
        "{text}"
    );
    let [small, large] = [(1280, 720), (2560, 1440)].map(|size| {
        person.resize(size);
        height_of_the_deciding_line(&person)
    });
    assert!(small >= 32 && large > small * 3 / 2, "{small} and {large}");
}

#[test]
fn a_concession_has_its_reason() {
    let blocked = "seed: 1\nboard: ..../..../..../..../..../...X/..../....\nY F7 E8";
    let mut person = Person::resumes(blocked);
    person.uses("Inside");
    assert!(
        person
            .app
            .inside_text()
            .unwrap()
            .contains("concedes at line 2440")
    );
    assert!(height_of_the_deciding_line(&person) > 0);
}

#[test]
fn on_a_phone_the_panel_scrolls_and_does_not_shrink() {
    let mut person = Person::resumes("seed: 9\nY\nF3 E4");
    person.uses("Inside");
    person.resize((360, 400));
    assert!(person.looks().all(SQUARE).is_empty());
    let mut tallest = 0;
    for _ in 0..10 {
        tallest = tallest.max(height_of_the_deciding_line(&person));
        person.drag(Point::new(100.0, 380.0), Point::new(100.0, 348.0));
    }
    assert!(tallest >= 4 * 16, "{tallest}");
    assert!(!person.looks().all(SQUARE).is_empty());
    person
        .app
        .input(Input::Wheel(Point::new(100.0, 380.0), -99));
    assert!(person.looks().all(SQUARE).is_empty());
}

#[test]
fn a_load_from_tape_shows_its_progress_and_no_listing() {
    let mut person = Person::arrives(&TestHost::new());
    person.uses("Inside");
    person.uses("Load from tape");
    person.wait_for(": 2%");
    let text = person.app.inside_text().unwrap();
    assert!(text.starts_with("Loading from tape\n2%"), "{text}");
}

#[test]
fn the_emulator_pauses_and_steps_by_line() {
    let mut person = Person::resumes("seed: 1234\nY");
    person.uses("Engine");
    person.wait_for("Your move");
    person.uses("Inside");
    person.uses("Pause");
    person.types("f3\n");
    for line in [1030, 1040] {
        person.wait_for(&format!("Paused at line {line}."));
        person.wait(1.0);
        person.reads(&format!("Paused at line {line}."));
        person.uses("Step");
    }
    person.wait_for("Move from F3");
    person.uses("Pause");
    person.types("e4\n");
    person.wait_for("The computer played C8-D7.");
}
