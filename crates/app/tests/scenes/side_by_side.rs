//! The port beside the emulator.

use draughts_app::diff::{self, SideBySide};
use draughts_app::ui::{Key, Point};
use draughts_app::{Host, load};
use draughts_harness::{LoadedListing, Record};

use crate::support::{Person, TestHost};

const MARK: u32 = 0xE0281E;

/// With a change to the listing, in an area that holds two pictures at their own size.
fn watches(record: &str, old: &str, new: &str) -> Person {
    let host = TestHost::new();
    host.write("changed.bas", host.assets().original.replace(old, new));
    let changed = host.document("changed.bas");
    let tape = load::program(load::Purpose::Use, &changed, None, None, &mut Vec::new()).unwrap();
    let computer = host.computer().unwrap().without_waiting().unwrap();
    let listing = LoadedListing::new(
        &computer.firmware.rom,
        computer.model,
        tape.image().program(),
    )
    .unwrap();
    let record: Record = record.parse().unwrap();
    let mut plan = diff::plan(host.assets(), &computer).unwrap();
    plan.listing = Some((Default::default(), listing));
    let lockstep = plan.start(&record);
    let scene = SideBySide::new("", Default::default(), lockstep, record);
    let mut person = Person::new(&host, scene);
    person.resize((640, 400));
    person
}

fn judged(person: &Person) -> &Record {
    person.app.scene::<SideBySide>().unwrap().game_to_judge()
}

#[test]
fn the_mouse_plays_on_either_board() {
    let mut person = watches("seed: 1234\nY", "REM", "REM");
    person.wait_for("all equal. Your move");
    let square = |side: f32, row: f32, column: f32| {
        Point::new(320.0 * side + 116.0 + 8.0 * column, 162.0 + 8.0 * row)
    };
    person.click(square(0.0, 5.0, 2.0));
    person.click(square(1.0, 4.0, 3.0));
    person.wait_for("Events compared: 7, all equal. The computer played C8-D7.");
    assert!(judged(&person).to_string().ends_with("F3 E4\n"));
}

#[test]
fn a_difference_holds_the_game_and_is_marked_on_both_screens() {
    let mut person = watches("seed: 1234\nY\nF3 E4\nF1 E2", "CHR$ A(45)", "CHR$ A(44)");
    person.wait_for("differs in: screen");
    person.wait(2.0);
    person.reads("The game is paused.");
    let marks = person.looks().all(MARK);
    let on_the_left = marks.iter().filter(|it| it.x < 320.0).count();
    assert!(on_the_left > 0 && marks.len() == 2 * on_the_left);
    person.press(Key::Control('N'));
    assert_eq!(judged(&person).answers.len(), 3);
}

#[test]
fn esc_clears_half_an_answer_before_it_quits() {
    let mut person = watches("seed: 1234\nY", "REM", "REM");
    person.wait_for("Your move");
    person.types("f");
    person.press(Key::Escape);
    assert!(!person.app.is_quitting());
    person.reads("Your move");
}
