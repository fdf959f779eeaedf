//! Positions: the sweep, what it finds and how that is shrunk, and random boards.

use std::env;

use draughts_harness::Record;
use draughts_port::Edition;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use zx81::Rom;

use super::{builtin, difference, differs, json, original, plan, run, user_who_changed};
use crate::support::{User, original_rom};

const RECKLESS_KING: (&str, &str) = (
    "IF IT=1 THEN GOTO 2410",
    "IF IT=1 OR Z=66 AND A(Z)=K THEN GOTO 2410",
);

fn pieces(record: &str) -> String {
    let board = record.lines().find_map(|it| it.strip_prefix("board: "));
    board.unwrap().replace(['.', '/'], "")
}

#[test]
fn a_change_on_one_square_is_found_by_the_sweep_and_shrunk_to_its_pieces() {
    let user = user_who_changed(RECKLESS_KING.0, RECKLESS_KING.1);
    let flags = "--games 1 --strict --save-failure short.game";
    let found = difference(&user, flags);
    assert!(found["position"].is_u64(), "{found}");
    assert_eq!(found["culprits"], json!([2404]));
    assert_eq!(found["legal"], true);
    // The king, and the enemy that makes its step unsafe.
    assert_eq!(pieces(found["record"].as_str().unwrap()).len(), 2);
    assert_eq!(found["moves"]["emulator"]["lines"], json!([2410, 2460]));
    assert_eq!(found["moves"]["port"]["passed_over"][0]["from"], 66);
    assert_eq!(difference(&user, "short.game")["values"], found["values"]);
    run(&user, "diff short.game").success();
}

#[test]
fn a_users_position_is_shrunk_to_its_last_move_and_the_fewest_pieces() {
    let user = user_who_changed("LET A(Z+Q)=B", "LET A(Z+Q)=B+60*(Z=50 AND A(Z+Q)=W)");
    let board = "OOO./O.O./..X./..../..../..W./X.../XXX.";
    user.write(
        "long.game",
        format!("seed: 7\nboard: {board}\nscore: 3-4\nY F5 E6"),
    );
    let alone = difference(&user, "long.game --jobs 1");
    let record = alone["record"].as_str().unwrap();
    assert_eq!(pieces(record).len(), 2, "{record}");
    assert!(!record.contains("score"), "{record}");
    assert_eq!(alone, difference(&user, "long.game --jobs 4"));
}

#[test]
#[ignore = "takes minutes, and needs the original ROM in DRAUGHTS_ROM"]
fn the_sweep_agrees_on_the_original_rom() {
    let rom = original_rom();
    for edition in ["original", "repaired"] {
        let words = format!("diff --json --edition {edition} --rom {}", rom.display());
        let result = json(&run(&User::new(), &words).success());
        println!("{result}");
        assert!(result["positions"].as_u64().unwrap() > 1000);
    }
}

/// Any board, score and seed. The player moves anything anywhere, or lets the computer open.
fn any_position() -> impl Strategy<Value = Record> {
    // Some boards are bare and some full, and some have few of one kind.
    let letters = "\\.{1,24}O{0,3}K{0,3}X{0,3}W{0,3}";
    let board = letters.prop_flat_map(|letters| {
        let row = proptest::collection::vec(select(Vec::from_iter(letters.chars())), 4);
        proptest::collection::vec(row.prop_map(String::from_iter), 8)
    });
    let square = || select(Vec::from_iter(draughts_port::Square::all()));
    let answers = prop_oneof![
        1 => Just("N".to_owned()),
        // A jump is asked whether it goes on. After a step, N is a square's name like any other.
        19 => (square(), square()).prop_map(|(from, to)| format!("Y {from} {to} N")),
    ];
    let edition = select(&[Edition::Original, Edition::Repaired]);
    (edition, any::<u16>(), board, [0..12, 0..12], answers).prop_map(
        |(edition, seed, rows, [s, t], answers)| {
            let board = rows.join("/");
            let text = format!(
                "edition: {edition}\nseed: {seed}\nboard: {board}\nscore: {s}-{t}\n{answers}"
            );
            text.parse().unwrap()
        },
    )
}

/// RANDOM_BOARDS says how many to play.
fn random_boards_agree(rom: &Rom, usual: u32) {
    let plan = plan(rom);
    let config = Config {
        cases: env::var("RANDOM_BOARDS").map_or(usual, |count| count.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner = TestRunner::new(config);
    let result = runner.run(&any_position(), |record| {
        let mut plan = plan.clone();
        plan.positions = vec![record.clone()];
        prop_assert!(!differs(plan), "{record}");
        Ok(())
    });
    result.unwrap();
    println!("{runner}");
}

#[test]
fn random_boards_agree_on_the_built_in_firmware() {
    random_boards_agree(&builtin(), 100);
}

#[test]
#[ignore = "takes a quarter of an hour, and needs the original ROM in DRAUGHTS_ROM"]
fn random_boards_agree_on_the_original_rom() {
    random_boards_agree(&original(), 20_000);
}
