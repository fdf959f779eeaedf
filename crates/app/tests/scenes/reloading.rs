//! What comes back after a reload, from a link, or on the next visit.

use draughts_app::ui::Key;
use draughts_app::{Document, link, stored};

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
    let mut again = Person::visits(&person.host);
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
    assert_eq!(person.host.text("data/opened/problems.pdn"), PROBLEMS);
    assert!(!person.app.state().contains("Problem"));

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
    assert_eq!(
        receiver.host.files(),
        [("data/links/checkers.pdn".into(), shared.bytes)]
    );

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
        stored::list(&*person.host).unwrap()[1].title,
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
fn stored_files_can_be_told_apart() {
    let mut person = at_checkers();
    person.types("11-15\n");
    person.wait_for("Red played");
    person.uses("Resign");
    person.drops("problems.pdn", PROBLEMS);
    person.drops("club.pdn", CLUB_GAME);
    person.pastes("10 PRINT 1\n20 STOP");
    assert!(person.app.file().unwrap().ends_with("pasted text.bas"));
    for (name, content) in [
        // The player's one man is blocked.
        (
            "games/draughts.game",
            "seed: 1\nboard: O.../X.../..../..../..../..../..../....\nscore: 3-4\nY\n",
        ),
        ("games/draughts-2.game", "seed: 1\nY\nF3 E4\n"),
        ("games/draughts-3.game", "seed: 1\nY\n"),
        (
            "games/draughts-4.game",
            "seed: 1\nlisting: mine.bas 0123abcd\nY\nF3 E4\n",
        ),
        ("tapes/.DS_Store", "\0\0\0\x01Bud1"),
    ] {
        person.host.write(format!("data/{name}"), content);
    }
    let rows = stored::list(&*person.host).unwrap().into_iter();
    let rows = rows.map(|row| row.title + &row.details.replace("1983-07-04 09:05,", ":"));
    assert_eq!(
        Vec::from_iter(rows),
        [
            "1980s game: 3 answers, against the changed listing mine.bas",
            "1980s game: 1 move, against the original edition, computer 0 human 0, unfinished",
            "1980s game: 0 moves, against the original edition, computer 3 human 4, you lost, unless you type an illegal move",
            "Checkers: 1 move, as Black against the computer (medium), you lost",
            "File pasted text.bas, pasted or opened: 10 PRINT 1",
            "Checkers, pasted or opened: 1 move, Ann v Bob, 0-1",
            "Checkers, pasted or opened: problems.pdn, 3 records",
        ]
    );
}

#[test]
fn back_shows_a_game_as_it_is_stored_now_even_one_that_had_not_begun() {
    for (place, moves, link) in [
        (
            "1980s",
            ["y\nf3\ne4\n", "f1\ne2\n"],
            "#game=seed%3A%207%0AY%0AF1%20E2%0A",
        ),
        ("Checkers", ["11-15\n", "resign"], "#pdn=1.%209-13%20*"),
    ] {
        let mut person = Person::arrives(&TestHost::new());
        person.uses(place);
        for keys in moves {
            let entry = person.app.state();
            follows(&mut person, link);
            person.uses("Back to my own game");
            match keys {
                "resign" => person.uses("Resign"),
                _ => person.types(keys),
            }
            person.wait(2.0);
            let (game, files) = (person.app.document(), person.host.files());
            assert_eq!(person.app.restore(&entry), Some(Vec::new()));
            person.wait(2.0);
            assert_eq!((person.app.document(), person.host.files()), (game, files));
        }
        assert_eq!(stored::list(&*person.host).unwrap().len(), 2);
    }
}

#[test]
fn a_pasted_game_is_stored_apart_at_once_and_leads_back_to_the_game_that_was_left() {
    let (host, pasted) = (TestHost::new(), "seed: 7\nY\nF1 E2\n");
    host.write("data/games/draughts.game", "seed: 5\nY\nF3 E4\n");
    host.write("data/games/draughts-2.game", "seed: 6\nY\nF5 E6\n");
    let mut person = Person::visits(&host);
    let latest = person.app.document();
    person
        .app
        .open(Ok(host.document("data/games/draughts.game")));
    let left = person.app.document();
    (0..2).for_each(|_| person.pastes(pasted));
    assert_eq!(
        (host.text("data/opened/draughts.game"), host.files().len()),
        (pasted.into(), 3)
    );
    person.types("f7\ne8\n");
    assert_eq!(visits_again(&person).app.document(), latest);
    let mut person = person.reloads();
    person.uses("Back to my own game");
    assert_eq!(person.app.document(), left);
}

#[test]
fn a_state_that_cannot_be_read_opens_the_stored_games() {
    let mut person = Person::arrives(&TestHost::new());
    person.types("y\nf3\ne4\n");
    let own = person.app.document();
    for state in [
        r#"[["Play",{"session":{"record":[115],"is_on_emulator":false}}]]"#,
        "",
        "null",
    ] {
        let mut tab = Person::visits(&person.host);
        tab.pastes("seed: 7\nY\n");
        assert_eq!(
            (tab.app.restore(state), tab.app.document()),
            (None, own.clone())
        );
    }
}

#[test]
fn a_far_record_is_a_few_presses_away_and_is_kept_for_the_next_visit() {
    let problem = |number| {
        format!("[Event \"No {number}\"]\n[FEN \"B:W29:B12\"]\n{{Try.}} 12-16 29-25 1-0\n\n")
    };
    let mut person = at_checkers();
    person.drops("many.pdn", String::from_iter((1..=600).map(problem)));
    ["100 on", "100 on", "10 back"]
        .into_iter()
        .for_each(|control| person.uses(control));
    person.reads("Record 191 of 600");
    person.types("record 500\n12-17\n");
    person.reads("No 500. Ply 0 of 2. 12 to 17 is not");
    person.types("12-16\n");
    person.wait_for("Red played 29-25. Your move, as Black. Record 500 of 600: No 500");

    let mut again = visits_again(&person);
    again.uses("Checkers");
    again.reads("Red played 29-25. Your move, as Black. Record 500");
    again.uses("Back to the record");
    again.uses("Forward");
    again.uses("Back to my own game");
    again.types("11-15\n");
    let mut again = visits_again(&person);
    again.uses("Checkers");
    again.wait_for("Red played");
    again.app.open(Document::read(
        &*person.host,
        "data/opened/many.pdn".as_ref(),
    ));
    again.reads("No 500. Ply 1 of 2");
}

#[test]
fn a_collection_that_cannot_be_stored_says_so_and_outlasts_a_reload() {
    let mut person = at_checkers();
    person.drops("huge.pdn", format!("{PROBLEMS}{}", "\n".repeat(2 << 20)));
    person.uses("Next record");
    let mut person = person.reloads();
    person.reads("Problem 2");
    person.reads("too large to store");
    person.host.is_full.set(true);
    person.drops("small.pdn", PROBLEMS);
    let mut person = person.reloads();
    person.uses("Next record");
    person.reads("Record 2 of 3");
    person.reads("small.pdn is not saved");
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
    assert_eq!(host.bytes("data/tapes/UNSAVED.p").unwrap(), TYPED);
}
