//! `perft`, `best` and `check`, as a script would use them.

use serde_json::{Value, json};

use crate::support::User;

#[test]
fn perft_prints_the_bare_count() {
    let user = User::new();
    assert_eq!(
        user.run(&["checkers", "perft", "--depth", "5"]).success(),
        "7361\n"
    );
    let args = [
        "checkers",
        "perft",
        "--fen",
        "B:W14,15,22,23,32:BK10",
        "--depth",
        "5",
    ];
    assert_eq!(user.run(&args).success(), "96\n");
}

#[test]
fn best_begins_with_the_whole_route() {
    let best = |fen, time| User::new().run(&["checkers", "best", "--fen", fen, "--time-ms", time]);
    assert_eq!(best("W:W18:B7,15", "1000").success(), "18x11x2 forced\n");
    assert!(
        best("B:W5:BK6", "1000")
            .success()
            .starts_with("6-1 wins-in 1 ")
    );
    assert!(
        best("B:W14,16,22:BK10,12", "0")
            .success()
            .starts_with("10x17x26 ")
    );
    assert!(
        best("W:W:BK10", "10")
            .trouble()
            .contains("the game is over")
    );
    assert!(
        best("B:W33:B1", "10")
            .trouble()
            .contains("\"33\" is not a square")
    );
}

#[test]
fn check_reports_each_record() {
    let user = User::new();
    user.write(
        "club.pdn",
        "[FEN \"B:W19:B15\"] 15x24 1-0\n1. 11-15 22-18 2. 9-13 *\n[FEN \"W:W:BK10\"]",
    );
    let outcome = user.run(&["checkers", "check", "club.pdn", "--json"]);
    let lines: Vec<Value> = outcome
        .stdout
        .lines()
        .map(|it| it.parse().unwrap())
        .collect();
    assert_eq!(outcome.status, 1);
    assert_eq!(lines[0], json!({"record": 1, "plies": 1, "fen": "W:W:B24"}));
    assert_eq!(
        lines[1],
        json!({"record": 2, "error": lines[1]["error"].as_str().unwrap()})
    );
    assert_eq!(
        lines[2..],
        [json!({"record": 3, "plies": 0, "fen": "W:W:BK10"})]
    );

    let plain = user.run(&["checkers", "check", "club.pdn"]).stdout;
    assert!(
        plain.starts_with("club.pdn: record 2, line 2, move 2 (9-13): capturing is"),
        "{plain}"
    );
    assert!(plain.ends_with("club.pdn: 2 legal, 1 illegal\n"), "{plain}");
}

#[test]
fn check_says_when_moves_were_taken_for_a_comment() {
    let user = User::new();
    user.write("a.pdn", "1. 11-15; 22-18; 2. 15-19 *");
    let outcome = user.run(&["checkers", "check", "a.pdn", "--json"]);
    assert!(
        outcome
            .stderr
            .contains("a.pdn: record 1, line 1: the moves after ;"),
        "{outcome:?}"
    );
}

#[test]
fn check_reads_the_encodings_of_real_files() {
    let user = User::new();
    let utf16 = "\u{feff}[Event \"x\"] 11-15 *"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for content in [
        b"[Black \"Andr\xe9\"] 11-15 {\x93good\x94} *".to_vec(),
        utf16,
    ] {
        user.write("a.pdn", content);
        assert_eq!(
            user.run(&["checkers", "check", "a.pdn"]).success(),
            "a.pdn: 1 legal, 0 illegal\n"
        );
    }
}

#[test]
fn a_file_that_is_not_pdn_is_trouble() {
    let user = User::new();
    user.write("empty.pdn", "");
    user.write("words.pdn", "Dear Sir,\n");
    user.write("picture.pdn", b"\x89PNG\0\0[");
    std::fs::File::create(user.path("huge.pdn"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    for (name, cause) in [
        ("missing.pdn", "cannot read"),
        ("empty.pdn", "no PDN record"),
        ("words.pdn", "no PDN record"),
        ("picture.pdn", "not text"),
        ("huge.pdn", "64 MiB"),
    ] {
        let error = user.run(&["checkers", "check", name]).trouble();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}
