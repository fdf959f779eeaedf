//! Nothing of the user's is lost: not to an output, a second process, a kill or a closed pipe.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use draughts_harness::Record;

use crate::support::{User, eventually, repo};

const GAME: &str = "seed: 5\nY\n";
const ASIDE: &str = "data/games/draughts.game";
const RESUME: &[&str] = &["--terminal", "--resume", "my.game"];

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn make_read_only(user: &User, name: &str) {
    let mut permissions = user.path(name).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path(name), permissions).unwrap();
}

#[test]
fn an_output_never_replaces_an_input_however_it_is_spelled() {
    let user = User::new();
    user.write("a.game", GAME);
    user.write("a.bas", "10 PRINT 1");
    user.write("a.rom", fs::read(repo("roms/builtin.rom")).unwrap());
    user.run(&words("tokenise a.bas -o a.p")).success();
    fs::create_dir(user.path("sub")).unwrap();
    for (command, input) in [
        ("tokenise a.p --autostart 10 -o", "a.p"),
        ("replay a.game --png", "a.game"),
        ("replay a.game --listing a.bas --png", "a.bas"),
        ("run a.bas --headless --png", "a.bas"),
        ("run a.bas --headless --answers a.game --png", "a.game"),
        ("run a.bas --headless --png", "a.rom"),
        ("diff a.game --listing a.bas --save-failure", "a.rom"),
    ] {
        let (before, link) = (fs::read(user.path(input)).unwrap(), format!("link-{input}"));
        let _ = fs::hard_link(user.path(input), user.path(&link));
        for output in [format!("sub/../{input}"), link] {
            let mut command = user.command(&words(&format!("{command} {output}")));
            let outcome = command.env("DRAUGHTS_ROM", "a.rom").output().unwrap();
            let errors = String::from_utf8_lossy(&outcome.stderr);
            assert!(
                outcome.status.code() == Some(2) && errors.contains("is being read"),
                "{command:?}: {errors}"
            );
            assert_eq!(fs::read(user.path(input)).unwrap(), before);
        }
    }
}

#[test]
fn an_output_replaces_only_an_earlier_output_of_its_own_kind() {
    let user = User::new();
    user.write("a.game", "seed: 5\nY F3 E4\n");
    user.write("a.bas", "10 PRINT 1");
    let listing = fs::read_to_string(repo("listings/draughts.bas")).unwrap();
    user.write("changed.bas", listing.replace("CHR$ A(45)", "CHR$ A(44)"));
    let run = |command: &str, output: &str| user.run(&words(&format!("{command} {output}")));
    let bytes = |name: &str| fs::read(user.path(name)).unwrap();
    let commands = [
        ("tape", "tokenise a.bas -o", "a.p"),
        ("tape", "tokenise a.bas -o", "a.tzx"),
        ("tape", "tokenise a.bas -o", "a.wav"),
        ("picture", "replay a.game --png", "a.png"),
        ("picture", "replay a.game --gif", "a.gif"),
        ("picture", "run a.bas --headless --png", "run.png"),
        ("picture", "list a.p --png", "list.png"),
        (
            "failure",
            "diff a.game --listing changed.bas --save-failure",
            "failure.game",
        ),
    ];
    let mut files = Vec::new();
    for (kind, command, output) in commands {
        user.write(output, "");
        for _ in 0..2 {
            assert_ne!(run(command, output).status, 2, "{command}");
        }
        files.push((kind, bytes(output)));
    }
    let failure = user.read("failure.game");
    files.extend([
        ("", GAME.into()),
        ("", bytes("a.bas")),
        ("", format!("{failure}F1 E2\n").into()),
        ("", fs::read(repo("docs/images/checkers.png")).unwrap()),
        ("", [bytes("a.tzx"), bytes("a.tzx").split_off(10)].concat()),
    ]);
    for (kind, command, output) in commands {
        let output = format!("old-{output}");
        for (_, content) in files.iter().filter(|(other, _)| *other != kind) {
            user.write(&output, content);
            assert!(run(command, &output).trouble().contains("is left alone"));
            assert_eq!(&bytes(&output), content);
        }
    }

    let (unsigned, _) = failure.rsplit_once('#').unwrap();
    user.write("failure.game", unsigned);
    assert_eq!(run(commands[7].1, "failure.game").status, 1);
    let twice = run("replay a.game --png new --gif", "./new").trouble();
    assert!(twice.contains("two outputs") && !user.path("new").exists());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let user = User::new();
    user.write("my.game", GAME);
    user.write("old.png", "old");
    make_read_only(&user, "my.game");
    make_read_only(&user, "old.png");
    assert!(
        user.run(&words("replay my.game --png old.png"))
            .trouble()
            .contains("read-only")
    );
    let outcome = user.pipe(RESUME, "F3 E4\n");
    assert!(
        outcome.stderr.contains("my.game is read-only"),
        "{outcome:?}"
    );
    assert_eq!([user.read("my.game"), user.read("old.png")], [GAME, "old"]);
    assert_eq!(user.read(ASIDE), format!("{GAME}F3 E4\n"));
}

#[test]
fn two_processes_on_one_record_each_keep_every_move() {
    let user = User::new();
    user.write("my.game", GAME);
    let start = |name: &str| -> Child {
        let log = fs::File::create(user.path(name)).unwrap();
        let mut command = user.command(RESUME);
        let game = command
            .stdin(Stdio::piped())
            .stdout(log)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually("the prompt", || user.read(name).contains("Move from"));
        game
    };
    let moves = ["F3 E4\nF1 E2\n", "F5 E6\nF7 E8\n"];
    let mut games = [start("1.log"), start("2.log")];
    for (game, moves) in games.iter_mut().zip(moves) {
        game.stdin
            .take()
            .unwrap()
            .write_all(moves.as_bytes())
            .unwrap();
    }
    assert!(games.iter_mut().all(|game| game.wait().unwrap().success()));
    let mut saved = [user.read("my.game"), user.read(ASIDE)];
    saved.sort();
    assert_eq!(saved, moves.map(|it| format!("{GAME}{it}")));
}

#[test]
fn comments_keep_their_encoding() {
    let user = User::new();
    let before = b"# Andr\xe9 bet \xa35, \x93for fun\x94\nseed: 5\nY\n";
    user.write("my.game", before);
    user.pipe(RESUME, "F3\n").success();
    assert_eq!(
        fs::read(user.path("my.game")).unwrap(),
        [&before[..], b"F3\n"].concat()
    );
}

#[test]
fn what_a_kill_left_behind_is_cleared_by_the_next_save() {
    let user = User::new();
    user.write("my.game", GAME);
    user.write(".draughts-saving", "half a rec");
    user.pipe(RESUME, "F3\n").success();
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 1);
    assert_eq!(
        Record::parse_answers(&user.read("my.game")).unwrap().len(),
        2
    );
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_ends_in_trouble() {
    let user = User::new();
    user.write("data", "a file where the folder should be");
    let outcome = user.pipe(&["--terminal"], "Y\nF3 E4\n");
    assert!(outcome.stdout.contains("YOUR LAST MOVE WAS TO E4"));
    let errors = outcome.trouble();
    assert!(
        errors.contains("error: the game is not saved") && !errors.contains("record is"),
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_changes_neither_the_verdict_nor_the_files() {
    let user = User::new();
    user.write("bad.pdn", "11-15 *\n11-19 *");
    user.write("my.game", GAME);
    for (command, status) in [
        ("checkers check bad.pdn --json", 1),
        ("replay my.game --json --png my.png", 0),
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        let ended = user
            .command(&words(command))
            .stdout(unread)
            .status()
            .unwrap();
        assert_eq!(ended.code(), Some(status));
    }
    assert!(user.path("my.png").exists());
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text_in_a_terminal_and_one_word_in_a_command() {
    let user = User::new();
    for (name, word) in [
        ("my game; ls", "'my game; ls'"),
        ("\x1b[2Jit's", r"$'\x1b[2Jit\'s'"),
    ] {
        user.write(name, GAME);
        let errors = user.run(&["--terminal", "--record", name]).trouble();
        assert!(
            errors.contains(&format!("`--resume {word}`")) && !errors.contains('\x1b'),
            "{errors:?}"
        );
    }
}

#[test]
fn a_staging_file_that_is_in_the_way_is_named() {
    let user = User::new();
    user.write("my.game", GAME);
    fs::create_dir(user.path(".draughts-saving")).unwrap();
    let trouble = user.run(&words("replay my.game --png my.png")).trouble();
    assert!(
        trouble.contains(".draughts-saving is in the way"),
        "{trouble}"
    );
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_though_nothing_is_at_its_end() {
    let user = User::new();
    fs::create_dir(user.path("sub")).unwrap();
    for (link, target) in [
        ("my.game", "sub/link"),
        ("sub/link", "real.game"),
        ("loop", "loop"),
    ] {
        std::os::unix::fs::symlink(target, user.path(link)).unwrap();
    }
    user.pipe(&words("--terminal --seed 5 --record my.game"), "Y\n")
        .success();
    assert!(user.path("my.game").is_symlink() && user.path("sub/link").is_symlink());
    assert!(user.read("sub/real.game").ends_with("\nY\n"));
    let trouble = user.run(&words("replay my.game --png loop")).trouble();
    assert!(trouble.contains("leads back to itself"), "{trouble}");
}

#[test]
fn games_that_are_thrown_away_get_no_numbered_file() {
    let user = User::new();
    // Through a link, so that a failure leaves nothing in /dev.
    #[cfg(unix)]
    std::os::unix::fs::symlink("/dev/null", user.path("nul")).unwrap();
    let files = || fs::read_dir(user.path("")).unwrap().count();
    let before = files();
    user.pipe(
        &words("--terminal --record nul"),
        "Y\nF3 E4\nnew\nY\nF5 E6\n",
    )
    .success();
    assert_eq!(files(), before);
}

#[test]
fn stored_says_when_it_cannot_read_a_folder() {
    let user = User::new();
    fs::create_dir(user.path("data")).unwrap();
    user.write("data/games", "not a folder");
    assert!(user.run(&["stored"]).trouble().contains("cannot read"));
}
