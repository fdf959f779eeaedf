//! `draughts replay` against what the original ROM did.

use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use flate2::read::GzDecoder;

use super::{Bitmap, recorded_games};
use crate::support::{User, original_rom, repo};

fn assert_equals_recordings(flags: &[&str]) {
    let user = User::new();
    for game in recorded_games() {
        let mut recording = String::new();
        let file = std::fs::File::open(game.with_extension("jsonl.gz")).unwrap();
        GzDecoder::new(file).read_to_string(&mut recording).unwrap();
        let game = game.to_str().unwrap();
        let trace = user
            .run(&[&["replay", game, "--json"], flags].concat())
            .success();
        for (event, (ours, theirs)) in trace.lines().zip(recording.lines()).enumerate() {
            assert_eq!(ours, theirs, "event {event} of {game}");
        }
        assert_eq!(trace.lines().count(), recording.lines().count(), "{game}");
    }
}

fn assert_draws_the_recorded_pixels(flags: &[&str]) {
    let user = User::new();
    let game = repo("tests/screen/midgame.game");
    user.run(
        &[
            &["replay", game.to_str().unwrap(), "--png", "last.png"],
            flags,
        ]
        .concat(),
    )
    .success();
    assert!(
        Bitmap::from_png(&user.path("last.png")) == Bitmap::midgame(2),
        "{flags:?}"
    );
}

fn on(rom: &Path, model: &'static str, check: fn(&[&str])) {
    check(&[
        "--engine",
        "emulator",
        "--rom",
        rom.to_str().unwrap(),
        "--model",
        model,
    ]);
}

#[test]
fn the_port_equals_every_recording() {
    assert_equals_recordings(&[]);
}

#[test]
fn the_listing_on_the_built_in_firmware_equals_every_recording() {
    assert_equals_recordings(&["--engine", "emulator"]);
}

#[test]
#[ignore = "needs the original ROM, named by DRAUGHTS_ROM"]
fn the_listing_on_the_original_rom_equals_every_recording() {
    for model in ["ts1000", "zx81"] {
        on(&original_rom(), model, assert_equals_recordings);
    }
}

#[test]
fn both_engines_draw_the_recorded_pixels() {
    assert_draws_the_recorded_pixels(&[]);
    for model in ["ts1000", "zx81"] {
        on(
            Path::new("builtin"),
            model,
            assert_draws_the_recorded_pixels,
        );
    }
}

#[test]
#[ignore = "needs the original ROM, named by DRAUGHTS_ROM"]
fn the_original_rom_draws_the_recorded_pixels() {
    for model in ["ts1000", "zx81"] {
        on(&original_rom(), model, assert_draws_the_recorded_pixels);
    }
}

#[test]
fn the_film_loops_through_the_game_to_the_recorded_pixels() {
    let user = User::new();
    let game = repo("tests/screen/midgame.game");
    let film_on = |engine| {
        user.run(&[
            "replay",
            game.to_str().unwrap(),
            "--gif",
            "a.gif",
            "--engine",
            engine,
        ])
        .success();
        std::fs::read(user.path("a.gif")).unwrap()
    };
    let file = film_on("port");
    assert!(file.len() < 50_000 && file == film_on("emulator"));

    let mut film = gif::Decoder::new(&file[..]).unwrap();
    assert_eq!(film.repeat(), gif::Repeat::Infinite);
    let mut shown = vec![vec![false; 640]; 480];
    let mut frames = 0;
    while let Some(frame) = film.read_next_frame().unwrap() {
        for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
            for (x, colour) in row
                .iter()
                .enumerate()
                .filter(|it| Some(*it.1) != frame.transparent)
            {
                shown[usize::from(frame.top) + y][usize::from(frame.left) + x] = *colour == 1;
            }
        }
        frames += 1;
    }
    assert!(
        frames > 20 && Bitmap(shown) == Bitmap::midgame(2),
        "{frames}"
    );
}

#[test]
fn last_screens() {
    for (name, game) in [
        ("midgame", "screen/midgame"),
        ("you_win", "games/original-01"),
        ("i_win", "games/original-02"),
        ("concession", "games/original-03"),
        ("report_3", "games/original-04"),
    ] {
        let game = repo(&format!("tests/{game}.game"));
        insta::assert_snapshot!(
            name,
            User::new()
                .run(&["replay", game.to_str().unwrap()])
                .success()
        );
    }
}

#[test]
fn the_longest_answers_are_the_same_on_both_engines() {
    let user = User::new();
    let long = |start: &str| format!("\"{start:£<128}\"");
    user.write(
        "long.game",
        format!(
            "seed: 1\n{} {} {} {} G2 F3",
            long("Y "),
            long("F3"),
            long("D5"),
            long("N")
        ),
    );
    let trace = |engine| {
        user.run(&["replay", "long.game", "--json", "--engine", engine])
            .success()
    };
    assert_eq!(trace("port"), trace("emulator"));
}

#[test]
fn answers_after_the_stop_are_noted() {
    let user = User::new();
    user.write("over.game", "seed: 1\nY K9 K9 F3 E4");
    let outcome = user.run(&["replay", "over.game"]);
    assert!(
        outcome.stderr.contains("after 3 of the record's 5 answers"),
        "{outcome:?}"
    );
    assert!(outcome.success().contains("3/1430"));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let game = repo("tests/games/original-02.game");
    let user = User::new();
    let mut replay = user.command(&["replay", game.to_str().unwrap(), "--json"]);
    let output = replay
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
