//! The 1980s game by keys, and the controls around it.

use draughts_app::play::{Engines, Listing, PlayScene, Session};
use draughts_app::ui::{Input, Key, Point};
use draughts_app::{Host, Place};

use crate::support::{Person, TestHost};

const FIRST: &str = "data/games/draughts.game";

#[test]
fn typing_is_unguarded_and_can_be_mended() {
    let mut person = Person::arrives(&TestHost::new());
    person.types("y\n3x");
    [Key::Backspace, Key::Home]
        .into_iter()
        .for_each(|key| person.press(key));
    person.types("f\n!");
    person.reads("Not typed: the ZX81 has no character '!'");
    person.types("a2\n");
    person.wait_for("Can you jump again?");
    assert!(person.host.text(FIRST).ends_with("Y\nF3 A2\n"));
}

#[test]
fn the_drawn_keyboard_types() {
    let mut person = Person::arrives(&TestHost::new());
    person.uses("Keyboard");
    // Y, a wrong U, SHIFT and DELETE, and ENTER.
    for (x, y) in [
        (550.0, 550.0),
        (640.0, 550.0),
        (70.0, 685.0),
        (860.0, 480.0),
        (900.0, 615.0),
    ] {
        person.click(Point::new(x, y));
    }
    assert!(person.host.text(FIRST).ends_with("\nY\n"));
}

#[test]
fn leaving_for_each_other_scene_loses_nothing() {
    let mut person = Person::arrives(&TestHost::new());
    person.types("y\nf3\ne4\nf");
    person.wait_for("played");
    for (label, place) in [
        ("Checkers", Place::Checkers),
        ("ZX81", Place::Machine),
        ("Side", Place::SideBySide),
    ] {
        person.uses(label);
        person.wait(0.2);
        assert_eq!(person.app.place(), place);
    }
    person.uses("1980s");
    person.types("1\ne2\n");
    assert!(person.host.text(FIRST).ends_with("Y\nF3 E4\nF1 E2\n"));
}

#[test]
fn the_look_and_the_zoom_are_remembered() {
    let host = TestHost::new();
    let mut person = Person::arrives(&host);
    let before = person.app.view_controls();
    person.uses("Look: TV");
    person.uses("Zoom");
    let chosen = person.app.view_controls();
    assert_ne!(chosen, before);
    assert_eq!(Person::arrives(&host).app.view_controls(), chosen);
}

#[test]
fn an_unfinished_game_is_offered_and_an_empty_one_is_passed_over() {
    let host = TestHost::new();
    host.write(FIRST, "seed: 5\nY\nF3 E4\n");
    host.write("data/games/draughts-2.game", "seed: 6\nY\n");
    assert_eq!(Session::latest(&*host).unwrap().to_str(), Some(FIRST));
    let mut person = Person::arrives(&host);
    person.uses("Carry on");
    person.wait_for("The computer played");
    person.types("f1\n");
    assert_eq!(host.text(FIRST), "seed: 5\nY\nF3 E4\nF1\n");
}

#[test]
fn the_game_goes_on_on_the_other_engine_and_undo_there_is_at_once() {
    let mut person = Person::resumes(include_str!("../../../../tests/screen/midgame.game"));
    let screen = person.app.screen_text();
    person.uses("Engine: port");
    person.wait_for("Your move");
    assert!(person.app.title().contains("emulator") && person.app.screen_text() == screen);

    person.types("g2\nf1\n");
    person.wait(1.0);
    person.uses("Full speed");
    person.wait_for("The computer played");
    person.press(Key::Control('Z'));
    // With no tick between, so nothing can have been played again.
    person.reads("Your move");
    assert_eq!(person.app.screen_text(), screen);
}

#[test]
fn changing_the_edition_starts_a_game_and_offers_the_old_one() {
    let mut person = Person::arrives(&TestHost::new());
    person.types("y\nf3\ne4\n");
    person.uses("Edition: original");
    person.wait_for("first move?");
    assert!(person.app.title().contains("repaired"));
    person.uses("Carry on");
    assert!(person.app.title().contains("original"));
}

#[test]
fn a_changed_listing_is_played_by_its_own_lights() {
    let host = TestHost::new();
    host.write(
        "it.bas",
        "10 INPUT A$\n20 PRINT A$\n30 IF A$<>\"X\" THEN GOTO 10",
    );
    let listing = Listing::read(&host.document("it.bas"), None, &mut Vec::new()).unwrap();
    let engines = Engines::Emulator(host.computer().unwrap(), Some(listing));
    let session = Session::begin(&host.shared(), engines, None, None).unwrap();
    let mut person = Person::new(&host, PlayScene::new(session));
    // The port would have stopped at the third of these.
    person.types("a\nb\nc\nd\nx\n");
    person.wait_for("has stopped");
    assert!(person.app.screen_text().starts_with("A\nB\nC\nD\nX\n"));
    person.press(Key::Control('Z'));
    person.reads("Type an answer");
    assert!(person.app.screen_text().starts_with("A\nB\nC\nD\n\n"));
}

#[test]
fn every_scene_survives_any_size() {
    let mut person = Person::resumes("seed: 1\nN\nF3");
    for place in ["1980s", "Checkers", "ZX81", "Side"] {
        person.uses(place);
        [Key::F(9), Key::Control('K')]
            .into_iter()
            .for_each(|key| person.press(key));
        for size in [(1, 1), (2, 900), (900, 3), (90, 70), (640, 200)] {
            person.resize(size);
            person.press(Key::Control('L'));
            person.click(Point::new(1.0, 1.0));
            assert_eq!(person.looks().0.size(), size);
            draughts_app::frame::Frame::default().draw(&mut person.app, size);
        }
    }
}

#[test]
fn only_a_deliberate_enter_gives_an_empty_answer() {
    let mut person = Person::resumes("seed: 5\n");
    person.uses("Yes");
    person.wait(3.0);
    person.held = vec![Input::Key(Key::Enter)];
    for _ in 0..30 {
        person.types("\n");
        person.wait(0.1);
    }
    assert_eq!(person.host.text("my.game"), "seed: 5\n\nY\n");
    person.held.clear();
    person.wait(0.1);
    person.types("\n");
    assert!(person.host.text("my.game").ends_with("Y\n\"\"\n"));
}

#[test]
fn a_square_typed_at_the_question_of_jumping_again_is_warned_of_and_explained() {
    let mut person =
        Person::resumes("seed: 1\nboard: O.../..../..../.O../..../.O../.X../....\nY\nG4 E2");
    person.reads("or type Y");
    person.types("c4");
    person.reads("would end your turn");
    person.types("\n");
    person.wait_for("took \"C4\" for no");
}

#[test]
fn the_keys_that_scroll_the_help_leave_it_open_and_type_nothing() {
    let mut person = Person::resumes("seed: 5\nY\n");
    let status = person.app.status();
    for key in [Key::F(1), Key::Down, Key::PageDown] {
        person.press(key);
    }
    person.types(" ");
    assert!(person.app.help().is_some() && person.app.status() == status);
}
