//! Reading `.game` files.

use draughts_harness::Record;
use draughts_port::Edition;

use crate::support::User;

const PLAIN: &str =
    "# a comment\nedition: repaired\nseed: 1234\n\nY\nF3 E4\nF1 D3 N\n\"\" \"Y \"\n";

#[test]
fn reads_headers_and_answers() {
    let record: Record = PLAIN.parse().unwrap();
    assert_eq!((record.edition, record.seed), (Edition::Repaired, 1234));
    let answers: Vec<&str> = record
        .answers
        .iter()
        .map(|answer| answer.as_str())
        .collect();
    assert_eq!(answers, ["Y", "F3", "E4", "F1", "D3", "N", "", "Y "]);
}

#[test]
fn a_position_is_written_as_it_was_read() {
    let written = "edition: original\nseed: 7\nboard: O.../.K../..../..../..../..../..X./...W\nscore: 3-11\n\nY\n";
    let typed = "Score: 3 - 11\nseed: 7\nboard: o... / .k../..../..../..../..../..x./...w # H7\ny";
    let record: Record = typed.parse().unwrap();
    assert_eq!(record.to_string(), written);
    assert_eq!(written.parse(), Ok(record));
    let plain = Record::new(Edition::Original, 7).to_string();
    assert_eq!(plain, "edition: original\nseed: 7\n\n");
}

#[test]
fn an_answer_with_a_colon_is_not_a_header() {
    let record: Record = "seed: 1\nH: F3\nABC: E4".parse().unwrap();
    assert_eq!(
        (record.edition, record.answers.len()),
        (Edition::Original, 4)
    );
}

#[test]
fn reads_the_same_however_it_was_saved() {
    let user = User::new();
    let trace = |content: &[u8]| {
        user.write("saved.game", content);
        user.run(&["replay", "saved.game", "--json"]).success()
    };
    let expected = trace(PLAIN.as_bytes());
    for text in [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', " \t# why\n"),
        PLAIN.replace("F3 E4", "F3\u{a0}\tE4"),
        format!("\u{feff}{PLAIN}"),
        PLAIN.to_lowercase(),
        PLAIN.to_uppercase(),
        PLAIN.trim_end().to_owned(),
    ] {
        assert_eq!(trace(text.as_bytes()), expected, "{text:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(trace(&utf16), expected);
}

#[test]
fn a_malformed_record_gets_file_line_and_cause() {
    let user = User::new();
    for (text, line, cause) in [
        ("", 1, "seed: 1234"),
        ("# no seed\nY", 2, "seed: 1234"),
        ("seed: 1\nlevel: 2", 2, "unknown header `level`"),
        ("seed: 1\nseed: 2", 2, "given twice"),
        ("seed: 1\nY\nedition: repaired", 3, "before the answers"),
        ("edition: new\nseed: 1", 1, "original or repaired"),
        ("\r\nseed: 65536", 2, "0 to 65535"),
        ("seed: -1", 1, "0 to 65535"),
        ("seed: 1\n\nY \"F3\nE4\"", 3, "quote is left open"),
        ("seed: 1\n\"F3\"E4", 2, "inside an answer"),
        ("seed: 1\nboard:", 2, "row A of the board is missing"),
        (
            "seed: 1\nboard: ..../OOOO",
            2,
            "row C of the board is missing",
        ),
        (
            "seed: 1\nboard: ..../OOO/....",
            2,
            "row B of the board must have 4",
        ),
        (
            "seed: 1\nboard: ..../..../.0..",
            2,
            "row C of the board has '0'",
        ),
        (
            &format!("board: {}", ["...."; 9].join("/")),
            1,
            "after row H",
        ),
        ("seed: 1\nY\nboard: ....", 3, "before the answers"),
        ("seed: 1\nscore: 3", 2, "such as 3-4"),
        ("seed: 1\nscore: 13-0", 2, "from 0 to 12"),
        ("seed: 1\nY\nF3 E@", 3, "no character '@'"),
        (
            &format!("seed: 1\n{}", "Y".repeat(129)),
            2,
            "128 characters",
        ),
    ] {
        user.write("bad.game", text);
        let error = user.run(&["replay", "bad.game"]).trouble();
        assert!(
            error.contains(&format!("bad.game: line {line}: ")) && error.contains(cause),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn a_missing_or_huge_record_is_refused() {
    let user = User::new();
    assert!(
        user.run(&["replay", "absent.game"])
            .trouble()
            .contains("cannot read absent.game")
    );
    user.write("huge.game", vec![b' '; (1 << 20) + 1]);
    assert!(
        user.run(&["replay", "huge.game"])
            .trouble()
            .contains("larger than 1 MiB")
    );
}

#[test]
fn a_header_with_its_colon_missing_or_mistyped_is_not_played_as_answers() {
    for (name, value) in [
        ("edition", "repaired"),
        ("Seed", "7"),
        ("listing", "my own.bas 0123abcd"),
        ("board", "..../K.../..../.X../..../..../..../X..."),
        ("SCORE", "3-4"),
    ] {
        for gap in [" ", "", "; ", " = ", "\t", "\u{ff1a}"] {
            for before in ["seed: 1\n", "seed: 1\nY\n"] {
                let text = format!("{before}{name}{gap}{value} # mine\nN\n");
                let error = text.parse::<Record>().expect_err(&text);
                assert_eq!(error.line, before.lines().count() + 1);
                assert!(error.cause.contains("needs a colon"), "{error}");
            }
        }
    }
    let typed: Record = "seed: 1\nSCORE\nBOARD E4\n\"SEED\" 12".parse().unwrap();
    assert_eq!(typed.answers.len(), 5);
    assert_eq!(typed.to_string().parse(), Ok(typed));
}
