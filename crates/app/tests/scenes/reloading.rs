//! What comes back after a reload, from a link, or on the next visit.

use draughts_app::ui::Key;
use draughts_app::{App, link, stored};

use crate::support::{Person, TestHost};

const PROBLEMS: &str = include_str!("../problems.pdn");
const CLUB_GAME: &str = "[Date \"1984.02.03\"]\n[Black \"Ann\"]\n[White \"Bob\"]\n[Result \"0-1\"]\n\
                         1. 11-15 {The usual start.} 23-19 0-1\n";

fn at_checkers() -> Person {
    let mut person = Person::arrives(&TestHost::new());
    person.uses("Checkers");
    person
}

fn visits_again(person: &Person) -> Person {
    let mut again = person.reloads();
    again.app = App::resuming(&person.host.shared()).unwrap();
    again.wait(0.1);
    again
}

fn follows(person: &mut Person, fragment: &str) {
    assert_eq!(
        person.app.open(link::read(fragment).map(Option::unwrap)),
        []
    );
    person.wait(1.0);
}

#[test]
fn a_collection_comes_back_at_its_record_and_keeps_its_solution_hidden() {
    let mut person = at_checkers();
    person.drops("problems.pdn", PROBLEMS);
    person.uses("Next record");
    let unsolved = person.looks().0;
    person.uses("Forward");
    let mut person = person.reloads();
    person.wait(2.0);
    person.reads("Record 2 of 3: Problem 2, 1-0. Ply 1 of 4");
    assert_eq!(person.host.files(), []);

    // With another solution it looks just the same.
    person.drops(
        "problems.pdn",
        PROBLEMS.replace("23-19 8-3 2. 27-23 3-8", "27-24"),
    );
    person.uses("Next record");
    assert!(person.looks().0.pixels() == unsolved.pixels());
    person.drops("one.pdn", "[FEN \"B:W12,K8:BK23,K27\"] 1. 23-19 8-3 *");
    person.reads("Ply 0 of 2");
}

#[test]
fn a_shared_game_keeps_its_names_and_comments_and_nobody_plays_on_in_it() {
    let mut sender = at_checkers();
    sender.drops("club.pdn", CLUB_GAME);
    let shared = sender.app.document().unwrap();
    assert_eq!(shared.text(), CLUB_GAME);
    let mut receiver = at_checkers();
    follows(&mut receiver, &link::write(&shared).unwrap());
    receiver.reads("Ann v Bob");
    assert_eq!(receiver.host.files(), []);

    for control in ["Forward", "Play from here"] {
        receiver.uses(control);
    }
    receiver.types("22-18\n");
    let text = receiver.reloads().app.document().unwrap().text();
    assert!(
        text.contains("Ann v Bob") && text.contains("11-15 {The usual start.} 22-18"),
        "{text}"
    );
}

#[test]
fn a_finished_game_keeps_its_file_and_its_result_and_the_next_has_the_new_level_and_side() {
    let mut person = at_checkers();
    person.types("11-15\n");
    person.uses("Resign");
    let finished = person.host.text("data/games/checkers.pdn");
    for control in [
        "Two players",
        "Two players",
        "Level",
        "Level",
        "Swap sides",
        "Back",
    ] {
        person.uses(control);
    }
    person.press(Key::Control('Z'));
    person.uses("Forward");
    let mut person = person.reloads();
    person.reads("The computer wins: Black resigned.");

    let mut again = visits_again(&person);
    again.uses("Checkers");
    again.wait_for("Your move, as Red");
    assert_eq!(again.app.title(), "Checkers (1980s)");
    person.uses("Undo");
    assert_eq!(person.host.text("data/games/checkers.pdn"), finished);
}

#[test]
fn a_game_from_a_link_says_so_and_never_becomes_ones_own() {
    let mut person = Person::arrives(&TestHost::new());
    person.types("y\nf3\ne4\n");
    let own = person.app.document();
    follows(&mut person, "#game=seed%3A%207%0AY%0AF1%20E2%0A");
    person.uses("Checkers");
    person.uses("1980s");
    let mut person = person.reloads();
    person.types("f7\ne8\n");
    person.wait_for("came from a link");
    assert_eq!(visits_again(&person).app.document(), own);
    assert_eq!(
        stored::list(&*person.host)[1].title,
        "1980s game, from a link"
    );
    person.uses("Back to my own game");
    assert_eq!(person.app.document(), own);
}

#[test]
fn a_record_with_a_board_is_linked_undone_and_compared() {
    const RECORD: &str = "seed: 2\nboard: O.../..../..../..../.X../..../..../....\nscore: 3-4\nY\n";
    let mut sender = Person::resumes(RECORD);
    let start = sender.app.screen_text();
    assert!(start.contains("COMPUTER 3    HUMAN 4"), "{start}");
    sender.types("e4\nd3\n");
    let mut person = Person::arrives(&TestHost::new());
    follows(
        &mut person,
        &link::write(&sender.app.document().unwrap()).unwrap(),
    );
    person.uses("Side by side");
    person.wait_for("all equal. The computer played A2");
    person.uses("1980s");
    person.uses("Engine");
    person.uses("Undo");
    person.wait_for("Your move");
    assert_eq!(
        (
            person.app.screen_text(),
            person.app.document().unwrap().text()
        ),
        (start, RECORD.into())
    );
}

#[test]
fn stored_games_are_listed_by_date_length_opponent_and_result() {
    let mut person = at_checkers();
    person.types("11-15\n");
    person.uses("Resign");
    // The player's one man is blocked.
    let blocked = "seed: 1\nboard: O.../X.../..../..../..../..../..../....\nY\n";
    person.host.write("data/games/draughts.game", blocked);
    person
        .host
        .write("data/games/draughts-2.game", "seed: 1\nY\nF3 E4\n");
    let details = Vec::from_iter(stored::list(&*person.host).into_iter().map(|it| it.details));
    assert_eq!(
        details,
        [
            "1983-07-04, 1 move, against the original edition, unfinished",
            "1983-07-04, 0 moves, against the original edition, you lost",
            "1983-07-04, 1 move, as Black against the computer (medium), you lost",
        ]
    );
}

#[test]
fn side_by_side_takes_up_the_game_in_play_and_a_new_rom() {
    let mut person = Person::resumes("seed: 1234\nY\nF3 E4\n");
    person.uses("Side by side");
    person.wait_for("all equal. The computer played C8-D7.");
    assert!(person.app.title().contains("built-in firmware"));

    assert_eq!(
        person
            .drops("junk.rom", [0x76; 8192])
            .matches("junk.rom")
            .count(),
        1
    );
    assert!(person.app.title().contains("built-in firmware"));
    let mut rom = *draughts_app::Host::assets(&*person.host).firmware;
    rom[0x3FFF] = 0;
    assert!(
        person
            .drops("mine.rom", rom)
            .contains("now runs on the unknown ROM")
    );
    person.wait_for("all equal. The computer played C8-D7.");
    assert!(person.app.title().contains("unknown ROM"));
}

#[test]
fn the_look_and_the_typed_lines_of_11f3600_come_back_and_outlive_a_new_program() {
    const TYPED: &[u8] = include_bytes!("../../../../tests/released/11f3600/tapes/UNSAVED.p");
    let host = TestHost::new();
    host.write(
        "data/settings.txt",
        include_bytes!("../../../../tests/released/11f3600/settings.txt"),
    );
    host.write("data/tapes/UNSAVED.p", TYPED);
    for (control, listed) in [("Bring back", "PRINT 7"), ("Full speed", "PRINT 1")] {
        let mut person = Person::arrives(&host);
        person.uses("Look: crisp");
        person.uses("Look: TV");
        person.uses("ZX81");
        person.uses(control);
        person.types(if control == "Full speed" {
            "20p1\n"
        } else {
            ""
        });
        person.wait(2.0);
        assert!(person.app.screen_text().contains(listed));
    }
    assert_eq!(host.bytes("data/tapes/EARLIER.p").unwrap(), TYPED);
}
