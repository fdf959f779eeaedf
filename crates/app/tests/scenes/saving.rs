//! The rule for saving, as the window shows it.

use draughts_app::ui::Key;

use crate::support::Person;

#[test]
fn a_record_edited_during_play_is_left_alone_and_the_game_turns_aside() {
    let mut person = Person::resumes("seed: 5\nY\n");
    person.host.write("my.game", "seed: 5\nY # my note\n");
    person.types("f3\n");
    person.reads("my.game was changed by another tab or program");
    person.types("e4\n");
    assert_eq!(person.host.text("my.game"), "seed: 5\nY # my note\n");
    assert_eq!(
        person.host.text("data/games/draughts.game"),
        "seed: 5\nY\nF3 E4\n"
    );
    assert!(person.leaves().is_ok());
}

#[test]
fn a_full_disk_is_told_and_made_good_when_there_is_room() {
    let mut person = Person::resumes("seed: 5\nY\n");
    person.host.is_full.set(true);
    person.types("f3\ne4\n");
    person.wait_for("Your move");
    person.reads("The game is not saved");
    person.host.is_full.set(false);
    assert!(person.leaves().is_ok());
    assert_eq!(person.host.text("my.game"), "seed: 5\nY\nF3 E4\n");
}

#[test]
fn a_game_that_was_never_saved_is_trouble_at_the_end() {
    let mut person = Person::resumes("seed: 5\nY\n");
    person.host.is_full.set(true);
    person.types("f3\n");
    person.press(Key::Control('N'));
    person.reads("An earlier game is not saved");
    assert!(person.leaves().unwrap_err().contains("not saved"));
    person.host.is_full.set(false);
    person.types("y\n");
    assert!(person.leaves().is_ok());
    assert_eq!(person.host.text("my.game"), "seed: 5\nY\nF3\n");
}
