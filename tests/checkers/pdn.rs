//! Reading and writing PDN.

use std::path::Path;

use draughts_checkers::{Outcome, Side, pdn};

use super::{START, game_in, played, written};

/// Each record's ply count, or its error.
fn summary(text: &str) -> Vec<String> {
    pdn::read(text)
        .map(|it| it.map_or_else(|error| error.to_string(), |it| it.plies().to_string()))
        .collect()
}

#[test]
fn every_spelling_gives_the_same_game() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "11-15 22-18 15x22 25x18",
        "1.11-15 22-18 2.15x22 25x18 1/2-1/2",
        "1. 11x15 22x18 2.\r\n15-22 25X18 0-1\r\n\u{1a}",
        "1. 11 - 15 1... 22- 18 2. 15:22 2. ... 25\u{d7}18 \u{bd}-\u{bd}",
        "1. 11\u{2013}15, 22-18, 2. 15x22, 25x18. 1-1",
        "1. 11-15! 22-18?! 2. 15x22(!) $3 25x18* 2-0",
        "1. 11-15 {a (comment) with 9-13, * and 1-0} 22-18{}2. 15x22 25x18Redlostontime. 1-0",
        "1. 11-15 (9-13 {not ) this} (10-14 24-19 *) 22-18) 22-18 2. 15x22 25x18 (26x17) *",
        "% a line comment 9-13\n1. 11-15 22-18 % another\r2. 15x22 25x18 *\n{a last word}",
        "1. f6-e5 c3d4 2. e5xc3 b2:d4 *",
        "Club games, 1981\n\n[Event \"?\"]\n[GameType \"21,B,8,8,N1,0\"]\n11-15 22-18 15x22 25x18",
        "{first} [Event \"a\"] {second} [ FEN \"B:W21-32:B1-12.\" ] 11-15 22-18 15x22 25x18 *",
        "[FEN \"\"] 11-15 {see [Event \"a\"]} 22-18 {[%clk 0:01]} 15x22 25x18 *",
    ] {
        assert_eq!(
            game_in(text),
            played(START, "11-15 22-18 15x22 25x18"),
            "{text}"
        );
    }
}

#[test]
fn tags_keep_their_quotes_and_brackets() {
    let text = r#"[Event "The \"Switcher\" [1]"] [Site "C:\games\"]
                  [Black "Marion "Two Ton" T"] [White "a \\ b"] *"#;
    let record = pdn::read(text).next().unwrap().unwrap();
    let tags = ["event", "Site", "Black", "White"].map(|name| record.tag(name).unwrap());
    assert_eq!(
        tags,
        [
            r#"The "Switcher" [1]"#,
            r"C:\games\",
            r#"Marion "Two Ton" T"#,
            r"a \ b"
        ]
    );
}

#[test]
fn records_are_told_apart_with_or_without_results_and_tags() {
    let text = "[Event \"a\"] 11-15 1-0[Event \"b\"] 9-13 21-17\n[Event \"c\"]\n\n[Event \"d\"] * 10-14 * * 9-14";
    assert_eq!(summary(text), ["1", "2", "0", "0", "1", "1"]);
}

#[test]
fn a_tag_given_twice_splits_a_header_only_where_a_second_header_begins() {
    for (text, plies) in [
        (
            "[Event \"A\"]\n[Black \"One\"]\n[Event \"B\"]\n\n1. 10-14 24-20 *",
            &["2"][..],
        ),
        (
            "[Event \"A\"]\r\n[Event \"A\"]\r\n[Site \"?\"] 10-14 *",
            &["1"],
        ),
        (
            "[Event \"A\"][Site \"?\"][Event \"B\"][Site \"?\"] 10-14 *",
            &["0", "1"],
        ),
        (
            "[Event \"A\"][FEN \"B:W5:B6\"][Event \"B\"] 10-14 *",
            &["0", "1"],
        ),
        ("[FEN \"B:W5:B6\"][fen \"B:W5:B7\"]", &["0", "0"]),
    ] {
        assert_eq!(summary(text), plies, "{text}");
    }
}

#[test]
fn a_record_ends_where_the_numbers_start_again() {
    for (text, plies) in [
        ("1. 11-15 22-18*\n1. 9-13 *", &["2", "1"][..]),
        ("1. 11-15* {short} 1.9-13*", &["1", "1"]),
        ("1. 11-15 23-19\n\n1. 9-13", &["2", "1"]),
        ("1. 11-15* 1... 22-18* 2. 15x22 (1. 9-13) *", &["3"]),
        ("1. 11-15* 1. ... 22-18 /B:W29:B4/ 1. 4-8 *", &["3"]),
    ] {
        assert_eq!(summary(text), plies, "{text}");
    }
}

fn only(text: &str) -> pdn::Record<'_> {
    pdn::read(text).next().unwrap().unwrap()
}

fn notes(text: &str) -> Vec<String> {
    only(text).notes().iter().map(ToString::to_string).collect()
}

#[test]
fn moves_that_a_semicolon_hides_are_noted() {
    for text in [
        "1. 11-15; 22-18; 2. 15-19 *",
        "1. 11-15 22-18 ;2. 15x22\n; 25x18",
    ] {
        assert_eq!(
            notes(text),
            ["line 1: the moves after ; were taken for a comment"]
        );
    }
    assert!(notes("1. 11-15 ; better than 9-13\n22-18 {15x22 next} *").is_empty());
}

#[test]
fn a_notation_that_is_not_read_is_named() {
    let record = |kind, moves| format!("[GameType \"21,{kind},0\"] 1. {moves} *");
    assert!(summary(&record("B,8,8,A0", "c3-d4"))[0].contains("the notation \"A0\""));
    assert_eq!(summary(&record("W,8,8,A0", "c3-d4")), ["1"]);
    assert_eq!(summary(&record("B,8,8,A0", "11-15")), ["1"]);
    assert!(!summary(&record("B,8,8,N1", "22-18"))[0].contains("notation"));
}

#[test]
fn the_game_type_may_have_white_start() {
    let record = |rest| format!("[GameType \"21,W,8,8,N1,0\"] {rest} *");
    let white_first = |moves| played("W:W21-32:B1-12", moves);
    assert_eq!(game_in(&record("")), white_first(""));
    assert_eq!(game_in(&record("22-18 11-15")), white_first("22-18 11-15"));
    assert!(notes(&record("22-18")).is_empty());

    assert_eq!(game_in(&record("11-15")), played(START, "11-15"));
    assert!(notes(&record("11-15"))[0].contains("is shown as Black"));

    let fen = "[FEN \"B:W29:B4\"]";
    for text in [record(fen), format!("{fen}{}", record(""))] {
        assert_eq!(game_in(&text), played("B:W29:B4", ""));
    }
    assert!(summary("[GameType \"21,B,8,8,N1,0\"] 22-18")[0].contains("other side"));
}

#[test]
fn comments_stay_with_their_moves() {
    let text = "[Event \"a\"] { first } 11-15 {a}{b} (9-13 {aside}) % unseen\n22-18 ; c\n1-0 {last}\n{next}";
    assert_eq!(
        only(text).comments(),
        [(0, "first"), (1, "a"), (1, "b"), (2, "c"), (2, "last")]
    );
    assert_eq!(
        only("11-15 {gone} /B:W29:B4/ 4-8 {kept}").comments(),
        [(1, "kept")]
    );
}

#[test]
fn a_result_by_resignation_or_agreement_is_written_and_read() {
    for outcome in [
        Outcome::Won(Side::Black),
        Outcome::Won(Side::White),
        Outcome::Drawn,
    ] {
        let mut game = played(START, "11-15");
        game.conclude(outcome);
        assert_eq!(only(&pdn::write(&game, &[])).result(), Some(outcome));
        assert!(game.play(game.position().legal_moves()[0]).is_err());
        assert_eq!(game.up_to(1), played(START, "11-15"));
    }
    assert_eq!(only("11-15 0-2").result(), Some(Outcome::Won(Side::White)));
    assert_eq!(only("11-15 0-0").result(), None);
}

#[test]
fn an_ambiguous_capture_is_written_with_its_whole_route() {
    let text = pdn::write(&played("B:W14,15,22,23:B10", "10x19x26"), &[]);
    assert!(text.ends_with("\n1. 10x19x26 *\n"), "{text}");
}

#[test]
fn a_move_that_looks_like_a_result_is_a_move() {
    assert_eq!(summary("[FEN \"B:W6,32:B1\"] 1-10 1-0"), ["1"]);
}

#[test]
fn a_later_move_settles_a_short_capture() {
    let record = |moves| format!("[FEN \"B:W14,15,22,23:B10\"] {moves} *");
    assert_eq!(
        written(game_in(&record("10x26 14-9")).moves()),
        "10x19x26 14-9"
    );
    assert_eq!(
        written(game_in(&record("10x26 15-11")).moves()),
        "10x17x26 15-11"
    );
    assert_eq!(
        summary(&record("10x26")),
        ["line 1, move 1 (10x26): it is ambiguous: 10x17x26 or 10x19x26"]
    );
}

#[test]
fn either_way_round_a_circle_is_the_same_capture() {
    assert_eq!(
        game_in("[FEN \"B:W14,15,22,23:BK10\"] 10x10")
            .position()
            .count(Side::White),
        0
    );
}

#[test]
fn a_position_may_be_set_up_in_the_middle_or_leave_the_turn_open() {
    let text = "11-15 /FEN \"W:W18:B7,15\"/ 18x2 *";
    assert_eq!(
        (game_in(text), summary(text)),
        (played("W:W18:B7,15", "18x11x2"), vec!["2".into()])
    );
    assert_eq!(game_in("[FEN \"?:W18:B7,15\"] 18x2"), game_in(text));
}

#[test]
fn a_record_may_run_past_the_draw() {
    assert_eq!(
        summary(&format!(
            "[FEN \"B:WK1:BK32\"] {}",
            "32-28 1-5 28-32 5-1 ".repeat(25)
        )),
        ["100"]
    );
}

#[test]
fn a_bad_record_is_named_and_spoils_no_other() {
    for (bad, error) in [
        (
            "1. 11-15 22-18\n2. 9-13 *",
            "line 4, move 2 (9-13): capturing is compulsory: jump from 15",
        ),
        (
            "1. 11-15 22-33 *",
            "line 3, move 1 (22-33): \"33\" is not a square",
        ),
        (
            "1. 11-15 2l-17 *",
            "line 3, move 1 (2l-17): this is not a move",
        ),
        ("1. 11-15x *", "line 3, move 1 (11-15x): this is not a move"),
        (
            "[FEN \"W:W18:B7,15\"] 18x11 *",
            "the jump must go on from 11 to 2",
        ),
        (
            "[FEN \"B:W19:B15\"] 15x24 19-15 *",
            "move 1 (19-15): the game is over",
        ),
        ("[FEN \"W::.\"] *", "line 3: bad FEN"),
        (
            "[GameType \"20\"] 32-28 *",
            "line 3: GameType \"20\" is another game",
        ),
        ("[Site nowhere] 11-15 *", "line 3: a tag is written"),
        ("[Site \"nowhere]\n11-15 *", "line 3: a tag is written"),
        (
            "11-15 { never closed *",
            "line 3: this comment has no closing }",
        ),
        ("11-15 (9-13 *", "line 3: this variation has no closing )"),
        ("11-15 ) *", "line 3: this ) closes no variation"),
    ] {
        let text =
            format!("11-15 *\n[Event \"bad\"]\n{bad}\n[Event \"good\"] 9-13 {{fine}} 22-18 *");
        let summary = summary(&text);
        assert!(
            matches!(&summary[..], [one, it, two] if one == "1" && it.contains(error) && two == "2"),
            "{summary:?}"
        );
    }
}

#[test]
fn an_endless_record_is_refused() {
    let text = format!(
        "[FEN \"B:WK1:BK32\"] {}",
        "32-28 1-5 28-32 5-1 ".repeat(5001)
    );
    assert!(summary(&text)[0].contains("20000 plies at most"));
}

#[test]
fn deep_nesting_and_long_chains_spoil_no_other_record() {
    let nested = format!("11-15 {} *", "(".repeat(100_000) + &")".repeat(100_000));
    let chain = format!("{}5-", "5 - ".repeat(100_000));
    let summary = summary(&format!("{nested} {chain} [Event \"good\"] 9-13 22-18 *"));
    assert!(
        matches!(&summary[..], [one, it, two] if one == "1" && it.contains("move 1") && two == "2"),
        "{summary:?}"
    );
}

#[test]
fn a_game_is_written_with_short_captures_and_its_result() {
    assert_eq!(
        pdn::write(
            &played("W:W22:B7,11", "22-18 11-15 18x11x2"),
            &[("Event", "A \"shot\"")]
        ),
        r#"[Event "A \"shot\""]
[Result "0-1"]
[GameType "21"]
[FEN "W:W22:B7,11"]

1. 22-18 11-15 2. 18x2 *
"#
    );
}

#[test]
#[ignore = "needs PDN collections that are not ours to ship, in a folder named by DRAUGHTS_PDN"]
fn public_collections_give_their_expected_results() {
    let folder = std::env::var_os("DRAUGHTS_PDN").expect("set DRAUGHTS_PDN");
    let read = |name: &str| std::fs::read_to_string(Path::new(&folder).join(name)).unwrap();
    let expected = read("expected.tsv");
    let rows: Vec<Vec<_>> = expected
        .lines()
        .skip(1)
        .map(|it| it.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 1082);
    for file in rows.chunk_by(|a, b| a[0] == b[0]) {
        let text = read(file[0][0]);
        let records: Vec<_> = pdn::read(&text).collect();
        assert_eq!(records.len(), file.len());
        for (row, record) in file.iter().zip(records) {
            let found = record
                .ok()
                .map(|it| [it.plies().to_string(), it.game().position().to_string()]);
            assert_eq!(
                found,
                (row[3] == "ok").then(|| [row[2].into(), row[4].into()]),
                "{row:?}"
            );
        }
    }
}
