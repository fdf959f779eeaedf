//! What users stored with the first release still opens whole, and is carried on in place.
//!
//! `released/` is a data folder as that release wrote it. Never edit it.

use std::fs;

use crate::support::{User, repo};

fn user() -> User {
    let user = User::new();
    fs::create_dir_all(user.path("data/games")).unwrap();
    for file in fs::read_dir(repo("tests/released/games"))
        .unwrap()
        .flatten()
    {
        fs::write(
            user.path("data/games").join(file.file_name()),
            fs::read(file.path()).unwrap(),
        )
        .unwrap();
    }
    user
}

fn files_in(user: &User) -> usize {
    fs::read_dir(user.path("data/games")).unwrap().count()
}

#[test]
fn a_game_record_is_resumed() {
    let user = user();
    let before = user.read("data/games/draughts.game");
    let screen = user.pipe(&["--terminal", "--resume"], "F1\n").success();
    assert!(screen.contains("YOUR LAST MOVE WAS TO Y"), "{screen}");
    assert_eq!(user.read("data/games/draughts.game"), before + "F1\n");
    assert_eq!(files_in(&user), 3);
}

#[test]
fn saved_checkers_games_are_resumed_with_their_sides_and_levels() {
    for (name, next, level, moves) in [
        ("checkers.pdn", "9-13", "easy", "11-15 21-17 9-13"),
        ("checkers-2.pdn", "25-21", "1980s", "29-25 23-27 25-21"),
    ] {
        let (user, path) = (user(), format!("data/games/{name}"));
        let said = user
            .pipe(&["checkers", "--terminal", "--pdn", &path], next)
            .success();
        assert!(said.contains(level), "{said}");
        let text = user.read(&path);
        let record = draughts_checkers::pdn::read(&text).next().unwrap().unwrap();
        let played: Vec<_> = record
            .game()
            .moves()
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!((played[..3].join(" "), files_in(&user)), (moves.into(), 3));
    }
}

#[test]
fn a_rom_is_found_where_it_was_installed() {
    let user = user();
    user.write("data/zx81.rom", [0x76; 8192]);
    assert!(
        user.run(&["rom"])
            .success()
            .contains("installed by `draughts rom add`")
    );
}
