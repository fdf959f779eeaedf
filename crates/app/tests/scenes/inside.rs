//! The Inside panel.

use draughts_app::ui::Key;

use crate::support::Person;

const LIT: u32 = 0x17456B;
const INVISIBLE: u32 = 0x9A2F22;

#[test]
fn the_deciding_lines_and_an_invisible_square_are_shown() {
    let mut person = Person::resumes("seed: 1234\nY");
    person.uses("Inside");
    assert!(person.looks().all(LIT).is_empty() && person.looks().all(INVISIBLE).is_empty());
    // Halfway between F7 and E2 lies sentinel 42.
    person.types("f7\ne2\nn\n");
    person.wait_for("The computer played");
    assert!(!person.looks().all(LIT).is_empty() && !person.looks().all(INVISIBLE).is_empty());
    person.press(Key::Escape);
    assert!(!person.app.is_quitting() && person.looks().all(LIT).is_empty());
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
