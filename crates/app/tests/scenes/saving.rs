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
    let session = Session::open_on(&host.shared(), engines, &host.document("my.game"));
    let mut person = Person::new(&host, PlayScene::new(session.unwrap()));
    person.wait_for("has stopped");
    person.uses("Undo");
    person.types("f5\n");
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

#[test]
fn undo_and_redo_look_through_a_finished_game_and_play_goes_on_in_a_new_file() {
    let record = include_str!("../../../../tests/games/original-01.game");
    let mut person = Person::resumes(record);
    let (files, end) = (person.host.files(), person.app.screen_text());
    (0..200).for_each(|_| person.press(Key::Control('Z')));
    person.wait_for("first move?");
    person.uses("Redo");
    person.uses("Redo");
    let mut person = person.reloads();
    person.wait_for("Redo goes forward");
    (0..200).for_each(|_| person.press(Key::Control('Y')));
    person.wait_until("the end", |person| person.app.screen_text() == end);
    assert_eq!(person.host.files(), files);

    person.uses("Undo");
    person.types("h1\n");
    person.reads("my.game is left as it was, and the game goes on in data/games/draughts.game");
    person.uses("Redo");
    person.reads("nothing to redo");
    assert_eq!(person.host.text("my.game"), record);
    assert!(
        person
            .host
            .text("data/games/draughts.game")
            .ends_with("H1\n")
    );
}

#[test]
fn redo_puts_an_unfinished_record_back_as_it_was_on_either_engine() {
    let record = "seed: 5\r\nY\r\nF3 E4 # good\r\nF1 E2 # bad\r\n";
    let mut person = Person::resumes(record);
    let end = person.app.screen_text();
    for _ in 0..2 {
        ["Undo", "Undo", "Redo"]
            .into_iter()
            .for_each(|control| person.uses(control));
        assert_eq!(person.host.text("my.game"), record.replace("F1 E2 ", ""));
        person.uses("Redo");
        person.wait_until("the end", |person| person.app.screen_text() == end);
        assert_eq!(person.host.text("my.game"), record);
        person.uses("Engine");
    }
}

#[test]
fn moves_made_side_by_side_are_saved_in_the_same_game() {
    let mut person = Person::resumes("seed: 5\nY # mine\n");
    person.uses("Side by side");
    person.wait_for("Your move");
    person.types("f3\ne4\n");
    person.uses("Start again");
    let mut person = person.reloads();
    person.wait_for("all equal. The computer played");
    person.host.is_full.set(true);
    person.types("f1\ne2\n");
    person.reads("The game is not saved");
    person.host.is_full.set(false);
    person.uses("1980s");
    person.wait_until("the move", |person| {
        person.app.screen_text().contains("WAS TO E2")
    });
    person.leaves().unwrap();
    assert_eq!(
        person.host.text("my.game"),
        "seed: 5\nY # mine\nF3 E4\nF1 E2\n"
    );
}

#[test]
fn a_game_on_a_changed_listing_is_neither_opened_nor_offered_without_it() {
    let (host, record) = (
        TestHost::new(),
        "seed: 5\nlisting: mine.bas 0123abcd\nY\nF3 C4\n",
    );
    host.write("data/games/draughts.game", record);
    let mut person = Person::visits(&host);
    person.wait_for("first move?");
    assert!(
        person
            .drops("a.game", record)
            .contains("changed listing, mine.bas")
    );
    assert_eq!(
        (person.app.status().choices.len(), host.files().len()),
        (2, 1)
    );
}

#[test]
fn a_file_that_is_deleted_is_no_longer_said_to_be_stored() {
    let mut person = Person::arrives(&TestHost::new());
    person.pastes("seed: 5\nY\nF3 E4\n");
    person.reads("stored apart");
    let state = person.app.state();
    person
        .host
        .store()
        .remove(person.app.file().unwrap())
        .unwrap();
    assert_eq!(person.leaves().unwrap(), "");
    assert!(person.says().contains("has been deleted") && !person.says().contains("stored"));
    let notices = person.app.restore(&state).unwrap();
    assert!(notices[0].text.contains("cannot be brought back"));
}

#[test]
fn a_setting_that_cannot_be_read_is_named() {
    let host = TestHost::new();
    host.write("data/settings.txt", "Look: Crisp # sharp\rlevel: hrad\r");
    let mut person = Person::arrives(&host);
    person.reads("settings.txt has \"hrad\" for level");
    person.uses("Look: crisp");
    assert!(!person.says().contains("hrad"));
}
