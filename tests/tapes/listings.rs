//! Listings in every dialect, and as people save them.

use draughts_harness::basic::{Dialect, tokenise};

use super::{case, errors, fixture, hex, notes, program};
use crate::support::User;

/// The bytes of a one-line program, after its number and length.
#[track_caller]
fn body(text: &str, dialect: Option<Dialect>) -> String {
    hex(&tokenise(text, dialect).unwrap().bytes()[4..])
}

/// Changes what lies outside strings and remarks.
fn in_code(listing: &str, change: impl Fn(&str) -> String) -> String {
    let line = |line: &str| match line.split_once("REM ") {
        Some((number, remark)) => {
            change(&format!("{number}REM")).trim_end().to_owned() + " " + remark
        }
        None => {
            let parts = line.split('"').enumerate();
            let parts = parts.map(|(at, it)| if at % 2 == 0 { change(it) } else { it.into() });
            parts.collect::<Vec<_>>().join("\"")
        }
    };
    listing.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn all_three_dialects_of_draughts_are_detected() {
    let bracket = program(&fixture("listings/draughts.bas"));
    for name in ["zmakebas", "zxtext2p"] {
        let text = fixture(&format!("tests/tapes/fixtures/draughts.{name}.bas"));
        assert_eq!(program(&text), bracket, "{name}");
        assert!(tokenise(&text, Some(Dialect::Bracket)).is_err());
    }
}

#[test]
fn draughts_survives_web_pages_and_editors() {
    let text = fixture("listings/draughts.bas");
    let spread = |code: &str| {
        code.chars()
            .map(|it| match it {
                '(' | ')' | '=' | ',' | ';' | '+' | '*' | '<' | '>' | '$' | ' ' => {
                    format!(" {it} ")
                }
                _ => it.to_string(),
            })
            .collect()
    };
    for (name, variant) in [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("byte-order mark", format!("\u{FEFF}{text}")),
        ("non-breaking spaces", text.replace(' ', "\u{A0}")),
        ("curly quotes", text.replace(";\"", ";“").replace('"', "”")),
        ("dashes", text.replace('-', "–")),
        ("blank lines", text.replace('\n', "  \n\t\n\n")),
        ("titles", format!("16K Draughts!\n=====\n\n{text}\u{1A}")),
        (
            "GO TO",
            text.replace("GOTO", "GO TO").replace("GOSUB", "GO  SUB"),
        ),
        ("lower-case code", in_code(&text, str::to_lowercase)),
        ("all lower case", text.to_lowercase()),
        ("no spaces", in_code(&text, |code| code.replace(' ', ""))),
        ("many spaces", in_code(&text, spread)),
    ] {
        assert_eq!(program(&variant), program(&text), "{name}");
    }
}

#[test]
fn lines_that_other_tokenisers_get_wrong() {
    for (text, bytes) in [
        ("10 PRINT 1-2", "f51d7e8100000000161e7e820000000076"),
        ("10 LET A12=3", "f1261d1e141f7e824000000076"),
        (r#"10 PRINT "A""B""#, "f50b26c0270b76"),
        (r"10 REM \{65}", "ea4176"),
        ("10 PRINT 0", "f51c7e000000000076"),
        ("10 PRINT .", "f51b7e000000000076"),
        ("10 PRINT 1 0", "f51d001c7e842000000076"),
        ("10 INPUT A B", "ee26002776"),
        (r#"10 PRINT "\{TO}TO<=""#, "f50bdf393413140b76"),
        ("0 REM  A", "ea002676"),
    ] {
        assert_eq!(body(text, None), bytes, "{text}");
    }
}

#[test]
fn each_dialect_writes_every_graphic() {
    let expected = "ea0102030405060708090a0c808182838485868788898a8b8c8d9ca676";
    for (dialect, graphics) in [
        (
            Dialect::Bracket,
            r#"▘▝▀▖▌▞▛▒\,,\~~£█▟▙▄▜▐▚▗[▒][,,][~~]["][£][$][0][A]"#,
        ),
        (
            Dialect::Zmakebas,
            r#"\' \ '\''\. \: \.'\:'\!:\!.\!'\\\::\.:\:.\..\':\ :\'.\ .\|:\|.\|'\"\@\$\0a"#,
        ),
        (
            Dialect::Percent,
            r#"\' \ '\''\. \: \.'\:'\##\,,\~~#% \.:\:.\..\':\ :\'.\ .\@@\;;\!!%"%#%$%0%A"#,
        ),
    ] {
        let text = format!("1 REM {graphics}");
        assert_eq!(body(&text, Some(dialect)), expected, "{dialect}");
        assert_eq!(body(&text, None), expected, "{dialect}");
    }
}

#[test]
fn text_that_could_be_two_programs_needs_a_dialect() {
    for (text, zmakebas, percent) in [
        (r#"1 PRINT "a""#, "f50ba60b76", "f50b260b76"),
        (r#"1 PRINT "\"""#, "f50b8b0b76", "f50bc00b76"),
        (r"1 REM \43", "eaa01f76", "ea4376"),
        (r"1 rem \::a", "ea80a676", "ea802676"),
    ] {
        let errors = tokenise(text, None).unwrap_err();
        let choices = errors.all()[0].choices.clone().expect(text);
        let mut offered = choices.map(|choice| body(text, Some(choice.dialect)));
        offered.sort_by_key(|bytes| bytes != zmakebas);
        assert_eq!(offered, [zmakebas, percent]);
        assert_eq!(body(&format!("# Dialect: percent\n{text}"), None), percent);
    }
}

#[test]
fn capitalised_words_are_ordinary_typing_unless_something_suggests_zmakebas() {
    for text in [
        "10 PRINT \"Hello world\"",
        "10 Print \"Hello\"\n20 Cls",
        "10 REM By me\n20 PRINT \"Press ENTER to go\"\n30 PRINT \"well done\"",
    ] {
        assert_eq!(program(text), program(&text.to_uppercase()));
        assert_eq!(notes(text), [""; 0]);
    }
    for text in [
        "10 PRINT \"hello\"",
        "10 PRINT \"Hello\\::\"",
        "# for zmakebas\n10 PRINT \"Hello\"",
        "10 REM By me\n20 PRINT \"PRESS s TO START\"",
    ] {
        let error = errors(text);
        assert!(error.ends_with("be inverse video?"), "{error}");
    }
}

#[test]
fn go_may_be_a_variable() {
    let user = User::new();
    user.write("go.bas", case("go.bas"));
    let screen = user.run(&["run", "go.bas", "--headless"]).success();
    assert_eq!(
        Vec::from_iter(screen.split_whitespace()),
        ["2", "3", "0/40"]
    );
}

#[test]
fn comments_continuations_and_trimmed_escapes() {
    assert_eq!(
        program("# a comment \\\n10 PRINT \\\n  1;\\\n2"),
        program("10 PRINT 1;2")
    );
    assert_eq!(program("1 REM \\\\\n2 CLS"), program("1 REM £\n2 CLS"));
    assert_eq!(program(r"1 REM \'"), program("1 REM ▘"));
    assert_eq!(program("1 REM %A%"), program("1 REM [A]█"));
}

#[test]
fn names_may_hold_the_letters_of_keywords() {
    for name in [
        "SCORE",
        "TOTAL",
        "COST",
        "PIE",
        "NOTE",
        "ATE",
        "TABLE",
        "INTEREST",
        "STORE",
        "TIME TO GO",
        "INT",
    ] {
        let bytes = program(&format!(
            "1 LET {name}=PI\n2 IF {name} THEN PRINT {name};({name})"
        ));
        let keywords: Vec<u8> = bytes.into_iter().filter(|&code| code > 0x7F).collect();
        assert_eq!(hex(&keywords), "f1fadef5", "{name}");
    }
}

#[test]
fn keywords_are_found_without_spaces() {
    let names = "1 INPUT SCORE\n2 INPUT TOTAL\n3 INPUT I\n4 INPUT LEN\n5 ";
    for spaced in [
        "IF SCORE>TOTAL THEN GOTO 10",
        "FOR I=1 TO TOTAL STEP 2",
        "PRINT AT 1,2;INT RND;TAB 3;CHR$ 65",
        "IF SCORE OR TOTAL THEN PRINT A$( TO 2)",
        "PRINT SIN I",
        "RAND USR 16514",
    ] {
        let crammed = spaced.replace(' ', "");
        assert_eq!(
            program(&format!("{names}{crammed}")),
            program(&format!("{names}{spaced}")),
            "{crammed}"
        );
    }
    assert_eq!(
        body("1 LET LEN=LEN A$+LEN", None),
        "f1312a3314c6260d15312a3376"
    );
}

#[test]
fn guesses_get_a_note() {
    assert_eq!(
        notes("Title\n10 CLS"),
        ["2:1: the program is taken from lines 2 to 2 of this file, and the rest is skipped"]
    );
    assert_eq!(
        notes("1 INPUT T\n2 PRINT COST"),
        ["2:9: no line sets COST, so it is read as holding a keyword"]
    );
    assert!(notes("1 PRINT COST")[0].contains("read as a name"));
    assert_eq!(
        notes(r#"1 PRINT "100% SURE""#),
        ["1:13: this is taken as a sign of the percent dialect"]
    );
    assert!(notes("1 REM A  ")[0].starts_with("1:8: the spaces that end this REM"));
    assert!(notes(&fixture("listings/draughts.bas")).is_empty());
}

#[test]
fn lines_that_only_poke_could_make() {
    assert_eq!(hex(&program("0 CLS\n0 CLS")), "00000200fb76".repeat(2));
    assert_eq!(
        hex(&program("20 CLS\n!10 CLS 2")),
        "00140200fb76000a0900fb1e7e820000000076"
    );
    assert_eq!(
        body(r"1 GOTO 1\{126}\{0x84}\{32}\{0}\{0}\{0}", None),
        "ec1d7e842000000076"
    );
    assert_eq!(body(r"1 \{PRINT}1 (", None), "f51d001076");
    assert_eq!(hex(&program(r"!\{118}\{118}A")), "767626");
}
