//! The rule for saving, as the window shows it.

use draughts_app::Host;
use draughts_app::play::{Engines, Listing, PlayScene, Session};
use draughts_app::ui::Key;

use crate::support::{Person, TestHost};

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

#[test]
fn undo_keeps_the_answers_that_a_changed_listing_never_reached() {
    let (host, record) = (TestHost::new(), "seed: 5\nY\nF3 E4\nF1 E2\nF7 E8\n");
    host.write("my.game", record);
    host.write(
        "it.bas",
        host.assets()
            .original
            .replace("2002 LET Q=0", "2002 LET Q=QQ"),
    );
    let listing = Listing::read(&host.document("it.bas"), None, &mut Vec::new()).unwrap();
    let engines = Engines::Emulator(host.computer().unwrap(), Some(listing));
    let session = Session::open(&host.shared(), engines, &host.document("my.game"));
    let mut person = Person::new(&host, PlayScene::new(session.unwrap()));
    person.wait_for("has stopped");
    person.uses("Undo");
    person.reads("my.game is left as it was");
    assert_eq!(host.text("my.game"), record);
}

#[test]
fn undo_takes_back_a_typed_letter_or_one_move_and_keeps_line_endings() {
    let mut person = Person::resumes("seed: 5\r\nY\r\nF3 E4 # good\r\nF1 E2 # bad\r\n");
    person.types("f");
    person.uses("Undo");
    assert!(person.host.text("my.game").contains("F1 E2"));
    person.uses("Undo");
    assert_eq!(
        person.host.text("my.game"),
        "seed: 5\r\nY\r\nF3 E4 # good\r\n# bad\r\n"
    );
}

#[test]
fn stray_files_in_the_data_folder_are_passed_over() {
    let host = TestHost::new();
    host.write("data/games/draughts.game", "seed: 5\nY\n");
    host.write("data/games/draughts-2.game", "");
    host.write("data/games/._draughts.game", [0, 5, 22, 7]);
    assert!(Session::latest(&*host).unwrap().ends_with("draughts.game"));
}

#[test]
fn a_setting_that_cannot_be_written_says_so() {
    let mut person = Person::resumes("seed: 5\nY\n");
    person.host.is_full.set(true);
    person.uses("Look");
    person.reads("will not be remembered: cannot write data/settings.txt");
}
