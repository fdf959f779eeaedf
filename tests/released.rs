//! What users stored with earlier releases still opens whole, and can be played on.
//!
//! `released/` is a data folder as the first release wrote it, and each folder in it that is named
//! after a commit is one from that release. Never edit them.

use std::fs;

use crate::support::{User, repo};

fn user() -> User {
    user_of("tests/released")
}

fn user_of(data: &str) -> User {
    let user = User::new();
    for folder in ["", "games", "tapes"] {
        let copy = user.path("data").join(folder);
        fs::create_dir_all(&copy).unwrap();
        let files = fs::read_dir(repo(data).join(folder))
            .into_iter()
            .flatten()
            .flatten();
        for file in files.filter(|it| it.path().is_file()) {
            fs::write(copy.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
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
        let old = user.read(&path);
        let said = user
            .pipe(&["checkers", "--terminal", "--pdn", &path], next)
            .success();
        assert!(said.contains(level), "{said}");
        assert_eq!(user.read(&path), old);
        let text = user.read("data/games/checkers-3.pdn");
        let record = draughts_checkers::pdn::read(&text).next().unwrap().unwrap();
        let played: Vec<_> = record
            .game()
            .moves()
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!((played[..3].join(" "), files_in(&user)), (moves.into(), 4));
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

#[test]
fn the_games_of_11f3600_are_resumed_and_its_finished_one_is_left_alone() {
    let user = user_of("tests/released/11f3600");
    let [record, finished] =
        ["draughts.game", "checkers.pdn"].map(|it| user.read(&format!("data/games/{it}")));
    user.pipe(&["--terminal", "--resume"], "F7 E8\n").success();
    assert_eq!(user.read("data/games/draughts.game"), record + "F7 E8\n");

    let said = user
        .pipe(&["checkers", "--terminal", "--resume"], "8-11\n")
        .success();
    assert!(said.contains("Level easy"), "{said}");
    let saved = user.read("data/games/checkers-2.pdn");
    assert!(
        saved.contains("2026.12.25") && saved.contains("11-15 24-20 2. 8-11"),
        "{saved}"
    );

    let args = [
        "checkers",
        "--terminal",
        "--resume",
        "data/games/checkers.pdn",
    ];
    let said = user.pipe(&args, "level hard\nside red\nfirst\n").success();
    assert!(said.contains("Black wins: Red resigned."), "{said}");
    assert_eq!(
        (user.read("data/games/checkers.pdn"), files_in(&user)),
        (finished, 3)
    );
}

#[test]
fn the_tapes_of_11f3600_load() {
    let user = user_of("tests/released/11f3600");
    user.write("named.bas", "10 LOAD \"A/[B]\"");
    let screen = user.run(&["run", "--headless", "named.bas"]).success();
    assert!(screen.contains("AGAIN"), "{screen}");
    user.write("typed.bas", "10 LOAD \"UNSAVED\"");
    let said = user.run(&["run", "--headless", "typed.bas"]);
    assert!(
        said.stderr.contains("plays") && said.stdout.contains("PRINT 7"),
        "{said:?}"
    );
}

#[test]
fn stored_games_are_listed_by_date_length_opponent_and_result() {
    let user = user_of("tests/released/11f3600");
    let file = fs::File::options()
        .write(true)
        .open(user.path("data/games/draughts.game"));
    let noon = std::time::UNIX_EPOCH + std::time::Duration::from_secs(426_168_000);
    file.unwrap().set_modified(noon).unwrap();
    let list = user.run(&["stored"]).success();
    for words in [
        "1980s game: 1983-07-0",
        "edition, computer 0 human 0, unfinished\n",
        "draughts.game\n",
        "Checkers: ",
        "Tape UNSAVED.p",
    ] {
        assert!(list.contains(words), "{list}");
    }
}

#[test]
fn the_bookmark_of_d4da582_gives_its_file_record_and_ply_as_the_file_is_now() {
    for args in [&["--resume"][..], &["--resume", "data/games/problems.pdn"]] {
        let user = user_of("tests/released/d4da582");
        let resume = |input| {
            user.pipe(&[&["checkers", "--terminal"], args].concat(), input)
                .success()
        };
        assert!(resume("next\n").contains("Record 2 of 3: Problem 2, 1-0. Ply 0 of 4."));
        user.write(
            "data/games/problems.pdn",
            user.read("data/games/problems.pdn") + "\n9-13 *",
        );
        assert!(resume("").contains("Record 2 of 4: Problem 2, 1-0. Ply 1 of 4"));
    }
}

#[test]
fn the_games_and_tapes_of_d4da582_open() {
    let user = user_of("tests/released/d4da582");
    for name in ["draughts", "set-up"] {
        let path = format!("data/games/{name}.game");
        let record = user.read(&path);
        user.pipe(&["--terminal", "--resume", &path], "F7\n")
            .success();
        assert_eq!(user.read(&path), record + "F7\n");
    }
    let finished = user.read("data/games/checkers.pdn");
    let args = [
        "checkers",
        "--terminal",
        "--resume",
        "data/games/checkers.pdn",
    ];
    let said = user.pipe(&args, "undo\n15x24\n").success();
    assert!(
        said.contains("Level easy") && said.contains("Black resigned"),
        "{said}"
    );
    assert_eq!(user.read("data/games/checkers.pdn"), finished);
    assert!(
        user.read("data/games/checkers-2.pdn")
            .contains("11-15 24-19 2. 15x24")
    );

    for name in ["UNSAVED", "EARLIER"] {
        user.write("load.bas", format!("10 LOAD \"{name}\""));
        let said = user.run(&["run", "--headless", "load.bas"]);
        assert!(
            said.stderr.contains("plays") && said.stderr.contains(&format!("{name}.p")),
            "{said:?}"
        );
    }
    let list = user.run(&["stored"]).success();
    assert!(
        list.contains("problems.pdn, 3 records") && !list.contains("cannot"),
        "{list}"
    );
}
